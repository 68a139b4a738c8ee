"""What the pages and tables need of a results.json, which people may have edited."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, Field, PositiveInt, model_validator

from .plan import CLASSIFIERS, PAPER, RANKINGS


def _one_of(names: tuple[str, ...]) -> AfterValidator:
    def check(name: str) -> str:
        if name not in names:
            raise ValueError(f"expected one of {', '.join(names)}")
        return name

    return AfterValidator(check)


def _with_keys(*names: str) -> AfterValidator:
    def check(table: dict[str, Any]) -> dict[str, Any]:
        if table.keys() != set(names):
            raise ValueError(f"expected {', '.join(names)}")
        return table

    return AfterValidator(check)


Share = Annotated[float, Field(ge=0, le=1)]
Role = Literal["training", "held_out", "test", "unlabelled"]


class Scores(BaseModel):
    p: Share
    r: Share
    f: Share


class CurvePoint(Scores):
    size: PositiveInt
    sd: float


class System(CurvePoint):
    ranking: Annotated[str, _one_of(RANKINGS)]
    classifier: Annotated[str, _one_of(CLASSIFIERS)]
    features: dict[str, int] = Field(min_length=1)


class Combination(System):
    curve: list[CurvePoint] = Field(min_length=1)


class Summary(BaseModel):
    winner: System
    compact: System
    baselines: Annotated[dict[str, Scores], _with_keys(PAPER, "paper_without_lemmas", "extraction")]
    combinations: list[Combination]
    rankings: Annotated[dict[str, dict[str, float]], _with_keys(*RANKINGS)]

    @model_validator(mode="after")
    def _agrees(self) -> Self:
        best, ranked = self.winner, self.rankings[self.winner.ranking].keys()
        tried = {(c.ranking, c.classifier, c.size) for c in self.combinations}
        if (best.ranking, best.classifier, best.size) not in tried:
            raise ValueError("the winner is none of the combinations")
        if best.features.keys() - ranked or any(r.keys() != ranked for r in self.rankings.values()):
            raise ValueError("the winner and the rankings name different features")
        return self


class CategorySummary(Summary):
    overall_winner: Scores


class CorpusSize(BaseModel):
    files: list[str] = []
    sentences: int
    words: int
    expressions: int = 0
    seen: int = 0

    @model_validator(mode="after")
    def _has_a_total(self) -> Self:
        if len({"files", "expressions", "seen"} & self.model_fields_set) not in (0, 3):
            raise ValueError("expected files, expressions and seen together")
        return self


class CategorySize(BaseModel):
    types: int
    occurrences: int


class Tested(BaseModel):
    seen: Scores
    variant: Scores
    mwe: Scores


class SavedPlan(BaseModel, extra="forbid"):
    folds: int
    seed: int
    every: int
    by_category: bool


class Study(BaseModel):
    """Without the outside sample, which `score-sample` writes anew and nothing else reads."""

    language: str
    notes: list[str]
    initial_features: list[str]
    plan: SavedPlan
    corpora: dict[Role, CorpusSize]
    extraction: dict[Role, dict[str, float]]
    types: dict[str, CategorySize]
    search: Summary
    categories: dict[str, CategorySummary]
    skipped: list[str]
    test: Annotated[dict[str, Tested], _with_keys("winner", PAPER)] | None

    @model_validator(mode="after")
    def _has_training(self) -> Self:
        if "training" not in self.corpora or not self.corpora["training"].files:
            raise ValueError("the training corpus is missing")
        return self
