"""Swedish."""

from .base import Conventions, by_word, words

CONVENTIONS = Conventions(
    reflexives=words("sig mig dig oss er sej mej dej"),
    persons=by_word(
        {
            "1s": "jag mig mej",
            "2s": "du dig dej",
            "1p": "vi oss",
            "2p": "ni er",
            "3": "sig sej han hon den det de dom man",
        }
    ),
    always_reflexive=words("sig sej"),
    dummy_subjects=words("det"),
    adverbs=words("av bort fram ihop in ner om på till upp ut över"),
    possessives=words("sin sitt sina"),
    other_possessives=words("min mitt mina din ditt dina vår vårt våra"),
    articles=words("en ett"),
    linking_prepositions=words("av från till"),
    reflexive_follows=True,
    infinitive="att",
    slots=words("någon något någons ngn ngt ngns"),
)
