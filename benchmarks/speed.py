"""Speed and memory against their targets: python benchmarks/speed.py [ROW]...

A row is one of the targets, `features`, or a single feature. By default, every one is run.
Times are CPU times on one core, unless a row says otherwise. Run it on an idle machine.
"""

import argparse
import multiprocessing
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from speed_features import FEATURES, time_feature
from speed_inputs import Inputs, row
from speed_targets import TARGETS


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", help=", ".join([*TARGETS, "features", *FEATURES]))
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--keep", type=Path, help="a folder that keeps the inputs between runs")
    parser.add_argument("--small", action="store_true", help="leave out the features' large inputs")
    args = parser.parse_args()
    if unknown := set(args.rows) - {*TARGETS, "features", *FEATURES}:
        parser.error(f"unknown rows: {', '.join(sorted(unknown))}")
    chosen = set(args.rows or [*TARGETS, "features"])
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    with TemporaryDirectory() as scratch:
        inputs = Inputs(args.data.resolve(), (args.keep or Path(scratch)).resolve())
        inputs.folder.mkdir(parents=True, exist_ok=True)
        if targets := [name for name in TARGETS if name in chosen]:
            header("What", "Measured", "Target", "Met")
        for name in targets:
            isolated(TARGETS[name], inputs)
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


def header(*names):
    print()
    row(*names)
    row(*["---"] * len(names))


if __name__ == "__main__":
    main()
