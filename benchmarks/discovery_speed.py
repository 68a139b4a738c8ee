"""Time the way from tokens to scored bigrams and trigrams, beside NLTK's collocation finders."""

import time
import tracemalloc
from functools import partial

import spacy
from discovery_data import arguments, print_table, read_parsed
from nltk.collocations import BigramCollocationFinder, TrigramCollocationFinder
from nltk.metrics import BigramAssocMeasures, TrigramAssocMeasures

from spacy_vmwe.discovery import Counts, Pool, Ranker
from spacy_vmwe.discovery.ngrams import NgramCounts
from spacy_vmwe.discovery.terms import find_terms
from spacy_vmwe.formats.files import read_lines

RUNS = 5
SENTENCES = 2500


def ours(sentences, min_count):
    """All eight measures, the filters and an example for each candidate."""
    return find_terms(NgramCounts.of_tokens(sentences, "pt"), "pt", min_count)


def nltk(sentences, min_count):
    """One measure, and no filter but the count."""
    for finder_class, measures in (
        (BigramCollocationFinder, BigramAssocMeasures),
        (TrigramCollocationFinder, TrigramAssocMeasures),
    ):
        finder = finder_class.from_documents(sentences)
        finder.apply_freq_filter(min_count)
        finder.score_ngrams(measures.pmi)


def cpu_seconds(*jobs, runs=RUNS):
    """The best of several runs, taken in turns so that a busy machine slows all jobs alike."""
    times = [[] for _ in jobs]
    for _ in range(runs):
        for job, own in zip(jobs, times, strict=True):
            start = time.process_time()
            job()
            own.append(time.process_time() - start)
    return list(map(min, times))


def peak_megabytes(job):
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def beside_nltk(path):
    tokenizer = spacy.blank("pt").tokenizer
    tokens = [[token.lower_ for token in doc] for doc in tokenizer.pipe(read_lines(path))]
    rows = []
    for sentences, min_count in ((tokens[: len(tokens) // 10], 5), (tokens, 5), (tokens, 1)):
        own, peer = cpu_seconds(*(partial(job, sentences, min_count) for job in (ours, nltk)))
        rows.append([sum(map(len, sentences)), min_count, f"{own:.2f}", f"{peer:.2f}", peer / own])
    print_table("CPU seconds", ["Tokens", "Minimum count", "Ours", "NLTK", "Ratio"], rows)


def from_parses(path):
    """Copies of a text hold the same n-grams, so they should take the same memory."""
    parsed, rows = read_parsed(path, "pt", per_line=True)[:SENTENCES], []
    for copies in (2, 6):
        count = partial(Counts.of_sentences, parsed * copies, "pt")
        counts = count()
        seconds = cpu_seconds(count, lambda counts=counts: Ranker()(Pool(counts)), runs=1)
        rows.append([counts.words, len(counts.ngrams), *seconds, peak_megabytes(count)])
    header = ["Words", "Distinct n-grams", "Counting, s", "Ranking, s", "Peak of counting, MB"]
    print_table("From parsed sentences, verbal candidates included", header, rows)


if __name__ == "__main__":
    text = arguments(__doc__).parse_args().data / "parallel/rebec.pt.gz"
    beside_nltk(text)
    from_parses(text)
