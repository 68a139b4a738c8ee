"""English."""

from .base import Conventions, ParserScheme, by_key, by_word, words

_CLEARNLP = ParserScheme(
    signature=words("prep pobj"),
    labels=by_key(
        {
            "acomp": "predicate ADJ, predicate VERB, xcomp ADJ",
            "advmod": "predicate ADV, fixed, obl ADV",
            "agent": "preposition:agent",
            "appos": "list",
            "attr": "predicate",
            "aux": "mark PART",
            "auxpass": "aux:pass",
            "ccomp": "parataxis",
            "compound": "flat, goeswith",
            "csubjpass": "csubj:pass",
            "dative": "iobj",
            "dep": "clf, cop, dislocated, orphan, reparandum",
            "dobj": "obj",
            "intj": "discourse",
            "neg": "advmod not, advmod n't, advmod nt, advmod never",
            "npadvmod": "obl, nmod:npmod, nmod:tmod, nmod:unmarked, vocative",
            "nsubj": "expl it",
            "nsubjpass": "nsubj:pass",
            "oprd": "xcomp NOUN, xcomp PROPN",
            "pcomp": "complement VERB, complement AUX, complement ADV, fixed ADP",
            "pobj": "complement, fixed NOUN",
            "poss": "nmod:poss",
            "preconj": "cc:preconj",
            "predet": "det:predet",
            "prep": "preposition, case ADP, complement ADP, obl ADP, nmod ADP, predicate ADP",
            "prt": "compound:prt",
            "relcl": "acl:relcl, advcl:relcl",
        }
    ),
    tags=by_key({"ADP": "compound:prt, preposition SCONJ", "AUX": "aux VERB"}),
    gerund_ending="ing",
)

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
    parser_scheme=_CLEARNLP,
    reflexive_follows=True,
    infinitive="to",
    slots=words("someone somebody something someone's somebody's something's one's sb sth sb's"),
    shorthand={"it's": "it +be", "that's": "that +be", "there's": "there +be"},
)
