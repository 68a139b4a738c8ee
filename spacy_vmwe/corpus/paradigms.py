"""Cut simplemma's lemma table down to what a model needs. Loading it whole takes seconds."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from os.path import commonprefix
from typing import Any

from simplemma.strategies import DefaultDictionaryFactory
from spacy.util import load_language_data, registry

from ..engine.lexicon.inflections import SHORTEST_STEM, Inflections
from ..engine.lexicon.wordforms import WordForms
from ..parsing.parse import plain

Words = Counter[tuple[str, str, str]]
"""Forms, each with a lemma and a tag."""
Table = Mapping[str, set[str]]
"""Each lemma's forms."""

# An inflection is typical of verbs if this many words have it, and this share of them as verbs.
_SUPPORT, _VERBAL_SHARE = 5, 0.7
_MIN_VERBAL_FORMS = 2
_USUAL_PARADIGMS = 100
_SAMPLED_VERBS = 1000
_LONGEST_INFINITIVE_ENDING = 3
_CUTS = (-1, -2, -3)
# A verb with this share of a usual paradigm's forms has the others too.
_NEARLY_WHOLE = 0.7


def learn_inflections(words: Words, listed: Iterable[str], forms: WordForms) -> Inflections:
    """The forms of all verbs, and of the other lemmas that the corpus or the entries have."""
    table, listed = _read_table(forms), set(listed)
    # Each table has one lemma a form, and they differ over which.
    for form, lemma in _spacy_pairs(forms.lang):
        if lemma in listed and form.isalpha() and len(form) > 1 and lemma[0] in form[:3]:
            table.setdefault(lemma, {lemma}).add(form.lower())
    verbs = _verbs(table, words, forms)
    # The corpus shows some more forms that have a second.
    for (form, lemma, tag), count in words.items():
        is_verb = tag in forms.verb_tags and lemma in verbs
        if is_verb and count > 1 and form[0] == lemma[0] and form in table:
            table[lemma].add(form)
    _add_truncations(table, verbs)
    used = {*listed, *(form for form, _, _ in words)}
    kept = [lemma for lemma in sorted(table) if lemma in verbs or not used.isdisjoint(table[lemma])]
    groups = [(lemma, *group) for lemma in kept for group in _by_stem(lemma, table[lemma])]
    whole = _completions(
        (lemma.removeprefix(stem), endings) for lemma, stem, endings in groups if lemma in verbs
    )
    paradigms: dict[frozenset[str], int] = {}
    stems: dict[str, list[str]] = defaultdict(list)
    for lemma, stem, endings in groups:
        endings = whole[lemma.removeprefix(stem), endings] if lemma in verbs else endings
        stems[stem].append(f"{lemma} {paradigms.setdefault(endings, len(paradigms))}")
    return Inflections(list(paradigms), {s: " ".join(pairs) for s, pairs in stems.items()}, verbs)


def rewrite(form: str, lemma: str) -> tuple[str, str] | None:
    """The endings in which an inflected form and its lemma differ, if they share a stem."""
    stem = min(len(form) - 1, len(lemma))
    while form[:stem] != lemma[:stem]:
        stem -= 1
    return (form[stem:], lemma[stem:]) if stem >= SHORTEST_STEM and form != lemma else None


def _spacy_pairs(lang: str) -> Iterator[tuple[str, str]]:
    """Forms and lemmas from spacy-lookups-data, which is large and so optional."""
    tables = registry.lookups.get(lang) if lang in registry.lookups else {}
    if path := tables.get("lemma_lookup_verb", tables.get("lemma_lookup")):
        pairs: Any = load_language_data(path)
        for form, lemmas in pairs.items():
            yield form, lemmas if isinstance(lemmas, str) else lemmas[0]


def _read_table(forms: WordForms) -> dict[str, set[str]]:
    try:
        pairs = DefaultDictionaryFactory().get_dictionary(forms.lang).items()
    except ValueError:
        return {}
    table: dict[str, set[str]] = defaultdict(set)
    for form, lemma in pairs:
        if form.isalpha() and lemma.isalpha():
            table[plain(lemma).lower()].add(plain(form).lower())
    if forms.conventions.enclitic == "":
        # "sentarse" is a verb and a clitic.
        table = {lemma: own for lemma, own in table.items() if not _has_clitic(lemma, forms)}
    return {lemma: own | {lemma} for lemma, own in table.items()}


def _has_clitic(lemma: str, forms: WordForms) -> bool:
    return forms.split_verb(lemma)[1:2] == tuple(forms.reflexives[:1])


def _verbs(table: Table, words: Words, forms: WordForms) -> set[str]:
    """The table has no parts of speech, so the corpus shows which inflections are a verb's."""
    total: Counter[tuple[str, str] | None] = Counter()
    verbal: Counter[tuple[str, str] | None] = Counter()
    tagged: Counter[str] = Counter()
    for form, lemma, tag in words:
        if form in table.get(lemma, ()):
            total[rewrite(form, lemma)] += 1
            verbal[rewrite(form, lemma)] += tag in forms.verb_tags
            tagged[lemma] += tag in forms.verb_tags
    typical = [r for r, n in verbal.items() if r and n >= max(_SUPPORT, _VERBAL_SHARE * total[r])]
    inflected: dict[str, list[str]] = defaultdict(list)
    for ending, cited in typical:
        inflected[cited].append(ending)

    def verbal_forms(lemma: str) -> int:
        cuts = (cut for cut in range(SHORTEST_STEM, len(lemma) + 1) if lemma[cut:] in inflected)
        made = {lemma[:cut] + ending for cut in cuts for ending in inflected[lemma[cut:]]}
        return len(made & table[lemma])

    return {
        lemma
        for lemma in table
        if lemma.endswith(forms.conventions.infinitive_endings or "")
        and tagged[lemma] + verbal_forms(lemma) >= _MIN_VERBAL_FORMS
    }


def _add_truncations(table: Table, verbs: set[str]) -> None:
    """Where "-n" mostly comes off a verb's form to leave another, "cuentan" shows "cuenta"."""
    total: Counter[str] = Counter()
    loose: Counter[str] = Counter()
    for lemma in sorted(verbs)[:: len(verbs) // _SAMPLED_VERBS + 1]:
        for form, cut in product(table[lemma], _CUTS):
            total[form[cut:]] += 1
            loose[form[cut:]] += form[:cut] in table[lemma]
    endings = {
        e for e, n in loose.items() if n >= max(_SAMPLED_VERBS // 10, _NEARLY_WHOLE * total[e])
    }
    others = {form for lemma, own in table.items() if lemma not in verbs for form in own}
    for lemma in verbs:
        cut_off = (
            form[:cut] for form, cut in product(table[lemma], _CUTS) if form[cut:] in endings
        )
        table[lemma].update(
            [form for form in cut_off if form in others and len(form) >= SHORTEST_STEM]
        )


def _by_stem(lemma: str, forms: Iterable[str]) -> list[tuple[str, frozenset[str]]]:
    """A lemma has several stems if its forms begin differently: "geb", "gib", "gegeben"."""
    groups: dict[str, list[str]] = defaultdict(list)
    # Thousands of verbs would share a stem as short as "auf".
    shortest = max(SHORTEST_STEM, len(lemma) - _LONGEST_INFINITIVE_ENDING)
    for form in sorted(forms):
        groups[form[:shortest]].append(form)
    stems = map(commonprefix, groups.values())
    return [
        (stem, frozenset(form.removeprefix(stem) for form in group))
        for stem, group in zip(stems, groups.values(), strict=True)
    ]


def _completions(
    paradigms: Iterable[tuple[str, frozenset[str]]],
) -> dict[tuple[str, frozenset[str]], frozenset[str]]:
    """Give verbs back the forms that the table lists under a noun, as it does "queja"."""
    counts = Counter(paradigms)
    usual: dict[str, list[frozenset[str]]] = defaultdict(list)
    for (cited, endings), count in counts.most_common(_USUAL_PARADIGMS):
        if count >= _SUPPORT:
            usual[cited].append(endings)
    return {
        (cited, endings): endings.union(
            *(u for u in usual.get(cited, ()) if len(u & endings) >= _NEARLY_WHOLE * len(u))
        )
        for cited, endings in counts
    }
