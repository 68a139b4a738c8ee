"""The indexed matcher against a brute-force one, within its limits and past them."""

from collections import Counter
from itertools import permutations

from hypothesis import given
from hypothesis import strategies as st

from spacy_vmwe.engine.candidates import Conditions, Extractor
from spacy_vmwe.engine.candidates.matching import BEAM, MAX_GAP, NEAREST
from spacy_vmwe.engine.lexicon import Entry, Lexicon, WordForms
from spacy_vmwe.parsing.parse import Parse

LEMMAS = st.sampled_from("abcdef")


def matched(entries, words):
    lexicon = Lexicon([Entry(" ".join(e), tuple(e), frequency=1) for e in entries], WordForms())
    extract, places, blank = Extractor(lexicon, Conditions()), range(len(words)), [""] * len(words)
    parse = Parse(words, words, words, blank, blank, blank, list(places), places)
    found = extract.matcher.co_occurrences(extract.reader.scan(parse))
    return {(entry.canonical, tuple(sorted(places))) for entry, places in found}


def brute_force(entries, words):
    return {
        (" ".join(entry), tuple(sorted(places)))
        for entry in entries
        for places in permutations(range(len(words)), len(entry))
        if [words[i] for i in places] == entry
    }


@given(
    st.lists(st.lists(LEMMAS, min_size=2, max_size=3), max_size=6),
    st.lists(LEMMAS, min_size=1, max_size=12).filter(
        lambda w: max(Counter(w).values(), default=0) <= NEAREST
    ),
)
def test_every_placing_is_found(entries, words):
    assert matched(entries, words) == brute_force(entries, words)


def test_the_longest_gap():
    assert matched([["a", "b"]], ["a", *"x" * MAX_GAP, "b"])
    assert not matched([["a", "b"]], ["a", *"x" * (MAX_GAP + 1), "b"])


def test_repeated_words_keep_their_tightest_placings_and_do_not_blow_up():
    found = {members for _, members in matched([list("abcd")], list("abcd") * 200)}
    assert found >= {tuple(range(start, start + 4)) for start in range(0, 800, 4)}
    assert len(found) <= 200 * BEAM
