"""MWE-based F on the PARSEME 1.1 test files: python benchmarks/accuracy.py [paper|given|raw]..."""

import argparse
from functools import cache
from pathlib import Path

from spacy_vmwe.annotation import Annotator
from spacy_vmwe.corpus import read_corpora
from spacy_vmwe.parsing.convert import read_labelled
from spacy_vmwe.scoring import Reference, bootstrap, evaluate
from spacy_vmwe.settings import Settings
from spacy_vmwe.training import train

TRAINING = {
    "FR": ("train-mwe-sentences", "dev"),
    "EN": ("train",),
    "FA": ("train", "dev"),
    "DE": ("train-mwe-sentences", "dev"),
    "PT": ("train-mwe-sentences", "dev"),
    "ES": ("train", "dev"),
}
# Each row: language, test file, score, then the baselines, which are quoted and not measured here.
PAPER = [("FR", "test-2018", "seen", "82.07")]
GIVEN = [
    ("FR", "test-2018", "seen", "82.07", "91.2"),
    ("FR", "test-2018", "mwe", "56", "67.2"),
    ("FR", "test", "mwe", "", "75.3"),
    ("EN", "test", "mwe", "41.9", "41.1"),
    ("FA", "test", "mwe", "", "78.5"),
    ("DE", "test", "mwe", "", "63.1"),
]
RAW = [
    ("FR", "fr_core_news_md", "63.9", "72.7"),
    ("EN", "en_core_web_md", "32.3", "37.4"),
    ("EN", "en_core_web_sm", "", ""),
    ("DE", "de_core_news_md", "56.1", "65.8"),
    ("PT", "pt_core_news_md", "64.1", "69.2"),
    ("ES", "es_core_news_md", "16.9", "47.9"),
]
MEASURED = ("F", "95% interval", "P", "R", "Seen F", "Unseen F")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=["paper", "given", "raw"])
    parser.add_argument("--data", type=Path, default=Path("../shared/data/parseme"))
    args = parser.parse_args()
    if "paper" in args.tables:
        header("Preset paper, given parse", "Published")
        given_parse(args.data, "paper", PAPER)
    if "given" in args.tables:
        header("Given parse", "Published", "Simple baseline")
        given_parse(args.data, "default", GIVEN)
    if "raw" in args.tables:
        header("Raw text", "DependencyMatcher", "Simple baseline")
        for lang, pipeline, *baselines in RAW:
            annotator = Annotator.load(lang.lower(), pipeline)
            row(f"`{pipeline}`", *baselines, *measure(annotator, args.data, lang, "test"))


def given_parse(data, preset, rows):
    for lang, test, score, *baselines in rows:
        name = f"{lang} {test}" + (", seen only" if score == "seen" else "")
        row(name, *baselines, *measure(trained(data, lang, preset), data, lang, test, score))


@cache
def trained(data, lang, preset):
    return Annotator(train(read_corpora(files(data, lang, TRAINING[lang])), Settings.of(preset)))


def measure(annotator, data, lang, test, score="mwe"):
    pairs = list(annotator.label(read_labelled(*files(data, lang, [test]))))
    reference = Reference.from_files(files(data, lang, TRAINING[lang]))
    scores = evaluate(pairs, reference).scores
    f, low, high = bootstrap.interval(pairs, reference, score=score)
    others = [scores[score].p, scores[score].r]
    others += [scores["seen"].f, scores["unseen"].f] if score == "mwe" else []
    cells = [f"**{100 * f:.1f}**", f"{100 * low:.1f}–{100 * high:.1f}"]
    return [*cells, *(f"{100 * value:.1f}" for value in others), "", ""][: len(MEASURED)]


def files(data, lang, names):
    return [next((data / lang).glob(f"{name}.cupt*")) for name in names]


def header(*names):
    print()
    row(*names, *MEASURED)
    row(*["---"] * (len(names) + len(MEASURED)))


def row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
