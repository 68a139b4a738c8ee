"""Learn from a corpus how its words relate to lemmas."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import starmap

from ..engine.lexicon.attested import Occurrences, most_common
from ..engine.lexicon.wordforms import NOUN, UD_VERBS, WordForms, longest_first
from ..languages import MULTILINGUAL, described_languages
from .labelled import Corpus
from .paradigms import learn_inflections, rewrite

# How many different words must show a particle, or an inflection, before it is believed.
_PARTICLE_SUPPORT = 3
_ENDING_SUPPORT = 8


def learn_forms(
    corpora: Sequence[Corpus], lang: str = MULTILINGUAL, listed: Iterable[str] | None = None
) -> WordForms:
    """With the words of some `listed` entries, even none, a lemma table is consulted too."""
    sentences = [sentence for corpus in corpora for sentence in corpus.sentences]
    occurrences = [(s.parse, expression) for s in sentences for expression in s.expressions]
    words: Counter[tuple[str, str, str]] = Counter()
    for parse, *_ in sentences:
        words.update(zip(parse.forms, parse.lemmas, parse.tags, strict=True))
    verb_tags, described = _verb_tags(occurrences), WordForms.of_language(lang)
    forms = WordForms(
        lang,
        verb_tags,
        described.verb_last
        if lang in described_languages()
        else _verb_comes_last(occurrences, verb_tags),
        described.reflexives or _reflexives(occurrences, verb_tags),
        described.particles
        if lang in described_languages()
        else longest_first(_particles(occurrences)),
        _usual_contractions(corpora),
        _usual_lemmas(words),
        _endings({(form, lemma) for form, lemma, tag in words if tag in verb_tags}),
    )
    if listed is not None:
        forms.inflections = learn_inflections(words, listed, forms)
    if forms.particles and not forms.inflections:
        forms.stems = _stems(words, forms)
    counts: Counter[str] = Counter()
    as_verb: Counter[str] = Counter()
    for (form, lemma, tag), count in words.items():
        counts[forms.lemma(form, lemma)] += count
        as_verb[lemma] += count * (tag in verb_tags)
    forms.counts = {lemma: n for lemma, n in counts.items() if n > 1 and lemma.isalpha()}
    forms.mostly_nouns = [v for v in sorted(forms.inflections.verbs) if 2 * as_verb[v] < counts[v]]
    return forms


def _usual_contractions(corpora: Iterable[Corpus]) -> dict[str, list[str]]:
    """The words that the files most often split each multiword token into."""
    spellings = sum((corpus.contractions for corpus in corpora), Counter())
    usual = reversed(spellings.most_common())
    return {whole: parts for (whole, *parts), count in usual if count > 2}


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
    rewrites = Counter(filter(None, starmap(rewrite, verbs)))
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
