"""Exact members and canonical forms, on model-written and model-labelled sentences.

Members are in brackets, with the number of their expression if there are several.
"""

import re

import pytest
from cases import RETYPINGS, pipeline_name

from spacy_vmwe.component.finder import VmweFinder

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


@pytest.fixture(scope="module")
def find(pipeline):
    finders = {}

    def find(lang, marked, entry=None):
        nlp = pipeline(pipeline_name(lang))
        if lang not in finders:
            finders[lang] = VmweFinder(nlp)
        finder = VmweFinder(nlp, lexicon=[entry]) if entry else finders[lang]
        doc = finder(nlp(MEMBER.sub(r"\1", marked)))
        spans = [s for s in doc.spans["vmwe"] if not entry or s._.vmwe_source == "user"]
        return [([token.text for token in s._.vmwe_tokens], s._.vmwe_lemma) for s in spans]

    return find


def marked_members(marked):
    groups = {}
    for word, numbers in MEMBER.findall(marked):
        for number in numbers or "1":
            groups.setdefault(number, []).append(word)
    return list(groups.values())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[1])
def test_bundled_models(find, case):
    lang, marked, *lemmas = case
    assert find(lang, marked) == list(zip(marked_members(marked), lemmas, strict=True))


@pytest.mark.parametrize("retyping", ["decomposed", "no-break spaces", "capitals"])
@pytest.mark.parametrize("case", [c for c in CASES if c[0] == "fr"], ids=lambda case: case[1])
def test_typing_does_not_matter(find, case, retyping):
    _, marked, *lemmas = case
    marked = RETYPINGS[retyping](marked)
    assert find("fr", marked) == list(zip(marked_members(marked), lemmas, strict=True))


@pytest.mark.parametrize(("entry", "marked"), USER_CASES)
def test_users_entries(find, entry, marked):
    assert find("en", marked, entry) == [(words, entry) for words in marked_members(marked)]
