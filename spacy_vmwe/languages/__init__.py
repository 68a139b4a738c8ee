"""The little that a corpus cannot teach: how a language's dictionaries write expressions.

A language that is not listed here works too. Its reflexives, particles and word order are
learnt from the training corpus.
"""

from dataclasses import dataclass

MULTILINGUAL = "xx"


@dataclass(frozen=True, slots=True)
class Conventions:
    reflexives: tuple[str, ...] = ()
    """The forms of the reflexive pronoun, the dictionary's first."""
    enclitic: str | None = None
    """What joins the reflexive to the infinitive before it: "-" in "queixar-se"."""
    elided: str | None = None
    """The reflexive before a vowel."""
    particles: tuple[str, ...] = ()
    """Separable prefixes."""
    verb_last: bool = False
    slots: tuple[str, ...] = ()
    """Placeholders in an entry, such as "someone"."""
    articles: tuple[str, ...] = ()
    """Indefinite articles, which vary in "take a walk"."""
    infinitive: str | None = None
    """What lists may put before a verb."""


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


_CONVENTIONS = {
    "de": Conventions(
        reflexives=_words("sich mich dich uns euch mir dir"),
        particles=_words(
            "ab an auf aus bei dar durch ein entgegen fest fort frei her heran heraus herbei herum"
            " hervor hin hinaus hinzu hoch los mit nach nieder statt teil um unter vor voran voraus"
            " vorbei weg weiter wieder zu zurück zusammen"
        ),
        verb_last=True,
        slots=_words("jemand jemanden jemandem jemandes etwas jdn jdm jds jmdn jmdm jmds etw"),
        articles=_words("ein eine einen"),
    ),
    "en": Conventions(
        reflexives=_words(
            "oneself myself yourself himself herself itself ourselves yourselves themselves"
        ),
        enclitic=" ",
        slots=_words(
            "someone somebody something someone's somebody's something's one's sb sth sb's"
        ),
        articles=_words("a an"),
        infinitive="to",
    ),
    "es": Conventions(
        reflexives=_words("se me te nos os"),
        enclitic="",
        slots=_words("alguien algo"),
        articles=_words("un una"),
    ),
    "fr": Conventions(
        reflexives=_words("se s' me m' te t' nous vous toi -toi -nous -vous"),
        elided="s'",
        slots=(*_words("quelqu'un qqn qqch qn qch"), "quelque chose"),
        articles=_words("un une"),
    ),
    "it": Conventions(
        reflexives=_words("si mi ti ci vi s'"),
        slots=_words("qualcuno qualcosa"),
        articles=_words("un uno una un'"),
    ),
    "nl": Conventions(
        reflexives=_words("zich me je ons"),
        particles=_words("aan af bij door in mee na om op over terug toe uit voor weg"),
        verb_last=True,
        slots=_words("iemand iemands iets"),
        articles=("een",),
    ),
    "pt": Conventions(
        reflexives=_words("se me te nos vos"),
        enclitic="-",
        slots=_words("alguém algo"),
        articles=_words("um uma"),
    ),
}


def is_described(lang: str) -> bool:
    return lang in _CONVENTIONS


def conventions(lang: str) -> Conventions:
    return _CONVENTIONS.get(lang, Conventions())
