"""How the words of a language relate to the lemmas that entries are made of."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from ...expression import Expression
from ...languages import MULTILINGUAL, conventions, is_described
from ...parsing.parse import Parse

UD_VERBS = ("VERB", "AUX")
NOUN = "NOUN"

_NEVER_REFLEXIVE = ("ADP", "DET", "NOUN", "VERB")
_SHORTEST_STEM = 3
# What stands between a separable prefix and its verb: "auf-ge-geben", "auf-zu-geben".
_INFIXES = ("ge", "zu")
LONGEST_ENDING = 6
# How many different words must show a particle, or an inflection, before it is believed.
_PARTICLE_SUPPORT = 3
_ENDING_SUPPORT = 8

Occurrences = Sequence[tuple[Parse, Expression]]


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

    @classmethod
    def of_language(cls, lang: str) -> "WordForms":
        known = conventions(lang)
        return cls(
            lang,
            verb_last=known.verb_last,
            reflexives=known.reflexives,
            particles=_longest_first(known.particles),
        )

    @classmethod
    def learn(
        cls,
        parses: Sequence[Parse],
        occurrences: Occurrences,
        lang: str,
        contractions: Mapping[str, Sequence[str]],
    ) -> "WordForms":
        forms = cls.of_language(lang)
        words: Counter[tuple[str, str, str]] = Counter()
        for parse in parses:
            words.update(zip(parse.forms, parse.lemmas, parse.tags, strict=True))
        forms.contractions = contractions
        forms.verb_tags = _verb_tags(occurrences)
        forms.lemmas = _usual_lemmas(words)
        forms.endings = _endings({(f, lemma) for f, lemma, tag in words if tag in forms.verb_tags})
        forms.reflexives = forms.reflexives or _reflexives(occurrences, forms.verb_tags)
        forms.particles = _longest_first({*forms.particles, *_particles(occurrences)})
        forms.stems = _stems(words, forms) if forms.particles else {}
        if not is_described(lang):
            forms.verb_last = _verb_comes_last(occurrences, forms.verb_tags)
        counts: Counter[str] = Counter()
        for (form, lemma, _), count in words.items():
            counts[forms.lemma(form, lemma)] += count
        forms.counts = {lemma: n for lemma, n in counts.items() if n > 1 and lemma.isalpha()}
        return forms

    def to_dict(self) -> dict[str, Any]:
        return dict(vars(self))

    def lemma(self, form: str, lemma: str) -> str:
        return lemma or self.lemmas.get(form, form)

    def parts(self, form: str, lemma: str, tag: str) -> tuple[str, ...]:
        """The lemmas that a word holds: its own, or a verb's and that of what is fused to it."""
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
            return (verb, self.reflexives[0]) if form.endswith(tuple(self.reflexives)) else (verb,)
        return self.split_particle(lemma)

    def split_particle(self, lemma: str) -> tuple[str, ...]:
        for particle in self.particles:
            if lemma.startswith(particle) and len(lemma) > len(particle) + _SHORTEST_STEM:
                return lemma.removeprefix(particle), particle
        return (lemma,)

    def fuse(self, verb: str, other: str) -> str | None:
        """The lemma of a single word that holds both, if there can be one."""
        if other in self.particles:
            return other + verb
        return f"{verb} {other}" if other in self.reflexives else None

    def guesses(self, form: str) -> list[str]:
        """Lemmas that a form may have, whatever the lemmatizer says."""
        guesses, endings = [form, self.lemmas.get(form, form)], self.endings
        for cut in range(_SHORTEST_STEM, len(form))[-LONGEST_ENDING:]:
            if form[cut:] in endings:
                guesses += map(form[:cut].__add__, endings[form[cut:]])
        return guesses

    def _separate(self, form: str, lemma: str) -> tuple[str, str] | None:
        """A known verb and its prefix. Lemmatizers often fail on "ausgebrochenes"."""
        if form in self.stems:
            return None
        for particle in filter(form.startswith, self.particles):
            rest = form.removeprefix(particle)
            # A participle may be declined like an adjective.
            participle = rest.rstrip("mnrs").removesuffix("e")
            bare = (rest, participle, participle.removesuffix("d"))
            stems = [*bare, *(stem[2:] for stem in bare if stem.startswith(_INFIXES))]
            guesses = (guess for stem in stems for guess in self.guesses(stem))
            for stem in (lemma.removeprefix(particle), *stems, *guesses):
                if stem in self.stems and len(self.stems[stem]) > _SHORTEST_STEM:
                    return self.stems[stem], particle
        return None


def most_common(values: Iterable[str]) -> str:
    return Counter(values).most_common(1)[0][0]


def _longest_first(words: Iterable[str]) -> list[str]:
    return sorted(words, key=lambda word: (-len(word), word))


def _verb_tags(occurrences: Occurrences) -> Sequence[str]:
    """In a tag set of its own, a corpus's verbs have the tag that most expressions hold."""
    tags = [tag for parse, e in occurrences for tag in sorted({parse.tags[i] for i in e.members})]
    return UD_VERBS if UD_VERBS[0] in tags or not any(tags) else (most_common(filter(None, tags)),)


def _usual_lemmas(words: Counter[tuple[str, str, str]]) -> dict[str, str]:
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for (form, lemma, _), count in words.items():
        if lemma and not any(map(str.isdigit, form)):
            # A lemmatizer that fails leaves the form, so its other answers weigh more.
            votes[form][lemma] += count if lemma == form else 2 * count
    usual = {form: lemmas.most_common(1)[0][0] for form, lemmas in votes.items()}
    return {form: lemma for form, lemma in usual.items() if lemma != form}


def _stems(words: Counter[tuple[str, str, str]], forms: WordForms) -> dict[str, str]:
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    shown: dict[str, set[str]] = defaultdict(set)
    for (form, lemma, tag), count in words.items():
        if lemma and tag in forms.verb_tags:
            verb, *prefix = forms.split_particle(lemma)
            stem = form.removeprefix("".join(prefix))
            if forms.split_particle(stem) == (stem,):
                votes[stem][verb] += count
                shown[verb].add(form)
    # A lemma that only one form has is often that form, left as it was.
    usual = {stem: verbs.most_common(1)[0][0] for stem, verbs in votes.items()}
    stems = {stem: verb for stem, verb in usual.items() if len(shown[verb]) > 1}
    return {verb: verb for verb in stems.values()} | stems


def _endings(verbs: set[tuple[str, str]]) -> dict[str, list[str]]:
    rewrites: Counter[tuple[str, str]] = Counter()
    for form, lemma in verbs:
        shared = takewhile(lambda pair: pair[0] == pair[1], zip(form[:-1], lemma, strict=False))
        stem = len(list(shared))
        if stem >= _SHORTEST_STEM and form != lemma:
            rewrites[form[stem:], lemma[stem:]] += 1
    endings = defaultdict(list)
    for (inflected, cited), support in sorted(rewrites.items()):
        if support >= _ENDING_SUPPORT:
            endings[inflected].append(cited)
    return dict(endings)


def _reflexives(occurrences: Occurrences, verb_tags: Sequence[str]) -> list[str]:
    """The words that expressions mostly use as the pronoun of a reflexive verb."""
    reflexive: Counter[str] = Counter()
    anywhere: Counter[str] = Counter()
    for parse, (members, category, *_) in occurrences:
        anywhere.update(parse.forms[i] for i in members)
        if "IRV" in category and len(members) == 2:
            pronoun = min(members, key=lambda i: (parse.tags[i] in verb_tags, len(parse.forms[i])))
            reflexive[parse.forms[pronoun]] += 1
    found = [form for form, n in reflexive.most_common() if n > 1 and 2 * n > anywhere[form]]
    return sorted(found, key=lambda form: not form.isalpha())


def _particles(occurrences: Occurrences) -> list[str]:
    """Words that stand beside the verb in some expressions and are its prefix in others."""
    pairs, singles = set(), set()
    for parse, (members, *_) in occurrences:
        lemmas = [parse.lemmas[i] or parse.forms[i] for i in members]
        if len(lemmas) == 1:
            singles.add(lemmas[0])
        elif len(lemmas) == 2:
            pairs |= {(lemmas[0], lemmas[1]), (lemmas[1], lemmas[0])}
    support = Counter(first for first, second in pairs if first + second in singles)
    return [particle for particle, count in support.items() if count >= _PARTICLE_SUPPORT]


def _verb_comes_last(occurrences: Occurrences, verb_tags: Sequence[str]) -> bool:
    ends = [
        parse.tags[members[-1]] in verb_tags
        for parse, (members, *_) in occurrences
        if any(parse.tags[i] == NOUN for i in members)
    ]
    return 2 * sum(ends) > len(ends)
