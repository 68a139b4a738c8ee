"""Rewrite STREUSLE or PARSEME-FR's Sequoia with the categories of PARSEME's edition 2.0.

Verbal labels stay. Names, numbers, auxiliary constructions and words split by a typo lose theirs.
"""

import argparse
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy_vmwe.expression import Expression, is_verbal
from spacy_vmwe.formats import cupt
from spacy_vmwe.formats.inputs import expand
from spacy_vmwe.parsing.parse import Parse

BY_LABEL = {
    **dict.fromkeys(("N", "NOUN"), "NID"),
    **dict.fromkeys(("P", "ADP"), "AdpID"),
    **dict.fromkeys(("CCONJ", "SCONJ"), "ConjID"),
    **dict.fromkeys(("I", "INTJ"), "IntjID"),
    "ADJ": "AdjID",
    "ADV": "AdvID",
    "DET": "DetID",
    "INF.P": "AdjID",
    "PRON": "PronID",
}
UNWANTED = ("AUX", "NUM", "SYM")
# Sequoia calls "parce que" a pronoun, and STREUSLE calls "as if" a discourse expression.
LINKS = ("que", "qu'", "si", "s'", "où", "pourquoi", "that", "if")


def category(parse: Parse, expression: Expression) -> str | None:
    """None for an expression that is not wanted."""
    members, label = expression[:2]
    if is_verbal(label):
        return label
    head = next(i for i in members if parse.heads[i] == i or parse.heads[i] not in members)
    tags = [parse.tags[i] for i in members]
    is_name = "PROPN" in tags and (parse.tags[head] == "PROPN" or parse.words[members[0]].istitle())
    is_number = label == "N" and not {"NUM", "SYM"}.isdisjoint(tags)
    is_typo = any(parse.deps[i] == "goeswith" for i in members)
    if label in UNWANTED or is_name or is_number or is_typo:
        return None
    if label in ("PRON", "DISC") and parse.forms[members[-1]] in LINKS:
        return "ConjID"
    if label == "DISC":
        return "IntjID" if {"VERB", "INTJ"}.intersection(tags) else "AdvID"
    return BY_LABEL.get(label) or by_syntax(parse, head, tags)


def by_syntax(parse: Parse, head: int, tags: list[str]) -> str:
    """For a phrase of regular syntax, whose label names no part of speech."""
    below = {parse.deps[i] for i in parse.children[head]}
    if tags[0] == "ADP":
        if "nmod" in below:
            return "AdpID"
        return "AdjID" if "cop" in below or parse.deps[head] == "nmod" else "AdvID"
    return {"NOUN": "NID", "ADJ": "AdjID", "VERB": "VID"}.get(parse.tags[head], "AdvID")


def relabelled(sentence: cupt.Sentence) -> list[Expression]:
    parse = Parse.from_sentence(sentence)
    return [
        Expression(expression.members, name)
        for expression in sentence.expressions
        if (name := category(parse, expression))
    ]


def letters(sentence: cupt.Sentence) -> str:
    """What two corpora's copies of a sentence share, however they split its words."""
    texts = (line.partition("=")[2] for line in sentence.comments if line.startswith("# text ="))
    return re.sub(r"\W", "", next(texts, "".join(sentence.column("FORM")))).casefold()


def read(paths: Iterable[Path]) -> Iterator[cupt.Sentence]:
    for path in expand(paths):
        yield from cupt.read(path, needs_trees=False)


def rewrite(files: Iterable[Path], output: Path, without: Iterable[Path] = ()) -> None:
    barred = set(map(letters, read(without)))
    kept = [sentence for sentence in read(files) if letters(sentence) not in barred]
    blocks = (cupt.serialize(s, relabelled(s), header=s is kept[0]) for s in kept)
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_text("".join(blocks), encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--output", "-o", type=Path, required=True)
    parser.add_argument(
        "--without", nargs="+", type=Path, default=[], help="Drop the sentences of these files."
    )
    rewrite(**vars(parser.parse_args()))
