"""Run the study from end to end, and gather its results as plain data."""

from collections.abc import Callable, Sequence
from concurrent.futures.process import BrokenProcessPool
from dataclasses import asdict
from typing import Any

from joblib import Parallel, delayed
from tqdm import tqdm

from ..corpus import Corpus
from ..engine.candidates import Extractor
from ..errors import VmweError
from ..languages import MULTILINGUAL
from ..settings import Settings
from ..training.sentences import assign_folds
from . import census
from .folds import Fold, extracted, learner_of, prepare_fold, too_small
from .frequencies import Frequencies
from .initial import initial_features
from .plan import PAPER, Plan
from .results import FORMAT, Results, best_settings
from .search import rank_varying, search_fold
from .summary import mean_score, summarize
from .testing import score_on_test

# Of each class, for a category to get a study of its own.
_MIN_IN_CATEGORY = 20


def run_study(
    corpora: Sequence[Corpus],
    plan: Plan | None = None,
    *,
    lang: str = MULTILINGUAL,
    tests: Sequence[Corpus] = (),
    count_unlabelled: Callable[[Sequence[Extractor]], Frequencies] | None = None,
    workers: int | None = None,
    progress: bool = False,
) -> Results:
    """`count_unlabelled` gets the lexicon of each fold, then that of the whole corpus.

    The results are the same for any number of `workers`, which defaults to the number of cores.
    """
    plan = plan or Plan()

    def run(step: str, function: Callable[..., Any], jobs: Sequence[Any]) -> list[Any]:
        pool = Parallel(workers or -1, return_as="generator", batch_size=1, max_nbytes=None)
        done = pool(delayed(function)(*arguments) for arguments in jobs)
        try:
            return list(tqdm(done, step, len(jobs), disable=not progress, unit="job"))
        except BrokenProcessPool:
            raise VmweError(
                "a worker was killed, perhaps for memory; use fewer --workers"
            ) from None

    sentences = assign_folds(corpora, plan.folds)
    if sentences and not any(s.expressions for s in sentences):
        raise VmweError("the corpus has one class only: no expression is annotated in it")
    if len({s.fold for s in sentences if s.expressions}) < plan.folds:
        count = sum(bool(s.expressions) for s in sentences)
        raise too_small(f"{count} sentences with an expression cannot fill {plan.folds} folds")
    names, results = _survey(corpora, tests, lang)
    settings = plan.settings(names)
    jobs: list[Any] = [(i, corpora, plan.folds, settings, lang) for i in range(plan.folds + 1)]
    (*folds, whole), extractors, counts = zip(*run("Folds", prepare_fold, jobs), strict=True)
    if problem := _shortage(folds, whole, None, plan.folds):
        raise problem
    if count_unlabelled:
        counts = (count_unlabelled(extractors),) * len(counts)
        _add_unlabelled(results, counts[0], plan.folds)
    del extractors

    categories = list(results["types"]) if plan.by_category else []
    skipped = [name for name in categories if _shortage(folds, whole, name, _MIN_IN_CATEGORY)]
    rankings, sizes, jobs = {}, {}, []
    for scope in None, *(name for name in categories if name not in skipped):
        *peaks, overall = (counted.peaks(i, scope) for i, counted in enumerate(counts))
        examples = whole.train.of_category(scope).examples
        rankings[scope] = rank_varying(examples, names, overall, plan.seed)
        sizes[scope] = plan.sizes(len(rankings[scope]["FREQ"]))
        pairs = zip(folds, peaks, strict=True)
        jobs += [(fold, scope, names, own, sizes[scope], plan.seed) for fold, own in pairs]
    done = iter(run("Search", search_fold, jobs))
    outcomes = {scope: [next(done) for _ in folds] for scope in rankings}
    searches = {s: summarize(outcomes[s], s, rankings[s], sizes[s]) for s in rankings}
    search = searches.pop(None)
    winner = tuple(search["winner"][key] for key in ("ranking", "classifier", "size"))
    for category, own in searches.items():
        own["overall_winner"] = mean_score(outcomes[None], winner, category)

    results["extraction"]["held_out"] = _held_out_row(folds)
    results |= {"plan": asdict(plan), "search": search, "categories": searches, "skipped": skipped}
    if tests:
        systems = {"winner": best_settings(results), PAPER: Settings.of(PAPER, seed=plan.seed)}
        jobs = [(corpora, tests, system, lang) for system in systems.values()]
        results["test"] = dict(zip(systems, run("Test", score_on_test, jobs), strict=True))
    return results


def _survey(
    corpora: Sequence[Corpus],
    tests: Sequence[Corpus],
    lang: str,
) -> tuple[list[str], Results]:
    """The initial features, and what the whole corpus's lexicon finds in each corpus."""
    learner = learner_of(corpora, 1, Settings.of(PAPER), lang)
    extractor = learner.extractor()
    found = extracted(learner.sentences, extractor)
    names, notes = initial_features((c for _, group in found for c in group), corpora)
    if not names:
        raise too_small("none of its expressions occurs twice")
    results: Results = {
        "format": FORMAT,
        "language": lang,
        "notes": notes,
        "initial_features": names,
        "corpora": {"training": census.corpus_row(corpora, extractor)},
        "extraction": {"training": census.extraction_row(found, extractor)},
        "types": census.category_rows(extractor),
        "test": None,
        "sample": None,
    }
    if tests:
        found = extracted(assign_folds(tests, 1), extractor)
        results["corpora"]["test"] = census.corpus_row(tests, extractor)
        results["extraction"]["test"] = census.extraction_row(found, extractor)
    return names, results


def _shortage(
    folds: Sequence[Fold], whole: Fold, category: str | None, least: int
) -> VmweError | None:
    """Why these rows cannot be cross-validated, if they cannot."""
    labels = whole.train.of_category(category).examples.labels
    if labels.all():
        return VmweError(
            f"the corpus has one class only: all {len(labels):,} candidates are annotated "
            "expressions, so no feature can be better than another; add sentences in which the "
            "same words meet literally or by chance"
        )
    for kind, side in ("expressions", True), ("not expressions", False):
        if (count := (labels == side).sum()) < least:
            return too_small(f"only {count} of its {len(labels):,} candidates are {kind}")
        if not all(side in fold.train.of_category(category).examples.labels for fold in folds):
            return too_small(f"the candidates that are {kind} all depend on one fold")
    return None


def _add_unlabelled(results: Results, counts: Frequencies, whole: int) -> None:
    if not counts.candidates[whole]:
        raise VmweError(
            f"the unlabelled corpus has no candidate in its {counts.words:,} words; "
            "check that it is in the training corpus's language"
        )
    results["corpora"]["unlabelled"] = {"sentences": counts.sentences, "words": counts.words}
    results["extraction"]["unlabelled"] = {"candidates": counts.candidates[whole]}


def _held_out_row(folds: Sequence[Fold]) -> dict[str, Any]:
    labels = [label for fold in folds for label in fold.test.examples.labels.tolist()]
    return census.candidate_counts(len(labels), sum(labels), sum(f.sought.total() for f in folds))
