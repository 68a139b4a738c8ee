"""Write a study, or a comparison of studies, as JSON and as a self-contained page."""

import json
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from ..formats.outputs import writing
from . import curves, tables
from .comparison import TOP, compare_searches
from .results import RESULTS, Results, best_settings

REPORT, BEST = "report.html", "best.cfg"


def write_study(results: Results, folder: Path) -> None:
    _write(folder, {**_study_files(results), BEST: best_settings(results).to_config()})


def add_sample(results: Results, sample: Mapping[str, Any], folder: Path) -> None:
    """Complete Tables 5 to 7. The user may have edited best.cfg, so it stays."""
    _write(folder, _study_files({**results, "sample": sample}))


def write_comparison(comparison: Mapping[str, Any], folder: Path) -> None:
    page = _render("comparison.html", comparison=comparison)
    _write(folder, {"comparison.json": _to_json(comparison), "comparison.html": page})


def _study_files(results: Results) -> dict[str, str]:
    page = _render(REPORT, results=results, comparison=compare_searches(results["categories"]))
    return {RESULTS: _to_json(results), REPORT: page}


def _render(template: str, **values: Any) -> str:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        trim_blocks=True,
        undefined=StrictUndefined,
    )
    environment.globals.update(tables=tables, curves=curves, top=TOP)
    return environment.get_template(template).render(values)


def _to_json(value: Any) -> str:
    return f"{json.dumps(value, ensure_ascii=False, indent=1)}\n"


def _write(folder: Path, files: Mapping[str, str]) -> None:
    """No file is replaced until all are written."""
    with ExitStack() as stack:
        for name, text in files.items():
            stream = stack.enter_context(writing(folder / name))
            stream.write(text)
            stream.flush()
