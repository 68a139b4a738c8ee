"""Read and run the cases of tests/data/cases. As a script, it lists the known failures anew."""

import re
import unicodedata
from collections import Counter
from functools import partial
from pathlib import Path
from typing import NamedTuple

import spacy

from spacy_vmwe import explain
from spacy_vmwe.engine.lexicon.notation import wordings
from spacy_vmwe.engine.model import Model

FOLDER = Path(__file__).parent.parent / "data" / "cases"
KNOWN_FAILURES = FOLDER / "known-failures.tsv"
SHARED = FOLDER.parents[3] / "shared" / "cases.md"
LANGUAGES = sorted(path.stem for path in FOLDER.glob("*.txt"))

BUNDLED, USER, NEUTRAL, INFLECTED = "bundled", "user", "xx", "lemmas left inflected"
RETYPINGS = {
    "decomposed": partial(unicodedata.normalize, "NFD"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "capitals": str.upper,
    "curly apostrophes": lambda text: text.replace("'", "’"),
    "line breaks": lambda text: text.replace("] [", "]\n["),
}

# The language of each sentence of cases.md, by how its kind begins. A dash skips a description.
SHARED_LANGUAGES = {
    "Gap": "en",
    "Inversion": "fr",
    "Coincidence": "fr",
    "Contraction": "fr",
    "Curly": "fr",
    "Line break": "en",
    "Clitic inversion": "fr",
    "Reflexive": "fr",
    "Hyphenated": "en",
    "Separable": "de de",
    "Shared word": "fr",
    "Sentence boundary": "en",
    "A listed": "es es de fr pt en",
    "Second person": "de de es es fr",
    "Imperative": "de de fr fr es es",
    "Attached": "pt pt it it it",
    "Preposition": "it",
    "A pronoun": "es fr pt",
    "Auxiliary": "es es",
    "Particle": "en en",
    "Coordination": "en en en",
    "The longest": "fr fr",
    "Same words": "en en en en en",
    "A verb mistagged": "fr fr",
    "Text from": "en en de en de -",
}
_MARK = re.compile(r"\[([^\]]+)\](\d*)|\{([^}]+)\}")


class Run(NamedTuple):
    """One case, run in one way."""

    lang: str
    kind: str
    name: str
    marked: str
    headwords: tuple[str, ...] | None
    """None for a sentence of cases.md, which marks the members of all its expressions alike."""
    way: str = BUNDLED
    variant: str = ""

    @property
    def id(self):
        return " / ".join(filter(None, (self.lang, self.kind, self.way, self.variant, self.name)))


def pipeline_name(lang):
    return "en_core_web_md" if lang == "en" else f"{lang}_core_news_md"


def runs(lang):
    found = []
    for case in _own_cases(lang):
        ways = [USER if case.kind == "Open slot" else BUNDLED] + [NEUTRAL] * bool(case.headwords)
        variants = [case, *(_variants(case) if case.kind == "Typing" else ())]
        found += [variant._replace(way=way) for variant in variants for way in ways]
    return found + [case for case in _shared_cases() if case.lang == lang]


def known_failures():
    """The cause of each, by its id."""
    return dict(line.split("\t") for line in KNOWN_FAILURES.read_text("utf-8").splitlines())


def failures(nlp):
    """The cause of each failing run of a pipeline's language, by its id."""
    finder = nlp.add_pipe("vmwe")
    bundled, neutral = finder.model, Model.for_language(nlp.lang, NEUTRAL, has_lexicon=True)
    causes = {}
    for run in runs(nlp.lang):
        model = neutral if run.way == NEUTRAL else bundled
        finder.model = Model(model.meta, model.scheme, model.extractor, model.judge)
        finder.categories = "all" if run.kind == "Non-verbal" else None
        if run.way != BUNDLED:
            finder.add_expressions([name.removeprefix("not ") for name in run.headwords])
        if cause := _failure(nlp, run):
            causes[run.id] = cause
    return causes


def _own_cases(lang):
    for line in (FOLDER / f"{lang}.txt").read_text("utf-8").splitlines():
        if line.startswith("# "):
            kind = line[2:]
        else:
            marked, headwords = line.split(" |")
            names = tuple(filter(None, headwords.strip().split("; ")))
            yield Run(lang, kind, marked, marked, names)


def _variants(case):
    for variant, retype in RETYPINGS.items():
        if retype(case.marked) != case.marked:
            yield case._replace(marked=retype(case.marked), variant=variant)
    yield case._replace(variant=INFLECTED)


def _shared_cases():
    rows = SHARED.read_text("utf-8").splitlines() if SHARED.exists() else []
    for kind, cell, _ in (row[2:-2].split(" | ") for row in rows if row.startswith("| ")):
        for start, languages in SHARED_LANGUAGES.items():
            if kind.startswith(start):
                sentences = zip(languages.split(), cell.split(" / "), strict=True)
                for i, (lang, marked) in enumerate(sentences, 1):
                    if marked.endswith(" (with soft hyphens)."):
                        marked = re.sub(r"(?<=e)(?=[dh])", "¬", marked.split(" (")[0] + ".")
                    yield Run(lang, kind, f"cases.md {i}", marked, None)


def _unmark(marked):
    """The text, each expression's letters in it, and the letters that may belong to any."""
    marked = marked.replace("⏎", "\n").replace("¬", "\xad")
    text, groups, end = "", {}, 0
    for mark in _MARK.finditer(marked):
        text += marked[end : mark.start()]
        word, end = mark[1] or mark[3], mark.end()
        for number in (mark[2] or "1") if mark[1] else "?":
            groups.setdefault(number, set()).update(_letters(word, len(text)))
        text += word
    optional = groups.pop("?", set())
    return text + marked[end:], [groups[number] for number in sorted(groups)], optional


def _letters(word, start):
    """Members are compared by their letters, since pipelines cut at hyphens differently."""
    return {i for i, character in enumerate(word, start) if character.isalpha()}


def _held(tokens):
    return set().union(*(_letters(token.text, token.idx) for token in tokens))


def _failure(nlp, run):
    text, groups, optional = _unmark(run.marked)
    doc = nlp(text, disable=["vmwe"])
    for token in doc if run.variant == INFLECTED else ():
        token.lemma_ = token.text
    found = [(_held(s._.vmwe_tokens), s) for s in nlp.get_pipe("vmwe")(doc).spans["vmwe"]]
    found = [pair for pair in found if run.way != USER or pair[1]._.vmwe_source == USER]
    if run.headwords is None:
        return _shared_failure(nlp, doc, groups, found)
    headwords = [name for name in run.headwords if not name.startswith("not ")]
    for letters, headword in zip(groups, headwords, strict=True):
        hit = next((pair for pair in found if pair[0] - optional == letters), None)
        if hit is None:
            return _why_missed(nlp, doc, letters, optional, found, wordings(headword)[-1])
        if (name := hit[1]._.vmwe_headword) not in (headword, *wordings(headword)):
            return f'headword: "{name}"'
        found.remove(hit)
    return _false_hit(found)


def _shared_failure(nlp, doc, groups, found):
    letters = set().union(*groups)
    ours = [pair for pair in found if pair[0] <= letters]
    if set().union(*(held for held, _ in ours)) != letters:
        return _why_missed(nlp, doc, letters, set(), found, None)
    # A sentence may have an expression besides those marked, but none that shares their words.
    inside = [pair for pair in ours if any(pair is not o and pair[0] <= o[0] for o in ours)]
    return _false_hit(inside + [p for p in found if p not in ours and (p[0] & letters or not ours)])


def _described(span):
    return f'"{span._.vmwe_headword}" in {span._.vmwe_tokens}, {span._.vmwe_score:.1f}'


def _false_hit(found):
    return "; ".join(f"false hit: {_described(span)}" for _, span in found)


def _why_missed(nlp, doc, letters, optional, found, headword):
    explanation = explain(nlp, doc, expected=headword)
    for verdict in explanation.candidates:
        if _held(doc[i] for i in verdict.members) - optional == letters:
            is_low = verdict.outcome == "low score"
            return f"{verdict.outcome}: {f'{verdict.score:.1f}' if is_low else verdict.reason}"
    for held, span in found:
        if held & letters:
            return f"other members: {_described(span)}"
    notes = [sentence.notes[-1] for sentence in explanation.sentences if sentence.notes]
    if len(explanation.sentences) > 1:
        notes.append("The parser cuts the text into several sentences.")
    return "no candidate: " + "".join(notes[-1:]).split(", so only")[0]


if __name__ == "__main__":
    causes, total, failed = {}, Counter(), Counter()
    for lang in LANGUAGES:
        causes |= failures(spacy.load(pipeline_name(lang), exclude=["ner"]))
        for run in runs(lang):
            way = run.way if run.headwords is not None else "cases.md"
            for group in (way, f"{way} {lang}"):
                total[group] += 1
                failed[group] += run.id in causes
    lines = (f"{name}\t{' '.join(cause.split())}\n" for name, cause in causes.items())
    KNOWN_FAILURES.write_text("".join(lines), "utf-8")
    for group in sorted(total):
        print(f"{group:<12} {total[group] - failed[group]:>4} of {total[group]} pass")
