"""A study's results: the data of results.json, which the report and best.cfg are made from."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from jinja2 import UndefinedError

from ..errors import InputError, VmweError
from ..formats.files import read_lines
from ..settings import Settings
from .plan import Plan

FORMAT = 1
RESULTS = "results.json"

Results = dict[str, Any]


def best_settings(results: Results) -> Settings:
    winner = results["search"]["winner"]
    return Plan(**results["plan"]).settings(winner["features"], winner["classifier"])


def read_results(study: Path) -> Results:
    """From a study's folder, or from its results.json."""
    path = study / RESULTS if study.is_dir() else study
    try:
        results = json.loads("\n".join(read_lines(path)))
    except json.JSONDecodeError as error:
        raise InputError.at(path, error.lineno, f"not a study's results ({error.msg})") from None
    if not isinstance(results, dict) or results.get("format") != FORMAT or "search" not in results:
        raise VmweError(f"{path}: not the results of this release's `spacy-vmwe select`")
    return results


@contextmanager
def reading(*studies: Path) -> Iterator[None]:
    """Around the use of results that came from files, and may have been edited."""
    try:
        yield
    except (LookupError, TypeError, AttributeError, UndefinedError) as error:
        names = " or ".join(map(str, studies))
        raise VmweError(f"{names}: damaged results ({error!r}); run the study again") from None
