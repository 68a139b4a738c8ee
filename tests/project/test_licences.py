import re
from configparser import ConfigParser

import pytest
from samples import ROOT

from spacy_vmwe.engine.model import Model
from spacy_vmwe.engine.model.storage import bundled_languages

TERM = re.compile(
    r"(CC[ -]BY[A-Z-]*) (\d\.\d(?: US)?)(?: and (\d\.\d))?|(CC0|MIT|LGPL-LR|WordNet)"
    r"|(Apache|ODbL|[AL]?GPL)[ -]v?(\d)"
)


def identifiers(text):
    """The SPDX names of the terms in a model's record."""
    for commons, version, other, name, family, number in TERM.findall(text):
        if commons:
            yield from (f"{commons} {v}".replace(" ", "-") for v in (version, other) if v)
        else:
            yield name.replace("-", "") or f"{family}-{number}.0"


def test_the_terms_are_recognised():
    text = "CC BY-SA 4.0 and 3.0 (UD), CC BY-NC-SA 3.0 US, LGPL-LR; GPL 3.0"
    expected = "CC-BY-SA-4.0 CC-BY-SA-3.0 CC-BY-NC-SA-3.0-US LGPLLR GPL-3.0"
    assert list(identifiers(text)) == expected.split()


@pytest.mark.parametrize("lang", bundled_languages())
def test_the_wheel_names_the_terms_of_each_bundled_model(lang):
    config = ConfigParser()
    config.read(ROOT / "setup.cfg", "utf-8")
    named = re.sub(r"LicenseRef-|-only|(?<=CC0)-1\.0", "", config["metadata"]["license"])
    licences = Model.load(lang).meta.licences
    assert licences
    for licence in licences:
        terms = set(identifiers(licence))
        # The neutral judge learns from the other models' corpora, and may point to their terms.
        assert terms or lang == "xx", f"no known terms in {licence!r}"
        assert terms <= set(named.split(" AND "))
