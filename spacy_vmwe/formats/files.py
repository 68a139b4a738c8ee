"""Read text files, plain or gzipped."""

import codecs
import gzip
import io
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, cast

from ..errors import InputError, VmweError
from .foreign import SIGNATURE_BYTES, refuse_binary, refuse_signature

STANDARD_STREAM = Path("-")
UTF8 = "utf-8"
ENCODING_OPTION = "--encoding"
NOT_TEXT = "\0"
"""No text holds this character, so it also stands for the bytes that cannot be decoded."""

_BATCH_SIZE = 8192
_MARK_NOT_TEXT = "spacy_vmwe.mark"
codecs.register_error(_MARK_NOT_TEXT, lambda error: (NOT_TEXT, cast(UnicodeDecodeError, error).end))


def extension(path: Path) -> str:
    """The extension that tells a file's format: ".cupt" for both a.cupt and a.cupt.gz."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def name_of(path: Path) -> str:
    """A path as text that can be written, whatever bytes it has."""
    return path.as_posix().encode(errors="replace").decode()


def open_binary(path: Path) -> IO[bytes]:
    if path == STANDARD_STREAM:
        if sys.stdin.closed:
            raise VmweError("standard input can be read only once")
        return sys.stdin.buffer
    return cast(IO[bytes], gzip.open(path)) if is_gzip(path) else path.open("rb")


def read_lines(
    path: Path, encoding: str = UTF8, *, strict: bool = True, option: str = ENCODING_OPTION
) -> Iterator[str]:
    """Stream a file's lines without their line ends or byte-order marks.

    Unless `strict`, a line may hold NOT_TEXT, for a caller that can skip it and read on.
    An error names the `option` that sets this file's encoding.
    """
    refuse_binary(path, extension(path))
    number = 0
    try:
        with (
            open_binary(path) as binary,
            io.TextIOWrapper(binary, encoding, _MARK_NOT_TEXT) as stream,
        ):
            if isinstance(binary, io.BufferedReader | gzip.GzipFile):
                if not (start := binary.peek(SIGNATURE_BYTES)):
                    # A terminal says only once that its input has ended.
                    return
                refuse_signature(path, start)
            # Lines are cheaper by the batch, but a pipe's writer may wait for an answer to each.
            batch_size = _BATCH_SIZE if binary.seekable() else 0
            while batch := stream.read(batch_size) + stream.readline():
                lines = batch.removesuffix("\n").split("\n")
                if "\ufeff" in batch:
                    # Concatenated files have a mark in the middle too.
                    lines = [line.lstrip("\ufeff") for line in lines]
                if strict and NOT_TEXT in batch:
                    number += batch.count("\n", 0, batch.index(NOT_TEXT))
                    raise not_text_error(path, number + 1, encoding, option)
                number += len(lines)
                yield from lines
    except UnicodeError:
        raise not_text_error(path, number + 1, encoding, option) from None
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise InputError.at(path, number + 1, f"damaged or truncated gzip ({error})") from None
    except LookupError:
        raise VmweError(f"unknown encoding {encoding!r}") from None


def not_text_error(
    path: Path, line: int, encoding: str, option: str = ENCODING_OPTION
) -> InputError:
    advice = f"name the file's encoding with {option}, such as cp1252 or utf-16"
    return InputError.at(path, line, f"not {encoding} text; {advice}")


def is_gzip(path: Path) -> bool:
    return path.suffix.lower() == ".gz"
