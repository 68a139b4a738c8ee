"""A made-up language in which a study has one right answer for each category.

A verb and its noun are a VID when the noun is plural, and an LVC.full when the verb is past.
"""

import random

HEADER = "# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC PARSEME:MWE\n"
DECISIVE = {"VID": "MORPH_NOUN_Number", "LVC.full": "MORPH_VERB_Tense"}


def sentence(rng, *, idiomatic=None, feats=True, tags=("VERB", "NOUN"), kind=None):
    # Low numbers are more frequent.
    kind = min(rng.randrange(12), rng.randrange(12)) if kind is None else kind
    category = "VID" if kind % 2 else "LVC.full"
    idiomatic = rng.random() < 0.6 if idiomatic is None else idiomatic
    other = rng.random() < 0.5
    plural, past = (idiomatic, other) if category == "VID" else (other, idiomatic)
    gap = [("big", "ADJ")] * rng.randrange(3)
    noun = len(gap) + 2
    words = [
        (f"do{kind}", tags[0], f"Tense={'Past' if past else 'Pres'}", 0, "root", f"1:{category}"),
        *((word, tag, "_", noun, "amod", "*") for word, tag in gap),
        (f"thing{kind}", tags[1], f"Number={'Plur' if plural else 'Sing'}", 1, "obj", "1"),
    ]
    return "".join(
        f"{i}\t{word}\t{word}\t{tag}\t_\t{morph if feats else '_'}\t{head}\t{dep}\t_\t_\t"
        f"{code if idiomatic else '*'}\n"
        for i, (word, tag, morph, head, dep, code) in enumerate(words, 1)
    )


def write(path, sentences=240, seed=0, **options):
    rng = random.Random(seed)
    blocks = (f"{sentence(rng, **options)}\n" for _ in range(sentences))
    path.write_text(HEADER + "".join(blocks), encoding="utf-8")
    return path
