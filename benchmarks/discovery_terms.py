"""Average precision on ACTER's wind texts, beside NLTK's collocations and gensim's Phrases."""

import numpy as np
from discovery_data import acter_terms, arguments, print_table, read_parsed
from gensim.models.phrases import Phrases
from nltk.collocations import BigramCollocationFinder, TrigramCollocationFinder
from nltk.metrics import BigramAssocMeasures, TrigramAssocMeasures

from spacy_vmwe.discovery import Counts, Pool, Ranker
from spacy_vmwe.discovery.evaluation import average_precision
from spacy_vmwe.discovery.words import is_word, stop_words
from spacy_vmwe.parsing.parse import fold

NLTK_MEASURES = (
    *("raw_freq", "student_t", "chi_sq", "mi_like"),
    *("pmi", "likelihood_ratio", "poisson_stirling", "jaccard"),
)


def nltk_rankings(sentences, stop):
    """A trigram may have a stop word in the middle, as in "angle of attack"."""

    def is_unfit(*words):
        return words[0] in stop or words[-1] in stop or not all(map(is_word, words))

    finders = [
        (BigramCollocationFinder.from_documents(sentences), BigramAssocMeasures),
        (TrigramCollocationFinder.from_documents(sentences), TrigramAssocMeasures),
    ]
    for finder, _ in finders:
        finder.apply_ngram_filter(is_unfit)
    for name in NLTK_MEASURES:
        scored = [pair for f, scores in finders for pair in f.score_ngrams(getattr(scores, name))]
        yield f"{name}, bigrams first", [" ".join(words) for words, _ in scored]
        scored.sort(key=lambda pair: -pair[1])
        yield name, [" ".join(words) for words, _ in scored]


def gensim_rankings(sentences, stop):
    """A second pass over the joined text finds the trigrams."""
    for scoring, threshold in (("default", 1e-9), ("default", 10), ("npmi", -1), ("npmi", 0.5)):
        options = {"scoring": scoring, "threshold": threshold, "connector_words": frozenset(stop)}
        first = Phrases(sentences, min_count=1, delimiter=" ", **options)
        second = Phrases(first[sentences], min_count=1, delimiter=" ", **options)
        scores = second.export_phrases() | first.export_phrases()
        phrases = [p for p in scores if len(p.split()) <= 3 and all(map(is_word, p.split()))]
        yield f"{scoring}, threshold {threshold:g}", sorted(phrases, key=lambda p: -scores[p])


def precision(expressions, gold):
    labels = np.array([text in gold for text in dict.fromkeys(map(fold, expressions))], bool)
    return 100 * average_precision(np.zeros(len(labels)), labels, len(gold))


def main(data, domain):
    rows = []
    for lang in ("en", "fr"):
        gold = acter_terms(data, lang, domain)
        sentences = read_parsed(data / f"terms/acter/{lang}-{domain}.txt.gz", lang)
        pool = Pool(Counts.of_sentences(sentences, lang), min_count=1)
        ranked = [candidate.expression for candidate in Ranker()(pool)]
        # The peers propose nothing longer than three words.
        short = precision((text for text in ranked if len(text.split()) <= 3), gold)
        ours = [
            short,
            precision(ranked, gold),
            precision(ranked, acter_terms(data, lang, domain, 6)),
        ]
        # The peers get the better of spaCy's tokens and our words, which keep their hyphens.
        texts = {
            "tokens": [sentence.parse.forms for sentence in sentences],
            "words": [[fold(word.text) for word in sentence.words] for sentence in sentences],
        }
        peers = [
            max(
                (precision(ranking, gold), f"{name}, {unit}")
                for unit, text in texts.items()
                for name, ranking in rankings(text, stop_words(lang))
            )
            for rankings in (nltk_rankings, gensim_rankings)
        ]
        described = [f"{score:.1f} ({name})" for score, name in peers]
        rows.append([lang, len(gold), *ours, *described])
    header = ["Language", "Gold", "2-3 words", "Long rows as errors", "2-6 words", "NLTK", "gensim"]
    print_table(f"Average precision on {domain}", header, rows)


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--domain", default="wind", help="the ranking was learnt on corp and equi")
    args = parser.parse_args()
    main(args.data, args.domain)
