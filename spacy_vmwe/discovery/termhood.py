"""Evidence that an n-gram is a term: its tags, boundaries, nesting and general-language use."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ..parsing.parse import fold
from .general import RAREST
from .measures import Floats
from .networks import Features
from .ngrams import NOMINAL_TAGS, TALLIES, Ints, NgramCounts, group, sum_by
from .terms import Terms
from .words import CONTENT, PUNCTUATION, STOP, stop_words

_TAGS = ("NOUN", "PROPN", "ADJ", "VERB", "ADP", "DET", CONTENT, STOP)
_BOUNDARIES = TALLIES[1:7]
_LONG_WORD = 12
_SHORT_WORD = 2
_ACTION_SUFFIXES = ("tion", "sion", "ment", "ing", "age", "ance", "ence")


class Evidence:
    """What a corpus shows of its words. Arrays run over `counts.words`."""

    def __init__(self, counts: NgramCounts, lang: str, general: Mapping[str, float]) -> None:
        self._counts = counts
        self._lang = lang
        self._general = general
        self._forms = [fold(word.text) for word in counts.words]
        self._form_ids = _ids(self._forms)
        self._lemma_ids = _ids(word.lemma for word in counts.words)
        self._tags = np.array([word.tag for word in counts.words], str)
        self._is_nominal = np.isin(self._tags, NOMINAL_TAGS)
        self._is_capital = np.array([word.text[0].isupper() for word in counts.words], bool)
        self._tallies = dict(zip(TALLIES, counts.tables[1].tallies, strict=True))
        self._frequency = self._by_lemma(self._tallies["count"])
        self._total = int(self._tallies["count"].sum())

    @property
    def network_name(self) -> str:
        """Each combination of evidence has a network of its own."""
        is_untagged = np.isin(self._tags, (CONTENT, STOP, PUNCTUATION)).all()
        return "terms" + ", untagged" * bool(is_untagged) + ", no frequencies" * (not self._general)

    def features(self, terms: Terms) -> Features:
        words, tallies = terms.words, terms.tallies
        is_head_first = tallies["first_governs"] > tallies["last_governs"]
        head, modifier = np.where(is_head_first, words[[0, -1]], words[[-1, 0]])
        features = self._pattern(self._outline(words)) | self._occurrences(terms)
        for name, values in self._word_features.items():
            features[f"head {name}"], features[f"modifier {name}"] = values[head], values[modifier]
        for name in {"keyness", "frequency"} & self._word_features.keys():
            both = self._word_features[name][[head, modifier]]
            features[f"lower {name}"], features[f"higher {name}"] = both.min(0), both.max(0)
        starts, ends = (np.log((n + 1) / (self._frequency + 1)) for n in self._compounds[:2])
        sides = np.array([starts[words[0]], ends[words[-1]]])
        features["head in its place"], features["modifier in its place"] = np.where(
            is_head_first, sides, sides[::-1]
        )
        return features

    def _outline(self, words: Ints) -> Ints:
        """A long candidate is weighed as the trigram of its ends and its first linking word."""
        if len(words) <= 3:
            return words
        link = 1 + self._is_nominal[words[1:-1]].argmin(0)
        return np.array([words[0], words[link, np.arange(len(link))], words[-1]])

    def _pattern(self, words: Ints) -> Features:
        is_trigram = np.full(words.shape[1], len(words) == 3)
        is_elided = np.array([bool(word.elided) for word in self._counts.words], bool)
        features: Features = {"trigram": is_trigram, "elision": is_elided[words[1:]].sum(0) > 0}
        for tag in _TAGS:
            has_tag = (self._tags == tag)[words]
            features[f"first {tag}"], features[f"last {tag}"] = has_tag[0], has_tag[-1]
            features[f"middle {tag}"] = has_tag[1] & is_trigram
        # Terms are joined by the commonest preposition: "of", "de".
        links = np.where(np.isin(self._tags, ("ADP", STOP)), self._frequency, 0)
        features["middle link"] = links[words[1]] / max(links.max(), 1) * is_trigram
        return features

    def _occurrences(self, terms: Terms) -> Features:
        """How the candidate occurs as it is spelt, and in any inflection."""
        words, count = terms.words, terms.tallies["count"]
        size = len(words)
        table = self._counts.tables[size]
        tallies = dict(zip(TALLIES, table.tallies, strict=True))
        theirs, ours = self._match(table.words, words)

        def inflected(values: Ints) -> Floats:
            return sum_by(theirs, values)[ours]

        total = np.maximum(inflected(tallies["count"]), count)
        nested = np.maximum(terms.tallies["after_nominal"], terms.tallies["before_nominal"])
        inside = tallies["count"] - tallies["after_punctuation"]
        features = {
            "count": np.log(count),
            "once": count == 1,
            "free count": np.log1p(count - nested),
            "lemma count": np.log(total),
            "lemma once": total == 1,
            "first capital": inflected(self._is_capital[table.words[0]] * inside) / total,
            "last capital": inflected(self._is_capital[table.words[-1]] * tallies["count"]) / total,
        }
        features |= {name: terms.tallies[name] / count for name in TALLIES[1:]}
        features |= {
            f"lemma {n}": inflected(tallies[n]) / total for n in (*_BOUNDARIES, "connected")
        }
        return features | self._nesting(words, total)

    def _nesting(self, words: Ints, count: Floats) -> Features:
        """How much of a bigram one trigram accounts for, or how a trigram's halves outdo it."""
        names = ("in a trigram", "first half", "second half")
        features: Features = {name: np.zeros(len(count)) for name in names}
        bigrams, trigrams = self._counts.tables[2], self._counts.tables[3]
        for name, half in zip(names[1:], (slice(0, 2), slice(-2, None)), strict=True):
            if len(words) == 2:
                is_compound = self._is_nominal[trigrams.words].all(0)
                theirs, ours = self._match(trigrams.words[half, is_compound], words)
                most = np.zeros(len(theirs) + len(ours))
                np.maximum.at(most, theirs, trigrams.tallies[0, is_compound])
                features[names[0]] = np.maximum(features[names[0]], most[ours] / count)
            else:
                theirs, ours = self._match(bigrams.words, words[half])
                halves = np.bincount(theirs, bigrams.tallies[0])[ours]
                features[name] = np.log(np.maximum(halves / count, 1)) * self._is_nominal[
                    words[1:-1]
                ].all(0)
        return features

    @cached_property
    def _word_features(self) -> Features:
        words, count, frequency = self._counts.words, self._tallies["count"], self._frequency
        pairs = list(zip(self._forms, (word.lemma for word in words), strict=True))
        stop, general = stop_words(self._lang), self._general
        is_inflected = np.array([form != lemma for form, lemma in pairs])
        starts, ends, repeats = self._compounds
        bigrams = self._counts.tables[2]
        is_graded = np.isin(self._tags, ("ADV", "AUX"))[bigrams.words[0]]
        graded = self._by_lemma(bigrams.tallies[0] * is_graded, bigrams.words[1])
        features: Features = {
            "frequency": np.log(frequency / self._total),
            "length": np.minimum([len(lemma) for _, lemma in pairs], _LONG_WORD),
            "short": np.array([len(form) <= _SHORT_WORD for form in self._forms]),
            "stop word": np.array([form in stop or lemma in stop for form, lemma in pairs]),
            "action": np.array([lemma.endswith(_ACTION_SUFFIXES) for _, lemma in pairs]),
            "capital": self._is_capital,
            "inflected": is_inflected,
            "often inflected": self._by_lemma(count * is_inflected) / (frequency + 1),
            "often capital": self._share_of_form(self._is_capital),
            "often noun": self._share_of_form(np.isin(self._tags, ("NOUN", "PROPN"))),
            "often adjective": self._share_of_form(self._tags == "ADJ"),
            "often verb": self._share_of_form(self._tags == "VERB"),
            "often graded": (graded + 0.1) / (frequency + 2),
            "compounds": np.log((starts + ends + 1) / (frequency + 1)),
            "repeated compounds": np.log((repeats + 1) / (frequency + 2)),
        }
        for name in _BOUNDARIES:
            features[name] = (self._by_lemma(self._tallies[name]) + 0.3) / (frequency + 1.5)
        if general:
            zipf = np.array([max(general.get(w, RAREST) for w in pair) for pair in pairs])
            features["general frequency"] = zipf
            features["keyness"] = np.log10(frequency / self._total * 1e9) - zipf
        return features

    @cached_property
    def _compounds(self) -> tuple[Floats, Floats, Floats]:
        """How many distinct noun phrases each lemma starts and ends, and how often they recur."""
        bigrams, trigrams = self._counts.tables[2], self._counts.tables[3]
        is_pair = self._is_nominal[bigrams.words].all(0)
        is_linked = self._is_nominal[trigrams.words[::2]].all(0)
        is_linked &= (self._tags == "ADP")[trigrams.words[1]]
        ends = np.hstack([bigrams.words[:, is_pair], trigrams.words[::2, is_linked]])
        numbers, distinct = group(self._lemma_ids[ends])
        tallies = np.hstack([bigrams.tallies[0, is_pair], trigrams.tallies[0, is_linked]])
        repeats = np.bincount(numbers, tallies) - 1
        first, last = ends[:, distinct]
        ones = np.ones(len(distinct))
        return (
            self._by_lemma(ones, first),
            self._by_lemma(ones, last),
            self._by_lemma(repeats, first) + self._by_lemma(repeats, last),
        )

    def _match(self, theirs: Ints, ours: Ints) -> Sequence[Ints]:
        """Number two sets of n-grams, alike where their lemmas are."""
        numbers, _ = group(self._lemma_ids[np.hstack([theirs, ours])])
        return np.split(numbers, [theirs.shape[1]])

    def _by_lemma(self, values: ArrayLike, words: Ints | slice = slice(None)) -> Floats:
        ids = self._lemma_ids
        return sum_by(ids[words], values, len(ids))[ids]

    def _share_of_form(self, is_so: ArrayLike) -> Floats:
        ids, count = self._form_ids, self._tallies["count"]
        return np.asarray(np.bincount(ids, count * is_so) / np.bincount(ids, count))[ids]


def _ids(texts: Iterable[str]) -> Ints:
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(text, len(numbers)) for text in texts], int)
