"""F and headwords on model-labelled everyday sentences, through `nlp.pipe`."""

import random
import re
from pathlib import Path
from statistics import mean

from accuracy_inputs import everyday_sentences, model_name
from printing import header, percents, row, with_interval

from spacy_vmwe.engine.model import Model
from spacy_vmwe.expression import Expression, is_verbal, share_most
from spacy_vmwe.formats.labels import MAYBE, YES, read_labels
from spacy_vmwe.formats.sheets import write_sheet
from spacy_vmwe.languages import conventions
from spacy_vmwe.parsing.parse import fold
from spacy_vmwe.parsing.pipelines import load_pipeline
from spacy_vmwe.scoring import Labelled, bootstrap, evaluate

LANGUAGES = ("de", "en", "es", "fr", "it", "nl", "pl", "pt", "ro", "sv")
KINDS = {"verbal": None, "all kinds": "all"}
"""The component's `categories` for each table."""
SAMPLE_SIZE = 50

# The labels split words at apostrophes and hyphens, whatever a pipeline does.
_WORD = re.compile(r"\w+")


def everyday(args):
    rows, sample = {kind: [] for kind in KINDS}, []
    for lang in filter(args.languages.__contains__, LANGUAGES):
        sheet = read_labels(Path(args.labels.format(lang)), everyday_sentences(args, lang))
        sheet = [labelled for labelled in sheet if labelled.is_complete][: args.limit]
        name = model_name(args, lang)
        nlp = load_pipeline(Model.load(name).meta.pipeline)
        finder = nlp.add_pipe("vmwe", config={"model": name, "context": args.context})
        for kind, categories in KINDS.items():
            finder.categories = categories
            docs = list(nlp.pipe(labelled.text for labelled in sheet))
            rows[kind].append(_measure(lang, sheet, docs, is_verbal_only=categories is None))
            sample += _sample(lang, kind, docs)
    for kind, measured in rows.items():
        title = f"Everyday, {kind}" + ", with context" * args.context
        header(title, "Sentences", "Labels", "F", "95% interval", "P", "R", "Same headword")
        for cells, _ in measured:
            row(*cells)
        f, *others = percents(*map(mean, zip(*(shares for _, shares in measured), strict=True)))
        row("Mean", "", "", f"**{f}**", "", *others)
    if args.headwords:
        columns = ("language", "table", "words", "category", "headword")
        write_sheet(args.headwords, columns, sample)


def _measure(lang, sheet, docs, is_verbal_only):
    """A row's cells, and its F, P, R and share of right hits with the label's headword."""
    pairs, headwords = [], []
    for labelled, doc in zip(sheet, docs, strict=True):
        pair, named = _compare(labelled, doc, is_verbal_only)
        pairs.append(pair)
        headwords += named
    prepositions = {fold(token.text) for doc in docs for token in doc if token.pos_ == "ADP"}
    same = sum(is_same_headword(*both, conventions(lang).slots, prepositions) for both in headwords)
    score = evaluate(pairs).scores["mwe"]
    shares = score.f, score.p, score.r, same / max(len(headwords), 1)
    cells = [lang, str(len(pairs)), str(score.gold), *with_interval(*bootstrap.interval(pairs))]
    return [*cells, *percents(*shares[1:])], shares


def _compare(labelled, doc, is_verbal_only):
    """The sentence as the scorer takes it, and each right hit's headword beside its label's.

    A right hit takes its label's words. One that matches a `maybe` is left out.
    """
    words = list(_WORD.finditer(labelled.text))

    def over_words(ranges, category, headword):
        held = (
            i for i, w in enumerate(words) if any(a < w.end() and w.start() < b for a, b in ranges)
        )
        return Expression(tuple(held), category, headword=headword)

    def labels(verdict):
        chosen = (label for label in labelled.labels if label.verdict == verdict)
        return [over_words(label.ranges, label.category, label.headword) for label in chosen]

    sure = [label for label in labels(YES) if is_verbal(label.category) or not is_verbal_only]
    hits = [
        over_words(
            [(token.idx, token.idx + len(token)) for token in span._.vmwe_tokens],
            span.label_,
            span._.vmwe_headword,
        )
        for span in doc.spans["vmwe"]
    ]
    partners = pair_up(hits, [*sure, *labels(MAYBE)])
    right = [(hits[i], sure[j]) for i, j in partners.items() if j < len(sure)]
    wrong = [hit for i, hit in enumerate(hits) if i not in partners]
    forms = [word[0] for word in words]
    sides = sure, [*(label for _, label in right), *wrong]
    pair = tuple(Labelled(forms, forms, expressions) for expressions in sides)
    return pair, [(hit.headword, label.headword) for hit, label in right]


def pair_up(hits, labels):
    """The number of each hit's label. None is used twice, and the closest pairs come first."""
    options = sorted(
        (len({*hit.members} ^ {*label.members}), j, i)
        for i, hit in enumerate(hits)
        for j, label in enumerate(labels)
        if share_most(hit.members, label.members)
    )
    partners = {}
    for _, j, i in options:
        if i not in partners and j not in partners.values():
            partners[i] = j
    return partners


def is_same_headword(ours, theirs, slots, prepositions):
    """But for case, slot words, and a last preposition that only one of them has."""
    slot = re.compile(rf"(?<!\S)\(?(?:{'|'.join(map(re.escape, slots))})\)?(?!\S)")
    short, long = sorted((slot.sub("", fold(name)).split() for name in (ours, theirs)), key=len)
    return short == long or (short == long[:-1] and long[-1] in prepositions)


def _sample(lang, kind, docs):
    """Right and wrong hits alike."""
    spans = [span for doc in docs for span in doc.spans["vmwe"]]
    return [
        (lang, kind, " ".join(t.text for t in s._.vmwe_tokens), s.label_, s._.vmwe_headword)
        for s in random.Random(0).sample(spans, min(SAMPLE_SIZE, len(spans)))
    ]
