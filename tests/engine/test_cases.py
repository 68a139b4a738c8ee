"""Kinds of input that trip tools of this kind. The sentences are model-written and model-labelled.

Members are in brackets, with the number of their expression if there are several.
"""

import functools
import re
import unicodedata

import pytest

PIPELINES = {
    "de": "de_core_news_md",
    "en": "en_core_web_md",
    "es": "es_core_news_md",
    "fr": "fr_core_news_md",
    "pt": "pt_core_news_md",
}
MEMBER = re.compile(r"\[([^\]]+)\](\d*)")

CASES = [
    # Gaps
    ("en", "She [took] a very long [walk].", "take walk"),
    ("pt", "Ela [tomou] ontem uma importante [decisão].", "tomar decisão"),
    ("es", "El gobierno [tomó] ayer una difícil [decisión].", "tomar decisión"),
    # Inversion, passive, relative
    ("fr", "La [décision] qu'elle a [prise] est bonne.", "prendre décision"),
    ("fr", "Des [mesures] ont été [prises] hier.", "prendre mesure"),
    ("en", "The [decision] was [made] last week.", "make decision"),
    ("de", "Die [Entscheidung] wurde gestern [getroffen].", "Entscheidung treffen"),
    # Coincidence
    ("fr", "Il prend une règle et mesure la longueur.",),
    ("en", "She took the keys and went for milk.",),
    # Contractions
    ("fr", "Ils ont [mis] [au] [point] un vaccin.", "mettre au point"),
    ("de", "Das Geld [steht] uns [zur] [Verfügung].", "zur Verfügung stehen"),
    # Apostrophes, and reflexives in any person
    ("fr", "Il [s'][aperçoit] de son erreur.", "s'apercevoir"),
    ("fr", "Il [s’][aperçoit] de son erreur.", "s'apercevoir"),
    ("fr", "Nous [nous] [souvenons] de lui.", "se souvenir"),
    ("fr", "Je [me] [souviens] de lui.", "se souvenir"),
    ("pt", "Ele [queixou-se] do barulho.", "queixar-se"),
    ("de", "Ich [befinde] [mich] in Berlin.", "sich befinden"),
    # Line breaks
    ("en", "He finally [gave]\n[up].", "give up"),
    ("fr", "Ils ont [mis]\r\n[fin] au débat.", "mettre fin"),
    # Clitic inversion
    ("fr", "[Y] [a]-t[-il] un problème ?", "il y a"),
    ("fr", "[Faut][-il] partir maintenant ?", "il faut"),
    # Hyphenated modifiers
    ("en", "It was a sold-out stand-up show.",),
    ("en", "We booked a follow-up visit at the drop-in centre.",),
    # Separable verbs
    ("de", "Er [gibt] den Plan [auf].", "aufgeben"),
    ("de", "Er hat den Plan [aufgegeben].", "aufgeben"),
    ("de", "Er beschloss, den Plan [aufzugeben].", "aufgeben"),
    # Shared words
    ("fr", "Il [prend]12 une [décision]1 et des [mesures]2.", "prendre décision", "prendre mesure"),
    # Sentence boundaries
    ("en", "They did not give. Up went the price.",),
    # Everyday English
    ("en", "My grandfather [kicked] [the] [bucket] last year.", "kick the bucket"),
    ("en", "We [ran] [out] [of] milk again.", "run out of"),
    ("en", "the waiter totally [messed] [up] our order lol", "mess up"),
]  # fmt: skip

USER_CASES = [
    ("cut corners", "The builders had been [cutting] [corners] for years."),
    ("cut corners", "Too many [corners] were [cut]."),
    ("cut corners", "Start with cutting one corner of the bag."),
    ("keep someone posted", "[Keep] all of us [posted]."),
    ("lose one's marbles", "Has he [lost] his [marbles]?"),
    ("to bite the dust", "Our old van has [bitten] [the] [dust]."),
    ("to bite the dust", "It is about to [bite] [the] [dust]."),
    ("to the point", "Her reply was [to] [the] [point]."),
    ("to the point", "He missed the point."),
    ("hit the sack/hay", "I [hit] [the] [hay] early."),
    ("throw (someone) a bone", "They [threw] him [a] [bone]."),
    ("Knock it off!", "I told him to [knock] [it] [off] twice."),
    ("by and large", "[By] [and] [large], it works."),
    ("by and large", "It stood by the door, large and grey."),
]

RETYPINGS = {
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "capitals": str.upper,
}


@pytest.fixture(scope="module")
def finder(pipeline):
    @functools.cache
    def load(lang):
        nlp = pipeline(PIPELINES[lang], fresh=True)
        nlp.add_pipe("vmwe")
        return nlp

    return load


def marked_members(marked):
    groups = {}
    for word, numbers in MEMBER.findall(marked):
        for number in numbers or "1":
            groups.setdefault(number, []).append(word)
    return list(groups.values())


def found(nlp, marked, source=None):
    doc = nlp(MEMBER.sub(r"\1", marked))
    spans = [span for span in doc.spans["vmwe"] if source in (None, span._.vmwe_source)]
    return [([token.text for token in s._.vmwe_tokens], s._.vmwe_lemma) for s in spans]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[1])
def test_bundled_models(finder, case):
    lang, marked, *lemmas = case
    assert found(finder(lang), marked) == list(zip(marked_members(marked), lemmas, strict=True))


@pytest.mark.parametrize("retyping", RETYPINGS)
@pytest.mark.parametrize("case", [c for c in CASES if c[0] == "fr"], ids=lambda case: case[1])
def test_typing_does_not_matter(finder, case, retyping):
    _, marked, *lemmas = case
    marked = RETYPINGS[retyping](marked)
    assert found(finder("fr"), marked) == list(zip(marked_members(marked), lemmas, strict=True))


@pytest.mark.parametrize(("entry", "marked"), USER_CASES)
def test_users_entries(pipeline, entry, marked):
    nlp = pipeline(PIPELINES["en"], fresh=True)
    nlp.add_pipe("vmwe", config={"lexicon": [entry]})
    assert found(nlp, marked, "user") == [(words, entry) for words in marked_members(marked)]


def test_a_lemma_left_inflected_is_still_found(finder):
    nlp = finder("fr")
    with nlp.select_pipes(disable="vmwe"):
        doc = nlp("Elle a pris des décisions difficiles.")
    for token in doc:
        token.lemma_ = token.text
    doc = nlp.get_pipe("vmwe")(doc)
    assert [span._.vmwe_lemma for span in doc.spans["vmwe"]] == ["prendre décision"]


def test_repeated_words_give_a_bounded_number_of_candidates(finder):
    from spacy_vmwe.parsing.parse import Parse

    extract = finder("fr").get_pipe("vmwe").model.extractor

    def candidates(repeats):
        words = ["il", "y", "a", "de", "le", "faire"] * repeats
        lemmas = ["avoir" if word == "a" else word for word in words]
        tags = ["PRON", "PRON", "VERB", "ADP", "PRON", "VERB"] * repeats
        heads = [2 if i % 6 == 2 else i - i % 6 + 2 for i in range(len(words))]
        blank, deps = [""] * len(words), ["dep"] * len(words)
        return len(
            extract([Parse(words, words, lemmas, tags, deps, blank, heads, range(len(words)))])[0]
        )

    assert 2000 <= candidates(2000) <= 11 * candidates(200)
