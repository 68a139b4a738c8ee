from pathlib import Path

import pytest

from spacy_vmwe.errors import InputError
from spacy_vmwe.expression import Listed
from spacy_vmwe.formats.wordlist import is_reviewed, parse_wordlist, read_glossary, read_wordlist


def parse(text, name="list.txt"):
    return parse_wordlist(text.split("\n"), Path(name))


def reviewed(*verdicts):
    rows = [f"entry {i}\t{verdict}\t0,5\tVID" for i, verdict in enumerate(verdicts)]
    sheet = "\n".join(["expression\tverdict\tscore\tcategory", *rows])
    return [int(listed.expression[-1]) for listed in parse(sheet) if not listed.is_rejected]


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
    assert [entry[:2] for entry in parse(text, name)] == [
        ("give up", "VPC.full"),
        ("Cut corners", None),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "id,expression,definition\n1,spill the beans,tell it\n2,give up,stop",
        ",expression\n0,spill the beans\n1,give up",
        "#,Expression\n1,spill the beans\n2,give up",
        "1,spill the beans\n2,give up",
        "- spill the beans\n• give up",
        "1. Spill the beans\n2. Give up",
        "spill the beans\n2. give up",
        "* spill the beans\n* give up",
        "“spill the beans”\n‘give up’",
        '"spill the beans",\n"give up",',
        "```text\nspill the beans\ngive up\n```",
        "| Idiom | Meaning |\n|:--|---|\n| spill the beans | tell, blab |\n| **give up** | stop |",
        "spill_the_beans\ngive_up",
        "Food\n\tspill the beans\nWork and play\n\tgive up",
        "Food\n  spill the beans\nWork\n  give up",
        "Food:\nspill the beans\n----\n[Work]\ngive up",
        "Food\n- spill the beans\nWork\n- give up",
        "spill the beans\u200b\n\u200egive up\u200c",
        "spill the beans - tell a secret\ngive up: stop",
        'expression,note\nspill the beans,"a\tb"\ngive up,c',
        '"spill the beans",,"a\tb"\ngive up,,c',
        "My idioms\nExpression;Notes\nspill the beans;old\ngive up;",
        "My idioms\n\nexpression\nspill the beans\ngive up",
        "expression,type\nspill the beans,idiom\ngive up,phrasal verb",
    ],
)
def test_decoration_is_no_part_of_an_entry(text):
    entries = [(entry.expression.lower(), entry.category) for entry in parse(text)]
    assert entries == [("spill the beans", None), ("give up", None)]


@pytest.mark.parametrize(
    "entry", ["1. Mai", "as follows:", "'tween decks", "Star Wars: A New Hope", "می\u200cرود"]
)
def test_what_only_looks_like_decoration_stays(entry):
    entries = [entry, "give up", "cut corners"]
    assert [listed.expression for listed in parse("\n  ".join(entries) + "\nby far")][:3] == entries


@pytest.mark.parametrize(
    "header",
    [
        "expression\tverdict (yes/no)",
        "Expression:\tVerdict?",
        "# expression\tverdict",
        "term\tMy verdict",
    ],
)
def test_verdicts_count_under_any_such_heading(header):
    assert parse(f"{header}\ngive up\tno\ngo on\t") == [
        Listed("give up", is_rejected=True),
        Listed("go on"),
    ]


def test_a_rejection_outweighs_an_acceptance():
    assert parse("expression,verdict\ngo on,yes\ngo on,no") == [Listed("go on", is_rejected=True)]


def test_every_column_goes_by_its_name():
    header = "Level\tcase-sensitive\tpattern\tfixed\tliteral\tcategory\texpression\tid"
    row = "B2\tyes\thit + (the) sack/hay | *\tx\tOften\tVID\thit the sack\t"
    assert parse("# a comment\n" * 20 + f"{header}\n{row}") == [
        Listed(
            "hit the sack",
            "VID",
            "hit + (the) sack/hay | *",
            "often",
            (("Level", "B2"),),
            True,
            True,
        )
    ]


def test_columns_that_only_share_a_name_with_ours_are_data():
    (entry,) = parse("expression;literal;pattern\ncasser sa pipe;to break one's pipe;V NP")
    data = (("literal", "to break one's pipe"), ("pattern", "V NP"))
    assert entry == Listed("casser sa pipe", data=data)


def test_commas_that_were_typed_without_quotes():
    entries = parse("expression,meaning\neasy come, easy go,well, never mind")
    assert entries == [Listed("easy come, easy go", data=(("meaning", "well, never mind"),))]


def test_discoverys_sheet_gives_no_pattern_and_no_statistics():
    header = "expression verdict category score count example kind lemmas pattern pmi mi id"
    rows = [
        "operating system,,,0.9,5,An operating system.,term,operate system,VERB NOUN,1,2,7",
        "take walk,,LVC.full,0.8,5,We took a walk.,verbal,take walk,VERB NOUN,1,2,",
    ]
    assert parse("\n".join([header.replace(" ", ","), *rows])) == [
        Listed("operating system", data=(("id", "7"),), is_term=True),
        Listed("take walk", "LVC.full"),
    ]


def test_an_empty_lexicon_gets_a_warning(tmp_path, caplog):
    (tmp_path / "a.txt").write_text("# nothing\n")
    assert read_wordlist(tmp_path / "a.txt") == []
    assert "a.txt holds no expressions" in caplog.text


def test_a_decoding_error_names_the_lexicons_option(tmp_path):
    (tmp_path / "a.txt").write_text("a b\nété indien\n", "cp1252")
    with pytest.raises(InputError, match=r"a\.txt:2: .*--lexicon-encoding"):
        read_wordlist(tmp_path / "a.txt")


@pytest.mark.parametrize(
    ("text", "encoding", "expected"),
    [
        ("expression\tverdict\na b\t\n", "utf-8-sig", False),
        ("expression;verdict?\na b;\nc d;no\n", "utf-8", True),
        ("expression\tverdict\nété\t\n", "cp1252", True),
        ("expression\tverdict\n", "utf-16", True),
        ("label\texpression\tsystem\n\ta b\tyes\n", "utf-8", False),
        ("label\texpression\tsystem\nno\ta b\tyes\n", "utf-8", True),
        ('{"text": "a b"}\n', "utf-8", False),
        ("", "utf-8", False),
    ],
)
def test_which_files_hold_peoples_work(tmp_path, text, encoding, expected):
    (tmp_path / "a.tsv").write_text(text, encoding)
    assert is_reviewed(tmp_path / "a.tsv") is expected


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
        ("a b\n(*)", "list.txt:2: an entry must have a word"),
        ("term,literal\na b,often\nc d,seldom", "list.txt:3: 'literal' is 'seldom'"),
        ("term,fixed\na b,yes\nc d,mostly", "list.txt:3: unknown value of 'fixed'"),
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
    assert Listed("give up", "v") in english
    assert len(english) > 52_000
    assert Listed("maire ; bourgmestre", "n") in read_wordlist(
        shared_data / "lexicons/wordnet-fra.tsv.gz"
    )
