"""A results.json that somebody has edited is either used whole or refused in one line."""

import json

import pytest
from samples import ROOT

from spacy_vmwe import VmweError
from spacy_vmwe.selection import report
from spacy_vmwe.selection.comparison import compare_searches
from spacy_vmwe.selection.results import read_results

TEXT = (ROOT / "tests/data/format-1/study/results.json").read_text("utf-8")


def places(value, path=()):
    """Every key, but of a list or a table of features only the first."""
    if not isinstance(value, dict | list):
        return
    is_long = isinstance(value, list) or "rankings" in path[-2:-1] or "features" in path[-1:]
    keys = list(range(len(value)) if isinstance(value, list) else value)
    for key in keys[:1] if is_long else keys:
        yield (*path, key)
        yield from places(value[key], (*path, key))


@pytest.mark.parametrize("change", ["removed", "text"])
def test_any_one_change(change, tmp_path):
    refused = 0
    for *parents, key in places(json.loads(TEXT)):
        holder = results = json.loads(TEXT)
        for parent in parents:
            holder = holder[parent]
        if change == "removed":
            del holder[key]
        else:
            holder[key] = "text"
        (tmp_path / "edited.json").write_text(json.dumps(results))
        try:
            read = read_results(tmp_path / "edited.json")
        except VmweError as error:
            assert "\n" not in str(error)
            refused += 1
        else:
            report.add_sample(read, None, tmp_path)
            report.write_comparison(compare_searches(dict.fromkeys("ab", read["search"])), tmp_path)
    assert refused > 50
