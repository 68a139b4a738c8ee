"""Take pronouns off a verb that is written as one word with them."""

import re
from collections.abc import Iterator
from functools import cache

from ...languages import conventions

_MOST_CLITICS = 2
_SHORT = 4
_UNSTRESSED = str.maketrans("áéêíóôú", "aeeioou")


def split_clitics(form: str, lang: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """What may be a verb form and its clitics: "sienta" and "te" in "siéntate"."""
    known = conventions(lang)
    for host, clitics in _cut(form, lang):
        # A short imperative doubles the clitic's consonant: "dammi".
        undoubled = host.removesuffix(clitics[0][0]) if len(host) <= _SHORT else host
        lost = known.lost_endings.get(clitics[0], known.lost_endings.get("*", "")).split()
        for bare in dict.fromkeys([host, host.translate(_UNSTRESSED), undoubled]):
            yield from ((bare + ending, clitics) for ending in ("", *lost))


def _cut(form: str, lang: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    known = conventions(lang)
    if known.enclitic:
        # The verb's own ending may come last: "queixar-se-á".
        host, *rest = form.split(known.enclitic)
        if rest and rest[0] in known.clitics:
            yield host, tuple(word for word in rest if word in known.clitics)
    elif form.endswith(known.clitics):
        for pattern in _patterns(lang):
            if match := pattern.fullmatch(form):
                yield match[1], match.groups()[1:]


@cache
def _patterns(lang: str) -> list[re.Pattern[str]]:
    clitic = f"({'|'.join(conventions(lang).clitics)})"
    return [re.compile("(..+?)" + clitic * count) for count in range(1, _MOST_CLITICS + 1)]
