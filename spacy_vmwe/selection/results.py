"""A study's results: the data of results.json, which the report and best.cfg are made from."""

import json
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from ..errors import InputError, VmweError
from ..formats.files import read_lines
from ..settings import Settings
from .plan import Plan
from .schema import Study

FORMAT = 1
RESULTS = "results.json"

Results = dict[str, Any]


def best_settings(results: Results) -> Settings:
    winner = results["search"]["winner"]
    return Plan(**results["plan"]).settings(winner["features"], winner["classifier"])


def read_results(study: Path) -> Results:
    """From a study's folder, or from its results.json."""
    path = study / RESULTS if study.is_dir() else study
    text = "\n".join(read_lines(path))
    try:
        results = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError.at(path, error.lineno, f"not a study's results ({error.msg})") from None
    if not isinstance(results, dict) or results.get("format") != FORMAT or "search" not in results:
        raise VmweError(f"{path}: not the results of this release's `spacy-vmwe select`")
    try:
        Study.model_validate_json(text, strict=True)
    except ValidationError as error:
        first = error.errors()[0]
        problem = f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
        raise VmweError(f"{path}: damaged results ({problem}); run the study again") from None
    return results
