"""A shard's result as bytes. They may wait on disk, so reading them builds values and no more."""

import gzip
import io
import pickle
from dataclasses import is_dataclass
from typing import Any

_PACKAGE = "spacy_vmwe."
_CONTAINERS = {
    ("collections", "Counter"),
    ("numpy", "dtype"),
    ("numpy", "ndarray"),
    ("numpy._core.multiarray", "_reconstruct"),
    ("numpy._core.multiarray", "scalar"),
    ("numpy._core.numeric", "_frombuffer"),
}


def dumps(result: Any) -> bytes:
    return gzip.compress(pickle.dumps(result), compresslevel=1)


def loads(data: bytes) -> Any:
    """Built-in values, Counters, arrays, and this package's dataclasses and named tuples."""
    return _ValuesOnly(io.BytesIO(gzip.decompress(data))).load()


class _ValuesOnly(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if (module, name) in _CONTAINERS:
            return super().find_class(module, name)
        if module.startswith(_PACKAGE) and name.isidentifier():
            found = super().find_class(module, name)
            is_ours = isinstance(found, type) and found.__module__ == module
            if is_ours and (is_dataclass(found) or issubclass(found, tuple)):
                return found
        raise pickle.UnpicklingError(f"a shard's result cannot hold {module}.{name}")
