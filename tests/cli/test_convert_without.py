import spacy
from samples import SAMPLE
from spacy.tokens import DocBin


def labels(path):
    docs = DocBin().from_disk(path).get_docs(spacy.blank("xx").vocab)
    return [[(span.label_, span.text) for span in doc.spans["vmwe"]] for doc in docs]


def test_convert_drops_the_named_categories_and_nothing_else(run):
    corpus = SAMPLE / "train.cupt"
    assert run(f"convert {corpus} -o all.spacy").code == 0
    assert run(f"convert {corpus} --without VID --without IRV -o fewer.spacy").code == 0
    kept = [[hit for hit in doc if hit[0] not in ("VID", "IRV")] for doc in labels("all.spacy")]
    assert labels("fewer.spacy") == kept != labels("all.spacy")
    assert any(kept)
