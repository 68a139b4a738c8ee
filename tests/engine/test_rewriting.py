import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_vmwe.engine.model import Model
from spacy_vmwe.engine.model.rewriting import rewrite
from spacy_vmwe.errors import SchemeError
from spacy_vmwe.languages import conventions
from spacy_vmwe.parsing.parse import Parse

# Each word is form/lemma/tag/relation/head, counted from 0.
IN_TROUBLE = (
    "He/he/PRON/nsubj/4 is/be/AUX/cop/4 not/not/PART/advmod/4 in/in/ADP/case/4 "
    "trouble/trouble/NOUN/root/4"
)
GAVE_UP = (
    "She/she/PRON/nsubj/1 gave/give/VERB/root/1 the/the/DET/det/3 plan/plan/NOUN/obj/1 "
    "up/up/ADP/compound:prt/1"
)
PROVIDED = (
    "Sie/sie/PRON/nsubj/6 hat/haben/AUX/aux/6 Geld/Geld/NOUN/obj/6 zu/zu/ADP/case/5 "
    "der/der/DET/det/5 Verfügung/Verfügung/NOUN/obl/6 gestellt/stellen/VERB/root/6"
)


def to_doc(text, nlp):
    words, lemmas, pos, deps, heads = map(list, zip(*(w.split("/") for w in text.split())))  # noqa: B905
    return Doc(nlp.vocab, words, lemmas=lemmas, pos=pos, deps=deps, heads=[*map(int, heads)])


def to_parse(text):
    return Parse.from_doc(to_doc(text, spacy.blank("xx")))[0]


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("en", IN_TROUBLE, "he/nsubj/is is/root/is not/neg/is in/prep/is trouble/pobj/in"),
        (
            "en",
            "leave/leave/VERB/root/0 by/by/SCONJ/mark/2 going/go/VERB/advcl/0",
            "leave/root/leave by/prep/leave going/pcomp/by",
        ),
        (
            "de",
            PROVIDED,
            "sie/sb/hat hat/root/hat geld/oa/gestellt zur/mo/gestellt verfügung/nk/zur "
            "gestellt/oc/hat",
        ),
        *(
            (
                "de",
                f"Tag/Tag/NOUN/root/0 und/und/{conjunction} Nacht/Nacht/NOUN/conj/0",
                "tag/root/tag und/cd/tag nacht/cj/und",
            )
            for conjunction in ("CCONJ/cc/2", "CONJ/cc/0")
        ),
    ],
)
def test_trees_are_rewritten(lang, text, expected):
    parse = rewrite(to_parse(text), conventions(lang).parser_scheme)
    arcs = zip(parse.forms, parse.deps, map(parse.forms.__getitem__, parse.heads), strict=True)
    assert " ".join(map("/".join, arcs)) == expected


@given(st.data(), st.sampled_from(["en", "de"]), st.permutations(range(7)))
def test_any_tree_stays_a_tree_and_the_original_is_untouched(data, lang, order):
    def column(values):
        return [data.draw(st.sampled_from(values.split())) for _ in order]

    heads = [order[0]] * len(order)
    for rank, word in enumerate(order[1:], 1):
        heads[word] = data.draw(st.sampled_from(order[:rank]))
    forms, tags = column("zu der going"), column("ADP DET VERB NOUN")
    deps = column("aux case cc conj cop det flat mark nsubj")
    parse = Parse(forms, forms, forms, tags, deps, [""] * 7, heads, range(7))
    before = repr(parse)
    new = rewrite(parse, conventions(lang).parser_scheme)
    assert repr(parse) == before
    assert all(new.path(0, word, 7) for word in range(len(new.words)))


@pytest.mark.parametrize(
    ("lang", "text", "members"),
    [("en", GAVE_UP, "gave up"), ("de", PROVIDED, "zu der Verfügung gestellt")],
)
def test_bundled_models_read_universal_dependencies(lang, text, members):
    nlp = spacy.blank(lang)
    doc = nlp.add_pipe("vmwe")(to_doc(text, nlp))
    (span,) = doc.spans["vmwe"]
    assert " ".join(token.text for token in span._.vmwe_tokens) == members


def test_only_a_model_of_another_scheme_rewrites_and_only_universal_labels():
    universal, own = to_parse(GAVE_UP), to_parse("Give/give/VERB/root/0 up/up/ADP/prt/0")
    english, french = Model.load("en"), Model.load("fr")
    assert english.adapt([own])[0] is own
    assert french.scheme.adapt([universal], "en")[0] is universal
    english.check([], ["ROOT", "obj", "obl", "cop", "nmod:poss"])
    with pytest.raises(SchemeError, match="another scheme"):
        english.check([], ["ROOT", "sb", "oa", "nk"])
