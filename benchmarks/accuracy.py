"""How well expressions are found: python benchmarks/accuracy.py [TABLE]...

By default, every table but `commercial`, which trains five models.
"""

import argparse
from pathlib import Path

from accuracy_commercial import commercial
from accuracy_everyday import LANGUAGES, everyday
from accuracy_parseme import extraction, given, paper, raw

TABLES = {table.__name__: table for table in (everyday, raw, paper, given, extraction, commercial)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("tables", nargs="*", help=", ".join(TABLES))
    add("--data", type=Path, default=Path("../shared/data"))
    add("--languages", nargs="+", default=[*LANGUAGES, "fa"])
    add("--models", type=Path, help="a folder of models, in place of the bundled")
    add("--context", action="store_true", help="for given; for everyday and raw, models trained so")
    add("--context-words", type=int, help="the most words that `given` encodes in training")
    add("--limit", type=int, help="score only the first sentences of each file")
    add("--dev", action="store_true", help="score PARSEME's last training file, not its test file")
    add(
        "--labels",
        default=str(Path(__file__).parent / "everyday" / "{}.test.tsv"),
        help="the sheets that `everyday` scores, with {} for the language",
    )
    add("--headwords", type=Path, help="write a random sample of `everyday`'s hits here, to review")
    args = parser.parse_args()
    if unknown := set(args.tables) - set(TABLES):
        parser.error(f"unknown tables: {', '.join(sorted(unknown))}")
    for name in args.tables or [name for name in TABLES if name != "commercial"]:
        TABLES[name](args)


if __name__ == "__main__":
    main()
