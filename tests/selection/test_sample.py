import csv
from collections import Counter

import planted
import pytest

from spacy_vmwe.corpus import read_corpora
from spacy_vmwe.engine.lexicon import Entry
from spacy_vmwe.errors import VmweError
from spacy_vmwe.selection.labels import Item, read_sample, score_sample, write_sample
from spacy_vmwe.selection.sampling import draw_sample, stratify
from spacy_vmwe.settings import Settings
from spacy_vmwe.training import train

SHEET = [
    Item("yes", "a b", "=[[a]] [[b]]", "VID", "low", "web", "yes"),
    Item("yes", "a b", '[[a]], "c" [[b]]', "VID", "low", "news", "no"),
    Item("no", "c d", "[[c]] [[d]]", "IRV", "high", "web", "yes"),
    Item("yes", "c d", "[[c]]; [[d]]", "IRV", "high", "news", "yes"),
    Item("skip", "c d", "[[c]] [[d]]", "IRV", "high", "web", "yes"),
    Item("", "e f", "[[e]] [[f]]", "IRV", "median", "news", "yes"),
]
HEADER = "\t".join(Item._fields)


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    corpora = read_corpora([planted.write(tmp_path_factory.mktemp("corpus") / "a.cupt", 400)])
    return train(corpora, Settings.of("paper", features=["REL_MORPH_NOUN_Number"]))


@pytest.fixture
def text(tmp_path):
    def parses(sentences, **options):
        (corpus,) = read_corpora([planted.write(tmp_path / "text.cupt", sentences, **options)])
        return [parse for parse, _ in corpus.sentences]

    return parses


def test_a_sample_is_stratified_and_balanced(model, text):
    sources = {"large": text(3000, seed=1), "small": text(600, seed=2)}
    items = draw_sample(model, sources, 120)
    assert Counter(item.source for item in items) == {"large": 60, "small": 60}
    trained = Counter(e.category for e in model.entries for _ in range(e.frequency))
    strata = Counter((item.category, item.band) for item in items)
    assert len(strata) == 6
    for (category, _), count in strata.items():
        assert count == pytest.approx(120 * trained[category] / trained.total() / 3, abs=2)
    assert len({item.expression for item in items}) == sum(e.frequency > 1 for e in model.entries)
    assert {item.system for item in items if item.category == "VID"} == {"yes", "no"}
    assert items == draw_sample(model, sources, 120) != draw_sample(model, sources, 120, seed=1)


def test_the_smallest_source_sets_the_size(model, text):
    items = draw_sample(model, {"a": text(200), "b": text(7, kind=1)}, 100)
    assert Counter(item.source for item in items) == {"a": 7, "b": 7}
    with pytest.raises(VmweError, match="b has no candidate"):
        draw_sample(model, {"a": text(200), "b": text(7, kind=99)}, 100)


def test_late_sentences_are_drawn_as_often_as_early_ones(model, text):
    parses = text(1000, kind=1)
    for parse in parses[500:]:
        parse.words[0] = "late"
    late = sum("[[late]]" in item.context for item in draw_sample(model, {"a": parses}, 200))
    assert 80 < late < 120


def test_bands_do_not_split_equal_frequencies():
    entries = [Entry("a b", ["a", "b"], frequency=n) for n in (2, 2, 2, 2, 2, 2, 2, 3, 4, 90)]
    bands = [stratum.band for stratum in stratify(entries).values()]
    assert bands == ["low"] * 7 + ["median"] * 2 + ["high"]


def test_scores_leave_out_skipped_and_unlabelled_rows():
    scores = score_sample(SHEET)
    assert scores["labels"] == {"yes": 3, "no": 1, "skip": 1, "unlabelled": 1}
    assert [scores["categories"]["VID"][key] for key in ("p", "r", "types")] == [1, 0.5, 1]
    assert [scores["categories"]["IRV"][key] for key in ("p", "r", "occurrences")] == [0.5, 1, 4]
    assert scores["all"]["f"] == pytest.approx(2 / 3)


@pytest.mark.parametrize("name", ["a.tsv", "a.csv"])
def test_the_sheet_comes_back_whole_and_holds_no_formula(tmp_path, name):
    write_sample(SHEET, tmp_path / name)
    assert "'=[[a]]" in (tmp_path / name).read_text(encoding="utf-8")
    assert read_sample(tmp_path / name) == SHEET


def test_a_sheet_as_a_spreadsheet_saves_it(tmp_path):
    typed = {"yes": "TRUE", "no": " N ", "skip": "?", "": ""}
    with (path := tmp_path / "a.csv").open("w", newline="", encoding="cp1252") as stream:
        writer = csv.writer(stream, delimiter=";")
        writer.writerows([["Étude"], [], ["Note", *map(str.title, reversed(Item._fields))]])
        writer.writerows(["é", *reversed(i._replace(label=typed[i.label]))] for i in SHEET)
    assert read_sample(path, "cp1252") == SHEET


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no header"),
        (HEADER.removesuffix("\tsystem"), r"a.tsv:1: the column 'system' is missing"),
        (f"{HEADER}\nmaybe\ta\tb\tVID\tlow\tweb\tyes", r"a.tsv:2: the label is 'maybe'"),
        (f"{HEADER}\nyes\ta\tb\tVID\tlow\tweb\t", r"a.tsv:2: .* system cell"),
        (f"{HEADER}\n\ta\tb\tVID\tlow\tweb\tyes", "no row is labelled"),
    ],
)
def test_bad_sheets(tmp_path, content, message):
    (path := tmp_path / "a.tsv").write_text(content)
    with pytest.raises(VmweError, match=message):
        read_sample(path)
