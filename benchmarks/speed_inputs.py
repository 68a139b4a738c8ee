"""The speed benchmark's inputs and its stopwatches.

Importing this does not import spaCy: a command's peak memory counts its parent's.
"""

import gzip
import os
import re
import subprocess
import sys
import time
from bisect import bisect
from dataclasses import dataclass
from itertools import accumulate, cycle, pairwise
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple
from zlib import crc32

ROOT = Path(__file__).parent.parent
PIPELINE = "fr_core_news_md"
PARSED = ("train-mwe-sentences", "dev")
GENRES = ("news", "everyday")
# Running text that no bundled model learnt from. Its labels are not read.
NEWS = {
    **{lang: f"parseme/{lang.upper()}/test.cupt.gz" for lang in ("en", "es", "fr", "pt", "ro")},
    # One file is too short here, so dev is added, which the model did learn from.
    **{lang: f"parseme/{lang.upper()}/[dt]e*.cupt.gz" for lang in ("de", "it", "pl")},
    **{lang: f"treebanks/{lang}-*.conllu.gz" for lang in ("nl", "sv")},
}

_WRITE_NEWS = """
import sys
from pathlib import Path
from spacy_vmwe.formats import cupt
from spacy_vmwe.parsing.surface import Surface
lang, output, *paths = sys.argv[1:]
sentences = (s for path in paths for s in cupt.read(Path(path), needs_trees=False))
Path(output).write_text("".join(f"{Surface.of(s, lang).text}\\n" for s in sentences), "utf-8")
"""
_WORD = re.compile(r"^\d+\t", re.MULTILINE)


@dataclass
class Inputs:
    """Text in each language, and French files of any size, whose sentences repeat if need be."""

    data: Path
    folder: Path

    def lines(self, lang, genre):
        """Distinct sentences, in an order that makes any part like any other."""
        if genre == "everyday":
            text = gzip.decompress((self.data / "everyday" / f"{lang}.txt.gz").read_bytes())
        else:
            if not (path := self.folder / f"news-{lang}.txt").exists():
                # From the checkout, so that any version of the package is timed on the same text.
                python("-c", _WRITE_NEWS, lang, path, *self.data.glob(NEWS[lang]), cwd=ROOT)
            text = path.read_bytes()
        return sorted({*text.decode().splitlines()}, key=lambda line: crc32(line.encode()))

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


def divide(lines, sizes):
    """Runs of lines with so many spaced words each, or in that proportion if there are too few."""
    ends = list(accumulate(len(line.split()) for line in lines))
    scale = min(1, ends[-1] / sum(sizes))
    cuts = [bisect(ends, scale * total) for total in accumulate(sizes, initial=0)]
    return [lines[start:end] for start, end in pairwise(cuts)]


def pipeline_name(lang):
    return "en_core_web_md" if lang == "en" else f"{lang}_core_news_md"


def load(lang="fr"):
    import spacy

    return spacy.load(pipeline_name(lang), exclude=["ner"])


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
