"""Tell whether a model of release 0.1.0, which recorded no checksum of its lexicon, was edited."""

import json
import zlib
from contextlib import suppress
from pathlib import Path

_EDITABLE = ("meta.json", "lexicon.jsonl")
_SECONDS_TO_SAVE = 0.1


def unedited_files(folder: Path) -> list[str]:
    """All the model's files if they were saved at one moment and still agree, or else none."""
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        meta, lexicon = ((folder / name).read_bytes() for name in _EDITABLE)
        checksums = json.loads(meta)["checksums"]
        names = [*checksums, *_EDITABLE]
        times = [(folder / name).stat().st_mtime for name in names]
        # A copy has new times, but an entry typed by hand has no counts and no judge of its own.
        sources = {"dictionary", "user"} if "user-classifier.json" in checksums else {"dictionary"}
        entries = map(json.loads, lexicon.splitlines())
        if (
            max(times) - min(times) < _SECONDS_TO_SAVE
            and all(zlib.crc32((folder / n).read_bytes()) == c for n, c in checksums.items())
            and all(entry.get("source") in sources or "profile" in entry for entry in entries)
        ):
            return names
    return []
