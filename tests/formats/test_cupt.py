import gzip
from pathlib import Path

import conllu
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_vmwe.errors import InputError
from spacy_vmwe.expression import Expression
from spacy_vmwe.formats import cupt

HEADER = f"# global.columns = {' '.join(cupt.CUPT_COLUMNS)}\n"
FIRST = """\
# text = Il met au point.
1 Il il PRON _ _ 2 nsubj _ _ *
2 met mettre VERB _ _ 0 root _ _ 1:VID
3-4 au _ _ _ _ _ _ _ _ *
3 à à ADP _ _ 5 case _ _ 1
4 le le DET _ _ 5 det _ _ 1
5 point point NOUN _ _ 2 obl _ SpaceAfter=No 1
6 . . PUNCT _ _ 2 punct _ _ *

"""
SECOND = """\
# text = Fais attention, effort
1 Fais faire VERB _ _ 0 root _ _ 2:LVC.full;1:LVC.full
2 attention attention NOUN _ _ 1 obj _ SpaceAfter=No 2
3 , , PUNCT _ _ 4 punct _ _ *
3.1 fais faire VERB _ _ _ _ 1:conj _ *
4 effort effort NOUN _ _ 1 conj _ _ 1

"""


def tabbed(text):
    lines = text.splitlines(keepends=True)
    return "".join(line if line.startswith("#") else line.replace(" ", "\t") for line in lines)


BODY = tabbed(FIRST + SECOND)
CLEAN = HEADER + BODY
CONLLU = "".join(line.rsplit("\t", 1)[0] + "\n" for line in BODY.splitlines())


def parse(text, **options):
    return list(cupt.parse_lines(text.split("\n")[:-1], Path("a.cupt"), **options))


def minimal(rows, columns="ID FORM PARSEME:MWE"):
    return f"# global.columns = {columns}\n" + tabbed(rows.replace(" / ", "\n")) + "\n\n"


def content(sentences):
    return [(s.columns, s.rows, s.heads, s.expressions) for s in sentences]


def write(sentences):
    return "".join(map(cupt.serialize, sentences))


def test_ranges_empty_nodes_and_overlaps():
    first, second = parse(CLEAN)
    assert first.column("FORM") == ["Il", "met", "à", "le", "point", "."]
    assert first.heads == [1, cupt.NO_HEAD, 4, 4, 1, 1]
    assert first.ranges == {2: (4, first.rows[2])}
    assert first.expressions == [Expression((1, 2, 3, 4), "VID")]
    assert [e.members for e in second.expressions] == [(0, 3), (0, 1)]
    assert second.column("FORM", second.nodes) == ["Fais", "attention", ",", "fais", "effort"]
    assert (first.line, second.line) == (3, 12)


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("1 aufgeben 1:VPC.full", [((0,), "VPC.full")]),
        ("1 a 1:NV.odd:one / 2 b 1", [((0, 1), "NV.odd:one")]),
        ("1 a 1 / 2 b 1:VID", [((0, 1), "VID")]),
        ("1 a 1:VID / 2 b 1:VID", [((0, 1), "VID")]),
        ("1-2 irse 1:IRV / 1 ir * / 2 se *", [((0, 1), "IRV")]),
        ("1 a 1:VID / 1.1 b 1 / 2 c 1", [((0, 1), "VID")]),
        ("1 a * / 1.1 b 1:VID", []),
        # A number used twice is one MWE, as it is for the official scorer.
        ("1 a 1:VID / 2 b 1 / 3 c 1:VID / 4 d 1", [((0, 1, 2, 3), "VID")]),
    ],
)
def test_codes(rows, expected):
    [sentence] = parse(minimal(rows))
    assert [(e.members, e.category) for e in sentence.expressions] == expected


def test_columns_are_read_by_name():
    [sentence] = parse(minimal("1:VID x 1 a / 1 y 2 b", "PARSEME:MWE EXTRA ID FORM"))
    assert sentence.column("FORM") == ["a", "b"]
    assert sentence.column("LEMMA") == ["_", "_"]
    assert sentence.expressions == [Expression((0, 1), "VID")]
    assert cupt.serialize(sentence, []).endswith("*\tx\t1\ta\n*\ty\t2\tb\n\n")


@pytest.mark.parametrize(
    ("heads", "expected"), [("_ _", []), ("- -", []), ("0 0", [-1, -1]), ("2 _", [1, -1])]
)
def test_missing_heads_and_several_roots(heads, expected):
    [sentence] = parse(minimal("1 a {} / 2 b {}".format(*heads.split()), "ID FORM HEAD"))
    assert sentence.heads == expected


def test_an_underscore_is_not_annotated():
    sentences = parse(minimal("1 a _") + minimal("1 b *"))
    assert [s.column("FORM") for s in cupt.annotated(sentences)] == [["b"]]
    with pytest.raises(InputError, match=r"a\.cupt:2: no sentence has"):
        list(cupt.annotated(sentences[:1]))


ORDINARY = {
    "bom": "\ufeff" + CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no header": BODY,
    "lower-case header": HEADER.lower() + BODY,
    "no final blank line": CLEAN[:-1],
    "no final line end": CLEAN[:-2],
    "extra blank lines": "\n\n" + HEADER + "\n" + BODY.replace("\n\n", "\n\n\n"),
    "spaces on blank lines": CLEAN.replace("\n\n", "\n \t\n"),
    "trailing spaces": CLEAN.replace("\n", " \t\n"),
    "indented": "  " + CLEAN.replace("\n", "\n  "),
    "concatenated": HEADER + tabbed(FIRST)[:-1] + "\ufeff" + HEADER + tabbed(SECOND),
}


@pytest.mark.parametrize("text", ORDINARY.values(), ids=ORDINARY)
def test_ordinary_files_read_like_clean_ones(text, tmp_path):
    path = tmp_path / "a.cupt"
    path.write_bytes(text.encode())
    assert content(cupt.read(path)) == content(parse(CLEAN))


@pytest.mark.parametrize("text", ["", "\n\n", HEADER])
def test_empty_files(text):
    assert parse(text) == []


BROKEN = [
    ("\tnsubj", "", 3, "expected 11 tab-separated columns, found 10"),
    ("1\tIl\til\tPRON\t_\t_\t2\tnsubj\t_\t_\t*", "Il met", 3, "found 1"),
    ("1:VID", "VID", 4, "bad MWE code 'VID'"),
    ("1:VID", "1:", 4, "bad MWE code"),
    ("1:VID", "1", 4, "MWE 1 has no category"),
    ("No\t1\n", "No\t1:IRV\n", 8, "MWE 1 has two categories"),
    ("6\t.", "7\t.", 9, "expected word 6, found ID '7'"),
    ("3-4", "3-9", 5, "runs past the last word"),
    ("3-4", "3-2", 5, "is empty"),
    ("4\tle", "4-5" + "\t_" * 10 + "\n4\tle", 7, "overlaps another"),
    ("point\tpoint", "po\0nt\tpoint", 8, "not utf-8 text"),
    ("Il met au", "Il m\0t au", 2, "not utf-8 text"),
]


@pytest.mark.parametrize(("old", "new", "line", "problem"), BROKEN)
def test_a_broken_sentence_is_located_or_skipped(old, new, line, problem):
    text = CLEAN.replace(old, new)
    with pytest.raises(InputError, match=rf"^a\.cupt:{line}: .*{problem}"):
        parse(text)
    skipped = []
    assert content(parse(text, on_error=skipped.append)) == content(parse(CLEAN)[1:])
    assert len(skipped) == 1


@pytest.mark.parametrize(
    ("old", "new", "line", "problem"),
    [
        ("2\tnsubj", "7\tnsubj", 3, "HEAD '7' is not between 0 and 6"),
        ("2\tnsubj", "-1\tnsubj", 3, "HEAD '-1'"),
        ("2\tnsubj", "1\tnsubj", 3, "the heads form a cycle"),
        ("0\troot\t_\t_\t1:VID", "5\troot\t_\t_\t1:VID", 4, "the heads form a cycle"),
        ("6\t.", "1\t.", 9, "the IDs start again"),
    ],
)
def test_a_broken_tree_costs_only_the_parse(old, new, line, problem, tmp_path, caplog):
    path = tmp_path / "a.cupt"
    path.write_text(text := CLEAN.replace(old, new), "utf-8")
    assert write(cupt.read(path, needs_trees=False)) == text
    assert not caplog.messages
    first, second = cupt.read(path)
    assert (first.heads, first.expressions) == ([], [Expression((1, 2, 3, 4), "VID")])
    assert second.heads
    (warning,) = caplog.messages
    assert warning.startswith(f"{path}:{line}: {problem}")


def test_ranges_and_codes_after_the_ids_start_again():
    [sentence] = parse(minimal("1 a 1:VID / 2 b 1 / 1-2 cd * / 1 c 1:IRV / 2 d 1"))
    assert sentence.ranges == {2: (4, sentence.rows[2])}
    assert sentence.expressions == [Expression((0, 1), "VID"), Expression((2, 3), "IRV")]


def test_not_mwe_is_an_annotation_but_no_expression():
    first, second = parse(minimal("1 a 1:NotMWE / 2 b 1") + minimal("1 a 1:NotMWE;2:VID / 2 b 1"))
    assert first.is_annotated
    assert (first.expressions, second.expressions) == ([], [Expression((0,), "VID")])


def test_undecodable_bytes_cost_one_sentence(tmp_path):
    path = tmp_path / "a.cupt"
    path.write_bytes(CLEAN.encode("cp1252"))
    skipped = []
    assert len(list(cupt.read(path, on_error=skipped.append))) == 1
    assert str(*skipped).startswith(f"{path}:6: not utf-8 text")
    assert content(cupt.read(path, "cp1252")) == content(parse(CLEAN))


def test_a_broken_first_row_does_not_decide_the_columns():
    skipped = []
    assert len(parse(BODY.replace("\tnsubj", ""), on_error=skipped.append)) == len(skipped) == 1


@pytest.mark.parametrize("columns", ["FORM LEMMA", "", "ID FORM FORM", "ID FORM PARSEM\0"])
def test_a_bad_header_is_never_skipped(columns):
    with pytest.raises(InputError, match=r"a\.cupt:1: (global\.columns|not utf-8)"):
        parse(f"# global.columns = {columns}\n\n{BODY}", on_error=print)


def test_reading_streams():
    lines = iter((CLEAN + BODY * 100).splitlines())
    next(cupt.parse_lines(lines, Path("a.cupt")))
    assert len(list(lines)) > 100 * BODY.count("\n")


@pytest.mark.parametrize("text", [CLEAN, CONLLU, CLEAN * 2, CLEAN + "\n\n", CLEAN + "# end \n"])
def test_round_trip(text):
    assert write(parse(text)) == text


def test_annotating_conllu_adds_the_column_and_the_header():
    first, _ = parse(CONLLU)
    expressions = [Expression((1, 2, 3, 4), "VID")]
    assert cupt.serialize(first, expressions, header=True) == HEADER + tabbed(FIRST)
    assert cupt.serialize(first, header=True).startswith("# text")
    [named] = parse(minimal("1 a", "ID FORM"))
    assert cupt.serialize(named, []) == minimal("1 a *")


@pytest.mark.parametrize(
    ("category", "written"), [("phrasal verb", "phrasal_verb"), ("a;b\tc", "a_b_c"), ("", "_")]
)
def test_any_category_gives_a_valid_file(category, written):
    [sentence] = parse(minimal("1 a *"))
    [again] = parse(cupt.serialize(sentence, [Expression((0,), category)]))
    assert again.expressions == [Expression((0,), written)]


CELLS = st.text(st.characters(codec="utf-8", exclude_characters="\0\t\n\r"), min_size=1, max_size=4)


@st.composite
def sentences_and_labels(draw):
    size = draw(st.integers(1, 8))
    lines = [f"#{comment}" for comment in draw(st.lists(CELLS, max_size=2))]
    for i in range(1, size + 1):
        if i % 2 and i < size and draw(st.booleans()):
            lines.append(f"{i}-{i + 1}\t{draw(CELLS)}" + "\t_" * 8 + "\t*")
        head = draw(st.integers(0, i - 1))
        lines.append(f"{i}\t{draw(CELLS)}\t{draw(CELLS)}\tX\t_\t_\t{head}\tdep\t_\t_\t_")
        if draw(st.booleans()):
            lines.append(f"{i}.1\t{draw(CELLS)}" + "\t_" * 8 + "\t*")
    members = st.sets(st.integers(0, size - 1), min_size=1).map(lambda s: tuple(sorted(s)))
    labels = st.tuples(members, st.sampled_from(["VID", "LVC.full", "NV.IVPC"])).map(
        lambda label: Expression(*label)
    )
    return "\n".join(lines) + "\n" * draw(st.integers(2, 3)), draw(st.lists(labels, max_size=4))


@given(st.lists(sentences_and_labels(), max_size=3))
def test_any_file_and_any_labels_survive_a_round_trip(drawn):
    text = "".join(text for text, _ in drawn)
    sentences = parse(text)
    assert write(sentences) == text
    labels = [labels for _, labels in drawn]
    annotated = "".join(map(cupt.serialize, sentences, labels))
    assert without_codes(annotated) == without_codes(text)
    assert [s.expressions for s in parse(annotated)] == list(map(sorted, labels))


def without_codes(text):
    return [line.rsplit("\t", 1)[0] for line in text.split("\n")]


def test_every_shared_corpus_round_trips_and_only_its_labels_change(shared_data):
    paths = sorted(shared_data.rglob("*.cupt.gz"))
    assert paths
    for path in paths:
        same, relabelled = [], []
        for sentence in cupt.read(path):
            same.append(cupt.serialize(sentence))
            relabelled.append(cupt.serialize(sentence, [Expression((0,), "VID")]))
        text = gzip.decompress(path.read_bytes()).decode()
        # Not compared in the assertion: pytest would take minutes to show a difference.
        is_same = "".join(same) == text
        keeps_the_rest = without_codes("".join(relabelled)) == without_codes(text)
        assert is_same and keeps_the_rest, path


@pytest.mark.parametrize("name", ["EN/train", "FA/dev", "FR/dev", "IT/dev", "SV-2.0/sample"])
def test_agrees_with_the_conllu_library(name, shared_data):
    path = shared_data / f"parseme/{name}.cupt.gz"
    with gzip.open(path, "rt", encoding="utf-8") as file:
        for sentence, tokens in zip(cupt.read(path), conllu.parse_incr(file), strict=True):
            words = [token for token in tokens if isinstance(token["id"], int)]
            assert sentence.column("FORM") == [word["form"] for word in words]
            assert sentence.heads == [w["head"] - 1 for w in words if w["head"] is not None]
            members, categories = {}, {}
            for i, word in enumerate(words):
                for code in set(word["parseme:mwe"].split(";")) - {"*"}:
                    number, _, category = code.partition(":")
                    members.setdefault(number, []).append(i)
                    categories.setdefault(number, category)
            expected = [Expression(tuple(members[n]), categories[n]) for n in members]
            expected = [e for e in expected if e.category != cupt.NOT_MWE]
            assert sorted(sentence.expressions) == sorted(expected)


def test_the_parts_of_the_sample_share_no_sentence():
    folder = Path(__file__).parents[2] / "assets/sample/FR"
    parts = [list(cupt.read(folder / f"{name}.cupt")) for name in ("train", "dev", "test")]
    texts = ["".join(sentence.column("FORM")) for part in parts for sentence in part]
    assert len(set(texts)) == len(texts)
    for part in parts:
        categories = {e.category for sentence in part for e in sentence.expressions}
        assert categories == {"VID", "LVC.full", "LVC.cause", "IRV", "MVC"}
