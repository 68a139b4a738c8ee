"""What each bundled model would lose without its non-commercial corpus."""

import runpy
from pathlib import Path
from tempfile import TemporaryDirectory

from accuracy_inputs import BUNDLED_TRAINING, everyday_sentences, files, model_name
from printing import header, percents, row

from spacy_vmwe.annotation import Annotator
from spacy_vmwe.corpus import read_corpora
from spacy_vmwe.corpus.reviewed import reviewed_corpus
from spacy_vmwe.engine.model import Search
from spacy_vmwe.engine.model.search import VERBAL
from spacy_vmwe.formats.labels import read_labels
from spacy_vmwe.formats.wordlist import read_wordlist
from spacy_vmwe.scoring import Score
from spacy_vmwe.settings import Settings
from spacy_vmwe.training import train
from spacy_vmwe.training.sentences import assign_folds
from spacy_vmwe.training.trainer import FOLDS

ROOT = Path(__file__).parent.parent
NON_COMMERCIAL = {"de": (), "es": ("MVC", "IAV"), "fr": (), "it": ("IAV",), "pt": ()}
"""Each with the categories that the project file leaves out of its corpus."""
ON_CORPUS, ON_SENTENCES = "cross-validation", "cross-validation, labelled sentences"


def commercial(args):
    """The figures "with" are the bundled model's own, by cross-validation."""
    header("F", "Corpus, with", "Corpus, without", "Everyday, with", "Everyday, without")
    for lang in filter(args.languages.__contains__, NON_COMMERCIAL):
        bundled = Annotator.load(model_name(args, lang))
        free, barred = _corpora(args, lang, bundled.nlp)
        model = _train(args, lang, bundled.nlp, free)
        before, after = bundled.model.meta.scores, model.meta.scores
        on_corpus = _score(model, assign_folds(barred, FOLDS)[: args.limit], NON_COMMERCIAL[lang])
        everyday = (scores[ON_SENTENCES]["f"] for scores in (before, after))
        row(lang, *percents(before[ON_CORPUS]["f"], on_corpus.f, *everyday))


def _corpora(args, lang, nlp):
    """Those that any user may learn from, and the others."""
    paths = files(args, lang, BUNDLED_TRAINING[lang])
    if lang != "fr":
        return [], read_corpora(paths, nlp)
    # Sequoia is free, and is part of the French corpus too.
    rewrite = runpy.run_path(str(ROOT / "scripts/edition2.py"))["rewrite"]
    sequoia = args.data / "all-kinds" / "sequoia"
    with TemporaryDirectory() as scratch:
        free, rest = Path(scratch, "sequoia.cupt"), Path(scratch, "rest.cupt")
        held_out = [sequoia / "test.cupt.gz", *files(args, lang, ["test"])]
        rewrite([sequoia / "train.cupt.gz", sequoia / "dev.cupt.gz"], free, held_out)
        rewrite(paths, rest, [sequoia])
        return read_corpora([free], nlp), read_corpora([rest], nlp)


def _train(args, lang, nlp, corpora):
    """Also without the dictionary that was drawn from the corpus."""
    sentences = everyday_sentences(args, lang)
    sheets = [
        reviewed_corpus(path.name, read_labels(path, sentences), nlp)
        for path in sorted((ROOT / "assets/labels" / lang).glob("*.tsv"))
    ]
    dictionary = ROOT / f"assets/dictionaries/{lang}.tsv"
    dictionaries = {dictionary.name: read_wordlist(dictionary)}
    return train([*corpora, *sheets], Settings.of("dictionary"), nlp, lang, dictionaries)


def _score(model, sentences, left_out):
    """As in cross-validation, a wrong hit in a filtered file also stands for those it lacks."""
    decider, score = model.decider(Search(categories=VERBAL)), Score()
    decided = decider.decide([sentence.parse for sentence in sentences])
    for sentence, candidates in zip(sentences, decided, strict=True):
        gold = {e.members for e in sentence.expressions if e.category not in left_out}
        hits = {candidate.members for candidate in decider.found(candidates)}
        score.add_expressions(gold, hits & gold)
        score.predicted += sum(map(sentence.weight, hits - gold))
    return score
