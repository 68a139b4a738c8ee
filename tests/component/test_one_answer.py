"""One text has one answer, however it is typed and whichever way it reaches the model."""

import functools
import gc
import json
import os
import pickle
import random
import subprocess
import sys
import textwrap

import pytest
import spacy
from samples import DECISION, ROOT, SAMPLE, found, parsed, with_finder
from typer.testing import CliRunner

import spacy_vmwe
from spacy_vmwe.cli import app
from spacy_vmwe.corpus import read_corpora
from spacy_vmwe.formats import markup
from spacy_vmwe.parsing import copies
from spacy_vmwe.parsing.surface import Surface
from spacy_vmwe.parsing.texts import read_texts
from spacy_vmwe.shards import Job
from spacy_vmwe.shards.release import Release

# The sentences are model-written and model-labelled.
TYPED = [
    ("en", "They called oﬀ the match.", "They called off the match.", ["called", "oﬀ"]),
    (
        "en",
        "The team car-\nried out the survey.",
        "The team carried out the survey.",
        ["car-", "ried", "out"],
    ),
    ("en", "It fell through.so we left.", "It fell through. so we left.", ["fell", "through.so"]),
    ("en", "She **gave** _up_ too soon.", "She gave up too soon.", ["gave", "up"]),
    (
        "en",
        "She ga\u200bve\u200b up too soon.",
        "She gave up too soon.",
        ["ga\u200bve\u200b", "up"],
    ),
    ("en", "She’s given\nup.", "She's given up.", ["given", "up"]),
    (
        "de",
        "Er hat eine Re\xadde ge\xadhal\xadten.",
        "Er hat eine Rede gehalten.",
        ["Re\xadde", "ge\xadhal\xadten"],
    ),
    (
        "de",
        "Sie schlägt vor dass wir warten.",
        "Sie schlägt vor, dass wir warten.",
        ["schlägt", "vor"],
    ),
    ("fr", "Ils ont mis ﬁn au dé-\nbat.", "Ils ont mis fin au débat.", ["mis", "ﬁn"]),
    ("ro", "El ţine minte totul.", "El ține minte totul.", ["ţine", "minte"]),
]


def answer(doc):
    return [(r["lemma"], r["category"], r["score"]) for r in spacy_vmwe.records(doc)]


def annotate(folder, texts, *options):
    path, output = folder / "texts.jsonl", folder / "found.jsonl"
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    arguments = ["annotate", path, "-o", output, *options]
    CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    lines = [json.loads(line) for line in output.read_text("utf-8").splitlines()]
    assert [line["text"] for line in lines] == texts
    return [essentials(line["vmwes"]) for line in lines]


def essentials(records):
    return [[record[key] for key in ("lemma", "score", "members")] for record in records]


def answers(docs):
    return [essentials(spacy_vmwe.records(doc)) for doc in docs]


@pytest.fixture(scope="module")
def finder(pipeline):
    @functools.cache
    def load(lang):
        nlp = pipeline(f"{lang}_core_{'web' if lang == 'en' else 'news'}_md", fresh=True)
        nlp.add_pipe("vmwe", config={"lexicon": ["ține minte"]} if lang == "ro" else {})
        return nlp

    return load


@pytest.fixture(scope="module")
def sentences():
    read = markup.read(ROOT / "assets/sentences/en-everyday.txt")
    return [Surface.of(sentence).text for sentence in read][:120]


@pytest.mark.parametrize(("lang", "typed", "clean", "members"), TYPED)
def test_odd_text_gives_the_results_of_clean_text(finder, lang, typed, clean, members):
    nlp = finder(lang)
    doc = nlp(typed)
    assert doc.text == typed
    assert answer(doc) == answer(nlp(clean))
    assert members in [words for words, *_ in found(doc)]


def test_nlp_pipe_and_the_command_agree(finder, sentences, tmp_path):
    nlp = finder("en")
    texts = [typed for lang, typed, *_ in TYPED if lang == "en"]
    texts += [textwrap.fill(text, 25).replace("'", "’") for text in sentences[:40]]
    texts += ["\n\n".join(sentences[40:50]), textwrap.fill(" ".join(sentences[50:80]), 60)]
    expected = answers(map(nlp, texts))
    assert sum(map(len, expected)) > 20
    assert answers(nlp.pipe(texts)) == expected
    assert annotate(tmp_path, texts, "--model", "en") == expected


def test_a_long_doc_is_parsed_again_only_around_its_oddities(finder, sentences, monkeypatch):
    nlp, words = finder("en"), " ".join(sentences).split(" ")
    for i, odd in zip(random.Random(0).sample(range(len(words)), 3), "\n\u200b*", strict=True):
        words[i] += odd
    text = " ".join(words)
    ((_, expected),) = read_texts(nlp, [text])
    doc, again, run = nlp(text, disable=["vmwe"]), [], copies.run_parser
    monkeypatch.setattr(
        copies, "run_parser", lambda nlp, docs: again.extend(docs) or run(nlp, docs)
    )
    (parses,) = nlp.get_pipe("vmwe").sentences([doc])
    assert [(p.words, p.heads, p.tags, [*p.positions]) for p in parses] == [
        (p.words, p.heads, p.tags, [*p.positions]) for p in expected
    ]
    assert 0 < sum(map(len, again)) < len(doc) / 3


def test_clean_text_is_parsed_once(finder, monkeypatch):
    monkeypatch.setattr(copies, "run_parser", None)
    assert answer(finder("en")("NASA gave up. See notes.txt, etc. and more. "))


def test_after_merged_noun_chunks(pipeline):
    nlp = pipeline("en_core_web_md", fresh=True)
    nlp.add_pipe("merge_noun_chunks")
    nlp.add_pipe("vmwe")
    doc = nlp("She took a long walk.")
    assert [(words, lemma) for words, _, lemma, *_ in found(doc)] == [
        (["took", "a long walk"], "take walk")
    ]


@pytest.mark.filterwarnings("ignore:.W113")
def test_a_sourced_component_parses_with_its_new_pipeline(finder, pipeline, sentences):
    sourced, own = (pipeline("en_core_web_sm", fresh=True) for _ in range(2))
    sourced.add_pipe("vmwe", source=finder("en"))
    own.add_pipe("vmwe")
    texts = ["She gave\nup.", *(textwrap.fill(text, 20) for text in sentences[:40])]
    assert answers(sourced.pipe(texts)) == answers(own.pipe(texts))
    assert answer(sourced(texts[0])) and answer(finder("en")(texts[0]))


def test_so_does_one_whose_two_pipelines_share_a_vocab(pipeline, monkeypatch):
    source = pipeline("en_core_web_sm", fresh=True)
    source.add_pipe("vmwe")
    sourced = spacy.load("en_core_web_sm", vocab=source.vocab)
    sourced.add_pipe("vmwe", source=source)
    used, run = [], copies.run_parser
    monkeypatch.setattr(copies, "run_parser", lambda nlp, docs: used.append(nlp) or run(nlp, docs))
    text = "She gave\nup."
    for nlp in (sourced, source):
        used.clear()
        assert answer(nlp(text)) == answer(*nlp.pipe([text])) != []
        spacy_vmwe.explain(nlp, text)
        assert used == [nlp] * 3


def test_a_saved_pipeline_brings_its_settings_and_entries(pipeline, sentences, tmp_path):
    nlp = pipeline("en_core_web_sm", fresh=True)
    config = {"threshold": 0.8, "unseen": False, "lexicon": ["paint the llama"]}
    nlp.add_pipe("vmwe", name="idioms", config=config)
    nlp.to_disk(saved := tmp_path / "saved")
    texts = ["They painted the llama.", *sentences[:60]]
    expected = answers(nlp.pipe(texts))
    assert expected[0][0][0] == "paint the llama"
    for option in ("--model", "--pipeline"):
        assert annotate(tmp_path, texts, option, saved) == expected
    lax = annotate(tmp_path, texts, "--model", saved / "idioms", "--threshold", 0.2)
    assert sum(map(len, lax)) > sum(map(len, expected))


class TestUDPipe:
    """It tags and parses in its tokenizer, drops line breaks and writes "au" as "à le"."""

    @pytest.fixture(scope="class")
    @classmethod
    def saved(cls, tmp_path_factory):
        spacy_udpipe = pytest.importorskip("spacy_udpipe")
        from ufal.udpipe import InputFormat, ProcessingError, Sentence, Sentences, Trainer

        rows = (SAMPLE / "train.cupt").read_text("utf-8").split("\n")
        reader, corpus = InputFormat.newConlluInputFormat(), Sentences()
        reader.setText("\n".join("\t".join(row.split("\t")[:10]) for row in rows))
        while reader.nextSentence(sentence := Sentence()):
            corpus.append(sentence)
        options = (
            "epochs=4;dimension=16;segment_size=50;batch_size=10",
            "iterations=3",
            "iterations=2;hidden_layer=20;embedding_form=10",
        )
        model = Trainer.train(
            "morphodita_parsito", corpus, Sentences(), *options, ProcessingError()
        )
        folder = tmp_path_factory.mktemp("udpipe")
        (folder / "fr.udpipe").write_bytes(model)
        spacy_udpipe.load_from_path("fr", str(folder / "fr.udpipe")).to_disk(folder / "pipeline")
        return folder / "pipeline"

    def test_training_learns_lemmas_and_the_right_members(self, saved):
        (corpus,) = read_corpora([SAMPLE / "train.cupt"], spacy.load(saved))
        (gold,) = read_corpora([SAMPLE / "train.cupt"])

        def members(corpus):
            labelled = ((s.parse, e) for s in corpus.sentences for e in s.expressions)
            return {tuple(parse.lemmas[i] for i in e.members) for parse, e in labelled}

        assert len(members(corpus) & members(gold)) > 0.7 * len(members(gold))

    def test_the_command_the_component_and_a_worker_agree(self, saved, tmp_path):
        text = "Au  début du jour, il a mis\nﬁn au débat."
        nlp = spacy.util.load_model_from_config(spacy.load(saved).config)
        nlp.add_pipe("vmwe", config={"model": "xx", "lexicon": ["mettre fin"], "threshold": 0.0})
        nlp.to_disk(tmp_path / "whole")
        doc = nlp(text)
        ((lemma, _, score),) = answer(doc)
        (((*result, members),),) = annotate(tmp_path, [text], "--pipeline", tmp_path / "whole")
        assert result == [lemma, score]
        assert [text[start:end] for start, end in members] == ["mis", "ﬁn"]
        on_worker = pickle.loads(pickle.dumps(Job(print, nlp))).nlp
        assert answer(on_worker(text)) == answer(doc)


def test_a_worker_with_another_release_is_refused(monkeypatch):
    job = pickle.dumps(Job(print, None))
    assert pickle.loads(job).function is print
    other = Release(Release.here().version, "other")
    monkeypatch.setattr(Release, "here", lambda: other)
    with pytest.raises(spacy_vmwe.VmweError, match=r"a worker has .*other.*install"):
        pickle.loads(job)


@pytest.mark.parametrize(
    "change",
    [
        lambda nlp: nlp.tokenizer.add_special_case("gimme", [{"ORTH": "gim"}, {"ORTH": "me"}]),
        lambda nlp: nlp.get_pipe("attribute_ruler").add([[{"ORTH": "gim"}]], {"LEMMA": "give"}),
        lambda nlp: nlp.remove_pipe("lemmatizer"),
    ],
    ids=["tokenizer", "ruler", "components"],
)
def test_a_worker_does_not_pass_over_a_change_to_the_pipeline(pipeline, change):
    nlp = pipeline("en_core_web_sm", fresh=True)
    before = pickle.dumps(Job(print, nlp))
    nlp("Xyzzy gave up.")
    assert pickle.dumps(Job(print, nlp)) == before
    change(nlp)
    with pytest.raises(spacy_vmwe.VmweError, match="save a pipeline that you have changed"):
        pickle.loads(pickle.dumps(Job(print, nlp)))


def test_a_given_parse_is_kept_by_a_pipeline_that_cannot_parse():
    nlp = with_finder()
    nlp.add_pipe("sentencizer", first=True)
    doc = parsed(nlp.vocab, DECISION.replace("Elle/", "**Elle/"))
    assert answer(nlp.get_pipe("vmwe")(doc))


def test_reading_attributes_changes_nothing():
    results = []
    for is_read in (False, True):
        finder = spacy.blank("xx").add_pipe("vmwe", config={"lexicon": ["peigner la girafe"]})
        finder.add("prendre décision")
        for name in dir(finder) if is_read else ():
            getattr(finder, name)
        results.append(finder.to_bytes())
    assert results[0] == results[1]


def test_the_garbage_collector_stays_on(monkeypatch):
    nlp = with_finder()
    monkeypatch.setattr(gc, "disable", None)
    assert answer(nlp(parsed(nlp.vocab, DECISION)))


SEEDED = """
import hashlib, sys, spacy, spacy_vmwe
from spacy_vmwe.corpus import read_examples
nlp = spacy.blank("xx")
config = {"model": sys.argv[1], "lexicon": ["avoir lieu"], "threshold": 0.0}
finder = nlp.add_pipe("vmwe", config=config)
docs = nlp.pipe(example.x for example in read_examples(nlp, sys.argv[2]))
print(list(map(spacy_vmwe.records, docs)), hashlib.sha256(finder.to_bytes()).hexdigest())
"""


def test_hash_seeds(sample_model):
    command = [sys.executable, "-c", SEEDED, sample_model, SAMPLE / "dev.cupt"]
    seeds = range(20 - int(os.environ.get("VMWE_HASH_SEEDS", 3)), 20)
    outputs = {
        subprocess.check_output(command, env={**os.environ, "PYTHONHASHSEED": str(seed)})
        for seed in seeds
    }
    assert len(outputs) == 1
    assert b"'source': 'user'" in outputs.pop()
