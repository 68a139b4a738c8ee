import re
from itertools import permutations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_vmwe.expression import Expression
from spacy_vmwe.formats import cupt, markup
from spacy_vmwe.scoring import (
    Labelled,
    Mistake,
    Reference,
    Score,
    evaluate,
    find_mistakes,
    macro_average,
    read_pairs,
)


def labelled(line, lemmas=None):
    sentence = Labelled.from_sentence(markup.parse_line(line))
    return sentence._replace(lemmas=lemmas.split()) if lemmas else sentence


OFFICIAL_LINE = re.compile(
    r"\* (?:(\S+): )?(MWE|Tok)-based: P=(\d+)/(\d+)=(\S+) R=\d+/(\d+)=(\S+) F=(\S+)"
)


@pytest.mark.parametrize(
    ("gold", "system", "train", "lines"),
    [
        ("parseme/EN/test", "en/system", "parseme/EN/train", 24),
        ("scoring/de/gold", "de/seen2seen", None, 18),
        ("scoring/de/gold", "de/mtlb-struct", None, 18),
    ],
)
def test_equals_the_official_scorer(gold, system, train, lines, shared_data):
    pairs = read_pairs(shared_data / f"{gold}.cupt.gz", shared_data / f"scoring/{system}.cupt.gz")
    reference = train and Reference.from_files([shared_data / f"{train}.cupt.gz"])
    result = evaluate(pairs, reference).to_dict()
    text = (shared_data / f"scoring/{system}.expected.txt").read_text()
    # The German training files are not among the data.
    official = [line for line in OFFICIAL_LINE.findall(text) if "traindev" not in line[0]]
    assert len(official) == lines
    for name, unit, correct, predicted, p, total, r, f in official:
        if name in result["categories"]:
            score = result["categories"][name]
            score = score["token"] if unit == "Tok" else score
        else:
            subset = re.sub(r"-\w+-train", "", name).lower().replace("-", "_")
            score = result[subset or {"MWE": "mwe", "Tok": "token"}[unit]]
        counts = [str(score[key]) for key in ("correct", "predicted", "gold")]
        assert counts == [correct, predicted, total], (name, unit)
        assert [f"{score[key]:.4f}" for key in "prf"] == [p, r, f], (name, unit)


@st.composite
def sentence_pairs(draw, most=6):
    words = st.lists(st.sampled_from("ab_"), min_size=5, max_size=5)
    members = st.sets(st.integers(0, 4), min_size=1, max_size=3).map(lambda s: tuple(sorted(s)))
    labels = st.lists(st.tuples(members, st.sampled_from(["VID", "IRV", "NID"])), max_size=most)
    forms = draw(words)
    return tuple(
        Labelled(forms, draw(words), [Expression(*label) for label in draw(labels)]) for _ in "gp"
    )


def brute_force(pairs, keep, by_token=False):
    score = Score()
    for pair in pairs:
        gold, predicted = (
            list({frozenset(e.members) for e in s.expressions if keep(s, e)}) for s in pair
        )
        size = len if by_token else bool
        score.gold += sum(map(size, gold))
        score.predicted += sum(map(size, predicted))
        few, many = sorted([gold, predicted], key=len)
        score.correct += max(
            sum(len(a & b) if by_token else a == b for a, b in zip(few, order, strict=True))
            for order in permutations(many, len(few))
        )
    return score


@given(st.lists(sentence_pairs(), max_size=3), sentence_pairs())
def test_equals_a_brute_force_scorer(pairs, train):
    known = [(s, e) for s in train for e in s.expressions]

    def stretch(s, e):
        return s.forms[min(e.members) : max(e.members) + 1]

    def seen(s, e):
        return sorted(s.lemmas[i] for i in e.members) in [
            sorted(t.lemmas[i].strip("_") or t.forms[i] for i in k.members) for t, k in known
        ]

    def identical(s, e):
        return seen(s, e) and any(stretch(s, e) == stretch(*other) for other in known)

    subsets = {
        "mwe": lambda s, e: True,
        "verbal": lambda s, e: e.category != "NID",
        "non_verbal": lambda s, e: e.category == "NID",
        "continuous": lambda s, e: len(stretch(s, e)) == len(e.members),
        "discontinuous": lambda s, e: len(stretch(s, e)) > len(e.members),
        "multi_token": lambda s, e: len(e.members) > 1,
        "single_token": lambda s, e: len(e.members) == 1,
        "seen": seen,
        "unseen": lambda s, e: not seen(s, e),
        "identical": identical,
        "variant": lambda s, e: seen(s, e) and not identical(s, e),
    }
    expected = {name: brute_force(pairs, keep) for name, keep in subsets.items()}
    expected["token"] = brute_force(pairs, subsets["mwe"], by_token=True)
    evaluation = evaluate(pairs, Reference(train))
    assert evaluation.scores == expected
    for by_token, scores in enumerate([evaluation.categories, evaluation.category_tokens]):
        assert scores["VID"] == brute_force(pairs, lambda s, e: e.category == "VID", by_token)


@pytest.mark.parametrize("copies", [1, 20])
def test_tokens_are_paired_optimally_and_not_greedily(copies):
    # The largest overlap, of 3, would leave the other two unpaired. Crosswise they share 2 + 2.
    def sentence(*groups):
        members = [tuple(7 * n + i for i in group) for n in range(copies) for group in groups]
        return Labelled("a" * 7 * copies, "a" * 7 * copies, [Expression(m, "VID") for m in members])

    pair = sentence((0, 1, 2, 3, 4), (5, 6)), sentence((0, 1, 2, 5, 6), (3, 4))
    assert evaluate([pair]).scores["token"] == Score(4 * copies, 7 * copies, 7 * copies)


def test_nothing_scores_zero():
    assert set(evaluate([]).to_dict()["mwe"].values()) == {0}


def test_an_empty_node_counts_as_a_word():
    lines = ["# global.columns = ID FORM PARSEME:MWE", "1\ta\t1:VID", "1.1\tb\t1", "2\tc\t1"]
    [sentence] = cupt.parse_lines(lines, Path("a.cupt"))
    assert Labelled.from_sentence(sentence).expressions == [Expression((0, 1, 2), "VID")]
    over_words = Labelled.from_sentence(sentence, [Expression((0, 1), "VID")])
    assert over_words.expressions == [Expression((0, 2), "VID")]


def test_mistakes():
    pairs = [
        (labelled("So it [took](1:VID) [place](1) at ten"), labelled("So it took place at ten")),
        (labelled("[Get](1:VID) [rid](1) of it"), labelled("[Get](1:IAV) [rid](1) [of](1) it")),
        (labelled("[Eat](1:VPC.semi) [up](1)"), labelled("[Eat](1:VPC.full) [up](1)")),
        (labelled("[Give](1:VPC.full) [in](1)"),) * 2,
    ]
    assert list(find_mistakes(pairs, window=1)) == [
        Mistake("VID", "miss", "took place", 1, "… it [took] [place] at …", "", ""),
        Mistake("VID", "miss", "get rid", 1, "[Get] [rid] of …", "Get rid of (IAV)", ""),
        Mistake("IAV", "false hit", "get rid of", 1, "[Get] [rid] [of] it", "Get rid (VID)", ""),
        Mistake("VPC.semi", "wrong category", "eat up", 1, "[Eat] [up]", "Eat up (VPC.full)", ""),
    ]


def test_a_mistake_says_whether_training_had_the_expression():
    reference = Reference([labelled("[takes](1:VID) [place](1)", "take place")])
    pair = labelled("[took](1:VID) [place](1)", "take place"), labelled("took place")
    [mistake] = find_mistakes([pair], reference)
    assert (mistake.lemmas, mistake.novelty) == ("take place", "variant")


@given(st.lists(sentence_pairs(), max_size=3))
def test_the_mistakes_add_up_to_the_score(pairs):
    kinds = [mistake.kind for mistake in find_mistakes(pairs)]
    score = evaluate(pairs).scores["mwe"]
    assert kinds.count("miss") == score.gold - score.correct
    assert kinds.count("false hit") == score.predicted - score.correct


def test_the_macro_average_takes_f_of_the_averages():
    one, two = labelled("[a](1:VID) b"), labelled("[a](1:VID) [b](2:IRV)")
    # P and R are 1 and 1/2 in one language, 1/2 and 1 in the other: each F is only 2/3.
    average = macro_average([evaluate([pair]).to_dict() for pair in [(two, one), (one, two)]])
    assert average["mwe"] == {"p": 0.75, "r": 0.75, "f": 0.75, "languages": 2}
    assert average["categories"]["IRV"]["languages"] == 1
    assert average["seen"] == {"p": 0, "r": 0, "f": 0, "languages": 0}
