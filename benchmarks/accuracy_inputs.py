"""The files and models that the accuracy tables read, as the command's options choose them."""

from itertools import islice

from spacy_vmwe.formats.labels import index_sentences
from spacy_vmwe.parsing.convert import read_labelled

_FILTERED = ("train-mwe-sentences", "dev")
TRAINING = {
    **dict.fromkeys(("de", "fr", "it", "pl", "pt"), _FILTERED),
    **dict.fromkeys(("es", "fa"), ("train", "dev")),
    "en": ("train",),
    "ro": ("train-text",),
}
BUNDLED_TRAINING = TRAINING | {"fr": ("train-text", "dev")}


def model_name(args, lang):
    return str(args.models / lang) if args.models else lang


def files(args, lang, names):
    return [next((args.data / "parseme" / lang.upper()).glob(f"{name}.cupt*")) for name in names]


def training_files(args, lang, training=TRAINING):
    """With --dev, all but the one that is scored, unless it is the only one."""
    names = training[lang]
    return files(args, lang, (names[:-1] or names) if args.dev else names)


def scored_name(args, lang, test="test"):
    return TRAINING[lang][-1] if args.dev else test


def gold_sentences(args, lang, test="test"):
    (path,) = files(args, lang, [scored_name(args, lang, test)])
    return list(islice(read_labelled(path), args.limit))


def everyday_sentences(args, lang):
    return index_sentences([args.data / "everyday" / f"{lang}.txt.gz"])
