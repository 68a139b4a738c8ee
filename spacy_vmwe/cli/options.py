"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..formats.inputs import InputFormat

Encoding = Annotated[str, Option(help="Encoding of the texts and corpora.")]
LexiconEncoding = Annotated[str, Option(help="Encoding of a lexicon, dictionary or glossary.")]
Corpora = Annotated[list[Path], Argument(help="Annotated .cupt or .spacy files, folders or globs.")]
ModelName = Annotated[
    str | None,
    Option(
        "--model",
        metavar="DIR|LANG",
        help="A trained model's folder, or a bundled one's language code (`info` lists them), or "
        "xx for your lexicon alone. By default, that of the pipeline's language.",
    ),
]
Pipeline = Annotated[
    str | None,
    Option(help="The spaCy pipeline. By default, the one that the model was trained behind."),
]
TrainingPipeline = Annotated[
    str | None,
    Option(
        "--pipeline",
        help="Parse the text again with this spaCy pipeline, as raw text will be. Without it, "
        "the files' own parse is used.",
    ),
]
Lexicon = Annotated[
    Path | None, Option(help="Your own expressions, one a line, each with an optional category.")
]
Threshold = Annotated[
    float | None,
    Option(
        min=0,
        max=1,
        help="The lowest score to keep. By default, the saved one.",
    ),
]
Unseen = Annotated[
    bool | None,
    Option(
        "--unseen/--no-unseen",
        help="Also find expressions that no lexicon has. On, unless a saved pipeline has it off.",
        show_default=False,
    ),
]
Categories = Annotated[
    list[str] | None,
    Option(
        metavar="all|NAME",
        help="Report all categories, or only these, such as VID,LVC. Repeatable. By default, a "
        "bundled model's verbal ones and all of your own.",
    ),
]
Context = Annotated[
    bool | None,
    Option(
        "--context/--no-context",
        help="Judge with an encoder: more accurate, and slower. Needs spacy-vmwe[context].",
        show_default=False,
    ),
]
Encoder = Annotated[
    str | None,
    Option(
        metavar="NAME|DIR",
        help="The encoder, which implies --context. By default, the one that the model was "
        "trained with; in training, FacebookAI/xlm-roberta-base.",
    ),
]
PerLine = Annotated[
    bool, Option("--per-line", help="In plain text, a document is a line, not a paragraph.")
]
Workers = Annotated[int, Option(min=1, help="How many processes share the work on this machine.")]
Scheduler = Annotated[
    str | None,
    Option(metavar="ADDRESS", help="A Dask scheduler, such as tcp://HOST:8786, to do the work."),
]
SkipBroken = Annotated[
    bool,
    Option("--skip-broken", help="Leave out and count broken sentences and documents."),
]
FormatOfInput = Annotated[
    InputFormat | None,
    Option("--input-format", help="By default, each file's extension tells, or else it is text."),
]
Progress = Annotated[bool, Option(help="Show a long job's progress on standard error.")]
