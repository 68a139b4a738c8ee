"""Every feature through each of its interfaces, on a small and a large input.

The Python figure is of the call alone, once the imports are done and the pipeline is loaded.
The others are of the whole command.
"""

import shutil
from collections.abc import Callable
from functools import cache, cached_property
from typing import NamedTuple

from printing import row
from speed_inputs import PIPELINE, ROOT, command, load, python, timed


class Case:
    """The files of one size, made when they are first asked for."""

    def __init__(self, inputs, words):
        self.inputs, self.words = inputs, words
        self.out = inputs.folder / "out"
        self.out.mkdir(exist_ok=True)

    @property
    def cupt(self):
        return self.inputs.cupt(self.words)

    @property
    def text(self):
        return self.inputs.text(self.words)

    @property
    def lines(self):
        return self.text.read_text("utf-8").splitlines()

    @property
    def model(self):
        return self.inputs.given_parse_model()

    @cached_property
    def predicted(self):
        command("annotate", self.cupt, "--model", self.model, "-o", self.out / "predicted.cupt")
        return self.out / "predicted.cupt"

    @cached_property
    def docs(self):
        return list(_pipeline(with_vmwe=True).pipe(self.lines))

    def run_project(self, step, after):
        """In a copy of the project, whose corpus has this size."""
        project = self.inputs.folder / f"project-{self.words}"
        (corpus := project / "source" / "FR").mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / "project.yml", project)
        shutil.copytree(ROOT / "assets", project / "assets", dirs_exist_ok=True)
        for name, words in (("train", self.words), ("dev", 1000), ("test", self.words)):
            shutil.copy(self.inputs.cupt(words), corpus / f"{name}.cupt")
        run = ("-m", "spacy", "project", "run")
        variables = ("--vars.corpus", "source", "--vars.texts", self.text)
        for earlier in after:
            python(*run, earlier, ".", *variables, cwd=project)
        return python(*run, step, ".", "--force", *variables, cwd=project)


class Feature(NamedTuple):
    sizes: tuple[int, ...]
    call: Callable | None = None
    """From a Case to the function to time."""
    command: Callable | None = None
    """From a Case to the arguments."""
    steps: tuple[str, ...] = ()
    """The project's commands, of which the last is timed."""


def time_feature(name, inputs, is_small):
    feature = FEATURES[name]
    for words in feature.sizes[: 1 if is_small else 2]:
        case, steps = Case(inputs, words), feature.steps
        seconds = (
            feature.call and timed(feature.call(case))[0],
            feature.command and command(*feature.command(case)).cpu,
            steps and case.run_project(steps[-1], steps[:-1]).cpu,
        )
        row(name, f"{words:,}" if words else "", *(f"{s:.2f} s" if s else "" for s in seconds))


@cache
def _pipeline(with_vmwe=False):
    nlp = load()
    if with_vmwe:
        nlp.add_pipe("vmwe")
    return nlp


def _annotate(format_name, is_parsed=False):
    def prepare(case):
        from spacy_vmwe.annotation import Annotator, formats, write_annotated
        from spacy_vmwe.shards import Source

        annotator = Annotator.load(str(case.model) if is_parsed else "fr")
        source = Source([case.cupt if is_parsed else case.text], per_line=True)
        chosen = getattr(formats, format_name.title())()
        return lambda: write_annotated(annotator, source, case.out / "annotated", chosen)

    def arguments(case):
        files = (case.cupt, "--model", case.model) if is_parsed else (case.text, "--model", "fr")
        return (
            "annotate",
            *files,
            "--per-line",
            "--format",
            format_name,
            "-o",
            case.out / "annotated",
        )

    return Feature(PARSED_SIZES if is_parsed else RAW_SIZES, prepare, arguments)


def _pipe(case):
    nlp, lines = _pipeline(with_vmwe=True), case.lines
    return lambda: list(nlp.pipe(lines))


def _convert(case):
    from spacy_vmwe.parsing.convert import labelled_docs, write_docs

    docs = labelled_docs(case.cupt, _pipeline())
    return lambda: write_docs(docs, case.out / "corpus.spacy")


def _train(case):
    from spacy_vmwe.corpus import read_corpora
    from spacy_vmwe.settings import Settings
    from spacy_vmwe.training import train

    files = [case.cupt]
    return lambda: train(read_corpora(files), Settings.of(), lang="fr")


def _score(name):
    def prepare(case):
        from spacy_vmwe import scoring
        from spacy_vmwe.scoring import bootstrap

        first, second = (scoring.read_pairs(case.cupt, case.predicted) for _ in range(2))
        return {
            "evaluate": lambda: scoring.evaluate(first),
            "errors": lambda: list(scoring.find_mistakes(first)),
            "compare": lambda: bootstrap.compare(first, second),
        }[name]

    systems = 2 if name == "compare" else 1
    return Feature(PARSED_SIZES, prepare, lambda c: (name, c.cupt, *[c.predicted] * systems))


def _select(case):
    from spacy_vmwe.corpus import read_corpora
    from spacy_vmwe.selection.study import run_study

    files = [case.cupt]
    return lambda: run_study(read_corpora(files), lang="fr", workers=1)


def _discover(case):
    from spacy_vmwe.discovery import discover

    nlp, lines = _pipeline(), case.lines
    return lambda: discover(lines, nlp)


def _explain(case):
    from spacy_vmwe import explain

    nlp, lines = _pipeline(with_vmwe=True), case.lines
    return lambda: [str(explain(nlp, line)) for line in lines]


def _profile(case):
    from spacy_vmwe.inspection.profiles import profile_corpora, read_quoted, to_page

    files = [case.cupt]
    return lambda: "".join(to_page(profile_corpora(read_quoted(files), "fr"), [], 100))


def _entries(_):
    from spacy_vmwe import entries

    return lambda: entries("fr")


def _render(case):
    from spacy_vmwe import render

    docs = case.docs
    return lambda: render(docs)


def _lemmas(case):
    from spacy_vmwe import lemmas

    docs = case.docs
    return lambda: list(map(lemmas, docs))


RAW_SIZES, PARSED_SIZES, TRAINING_SIZES = (100, 50_000), (1_000, 400_000), (10_000, 100_000)
_BUILD = ("fetch", "convert", "train")

FEATURES = {
    "pipe": Feature(RAW_SIZES, _pipe),
    **{f"text-to-{name}": _annotate(name) for name in ("text", "jsonl", "cupt", "html")},
    "cupt-to-cupt": _annotate("cupt", is_parsed=True),
    "convert": Feature(
        TRAINING_SIZES,
        _convert,
        lambda c: ("convert", c.cupt, "--pipeline", PIPELINE, "-o", c.out / "corpus.spacy"),
        _BUILD[:2],
    ),
    "train": Feature(
        TRAINING_SIZES,
        _train,
        lambda c: ("train", c.cupt, "--lang", "fr", "-o", c.out / "m"),
        _BUILD,
    ),
    **{name: _score(name) for name in ("evaluate", "errors", "compare")},
    "annotate-and-evaluate": Feature(TRAINING_SIZES, steps=(*_BUILD, "evaluate")),
    "package": Feature(TRAINING_SIZES, steps=(*_BUILD, "package")),
    "select": Feature(
        TRAINING_SIZES,
        _select,
        lambda c: ("select", c.cupt, "--workers", 1, "-o", c.out / "study"),
        ("select",),
    ),
    "discover": Feature(
        RAW_SIZES,
        _discover,
        lambda c: ("discover", c.text, "--per-line", "--pipeline", PIPELINE, "-o", c.out / "d.tsv"),
        ("discover",),
    ),
    "explain": Feature(
        (100, 5_000), _explain, lambda c: ("explain", "--file", c.text, "--model", "fr")
    ),
    "profile": Feature(
        PARSED_SIZES,
        _profile,
        lambda c: ("profile", c.cupt, "--lang", "fr", "-o", c.out / "p.html"),
    ),
    "entries": Feature((0,), _entries, lambda _: ("entries", "fr")),
    "render": Feature(RAW_SIZES, _render),
    "lemmas": Feature(RAW_SIZES, _lemmas),
}
