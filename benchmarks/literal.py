"""Figurative uses found and literal ones left: python benchmarks/literal.py [magpie|italian|speed]

Each corpus's idioms are given as a user's lexicon. A use counts as found if its own idiom is
reported, or any expression that holds most of its marked words.
"""

import argparse
import csv
import re
import time
from itertools import accumulate, pairwise
from pathlib import Path

from spacy_vmwe.annotation import Annotator
from spacy_vmwe.engine.model import Search
from spacy_vmwe.expression import share_most
from spacy_vmwe.formats.files import read_lines
from spacy_vmwe.formats.labels import NO, YES, Label, LabelledText
from spacy_vmwe.formats.magpie import read_magpie
from spacy_vmwe.parsing.convert import read_labelled
from spacy_vmwe.parsing.reading import read
from spacy_vmwe.parsing.spans import covering
from spacy_vmwe.parsing.texts import read_texts

MODES = {"default": Search(), "context": Search(context=True)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=["magpie", "italian", "speed"])
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--split", default="test", help="MAGPIE's")
    parser.add_argument("--models", default="{}", help="their folders, with {} for the language")
    args = parser.parse_args()
    english, italian = args.models.format("en"), args.models.format("it")
    if "magpie" in args.tables:
        uses = list(read_magpie(args.data / f"literal/magpie/{args.split}.tsv.gz"))
        tell_apart(f"MAGPIE {args.split}", english, uses)
    if "italian" in args.tables:
        uses = list(read_multicopie(args.data / "literal/multicopie/test.tsv.gz"))
        tell_apart("MultiCoPIE, Italian", italian, uses)
    if "speed" in args.tables:
        speed(english, args.data / "parseme/EN/test.cupt.gz")
        speed(args.models.format("fr"), args.data / "parseme/FR/test.cupt.gz")


def read_multicopie(path):
    for row in csv.DictReader(read_lines(path), delimiter="\t"):
        if row["language"].lower().startswith("it"):
            verdict = NO if float(row["label"]) == 0 else YES
            parts = re.split("</?idiom>", row["target sentence"])
            ranges = list(pairwise(accumulate(map(len, parts))))[::2]
            label = Label(ranges, row["idiomatic expression"].strip(), "", verdict)
            yield LabelledText("".join(parts), [label])


def tell_apart(name, model, uses):
    annotator = Annotator.load(model, lexicon=sorted({use.labels[0].headword for use in uses}))
    docs, parses = zip(*read_texts(annotator.nlp, (use.text for use in uses)), strict=True)
    for mode, search in MODES.items():
        reported = {YES: [], NO: []}
        results = annotator.model.find_in_documents(parses, search)
        for use, doc, found in zip(uses, docs, results, strict=True):
            ranges, idiom, _, verdict = use.labels[0]
            marked = [token.i for token in covering(doc, ranges)]
            hits = (e.lemma == idiom or share_most(e.members, marked) for e in found)
            reported[verdict].append(any(hits))
        found, wrong = (100 * sum(hits) / len(hits) for hits in reported.values())
        print(
            f"{name}, {mode}: {found:.1f}% of {len(reported[YES])} figurative uses found, "
            f"{100 - wrong:.1f}% of {len(reported[NO])} literal ones left, "
            f"mean {(found + 100 - wrong) / 2:.1f}",
            flush=True,
        )


def speed(model, corpus, sentences=1000):
    """On the processor's clock, and without the parser."""
    annotator = Annotator.load(model)
    readings = read(list(read_labelled(corpus))[:sentences], annotator.nlp)
    parses = [parse for reading in readings for parse in reading.sentences]
    for mode, search in MODES.items():
        annotator.model.find(parses[:100], search)
        start = time.process_time()
        annotator.model.find(parses, search)
        rate = sum(len(parse.words) for parse in parses) / (time.process_time() - start)
        print(f"{annotator.nlp.lang}, {mode}: {rate:,.0f} words/s a core", flush=True)


if __name__ == "__main__":
    main()
