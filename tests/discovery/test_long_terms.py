from spacy_vmwe.discovery import discover


def ranked(nlp, texts, **options):
    return [candidate.expression for candidate in discover(texts, nlp, min_count=3, **options)]


def test_a_long_term_stands_above_its_fragments(english):
    frames = ("See the {}.", "It is under the {}, too.", "The {} is here.")
    found = ranked(english, [frame.format("GNU General Public License") for frame in frames])
    assert found[0] == "GNU General Public License"
    assert "General Public License" in found


def test_a_term_has_up_to_six_words_and_no_small_word_at_its_ends(english):
    found = ranked(english, ["the abuse of power for private gain today"] * 3, ranking="count")
    assert [term for term in found if len(term.split()) > 4] == [
        "abuse of power for private",
        "abuse of power for private gain",
        "power for private gain today",
    ]


def test_a_measure_has_no_value_for_a_long_term(english):
    found = ranked(english, ["dark rye flour blend"] * 3, ranking="pmi")
    assert found[-1] == "dark rye flour blend"
