"""A large study's page, on screens and on paper."""

import json

import browser
import pytest
from samples import ROOT

from spacy_vmwe.selection import report, study
from spacy_vmwe.selection.plan import RANKINGS

FEATURES = [f"REL_SYNTACTICDEPENDENCIES_NOUN{n}" for n in range(150)]
CLIPPED = """return all(".grid").filter(
    grid => grid.scrollWidth > grid.clientWidth || grid.scrollHeight > grid.clientHeight).length"""


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    results = json.loads((ROOT / "tests/data/format-1/study/results.json").read_text("utf-8"))
    search = results["search"]
    for system in search["winner"], *search["combinations"]:
        system["features"] = dict.fromkeys(FEATURES, 3)
    search["rankings"] = dict.fromkeys(RANKINGS, dict.fromkeys(FEATURES, 0.5))
    own = {**search, "overall_winner": search["winner"]}
    results["categories"] = dict.fromkeys(["VID", "IRV", "VPC.semi", "LVC.cause", "IAV"], own)
    results["plan"]["by_category"], results["skipped"] = True, ["MVC"]
    results["types"]["MVC"] = {"types": 3, "occurrences": 17}
    folder = tmp_path_factory.mktemp("study")
    report.write_study(results, folder)
    return folder / "report.html"


def test_paper_has_every_row_column_and_section(page):
    tab = browser.visit(page, browser.PAPER)
    assert tab.evaluate('return all("table, .panels").every(e => e.checkVisibility())')
    assert not tab.is_too_wide() and not tab.evaluate(CLIPPED)


def test_a_laptop_shows_whole_tables_which_the_keyboard_opens(page):
    tab = browser.visit(page)
    is_shown = 'return all(".folded")[0].checkVisibility()'
    assert not tab.evaluate(f'all("summary")[0].focus(); {is_shown}')
    tab.press("Enter")
    assert tab.evaluate(is_shown)
    tab.evaluate('all("details").forEach(section => section.open = true)')
    assert not tab.is_too_wide() and not tab.evaluate(CLIPPED)


def test_on_a_phone_only_tables_scroll_sideways(page):
    tab = browser.visit(page, browser.PHONE)
    tab.evaluate('all("details").forEach(section => section.open = true)')
    assert not tab.is_too_wide() and tab.evaluate(CLIPPED)


def test_the_page_defines_its_terms_and_counts_a_skipped_category(page):
    terms, text = browser.evaluate(
        page, 'return [all("dt").map(term => term.textContent), page.body.innerText]'
    )
    assert {*RANKINGS, "ABS_…", "REL_…", "verb + verb MVC"} <= set(terms)
    assert "MVC (verb + verb)\t3\t17" in text
    assert f"at least {study._MIN_IN_CATEGORY} positive" in text


def test_a_wide_table_is_cut_into_parts_that_keep_the_labels():
    row = ["name", *map(str, range(20))]
    first, second = report.tables.Grid(row, [row]).parts()
    assert first.rows == [row[:14]] and second.rows == [["name", *row[14:]]]
