"""The feature-selection study's cost and its tables: python benchmarks/selection.py [LANG]...

By default, French alone. With several languages, their studies are also compared.
"""

import argparse
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil
from printing import row
from speed_inputs import command

from spacy_vmwe.selection import tables
from spacy_vmwe.selection.comparison import compare_searches
from spacy_vmwe.selection.results import read_results


class Study(NamedTuple):
    train: list[str]
    test: str
    pipeline: str | None = None


STUDIES = {
    "FR": Study(["train-text"], "test-2018", "fr_core_news_md"),
    "DE": Study(["train-mwe-sentences", "dev"], "test"),
    "EN": Study(["train"], "test"),
    "ES": Study(["train", "dev"], "test"),
    "FA": Study(["train", "dev"], "test"),
    "PT": Study(["train-mwe-sentences", "dev"], "test"),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("languages", nargs="*", default=["FR"], help=", ".join(STUDIES))
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--output", type=Path, default=Path("studies"))
    parser.add_argument("--workers", default="2")
    args = parser.parse_args()
    if unknown := set(args.languages) - set(STUDIES):
        parser.error(f"unknown languages: {', '.join(sorted(unknown))}")
    searches = {}
    for lang in args.languages:
        folder = args.output / lang
        arguments = inputs(lang, args.data / "parseme" / lang, args.output)
        wall, cpu, peak = watch("select", *arguments, "--workers", args.workers, "-o", folder)
        print(f"\n{lang}: {wall:.0f} s, {cpu:.0f} s of CPU, {peak:.2f} GB in all processes")
        results = read_results(folder)
        searches[lang] = search = results["search"]
        show(tables.corpora(results), tables.extraction(results), tables.best_scores(search))
        show(tables.winning_features(search), tables.systems(results))
        show(tables.sample_shares(results), tables.category_gains(results))
    if len(searches) > 1:
        comparison = compare_searches(searches)
        show(tables.winners(comparison), tables.agreement(comparison))


def inputs(lang, corpus, cache):
    """The arguments that name a language's files. Parsing is done here, once, and not timed."""
    train, test, pipeline = STUDIES[lang]
    sides = [[corpus / f"{name}.cupt.gz" for name in names] for names in (train, [test])]
    if pipeline:
        for side, name in zip(sides, ("train", "test"), strict=True):
            parsed = cache / f"{lang}-{name}.spacy"
            if not parsed.exists():
                command("convert", *side, "--pipeline", pipeline, "-o", parsed)
            side[:] = [parsed]
    return [*sides[0], "--test", *sides[1], "--lang", lang.lower()]


def watch(*arguments):
    """A command's seconds, and the CPU seconds and peak memory of all its processes together."""
    start, peak, cpu = time.perf_counter(), 0, {}
    process = psutil.Popen([sys.executable, "-m", "spacy_vmwe", *arguments], stdout=sys.stderr)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
            cpu |= {member.pid: sum(member.cpu_times()[:2]) for member in family}
        time.sleep(0.2)
    if process.returncode:
        raise SystemExit(process.returncode)
    return time.perf_counter() - start, sum(cpu.values()), peak / 1e9


def show(*grids):
    for grid in grids:
        print()
        for cells in grid.header, ["---"] * len(grid.header), *grid.rows:
            row(*cells)


if __name__ == "__main__":
    main()
