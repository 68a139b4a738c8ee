"""Write a study, or a comparison of studies, as JSON and as a self-contained page."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..errors import VmweError
from ..formats.outputs import check_folder, update_folder
from ..settings import Settings
from ..views.templating import templates
from . import curves, tables
from .comparison import TOP, compare_searches
from .plan import PAPER
from .results import RESULTS, Results, best_settings, read_results

REPORT, BEST = "report.html", "best.cfg"


def check_study_folder(folder: Path) -> None:
    """Raise before a study, rather than after it, if it could not be written there."""
    check_folder(folder, _unedited, only=(RESULTS, REPORT, BEST))


def write_study(results: Results, folder: Path) -> None:
    files = {**_study_files(results), BEST: best_settings(results).to_config().encode()}
    update_folder(folder, files, _unedited)


def add_sample(results: Results, sample: Mapping[str, Any], folder: Path) -> None:
    """Complete Tables 5 to 7. The user may have edited best.cfg, so it stays."""
    update_folder(folder, _study_files({**results, "sample": sample}), lambda _: (RESULTS, REPORT))


def write_comparison(comparison: Mapping[str, Any], folder: Path) -> None:
    page = _render("comparison.html", comparison=comparison)
    update_folder(folder, {"comparison.json": _to_json(comparison), "comparison.html": page})


def _unedited(folder: Path) -> tuple[str, ...]:
    """A study of release 0.1.0 has no checksums, but its results tell what its settings were."""
    with suppress(VmweError, OSError):
        if Settings.from_file(folder / BEST, PAPER) == best_settings(read_results(folder)):
            return RESULTS, REPORT, BEST
    return ()


def _study_files(results: Results) -> dict[str, bytes]:
    page = _render(REPORT, results=results, comparison=compare_searches(results["categories"]))
    return {RESULTS: _to_json(results), REPORT: page}


def _render(template: str, **values: Any) -> bytes:
    helpers = {"tables": tables, "curves": curves, "top": TOP}
    return templates(__package__).get_template(template, globals=helpers).render(values).encode()


def _to_json(value: Any) -> bytes:
    return f"{json.dumps(value, ensure_ascii=False, indent=1)}\n".encode()
