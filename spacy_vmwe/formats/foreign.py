"""Formats that people may take for text, and what to do with each."""

from pathlib import Path

from ..errors import InputError

_AS_TEXT = "save it as plain text"
_BINARY = {
    ".docx .doc": ("a Word document", _AS_TEXT),
    ".odt .pages": ("a word processor's document", _AS_TEXT),
    ".pptx .ppt .odp": ("a presentation", _AS_TEXT),
    ".xlsx .xls .xlsm": ("an Excel workbook", "save it as CSV UTF-8"),
    ".ods .numbers": ("a spreadsheet", "save it as CSV"),
    ".pdf": ("a PDF", "extract its text, as pdftotext does"),
    ".epub .mobi": ("an e-book", _AS_TEXT),
    ".xz .lzma .bz2 .zst .lz4": ("compressed", "decompress it, or compress it with gzip"),
    ".zip .tar .tgz .7z .rar": ("an archive", "unpack it"),
    ".parquet .arrow .feather": ("a binary table", "export it as JSONL or CSV"),
    ".png .jpg .jpeg .gif .mp3 .mp4 .mkv": ("a picture or a recording", "leave it out"),
}
_MARKUP = {
    ".html .htm .xhtml": ("HTML", "extract its text"),
    ".xml .tmx .tbx": ("XML", "extract its text"),
    ".rtf": ("RTF", _AS_TEXT),
    ".ass .ssa": ("SubStation subtitles", "convert them to .srt"),
}
# How a file starts, for one that is piped in or misnamed.
_SIGNATURES = {
    b"%PDF-": _BINARY[".pdf"],
    b"PK\x03\x04": ("a zip archive, as Word and Excel files are", f"unpack it, or {_AS_TEXT}"),
    b"\xd0\xcf\x11\xe0": ("an old Word or Excel file", _AS_TEXT),
    b"\x1f\x8b": ("compressed with gzip", "decompress it, or end its name in .gz"),
    b"\xfd7zXZ": ("compressed with xz", "decompress it"),
    b"BZh91AY": ("compressed with bzip2", "decompress it"),
    b"\x28\xb5\x2f\xfd": ("compressed with zstd", "decompress it"),
}
SIGNATURE_BYTES = max(map(len, _SIGNATURES))
BINARY_EXTENSIONS = frozenset(" ".join(_BINARY).split())


class ForeignError(InputError):
    """A whole file is in a format that is not read."""


def refuse_signature(path: Path, start: bytes) -> None:
    for signature, (name, advice) in _SIGNATURES.items():
        if start.startswith(signature):
            raise ForeignError.at(path, 1, f"this is {name}, not plain text; {advice}")


def refuse_binary(path: Path, extension: str) -> None:
    _refuse(path, extension, _BINARY)


def refuse_foreign(path: Path, extension: str) -> None:
    """Markup decodes well, but its tags would pass for words."""
    _refuse(path, extension, _BINARY | _MARKUP)


def _refuse(path: Path, extension: str, formats: dict[str, tuple[str, str]]) -> None:
    for extensions, (name, advice) in formats.items():
        if extension in extensions.split():
            problem = f"a {extension} file is {name}, not plain text; {advice}"
            raise ForeignError.at(path, 1, problem)
