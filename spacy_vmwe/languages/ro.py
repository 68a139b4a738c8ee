"""Romanian."""

from .base import Conventions, by_word, words

CONVENTIONS = Conventions(
    reflexives=words("se s- -se mă m- -mă te te- -te ne ne- -ne vă v- -vă"),
    persons=by_word(
        {
            "1s": "eu mă m- -mă îmi mi- -mi",
            "2s": "tu te te- -te îți ți- -ți",
            "1p": "noi ne ne- -ne",
            "2p": "voi vă v- -vă",
            "3": "se s- -se își și- -și el ea ei ele asta",
        }
    ),
    always_reflexive=words("se s- -se"),
    attached=words("a au ar am ai ați aș o l i mi ți și se te ne vă mă le un n"),
    readings=by_word(
        {
            "își": "și- -și îmi mi- -mi îți ți- -ți ne ne- -ne vă v- -vă",
            "îi": "i i- -i îmi mi mi- -mi îți ți ți- -ți ne ne- -ne ni vă v- -vă vi le le- -le li",
            "în": "într- -n",
            "din": "dintr-",
            "nu": "n-",
            "fi": "e -i",
        }
    ),
    articles=words("un o"),
    linking_prepositions=words("de din la"),
    respelt={"ş": "ș", "ţ": "ț", "Ş": "Ș", "Ţ": "Ț"},
    infinitive="a",
    prints_infinitive=True,
    slots=words("cineva cuiva ceva"),
    slot_markers=words("pe"),
    declines_nouns=True,
    shorthand={"a-și": "a își", "a-i": "a îi", "a-l": "a"},
)
