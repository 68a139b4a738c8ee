"""The recipe for a language without a corpus: a word list, some text and labelled matches."""

import csv
import json
from itertools import product
from pathlib import Path

import spacy
from spacy.language import Language

SUBJECTS = ["Anna", "Bo", "Carl", "Dorte", "Emil", "Freja", "Gorm", "Hanne", "Ib", "Jens"]
VERBS = {"giver": "give", "står": "stå", "ringer": "ringe"}


@Language.component("toy_danish_parser", assigns=["token.lemma", "token.pos", "token.dep"])
def toy_danish_parser(doc):
    """A name, a verb and "op", which is a preposition if a noun follows."""
    for token in doc:
        token.lemma_, token.head = VERBS.get(token.text, token.lower_), doc[1]
    labels = ["PROPN nsubj", "VERB ROOT", "ADP compound:prt", "PUNCT punct"]
    if len(doc) > len(labels):
        labels[2:3] = ["ADP case", "NOUN obl"]
        doc[2].head = doc[3]
    for token, label in zip(doc, labels, strict=True):
        token.pos_, token.dep_ = label.split()
    return doc


def test_a_word_list_and_labelled_matches_make_a_model(run):
    nlp = spacy.blank("da")
    nlp.add_pipe("toy_danish_parser")
    nlp.to_disk("danish")
    lines = (f"{s} {v} op{rest}.\n" for s, v, rest in product(SUBJECTS, VERBS, ("", " bakken")))
    Path("text.txt").write_text("".join(lines) + "[[Ib]] giver op.\n", "utf-8")
    rows = (f"{verb} op\tVPC.full\tsometimes\n" for verb in VERBS.values())
    Path("da.tsv").write_text("expression\tcategory\tliteral\n" + "".join(rows), "utf-8")

    pick = "matches text.txt --pipeline danish --lexicon da.tsv"
    assert run(f"{pick} -o sheet.tsv").code == 0
    with open("sheet.tsv", encoding="utf-8-sig", newline="") as file:
        matches = list(csv.DictReader(file, delimiter="\t"))
    assert {row["headword"] for row in matches} == {"give op", "stå op", "ringe op"}
    with open("sheet.tsv", "w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(matches[0]), delimiter="\t")
        writer.writeheader()
        writer.writerows(r | {"verdict": "no" if "bakken" in r["text"] else "yes"} for r in matches)

    labelled = Path("sheet.tsv").read_bytes()
    assert run(f"{pick} -o sheet.tsv").code != 0
    assert Path("sheet.tsv").read_bytes() == labelled
    assert run(f"{pick} --labels sheet.tsv -o more.tsv").code == 0
    assert not any(row["text"] in Path("more.tsv").read_text("utf-8") for row in matches)

    learn = "train --labels sheet.tsv --dictionary da.tsv --preset dictionary --pipeline danish"
    assert run(f"{learn} -o model").code == 0
    Path("new.txt").write_text("Karen giver op.\n\nKaren står op bakken.\n", "utf-8")
    assert run("annotate new.txt --model model -o found.jsonl").code == 0
    found = map(json.loads, Path("found.jsonl").read_text("utf-8").splitlines())
    assert [[e["headword"] for e in doc["vmwes"]] for doc in found] == [["give op"], []]
