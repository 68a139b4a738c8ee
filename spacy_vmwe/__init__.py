"""Find verbal multiword expressions with spaCy.

The `vmwe` component needs no import. The functions here show, explain and use its results.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import VmweError

if TYPE_CHECKING:
    from .component.finder import VmweFinder
    from .component.units import lemmas, records
    from .inspection.explanation import explain
    from .inspection.inventory import entries, info
    from .views.notebook import render

__all__ = ["VmweError", "VmweFinder", "entries", "explain", "info", "lemmas", "records", "render"]

# Every `spacy.blank()` and every command imports this module, so these wait until they are used.
_HOMES = {
    "VmweFinder": ".component.finder",
    "entries": ".inspection.inventory",
    "explain": ".inspection.explanation",
    "info": ".inspection.inventory",
    "lemmas": ".component.units",
    "records": ".component.units",
    "render": ".views.notebook",
}

# Hidden from type checkers, which would take any misspelt name for one of these.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_HOMES[name], __name__), name)


def __dir__() -> list[str]:
    return __all__
