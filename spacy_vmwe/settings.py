"""What to train: the paper's system and the default one differ only in these values."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from thinc.api import Config

from .engine.candidates import Conditions
from .engine.features import get_feature
from .errors import VmweError
from .formats.files import read_lines

DEFAULT = "default"
SECTION = "vmwe"
CLASSIFIERS = ("naive_bayes", "svm", "tree", "logistic", "boosted")

_PRESETS = Path(__file__).parent / "presets"


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    features: Sequence[str]
    classifier: str
    min_frequency: int
    """Expressions that the corpus labels less often are not looked for."""
    strict: bool
    """Extract candidates on the paper's conditions, which trust the parse."""
    unseen: bool
    """Learn templates that propose expressions which the lexicon lacks."""
    competition: bool
    """Let a candidate weaken those that claim its words."""
    tune_threshold: bool
    """Choose the threshold by cross-validation, or else keep the classifier's own."""
    seed: int

    def __post_init__(self) -> None:
        for name, kind in self.__annotations__.items():
            if not isinstance(getattr(self, name), list | tuple if name == "features" else kind):
                raise VmweError(f"bad value for {name}: {getattr(self, name)!r}")
        if self.classifier not in CLASSIFIERS:
            raise VmweError(f"the classifier must be one of {', '.join(CLASSIFIERS)}")
        if not [get_feature(str(name)) for name in self.features]:
            raise VmweError("there must be at least one feature")

    @classmethod
    def of(cls, preset: str = DEFAULT, **changes: Any) -> "Settings":
        presets = {path.stem: path for path in sorted(_PRESETS.glob("*.cfg"))}
        if preset not in presets:
            raise VmweError(f"unknown preset {preset!r}; choose from {', '.join(presets)}")
        if unknown := sorted(changes.keys() - cls.__annotations__.keys()):
            raise VmweError(f"unknown setting {unknown[0]!r}")
        return cls(**{**_read_section(presets[preset]), **changes})

    @classmethod
    def from_file(cls, path: Path) -> "Settings":
        """A config's [vmwe] section. What it leaves out comes from its `preset`."""
        section = _read_section(path)
        try:
            return cls.of(**section)
        except VmweError as error:
            raise VmweError(f"{path}: {error}") from None

    def to_config(self) -> str:
        return f"{Config({SECTION: asdict(self)}).to_str()}\n"

    @property
    def conditions(self) -> Conditions:
        return Conditions(min_frequency=self.min_frequency, strict=self.strict)


def _read_section(path: Path) -> Mapping[str, Any]:
    text = "\n".join(read_lines(path))
    try:
        config = Config().from_str(text)
    except ValueError as error:
        raise VmweError(f"{path}: not a config: {' '.join(str(error).split())}") from None
    if SECTION not in config:
        raise VmweError(f"{path}: there is no [{SECTION}] section")
    return dict(config[SECTION])
