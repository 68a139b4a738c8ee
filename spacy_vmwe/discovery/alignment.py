"""Word alignments of a parallel corpus, from eflomal or from a file in Pharaoh format.

Positions count what white space separates, from 0, in the lines as they are.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from ..errors import InputError, VmweError
from ..formats.files import UTF8, read_lines
from ..formats.outputs import writing
from ..parsing.parse import fold

Links = list[tuple[int, int]]

# eflomal leaves longer lines unaligned.
MAX_ALIGNED_WORDS = 1023

_LINK = re.compile(r"([0-9]{1,9})[-?p]([0-9]{1,9})")
_OUTER_MARKS = re.compile(r"^\W+(?=\w)|(?<=\w)\W+$")


@dataclass(frozen=True, slots=True)
class ParallelCorpus:
    source: Sequence[str]
    target: Sequence[str]
    links: Sequence[Links]
    """For each pair of lines, the pairs of a source and a target position."""

    @classmethod
    def read(
        cls, source: Path, target: Path, links: Path | None = None, encoding: str = UTF8
    ) -> "ParallelCorpus":
        """Without a file of links, eflomal aligns the texts."""
        paths = [source, target, *([links] if links else [])]
        texts = [list(read_lines(path, encoding)) for path in paths]
        pairs = max(map(_without_blank_end, texts))
        for path, lines in zip(paths[1:], texts[1:], strict=True):
            if len(lines) != len(texts[0]) and min(len(lines), len(texts[0])) < pairs:
                raise InputError(
                    f"{source} has {len(texts[0])} lines, but {path} has {len(lines)}; "
                    "they must match line by line"
                )
        left, right, *given = (lines[:pairs] for lines in texts)
        if links:
            return cls(left, right, list(_parse_links(given[0], left, right, links)))
        for path, lines in ((source, left), (target, right)):
            for number, line in enumerate(lines, 1):
                if len(line.split()) > MAX_ALIGNED_WORDS:
                    problem = f"over {MAX_ALIGNED_WORDS} words to align; write one sentence a line"
                    raise InputError.at(path, number, problem)
        return cls(left, right, align(left, right))

    def reversed(self) -> "ParallelCorpus":
        links = [[(j, i) for i, j in line] for line in self.links]
        return ParallelCorpus(self.target, self.source, links)

    def write_links(self, path: Path) -> None:
        with writing(path) as file:
            file.writelines(" ".join(f"{i}-{j}" for i, j in line) + "\n" for line in self.links)


def align(source: Sequence[str], target: Sequence[str]) -> list[Links]:
    """The union of eflomal's links in both directions. It samples at random, with no seed."""
    try:
        from eflomal import Aligner
    except ImportError:
        raise VmweError(
            "aligning needs eflomal: pip install 'spacy-vmwe[align]', "
            "or give another aligner's links with --alignments"
        ) from None
    if not any(left.strip() and right.strip() for left, right in zip(source, target, strict=True)):
        return [[] for _ in source]
    with TemporaryDirectory() as folder:
        paths = Path(folder, "forward"), Path(folder, "reverse")
        Aligner().align(map(_for_aligner, source), map(_for_aligner, target), *map(str, paths))
        both = (_parse_links(read_lines(path), source, target, path) for path in paths)
        return [sorted({*forward, *reverse}) for forward, reverse in zip(*both, strict=True)]


def _for_aligner(line: str) -> str:
    return " ".join(_OUTER_MARKS.sub("", fold(word)) or word for word in line.split())


def _without_blank_end(lines: list[str]) -> int:
    return next((i for i in range(len(lines), 0, -1) if lines[i - 1].strip()), 0)


def _parse_links(
    lines: Iterable[str], source: Sequence[str], target: Sequence[str], path: Path
) -> Iterator[Links]:
    for number, (line, left, right) in enumerate(zip(lines, source, target, strict=True), 1):
        sizes, links = (len(left.split()), len(right.split())), []
        for text in line.split():
            if not (match := _LINK.fullmatch(text)):
                raise InputError.at(path, number, f"expected a link such as 0-1, not {text[:40]!r}")
            links.append((int(match[1]), int(match[2])))
            if links[-1][0] >= sizes[0] or links[-1][1] >= sizes[1]:
                raise InputError.at(
                    path,
                    number,
                    f"the link {text} lies outside lines of {sizes[0]} and {sizes[1]} words; "
                    "give the texts as the aligner read them, the source first",
                )
        yield links
