"""How the words of a language relate to the lemmas that entries are made of."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import Any

from ...languages import MULTILINGUAL, Conventions, conventions
from .clitics import split_clitics
from .inflections import SHORTEST_STEM, Inflections

UD_VERBS = ("VERB", "AUX")
NOUN = "NOUN"
LONGEST_ENDING = 6

_NEVER_REFLEXIVE = ("ADP", "DET", "NOUN", "VERB")
# A short word with one of these tags is seldom a verb, though "para" and "une" can be.
_SMALL_WORD = 4
_CLOSED_TAGS = frozenset({"ADP", "CCONJ", "DET", "NUM", "PUNCT", "SCONJ"})
_INFLECTED_TAGS = frozenset({*UD_VERBS, NOUN, "ADJ"})

Reading = tuple[str, ...]
"""The lemmas that one word holds: its own, or a verb's and those of what is fused to it."""


@dataclass
class WordForms:
    lang: str = MULTILINGUAL
    verb_tags: Sequence[str] = UD_VERBS
    verb_last: bool = False
    reflexives: Sequence[str] = ()
    """The forms of the reflexive pronoun. The first is the lemma of all."""
    particles: Sequence[str] = ()
    """Separable prefixes, longest first."""
    contractions: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Tokens that the training files split into words: "au" -> ["à", "le"]."""
    lemmas: Mapping[str, str] = field(default_factory=dict)
    """The usual lemma of each inflected form."""
    endings: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The ending of an inflected verb -> the endings that its lemma may have."""
    counts: Mapping[str, int] = field(default_factory=dict)
    """How often the corpus has each lemma that it has more than once."""
    stems: Mapping[str, str] = field(default_factory=dict)
    """Where there are separable prefixes, each verb form without one -> its lemma without one."""
    mostly_nouns: Sequence[str] = ()
    """Lemmas that can be verbs, but seldom are."""
    inflections: Inflections = field(default_factory=Inflections)
    """Empty where the parse is given, or the language has no lemma table."""

    @classmethod
    def of_language(cls, lang: str) -> "WordForms":
        known = conventions(lang)
        return cls(
            lang,
            verb_last=known.verb_last,
            reflexives=known.reflexives,
            particles=longest_first(known.particles),
        )

    def __getstate__(self) -> dict[str, Any]:
        """Without the caches, so that a job which resumes knows its forms again."""
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    def to_dict(self) -> dict[str, Any]:
        return self.__getstate__() | {"inflections": self.inflections.to_dict()}

    @classmethod
    def from_dict(cls, values: dict[str, Any]) -> "WordForms":
        table = Inflections(**values.pop("inflections", {}))
        return cls(**values, inflections=table)

    @cached_property
    def conventions(self) -> Conventions:
        return conventions(self.lang)

    def lemma(self, form: str, lemma: str) -> str:
        return lemma or self.lemmas.get(form, form)

    def parts(self, form: str, lemma: str, tag: str) -> Reading:
        """The likeliest reading of a word."""
        return self.readings(form, lemma, tag)[0]

    def readings(self, form: str, lemma: str, tag: str) -> list[Reading]:
        """By the annotation and by the lemma table, the likeliest first."""
        if form[-1:] == "." and len(form) > SHORTEST_STEM and form[:-1].isalpha():
            # A tokenizer takes the Dutch "mand." for an abbreviation, even at a sentence's end.
            return [(lemma or form,), *self.readings(form[:-1], "", tag)]
        annotated = self._as_annotated(form, lemma, tag)
        if not self.inflections or (tag in _CLOSED_TAGS and len(form) <= _SMALL_WORD):
            return [annotated]
        listed = self._as_listed(form, tag)
        if tag in _INFLECTED_TAGS and annotated not in listed:
            is_verb = tag in self.verb_tags
            for reading in listed:
                if self.is_verb(reading[0]) == is_verb:
                    return [reading, *listed, annotated]
        return [annotated, *listed]

    def is_verb(self, lemma: str) -> bool:
        return lemma in self.inflections.verbs

    def split_verb(self, word: str) -> Reading:
        """A verb as dictionaries write it: "aufgeben", "darse", "andarsene"."""
        if not self.is_verb(word):
            hosts = split_clitics(word, self.lang)
            infinitives = [h for h in hosts if h[0].endswith(self.conventions.infinitive_endings)]
            for host, clitics in sorted(infinitives, key=lambda h: not self.is_verb(h[0])):
                return host, *(self.pronoun(c) if self._is_third(c) else c for c in clitics)
        return self.split_particle(word)

    def split_particle(self, lemma: str) -> Reading:
        if not (particles := self._particles_of(lemma)):
            return (lemma,)
        splits: list[Reading] = [(lemma.removeprefix(p), p) for p in particles]
        known = [split for split in splits if self.is_verb(split[0])]
        return (known or [s for s in splits if len(s[0]) > SHORTEST_STEM] or [(lemma,)])[0]

    def pronoun(self, form: str) -> str:
        return self.reflexives[0] if form in self.reflexives else form

    def is_fusible(self, lemma: str) -> bool:
        """Whether it can be written as one word with a verb."""
        return lemma in self._fusible

    def key_of(self, parts: Sequence[str]) -> str:
        """What a single word is looked up by, if it holds these lemmas."""
        verb, *others = parts
        if others and others[0] in self.particles:
            return others[0] + verb
        return " ".join([verb, *sorted(others)])

    def guesses(self, form: str) -> list[str]:
        """Lemmas that a form may have by its ending, whatever the lemmatizer says."""
        guesses, endings = [form, self.lemmas.get(form, form)], self.endings
        for cut in range(SHORTEST_STEM, len(form))[-LONGEST_ENDING:]:
            if form[cut:] in endings:
                guesses += map(form[:cut].__add__, endings[form[cut:]])
        return guesses

    def _particles_of(self, word: str) -> Sequence[str]:
        """Those that it starts with, longest first."""
        alike = self._particles_by_beginning.get(word[:2])
        return [*filter(word.startswith, alike)] if alike else ()

    @cached_property
    def _particles_by_beginning(self) -> dict[str, list[str]]:
        return {p[:2]: [q for q in self.particles if q[:2] == p[:2]] for p in self.particles}

    @cached_property
    def _fusible(self) -> frozenset[str]:
        known = self.conventions
        is_apart = known.reflexives and known.enclitic is None
        spelt_out = (word for c in known.clitics for word in known.readings.get(c, "").split())
        pronouns = [*known.clitics, *(() if is_apart else self.reflexives)]
        return frozenset([*self.particles, *pronouns, *(spelt_out if is_apart else ())])

    def _as_annotated(self, form: str, lemma: str, tag: str) -> Reading:
        if form in self.reflexives and tag not in _NEVER_REFLEXIVE:
            return (self.reflexives[0],)
        lemma = self.lemma(form, lemma)
        stem, _, clitic = form.rpartition("-")
        if stem and clitic in self.reflexives:
            verb = lemma.split()[0] if " " in lemma else self.lemmas.get(stem, stem)
            return verb, self.reflexives[0]
        is_verb = tag in self.verb_tags
        if self.stems and (is_verb or tag == "ADJ") and (separated := self._separate(form, lemma)):
            return separated
        if not is_verb:
            return (lemma,)
        if " " in lemma and " " not in form:
            verb = lemma.split()[0]
            is_reflexive = self.conventions.enclitic == "" and form.endswith(tuple(self.reflexives))
            return (verb, self.reflexives[0]) if is_reflexive else (verb,)
        return self._with_own_particle(form, lemma)

    def _as_listed(self, form: str, tag: str) -> list[Reading]:
        lemmas = self.inflections.lemmas(form)
        found = [
            self._with_own_particle(form, lemma) if self.is_verb(lemma) else (lemma,)
            for lemma in lemmas
        ]
        if not lemmas and self.particles:
            found += (
                (verb, particle)
                for particle in self._particles_of(form)
                for verb in self._verbs_of(form.removeprefix(particle))
            )
        for host, clitics in split_clitics(form, self.lang) if self.conventions.clitics else ():
            found += product(self._verbs_of(host), *map(self._as_clitic, clitics))
        # The table may list a verb's form only as an adjective's.
        if tag in self.verb_tags and not any(self.is_verb(reading[0]) for reading in found):
            found += zip(filter(self.is_verb, self.guesses(form)))
        return found

    def _as_clitic(self, form: str) -> Iterable[str]:
        """The "ce" in "farcela" may be a reflexive, itself, or "ci"."""
        others = filter(self.is_fusible, self.conventions.readings.get(form, "").split())
        return dict.fromkeys([self.pronoun(form), form, *others])

    def _is_third(self, pronoun: str) -> bool:
        return self.conventions.persons.get(pronoun) == "3"

    def _verbs_of(self, form: str) -> list[str]:
        lemmas = self.inflections.lemmas(form) + self.conventions.readings.get(form, "").split()
        return list(filter(self.is_verb, lemmas))

    def _with_own_particle(self, form: str, lemma: str) -> Reading:
        """A lemmatizer may give "bel" the lemma "opbellen", for a particle that stands apart."""
        parts = self.split_particle(lemma)
        return parts if len(parts) == 1 or form.startswith(parts[1]) else parts[:1]

    def _separate(self, form: str, lemma: str) -> tuple[str, str] | None:
        """A known verb and its prefix. Lemmatizers often fail on "ausgebrochenes"."""
        if form in self.stems:
            return None
        infixes = self.conventions.infixes
        for particle in self._particles_of(form):
            rest = form.removeprefix(particle)
            # A participle may be declined like an adjective.
            participle = rest.rstrip("mnrs").removesuffix("e")
            bare = (rest, participle, participle.removesuffix("d"))
            stems = [*bare, *(s.removeprefix(infix) for s in bare for infix in infixes)]
            guesses = (guess for stem in stems for guess in self.guesses(stem))
            for stem in (lemma.removeprefix(particle), *stems, *guesses):
                if stem in self.stems and len(self.stems[stem]) > SHORTEST_STEM:
                    return self.stems[stem], particle
        return None


def longest_first(words: Sequence[str] | set[str]) -> list[str]:
    return sorted(words, key=lambda word: (-len(word), word))
