"""English."""

from .base import Conventions, by_word, words

CONVENTIONS = Conventions(
    reflexives=words(
        "oneself myself yourself himself herself itself ourselves yourselves themselves"
    ),
    always_reflexive=words(
        "myself yourself himself herself itself ourselves yourselves themselves"
    ),
    attached=words("t s d m ll re ve"),
    adverbs=words("about along around away back down in it off on out over through up with"),
    readings=by_word({"a": "an", "not": "n't", "be": "'s 're 'm", "have": "'ve", "them": "'em"}),
    articles=words("a an"),
    determiners=words("the"),
    linking_prepositions=words("from to of"),
    reflexive_follows=True,
    infinitive="to",
    slots=words("someone somebody something someone's somebody's something's one's sb sth sb's"),
    shorthand={"it's": "it be", "that's": "that be", "there's": "there be"},
)
