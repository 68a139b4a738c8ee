"""Italian."""

from .base import Conventions, by_word, words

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
    readings=by_word(
        {
            "a": "ad al allo alla all' ai agli alle",
            "con": "col coi",
            "da": "dal dallo dalla dall' dai dagli dalle",
            "di": "d' del dello della dell' dei degli delle",
            "in": "nel nello nella nell' nei negli nelle",
            "su": "sul sullo sulla sull' sui sugli sulle",
            "ci": "c' ce",
            "ce": "ci",
            "la": "l'",
            "lo": "l'",
            "ne": "n'",
            "avere": "aver",
            "dare": "dar da'",
            "fare": "far fa fa'",
            "stare": "star sta'",
            "andare": "andar va va'",
        }
    ),
    articles=words("un uno una un'"),
    determiners=words("il lo la l' i gli le"),
    infinitive_endings=words("are ere ire rre"),
    linking_prepositions=words("di del della dei delle da dal dalla a al alla"),
    enclitic="",
    slots=words("qualcuno qualcosa"),
)
