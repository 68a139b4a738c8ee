"""What the component adds to its `md` pipeline without NER, with the garbage collector on.

A machine's speed drifts, so the two sides of a ratio are timed in alternating chunks and summed.
Each figure is of text that the process has not met, after a warm-up on other text.
A full collection walks the whole pipeline and can outlast a figure's whole run, on whichever side
it falls. So those have a column of their own, over all of a row's text.
"""

import gc
import gzip
import time
from typing import NamedTuple

import psutil
from printing import row
from speed_inputs import GENRES, PARSED, divide, load, timed

COLUMNS = ("`nlp.pipe`", "Long Docs", "`nlp(text)`", '`categories="all"`', "Full collections")

_LONG_DOCS = 2
_FILES = 4
_OLDEST = 2


class Timing(NamedTuple):
    parsing: float
    finding: float
    collecting: float
    words: int

    @property
    def share(self):
        return f"{100 * self.finding / self.parsing:.1f}%"

    @property
    def rate(self):
        return self.words / self.finding


def component(inputs, lang, args):
    """It uses the public API alone, so it also times a release that is first on PYTHONPATH."""
    nlp = load(lang)
    verbal = _detached(nlp)
    everything = None if args.verbal_only else _detached(nlp, categories="all")
    # One call a sentence is several times as slow, so it gets less text.
    sizes = [*[args.words] * 4, args.words // 4]
    parts = {genre: divide(inputs.lines(lang, genre), sizes) for genre in GENRES}
    warm_up = [line for lines, *_ in parts.values() for line in lines]
    _warm_up(nlp, filter(None, (verbal, everything)), warm_up)
    for genre, (_, piped, long, other, called) in parts.items():
        first = _piped(nlp, verbal, piped)
        timings = [first, _long(nlp, verbal, long), _called(nlp, verbal, called)]
        timings += [_piped(nlp, everything, other)] if everything else []
        shares = [timing.share for timing in timings] + [""] * args.verbal_only
        total = _total(timings)
        collecting = f"{100 * total.collecting / total.parsing:.1f}%"
        row(lang, genre, *shares, collecting, f"{first.rate:,.0f}")


def startup(inputs, lang, _):
    """Above what the pipeline itself takes for that Doc. Memory is what stays resident."""
    nlp, process = load(lang), psutil.Process()
    other, text, *_ = inputs.lines(lang, "everyday")
    nlp(other)
    doc, before = nlp(text), process.memory_info().rss
    seconds, _ = timed(lambda: nlp.add_pipe("vmwe")(doc))
    row(lang, f"{seconds:.2f} s", f"{(process.memory_info().rss - before) / 1e6:.0f} MB")


def overhead(inputs, lang, args):
    """From a file of lines to JSONL, as the command does it once it has started."""
    from spacy_vmwe.annotation import Annotator, formats, write_annotated
    from spacy_vmwe.shards import Source

    # Each side has its own pipeline, so neither fills the other's caches.
    annotator, nlp = Annotator.load(lang), load(lang)
    text, output = inputs.folder / "lines.txt", inputs.folder / "lines.jsonl"

    def bare():
        return sum(1 for _ in nlp.pipe(text.read_text("utf-8").splitlines()))

    def ours():
        write_annotated(annotator, Source([text], per_line=True), output, formats.Jsonl())

    shares = []
    for genre in GENRES:
        seconds = []
        for lines in divide(inputs.lines(lang, genre), [args.words // 2] * (1 + _FILES)):
            text.write_text("\n".join(lines), "utf-8")
            seconds.append((timed(bare)[0], timed(ours)[0]))
        without, with_us = map(sum, zip(*seconds[1:], strict=True))
        shares.append(f"{100 * without / with_us:.0f}%")
    row(lang, *shares)


def matcher(inputs):
    from dependency_matcher import Patterns

    nlp = load()
    patterns = Patterns(nlp, map(inputs.corpus, PARSED))
    finder, peer = _detached(nlp), patterns.matcher()
    warm_up, lines = divide(inputs.lines("fr", "news"), [20_000, 5_000])
    _warm_up(nlp, [finder], warm_up)
    ours = theirs = words = 0
    for docs in _batches(list(nlp.pipe(lines)), 64):
        ours += timed(list, finder.pipe(docs))[0]
        theirs += timed(list, map(peer, docs))[0]
        words += sum(map(len, docs))
    row(
        f"spaCy's DependencyMatcher with {len(peer):,} patterns",
        f"{words / theirs:,.0f} words/s; the component is {theirs / ours:.0f} times as fast",
    )


def wordnet(inputs):
    import spacy

    lines = gzip.decompress((inputs.data / "lexicons/wordnet-fra.tsv.gz").read_bytes())
    (lexicon := inputs.folder / "wordnet.tsv").write_bytes(lines)
    nlp = load()
    seconds, finder = timed(_detached, nlp, lexicon=str(lexicon))
    row(f"`add_pipe` with {len(lines.splitlines()):,} WordNet entries", f"{seconds:.2f} s")
    warm_up, texts = divide(inputs.lines("fr", "news"), [15_000, 15_000])
    _warm_up(nlp, [finder], warm_up)
    row("The component with them", f"{_piped(nlp, finder, texts).share} of the pipeline's time")
    seconds, _ = timed(spacy.blank("fr").add_pipe("vmwe").from_bytes, finder.to_bytes())
    row("Loading them from a saved pipeline", f"{seconds:.2f} s")


def _detached(nlp, **config):
    """A component that the pipeline does not run, so that each can be timed alone."""
    nlp.add_pipe("vmwe", config=config)
    return nlp.remove_pipe("vmwe")[1]


def _warm_up(nlp, finders, lines):
    docs = list(nlp.pipe(lines))
    for finder in finders:
        list(finder.pipe(docs))
    # Loading leaves a full collection due, which no later text has caused.
    gc.collect()


def _piped(nlp, finder, lines):
    return _alternate(
        _batches(lines, nlp.batch_size),
        lambda texts: list(nlp.pipe(texts)),
        lambda docs: list(finder.pipe(docs, batch_size=nlp.batch_size)),
    )


def _long(nlp, finder, lines):
    return _called(nlp, finder, [" ".join(lines[i::_LONG_DOCS]) for i in range(_LONG_DOCS)])


def _called(nlp, finder, texts):
    return _alternate(texts, lambda text: [nlp(text)], lambda docs: finder(*docs))


def _alternate(chunks, parse, find):
    timings = []
    for chunk in chunks:
        parsing, first, docs = _timed_apart(parse, chunk)
        finding, second, _ = _timed_apart(find, docs)
        timings.append(Timing(parsing, finding, first + second, sum(map(len, docs))))
    return _total(timings)


def _timed_apart(function, argument):
    """A call's own time, that of the full collections during it, and its result."""
    moments = []

    def note(_, info):
        if info["generation"] == _OLDEST:
            moments.append(time.process_time())

    gc.callbacks.append(note)
    seconds, result = timed(function, argument)
    gc.callbacks.remove(note)
    collecting = sum(moments[1::2]) - sum(moments[::2])
    return seconds - collecting, collecting, result


def _total(timings):
    return Timing(*map(sum, zip(*timings, strict=True)))


def _batches(items, size):
    return [items[start : start + size] for start in range(0, len(items), size)]
