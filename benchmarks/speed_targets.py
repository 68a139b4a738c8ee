"""The rows of the speed benchmark that have a target."""

import filecmp
import gzip
from statistics import median

from speed_inputs import PARSED, PIPELINE, command, python, row, timed

_ADD_PIPE = f"""
import spacy, time
nlp = spacy.load("{PIPELINE}", exclude=["ner"])
start = time.process_time()
nlp.add_pipe("vmwe")
print(time.process_time() - start)
"""
_IMPORT = """
import spacy, time
start = time.process_time()
import spacy_vmwe.registry
print(time.process_time() - start)
"""


def report(what, measured, target="", is_met=None):
    row(what, measured, target, {True: "yes", False: "**no**", None: ""}[is_met])


def component(inputs):
    nlp = _pipeline()
    docs, rate = _share_of_parser(nlp, nlp.add_pipe("vmwe"), inputs, "Component", 5)
    matcher, docs = _dependency_matcher(nlp, inputs), docs[:200]
    peer = sum(map(len, docs)) / timed(lambda: [matcher(doc) for doc in docs])[0]
    what = f"spaCy's DependencyMatcher with {len(matcher):,} expressions"
    measured = f"{peer:,.0f} words/s; the component is {rate / peer:.0f} times as fast"
    report(what, measured, "twice as fast", rate >= 2 * peer)


def wordnet(inputs):
    import spacy

    lines = gzip.decompress((inputs.data / "lexicons/wordnet-fra.tsv.gz").read_bytes())
    (lexicon := inputs.folder / "wordnet.tsv").write_bytes(lines)
    nlp = _pipeline()
    seconds, finder = timed(nlp.add_pipe, "vmwe", config={"lexicon": str(lexicon)})
    count = len(lines.splitlines())
    report(f"`add_pipe` with {count:,} WordNet entries", f"{seconds:.2f} s", "5 s", seconds < 5)
    _share_of_parser(nlp, finder, inputs, "Component with WordNet", 10)
    saved = spacy.blank("fr").add_pipe("vmwe")
    report(
        "Loading them from a saved pipeline",
        f"{timed(saved.from_bytes, finder.to_bytes())[0]:.2f} s",
    )


def startup(inputs):
    seconds = median(float(python("-c", _ADD_PIPE).output) for _ in range(3))
    report('`add_pipe("vmwe")`', f"{seconds:.2f} s", "0.3 s", seconds <= 0.3)
    seconds = median(float(python("-c", _IMPORT).output) for _ in range(3))
    report(
        "The plugin's cost to `spacy.blank()`", f"{1000 * seconds:.0f} ms", "50 ms", seconds <= 0.05
    )


def training(inputs):
    small, large = (
        command("train", inputs.cupt(words), "--lang", "fr", "-o", inputs.folder / "trained")
        for words in (40_000, 400_000)
    )
    measured = f"{large.cpu:.1f} s, {large.megabytes:.0f} MB"
    is_met = large.cpu <= 30 and large.megabytes <= 1000
    report("`train` on 400,000 parsed words", measured, "30 s, 1 GB", is_met)
    ratio = large.cpu / small.cpu
    report("`train`, ten times the input", f"{ratio:.1f}× the time", "11×", ratio <= 11)


def annotate_parsed(inputs):
    model, output = inputs.given_parse_model(), inputs.folder / "output.cupt"
    sizes = (1, 200_000, 2_000_000)
    # Not the training sentences, which are unusually full of expressions.
    files = [inputs.cupt(words, ["test"]) for words in sizes]
    runs = [command("annotate", file, "--model", model, "-o", output) for file in files]
    rate = sizes[-1] / runs[-1].cpu
    measured = f"{rate:,.0f} words/s, with {runs[0].cpu:.1f} s to start"
    report("`annotate`, 2 million words from .cupt to .cupt", measured, "60,000", rate >= 60_000)
    _scaling("`annotate` on .cupt", *runs)


def annotate_raw(inputs):
    sizes, one, two = (1, 100_000, 1_000_000), inputs.folder / "1.jsonl", inputs.folder / "2.jsonl"
    options = ("--per-line", "--model", "fr")
    runs = [command("annotate", inputs.text(n), *options, "-o", one) for n in sizes]
    measured = f"{sizes[-1] / runs[-1].cpu:,.0f} words/s, with {runs[0].cpu:.1f} s to start"
    report("`annotate`, a million words from text to JSONL", measured)
    _scaling("`annotate` on text", *runs)
    shared = command("annotate", inputs.text(sizes[-1]), *options, "-o", two, "--workers", 2)
    if not filecmp.cmp(one, two, shallow=False):
        raise SystemExit("two workers wrote another output than one")
    ratio = runs[-1].wall / shared.wall
    report("`--workers 2` on text, by the clock", f"{ratio:.2f}× one worker", "1.7×", ratio >= 1.7)


TARGETS = {
    "component": component,
    "wordnet": wordnet,
    "startup": startup,
    "training": training,
    "annotate-parsed": annotate_parsed,
    "annotate-raw": annotate_raw,
}


def _scaling(what, start, small, large):
    time, memory = large.cpu / small.cpu, large.megabytes / small.megabytes
    net = (large.cpu - start.cpu) / (small.cpu - start.cpu)
    measured = (
        f"{time:.1f}× the time ({net:.1f}× without starting), "
        f"{memory:.2f}× the memory ({large.megabytes:.0f} MB)"
    )
    report(f"{what}, ten times the input", measured, "11×, 1.2×", time <= 11 and memory <= 1.2)


def _pipeline():
    import spacy

    return spacy.load(PIPELINE, exclude=["ner"])


def _share_of_parser(nlp, finder, inputs, what, limit):
    """Each figure is of text that neither has seen, after both have warmed up on other text."""
    lines = inputs.text(150_000).read_text("utf-8").splitlines()
    third = len(lines) // 3
    list(nlp.pipe(lines[:third]))
    measured = []
    for kind, texts in (
        ("one-sentence Docs", lines[third : 2 * third]),
        ("one long Doc", [" ".join(lines[2 * third :])]),
    ):
        parsing, docs = timed(list, nlp.pipe(texts, disable=["vmwe"]))
        finding, _ = timed(list, finder.pipe(docs))
        rate, share = sum(map(len, docs)) / finding, 100 * finding / parsing
        figures = f"{share:.1f}% of the pipeline's time, {rate:,.0f} words/s"
        report(f"{what}, {kind}", figures, f"{limit}%", share <= limit)
        measured.append((docs, rate))
    return measured[0]


def _dependency_matcher(nlp, inputs):
    """A pattern for each set of lemmas that the corpus labels as one connected subtree."""
    from spacy.matcher import DependencyMatcher

    from spacy_vmwe.corpus import read_corpora

    matcher = DependencyMatcher(nlp.vocab)
    corpora = read_corpora([inputs.corpus(name) for name in PARSED])
    for parse, expressions in (sentence for corpus in corpora for sentence in corpus.sentences):
        for members, *_ in expressions:
            heads, key = parse.heads, " ".join(sorted(parse.lemmas[i] for i in members))
            order = [i for i in members if heads[i] == i or heads[i] not in members]
            if len(order) > 1 or key in matcher:
                continue
            for word in order:
                order += (i for i in members if heads[i] == word != i)
            pattern = [
                {"RIGHT_ID": str(i), "RIGHT_ATTRS": {"LEMMA": parse.lemmas[i]}} for i in order
            ]
            for node, word in zip(pattern[1:], order[1:], strict=True):
                node.update(LEFT_ID=str(heads[word]), REL_OP=">")
            matcher.add(key, [pattern])
    return matcher
