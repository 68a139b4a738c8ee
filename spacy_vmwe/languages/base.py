"""What a language's module may say. All words are in lower case."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True, kw_only=True)
class ParserScheme:
    """How spaCy's pipelines for the language depart from Universal Dependencies.

    In all of them a preposition heads its `complement`, and is a `preposition:noun`,
    `preposition:verb` or `preposition:agent`. A copula heads its `predicate`.
    """

    signature: tuple[str, ...]
    """Relations by which a model of this scheme is known."""
    labels: Mapping[str, str]
    """By a UD relation, alone or with a form, a head's tag or a tag: "amod >NOUN"."""
    tags: Mapping[str, str] = field(default_factory=dict)
    """By the same keys."""
    auxiliary_is_head: bool = False
    """Whether it heads its `verb`."""
    conjunction_is_head: bool = False
    gerund_ending: str = ""
    """Before such a verb, a conjunction counts as a preposition: "by going"."""
    contractions: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True, kw_only=True)
class Conventions:
    # Pronouns
    reflexives: tuple[str, ...] = ()
    """The forms of the reflexive pronoun, the dictionary's first."""
    persons: Mapping[str, str] = field(default_factory=dict)
    """The person of each reflexive and subject pronoun: 1s, 2s, 1p, 2p or 3."""
    always_reflexive: tuple[str, ...] = ()
    """The forms that are never plain objects, as "me" is in "il me voit"."""
    dummy_subjects: tuple[str, ...] = ()
    """After one, an entry has its verb inflected: "il faut"."""
    clitics: tuple[str, ...] = ()
    """Pronouns that are written as one word with a verb: "me" and "lo" in "dámelo"."""
    lost_endings: Mapping[str, str] = field(default_factory=dict)
    """What a verb may lose before each clitic, or before any ("*"): "e" in "darmi"."""
    attached: tuple[str, ...] = ()
    """Words that a hyphen or an apostrophe joins to the one before."""

    # Other words
    contractions: Mapping[str, str] = field(default_factory=dict)
    """Two words that text has as one, though corpora split them: "zu der" is "zur"."""
    particles: tuple[str, ...] = ()
    """Separable prefixes."""
    adverbs: tuple[str, ...] = ()
    """Particles and pronouns that follow a verb, and mark one in an entry: "back up"."""
    infixes: tuple[str, ...] = ()
    """What stands between such a prefix and its verb: "auf-ge-geben"."""
    readings: Mapping[str, str] = field(default_factory=dict)
    """What else a form stands for, which no lemma table says: "del" for "di"."""
    possessives: tuple[str, ...] = ()
    """Those of a headword, which stand for any person's: "garder son calme"."""
    other_possessives: tuple[str, ...] = ()
    articles: tuple[str, ...] = ()
    """Indefinite articles, which vary in "take a walk"."""
    determiners: tuple[str, ...] = ()
    """The others that a light verb's headword may have."""
    infinitive_endings: tuple[str, ...] = ()
    passive_auxiliary: str | None = None
    """Where the pipeline's labels do not mark the passive."""
    linking_prepositions: tuple[str, ...] = ()
    """Those for "from", "to" and "of", with which no term starts."""

    parser_scheme: ParserScheme | None = None
    """None where spaCy's pipelines follow Universal Dependencies."""

    # Spelling
    respelt: Mapping[str, str] = field(default_factory=dict)
    """Letters that people type in place of the right ones."""
    after_comma: tuple[str, ...] = ()
    """Words before which a parser needs the comma that chat leaves out."""
    no_comma_after: tuple[str, ...] = ()

    # Dictionaries
    verb_last: bool = False
    enclitic: str | None = None
    """What joins the reflexive to the infinitive before it: "-" in "queixar-se"."""
    reflexive_follows: bool = False
    """Whether it stands after the verb as a word of its own: "bać się"."""
    elided: str | None = None
    """The reflexive before a vowel."""
    vowels: str = ""
    infinitive: str | None = None
    """What lists may put before a verb."""
    prints_infinitive: bool = False
    """Whether headwords have that word too."""
    slots: tuple[str, ...] = ()
    """Placeholders in an entry, such as "someone"."""
    slot_markers: tuple[str, ...] = ()
    """Words before a placeholder that a pronoun does without: "a alguien", but "me"."""
    declines_nouns: bool = False
    """Whether an entry's noun changes with its place in the sentence: "decyzję", "decyzja"."""
    shorthand: Mapping[str, str] = field(default_factory=dict)
    """Words of an entry, spelt out: "it's" is "it +be", where the plus marks the verb."""


def words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


def by_key(groups: Mapping[str, str]) -> dict[str, str]:
    """From {"neg": "advmod not, advmod n't"} to {"advmod not": "neg", "advmod n't": "neg"}."""
    return {key: name for name, keys in groups.items() for key in keys.split(", ")}


def by_word(groups: Mapping[str, str]) -> dict[str, str]:
    """From {"di": "del della"} to {"del": "di", "della": "di"}. Spaces join a word's groups."""
    found: dict[str, str] = {}
    for name, members in groups.items():
        for word in members.split():
            found[word] = f"{found.get(word, '')} {name}".lstrip()
    return found
