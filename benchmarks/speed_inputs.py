"""The speed benchmark's inputs and its stopwatches.

Nothing here imports spaCy: a command's peak memory counts that of the process that starts it.
"""

import gzip
import os
import re
import subprocess
import sys
import time
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

PIPELINE = "fr_core_news_md"
PARSED = ("train-mwe-sentences", "dev")

_WORD = re.compile(r"^\d+\t", re.MULTILINE)


@dataclass
class Inputs:
    """French files of any size, from PARSEME's training data. Sentences repeat if need be."""

    data: Path
    folder: Path

    def cupt(self, words, names=PARSED):
        path = self.folder / f"{names[0]}-{words}.cupt"
        return _made(path, (f"{sentence}\n\n" for sentence in self._sentences(words, names)))

    def text(self, words):
        """A sentence a line. Its words are counted as the corpus has them, punctuation too."""
        sentences = self._sentences(words, ["train-text"])
        lines = (
            re.search(r"^# text = (.*\n)", sentence, re.MULTILINE)[1] for sentence in sentences
        )
        return _made(self.folder / f"{words}.txt", lines)

    def given_parse_model(self):
        if not (model := self.folder / "given-parse").exists():
            command("train", *map(self.corpus, PARSED), "--lang", "fr", "-o", model)
        return model

    def corpus(self, name):
        return self.data / "parseme" / "FR" / f"{name}.cupt.gz"

    def _sentences(self, words, names):
        texts = (gzip.decompress(self.corpus(name).read_bytes()).decode() for name in names)
        for sentence in cycle(s for text in texts for s in text.strip().split("\n\n")):
            yield sentence
            words -= len(_WORD.findall(sentence))
            if words <= 0:
                return


def _made(path, pieces):
    if not path.exists():
        with path.open("w", encoding="utf-8") as file:
            file.writelines(pieces)
    return path


class Usage(NamedTuple):
    cpu: float
    wall: float
    megabytes: float
    output: str


def command(*arguments):
    return python("-m", "spacy_vmwe", *arguments)


def python(*arguments, cwd=None):
    with TemporaryFile() as output, TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, *map(str, arguments)], stdout=output, stderr=errors, cwd=cwd
        )
        _, status, used = os.wait4(process.pid, 0)
        wall, process.returncode = time.perf_counter() - start, os.waitstatus_to_exitcode(status)
        output.seek(0), errors.seek(0)
        if process.returncode:
            raise SystemExit(f"{process.args} failed:\n{(output.read() + errors.read()).decode()}")
        megabytes = used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
        return Usage(
            used.ru_utime + used.ru_stime,
            wall,
            megabytes,
            output.read(1000).decode(errors="ignore"),
        )


def timed(function, *arguments, **options):
    """The CPU time of a call, and its result."""
    start = time.process_time()
    result = function(*arguments, **options)
    return time.process_time() - start, result


def row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)
