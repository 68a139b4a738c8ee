import browser
import pytest
import spacy
from samples import SAMPLE

from spacy_vmwe.formats import cupt
from spacy_vmwe.formats.sheets import read_sheet
from spacy_vmwe.formats.wordlist import read_wordlist
from spacy_vmwe.inspection.profiles import COLUMNS, profile_corpora, read_quoted, to_page

MARKUP = '"><img>&amp;'
# Each word is form/lemma/tag/code.
SENTENCES = [
    *["Il/il/PRON/* prend/prendre/VERB/1:LVC.full une/un/DET/* décision/décision/NOUN/1"] * 3,
    "décisions/décision/NOUN/1:VID prises/prendre/VERB/1 hier/hier/ADV/*",
    *["On/on/PRON/* met/mettre/VERB/1:VID fin/fin/NOUN/1"] * 2,
    f"=1+1/=1+1/VERB/1:<i> {MARKUP}/{MARKUP}/NOUN/1",
]


def write(path, sentences):
    lines = ["# global.columns = ID FORM LEMMA UPOS PARSEME:MWE"]
    for sentence in sentences:
        words = enumerate(sentence.split(), 1)
        lines += [*(f"{i}/{word}".replace("/", "\t") for i, word in words), ""]
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


@pytest.fixture
def corpus(tmp_path):
    return write(tmp_path / "small.cupt", SENTENCES)


@pytest.fixture
def profiles(corpus):
    return profile_corpora(read_quoted([corpus]), "fr")


def test_counts(profiles):
    assert dict(zip(COLUMNS, profiles[0].to_row(), strict=True)) == {
        "expression": "prendre décision",
        "category": "LVC.full",
        "frequency": 4,
        "variants": 2,
        "discontinuous": 3,
        "longest_gap": 1,
        "categories": "LVC.full (3) | VID (1)",
        "orders": "prendre décision (3) | décision prendre (1)",
        "insertions": "DET (3) | none (1)",
        "inflections": "prendre: prend (3) / prises (1) | décision: décision (3) / décisions (1)",
        "links": "",
        "example": "Il [prend] une [décision]",
    }


def test_short_concordance_shows_each_variant_before_it_repeats_one(profiles):
    lines = profiles[0].concordance(3)
    assert [line.place for line in lines] == [f"small.cupt, sentence {n}" for n in (1, 2, 4)]
    assert str(lines[2]) == "[décisions prises] hier"


@pytest.mark.parametrize("lang", [None, "fr"])
def test_lines_are_quoted_as_they_are_written(tmp_path, lang):
    rows = "1 Il *", "2 met 1:VID", "3 fin 1", "4-5 au *", "4 à *", "5 le *", "6 débat *", "7 . *"
    text = "\n".join(rows).replace(" ", "\t")
    path = tmp_path / "a.cupt"
    path.write_text(f"# global.columns = ID FORM PARSEME:MWE\n{text}\n\n", encoding="utf-8")
    (quoted,) = read_quoted([path], lang and spacy.blank(lang))
    assert list(map(str, quoted.lines)) == ["Il [met fin] au débat."]


def test_a_long_context_ends_in_an_ellipsis(tmp_path):
    sentence = "a/a/X/* " * 11 + "met/mettre/VERB/1:VID fin/fin/NOUN/1" + " b/b/X/*" * 11
    (quoted,) = read_quoted([write(tmp_path / "a.cupt", [sentence])])
    assert str(quoted.lines[0]) == f"… {'a ' * 10}[met fin]{' b' * 10} …"


def test_separable_verb_is_one_expression(tmp_path):
    sentences = ["gibt/geben/VERB/1:VPC auf/auf/ADP/1", "aufgegeben/aufgeben/VERB/1:VPC"]
    (profile,) = profile_corpora(read_quoted([write(tmp_path / "de.cupt", sentences)]), "de")
    assert profile.entry.canonical == "aufgeben"
    assert profile.orders == {"geben auf": 1, "auf+geben": 1}


def test_every_occurrence_of_the_sample_counts_once():
    path = SAMPLE / "train.cupt"
    profiles = profile_corpora(read_quoted([path]), "fr")
    total = sum(len(sentence.expressions) for sentence in cupt.read(path))
    assert sum(len(profile.concordance(total)) for profile in profiles) == total
    for profile in profiles:
        assert profile.orders.total() == profile.insertions.total() == profile.entry.frequency
    assert any(">obj" in profile.links for profile in profiles)


def test_page_searches_sorts_and_shows_markup_as_text(profiles, tmp_path):
    page = tmp_path / "profiles.html"
    page.write_text("".join(to_page(profiles, [MARKUP], 2)), encoding="utf-8")
    script = """
        const enter = (id, value) => {
          const field = page.getElementById(id);
          field[field.type === "checkbox" ? "checked" : "value"] = value;
          field.dispatchEvent(new Event("input", {bubbles: true}));
          return all("summary b").filter(e => e.checkVisibility()).map(e => e.textContent);
        };
        return {
          form: enter("query", "DECISIONS pri"), count: all("output")[0].value,
          inside: enter("query", "endre"),
          context: enter("query", "hier"), everywhere: enter("everywhere", true),
          all: enter("query", ""), alphabetical: enter("order", "0"),
          category: enter("category", "VID"),
          tags: all("img, i").length,
          requests: performance.getEntriesByType("resource").length,
        };"""
    decision, end, odd = "prendre décision", "mettre fin", f"=1+1 {MARKUP}"
    assert browser.evaluate(page, script) == {
        "form": [decision],
        "count": "1 of 3",
        "inside": [],
        "context": [],
        "everywhere": [decision],
        "all": [decision, end, odd],
        "alphabetical": [odd, end, decision],
        "category": [end, decision],
        "tags": 0,
        "requests": 0,
    }


def test_command_writes_a_page_and_a_table_that_is_a_lexicon(cli, corpus, tmp_path):
    page, table = tmp_path / "out.html", tmp_path / "out.csv"
    cli("profile", corpus, "--lang", "fr", "-o", page, "-o", table)
    assert page.read_text(encoding="utf-8").count("<details") == 3
    assert tuple(read_sheet(table)[0].cells) == COLUMNS
    assert [row[:2] for row in read_wordlist(table)[:2]] == [
        ("prendre décision", "LVC.full"),
        ("mettre fin", "VID"),
    ]
    assert "'=1+1" in table.read_text(encoding="utf-8")
    assert len(cli("profile", corpus, "--min-count", 3).stdout.splitlines()) == 2


def test_command_refuses_a_wrong_output_and_an_empty_corpus(cli, corpus, tmp_path):
    assert "must end in" in cli("profile", corpus, "-o", corpus, check=False).stderr
    empty = write(tmp_path / "empty.cupt", ["Oui/oui/INTJ/*"])
    assert "no annotated expression" in cli("profile", empty, check=False).stderr
