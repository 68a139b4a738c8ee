import re
from html.parser import HTMLParser
from typing import NamedTuple

import browser
import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_vmwe import VmweError, render
from spacy_vmwe.expression import Expression
from spacy_vmwe.formats.subtitles import Time
from spacy_vmwe.parsing.spans import set_expressions
from spacy_vmwe.views import html, terminal
from spacy_vmwe.views.categories import describe
from spacy_vmwe.views.marking import mark
from spacy_vmwe.views.passages import excerpt, passages

MARKUP = '"><img/src=x><script>document.title=1</script>&amp;'


class Text(NamedTuple):
    text: str
    expressions: list
    shown: Time | None = None

    def time(self, expression):
        return self.shown

    def offsets(self, expression):
        words = [match.span() for match in re.finditer(r"\S+", self.text)]
        return [words[i] for i in expression.members]


SHARED = Text(
    "Il prend une décision et des mesures puis met fin .",
    [
        Expression((1, 3), "LVC.full", "prendre décision", 0.97, headword="prendre une décision"),
        Expression((1, 6), "LVC.full", "prendre mesure", 0.614, "unseen"),
        Expression((8, 9), "VID", "mettre fin", 1.0),
    ],
)
PERSIAN = Text("BBC تصمیم بسیار مهمی گرفت", [Expression((1, 4), "LVC.full", "تصمیم گرفتن", 0.9)])
UNSAFE = Text(f"a {MARKUP} b {MARKUP}", [Expression((0, 1), MARKUP, MARKUP, 0.5, MARKUP)])
UNSAFE.expressions[0] = UNSAFE.expressions[0]._replace(data=((MARKUP, MARKUP),))
FILM = Text(
    "met fin",
    [Expression((0, 1), "VID", "mettre fin", 1, "user", data=(("id", "7"),))],
    Time(61, 63),
)


def page_of(*texts, files=()):
    return "".join(html.page((html.Shown(t.text, mark(t)) for t in texts), files, "fr"))


def saved(folder, *texts, files=()):
    (folder / "page.html").write_text(page_of(*texts, files=files), encoding="utf-8")
    return folder / "page.html"


class Reader(HTMLParser):
    """A page's running text, and the part of it that is marked."""

    def __init__(self, markup):
        super().__init__()
        self.open, self.text, self.marked = [], "", ""
        self.feed(markup)

    def handle_starttag(self, tag, _):
        self.open.append(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        self.text += data * ("p" in self.open)
        self.marked += data * ("mark" in self.open)


@st.composite
def texts(draw):
    words = draw(st.lists(st.text("ab<&\"'.é", min_size=1, max_size=3), min_size=1, max_size=25))
    starts = draw(st.lists(st.integers(0, len(words) - 1), max_size=15))
    groups = [{i, *draw(st.sets(st.integers(i, min(i + 4, len(words) - 1))))} for i in starts]
    return Text(" ".join(words), [Expression(tuple(sorted(g)), "VID", "x") for g in groups])


@given(texts())
def test_page_keeps_the_text_and_marks_just_the_members(text):
    markup = html.fragment(page_of(text))
    page, words = Reader(markup), text.text.split()
    members = sorted({i for expression in text.expressions for i in expression.members})
    assert page.text == text.text
    assert page.marked.replace(" ", "") == "".join(words[i] for i in members)
    assert markup.count("<li") == len(text.expressions)
    assert not page.open


@pytest.mark.parametrize("separator", [". ", "\n", " "])
@pytest.mark.parametrize("distance", [3, 30, 300])
def test_every_note_is_near_its_words_however_the_text_is_punctuated(separator, distance):
    expressions = [Expression((i, i + 2), "VID", "give up") for i in range(150, 1500, distance)]
    text = Text(f"give it up{separator}" * 600, expressions)
    cut = list(passages(text.text, mark(text)))
    assert "".join(text.text[start:end] for _, start, end in cut) == text.text
    assert sum(len(marked) for marked, _, _ in cut) == len(expressions)
    assert max(end - start for marked, start, end in cut if marked) < 450


def test_an_example_is_its_sentence_or_a_part_of_a_long_one():
    assert excerpt("No. Give\nit up. Yes.", (4, 15), 4, 14) == "Give it up."
    text = "word " * 200 + "give up" + " word" * 200
    assert re.fullmatch(
        "… (word ){39,40}give up( word){20,21} …", excerpt(text, (0, 2007), 1000, 1007)
    )


def test_a_shared_word_has_all_its_numbers():
    text = Text(
        "met fin et terme", [Expression((0, 1), "VID", "a"), Expression((0, 3), "VID", "b")]
    )
    shown = re.sub(r"\x1b\[[\d;]*m", "", terminal.document(text, colour=True))
    assert shown.startswith("met¹˒² fin² et terme¹")


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("LVC.full", "verb + noun"),
        ("LVC.cause", "causing verb + noun"),
        ("IVPC.full", "phrasal verb"),
        ("AdvID", "adverb expression"),
        ("NV.LVC.full", "noun from a verbal expression"),
        ("legal.term", "legal.term"),
    ],
)
def test_categories_in_plain_words(code, name):
    assert describe(code).name == name


def test_a_page_is_written_as_its_documents_come():
    documents = (html.Shown(SHARED.text, mark(SHARED)) for _ in range(3))
    next(part for part in html.page(documents) if "<article" in part)
    assert len(list(documents)) == 2


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    texts = SHARED, PERSIAN, UNSAFE, Text("", []), FILM, SHARED
    page = saved(tmp_path_factory.mktemp("views"), *texts, files=["a.txt", MARKUP])
    script = """
        const describe = (element, style = getComputedStyle(element)) => ({
          text: element.textContent, line: style.borderBottomStyle,
          colour: style.borderBottomColor, ...element.getBoundingClientRect().toJSON(),
          number: [...element.nextSibling?.children ?? []].map(a => a.dataset.n).join(),
        });
        return {
          tags: [...new Set(all("body *").map(element => element.localName))],
          title: page.title, lang: page.documentElement.lang,
          rows: all("#list tbody tr").map(row => [...row.cells].map(c => c.textContent.trim())),
          categories: all("#categories + dl dt").map(term => term.textContent),
          dead: all("a").filter(a => all(a.hash).length != 1).length,
          requests: performance.getEntriesByType("resource").length,
          articles: all("article").map(article => Object.fromEntries(
            ["p", "mark", "p span", "li"].map(
              selector => [selector, [...article.querySelectorAll(selector)].map(e => describe(e))]
            )
          )),
        };"""
    return browser.evaluate(page, script)


def test_browser_shows_notes_in_plain_words(seen):
    assert [note["text"] for i in (0, 4) for note in seen["articles"][i]["li"]] == [
        "1 prendre une décision verb + noun · score 0.97",
        "2 prendre mesure verb + noun · score 0.61 · a guess",
        "3 mettre fin idiom · score 1.00",
        "1 mettre fin idiom · score 1.00 · from your list · 00:01:01id: 7",
    ]


def test_browser_shows_a_page_that_stands_on_its_own(seen):
    assert (seen["title"], seen["lang"]) == (f"Expressions in a.txt, {MARKUP}", "fr")
    assert seen["rows"][0] == ["prendre une décision", "verb + noun", "2", "1 2"]
    assert seen["rows"][-1] == ["mettre finid: 7", "idiom", "1", "00:01:01"]
    assert seen["categories"] == [MARKUP, "verb + noun LVC.full", "idiom VID"]
    assert seen["dead"] == 0


def test_browser_says_at_the_top_that_nothing_was_found(tmp_path):
    page = saved(tmp_path, Text("Rien.\n" * 200, []))
    script = "const none = all('.none')[0]; return [none.innerText, none.offsetTop < 200]"
    assert browser.evaluate(page, script) == ["No expression was found.", True]


def test_keyboard_goes_from_a_mark_to_its_note_to_the_list_and_back_on_a_phone(tmp_path):
    tab = browser.visit(saved(tmp_path, *[SHARED] * 30, UNSAFE), browser.PHONE)
    assert not tab.is_too_wide()
    reached = []
    for tabs in (3, 1, 2):
        for _ in range(tabs):
            tab.press("Tab")
        tab.press("Enter")
        script = """const target = all(":target")[0], {top} = target.getBoundingClientRect();
            return [target.id, 0 <= top && top < innerHeight]"""
        reached.append(tab.evaluate(script))
    assert reached == [["n1", True], ["e1", True], ["o4", True]]


def test_browser_numbers_the_members_so_that_colour_is_not_the_only_cue(seen):
    marks = [(mark["text"], mark["number"]) for mark in seen["articles"][0]["mark"]]
    assert marks == [("prend", "1,2"), ("décision", "1"), ("mesures", "2"), ("met fin", "3")]


def test_browser_links_members_across_gaps_and_keeps_overlaps_apart(seen):
    lines = {}
    for piece in seen["articles"][0]["p span"]:
        lines.setdefault((piece["colour"], piece["bottom"]), []).append(piece)
    first, second, idiom = sorted(lines.values(), key=lambda line: line[-1]["right"])
    assert first[0]["colour"] == second[0]["colour"] != idiom[0]["colour"]
    assert [piece["line"] for piece in first] == ["solid", "dotted", "solid"]
    assert [p["text"] for p in second if p["line"] == "solid"] == ["prend", "mesures"]
    for line in (first, second):
        assert [p["right"] for p in line[:-1]] == pytest.approx([p["left"] for p in line[1:]], 0.01)
    assert second[0]["bottom"] - first[0]["bottom"] > 3


def test_browser_sets_persian_from_the_right_even_after_a_latin_word(seen):
    (text,), (noun, verb) = seen["articles"][1]["p"], seen["articles"][1]["mark"]
    assert noun["left"] > verb["right"] > (text["left"] + text["right"]) / 2


def test_browser_shows_markup_as_text_and_fetches_nothing(seen):
    article = seen["articles"][2]
    assert article["p"][0]["text"] == UNSAFE.text
    assert article["li"][0]["text"].count(MARKUP) == 4
    assert not {"img", "script"} & set(seen["tags"])
    assert seen["requests"] == 0


def test_terminal_underlines_and_numbers_the_members():
    shown = terminal.document(SHARED, colour=True)
    underlined = re.findall(r"\x1b\[1;4;\d+m(.*?)\x1b\[0m", shown)
    assert underlined == ["prend", "décision", "mesures", "met fin"]
    assert re.sub(r"\x1b\[[\d;]*m", "", shown).split("\n") == [
        "Il prend¹˒² une décision¹ et des mesures² puis met fin³ .",
        "  1 prendre une décision  verb + noun  0.97  prend … décision",
        "  2 prendre mesure        verb + noun  0.61  prend … mesures",
        "  3 mettre fin            idiom        1.00  met fin",
        "",
        "",
    ]


def test_plain_text_has_the_text_and_tab_separated_fields():
    text, first, *_ = terminal.document(SHARED, colour=False).split("\n")
    assert text == SHARED.text
    assert first.split("\t") == [
        *("  prendre décision", "LVC.full", "0.97", "prend décision"),
        *("", "prendre une décision", "verb + noun"),
    ]


@pytest.mark.parametrize("colour", [True, False])
def test_control_characters_do_not_reach_the_terminal(colour):
    text = Text("a\x1b[2J b\x07 \x9bc\r", [Expression((0, 1), "V\x1b[2J", "x\x1b[2J")])
    assert not re.search(r"\x1b\[2J|[\x07\x9b\r]", terminal.document(text, colour))


@pytest.fixture
def doc():
    doc = Doc(Vocab(), ["Rain", ".", "She", "gave", "it", "up"])
    set_expressions(doc, [Expression((3, 5), "VPC.full", "give up", 0.9)])
    return doc


def test_render_is_a_page_and_displays_as_a_fragment(doc):
    page = render([doc, doc])
    assert page.startswith("<!doctype html>")
    assert page.count("<article") == 2
    fragment = render(doc)._repr_html_()
    assert fragment.startswith("<style>")
    assert not re.search("body|href=|id=", fragment)
    assert Reader(fragment).marked == "gaveup"


def test_render_takes_a_span_and_an_empty_doc(doc):
    part = Reader(render(doc[2:])._repr_html_())
    assert (part.text, part.marked) == ("She gave it up", "gaveup")
    assert Reader(render(doc[:4])._repr_html_()).marked == ""
    empty = Doc(Vocab())
    set_expressions(empty, [])
    assert "<article" in render(empty)


def test_render_says_what_it_lacks(doc):
    with pytest.raises(VmweError, match="add_pipe"):
        render(doc, spans_key="other")
    with pytest.raises(TypeError, match=r"call nlp\(text\)"):
        render("She gave it up")
