import pickle
import shutil
import subprocess
import sys

import pytest
import spacy
import srsly
from samples import CAT, DECISION, GIRAFFE, SAMPLE, found, parsed, sample_model, with_finder
from spacy.tokens import Doc, DocBin
from spacy.training import Example

from spacy_vmwe import VmweError
from spacy_vmwe.corpus import read_examples
from spacy_vmwe.errors import ModelError, SchemeError
from spacy_vmwe.expression import Expression
from spacy_vmwe.parsing.spans import set_expressions

TEXT = "La décision qu'elle a prise a mis fin au débat."


def run(nlp, sentence, key="vmwe"):
    return found(nlp(parsed(nlp.vocab, sentence)), key)


def lemmas(nlp, sentence):
    return [lemma for _, _, lemma, _, _ in run(nlp, sentence)]


def unlabelled(nlp):
    return [example.predicted for example in read_examples(nlp, SAMPLE / "dev.cupt")]


def python(code, *args):
    result = subprocess.run(
        [sys.executable, *code, *map(str, args)], capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.fixture
def nlp():
    return with_finder()


@pytest.fixture
def folder(tmp_path):
    sample_model().save(tmp_path / "model")
    return str(tmp_path / "model")


@pytest.fixture(scope="module")
def french(pipeline):
    nlp = pipeline("fr_core_news_md", fresh=True)
    nlp.add_pipe("vmwe")
    return nlp


class TestFinding:
    def test_bundled_model_on_raw_text(self, french):
        doc = french(TEXT)
        (members, label, lemma, score, source), second = found(doc)
        assert (members, label, source) == (["décision", "prise"], "LVC.full", "corpus")
        assert lemma.startswith("prendre") and 0 < score <= 1
        assert second[0] == ["mis", "fin"]
        assert doc[1]._.vmwes == [doc.spans["vmwe"][0]]

    @pytest.mark.parametrize("text", ["", " ", "\n\n", "Oui", "…"])
    def test_text_without_expressions_has_an_empty_group(self, french, text):
        assert found(french(text)) == []
        assert [len(found(doc)) for doc in french.pipe([text, TEXT, text])] == [0, 2, 0]

    def test_batches_give_what_single_docs_do(self, nlp):
        alone = [found(nlp(doc)) for doc in unlabelled(nlp)]
        assert any(alone)
        assert [found(doc) for doc in nlp.pipe(unlabelled(nlp), batch_size=7)] == alone

    def test_predict_changes_nothing_and_a_second_run_replaces_the_first(self, nlp):
        doc = parsed(nlp.vocab, DECISION)
        ((expression,),) = nlp.get_pipe("vmwe").predict([doc])
        assert expression.members == (1, 3)
        assert not doc.spans
        assert len(nlp(nlp(doc)).spans["vmwe"]) == 1

    def test_two_components_under_their_own_keys(self, nlp):
        config = {"model": "xx", "lexicon": ["peigner la girafe"], "spans_key": "idioms"}
        nlp.add_pipe("vmwe", name="idioms", config=config)
        doc = nlp(Doc.from_docs([parsed(nlp.vocab, DECISION), parsed(nlp.vocab, GIRAFFE)]))
        assert [members for members, *_ in found(doc, "idioms")] == [["peigne", "la", "girafe"]]
        assert found(doc)[0][0] == ["prend", "décision"]
        assert doc[1]._.vmwes and doc[6]._.vmwes

    def test_threshold_and_unseen(self):
        def sources(**config):
            nlp = with_finder(**config)
            return [item[-1] for doc in nlp.pipe(unlabelled(nlp)) for item in found(doc)]

        assert len(sources(threshold=0)) > len(sources()) > len(sources(threshold=1))
        assert set(sources(threshold=0)) == {"corpus", "unseen"}
        assert set(sources(threshold=0, unseen=False)) == {"corpus"}

    def test_memory_zones(self, french):
        results = []
        for text in [TEXT, "Zorglub se souvient des xyzzys.", TEXT]:
            with french.memory_zone():
                results.append([found(doc) for doc in french.pipe([text, text.upper()])])
        size = len(french.vocab.strings)
        with french.memory_zone():
            assert found(french("Plugh a pris une décision."))
        assert len(french.vocab.strings) == size
        assert results[0] == results[2]
        assert results[0][0] == found(french(TEXT))

    def test_error_handler_is_used(self, nlp):
        failed = []
        nlp.set_error_handler(lambda name, pipe, docs, error: failed.extend(map(str, docs)))
        docs = nlp.pipe(["pas de parse", parsed(nlp.vocab, DECISION)], batch_size=1)
        assert [len(found(doc)) for doc in docs] == [1]
        assert failed == ["pas de parse"]
        nlp.get_pipe("vmwe")(nlp.make_doc("ni ici"))
        assert failed == ["pas de parse", "ni ici"]

    def test_analysis_finds_no_problem(self, pipeline):
        nlp = pipeline("en_core_web_sm", fresh=True)
        nlp.add_pipe("vmwe")
        assert nlp.analyze_pipes()["problems"]["vmwe"] == []


WORKERS = """
import multiprocessing, sys
import spacy
from spacy.tokens import DocBin

if __name__ == "__main__":
    method, model, path = sys.argv[1:]
    multiprocessing.set_start_method(method)
    nlp = spacy.blank("xx")
    # With no threshold there are overlaps, and equal bounds.
    nlp.add_pipe("vmwe", config={"model": model, "threshold": 0}).add("peigner la girafe")
    docs = DocBin().from_disk(path).get_docs(nlp.vocab)
    DocBin(docs=list(nlp.pipe(docs, n_process=2, batch_size=8))).to_disk(path)
"""


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_two_processes(method, folder, tmp_path):
    nlp = with_finder(threshold=0)
    nlp.get_pipe("vmwe").add("peigner la girafe")
    docs = [*unlabelled(nlp), parsed(nlp.vocab, GIRAFFE)]
    DocBin(docs=docs).to_disk(tmp_path / "docs.spacy")
    (tmp_path / "workers.py").write_text(WORKERS)
    python([tmp_path / "workers.py"], method, folder, tmp_path / "docs.spacy")
    results = DocBin().from_disk(tmp_path / "docs.spacy").get_docs(nlp.vocab)
    expected = [found(nlp(doc)) for doc in docs]
    assert [found(doc) for doc in results] == expected
    bounds = [(i, s.start, s.end) for i, doc in enumerate(docs) for s in doc.spans["vmwe"]]
    assert len(set(bounds)) < len(bounds)
    assert "user" in [item[-1] for item in expected[-1]]


def test_plugin_imports_little_and_the_command_line_no_spacy():
    code = "import sys, spacy; spacy.blank('xx'); print(*sys.modules)"
    modules = python(["-c", code]).split()
    assert "spacy_vmwe.registry" in modules
    assert not {"sklearn", "spacy_vmwe.component.finder", "spacy_vmwe.engine.model"} & set(modules)
    modules = python(["-c", "import sys, spacy_vmwe.cli; print(*sys.modules)"]).split()
    assert not {"spacy", "sklearn"} & set(modules)


class TestUserEntries:
    def test_added_at_run_time(self, nlp):
        finder = nlp.get_pipe("vmwe")
        before = run(nlp, DECISION)
        assert "peigner la girafe" not in lemmas(nlp, GIRAFFE)
        finder.add("peigner la girafe", "IDIOM")
        ((members, label, lemma, _, source),) = run(nlp, GIRAFFE)
        assert members == ["peigne", "la", "girafe"]
        assert (label, lemma, source) == ("IDIOM", "peigner la girafe", "user")
        assert "IDIOM" in finder.labels
        assert run(nlp, DECISION) == before

    def test_later_entry_wins_and_stands_in_for_the_models(self, nlp):
        finder = nlp.get_pipe("vmwe")
        finder.add_expressions(["peigner la girafe", ("prendre décision", "A")])
        finder.add("prendre décision", "B")
        assert [(item[1], item[-1]) for item in run(nlp, DECISION)] == [("B", "user")]
        assert run(nlp, GIRAFFE)[0][1] == "MWE"

    def test_from_a_file_on_top_of_a_model(self, folder, tmp_path):
        (tmp_path / "idioms.txt").write_text("peigner la girafe\tVID\r\n", encoding="utf-16")
        nlp = spacy.blank("xx")
        config = {"model": folder, "lexicon": str(tmp_path / "idioms.txt"), "encoding": "utf-16"}
        nlp.add_pipe("vmwe", config=config)
        assert lemmas(nlp, GIRAFFE) == ["peigner la girafe"]
        assert run(nlp, DECISION)[0][-1] == "corpus"

    def test_make_a_language_without_a_model_work(self):
        nlp = spacy.blank("fi")
        nlp.add_pipe("vmwe").add("peigner la girafe")
        assert lemmas(nlp, GIRAFFE) == ["peigner la girafe"]

    def test_stay_in_their_own_pipeline(self):
        first, second = spacy.blank("xx"), spacy.blank("xx")
        first.add_pipe("vmwe").add("peigner la girafe")
        second.add_pipe("vmwe").add("miauler fort")
        assert lemmas(second, GIRAFFE) == []

    @pytest.mark.parametrize(
        "entry", [("", None), ("a " * 60, None), ("faire face", "two words"), ("faire face", "a;b")]
    )
    def test_bad_entry_is_refused_and_adds_nothing(self, nlp, entry):
        with pytest.raises(VmweError):
            nlp.get_pipe("vmwe").add_expressions(["peigner la girafe", entry])
        assert "peigner la girafe" not in lemmas(nlp, GIRAFFE)


class TestSaving:
    @pytest.fixture
    def configured(self, folder, tmp_path):
        """A pipeline whose model and lexicon have gone since it was built."""
        lexicon = tmp_path / "idioms.txt"
        lexicon.write_text("peigner la girafe\n")
        nlp = spacy.blank("fi")
        model = sample_model()
        model.meta.lang = "fi"
        model.save(folder)
        nlp.add_pipe("vmwe", config={"model": folder, "lexicon": str(lexicon)}).add("chat miauler")
        shutil.rmtree(folder)
        lexicon.unlink()
        return nlp

    def assert_same(self, loaded, nlp):
        for sentence in (DECISION, GIRAFFE, CAT):
            assert run(loaded, sentence) == run(nlp, sentence)
        assert run(loaded, DECISION) and run(loaded, GIRAFFE)
        assert loaded.get_pipe("vmwe").to_bytes() == nlp.get_pipe("vmwe").to_bytes()

    def test_folder_needs_nothing_outside_it(self, configured, tmp_path):
        configured.to_disk(tmp_path / "saved")
        loaded = spacy.load((tmp_path / "saved").rename(tmp_path / "moved"))
        self.assert_same(loaded, configured)
        loaded.to_disk(tmp_path / "moved")
        self.assert_same(spacy.load(tmp_path / "moved"), configured)

    def test_settings_that_were_changed_afterwards(self, nlp, tmp_path):
        other = spacy.blank("xx")
        finder = other.add_pipe("vmwe", name="other", source=nlp)
        finder.threshold, finder.unseen, finder.categories = 0.8, False, {"VID"}
        for name, pipeline in (("vmwe", nlp), ("other", other)):
            pipeline.to_disk(tmp_path / name)
            loaded = spacy.load(tmp_path / name).get_pipe(name)
            assert (loaded.threshold, loaded.unseen, loaded.categories) == (0.8, False, ["VID"])
        assert with_finder().get_pipe("vmwe").threshold is None

    def test_bytes(self, configured):
        loaded = spacy.util.load_model_from_config(configured.config)
        self.assert_same(loaded.from_bytes(configured.to_bytes()), configured)

    def test_pickle(self, configured):
        self.assert_same(pickle.loads(pickle.dumps(configured)), configured)

    def test_sourcing(self, configured):
        other = spacy.blank("fi")
        other.add_pipe("vmwe", source=configured)
        self.assert_same(other, configured)

    def test_saved_copy_wins_over_a_changed_lexicon(self, configured, tmp_path):
        configured.to_disk(tmp_path / "saved")
        (tmp_path / "idioms.txt").write_text("prendre décision\tNEW\n")
        self.assert_same(spacy.load(tmp_path / "saved"), configured)

    def test_damage_is_named(self, nlp, tmp_path):
        nlp.to_disk(tmp_path)
        (tmp_path / "vmwe" / "classifier.npz").write_bytes(b"")
        with pytest.raises(ModelError, match=r"classifier\.npz: damaged"):
            spacy.load(tmp_path)
        with pytest.raises(ModelError, match="not a model"):
            nlp.get_pipe("vmwe").from_bytes(b"nonsense")


class TestErrors:
    def test_no_parse(self, nlp):
        with pytest.raises(SchemeError, match=r"no dependency parse.*--pipeline"):
            nlp("Elle prend une décision.")

    def test_disabled_parser(self, french):
        with pytest.raises(SchemeError, match=r"no dependency parse.*fr_core_news_md"):
            french(TEXT, disable=["parser"])

    def test_labels_of_another_scheme(self, nlp):
        tiger = "Sie/sie/PRON/sb/2 gibt/geben/VERB/ROOT/2 den/der/DET/nk/4 Plan/Plan/NOUN/oa/2 "
        with pytest.raises(SchemeError, match=r"another scheme \(sb, nk, oa"):
            run(nlp, tiger + "auf/auf/ADP/svp/2")

    def test_parser_of_another_scheme_even_on_one_word(self, pipeline):
        nlp = pipeline("en_core_web_sm", fresh=True)
        nlp.add_pipe("vmwe").model = sample_model()
        with pytest.raises(SchemeError, match=r"another scheme.*spacy-vmwe train"):
            nlp("Go")

    @pytest.mark.parametrize(
        ("config", "message"),
        [
            ({}, r"no model is bundled for the language 'fi'.*spacy-vmwe train.*fr.*lexicon"),
            ({"model": "fr"}, "the model is for the language 'fr' and the pipeline for 'fi'"),
            ({"model": "gone"}, "there is no model 'gone'"),
            ({"lexicon": "gone.txt"}, r"gone\.txt"),
        ],
    )
    def test_no_model(self, config, message, tmp_path):
        nlp = spacy.blank("fi")
        nlp.add_pipe("vmwe", config=config)
        for use in (lambda: nlp("Hei"), lambda: list(nlp.pipe(["Hei"])), nlp.to_bytes):
            with pytest.raises(ModelError, match=message):
                use()

    def test_bad_threshold(self):
        with pytest.raises(VmweError, match="between 0 and 1"):
            with_finder(threshold=50)


class TestInitialize:
    def train(self, nlp):
        paper = {"vmwe": {"settings": {"preset": "paper"}}}
        nlp.config["initialize"]["components"] = paper
        nlp.initialize(lambda: read_examples(nlp, SAMPLE / "train.cupt"))

    def test_without_data_keeps_the_model(self, nlp):
        nlp.get_pipe("vmwe").add("peigner la girafe")
        before = nlp.get_pipe("vmwe").to_bytes()
        nlp.initialize()
        assert nlp.get_pipe("vmwe").to_bytes() == before

    def test_trains_a_language_without_a_model(self):
        nlp = spacy.blank("fi")
        finder = nlp.add_pipe("vmwe", config={"lexicon": ["peigner la girafe"]})
        self.train(nlp)
        assert (finder.model.meta.lang, finder.model.meta.settings["classifier"]) == ("fi", "svm")
        assert any(found(doc) for doc in nlp.pipe(unlabelled(nlp)))
        assert lemmas(nlp, GIRAFFE) == ["peigner la girafe"]

    def test_keeps_entries_that_were_added_or_saved(self, nlp, tmp_path):
        nlp.get_pipe("vmwe").add("peigner la girafe", "VID")
        nlp.to_disk(tmp_path)
        for pipeline in (nlp, spacy.load(tmp_path)):
            self.train(pipeline)
            assert [item[1:3] for item in run(pipeline, GIRAFFE)] == [("VID", "peigner la girafe")]

    def test_trains_under_another_key(self):
        nlp = spacy.blank("fi")
        nlp.add_pipe("vmwe", config={"spans_key": "mine"})
        self.train(nlp)
        assert nlp.evaluate(list(read_examples(nlp, SAMPLE / "dev.cupt")))["spans_mine_f"] > 0

    def test_missing_lexicon_stops_it(self):
        nlp = spacy.blank("fi")
        nlp.add_pipe("vmwe", config={"lexicon": "gone.txt"})
        with pytest.raises(VmweError, match=r"gone\.txt"):
            self.train(nlp)


class TestScorer:
    def example(self, nlp, predicted, gold, gold_words=None):
        words = ["mis", "au", "point", "vite"]
        docs = Doc(nlp.vocab, words), Doc(nlp.vocab, gold_words or words)
        for doc, groups in zip(docs, (predicted, gold), strict=True):
            if groups is not None:
                set_expressions(doc, [Expression(members, "VID") for members in groups])
        return Example(*docs)

    def test_compares_members_and_not_bounds(self, nlp):
        example = self.example(nlp, [(0, 2), (0, 1, 2), (3,)], [(0, 1, 2), (0, 3)])
        scores = nlp.get_pipe("vmwe").score([example])
        assert [scores[f"spans_vmwe_{name}"] for name in "prf"] == pytest.approx([1 / 3, 0.5, 0.4])
        assert scores["spans_vmwe_per_type"]["VID"]["r"] == 0.5

    def test_aligns_other_tokens(self, nlp):
        example = self.example(nlp, [(0, 1, 2)], [(0, 1, 2, 3)], ["mis", "a", "u", "point", "vite"])
        assert nlp.get_pipe("vmwe").score([example])["spans_vmwe_f"] == 1

    def test_skips_unannotated_docs_but_not_those_without_expressions(self, nlp):
        score, right = nlp.get_pipe("vmwe").score, self.example(nlp, [(0, 1)], [(0, 1)])
        assert score([self.example(nlp, [(0, 1)], None)])["spans_vmwe_f"] is None
        assert score([right, self.example(nlp, [(0, 1)], None)])["spans_vmwe_p"] == 1
        assert score([right, self.example(nlp, [(0, 1)], [])])["spans_vmwe_p"] == 0.5

    def test_agrees_with_the_command_line(self, nlp, folder, cli, tmp_path):
        gold, predicted = SAMPLE / "dev.cupt", tmp_path / "predicted.cupt"
        cli("annotate", gold, "--model", folder, "-o", predicted)
        expected = srsly.json_loads(cli("evaluate", gold, predicted, "--json").stdout)["mwe"]
        scores = nlp.evaluate(list(read_examples(nlp, gold)))
        assert expected["f"] > 0
        for name in "prf":
            assert scores[f"spans_vmwe_{name}"] == pytest.approx(expected[name])


class TestChoosingEntries:
    def test_data_and_headword_reach_the_span(self, nlp):
        nlp.get_pipe("vmwe").add("peigner la girafe", data={"id": 7})
        for pipeline in (nlp, pickle.loads(pickle.dumps(nlp))):
            doc = pipeline(parsed(pipeline.vocab, GIRAFFE))
            (span,) = doc.spans["vmwe"]
            assert (span._.vmwe_headword, span._.vmwe_data) == ("peigner la girafe", {"id": "7"})

    def test_fixed_and_case_sensitive(self):
        def is_found(expression, **options):
            nlp = spacy.blank("xx")
            nlp.add_pipe("vmwe").add(expression, **options)
            return bool(run(nlp, GIRAFFE))

        assert is_found("peigner la girafe") and not is_found("peigner la girafe", fixed=True)
        assert is_found("peigne la girafe", fixed=True)
        assert is_found("la Girafe") and not is_found("la Girafe", case_sensitive=True)

    def test_removal_outlasts_saving_and_training(self, nlp, tmp_path):
        (lemma,) = lemmas(nlp, DECISION)
        nlp.get_pipe("vmwe").remove(lemma)
        nlp.to_disk(tmp_path)
        loaded = spacy.load(tmp_path)
        assert lemmas(nlp, DECISION) == lemmas(loaded, DECISION) == []
        loaded.initialize(lambda: read_examples(loaded, SAMPLE / "train.cupt"))
        assert lemmas(loaded, DECISION) == []
        loaded.get_pipe("vmwe").add(lemma)
        assert lemmas(loaded, DECISION) == [lemma]

    @pytest.mark.parametrize(
        ("categories", "count"), [("all", 1), (["LVC"], 1), ("LVC", 1), (["VID", "IRV"], 0)]
    )
    def test_categories(self, categories, count):
        assert len(run(with_finder(categories=categories), DECISION)) == count
