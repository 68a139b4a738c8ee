"""The environment of every page's template, which extends base.html."""

from functools import cache

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from .categories import describe


@cache
def templates(package: str = __package__) -> Environment:
    """Those in a package's templates folder, and the ones that all pages share."""
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader(__package__)]),
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        undefined=StrictUndefined,
    )
    environment.filters |= {"described": describe, "counted": _counted}
    return environment


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
