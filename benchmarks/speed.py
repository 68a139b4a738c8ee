"""Speed and memory: python benchmarks/speed.py [TABLE]...

By default, every table. A single feature's name gives its rows of `features`.
Times are CPU times on one core, unless a row says otherwise.
"""

import argparse
import multiprocessing
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from printing import header
from speed_commands import annotate_parsed, annotate_raw, training
from speed_component import COLUMNS, component, matcher, overhead, startup, wordnet
from speed_features import FEATURES, time_feature
from speed_inputs import GENRES, NEWS, Inputs

BY_LANGUAGE = {
    "component": (component, "Share of the pipeline's time", "Text", *COLUMNS, "Words/s"),
    "startup": (startup, "`add_pipe` and the first Doc", "Time", "Memory"),
    "overhead": (overhead, "`annotate`, of a bare `nlp.pipe`'s rate", *map(str.title, GENRES)),
}
"""Each with its headings."""
IN_FRENCH = {
    "matcher": matcher,
    "wordnet": wordnet,
    "training": training,
    "annotate-parsed": annotate_parsed,
    "annotate-raw": annotate_raw,
}
TABLES = [*BY_LANGUAGE, *IN_FRENCH, "features"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("tables", nargs="*", help=", ".join([*TABLES, *FEATURES]))
    add("--data", type=Path, default=Path("../shared/data"))
    add("--languages", nargs="+", choices=NEWS, default=sorted(NEWS))
    add("--words", type=int, default=10_000, help="for each figure of `component` and `overhead`")
    add("--verbal-only", action="store_true", help='leave out `categories="all"`')
    add("--keep", type=Path, help="a folder that keeps the inputs between runs")
    add("--small", action="store_true", help="leave out the features' large inputs")
    args = parser.parse_args()
    if unknown := set(args.tables) - {*TABLES, *FEATURES}:
        parser.error(f"unknown tables: {', '.join(sorted(unknown))}")
    chosen = set(args.tables or TABLES)
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    with TemporaryDirectory() as scratch:
        inputs = Inputs(args.data.resolve(), (args.keep or Path(scratch)).resolve())
        inputs.folder.mkdir(parents=True, exist_ok=True)
        for name in filter(chosen.__contains__, BY_LANGUAGE):
            measure, *headings = BY_LANGUAGE[name]
            header(*headings)
            for lang in args.languages:
                isolated(measure, inputs, lang, args)
        if french := [name for name in IN_FRENCH if name in chosen]:
            header("In French", "Measured")
        for name in french:
            isolated(IN_FRENCH[name], inputs)
        if features := [name for name in FEATURES if {name, "features"} & chosen]:
            header("Feature", "Words", "Python", "Command line", "Project file")
        for name in features:
            isolated(time_feature, name, inputs, args.small)


def isolated(function, *arguments):
    """In a new process, so that no row finds another's imports, caches or memory."""
    process = multiprocessing.get_context("spawn").Process(target=function, args=arguments)
    process.start()
    process.join()
    if process.exitcode:
        raise SystemExit(process.exitcode)


if __name__ == "__main__":
    main()
