"""What the discovery benchmarks share: their corpora, parsed once, and the tables they print."""

import argparse
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import spacy
from spacy.tokens import DocBin

from spacy_vmwe.discovery.alignment import ParallelCorpus
from spacy_vmwe.discovery.counting import Counts
from spacy_vmwe.discovery.joined import JoinedCounts
from spacy_vmwe.discovery.pool import Pool
from spacy_vmwe.discovery.reading import parse_pieces, read_docs
from spacy_vmwe.discovery.words import TermSentence
from spacy_vmwe.formats import cupt
from spacy_vmwe.formats.documents import read_documents
from spacy_vmwe.formats.files import extension, read_lines
from spacy_vmwe.formats.outputs import replacing
from spacy_vmwe.formats.sheets import read_sheet
from spacy_vmwe.parsing.parse import fold
from spacy_vmwe.parsing.pipelines import load_pipeline
from spacy_vmwe.parsing.surface import Surface
from spacy_vmwe.parsing.texts import parse_texts

CACHE = Path(".cache/discovery")


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--data", type=Path, required=True, help="the folder of corpora")
    return parser


def pipeline_name(lang: str) -> str:
    return "en_core_web_md" if lang == "en" else f"{lang}_core_news_md"


def parsed(path: Path, lang: str, per_line: bool = False) -> Path:
    """A DocBin of the file's text. For a .cupt file, it has one Doc for each sentence."""
    target = CACHE / f"{path.parent.name}-{path.name}.spacy"
    if not target.exists():
        nlp = load_pipeline(pipeline_name(lang))
        if extension(path) in cupt.EXTENSIONS:
            docs = parse_texts(nlp, (Surface.of(sentence).text for sentence in cupt.read(path)))
        else:
            docs = parse_pieces((d.text for d in read_documents(path, per_line=per_line)), nlp)
        with replacing(target) as scratch:
            DocBin(docs=docs).to_disk(scratch)
    return target


def read_parsed(path: Path, lang: str, per_line: bool = False) -> list[TermSentence]:
    docs = DocBin().from_disk(parsed(path, lang, per_line)).get_docs(spacy.blank(lang).vocab)
    return list(read_docs(docs, lang))


def acter_terms(data: Path, lang: str, domain: str, longest: int = 3) -> set[str]:
    """The gold terms of two words or more."""
    lines = read_lines(data / f"terms/acter/{lang}-{domain}.terms.tsv")
    terms = (fold(line.split("\t")[0]).split() for line in lines)
    return {" ".join(words) for words in terms if 2 <= len(words) <= longest}


def rebec_pools(data: Path) -> Iterator[tuple[Pool, list[str]]]:
    """The candidates of the Portuguese side and of the English, each with its glossary."""
    texts = [data / f"parallel/rebec.{lang}.gz" for lang in ("pt", "en")]
    links = CACHE / "rebec.pt-en.links"
    if not links.exists():
        ParallelCorpus.read(*texts).write_links(links)
    corpus = ParallelCorpus.read(*texts, links)
    glossary = [row.cells for row in read_sheet(data / "terms/mespen-en-pt.tsv")]
    sides = [("pt", "por", corpus, 1), ("en", "eng", corpus.reversed(), 0)]
    for path, (lang, wordnet, side, column) in zip(texts, sides, strict=True):
        joined = JoinedCounts()
        sentences = joined.watch(side, read_parsed(path, lang, per_line=True), lang)
        terms = [cells[column] for cells in glossary if len(cells) == 2]
        terms += [row.cells[0] for row in read_sheet(data / f"lexicons/wordnet-{wordnet}.tsv.gz")]
        yield Pool(Counts.of_sentences(sentences, lang), joined=joined), terms


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n{title}\n")
    for row in [header, ["---"] * len(header), *rows]:
        cells = (f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in row)
        print("|", " | ".join(cells), "|", flush=True)
