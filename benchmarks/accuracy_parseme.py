"""MWE-based F on the PARSEME corpora, beside published figures and spaCy's DependencyMatcher."""

from dataclasses import replace

from accuracy_inputs import (
    BUNDLED_TRAINING,
    TRAINING,
    files,
    gold_sentences,
    model_name,
    scored_name,
    training_files,
)
from dependency_matcher import Patterns
from printing import header, percents, row, with_interval

from spacy_vmwe.annotation import Annotator
from spacy_vmwe.corpus import learn_forms, read_corpora
from spacy_vmwe.formats.cupt import MISSING
from spacy_vmwe.parsing.reading import read
from spacy_vmwe.parsing.surface import Surface
from spacy_vmwe.scoring import Labelled, Reference, bootstrap, evaluate
from spacy_vmwe.selection.census import extraction_row
from spacy_vmwe.settings import Settings
from spacy_vmwe.training import train
from spacy_vmwe.training.context import ContextOptions
from spacy_vmwe.training.learner import Learner
from spacy_vmwe.training.sentences import assign_folds
from spacy_vmwe.training.trainer import FOLDS

# Both from Pasquer et al. (2020): their own system in Table 5, and TRAVERSAL in Section 6.2.
PASQUER, TRAVERSAL = "82.07", "56"
# For each language: test file, score, published figure.
PAPER = {"fr": [("test-2018", "seen", PASQUER)]}
GIVEN = {
    "fr": [*PAPER["fr"], ("test-2018", "mwe", TRAVERSAL), ("test", "mwe", "")],
    **{lang: [("test", "mwe", "")] for lang in ("en", "fa", "de")},
}
PIPELINES = (
    "fr_core_news_md",
    "en_core_web_md",
    "en_core_web_sm",
    *(f"{lang}_core_news_md" for lang in ("de", "pt", "it", "pl", "ro", "es")),
)
# The Spanish corpus labels modals and other periphrases as MVC, which no dictionary lists.
ALSO_WITHOUT = {"es": ["MVC"]}
MEASURED = ("F", "95% interval", "P", "R", "Seen F", "Unseen F")


def paper(args):
    header("Preset paper, given parse", "Published", *MEASURED)
    _given_parse(args, PAPER, Settings.of("paper"))


def given(args):
    header("Given parse" + ", with context" * args.context, "Published", *MEASURED)
    context = ContextOptions(words=args.context_words) if args.context else None
    _given_parse(args, GIVEN, Settings.of(), context)


def raw(args):
    header("Raw text" + ", with context" * args.context, "DependencyMatcher", *MEASURED)
    for pipeline in PIPELINES:
        if (lang := pipeline[:2]) not in args.languages:
            continue
        annotator = replace(Annotator.load(model_name(args, lang), pipeline), context=args.context)
        patterns = Patterns(annotator.nlp, training_files(args, lang, BUNDLED_TRAINING))
        ours, theirs = label_with_both(annotator, patterns, gold_sentences(args, lang))
        reference = Reference.from_files(training_files(args, lang))
        for dropped in (None, *ALSO_WITHOUT.get(lang, ())):
            name = f"`{pipeline}`" + (f", without {dropped}" if dropped else "")
            peer = evaluate(_without(dropped, theirs)).scores["mwe"].f
            row(name, *percents(peer), *_measure(_without(dropped, ours), reference))


def extraction(args):
    """As in the paper's Table 2: on the training files, for the types that they have twice."""
    header("Strict extraction", "Candidates", "Positive", "P", "R")
    for lang in filter(args.languages.__contains__, ("fr", "en", "de")):
        corpora = read_corpora(files(args, lang, TRAINING[lang]))
        forms = learn_forms(corpora, lang, None)
        learner = Learner(assign_folds(corpora, FOLDS), forms, Settings.of("paper"))
        extractor, sentences = learner.extractor(), learner.sentences
        found = list(zip(sentences, extractor([s.parse for s in sentences]), strict=True))
        counts = extraction_row(found, extractor)
        sizes = (f"{counts[name]:,}" for name in ("candidates", "positive"))
        row(lang.upper(), *sizes, *percents(counts["p"], counts["r"]))


def label_with_both(annotator, patterns, gold):
    """What `Annotator.label` gives, and the same for the patterns, from one parse."""
    model, nlp = annotator.model, annotator.nlp
    _, docs, parses = zip(*read(gold, nlp), strict=True)

    def pair(sentence, doc, found):
        found = Surface.of(sentence, nlp.lang).from_doc(found, doc, model.forms.reflexives)
        return Labelled.from_sentence(sentence), Labelled.from_sentence(sentence, found)

    ours = model.find_in_documents(parses, annotator.search)
    return [list(map(pair, gold, docs, found)) for found in (ours, map(patterns.find, docs))]


def _given_parse(args, rows, settings, context=None):
    for lang in filter(args.languages.__contains__, rows):
        paths = training_files(args, lang)
        model = train(read_corpora(paths), settings, context=context)
        annotator, reference = Annotator(model, context=bool(context)), Reference.from_files(paths)
        for test, score, published in rows[lang]:
            pairs = list(annotator.label(gold_sentences(args, lang, test)))
            name = f"{lang.upper()} {scored_name(args, lang, test)}"
            name += ", seen only" * (score == "seen")
            row(name, "" if args.dev else published, *_measure(pairs, reference, score))


def _measure(pairs, reference, score="mwe"):
    scores = evaluate(pairs, reference).scores
    has_lemmas = any(lemma != MISSING for gold, _ in pairs for lemma in gold.lemmas)
    is_split = score == "mwe" and has_lemmas
    return [
        *with_interval(*bootstrap.interval(pairs, reference, score=score)),
        *percents(scores[score].p, scores[score].r),
        *(percents(scores["seen"].f, scores["unseen"].f) if is_split else ["", ""]),
    ]


def _without(category, pairs):
    def rest(side):
        return side._replace(expressions=[e for e in side.expressions if e.category != category])

    return [tuple(map(rest, pair)) for pair in pairs]
