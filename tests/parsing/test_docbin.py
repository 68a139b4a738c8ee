"""Our quick DocBins are spaCy's, byte for byte."""

import numpy as np
import pytest
import srsly.msgpack
from samples import CAT, DECISION, parsed
from spacy.tokens import Doc, DocBin, Span, SpanGroup
from spacy.vocab import Vocab

from spacy_vmwe.expression import Expression
from spacy_vmwe.parsing.docbin import pack_docs, unpack_docs
from spacy_vmwe.parsing.spans import get_expressions, set_expressions


@pytest.fixture
def docs():
    vocab = Vocab()
    labelled, merged, other = (parsed(vocab, DECISION) for _ in range(3))
    for doc in (labelled, merged):
        set_expressions(doc, [Expression((1, 3), "LVC.full", "prendre décision")])
    labelled.user_data.update({("._.", "key", None, None): (1, 2), "array": np.arange(3)})
    with merged.retokenize() as retokenizer:
        retokenizer.merge(merged[0:2])
    spans = [Span(other, 0, 2, label="A", span_id="id")]
    other.spans["one"] = other.spans["two"] = SpanGroup(other, attrs={"a": [1]}, spans=spans)
    other.spans["none"] = []
    return [labelled, merged, other, parsed(vocab, CAT), Doc(vocab)]


def spacy_bytes(docs):
    return DocBin(docs=docs, store_user_data=True).to_bytes()


def test_it_writes_what_spacy_writes(docs):
    assert pack_docs(docs) == spacy_bytes(docs)


def test_it_reads_what_spacy_reads(docs):
    data = spacy_bytes(docs)
    read = list(unpack_docs(data, Vocab()))
    assert spacy_bytes(read) == spacy_bytes(DocBin().from_bytes(data).get_docs(Vocab()))
    assert get_expressions(read[0])[0].lemma == "prendre décision"


def test_entry_points_are_not_searched_for_each_doc(docs, monkeypatch):
    searches = []
    registry = type(srsly.msgpack.msgpack_encoders)
    monkeypatch.setattr(registry, "get_entry_points", lambda _: searches.append(1) or {})
    assert len(list(unpack_docs(pack_docs(docs * 20), Vocab()))) == 100
    assert len(searches) < 10
