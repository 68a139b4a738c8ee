"""Rebuild the bundled general-language frequencies from the wordfreq package."""

import json
from collections import defaultdict
from importlib.metadata import version

import wordfreq

from spacy_vmwe.discovery.general import RAREST, list_path
from spacy_vmwe.discovery.words import is_word
from spacy_vmwe.formats.outputs import writing

LANGUAGES = ("de", "en", "es", "fr", "it", "nl", "pt")
SOURCE = (
    f"wordfreq {version('wordfreq')}, by Robyn Speer (https://github.com/rspeer/wordfreq), "
    "rounded to half a Zipf. It draws on Wikipedia, Google Books Ngrams "
    "(http://books.google.com/ngrams), the Leeds Internet Corpus, ParaCrawl, OPUS OpenSubtitles "
    "2018 (from OpenSubtitles), Twitter, and the SUBTLEX lists of Marc Brysbaert and others, "
    "which are freely available data."
)


def main():
    for lang in LANGUAGES:
        bands = defaultdict(list)
        for word, frequency in wordfreq.get_frequency_dict(lang).items():
            zipf = round(2 * wordfreq.freq_to_zipf(frequency)) / 2
            if zipf > RAREST and is_word(word):
                bands[zipf].append(word)
        words = {zipf: " ".join(sorted(band)) for zipf, band in bands.items()}
        listing = {"source": SOURCE, "licence": "CC BY-SA 4.0", "words": words}
        with writing(list_path(lang)) as file:
            json.dump(listing, file, ensure_ascii=False, indent=1)


if __name__ == "__main__":
    main()
