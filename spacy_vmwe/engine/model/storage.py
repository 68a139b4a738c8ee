"""A model's files, in a folder or in a saved pipeline. They hold data only, never code."""

from collections.abc import Mapping
from pathlib import Path

import srsly

from ...errors import ModelError
from ...formats.outputs import check_folder, replacing_folder
from ...languages import MULTILINGUAL
from .unedited import unedited_files

FORMAT = 2
META = "meta.json"
LEXICON = "lexicon.jsonl"
WORDS = "words.json"
TEMPLATES = "templates.json"
JUDGE = "classifier"
HEAD = "context"
_FORMAT_1_JUDGE = "user-classifier"

_NAMES = (
    *(META, LEXICON, WORDS, TEMPLATES),
    *(part + suffix for part in (JUDGE, HEAD, _FORMAT_1_JUDGE) for suffix in (".json", ".npz")),
)
_BUNDLED = Path(__file__).parents[2] / "models"


def bundled_languages() -> list[str]:
    return sorted(meta.parent.name for meta in _BUNDLED.glob(f"*/{META}"))


def locate(name: str | Path) -> Path:
    """The folder of a trained model, or of the bundled model for a language code."""
    path = Path(name).expanduser()
    if isinstance(name, str) and name in bundled_languages():
        return _BUNDLED / name
    # A saved pipeline keeps the model in the component's folder.
    for folder in (path / "vmwe", path):
        if (folder / LEXICON).is_file() or (folder == path and (path / META).is_file()):
            return folder
    raise missing(f"there is no model {str(name)!r}")


def missing(problem: str) -> ModelError:
    languages = ", ".join(lang for lang in bundled_languages() if lang != MULTILINGUAL)
    return ModelError(
        f"{problem}: as the model, name a folder written by `spacy-vmwe train` or a bundled "
        f"language ({languages}); or give a lexicon of your own"
    )


def read_folder(folder: Path) -> dict[str, bytes]:
    return {name: (folder / name).read_bytes() for name in _NAMES if (folder / name).is_file()}


def check_destination(folder: Path) -> None:
    """Saving replaces the whole folder, so it must hold nothing but an unedited model."""
    check_folder(folder, unedited_files)


def write_folder(files: Mapping[str, bytes], folder: Path) -> None:
    with replacing_folder(folder, unedited_files) as scratch:
        for name, content in files.items():
            (scratch / name).write_bytes(content)


def pack(files: Mapping[str, bytes]) -> bytes:
    return bytes(srsly.msgpack_dumps(files))


def unpack(data: bytes) -> dict[str, bytes]:
    try:
        return dict(srsly.msgpack.unpackb(data, raw=False, object_hook=None))
    except (ValueError, TypeError) as error:
        raise ModelError(f"these bytes are not a model, or a damaged one ({error})") from None
