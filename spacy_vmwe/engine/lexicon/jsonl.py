"""A model's lexicon as text, which people may edit: one JSON object a line."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from functools import cache

from pydantic import TypeAdapter, ValidationError

from ...errors import InputError
from .entries import Entry


def write_entries(entries: Iterable[Entry]) -> str:
    tables = [field.name for field in fields(Entry) if field.default_factory is dict]
    lines = (
        _adapter().dump_json(
            entry,
            exclude_defaults=True,
            exclude={name for name in tables if not getattr(entry, name)},
        )
        for entry in entries
    )
    return "".join(f"{line.decode()}\n" for line in lines)


def read_entries(text: str, name: str) -> Iterator[Entry]:
    """Blank lines and lines that start with # are skipped."""
    validate = _adapter().validator.validate_json
    for number, line in enumerate(text.split("\n"), 1):
        if line.lstrip()[:1] not in "#":
            try:
                yield validate(line)
            except ValidationError as error:
                raise InputError.at(name, number, f"bad lexicon entry: {cause(error)}") from None


def cause(error: ValidationError) -> str:
    first = error.errors()[0]
    problem = first["msg"].removeprefix("Value error, ")
    return ": ".join([*map(str, first["loc"][:1]), problem[0].lower() + problem[1:]])


@cache
def _adapter() -> TypeAdapter[Entry]:
    return TypeAdapter(Entry)
