"""Whole commands on large French inputs, and how their cost grows."""

import filecmp

from printing import row
from speed_inputs import command


def training(inputs):
    corpus, converted = inputs.cupt(400_000), inputs.folder / "400000.spacy"
    command("convert", corpus, "-o", converted)
    small, large, from_docs = (
        command("train", path, "--lang", "fr", "-o", inputs.folder / "trained")
        for path in (inputs.cupt(40_000), corpus, converted)
    )
    for suffix, run in ((".cupt", large), (".spacy", from_docs)):
        what = f"`train` on 400,000 parsed words, from {suffix}"
        row(what, f"{run.cpu:.1f} s, {run.megabytes:.0f} MB")
    row("`train`, ten times the input", f"{large.cpu / small.cpu:.1f}× the time")


def annotate_parsed(inputs):
    model, output = inputs.given_parse_model(), inputs.folder / "output.cupt"
    sizes = (1, 200_000, 2_000_000)
    # Not the training sentences, which are unusually full of expressions.
    files = [inputs.cupt(words, ["test"]) for words in sizes]
    runs = [command("annotate", file, "--model", model, "-o", output) for file in files]
    _report("from .cupt to .cupt", sizes[-1], *runs)


def annotate_raw(inputs):
    sizes, one, two = (1, 100_000, 1_000_000), inputs.folder / "1.jsonl", inputs.folder / "2.jsonl"
    options = ("--per-line", "--model", "fr")
    runs = [command("annotate", inputs.text(n), *options, "-o", one) for n in sizes]
    _report("from text to JSONL", sizes[-1], *runs)
    shared = command("annotate", inputs.text(sizes[-1]), *options, "-o", two, "--workers", 2)
    if not filecmp.cmp(one, two, shallow=False):
        raise SystemExit("two workers wrote another output than one")
    row("`--workers 2` on text, by the clock", f"{runs[-1].wall / shared.wall:.2f}× one worker")


def _report(way, words, start, small, large):
    rate = f"{words / large.cpu:,.0f} words/s, with {start.cpu:.1f} s to start"
    row(f"`annotate`, {words:,} words {way}", rate)
    time, memory = large.cpu / small.cpu, large.megabytes / small.megabytes
    net = (large.cpu - start.cpu) / (small.cpu - start.cpu)
    row(
        f"`annotate` {way}, ten times the input",
        f"{time:.1f}× the time ({net:.1f}× without starting), "
        f"{memory:.2f}× the memory ({large.megabytes:.0f} MB)",
    )
