"""Polish."""

from .base import Conventions, by_word, words

CONVENTIONS = Conventions(
    reflexives=words("się"),
    always_reflexive=words("się"),
    readings=by_word({"w": "we", "z": "ze", "od": "ode", "przed": "przede"}),
    infinitive_endings=words("ć c"),
    linking_prepositions=words("z ze od do"),
    reflexive_follows=True,
    slots=words("ktoś kogoś komuś kimś coś czegoś czemuś czymś czyjś czyjąś czyjeś"),
    declines_nouns=True,
)
