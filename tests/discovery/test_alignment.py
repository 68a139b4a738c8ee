import math
import sys
from itertools import permutations

import pytest
import spacy

from spacy_vmwe.discovery import ParallelCorpus, Pool, Ranker
from spacy_vmwe.discovery.alignment import align
from spacy_vmwe.discovery.joined import joined_positions
from spacy_vmwe.errors import VmweError


@pytest.fixture
def read(tmp_path):
    def read_files(*texts):
        paths = [tmp_path / name for name in ("source", "target", "links")[: len(texts)]]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text, "utf-8")
        return ParallelCorpus.read(*paths)

    return read_files


def test_links_join_through_one_target_word_or_several():
    assert joined_positions([(0, 0), (1, 1), (2, 1), (2, 2), (4, 2), (5, 3), (5, 4)]) == [[1, 2, 4]]


def test_gaps_punctuation_and_both_languages(read, english):
    corpus = read(
        "(Blood pressure) rose.\n\nTurn it off, Ann!\nBreakfast\n",
        "Tensão subiu.\n\nDesliga-o, Ana!\ncafé da manhã\n",
        "0-0 1-0 2-1\n\n0-0 2-0 3-1\n0-0 0-1 0-2\n",
    )
    found = {c.expression: c for c in Ranker(kind="aligned")(Pool.of_parallel(corpus, english, 1))}
    assert list(found) == ["Blood pressure", "Turn off"]
    assert found["Turn off"].example == "Turn it off, Ann!"
    assert math.isnan(found["Turn off"].score)
    other = Pool.of_parallel(corpus.reversed(), spacy.blank("pt"), 1)
    assert list(other.aligned) == ["café da manhã"]


def test_the_filters_apply_and_alignment_lifts_a_candidate(english):
    source = ["rye flour", "oat cake", "the bran", "malt 7"] * 2
    links = [[(0, 0), (1, 0)]] * 8
    links[1] = [(0, 0)]
    pool = Pool.of_parallel(ParallelCorpus(source, ["x"] * 8, links), english, 2)
    assert list(pool.aligned) == ["rye flour"]
    scores, alone = (
        {c.expression: c.score for c in Ranker()(p)} for p in (pool, Pool(pool.counts, 2))
    )
    assert scores["rye flour"] > alone["rye flour"]
    assert scores["oat cake"] == alone["oat cake"]


def test_a_line_of_many_sentences_stays_aligned():
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    lines = ["Go home. " * 6000 + "Rye\u00a0flour.", "don't mill oat-bran"]
    corpus = ParallelCorpus(lines, ["x", "x"], [[(12000, 0), (12001, 0)], [(1, 0), (2, 0)]])
    assert set(Pool.of_parallel(corpus, nlp, 1).aligned) == {"rye flour", "mill oat-bran"}


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (("a\nb\nc\n", "a\nb\n"), r"source has 3 lines, but \S*target has 2"),
        (("a\n", "a\nb\n"), r"source has 1 lines, but \S*target has 2"),
        (("a\nb\n", "a\nb\n", "0-0\n"), r"source has 2 lines, but \S*links has 1"),
        (("a\nb\n", "a\nb\n", "0-0\n0:0\n"), "links:2: expected a link"),
        (("a\nb\n", "a\nb\n", "0-0\n0-1\n"), "links:2: the link 0-1 lies outside"),
        (("a\n", "a " * 2000), "target:1: over 1023 words"),
    ],
)
def test_files_that_do_not_match(read, texts, message):
    with pytest.raises(VmweError, match=message):
        read(*texts)


def test_blank_lines_at_the_end_do_not_count(read, tmp_path):
    corpus = read("a b\nc\n\n\n", "a\nc", "0-0 1-0\n\n")
    assert corpus.links == [[(0, 0), (1, 0)], []]
    corpus.write_links(tmp_path / "saved")
    assert (tmp_path / "saved").read_text() == "0-0 1-0\n\n"


def test_a_missing_aligner_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "eflomal", None)
    with pytest.raises(VmweError, match=r"spacy-vmwe\[align\]"):
        align(["a"], ["b"])


def test_eflomal_aligns_the_lines_as_they_are():
    pytest.importorskip("eflomal")
    pairs = list(permutations(range(7), 3))
    source = [f"(a{i}) a{j}, A{k}." for i, j, k in pairs]
    target = [f"b{i} b{j} b{k}" for i, j, k in pairs]
    *links, blank = align([*source, ""], [*target, "b1"])
    assert blank == []
    # It samples at random, so not every line is certain.
    assert links.count([(0, 0), (1, 1), (2, 2)]) > len(pairs) / 2


@pytest.mark.parametrize(
    "odd", ["a ﬁne loaf", "a cafe\u0301 loaf", "a so\xadft loaf", "a \u200b loaf", "a &amp; loaf"]
)
def test_odd_typing_does_not_shift_the_links(odd, english):
    lines, joined = [f"{odd} of rye flour"] * 3, [[(4, 0), (5, 0)]] * 3
    pool = Pool.of_parallel(ParallelCorpus(lines, ["farine"] * 3, joined), english, 3)
    assert list(pool.aligned) == ["rye flour"]
