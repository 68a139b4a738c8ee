"""What to train: the paper's system and the default one differ only in these values."""

import configparser
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator
from thinc.api import Config

from .engine.candidates import Conditions
from .engine.features import get_feature
from .engine.lexicon.jsonl import cause
from .errors import VmweError
from .formats.files import read_lines

DEFAULT = "default"
SECTION = "vmwe"

_PRESETS = Path(__file__).parent / "presets"


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True)

    features: Annotated[list[str], Field(min_length=1, strict=False)]
    classifier: Literal["naive_bayes", "svm", "tree", "logistic", "boosted"]
    min_frequency: int
    """Expressions that the whole corpus labels less often are not looked for."""
    min_value_count: int
    """A feature's rarer values count as one."""
    strict: bool
    """Extract candidates on the paper's conditions, which trust the tags and the tree."""
    mend_lemmas: bool
    """Look past wrong lemmas: to a word's form, its ending and the lemma table."""
    unseen: bool
    """Learn templates that propose expressions which the lexicon lacks."""
    min_payoff: float
    """A template is kept if it leads to this many entries for each match."""
    weigh_filtered: bool
    """In a file that keeps only sentences with an expression, make up for those it lacks."""
    competition: bool
    """Let a candidate weaken those that claim its words."""
    tune_threshold: bool
    """Choose the threshold by cross-validation, or else keep the classifier's own."""
    seed: Annotated[int, Field(ge=0, lt=2**32)]

    @field_validator("features")
    @classmethod
    def _are_known(cls, names: list[str]) -> list[str]:
        return [get_feature(name).name for name in names]

    @classmethod
    def of(cls, preset: str = DEFAULT, **changes: Any) -> "Settings":
        presets = {path.stem: path for path in sorted(_PRESETS.glob("*.cfg"))}
        if preset not in list(presets):
            raise VmweError(f"unknown preset {preset!r}; choose from {', '.join(presets)}")
        if unknown := sorted(changes.keys() - cls.model_fields.keys()):
            raise VmweError(f"unknown setting {unknown[0]!r}")
        values = {**_read_section(presets[DEFAULT]), **_read_section(presets[preset]), **changes}
        try:
            return cls(**values)
        except ValidationError as error:
            raise VmweError(f"bad value for {cause(error)}") from None

    @classmethod
    def from_file(cls, path: Path, preset: str = DEFAULT) -> "Settings":
        """A config's [vmwe] section. What it leaves out comes from its `preset`."""
        section = _read_section(path)
        try:
            return cls.of(**{"preset": preset, **section})
        except VmweError as error:
            raise VmweError(f"{path}: {error}") from None

    def to_config(self) -> str:
        return f"{Config({SECTION: self.model_dump()}).to_str()}\n"

    @property
    def conditions(self) -> Conditions:
        return Conditions(**self.model_dump(include=set(Conditions.__slots__)))


def _read_section(path: Path) -> Mapping[str, Any]:
    text = "\n".join(read_lines(path))
    try:
        config = Config().from_str(text)
    except (ValueError, configparser.Error) as error:
        raise VmweError(f"{path}: not a config: {' '.join(str(error).split())}") from None
    if SECTION not in config:
        raise VmweError(f"{path}: there is no [{SECTION}] section")
    return dict(config[SECTION])
