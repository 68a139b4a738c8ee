import json

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_vmwe.discovery import discover, write_candidates
from spacy_vmwe.discovery.general import zipf_frequencies
from spacy_vmwe.discovery.networks import TERM_NETWORKS, VERBAL_NETWORKS
from spacy_vmwe.discovery.ranking import RANKINGS
from spacy_vmwe.discovery.review import EXAMPLE_LIMIT, excerpt
from spacy_vmwe.formats.sheets import read_sheet


def test_terms_come_before_fragments(sample, pipeline):
    lines = (sample / "bakery.fr.txt").read_text("utf-8").splitlines()
    ranked = discover(lines, pipeline("fr_core_news_md"), min_count=2)
    order = [candidate.expression for candidate in ranked]
    terms = ["farine de seigle", "levain liquide", "pain de campagne", "fermentation lente"]
    assert max(map(order.index, terms)) < min(map(order.index, ["farine de", "pain de"]))
    assert all(c.expression in c.example for c in ranked if c.kind == "term")
    assert len(set(order)) == len(order)


def test_each_form_has_a_row_and_shares_its_lemmas(english, tree):
    docs = [tree(english, f"wood//NOUN/2/compound {n}/oven/NOUN/0/ROOT") for n in ("oven", "ovens")]
    found = {c.expression: c.lemmas for c in discover(docs, english, min_count=1)}
    assert found == {"wood oven": "wood oven", "wood ovens": "wood oven"}


@pytest.mark.parametrize("ranking", RANKINGS)
def test_every_ranking_puts_the_strong_pair_first(english, ranking):
    texts = ["rye flour"] * 12 + [f"big{i} box{j}" for i in range(20) for j in range(20)] * 2
    ranked = discover(texts, english, min_count=1, ranking=ranking, glossary=["rye flour"])
    assert ranked[0].expression == "rye flour"
    assert [c.score for c in ranked] == sorted((c.score for c in ranked), reverse=True)


def test_a_language_without_tags_or_frequencies():
    assert not zipf_frequencies("fa")
    (candidate,) = discover(["نان سنگک"] * 5, spacy.blank("fa"))
    assert 0 < candidate.score < 1


@given(st.lists(st.text("ab é'’-.,\"=\n\u00ad\u200b\u0301\u00a0", max_size=30), max_size=4))
def test_any_text_gives_probabilities(english, texts):
    assert all(0 <= c.score <= 1 for c in discover(texts, english, min_count=1))


def test_text_stays_text_in_the_sheet(english, tmp_path):
    text = '=SUM(A1) "rye flour"\t, really'
    write_candidates(tmp_path / "a.tsv", discover(text, english, min_count=1))
    assert "\t=" not in (raw := (tmp_path / "a.tsv").read_text("utf-8"))
    assert '"=' not in raw.replace('""', "")
    header, *rows = (row.cells for row in read_sheet(tmp_path / "a.tsv"))
    assert {row[header.index("example")] for row in rows} == {" ".join(text.split())}


def test_a_long_example_is_cut_around_the_expression():
    cut = excerpt("word " * 500 + "decisions were taken" + " word" * 500, "take decision")
    assert "decisions were taken" in cut
    assert len(cut) <= EXAMPLE_LIMIT + 4


@pytest.mark.parametrize("path", [TERM_NETWORKS, VERBAL_NETWORKS])
def test_bundled_rankings_name_their_sources_and_licence(path):
    ranking = json.loads(path.read_bytes())
    assert ranking["sources"]
    assert ranking["licence"].startswith("CC")
