"""Why each expression of a sentence was found, or missed."""

from spacy.language import Language
from spacy.tokens import Doc

from ...component.finder import finder_of
from .explainer import Explainer
from .report import Explanation

__all__ = ["Explainer", "Explanation", "explain"]


def explain(
    nlp: Language, text: str | Doc, *, expected: str | None = None, name: str | None = None
) -> Explanation:
    """Every candidate that the pipeline's `vmwe` component meets in a text, and its fate.

    `expected` is an expression to account for even if it is no candidate. `name` picks one of
    several components.
    """
    finder = finder_of(nlp, name)
    if isinstance(text, str) or not text.has_annotation("DEP"):
        text = text if isinstance(text, str) else text.copy()
        text = nlp(text, disable=nlp.component_names[nlp.component_names.index(finder.name) :])
    (parses,) = finder.sentences([text], nlp)
    return Explainer(finder.model, finder.search).explain(parses, expected)
