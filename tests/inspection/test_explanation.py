import json
from collections import Counter

import pytest
import spacy
from samples import CAT, DECISION, GIRAFFE, SAMPLE, parsed, sample_model, with_finder

from spacy_vmwe import VmweError, explain
from spacy_vmwe.corpus import read_examples
from spacy_vmwe.engine.model.competition import Competition
from spacy_vmwe.errors import SchemeError
from spacy_vmwe.formats import cupt
from spacy_vmwe.inspection.explanation.reading import parse_file
from spacy_vmwe.parsing.spans import get_expressions

# "prend" and "décision" are ten words and five arcs apart.
FAR = (
    "Elle/lui/PRON/nsubj/2 prend/prendre/VERB/ROOT/2 le/le/DET/det/4 train/train/NOUN/obj/2 "
    "de/de/ADP/case/6 nuit/nuit/NOUN/nmod/4 du/de/ADP/case/8 jour/jour/NOUN/nmod/6 "
    "du/de/ADP/case/10 mois/mois/NOUN/nmod/8 de/de/ADP/case/13 la/le/DET/det/13 "
    "décision/décision/NOUN/nmod/10"
)


@pytest.fixture
def nlp():
    return with_finder()


def about(nlp, sentence, **options):
    return explain(nlp, parsed(nlp.vocab, sentence), **options)


def verdicts(nlp, sentence, members):
    return [v for v in about(nlp, sentence).candidates if v.members == members]


@pytest.mark.parametrize(
    "config",
    [
        {},
        {"threshold": 0.05},
        {"unseen": False},
        {"lexicon": ["prendre une décision", "il y avoir", "faire", "de la", "avoir lieu"]},
    ],
)
def test_what_it_calls_found_is_what_the_component_finds(config):
    nlp, outcomes = with_finder(**config), Counter()
    for example in read_examples(nlp, SAMPLE / "dev.cupt"):
        candidates = explain(nlp, example.predicted).candidates
        assert not example.predicted.spans
        explained = [
            (v.members, v.category, v.lemma, v.score) for v in candidates if v.outcome == "found"
        ]
        assert sorted(explained) == [e[:4] for e in get_expressions(nlp(example.predicted))]
        outcomes.update(v.outcome for v in candidates)
    assert outcomes["found"] and outcomes["low score"]


def test_found_with_the_weightiest_features_first(nlp):
    (verdict,) = verdicts(nlp, DECISION, (1, 3))
    assert (verdict.outcome, verdict.words) == ("found", "prend … décision")
    assert "in the training corpus" in verdict.origin
    weights = [abs(item.weight) for item in verdict.features]
    assert weights and weights == sorted(weights, reverse=True)
    explanation = about(nlp, DECISION)
    assert verdict.features[0].feature in str(explanation)
    assert verdict.features[0].feature not in explanation.to_text(features=0)


def test_lost_to_the_threshold():
    (verdict,) = verdicts(with_finder(threshold=1), DECISION, (1, 3))
    assert verdict.outcome == "low score"
    assert "threshold of 1.00" in verdict.reason
    assert verdict.features


def test_lost_to_a_competitor():
    nlp = with_finder(threshold=1e-9)
    nlp.get_pipe("vmwe").model.judge.competition = Competition({"inside": 0, "around": 0})
    explanations = (explain(nlp, eg.predicted) for eg in read_examples(nlp, SAMPLE / "dev.cupt"))
    losers = [(v, e) for e in explanations for v in e.candidates if v.outcome == "outranked"]
    assert losers
    for loser, explanation in losers:
        winners = [v for v in explanation.candidates if v.outcome == "found"]
        named = [v for v in winners if f'"{v.lemma}" [{v.words}]' in loser.reason]
        assert any(set(winner.members) & set(loser.members) for winner in named)


def test_stopped_by_a_condition(nlp):
    (verdict,) = verdicts(nlp, FAR, (1, 12))
    assert (verdict.outcome, verdict.score, verdict.features) == ("stopped", None, [])
    assert "far apart" in verdict.reason


def test_template_and_unseen_turned_off():
    sentence = DECISION.replace("décision", "xyzzy")
    (verdict,) = verdicts(with_finder(unseen=False), sentence, (1, 3))
    assert "a template proposed it" in verdict.origin and '"prendre"' in verdict.origin
    assert (verdict.outcome, verdict.reason) == ("stopped", "unseen expressions are turned off")


def test_users_entry_outranks_the_models():
    candidates = about(with_finder(lexicon=["prendre une décision"]), DECISION).candidates
    assert [v.origin for v in candidates if v.outcome == "found"] == ["your entry"]
    (learnt,) = [v for v in candidates if v.members == (1, 3) and v.origin != "your entry"]
    assert learnt.outcome == "outranked"
    assert 'your entry "prendre une décision"' in learnt.reason


def test_says_when_nothing_was_proposed(nlp):
    explanation = about(nlp, "Bonjour/bonjour/INTJ/ROOT/1")
    assert explanation.candidates == []
    assert "no template proposed anything" in str(explanation)
    assert str(explain(nlp, "")) == "The text has no words."


@pytest.mark.parametrize(
    ("sentence", "expected", "note"),
    [
        (DECISION, "Prendre une décision", "is an entry, and its words are here"),
        (DECISION.replace("décision", "pomme"), "prendre décision", 'is read as "décision"'),
        (CAT, "peigner la girafe", 'is read as "peigner"'),
        (GIRAFFE, "peigner le zèbre", "is in no lexicon"),
    ],
)
def test_accounts_for_an_expected_expression(sentence, expected, note):
    nlp = with_finder(lexicon=["peigner la girafe"])
    assert note in about(nlp, sentence, expected=expected).sentences[0].notes[-1]


def test_errors(nlp):
    with pytest.raises(SchemeError, match="no dependency parse"):
        explain(nlp, "Elle prend une décision")
    with pytest.raises(VmweError, match="add_pipe"):
        explain(spacy.blank("xx"), "Bonjour")
    with pytest.raises(VmweError, match="no component 'idioms'"):
        explain(nlp, "Bonjour", name="idioms")


def test_line_picks_the_sentence_that_holds_it():
    path = SAMPLE / "dev.cupt"
    _, second, *_ = cupt.read(path)
    for line in (second.line - 1, second.line, second.line + len(second.rows) - 1):
        assert [p.words for p in parse_file(path, None, line, "utf-8")] == [second.column("FORM")]
    with pytest.raises(VmweError, match="ends before line 99999"):
        parse_file(path, None, 99999, "utf-8")


def test_command_on_a_parsed_file(cli, tmp_path):
    sample_model().save(tmp_path)
    options = ["--model", tmp_path, "--file", SAMPLE / "train.cupt", "--line", 5, "--json"]
    (sentence,) = json.loads(cli("explain", *options).stdout)["sentences"]
    word = {"form": "choix", "lemma": "choix", "tag": "NOUN", "relation": "obj", "head": 8}
    assert word in sentence["words"]
    assert "il faut" in [candidate["words"] for candidate in sentence["candidates"]]
    assert "--file" in cli("explain", "Il faut", "--model", tmp_path, check=False).stderr
    assert "--file" in cli("explain", SAMPLE / "dev.cupt", check=False).stderr


def test_command_on_raw_text(cli, pipeline):
    pipeline("fr_core_news_md")
    report = cli("explain", "--model", "fr", "--parse", stdin="Elle a mis fin au débat.").stdout
    assert "FOUND  mettre fin" in report
    assert ["3", "mis", "mettre", "VERB", "root", "0"] in map(str.split, report.split("\n"))
