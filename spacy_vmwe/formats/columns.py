"""What each column of a lexicon holds, told by its heading and borne out by its cells."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

from ..errors import VmweError
from ..expression import LITERAL, Listed, is_verbal

EXPRESSION, VERDICT, CATEGORY = "expression", "verdict", "category"
_PATTERN, _LITERAL, _FIXED, _CASE, _KIND = "pattern", "literal", "fixed", "case_sensitive", "kind"

# Of two headings for one role, the earlier one here wins.
_HEADINGS = {
    EXPRESSION: "expression expressions term terms terme termes mwe mwes vmwe vmwes entry entries "
    "phrase phrases idiom idioms lemma lemmas headword phrasal_verb phrasal_verbs collocation "
    "collocations multiword_expression locution ausdruck begriff redewendung expresión término "
    "expressão termo espressione termine uitdrukking",
    VERDICT: "verdict verdicts accept accepted keep",
    CATEGORY: "category categories catégorie kategorie categoría categoria categorie cat type "
    "label tag class pos",
    **{role: role for role in (_PATTERN, _LITERAL, _FIXED, _CASE)},
}
_ROLES = {heading: role for role, headings in _HEADINGS.items() for heading in headings.split()}
_LOOSE_CATEGORIES = frozenset(("type", "label", "tag", "class", "pos"))

_YES = "yes y x 1 true ok accept accepted keep ✓ ✔ oui vrai ja wahr sim sí si verdadero"
_NO = "no n 0 false reject rejected drop ✗ ✘ non faux nein falsch não falso"
ANSWERS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)

# What discovery writes beside a candidate describes a corpus, not an entry.
_DISCOVERY_ALONE = frozenset(
    ("lemmas", "pmi", "mi", "poisson_stirling", "t_score", "chi_squared", "dice", "odds", "fisher")
)
_DISCOVERY = _DISCOVERY_ALONE | {"score", "count", "example", "known", "aligned", _KIND, _PATTERN}

_REMARK = re.compile(r"\(.*\)|\[.*\]")
_WORD = re.compile(r"[^\W_]+")
_UNNAMED = re.compile(r"#?|Unnamed: [0-9]+")
_STEM = 3

Cells = Sequence[str]


def role_of(heading: str) -> str | None:
    return _ROLES.get(_key(heading))


def is_expression_heading(heading: str) -> bool:
    return role_of(heading) == EXPRESSION


@dataclass(slots=True)
class Columns:
    roles: dict[str, int]
    others: dict[str, int] = field(default_factory=dict)
    """The user's own columns, by their headings."""

    @classmethod
    def named(cls, headings: Cells, rows: Sequence[Cells]) -> Self:
        """One of the headings must be that of the expressions."""
        keys = list(map(_key, headings))
        roles: dict[str, int] = {}
        for heading, role in _ROLES.items():
            if heading in keys:
                roles.setdefault(role, keys.index(heading))
        if verdicts := [i for i, key in enumerate(keys) if VERDICT in key.split("_")]:
            roles.setdefault(VERDICT, verdicts[0])
        is_discovered = _DISCOVERY_ALONE.intersection(keys) and {_KIND, _PATTERN} & set(keys)
        ignored = _DISCOVERY if is_discovered else frozenset()
        columns = cls(roles)
        columns.roles = {
            role: i
            for role, i in roles.items()
            if role not in ignored and columns._fits(role, keys[i], rows)
        }
        if _KIND in keys and (is_discovered or VERDICT in roles):
            # Reviewers delete the columns that they do not need.
            columns.roles[_KIND] = keys.index(_KIND)
        taken = {i for role, i in columns.roles.items() if role != _KIND}
        for i, heading in enumerate(headings):
            if not (i in taken or keys[i] in ignored or _UNNAMED.fullmatch(heading)):
                name = heading if heading not in columns.others else f"{heading} {i + 1}"
                columns.others[name] = i
        return columns

    def cell(self, role: str, cells: Cells) -> str:
        return _at(cells, self.roles.get(role))

    def verdict(self, cells: Cells) -> bool | None:
        return self._answer(VERDICT, cells)

    def entry(self, cells: Cells) -> Listed:
        """A row's entry, not yet checked."""
        category = self.cell(CATEGORY, cells)
        return Listed(
            self.cell(EXPRESSION, cells),
            category,
            self.cell(_PATTERN, cells),
            self.cell(_LITERAL, cells),
            tuple((name, text) for name, i in self.others.items() if (text := _at(cells, i))),
            is_fixed=bool(self._answer(_FIXED, cells)),
            is_case_sensitive=bool(self._answer(_CASE, cells)),
            is_rejected=self.verdict(cells) is False,
            is_term=self.cell(_KIND, cells).casefold() == "term" and not is_verbal(category),
        )

    def _answer(self, role: str, cells: Cells) -> bool | None:
        if not (text := self.cell(role, cells)):
            return None
        if (answer := ANSWERS.get(text.casefold().removesuffix(".0"))) is None:
            name = VERDICT if role == VERDICT else f"value of {role!r},"
            raise VmweError(f"unknown {name} {text[:40]!r}; write yes or no, or leave it empty")
        return answer

    def _fits(self, role: str, heading: str, rows: Sequence[Cells]) -> bool:
        """A user's `literal` may be a translation, and their `pattern` something like "V NP"."""
        filled = [row for row in rows if self.cell(role, row)]
        values = (self.cell(role, row).casefold() for row in filled)
        if role == _LITERAL:
            return any(value in LITERAL for value in values)
        if role in (_FIXED, _CASE):
            return any(value in ANSWERS for value in values)
        if role == _PATTERN:
            pairs = ((self.cell(EXPRESSION, row), self.cell(role, row)) for row in filled)
            return 2 * sum(bool(_stems(a) & _stems(b)) for a, b in pairs) > len(filled)
        return heading not in _LOOSE_CATEGORIES or not any(" " in value for value in values)


def reviewed(judged: Sequence[tuple[Listed, bool | None]]) -> list[Listed]:
    """Once any row is accepted, those without a verdict are still to be reviewed."""
    is_picked = any(verdict for _, verdict in judged)
    return [entry for entry, verdict in judged if verdict is not None or not is_picked]


def _key(heading: str) -> str:
    """The same for "Case-sensitive?", "case sensitive (y/n)" and "# case_sensitive"."""
    heading = unicodedata.normalize("NFC", heading[:200]).casefold()
    return "_".join(_WORD.findall(_REMARK.sub("", heading)))


def _stems(text: str) -> set[str]:
    return {word[:_STEM] for word in _WORD.findall(text.casefold())}


def _at(cells: Cells, column: int | None) -> str:
    return cells[column] if column is not None and column < len(cells) else ""
