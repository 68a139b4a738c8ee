"""Italian."""

from .base import Conventions, by_word, words

_STEMS = {"a": "a", "da": "da", "di": "de", "in": "ne", "su": "su"}
_ARTICLES = {"il": "l", "lo": "llo", "la": "lla", "l'": "ll'", "i": "i", "gli": "gli", "le": "lle"}
_FUSED = {
    (preposition, article): stem + ending
    for preposition, stem in _STEMS.items()
    for article, ending in _ARTICLES.items()
}

CONVENTIONS = Conventions(
    reflexives=words("si mi ti ci vi s' m' t' se me te ce ve"),
    persons=by_word(
        {
            "1s": "io mi m' me",
            "2s": "tu ti t' te",
            "1p": "noi ci ce",
            "2p": "voi vi ve",
            "3": "si s' se lui lei loro egli esso essa questo ciò",
        }
    ),
    always_reflexive=words("si s'"),
    clitics=words("si mi ti ci vi se me te ce ve ne lo la li le gli glie"),
    lost_endings={"*": "e re"},
    contractions={" ".join(parts): whole for parts, whole in _FUSED.items()},
    readings={whole: preposition for (preposition, _), whole in _FUSED.items()}
    | by_word(
        {
            "a": "ad",
            "con": "col coi",
            "di": "d'",
            "ci": "c' ce",
            "ce": "ci",
            "la": "l'",
            "lo": "l'",
            "ne": "n'",
            "avere": "aver",
            "volere": "vuol voler",
            "dare": "dar da'",
            "fare": "far fa fa'",
            "stare": "star sta'",
            "andare": "andar va va' vai",
        }
    ),
    possessives=words("suo sua"),
    other_possessives=words("mio mia tuo tua nostro nostra vostro vostra loro proprio propria"),
    articles=words("un uno una un'"),
    determiners=words("il lo la l' i gli le"),
    infinitive_endings=words("are ere ire rre"),
    linking_prepositions=words("di del della dei delle da dal dalla a al alla"),
    enclitic="",
    slots=words("qualcuno qualcosa"),
    slot_markers=words("a"),
)
