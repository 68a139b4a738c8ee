from collections import namedtuple

import pytest

from spacy_vmwe.errors import VmweError
from spacy_vmwe.expression import Listed
from spacy_vmwe.formats.listed import as_listed

BOTH = [Listed("give up", "VPC.full"), Listed("cut corners")]
Pair = namedtuple("Pair", "category expression")


@pytest.mark.parametrize(
    "expressions",
    [
        BOTH,
        [("give  up", "VPC.full"), "cut_corners"],
        [["give up", "VPC.full"], ("cut corners", float("nan"))],
        [Pair("VPC.full", "give up"), Pair("", "cut corners")],
        [{"expression": "give up", "category": "VPC.full"}, {"Term": "cut corners"}],
        {"give up": "VPC.full", "cut corners": None},
    ],
)
def test_rows_as_programs_give_them(expressions):
    assert as_listed(expressions) == BOTH


def test_one_string_is_one_entry():
    assert as_listed("cut corners") == BOTH[1:]


def test_a_data_frame():
    pandas = pytest.importorskip("pandas")
    columns = {"id": [7, None], "expression": ["give up", "cut corners"]}
    frame = pandas.DataFrame(columns | {"category": ["VPC.full", None]})
    assert as_listed(frame) == [BOTH[0]._replace(data=(("id", "7"),)), BOTH[1]]
    assert as_listed(frame[["expression", "category"]].itertuples(index=False)) == BOTH
    assert as_listed(frame.expression)[1] == BOTH[1]
    assert as_listed(pandas.DataFrame([entry[:2] for entry in BOTH])) == BOTH


@pytest.mark.parametrize(
    ("expressions", "message"),
    [
        ([" "], "must have a word"),
        ([("a b", "light verb")], "the category 'light verb'"),
        ([{"text": "a b"}], "no column is named 'expression', only text"),
        ([("a b", "VID", "c")], "expected an expression"),
        ([float("nan")], "expected an expression"),
        ([Listed("a b", data=(("id", 1),))], "data: "),
        (None, "expected expressions"),
    ],
)
def test_what_cannot_be_an_entry(expressions, message):
    with pytest.raises(VmweError, match=message):
        as_listed(expressions)
