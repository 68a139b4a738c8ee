from pathlib import Path

import pytest

from spacy_vmwe.errors import InputError
from spacy_vmwe.formats.wordlist import parse_wordlist, read_glossary, read_wordlist


def parse(text, name="list.txt"):
    return parse_wordlist(text.split("\n"), Path(name))


def reviewed(*verdicts):
    rows = [f"entry {i}\t{verdict}\t0,5\tVID" for i, verdict in enumerate(verdicts)]
    sheet = "\n".join(["expression\tverdict\tscore\tcategory", *rows])
    return [int(listed.expression[-1]) for listed in parse(sheet)]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "give up\tVPC.full\nCut corners"),
        ("a.txt", "# mine, 2nd\tdraft\n\n  give \u00a0up \t VPC.full \n\t\nCut corners # idiom\n"),
        ("a.txt", "give up\nCut corners\ngive up\tVPC.full\ngive up\tVID"),
        ("a.txt", "give up    VPC.full\nCut corners"),
        ("a.txt", "give up, VPC.full\nCut corners"),
        ("a.tsv", "Expression\tCategory\ngive up\tVPC.full\nCut corners\t"),
        ("a.tsv", "\tgive up\tVPC.full\n\tCut corners\t"),
        ("a.tsv", "My idioms\n\ntype\tterm\tnote\nVPC.full\tgive up\ta b\n\tCut corners\t"),
        ("a.csv", "give up,VPC.full\nCut corners,"),
        ("a.csv", '"expression";"category"\n"give up";"VPC.full"\n"Cut corners";""\n;'),
    ],
)
def test_lists_as_people_type_them(name, text):
    assert parse(text, name) == [("give up", "VPC.full"), ("Cut corners", None)]


def test_an_empty_list():
    assert parse("") == parse("expression\tverdict") == []


def test_a_heading_word_lower_down_is_an_entry():
    assert [listed.expression for listed in parse("give up\nterm")] == ["give up", "term"]


def test_an_unreviewed_sheet_loads_whole():
    assert reviewed("", "", "") == [0, 1, 2]


def test_striking_rows_out_keeps_the_rest():
    assert reviewed("", "No", "FALSE") == [0]


def test_accepting_rows_leaves_the_unreviewed_out():
    assert reviewed("YES", "", "no", "x") == [0, 3]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("expression\tverdict\n\na b\tmaybe", "list.txt:3: unknown verdict 'maybe'"),
        ("a b\nc d\tlight verb", "list.txt:2: the category 'light verb'"),
        ("a b\tVID;IRV", "list.txt:1: the category"),
        ("a b\n" + "a " * 51, "list.txt:2: an entry of over 50 words"),
        ("a" * 501, "list.txt:1: an entry of over"),
    ],
)
def test_errors_name_the_line(text, message):
    with pytest.raises(InputError, match=message):
        parse(text)


def test_a_glossary_gives_the_terms_of_each_language(tmp_path):
    (tmp_path / "a.tsv").write_text("double vision\tvisão dupla\n", "utf-8")
    assert read_glossary(tmp_path / "a.tsv") == ["double vision", "visão dupla"]


def test_wordnet_lists_load_as_they_are(shared_data):
    english = read_wordlist(shared_data / "lexicons/wordnet-eng.tsv.gz")
    assert ("give up", "v") in english
    assert len(english) > 52_000
    assert ("maire ; bourgmestre", "n") in read_wordlist(
        shared_data / "lexicons/wordnet-fra.tsv.gz"
    )
