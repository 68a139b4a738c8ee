"""Load the model and the pipeline that a command names."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from typer import BadParameter

from ..formats.outputs import check_inputs

if TYPE_CHECKING:
    from spacy.language import Language

    from ..annotation import Annotator
    from ..expression import Listed


def load_parser(name: str, *outputs: Path) -> "Language":
    from ..parsing.pipelines import load_pipeline

    nlp = load_pipeline(name)
    check_inputs([nlp.path], outputs)
    return nlp


def load_annotator(
    model: str | None,
    pipeline: str | None,
    lexicon: Sequence["Listed"] | None = None,
    outputs: Sequence[Path] = (),
    **options: Any,
) -> "Annotator":
    """An option that is None leaves a saved pipeline's own setting."""
    from ..annotation import Annotator

    annotator = Annotator.load(model, pipeline, lexicon)
    check_inputs([model_folder(model), annotator.nlp.path if annotator.nlp else None], outputs)
    return replace(annotator, **{name: v for name, v in options.items() if v is not None})


def chosen_context(context: bool | None, encoder: str | None) -> bool | str | None:
    """What `--context` and `--encoder` say, as `Search` takes it."""
    if encoder and context is False:
        raise BadParameter("give --encoder or --no-context, not both")
    return encoder or context


def model_folder(model: str | None) -> Path | None:
    from ..engine.model.storage import locate

    return locate(model) if model else None


def chosen_categories(values: Sequence[str] | None) -> str | tuple[str, ...] | None:
    """What `--categories` says, as `Search` takes it."""
    from ..engine.model.search import ALL

    if not values:
        return None
    names = tuple(dict.fromkeys(" ".join(values).replace(",", " ").split()))
    if not names:
        raise BadParameter(f"give {ALL}, or names such as VID,LVC", param_hint="--categories")
    return ALL if ALL in names else names
