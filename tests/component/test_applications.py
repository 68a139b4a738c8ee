import json

import pytest
from samples import sample_model, with_finder
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

import spacy_vmwe
from spacy_vmwe import VmweError, entries, info, lemmas
from spacy_vmwe.expression import Expression
from spacy_vmwe.parsing.spans import set_expressions


@pytest.fixture
def doc():
    words = ["Il", "prend", "une", "décision", "et", "des", "mesures", ".", "\n", "Fin"]
    cited = ["il", "prendre", "un", "décision", "et", "un", "mesure", ".", "\n", ""]
    doc = Doc(Vocab(), words, lemmas=cited)
    decision = Expression((1, 3), "LVC.full", "prendre décision", 0.9)
    set_expressions(doc, [decision, Expression((1, 6), "LVC.full", "prendre mesure", 0.6)])
    return doc


def test_each_expression_is_one_unit(doc):
    units = ["il", "prendre décision", "prendre mesure", "un", "et", "un", ".", "Fin"]
    assert lemmas(doc) == units


def test_filter_spares_the_expressions(doc):
    units = lemmas(doc, joiner="_", keep=lambda token: token.i == 0)
    assert units == ["il", "prendre_décision", "prendre_mesure"]


def test_expression_that_is_doubtful_or_cut_stays_words(doc):
    assert lemmas(doc, min_score=0.8)[1:6] == ["prendre décision", "un", "et", "un", "mesure"]
    assert lemmas(doc[1:5]) == ["prendre décision", "un", "et"]
    assert lemmas(doc[2:4]) == ["un", "décision"]
    assert lemmas(doc[2:2]) == []


def test_spans_from_elsewhere_are_cited_by_their_lemmas(doc):
    doc.spans["gold"] = [Span(doc, 1, 4, "VID")]
    assert lemmas(doc[:4], spans_key="gold") == ["il", "prendre un décision"]
    with pytest.raises(VmweError, match="add_pipe"):
        lemmas(doc, spans_key="absent")


def test_entries_and_info_of_a_pipeline_a_component_and_a_folder(tmp_path):
    nlp = with_finder()
    nlp.get_pipe("vmwe").add("piquer un fard")
    nlp.to_disk(tmp_path)
    listed, described = entries(nlp), info(nlp)
    assert listed == entries(nlp.get_pipe("vmwe")) == entries(tmp_path)
    assert json.dumps(described) == json.dumps(info(str(tmp_path)))
    frequencies = [entry.frequency for entry in listed]
    assert frequencies == sorted(frequencies, reverse=True)
    assert sum(frequencies) == described["sources"][0]["expressions"]
    assert listed[-1][:4] == ("piquer un fard", "MWE", "user", 0)
    assert described["entries"] == {"corpus": len(listed) - 1, "user": 1}


def test_entries_command(cli, tmp_path):
    sample_model().save(tmp_path)
    options = ["--search", "DÉCISION", "--category", "lvc.full", "--source", "corpus"]
    header, *rows = cli("entries", tmp_path, *options).stdout.splitlines()
    assert header == "expression\tcategory\tsource\tfrequency\tlemmas\theadword"
    assert rows and all("décision\tLVC.full\tcorpus" in row for row in rows)


def test_info_command(cli, tmp_path):
    model = sample_model()
    model.meta.licences = ["Sample: MIT"]
    model.save(tmp_path)
    report = cli("info", tmp_path).stdout
    assert "licences    Sample: MIT" in report and "sources     train.cupt" in report
    assert json.loads(cli("info", "--json").stdout)["fr"]["pipeline"] == "fr_core_news_md"
    assert "there is no model" in cli("info", tmp_path / "gone", check=False).stderr


def test_public_names():
    assert all(getattr(spacy_vmwe, name).__name__ == name for name in spacy_vmwe.__all__)
    assert not hasattr(spacy_vmwe, "nothing")
