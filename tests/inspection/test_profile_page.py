"""The profile page as people use it."""

import json

import browser
import pytest
from test_profiles import SENTENCES, write

from spacy_vmwe.inspection.profiles import profile_corpora, read_quoted, to_page

WORK, PERSIAN = "mettre œuvre", "کردن پی\u200cگیری"
MORE = [
    " ".join(["anticonstitutionnellement/a/ADV/*"] * 9)
    + " met/mettre/VERB/1:VID œuvre/œuvre/NOUN/1",
    "پی\u200cگیری/پی\u200cگیری/NOUN/1:LVC.full کرد/کردن/VERB/1",
    *(f"a/avoir/VERB/1:VID x{n}/x{n}/NOUN/1" for n in range(120)),
]
SHOWN = 'return all("summary b").filter(e => e.checkVisibility()).map(e => e.textContent)'


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    folder = tmp_path_factory.mktemp("profiles")
    profiles = profile_corpora(read_quoted([write(folder / "a.cupt", SENTENCES + MORE)]), "fr")
    (folder / "a.html").write_text("".join(to_page(profiles, ["a.cupt"], 9, "fr")), "utf-8")
    return folder / "a.html"


def enter(tab, field, value):
    tab.evaluate(
        f"""{field}.value = {json.dumps(value)};
        {field}.dispatchEvent(new Event("input", {{bubbles: true}}))"""
    )
    return tab.evaluate(SHOWN)


def test_search_forgives_how_people_type(page):
    tab = browser.visit(page)
    for typed in "oeuvre", '"œuvre"', "« OEUVRE »", "mettre en oeuvre":
        assert enter(tab, "query", typed) == [WORK], typed
    for typed in "پي\u200cگيري كردن", "پی گیری", "پیگیری":
        assert enter(tab, "query", typed) == [PERSIAN], typed
    for typed in "prendre une décision", "il prend la decision":
        assert len(enter(tab, "query", typed)) == 1, typed
    assert enter(tab, "query", "prendre fin") == []
    assert tab.evaluate("return nothing.checkVisibility()")


def test_every_row_of_a_category_names_it(page):
    tab = browser.visit(page)
    enter(tab, "category", "VID")
    labels = tab.evaluate('return all("details:not([hidden]) b + span").map(e => e.textContent)')
    assert set(labels) == {"idiom", "verb + noun; idiom"}


def test_controls_agree_with_the_list_after_going_back(page):
    tab = browser.visit(page)
    everything = tab.evaluate(SHOWN)
    tab.call("Input.insertText", text="oeuvre")
    assert tab.evaluate(SHOWN) == [WORK]
    tab.leave_and_return()
    assert tab.evaluate(SHOWN) == ([WORK] if tab.evaluate("return query.value") else everything)


@pytest.mark.parametrize("width", [browser.LAPTOP, browser.PHONE])
def test_the_header_hides_neither_results_nor_focus(page, width):
    tab = browser.visit(page, width)
    below = "return ({}).getBoundingClientRect().top - header.getBoundingClientRect().bottom > -1"
    tab.evaluate('const row = all("summary")[60]; row.focus(); row.scrollIntoView()')
    for _ in range(3):
        tab.press("Tab", shift=True)
        assert tab.evaluate(below.format("page.activeElement"))
    tab.evaluate("query.focus({preventScroll: true})")
    enter(tab, "query", "avoir")
    assert tab.evaluate(below.format("all('details:not([hidden])')[0]"))


@pytest.mark.parametrize("width", [browser.PHONE, browser.PAPER])
def test_concordances_are_whole_on_a_narrow_page(page, width):
    tab = browser.visit(page, width)
    tab.evaluate('all("details").forEach(row => row.open = true)')
    assert not tab.is_too_wide()
    assert tab.evaluate('return all(".lines div").every(e => e.scrollWidth <= e.clientWidth)')
    assert tab.evaluate('return all("summary b")[0].offsetWidth') > 200
