"""What a lexicon discovered in unlabelled text adds to the identifier, through the commands."""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from discovery_data import arguments, parsed, pipeline_name, print_table
from discovery_learn import label_pairs

from spacy_vmwe.formats.sheets import read_sheet, write_sheet

TOPS = (100, 1000)


def run(*args):
    command = [sys.executable, "-m", "spacy_vmwe", *map(str, args)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def discover(texts, lang, folder, confirmed=None):
    """Lexicons by name: none, the sheet's top rows, and the top rows that `confirmed` holds."""
    sheet = folder / "sheet.tsv"
    options = ["--pipeline", pipeline_name(lang), "--kind", "verbal", "--min-count", 2]
    run("discover", *texts, *options, "-o", sheet)
    header, *rows = (row.cells for row in read_sheet(sheet))
    sheets = {f"top {top}": rows[:top] for top in TOPS}
    if confirmed:
        sheets[f"top {TOPS[-1]}, reviewed"] = [
            [text, "yes" if text in confirmed else "no", *rest]
            for text, _, *rest in rows[: TOPS[-1]]
        ]
    for name, own in sheets.items():
        write_sheet(folder / f"{name}.tsv", header, own)
    return {"none": []} | {name: ["--lexicon", folder / f"{name}.tsv"] for name in sheets}


def measure(title, model, lexicons, corpus, references, folder):
    test, output, rows = corpus / "test.cupt.gz", folder / "output.cupt", []
    seen = [f"--train={corpus / name}.cupt.gz" for name in references]
    for name, options in lexicons.items():
        run("annotate", test, "--model", model, *options, "-o", output)
        scores = json.loads(run("evaluate", test, output, *seen, "--json"))
        rows.append([name, 100 * scores["unseen"]["r"], *(100 * scores["mwe"][k] for k in "prf")])
    print_table(title, ["Lexicon", "Unseen recall", "P", "R", "F"], rows)


def main(data, folder):
    french = data / "parseme/FR"
    verbal, labels, _ = label_pairs(data, "fr", ["train-text"])
    confirmed = {text for text, label in zip(verbal.expressions, labels, strict=True) if label}
    lexicons = discover([parsed(french / "train-text.cupt.gz", "fr")], "fr", folder, confirmed)
    for preset in ("paper", "default"):
        model = folder / preset
        options = ["--pipeline", pipeline_name("fr"), "--preset", preset]
        run("train", french / "dev.cupt.gz", *options, "-o", model)
        measure(
            f"French, {preset} preset, trained on dev", model, lexicons, french, ["dev"], folder
        )
    for lang, abstracts, references in (
        ("fr", "medline.fr.gz", ["train-mwe-sentences", "dev"]),
        ("en", "rebec.en.gz", ["train"]),
    ):
        texts = [parsed(data / f"terms/acter/{lang}-{d}.txt.gz", lang) for d in ("corp", "equi")]
        texts.append(parsed(data / "parallel" / abstracts, lang, per_line=True))
        corpus = data / "parseme" / lang.upper()
        measure(f"Bundled {lang}", lang, discover(texts, lang, folder), corpus, references, folder)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(arguments(__doc__).parse_args().data, Path(scratch))
