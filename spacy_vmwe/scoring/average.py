"""The macro average over languages."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from ..errors import InputError, VmweError
from ..formats.files import UTF8, read_lines
from .evaluation import KIND_SUBSETS, SCORES
from .score import f_score

Result = Mapping[str, Any]
"""What `Evaluation.to_dict` returns and `evaluate --json` prints."""


def macro_average(results: Sequence[Result]) -> dict[str, Any]:
    """Average P and R, then compute F. A language counts for the scores that it has gold for."""
    names = sorted({name for result in results for name in result["categories"]})
    categories = {
        name: _average(r["categories"][name] for r in results if name in r["categories"])
        for name in names
    }
    # A result that was saved without the subtotals does not count for them.
    scores = {
        name: _average(r[name] for r in results if name in r or name not in KIND_SUBSETS)
        for name in SCORES
    }
    return scores | {"categories": categories}


def read_result(path: Path, encoding: str = UTF8) -> Result:
    text = "\n".join(read_lines(path, encoding))
    try:
        result: Result = json.loads(text)
        macro_average([result])
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        line = error.lineno if isinstance(error, json.JSONDecodeError) else 1
        raise InputError.at(path, line, "not the output of `spacy-vmwe evaluate --json`") from None
    return result


def _average(scores: Iterable[Mapping[str, float]]) -> dict[str, float]:
    scores = [score for score in scores if score["gold"]]
    if not all(0 <= score[key] <= 1 for score in scores for key in "pr"):
        raise VmweError("precision and recall must lie between 0 and 1")
    p, r = (fmean([score[key] for score in scores] or [0]) for key in "pr")
    return {"p": p, "r": r, "f": f_score(p, r), "languages": len(scores)}
