"""The paper's Tables 2 and 4 to 7 on the ReBEC corpus, and our classifier beside Weka's."""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from discovery_data import arguments, print_table, rebec_pools
from scipy.stats import rankdata

from spacy_vmwe.discovery import Ranker, evaluate
from spacy_vmwe.discovery.evaluation import (
    FOLDS,
    assign_folds,
    average_precision,
    feature_tables,
)
from spacy_vmwe.discovery.measures import MEASURES
from spacy_vmwe.parsing.parse import fold
from spacy_vmwe.scoring import Score


def weka_predictions(jar, table, labels):
    """BayesNet with its default settings, on our folds."""
    # Weka names intervals to six decimals, and fails when tiny p-values make two names alike.
    # Ranks keep the order, which is all that its discretisation looks at.
    table = rankdata(table, "dense", axis=0, nan_policy="omit") - 1.0
    folds, predictions = assign_folds(labels), np.zeros_like(labels)
    with TemporaryDirectory() as folder:
        train, test = Path(folder, "train.arff"), Path(folder, "test.arff")
        for number in range(FOLDS):
            rows = folds == number
            train.write_text(_arff(table[~rows], labels[~rows]))
            test.write_text(_arff(table[rows], labels[rows]))
            command = [
                "java",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                jar,
                "weka.classifiers.bayes.BayesNet",
                "-D",
            ]
            command += ["-t", train, "-T", test, "-p", "0"]
            output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
            lines = [line.split() for line in output.splitlines() if ":" in line]
            predictions[rows] = [line[2] == "2:True" for line in lines]
    return predictions


def hybrid_rows(pool, gold, scores, is_wanted, jar):
    labels = np.array([key in gold for key in pool.keys])[is_wanted]
    for name, table in feature_tables(pool):
        weka = ""
        if jar:
            chosen = weka_predictions(jar, table[is_wanted], labels)
            counts = int((chosen & labels).sum()), int(chosen.sum()), scores[name]["gold"]
            weka = 100 * Score(*counts).f
        yield [pool.counts.lang, name, *_cells(scores[name]), weka]


def main(data, jar):
    tables = {number: [] for number in (2, 4, 5, 6, 7)}
    for pool, glossary in rebec_pools(data):
        lang, results, gold = pool.counts.lang, evaluate(pool, glossary), pool.attested(glossary)
        for name, sizes in (results["candidates"] | {"gold": results["gold"]}).items():
            tables[2].append([lang, name, *sizes.values(), sum(sizes.values())])
        tables[4] += [[lang, name, *_cells(score)] for name, score in results["methods"].items()]
        keys = [fold(c.expression) for c in Ranker(kind="term")(pool)]
        ranked = np.array([key in gold for key in keys if len(key.split()) <= 3])
        default = average_precision(np.zeros(len(ranked)), ranked, len(gold))
        precisions = [*results["average_precision"].values(), default]
        tables[5].append([lang, *(100 * precision for precision in precisions)])
        is_bigram = np.arange(len(pool.keys)) < len(pool.terms[0])
        tables[6] += hybrid_rows(pool, gold, results["hybrid"], slice(None), jar)
        tables[7] += hybrid_rows(pool, gold, results["hybrid_bigrams"], is_bigram, jar)
    scores = ["TP", "P", "R", "F"]
    print_table("Table 2", ["Language", "Candidates", "n = 2", "n = 3", "Total"], tables[2])
    print_table("Table 4", ["Language", "Method", *scores], tables[4])
    print_table("Table 5", ["Language", *MEASURES, "default"], tables[5])
    for number in (6, 7):
        print_table(
            f"Table {number}", ["Language", "Features", *scores, "Weka's F"], tables[number]
        )


def _arff(table, labels):
    lines = ["@relation candidates"]
    for i, column in enumerate(table.T):
        is_flag = np.isin(column, (0, 1)).all()
        lines.append(f"@attribute a{i} {'{0.0,1.0}' if is_flag else 'numeric'}")
    lines += ["@attribute class {False,True}", "@data"]
    for row, label in zip(table.tolist(), labels.tolist(), strict=True):
        lines.append(",".join(map(repr, [*row, label])).replace("nan", "?"))
    return "\n".join(lines)


def _cells(score):
    return [score["correct"], *(100 * score[key] for key in "prf")]


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--weka", help="a jar to compare with, such as /usr/share/java/weka.jar")
    args = parser.parse_args()
    main(args.data, args.weka)
