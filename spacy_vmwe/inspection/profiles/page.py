"""Variability profiles as one searchable page."""

from collections.abc import Iterator, Sequence

from ...views.html import direction, language_tag
from ...views.templating import templates
from .profile import Profile


def to_page(
    profiles: Sequence[Profile], sources: Sequence[str], lines: int, lang: str = ""
) -> Iterator[str]:
    """With at most `lines` concordance lines for each expression."""
    template = templates(__package__).get_template("profiles.html")
    return template.generate(
        profiles=profiles,
        sources=sources,
        limit=lines,
        spellings=_spellings,
        lang=language_tag(lang),
        direction=direction(" ".join(profile.entry.canonical for profile in profiles)),
        categories=sorted({name for profile in profiles for name in profile.categories}),
    )


def _spellings(profile: Profile) -> list[list[str]]:
    """For the search: each of its lemmas, with that lemma's forms."""
    return [[lemma, *forms] for lemma, forms in profile.inflections.items()]
