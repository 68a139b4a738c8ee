import gzip
import json
import pickle
from collections import Counter

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import DocBin

from spacy_vmwe.discovery import (
    Counts,
    Pool,
    count_shard,
    count_source,
    counting,
    discover,
    merge_counts,
)
from spacy_vmwe.discovery.measures import associate, trigram_table
from spacy_vmwe.discovery.ngrams import NgramCounts
from spacy_vmwe.discovery.terms import find_terms
from spacy_vmwe.errors import VmweError
from spacy_vmwe.shards import Source, cutting

SENTENCES = st.lists(st.lists(st.sampled_from(["rye", "Rye", "oat", "bran", "the", ","])))
LINES = ["Rye flour is dark.", "We mill rye flour, then sell it.", "A well-known oat cake."]


def counted(texts, nlp, min_count=1):
    return {c.expression: c.count for c in discover(texts, nlp, min_count=min_count, kind="term")}


@given(SENTENCES)
def test_counts_and_margins_equal_a_plain_count(sentences):
    found = find_terms(NgramCounts.of_tokens(sentences, "en"), "en", 2)
    for size, terms in zip((2, 3), found, strict=True):
        lower = [[word.lower() for word in words] for words in sentences]
        ngrams = Counter(tuple(s[i : i + size]) for s in lower for i in range(len(s) - size + 1))
        wanted = {g: n for g, n in ngrams.items() if n >= 2 and "," not in g and g[0] != "the"}
        keys = [tuple(expression.lower().split()) for expression in terms.expressions]
        assert dict(zip(keys, terms.tallies["count"], strict=True)) == wanted
    for key, information in zip(keys, terms.measures["mi"], strict=True):
        margins = {
            f"n{mask}": sum(
                n
                for other, n in ngrams.items()
                if all(m == "p" or a == b for m, a, b in zip(mask, key, other, strict=True))
            )
            for mask in ("111", "1pp", "p1p", "pp1", "11p", "1p1", "p11", "ppp")
        }
        assert information == pytest.approx(associate(trigram_table(**margins))["mi"][0])


@given(SENTENCES, st.integers(0, 5))
def test_shards_merge_to_the_whole_in_any_order(sentences, cut):
    first, second = (NgramCounts.of_tokens(s, "en") for s in (sentences[:cut], sentences[cut:]))
    whole = NgramCounts.of_tokens(sentences, "en")
    assert NgramCounts.merge([first, second]) == NgramCounts.merge([second, first]) == whole


def test_parsed_shards_pickle_and_merge(sample, pipeline, monkeypatch):
    nlp, path = pipeline("fr_core_news_md"), sample / "bakery.fr.txt"
    source = Source([path], per_line=True)
    whole = count_source(source, nlp)
    monkeypatch.setattr(counting, "BATCH_WORDS", 30)
    monkeypatch.setattr(cutting, "SHARD_BYTES", 600)
    shards = list(source.shards())[::-1]
    assert len(shards) > 1
    parts = [pickle.loads(pickle.dumps(count_shard(shard, nlp))) for shard in shards]
    assert whole.verbs.uses
    assert merge_counts(parts) == whole


def test_repeated_text_takes_no_more_room(english):
    once, often = (Pool.of_texts(LINES * n, english).counts for n in (2, 100))
    assert often.words == 50 * once.words
    assert len(pickle.dumps(often)) == len(pickle.dumps(once))


def test_languages_do_not_merge():
    with pytest.raises(VmweError, match="de, en"):
        merge_counts([Counts.of_sentences([], "en"), Counts.of_sentences([], "de")])


def test_the_minimum_count_is_five(english):
    texts = ["rye flour"] * 5 + ["oat cake"] * 4
    assert [candidate.expression for candidate in discover(texts, english)] == ["rye flour"]


def test_punctuation_numbers_and_leading_function_words_are_filtered(english, tree):
    doc = tree(
        english,
        "The//DET/2/det cells//NOUN/3/nsubj grow//VERB/0/ROOT in//ADP/3/prep vitro//NOUN/4/pobj "
        ",//PUNCT/3/punct from//ADP/3/prep day//NOUN/7/pobj 3//NUM/8/nummod",
    )
    assert set(counted(doc, english)) == {
        *("cells grow", "cells grow in", "grow in", "grow in vitro", "in vitro")
    }


def test_ngrams_do_not_cross_documents(english):
    assert counted(["rye", "flour"], english) == {}


def test_words_are_spelt_as_the_text_has_them(english):
    assert "beta-blocker therapy" in counted("Start beta-blocker therapy.", english)
    french = counted("Le taux d’hydratation monte.", spacy.blank("fr"))
    assert {"taux d’hydratation", "hydratation monte"} <= french.keys()


def test_case_accents_and_spacing_do_not_split_a_count(english):
    texts = ["Café noir", "cafe\u0301\u00a0noir", "CAFÉ NOIR", "café\nnoir", "café noir"]
    assert counted(texts, english, 5) == {"café noir": 5}


def test_every_format_gives_the_same_counts(tmp_path, english):
    (tmp_path / "a.txt").write_text("\ufeff" + "\r\n\r\n".join(LINES), "utf-8")
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress("\n\n".join(LINES).encode()))
    (tmp_path / "a.jsonl").write_text("\n".join(json.dumps({"text": line}) for line in LINES))
    DocBin(docs=english.pipe(LINES)).to_disk(tmp_path / "a.spacy")
    expected = Pool.of_texts(LINES, english).counts
    for path in tmp_path.iterdir():
        assert count_source(Source([path]), english) == expected, path.name


def test_a_treebank_keeps_its_parse_and_its_contractions(tmp_path):
    rows = [
        "1 Il il PRON _ _ 2 nsubj",
        "2 met mettre VERB _ _ 0 root",
        "3-4 au _ _ _ _ _ _",
        "3 à à ADP _ _ 5 case",
        "4 le le DET _ _ 5 det",
        "5 point point NOUN _ _ 2 obl",
    ]
    path = tmp_path / "a.conllu"
    path.write_text("".join("\t".join([*row.split(), "_", "_"]) + "\n" for row in rows), "utf-8")
    counts = count_source(Source([path]), spacy.blank("fr"))
    assert "met au point" in Pool(counts, 1).keys
    assert "mettre au point" in {use.fixed for use in counts.verbs.uses}


def test_a_text_past_spacys_limit_is_read_in_pieces():
    nlp = spacy.blank("en")
    nlp.max_length = 60_000
    assert counted("Rye flour rises. " * 4000, nlp)["Rye flour"] == 4000
