"""Portuguese."""

from .base import Conventions, by_word, words

CONVENTIONS = Conventions(
    reflexives=words("se me te nos vos"),
    persons=by_word(
        {
            "1s": "eu me",
            "2s": "tu te",
            "1p": "nós nos",
            "2p": "vós vos",
            "3": "se ele ela eles elas você vocês isso isto",
        }
    ),
    always_reflexive=words("se"),
    clitics=words("se me te nos vos o a os as lo la los las no na nas lhe lhes"),
    lost_endings={"nos": "s", **dict.fromkeys(words("lo la los las"), "r s z")},
    attached=words("se me te nos vos o a os as lo la los las no na nas lhe lhes"),
    readings=by_word(
        {
            "a": "ao aos à às",
            "de": "do da dos das dele dela deles delas disso disto desse dessa deste desta daquele",
            "em": "no na nos nas num numa nele nela nisso nisto nesse nessa neste nesta",
            "por": "pelo pela pelos pelas",
            "com": "comigo contigo consigo conosco connosco",
            "para": "pra pro",
            "ir": "fui foste foi fomos foram for fosse fossem",
        }
    ),
    possessives=words("seu sua"),
    other_possessives=words("meu minha teu tua nosso nossa"),
    articles=words("um uma"),
    determiners=words("o a os as"),
    infinitive_endings=words("ar er ir por pôr"),
    linking_prepositions=words("de do da dos das a à ao às aos para"),
    enclitic="-",
    slots=words("alguém algo"),
    slot_markers=words("a"),
)
