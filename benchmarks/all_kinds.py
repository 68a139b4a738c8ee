"""MWE-based F on every kind of expression, and on other parses: python benchmarks/all_kinds.py"""

import argparse
import runpy
from dataclasses import replace
from pathlib import Path

from printing import row

from spacy_vmwe.annotation import Annotator
from spacy_vmwe.corpus import read_corpora
from spacy_vmwe.engine.model import Model
from spacy_vmwe.expression import is_verbal
from spacy_vmwe.parsing.convert import read_labelled
from spacy_vmwe.scoring import bootstrap, evaluate
from spacy_vmwe.settings import Settings
from spacy_vmwe.training import train

relabelled = runpy.run_path(str(Path(__file__).parents[1] / "scripts/edition2.py"))["relabelled"]

COLUMNS = ("Text", "Model", "F", "95% interval", "P", "R", "Verbal F", "Non-verbal F")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--models", type=Path, help="A folder of models, in place of the bundled.")
    parser.add_argument("--dev", action="store_true", help="Leave the test files alone.")
    args = parser.parse_args()

    def file(folder, name, stand_in=None):
        return next((args.data / folder).glob(f"{stand_in if args.dev else name}.cupt*"))

    def bundled(lang):
        return str(args.models / lang) if args.models else lang

    def all_kinds(lang):
        return replace(Annotator.load(bundled(lang)), categories="all")

    row(*COLUMNS)
    row(*["---"] * len(COLUMNS))
    for lang, corpus, name in (("en", "streusle", "dev"), ("fr", "sequoia", "test")):
        path = file(f"all-kinds/{corpus}", name, "dev")
        measure(path, "Bundled, raw text", all_kinds(lang), without_names(path))
    sample, swedish = (file("parseme/SV-2.0", name, "sample") for name in ("sample", "test"))
    measure(swedish, "Bundled, raw text", all_kinds("sv"), read_labelled(swedish))
    own = Annotator(train(read_corpora([sample]), Settings.of(), lang="sv"))
    measure(swedish, "Trained on the sample, given parse", own, read_labelled(swedish))
    for lang, stand_in in (("en", "train"), ("de", "dev")):
        path = file(f"parseme/{lang.upper()}", "test", stand_in)
        annotator = Annotator(Model.load(bundled(lang)))
        measure(path, "Bundled, the file's own trees", annotator, read_labelled(path))
    cross_validate_verbal(file("all-kinds/streusle", "train", "train"))


def without_names(path):
    for sentence in read_labelled(path):
        yield replace(sentence, expressions=relabelled(sentence), rows=without_empty(sentence))


def without_empty(sentence):
    """Scoring reads the labels of a sentence with empty nodes from its rows."""
    return [line for line in sentence.rows if "." not in line[0]]


def measure(path, model, annotator, gold):
    pairs = list(annotator.label(gold))
    scores = evaluate(pairs).scores
    f, low, high = map(percent, bootstrap.interval(pairs))
    others = scores["mwe"].p, scores["mwe"].r, scores["verbal"].f, scores["non_verbal"].f
    row(title(path), model, f"**{f}**", f"{low}–{high}", *map(percent, others))


def cross_validate_verbal(path):
    (corpus,) = read_corpora([path])
    corpus.tally.clear()
    for _, expressions in corpus.sentences:
        expressions[:] = [e for e in expressions if is_verbal(e.category)]
        corpus.tally[len(expressions)] += 1
    (score,) = train([corpus], Settings.of(), lang="en").meta.scores.values()
    p, r, f = (percent(score[name]) for name in "prf")
    row(f"{title(path)}, verbal", "Cross-validated, given parse", f"**{f}**", "", p, r, f, "")


def title(path):
    return f"{path.parent.name}/{path.name.partition('.')[0]}"


def percent(value):
    return f"{100 * value:.1f}" if value else ""


if __name__ == "__main__":
    main()
