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
from spacy_vmwe.parsing.spans import set_expressions
from spacy_vmwe.views import html, terminal

MARKUP = '"><img/src=x><script>document.title=1</script>&amp;'


class Text(NamedTuple):
    text: str
    expressions: list

    def time(self, expression):
        return None

    def offsets(self, expression):
        words = [match.span() for match in re.finditer(r"\S+", self.text)]
        return [words[i] for i in expression.members]


SHARED = Text(
    "Il prend une décision et des mesures puis met fin .",
    [
        Expression((1, 3), "LVC.full", "prendre décision", 0.97),
        Expression((1, 6), "LVC.full", "prendre mesure", 0.614, "unseen"),
        Expression((8, 9), "VID", "mettre fin", 1.0),
    ],
)
PERSIAN = Text("BBC تصمیم بسیار مهمی گرفت", [Expression((1, 4), "LVC.full", "تصمیم گرفتن", 0.9)])
UNSAFE = Text(f"a {MARKUP} b {MARKUP}", [Expression((0, 1), MARKUP, MARKUP, 0.5, MARKUP)])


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
    markup = html.document(text)
    page, words = Reader(markup), text.text.split()
    members = sorted({i for expression in text.expressions for i in expression.members})
    assert page.text == text.text
    assert page.marked.replace(" ", "") == "".join(words[i] for i in members)
    assert markup.count("<li") == len(text.expressions)
    assert not page.open


def test_long_text_is_set_in_passages_at_sentence_ends():
    expressions = [Expression((4 * i, 4 * i + 2), "VID", "give up") for i in range(12)]
    passages = re.findall("<p .*?</p>", html.document(Text("give it up . " * 12, expressions)))
    assert [Reader(p).text for p in passages] == ["give it up . " * n for n in (5, 5, 2)]


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    page = tmp_path_factory.mktemp("views") / "page.html"
    documents = map(html.document, [SHARED, PERSIAN, UNSAFE, Text("", [])])
    page.write_text(html.HEAD + "".join(documents) + html.TAIL, encoding="utf-8")
    script = """
        const describe = (element, style = frames[0].getComputedStyle(element)) => ({
          text: element.textContent, title: element.title, line: style.borderBottomStyle,
          colour: style.borderBottomColor, ...element.getBoundingClientRect().toJSON(),
          number: frames[0].getComputedStyle(element, "::after").content,
        });
        return {
          tags: [...new Set(all("body *").map(element => element.localName))],
          requests: frames[0].performance.getEntriesByType("resource").length,
          articles: all("article").map(article => Object.fromEntries(
            ["p", "mark", "p span", "li"].map(
              selector => [selector, [...article.querySelectorAll(selector)].map(e => describe(e))]
            )
          )),
        };"""
    return browser.evaluate(page, script)


def test_browser_shows_category_canonical_form_and_score(seen):
    assert [note["text"] for note in seen["articles"][0]["li"]] == [
        "1 prendre décision LVC.full · 0.97",
        "2 prendre mesure LVC.full · 0.61 · unseen",
        "3 mettre fin VID · 1.00",
    ]


def test_browser_numbers_the_members_so_that_colour_is_not_the_only_cue(seen):
    marks = [(mark["text"], mark["number"].strip('"')) for mark in seen["articles"][0]["mark"]]
    assert marks == [("prend", "1,2"), ("décision", "1"), ("mesures", "2"), ("met fin", "3")]


def test_browser_links_members_across_gaps_and_keeps_overlaps_apart(seen):
    lines = {}
    for piece in seen["articles"][0]["p span"]:
        lines.setdefault(piece["colour"], []).append(piece)
    first, second, _ = sorted(lines.values(), key=lambda line: line[-1]["right"])
    assert [piece["line"] for piece in first] == ["solid", "dotted", "solid"]
    assert [p["text"] for p in second if p["line"] == "solid"] == ["prend", "mesures"]
    for line in (first, second):
        assert len({piece["bottom"] for piece in line}) == 1
        assert [p["right"] for p in line[:-1]] == pytest.approx([p["left"] for p in line[1:]], 0.01)
    assert second[0]["bottom"] - first[0]["bottom"] > 3


def test_browser_sets_persian_from_the_right_even_after_a_latin_word(seen):
    (text,), (noun, verb) = seen["articles"][1]["p"], seen["articles"][1]["mark"]
    assert noun["left"] > verb["right"] > (text["left"] + text["right"]) / 2


def test_browser_shows_markup_as_text_and_fetches_nothing(seen):
    article = seen["articles"][2]
    assert article["p"][0]["text"] == UNSAFE.text
    assert article["li"][0]["text"].count(MARKUP) == article["mark"][0]["title"].count(MARKUP) == 3
    assert not {"img", "script"} & set(seen["tags"])
    assert seen["requests"] == 0


def test_terminal_underlines_and_numbers_the_members():
    shown = terminal.document(SHARED, colour=True)
    underlined = re.findall(r"\x1b\[1;4;\d+m(.*?)\x1b\[0m", shown)
    assert underlined == ["prend", "décision", "mesures", "met fin"]
    assert re.sub(r"\x1b\[[\d;]*m", "", shown).split("\n") == [
        "Il prend¹˒² une décision¹ et des mesures² puis met fin³ .",
        "  1 prendre décision  LVC.full  0.97  prend … décision",
        "  2 prendre mesure    LVC.full  0.61  prend … mesures",
        "  3 mettre fin        VID       1.00  met fin",
        "",
        "",
    ]


def test_plain_text_has_the_text_and_tab_separated_fields():
    text, first, *_ = terminal.document(SHARED, colour=False).split("\n")
    assert text == SHARED.text
    assert first == "  prendre décision\tLVC.full\t0.97\tprend décision"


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
    assert "body" not in fragment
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
