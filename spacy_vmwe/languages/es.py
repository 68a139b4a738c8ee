"""Spanish."""

from .base import Conventions, by_word, words

CONVENTIONS = Conventions(
    reflexives=words("se me te nos os"),
    persons=by_word(
        {
            "1s": "yo me",
            "2s": "tú vos te",
            "1p": "nosotros nosotras nos",
            "2p": "vosotros vosotras os",
            "3": "se él ella ellos ellas usted ustedes eso esto",
        }
    ),
    always_reflexive=words("se"),
    clitics=words("se me te nos os lo la le los las les"),
    lost_endings={"nos": "s", "se": "s", "os": "d"},
    contractions={"a el": "al", "de el": "del"},
    readings=by_word(
        {
            "a": "al",
            "de": "del",
            "con": "conmigo contigo consigo",
            "ir": "ve id fui fuiste fue fuimos fuisteis fueron fuera fueras fueran fuese",
        }
    ),
    possessives=words("su sus"),
    other_possessives=words("mi mis tu tus nuestro nuestra nuestros nuestras"),
    articles=words("un una"),
    determiners=words("el la los las"),
    infinitive_endings=words("ar er ir ír"),
    linking_prepositions=words("de del desde a al para"),
    enclitic="",
    slots=words("alguien algo"),
    slot_markers=words("a"),
)
