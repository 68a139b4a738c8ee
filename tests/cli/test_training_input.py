"""What `train` learns from corpora as they come."""

from pathlib import Path

import pytest
from samples import SAMPLE, sample_model

from spacy_vmwe.expression import NOT_MWE
from spacy_vmwe.parsing.convert import labelled_docs, write_docs

CORPUS = (SAMPLE / "train.cupt").read_text("utf-8")


@pytest.fixture
def learnt(monkeypatch):
    """The labelled sentences that reach training."""
    sentences, model = [], sample_model()

    def train(corpora, *_):
        sentences.extend(sentence for corpus in corpora for sentence in corpus.sentences)
        return model

    monkeypatch.setattr("spacy_vmwe.training.train", train)
    return sentences


@pytest.mark.parametrize("name", ["a.cupt", "a.spacy", "a.spacy --pipeline blank:fr"])
def test_not_mwe_is_not_learnt(run, learnt, name):
    Path("a.cupt").write_text(CORPUS.replace(":VID", f":{NOT_MWE}"), "utf-8")
    # As the first release's `convert` wrote it.
    docs = list(labelled_docs(SAMPLE / "train.cupt"))
    for doc in docs:
        doc.spans["vmwe"] = list(map(relabel, doc.spans["vmwe"]))
    write_docs(docs, Path("a.spacy"))
    assert run(f"train {name} -o out").code == 0
    categories = {e.category for sentence in learnt for e in sentence.expressions}
    assert "IRV" in categories and not {NOT_MWE, "VID"} & categories


def relabel(span):
    span.label_ = span.label_.replace("VID", NOT_MWE)
    return span


def test_an_unlabelled_text_in_the_folder_is_refused_by_name(run, learnt):
    Path("corpus").mkdir()
    Path("corpus/a.cupt").write_text(CORPUS, "utf-8")
    Path("corpus/notes.txt").write_text("Elle prend une décision.\n", "utf-8")
    assert "corpus/notes.txt" in run("train corpus -o out").code
    assert not learnt


@pytest.mark.parametrize(
    "rows", [[(1, 0), (2, 9)], [(1, 0), (2, -1)], [(1, 2), (2, 1)], [(1, 0), (2, 1), (1, 0)]]
)
def test_a_broken_tree_counts_as_unparsed(run, learnt, rows):
    sentence = "".join(f"{i}\tva\tva\tVERB\t_\t_\t{head}\tdep\t_\t_\t*\n" for i, head in rows)
    Path("a.cupt").write_text(CORPUS + sentence, "utf-8")
    code, _, err = run("train a.cupt -o out")
    assert code == 0 and "warning: a.cupt:" in err
    assert [sentence.parse.is_parsed for sentence in learnt[-2:]] == [True, False]
