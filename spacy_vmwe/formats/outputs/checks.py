"""The reasons to refuse an output. Commands ask before their work, and every write asks again."""

import errno
import os
import stat
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from ...errors import VmweError
from .. import cupt
from ..files import STANDARD_STREAM, extension
from ..foreign import BINARY_EXTENSIONS
from ..wordlist import is_reviewed
from .streams import STDERR, STDIN, STDOUT, identity, is_stream

# Whoever asks for one of these would not expect another format under its name.
_NOT_TEXT = BINARY_EXTENSIONS | {".db", ".pickle", ".pkl", ".rtf", ".spacy", ".sqlite"}
_TEXT_FORMATS = {
    *cupt.EXTENSIONS,
    *(".conll", ".csv", ".htm", ".html", ".json", ".jsonl", ".ndjson", ".tsv", ".xml"),
}


def check_outputs(
    outputs: Iterable[Path | None],
    inputs: Iterable[Path | None] = (),
    updated: Collection[Path] = (),
) -> None:
    """Raise unless each output can be written as a file of text, and is no other one or input.

    Those that are `updated` will keep their verdicts.
    """
    files = [output for output in outputs if output]
    check_inputs(inputs, files)
    for number, file in enumerate(files):
        check_name(file)
        (check_writable if file in updated else check_file)(file)
        if not is_stream(file) and file.resolve() in map(Path.resolve, files[:number]):
            raise VmweError(f"{file} is named for two outputs; choose another for one of them")


def check_inputs(inputs: Iterable[Path | None], outputs: Sequence[Path] = ()) -> None:
    """Raise if an input is written to: by name, through a link or by the shell's redirection.

    An input that is a folder, such as a model, must not hold an output either.
    """
    written = {identity(stream): "the command's own output" for stream in (STDOUT, STDERR)}
    written |= {identity(path): f"the output {path}" for path in outputs if path != STANDARD_STREAM}
    folders = [path for path in outputs if path.is_dir()]
    for path in filter(None, inputs):
        file = STDIN if path == STANDARD_STREAM else path
        # A terminal is rightly both read and written.
        if os.path.isfile(file) and (output := written.get(identity(file))):
            name = "standard input" if file == STDIN else path
            raise VmweError(f"{name} is both an input and {output}; write elsewhere")
        nested = [(path, folder) for folder in folders]
        nested += [(output, path) for output in outputs] if path.is_dir() else []
        for inner, outer in nested:
            if inner != STANDARD_STREAM and inner.resolve().is_relative_to(outer.resolve()):
                raise VmweError(f"{outer} would hold both an input and the output; write elsewhere")


def check_name(path: Path, extensions: Collection[str] | None = None) -> None:
    """Raise if the name promises a format other than these `extensions`, or than text."""
    promising = _NOT_TEXT if extensions is None else _NOT_TEXT | _TEXT_FORMATS
    if extension(path) in promising.difference(extensions or ()):
        advice = f"end the name in {', '.join(extensions)}" if extensions else "it is text"
        raise VmweError(f"{path}: cannot write {extension(path)}; {advice}, and .gz compresses it")


def check_file(path: Path) -> None:
    """Raise if a new file at `path` would destroy something that a person wants."""
    if is_stream(path):
        return
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), str(path))
    check_writable(path)
    if path.is_file() and extension(path) not in _NOT_TEXT and is_reviewed(path):
        raise VmweError(f"{path} may hold verdicts or labels; move it, or choose another output")


def check_writable(path: Path) -> None:
    """Raise at a read-only file too, which the system would let a rename replace."""
    if any(parent.is_file() for parent in path.parents):
        raise NotADirectoryError(errno.ENOTDIR, os.strerror(errno.ENOTDIR), str(path))
    # The superuser has access to everything.
    if path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & stat.S_IWUSR):
        raise VmweError(f"{path} is read-only; choose another output")
