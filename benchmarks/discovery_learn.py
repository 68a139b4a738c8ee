"""Learn the bundled rankings, and cross-validate them by domain and by language."""

import json
import warnings
from collections import Counter, defaultdict
from itertools import product
from typing import NamedTuple

import numpy as np
import spacy
from discovery_data import acter_terms, arguments, parsed, print_table, read_parsed
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from spacy.tokens import DocBin

from spacy_vmwe.corpus import label_parses
from spacy_vmwe.discovery.evaluation import average_precision
from spacy_vmwe.discovery.general import zipf_frequencies
from spacy_vmwe.discovery.networks import TERM_NETWORKS, VERBAL_NETWORKS, log_odds
from spacy_vmwe.discovery.ngrams import NgramCounts
from spacy_vmwe.discovery.patterns import PREPOSITION, is_verb
from spacy_vmwe.discovery.reading import read_docs, read_texts
from spacy_vmwe.discovery.termhood import Evidence
from spacy_vmwe.discovery.terms import find_terms
from spacy_vmwe.discovery.verbal import find_verbal
from spacy_vmwe.discovery.verbs import VerbCounts, find_uses
from spacy_vmwe.engine.lexicon import WordForms
from spacy_vmwe.formats import cupt
from spacy_vmwe.formats.outputs import writing
from spacy_vmwe.parsing.parse import Parse, fold
from spacy_vmwe.parsing.surface import Surface

DOMAINS = ("corp", "equi")
PARTS = ((0, 1), (0, 1 / 2), (1 / 2, 1), (0, 1 / 8), (1 / 2, 5 / 8))
UNITS = 32
# Files that keep only the sentences with an expression would overstate every pair.
VERBAL_FILES = {
    "fr": ("train-text", "dev"),
    "en": ("train",),
    "de": ("dev",),
    "pt": ("dev",),
    "es": ("train", "dev"),
}
TERM_CREDIT = {
    "sources": [
        "ACTER 1.5, domains corp and equi in English and French, by Ayla Rigouts Terryn, Véronique "
        "Hoste and Els Lefever (https://github.com/AylaRT/ACTER), CC BY-NC-SA 4.0"
    ],
    "licence": "CC BY-NC-SA 4.0",
}
VERBAL_CREDIT = {
    "sources": [
        "The PARSEME corpora of verbal multiword expressions, by the PARSEME language teams "
        "(https://gitlab.com/parseme/sharedtask-data); training and development files only",
        "FR: annotations CC BY 4.0; texts CC BY-NC-SA 4.0 and LGPL-LR",
        "EN: annotations CC BY 4.0; texts CC BY-SA 4.0 and 3.0",
        "DE: annotations CC BY 4.0; CoNLL-U files CC BY-NC-SA 3.0 US",
        "PT: CC BY-NC-SA 4.0",
        "ES: annotations CC BY 4.0; CoNLL-U files CC BY 4.0, GPL 3 and CC BY-NC-SA 3.0 US",
    ],
    "licence": "CC BY-NC-SA 4.0",
}


class Sample(NamedTuple):
    features: dict
    labels: np.ndarray
    gold: int

    def precision(self, scores):
        return 100 * average_precision(scores, self.labels, self.gold)


def fit(samples, members, penalty, epochs):
    """Average the log-odds of several small networks, which makes one wider network."""
    names = sorted(samples[0].features)
    table = np.vstack([np.array([s.features[n] for n in names], np.float32).T for s in samples])
    labels = np.hstack([sample.labels for sample in samples])
    varies = np.ptp(table, axis=0) > 0
    names, table = np.array(names)[varies], table[:, varies]
    # Standardising a rare flag would blow it up.
    mean, scale = table.mean(0), np.where(np.isin(table, (0, 1)).all(0), 1, table.std(0))
    options = {"alpha": penalty, "max_iter": epochs, "learning_rate_init": 0.002, "batch_size": 256}
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        fitted = [
            MLPClassifier([UNITS], random_state=seed, **options).fit((table - mean) / scale, labels)
            for seed in range(members)
        ]
    weights = np.hstack([m.coefs_[0] for m in fitted]) / scale[:, None]
    biases = np.hstack([m.intercepts_[0] for m in fitted]) - mean @ weights
    outputs = np.hstack([m.coefs_[1][:, 0] for m in fitted]) / members
    is_alive = np.abs(outputs) > 1e-3
    ranges = np.array([table.min(0), table.max(0)]).T
    return {
        "inputs": {
            name: {"range": _rounded(bounds), "weights": _rounded(row[is_alive])}
            for name, bounds, row in zip(names, ranges, weights, strict=True)
        },
        "biases": _rounded(biases[is_alive]),
        "outputs": _rounded(outputs[is_alive]),
        "intercept": _rounded(np.mean([m.intercepts_[1] for m in fitted])),
    }


def term_samples(data, lang, domain):
    """Samples for each network: with and without tags, with and without general frequencies.

    The whole text comes first. Its parts follow, so that the networks see smaller corpora too.
    """
    gold = acter_terms(data, lang, domain)
    tagged = read_parsed(data / f"terms/acter/{lang}-{domain}.txt.gz", lang)
    untagged = list(read_texts((sentence.text for sentence in tagged), spacy.blank(lang)))
    for sentences, (start, stop) in product((tagged, untagged), PARTS):
        size = len(sentences)
        counts = NgramCounts.of_sentences(sentences[int(start * size) : int(stop * size)])
        found = find_terms(counts, lang, 1)
        labels = np.array([fold(e) in gold for terms in found for e in terms.expressions])
        for general in (zipf_frequencies(lang), {}):
            evidence = Evidence(counts, lang, general)
            bigrams, trigrams = map(evidence.features, found)
            features = {n: np.hstack([bigrams[n], trigrams[n]], dtype=np.float32) for n in bigrams}
            yield evidence.network_name, Sample(features, labels, len(gold))


def label_pairs(data, lang, names):
    """A pair is an expression if at least half of its occurrences lie inside an annotated one."""
    forms, sentences, hits, categories = WordForms.of_language(lang), [], Counter(), set()
    for name in names:
        path = data / f"parseme/{lang.upper()}/{name}.cupt.gz"
        docs = list(DocBin().from_disk(parsed(path, lang)).get_docs(spacy.blank(lang).vocab))
        sentences += read_docs(docs, lang)
        for sentence, doc in zip(cupt.read(path), docs, strict=True):
            categories.update(expression.category for expression in sentence.expressions)
            gold = Surface.of(sentence).to_doc(sentence.expressions, doc)
            for parse, expressions in label_parses(Parse.from_doc(doc), gold):
                for verb in {i for e in expressions for i in e.members if is_verb(parse, i)}:
                    for match, use in find_uses(parse, verb, forms):
                        hits[use.pair] += any(_covers(parse, match, e) for e in expressions)
    verbal = find_verbal(VerbCounts.of_sentences(sentences, lang), 1)
    labels = np.array([2 * hits[p] >= n for p, n in zip(verbal.pairs, verbal.counts, strict=True)])
    return verbal, labels, categories


def verbal_sample(data, lang):
    verbal, labels, categories = label_pairs(data, lang, VERBAL_FILES[lang])
    # Verbs with a preposition are annotated in some languages only.
    rows = np.array(["IAV" in categories or p.pattern != PREPOSITION for p in verbal.pairs])
    features = {name: values[rows] for name, values in verbal.features.items()}
    return Sample(features, labels[rows], int(labels[rows].sum()))


def learn_terms(data):
    samples = defaultdict(lambda: defaultdict(list))
    for domain, lang in product(DOMAINS, ("en", "fr")):
        for name, sample in term_samples(data, lang, domain):
            samples[name][domain, lang].append(sample)
    rows, networks = [], {}
    for name, own in samples.items():
        options = {"members": 6 if name == "terms" else 2, "penalty": 0.04, "epochs": 4}
        rows.append([name])
        for domain in DOMAINS:
            network = fit([s for key in own if key[0] != domain for s in own[key]], **options)
            held_out = [own[key][0] for key in own if key[0] == domain]
            rows[-1] += [whole.precision(log_odds(network, whole.features)) for whole in held_out]
        networks[name] = fit([sample for parts in own.values() for sample in parts], **options)
    header = ["Network", *map(" ".join, samples["terms"])]
    print_table("Average precision, learnt on the other domain", header, rows)
    _save(TERM_NETWORKS, TERM_CREDIT, networks)


def learn_verbal(data):
    samples = {lang: verbal_sample(data, lang) for lang in VERBAL_FILES}
    options = {"members": 4, "penalty": 0.05, "epochs": 20}
    rows = []
    for lang, sample in samples.items():
        network = fit([other for other in samples.values() if other is not sample], **options)
        rankings = [sample.features[name] for name in ("count", "pmi", "log-likelihood")]
        rankings.append(log_odds(network, sample.features))
        rows.append([lang, len(sample.labels), sample.gold, *map(sample.precision, rankings)])
    header = ["Language", "Pairs", "Expressions", "Count", "PMI", "Log-likelihood", "Ours"]
    print_table("Average precision, learnt on the other languages", header, rows)
    _save(VERBAL_NETWORKS, VERBAL_CREDIT, {"verbal": fit(list(samples.values()), **options)})


def _covers(parse, match, expression):
    """The expression is the match, give or take determiners and a closing preposition."""
    words = {match.verb, match.partner, match.link} - {None}
    others = set(expression.members) - words
    allowed = ("DET", "ADP") if parse.tags[match.partner] == "NOUN" else ()
    return words <= set(expression.members) and all(parse.tags[i] in allowed for i in others)


def _rounded(values):
    return np.round(np.asarray(values, float), 4).tolist()


def _save(path, credit, networks):
    with writing(path) as file:
        text = json.dumps(credit | {"networks": networks}, ensure_ascii=False)
        file.write(text.replace("]}, ", "]},\n") + "\n")


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("ranking", choices=["terms", "verbal"])
    args = parser.parse_args()
    {"terms": learn_terms, "verbal": learn_verbal}[args.ranking](args.data)
