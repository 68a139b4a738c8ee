"""German."""

from itertools import product

from .base import Conventions, ParserScheme, by_key, by_word, words

_CONTRACTIONS = {
    "an dem": "am",
    "bei dem": "beim",
    "in das": "ins",
    "in dem": "im",
    "von dem": "vom",
    "zu dem": "zum",
    "zu der": "zur",
}
_TIGER = ParserScheme(
    signature=words("nk sb"),
    labels=by_key(
        {
            "ag": "nmod >NOUN, nmod >PROPN",
            "app": "appos NOUN, list",
            "cd": "cc",
            "cj": "conj",
            "cm": "case",
            "cp": "mark",
            "da": "iobj, obl:arg",
            "dep": "clf, dislocated, goeswith, orphan, reparandum",
            "dm": "discourse",
            "ep": "expl es, nsubj:expl",
            "mnr": "preposition:noun",
            "mo": "advcl, advmod, fixed, nmod, obl, preposition",
            "ng": "advmod nicht",
            "nk": "amod, appos, complement, det, nmod:poss, nummod",
            "oa": "expl, obj",
            "oc": "aux, ccomp, cop, parataxis, verb, xcomp",
            "pd": "predicate, xcomp ADJ, xcomp NOUN",
            "pm": "mark zu",
            "pnc": "compound, flat",
            "rc": "acl",
            "sb": "csubj, nsubj",
            "sbp": "preposition:agent",
            "svp": "advmod ADP, case >VERB, compound:prt",
            "vo": "vocative",
        }
    ),
    tags=by_key({"ADV": "advmod ADJ, predicate ADJ", "DET": "det PRON"}),
    auxiliary_is_head=True,
    conjunction_is_head=True,
    contractions=_CONTRACTIONS
    | {"an das": "ans", "auf das": "aufs", "um das": "ums", "über das": "übers"},
)

CONVENTIONS = Conventions(
    reflexives=words("sich mich dich uns euch mir dir"),
    persons=by_word(
        {
            "1s": "ich mich mir",
            "2s": "du dich dir",
            "1p": "wir uns",
            "2p": "ihr euch",
            "3": "sich er sie es man das",
        }
    ),
    always_reflexive=words("sich"),
    dummy_subjects=words("es"),
    clitics=("'s",),
    particles=words(
        "ab an auf aus auseinander bei bereit bevor da dabei daher dahin dar davon dazu drauf durch"
        " ein empor entgegen fehl fern fertig fest fort frei gegenüber heim her herab heran herauf"
        " heraus herbei herein herüber herum herunter hervor hin hinab hinauf hinaus hinein"
        " hinterher hinüber hinunter hinweg hinzu hoch inne kaputt kennen klar leid los mit nach"
        " nahe nieder offen preis ran raus rein rüber rum runter sicher stand statt still teil"
        " über überein übrig um umher unter vor voran voraus vorbei vorüber vorweg wahr weg weh"
        " weiter wider wieder wohl zu zurecht zurück zusammen"
    ),
    infixes=words("ge zu"),
    contractions=_CONTRACTIONS,
    readings=by_word(
        {
            "es": "'s",
            "an": "am ans",
            "auf": "aufs",
            "bei": "beim",
            "für": "fürs",
            "in": "im ins",
            "um": "ums",
            "von": "vom",
            "zu": "zum zur",
        }
    ),
    possessives=words("seine seinen seinem seiner"),
    other_possessives=tuple(
        map("".join, product(words("mein dein ihr unser eur"), words("e en em er")))
    ),
    articles=words("ein eine einen"),
    determiners=words("der die das den"),
    infinitive_endings=words("en ern eln ein tun"),
    passive_auxiliary="werden",
    linking_prepositions=words("aus von vom zu zum zur"),
    parser_scheme=_TIGER,
    after_comma=words("dass daß weil ob obwohl"),
    no_comma_after=words(
        "und oder aber sondern so ohne als statt anstatt auch nur außer doch denn gerade egal"
    ),
    verb_last=True,
    slots=words("jemand jemanden jemandem jemandes etwas jdn jdm jds jmdn jmdm jmds etw"),
)
