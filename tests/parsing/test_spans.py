import gc
import pickle
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import found
from spacy.tokens import Doc, DocBin, Span
from spacy.vocab import Vocab

from spacy_vmwe import VmweError, records
from spacy_vmwe.expression import Expression
from spacy_vmwe.parsing import spans
from spacy_vmwe.parsing.spans import get_expressions, register_extensions, set_expressions

WORDS = ["Hier", "elle", "a", "mis", "très", "vite", "les", "voiles", "🙂", "."]
# The first two have equal bounds, and the third lies in their gap.
EXPRESSIONS = [
    Expression((3, 7), "LVC.full", "mettre voile", 0.5, "unseen"),
    Expression((3, 6, 7), "VID", "mettre | les voiles", 0.987, "corpus"),
    Expression((4,), "MWE", "très", 1.0, "user", "très | bien", (("id", '7|"'), ("é", ""))),
]

register_extensions()


def annotated(words=WORDS, expressions=EXPRESSIONS, spaces=None):
    doc = Doc(Vocab(), words, spaces)
    set_expressions(doc, expressions)
    return doc


def through_docbin(doc):
    return next(DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(Vocab()))


COPIES = {
    "DocBin": through_docbin,
    "bytes": lambda doc: Doc(Vocab()).from_bytes(doc.to_bytes()),
    "JSON": lambda doc: Doc(Vocab()).from_json(doc.to_json()),
    "pickle": lambda doc: pickle.loads(pickle.dumps(doc)),
    "copy": Doc.copy,
    "from_docs": lambda doc: Doc.from_docs([doc]),
}


def test_each_span_keeps_its_own_members_label_and_score():
    doc = annotated()
    assert [(span.start, span.end) for span in doc.spans["vmwe"]] == [(3, 8), (3, 8), (4, 5)]
    assert found(doc) == [
        (["mis", "voiles"], "LVC.full", "mettre voile", 0.5, "unseen"),
        (["mis", "les", "voiles"], "VID", "mettre | les voiles", 0.987, "corpus"),
        (["très"], "MWE", "très", 1.0, "user"),
    ]


def test_token_belongs_to_its_expressions_and_not_to_those_around_it():
    labels = {t.text: [span.label_ for span in t._.vmwes] for t in annotated() if t._.vmwes}
    both = ["LVC.full", "VID"]
    assert labels == {"mis": both, "très": ["MWE"], "les": ["VID"], "voiles": both}


def test_stored_layout_stays_readable():
    doc = Doc(Vocab(), ["La", "décision", "est", "prise"])
    stored = "vmwe1|0-8,13-18|0.97|corpus|prendre décision"
    doc.spans["vmwe"] = [Span(doc, 1, 4, "LVC.full", kb_id=stored)]
    assert found(doc) == [(["décision", "prise"], "LVC.full", "prendre décision", 0.97, "corpus")]


@pytest.mark.parametrize("copy", COPIES.values(), ids=COPIES)
def test_results_survive(copy):
    doc = copy(annotated())
    assert found(doc) == found(annotated())
    assert len(doc[3]._.vmwes) == 2
    assert [(span._.vmwe_headword, span._.vmwe_data) for span in doc.spans["vmwe"]] == [
        ("mettre voile", {}),
        ("mettre | les voiles", {}),
        ("très | bien", {"id": '7|"', "é": ""}),
    ]


def test_docs_of_the_first_release_open():
    saved = DocBin().from_disk(Path(__file__).parents[1] / "data/docs-1/found.spacy")
    decision, giraffe = saved.get_docs(Vocab())
    assert found(decision) == [
        (["décision", "prise"], "LVC.full", "prendre décision", 0.608, "corpus"),
        (["mis", "fin"], "VID", "mettre fin", 0.995, "corpus"),
    ]
    (span,) = giraffe[1]._.vmwes
    assert (span._.vmwe_headword, span._.vmwe_data) == ("peigner la girafe", {})


def test_records_are_plain_values():
    doc = annotated()
    assert len(records(doc)) == 3
    assert records(doc[4:6]) == [
        {
            "lemma": "très",
            "headword": "très | bien",
            "category": "MWE",
            "score": 1.0,
            "source": "user",
            "words": ["très"],
            "tokens": [4],
            "members": [[16, 20]],
            "data": {"id": '7|"', "é": ""},
        }
    ]


@st.composite
def contents(draw):
    words = draw(st.lists(st.text("aé|,-🙂", min_size=1, max_size=3), min_size=1, max_size=8))
    spaces = [draw(st.booleans()) for _ in words]
    members = st.sets(st.integers(0, len(words) - 1), min_size=1).map(sorted).map(tuple)
    lemmas, scores = st.text("a |,\n", min_size=1), st.floats(0, 1)
    expression = st.builds(Expression, members, st.just("VID"), lemmas, scores, st.just("user"))
    return words, draw(st.lists(expression, max_size=4)), spaces


@pytest.mark.parametrize("name", ["DocBin", "bytes"])
@given(contents())
def test_any_expressions_survive(name, content):
    assert get_expressions(COPIES[name](annotated(*content))) == content[1]


def test_results_survive_joining_docs():
    first = annotated(["Oui"], [], spaces=[False])
    doc = Doc.from_docs([first, *[Doc(first.vocab).from_bytes(annotated().to_bytes())] * 2])
    assert found(doc) == found(annotated()) * 2
    assert [token.i for token in doc.spans["vmwe"][3]._.vmwe_tokens] == [14, 18]


@pytest.mark.parametrize(
    ("start", "end", "members"),
    [
        (0, 2, ["mis", "les", "voiles"]),
        (4, 6, ["mis", "les", "voiles"]),
        (6, 8, ["mis", "les voiles"]),
        (2, 4, ["a mis", "les", "voiles"]),
    ],
)
@pytest.mark.parametrize("copy", [lambda doc: doc, through_docbin], ids=["itself", "DocBin"])
def test_members_follow_merged_tokens(start, end, members, copy):
    doc = annotated()
    assert doc[3]._.vmwes
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[start:end])
    doc = copy(doc)
    assert found(doc)[1][0] == members
    assert [t.text for t in doc if "VID" in [span.label_ for span in t._.vmwes]] == members


def test_merge_that_spacy_cannot_follow_is_named():
    doc = annotated()
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:])
    for read in (lambda: doc[0]._.vmwes, lambda: get_expressions(doc)):
        with pytest.raises(VmweError, match="merge before the vmwe component"):
            read()


def test_members_follow_a_split_token():
    doc = annotated(["mis", "au", "point"], [Expression((0, 1, 2), "VID", "mettre au point")])
    with doc.retokenize() as retokenizer:
        retokenizer.split(doc[1], ["a", "u"], heads=[doc[0], doc[0]])
    assert found(doc)[0][0] == ["mis", "a", "u", "point"]


def test_tokens_see_changes_to_the_spans():
    doc = annotated()
    assert len(doc[3]._.vmwes) == 2
    doc.spans["vmwe"] = [span for span in doc.spans["vmwe"] if span._.vmwe_score > 0.9]
    assert [span.label_ for span in doc[3]._.vmwes] == ["VID"]
    doc.spans["vmwe"].append(doc.spans["vmwe"][0])
    assert len(doc[3]._.vmwes) == 2
    set_expressions(doc, EXPRESSIONS[:1], "other")
    assert len(doc[3]._.vmwes) == 3


@pytest.mark.parametrize("size", [2, 200])
def test_tokens_see_spans_swapped_in_place(size):
    doc = annotated(["a"] * size, [Expression((i,), "VID", str(i)) for i in range(size)])
    assert doc[1]._.vmwes[0]._.vmwe_lemma == "1"
    group = doc.spans["vmwe"]
    group[0], group[1] = group[1], group[0]
    assert [span._.vmwe_lemma for span in doc[1]._.vmwes] == ["1"]


@pytest.mark.parametrize("copy", [lambda doc: doc, through_docbin], ids=["itself", "DocBin"])
def test_a_token_sees_a_span_that_replaces_another_in_a_large_group(copy):
    doc = annotated(["a"] * 201, [Expression((i,), "VID", str(i)) for i in range(200)])
    set_expressions(doc, [Expression((200,), "VID", "new")], "spare")
    doc = copy(doc)
    group, (new,) = doc.spans["vmwe"], doc.spans.pop("spare")
    assert doc[200]._.vmwes == []
    group[100] = new
    assert doc[200]._.vmwes == [new] and doc[100]._.vmwes == []


def test_asking_every_token_reads_the_group_once(monkeypatch):
    doc = annotated(["a"] * 200, [Expression((i,), "VID") for i in range(200)])
    doc.spans["alias"] = doc.spans["vmwe"]
    reads, read = [], spans._all_spans
    monkeypatch.setattr(spans, "_all_spans", lambda group: reads.append(1) or read(group))
    assert all(token._.vmwes for token in doc)
    assert len(reads) == 1


def test_the_index_keeps_no_doc_alive():
    doc = annotated()
    group = doc.spans["vmwe"]
    assert doc[3]._.vmwes
    del doc
    gc.collect()
    with pytest.raises(RuntimeError, match="E865"):
        group[0]


def test_a_stale_span_of_another_group_does_no_harm():
    doc = annotated()
    doc.spans["other"] = [doc[8:10]]
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[8:10])
    assert len(doc[3]._.vmwes) == 2


def test_other_spans_are_no_expressions_but_may_serve_as_gold():
    doc = Doc(Vocab(), ["gave", "\n", "up"])
    doc.spans["vmwe"] = [Span(doc, 0, 3, "VPC.full", kb_id="Q1"), doc[1:1]]
    assert found(doc)[0] == ([], "VPC.full", None, None, None)
    assert doc[0]._.vmwes == []
    assert get_expressions(doc) == [Expression((0, 2), "VPC.full")]
