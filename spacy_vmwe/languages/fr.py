"""French."""

from .base import Conventions, by_word, words

CONVENTIONS = Conventions(
    reflexives=words("se s' me m' te t' nous vous toi -toi -nous -vous"),
    persons=by_word(
        {
            "1s": "je j' -je me m'",
            "2s": "tu -tu te t' toi -toi",
            "1p": "nous -nous",
            "2p": "vous -vous",
            "3": "se s' il elle on ils elles ça cela ce c' -il -elle -on -ils -elles",
        }
    ),
    always_reflexive=words("se s'"),
    dummy_subjects=words("il ça cela"),
    attached=words(
        "je me te se le ce la les nous vous moi toi tu ci là y en il ils elle elles on"
        " t-il t-ils t-elle t-elles t-on"
    ),
    contractions={"à le": "au", "à les": "aux"},
    readings=by_word(
        {
            "à": "au aux",
            "de": "d' du des",
            "le": "l'",
            "la": "l'",
            "ne": "n'",
            "que": "qu'",
            "ce": "c'",
            "ça": "cela",
        }
    ),
    possessives=words("son sa ses"),
    other_possessives=words("mon ma mes ton ta tes son sa ses notre nos votre vos leur leurs"),
    articles=words("un une"),
    determiners=(*words("le la l' les du des"), "de la", "de l'"),
    linking_prepositions=words("de d' du des à au aux"),
    elided="s'",
    vowels="aeiouyâàéèêëîïôœû",
    slots=(*words("quelqu'un qqn qqch qn qch"), "quelque chose"),
    slot_markers=words("à"),
)
