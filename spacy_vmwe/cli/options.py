"""Options that several commands share."""

from typing import Annotated

from typer import Option

Encoding = Annotated[str, Option(help="Encoding of the input files.")]
