"""Variability profiles as one searchable page."""

from collections.abc import Iterator, Sequence

from jinja2 import Environment, PackageLoader

from ...views.html import direction
from .profile import Profile


def to_page(profiles: Sequence[Profile], sources: Sequence[str], lines: int) -> Iterator[str]:
    """With at most `lines` concordance lines for each expression."""
    environment = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("page.html").generate(
        profiles=profiles,
        sources=sources,
        limit=lines,
        direction=direction(" ".join(profile.entry.canonical for profile in profiles)),
        categories=sorted({name for profile in profiles for name in profile.categories}),
    )
