"""Dutch."""

from .base import Conventions, by_word, words

CONVENTIONS = Conventions(
    reflexives=words("zich me je ons mij u"),
    persons=by_word(
        {
            "1s": "ik me mij",
            "2s": "je jij",
            "1p": "we wij ons",
            "2p": "je jullie",
            "3": "zich hij zij ze het men u dat",
        }
    ),
    always_reflexive=words("zich"),
    dummy_subjects=words("het"),
    particles=words(
        "aan achter af bij binnen buiten dicht door in deel gelijk goed hard kennis klaar kwijt"
        " langs lastig los mee mis na neer om onder op open over overeen plaats rond samen schoon"
        " stil tegen tegemoet teleur terecht terug thuis toe uit vast voor voorbij voort vooruit"
        " vrij waar weer weg"
    ),
    infixes=words("ge"),
    readings=by_word({"het": "'t", "een": "'n", "er": "d'r"}),
    articles=words("een"),
    determiners=words("de het"),
    infinitive_endings=words("en aan ijn"),
    linking_prepositions=words("van uit naar te tot"),
    verb_last=True,
    slots=words("iemand iemands iets"),
)
