"""Results laid out as the paper's tables, for the report and for the terminal."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ..views.categories import describe
from .comparison import TOP, SearchSummary
from .plan import PAPER, RANKINGS
from .results import Results

CLASSIFIER_NAMES = {"naive_bayes": "Bayes", "svm": "SVM", "tree": "Tree"}
_CORPORA = {
    "training": "Training",
    "held_out": "Training, held-out folds",
    "test": "Test",
    "unlabelled": "Unlabelled",
}
_BASELINES = {
    PAPER: "The paper's six features + SVM",
    "paper_without_lemmas": "The same without its three lemma features",
    "extraction": "Every candidate accepted",
}
_TEST_SCORES = {"seen": "seen", "variant": "variants", "mwe": "all"}
_PRF = ("P", "R", "F")
# As many columns of figures as fit across a sheet of A4.
_WIDEST = 13


class Grid(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    labels: int = 1
    """How many columns hold text rather than figures."""
    best: int | None = None
    """The row to stress."""

    def parts(self) -> Iterator["Grid"]:
        """A table that is too wide for a page, as several that each have the labels."""
        for start in range(self.labels, max(len(self.header), self.labels + 1), _WIDEST):
            header, *rows = (
                [*row[: self.labels], *row[start : start + _WIDEST]]
                for row in (self.header, *self.rows)
            )
            yield self._replace(header=header, rows=rows)


def corpora(results: Results) -> Grid:
    rows = [
        [
            _CORPORA[role],
            *_cells(row, "sentences", "words", "expressions", "seen"),
            _share(row["seen"], row["expressions"]) if "seen" in row else "n/a",
        ]
        for role, row in results["corpora"].items()
    ]
    return Grid(["Corpus", "Sentences", "Words", "VMWEs", "Seen", "%"], rows)


def extraction(results: Results) -> Grid:
    rows = [
        [name, *_cells(row, "candidates", "positive", "negative", "p", "r")]
        for role, name in _CORPORA.items()
        if (row := results["extraction"].get(role))
    ]
    return Grid(["Corpus", "Candidates", "Positive", "Negative", "P", "R"], rows)


def best_scores(search: SearchSummary) -> Grid:
    rows = [
        [c["ranking"], CLASSIFIER_NAMES[c["classifier"]], *_cells(c, "size", *"prf", "sd")]
        for c in search["combinations"]
    ]
    best = list(map(system_name, search["combinations"])).index(system_name(search["winner"]))
    return Grid(["Ranking", "Classifier", "Features", *_PRF, "σ"], rows, 2, best)


def feature_sets(search: SearchSummary) -> Grid:
    """A column for each combination. A cell is the feature's rank, if it is selected."""
    chosen = [list(combination["features"]) for combination in search["combinations"]]
    votes = Counter(feature for features in chosen for feature in features)
    rows = [
        [name, *(str(own.index(name) + 1) if name in own else "" for own in chosen), str(count)]
        for name, count in votes.most_common()
    ]
    header = [f"{c['ranking']} {CLASSIFIER_NAMES[c['classifier']]}" for c in search["combinations"]]
    sizes = ["Number of features", *(str(len(features)) for features in chosen), ""]
    return Grid(["Feature", *header, "Total"], [sizes, *rows], best=0)


def winning_features(search: SearchSummary) -> Grid:
    winner = search["winner"]
    scores = search["rankings"][winner["ranking"]]
    rows = [[name, f"{scores[name]:.4g}", str(n)] for name, n in winner["features"].items()]
    return Grid(["Feature", winner["ranking"], "Folds that select it"], rows)


def systems(results: Results) -> Grid:
    search = results["search"]
    selected = {key: search[key] for key in ("winner", "compact")}
    names = {key: f"{system_name(own)} ({key})" for key, own in selected.items()} | _BASELINES
    scores = selected | search["baselines"]
    rows = [["Cross-validation", names[key], *_cells(s, *"prf")] for key, s in scores.items()]
    for subset, title in _TEST_SCORES.items():
        for key, tested in (results["test"] or {}).items():
            rows.append([f"Test, {title}", names[key], *_cells(tested[subset], *"prf")])
    if sample := results["sample"]:
        rows.append(["Outside sample", "The model that drew it", *_cells(sample["all"], *"prf")])
    return Grid(["Data", "System", *_PRF], rows, 2)


def sample_shares(results: Results) -> Grid:
    sides = {"Training": results["types"]}
    if results["sample"]:
        sides["Sample"] = results["sample"]["categories"]
    names = dict.fromkeys(name for side in sides.values() for name in side)
    header, rows = ["Category"], [[name] for name in [*names, "Total"]]
    for title, side in sides.items():
        header += [f"{title} types", f"{title} occurrences", "%"]
        total = {key: sum(own[key] for own in side.values()) for key in ("types", "occurrences")}
        counts = [side.get(name, dict.fromkeys(total, 0)) for name in names]
        for row, own in zip(rows, [*counts, total], strict=True):
            row += [*_cells(own, *total), _share(own["occurrences"], total["occurrences"])]
    return Grid(header, rows)


def sample_scores(sample: Mapping[str, Any]) -> Grid:
    scores = [
        *sample["categories"].items(),
        ("All", sample["all"]),
        *((f"{band} frequency", score) for band, score in sample["bands"].items()),
        *((f"from {source}", score) for source, score in sample["sources"].items()),
    ]
    rows = [[name, *_cells(score, "types", "occurrences", *"prf")] for name, score in scores]
    return Grid(["", "Types", "Candidates", *_PRF], rows, best=len(sample["categories"]))


def category_gains(results: Results) -> Grid:
    rows = [
        [category_name(name), system_name(own["winner"])]
        + [_cell(s["f"]) for s in (own["winner"], own["overall_winner"], own["baselines"][PAPER])]
        for name, own in results["categories"].items()
    ]
    header = ["Category", "Its own winner", "F", "F, overall winner", "F, the paper's features"]
    return Grid(header, rows, 2)


def skipped_categories(results: Results) -> Grid:
    rows = [
        [category_name(name), *_cells(results["types"].get(name, {}), "types", "occurrences")]
        for name in results["skipped"]
    ]
    return Grid(["Category", "Types", "Occurrences"], rows)


def winners(comparison: Mapping[str, Any]) -> Grid:
    rows = [
        [name, system_name(winner), *_cells(winner, *"prf")]
        + [_cell(comparison["baselines"][name][key]["f"]) for key in (PAPER, "extraction")]
        for name, winner in comparison["winners"].items()
    ]
    return Grid(["", "Winner", *_PRF, "F, the paper's features", "F, every candidate"], rows, 2)


def shared_features(comparison: Mapping[str, Any]) -> Grid:
    names = list(comparison["winners"])
    rows = [
        [feature, *("✓" if name in users else "" for name in names), str(len(users))]
        for feature, users in comparison["features"].items()
    ]
    return Grid(["Feature", *names, "Total"], rows)


def by_search(title: str, counts: Mapping[str, Mapping[str, int]], names: Sequence[str]) -> Grid:
    rows = [[key, *(str(own.get(name) or "") for name in names)] for key, own in counts.items()]
    return Grid([title, *names], rows)


def agreement(comparison: Mapping[str, Any]) -> Grid:
    rows = [
        [*pair["names"], *_cells(pair, "shared", "jaccard"), *_cells(pair["spearman"], *RANKINGS)]
        for pair in comparison["pairs"]
    ]
    return Grid(["", "", "Shared", "Jaccard", *(f"ρ {name}" for name in RANKINGS)], rows, 2)


def ranking_heads(search: SearchSummary) -> Grid:
    heads = zip(*(list(search["rankings"][name])[: 2 * TOP] for name in RANKINGS), strict=True)
    return Grid(["", *RANKINGS], [[str(i), *head] for i, head in enumerate(heads, 1)], 5)


def category_name(code: str) -> str:
    category = describe(code)
    return f"{code} ({category.name})" if category.meaning else code


def system_name(combination: Mapping[str, Any]) -> str:
    classifier = CLASSIFIER_NAMES[combination["classifier"]]
    return f"{combination['ranking']}'s first {combination['size']} + {classifier}"


def _cells(row: Mapping[str, Any], *keys: str) -> list[str]:
    return [_cell(row.get(key)) for key in keys]


def _cell(value: float | None) -> str:
    return "n/a" if value is None else f"{value:,}" if isinstance(value, int) else f"{value:.3f}"


def _share(part: int, whole: int) -> str:
    return f"{100 * part / (whole or 1):.1f}"
