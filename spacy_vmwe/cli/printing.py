"""What the commands print. No text, category or file name can drive the terminal."""

import io
import json
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from typing import Any, TextIO

from typer import echo

# A progress bar starts with a carriage return, to draw itself again.
_CONTROLS = re.compile(r"(?!\A\r)[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class _Escaping:
    """A stream that spells control characters out as JSON does, so that JSON keeps its value."""

    def __init__(self, stream: TextIO) -> None:
        self.verbatim = stream

    def write(self, text: str) -> int:
        self.verbatim.write(_CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", text))
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.write(line)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.verbatim, name)


def prepare_streams() -> None:
    """For all that the program prints from now on: results, logs, errors and usage."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    sys.stdout, sys.stderr = _Escaping(sys.stdout), _Escaping(sys.stderr)


@contextmanager
def verbatim() -> Iterator[None]:
    """Print without escapes: our own colours, or a corpus that another program will read."""
    with redirect_stdout(getattr(sys.stdout, "verbatim", sys.stdout)):
        yield


def print_json(value: object) -> None:
    echo(json.dumps(value, ensure_ascii=False, indent=2))


def print_table(rows: Sequence[Sequence[str]]) -> None:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *cells in rows:
        echo("  ".join([name.ljust(first), *map(str.rjust, cells, widths)]).rstrip())


def score_lines(recorded: Mapping[str, Mapping[str, float]]) -> list[str]:
    """A model's scores, a line for each data set that they were measured on."""
    return [
        f"{data}: " + ", ".join(f"{name.upper()} {100 * v:.1f}" for name, v in scores.items())
        for data, scores in recorded.items()
    ]
