"""Properties of a candidate, from which its absolute and relative features are made."""

from collections.abc import Callable

from ..candidates import Candidate
from ..candidates.conditions import ends_clause, tag_set
from ..lexicon.wordforms import NOUN
from .agreement import agreement, reflexive_ending

Property = Callable[[Candidate], str]

PROPERTIES: dict[str, Property] = {}

_SUFFIX = 3
_PARTICLE_TAGS = ("ADP", "ADV", "PART")
_GOVERNED = ("ADP", "SCONJ", "PART")
_NOMINAL = (NOUN, "PROPN", "PRON")


def named_property(function: Property) -> Property:
    PROPERTIES[function.__name__.upper()] = function
    return function


@named_property
def lemmaset(c: Candidate) -> str:
    return c.key


@named_property
def vmwecat(c: Candidate) -> str:
    return c.category


@named_property
def dictionary(c: Candidate) -> str:
    """Dictionaries, and their categories, differ in how well they agree with a corpus."""
    return f"{c.listed.dictionary} {c.listed.category} {c.entry is None}" if c.listed else ""


@named_property
def lemma_verb(c: Candidate) -> str:
    return c.head_lemma


@named_property
def insertseq(c: Candidate) -> str:
    """The tags of the words between the members."""
    tags = c.parse.tags
    return " ".join([tags[i] for i in c.inserted]) if c.inserted else ""


@named_property
def insertions(c: Candidate) -> str:
    return str(len(c.inserted))


@named_property
def link(c: Candidate) -> str:
    return c.link


@named_property
def shape(c: Candidate) -> str:
    """The members' tags in the order of the text."""
    return c.shape


@named_property
def order(c: Candidate) -> str:
    """The lemmas in the order of the text."""
    return " ".join([lemma for _, lemma in sorted(zip(c.places, c.lemmas, strict=True))])


@named_property
def form_verb(c: Candidate) -> str:
    return c.parse.forms[c.head]


@named_property
def form_partner(c: Candidate) -> str:
    return c.parse.forms[c.partner]


@named_property
def suffix_partner(c: Candidate) -> str:
    return c.partner_lemma[-_SUFFIX:]


@named_property
def construction(c: Candidate) -> str:
    return f"{c.shape} {c.link}"


@named_property
def category_link(c: Candidate) -> str:
    return f"{c.category} {c.link}"


@named_property
def verb_link(c: Candidate) -> str:
    return f"{c.head_lemma} {c.link} {len(c.members)}"


@named_property
def partner_link(c: Candidate) -> str:
    return f"{c.partner_lemma} {c.link} {len(c.members)}"


@named_property
def relation_verb(c: Candidate) -> str:
    return c.parse.deps[c.head]


@named_property
def arguments_verb(c: Candidate) -> str:
    """The relations of the verb's other nouns and pronouns: a second object tells against it."""
    parse, members = c.parse, c.members
    tags, deps = parse.tags, parse.deps
    found = {deps[i] for i in parse.children[c.head] if tags[i] in _NOMINAL and i not in members}
    return " ".join(sorted(found))


@named_property
def dependents_partner(c: Candidate) -> str:
    if c.partner == c.head:
        return "="
    deps, members = c.parse.deps, c.members
    return " ".join(sorted({deps[i] for i in c.parse.children[c.partner] if i not in members}))


@named_property
def markers_partner(c: Candidate) -> str:
    """The partner's own prepositions and determiners, where they are no members."""
    parse, members = c.parse, c.members
    tags, forms = parse.tags, parse.forms
    children = parse.children[c.partner]
    return " ".join([forms[i] for i in children if tags[i] in ("ADP", "DET") and i not in members])


@named_property
def before_partner(c: Candidate) -> str:
    previous = c.partner - 1
    return "=" if previous in c.members else c.parse.forms[previous] if previous >= 0 else ""


@named_property
def word_after(c: Candidate) -> str:
    following = c.members[-1] + 1
    return c.parse.forms[following] if following < len(c.parse.forms) else ""


@named_property
def word_before(c: Candidate) -> str:
    return c.parse.forms[c.members[0] - 1] if c.members[0] else ""


@named_property
def tags_after(c: Candidate) -> str:
    last = c.members[-1]
    return " ".join(c.parse.tags[last : last + 2])


@named_property
def tags_before(c: Candidate) -> str:
    first = c.members[0]
    return " ".join(c.parse.tags[max(0, first - 1) : first + 1])


@named_property
def tagset(c: Candidate) -> str:
    return tag_set(c)


@named_property
def listing(c: Candidate) -> str:
    """What its dictionary says of it."""
    listed = c.listed
    return f"{listed.dictionary} {listed.category} {listed.literal}" if listed else c.category


@named_property
def head_reading(c: Candidate) -> str:
    """How far the parse bears out the head. Taggers stumble most over a sentence's first word."""
    parse, head = c.parse, c.head
    return f"{parse.tags[head]} {parse.lemmas[head] == c.head_lemma} {not head}"


@named_property
def partner_frame(c: Candidate) -> str:
    """The partner's relation and the tags around it: no noun stands between "et" and "la"."""
    tags, partner = c.parse.tags, c.partner
    return f"{c.parse.deps[partner]} {' '.join(tags[max(partner - 1, 0) : partner + 2])}"


@named_property
def stranded(c: Candidate) -> str:
    """How a particle hangs that ends its clause. After a long object, parsers misplace it."""
    parse, last = c.parse, c.members[-1]
    if not c.inserted or last == c.head or parse.tags[last] not in _PARTICLE_TAGS:
        return ""
    if not ends_clause(parse, last):
        return "inside"
    above = parse.heads[last]
    return f"{parse.deps[last]} {'own' if above == c.head else parse.tags[above]}"


@named_property
def gap_words(c: Candidate) -> str:
    """The first and the last word between the members."""
    forms, inserted = c.parse.forms, c.inserted
    return f"{forms[inserted[0]]} {forms[inserted[-1]]}" if inserted else ""


@named_property
def entry_after(c: Candidate) -> str:
    """The entry and the next word, or its tag if there are too many such words to learn."""
    following, parse = c.members[-1] + 1, c.parse
    if following == len(parse.tags):
        return c.key
    tag = parse.tags[following]
    return f"{c.key} {parse.forms[following] if tag in _GOVERNED else tag}"


@named_property
def entry_link(c: Candidate) -> str:
    return f"{c.key} {c.link} {bool(c.inserted)}"


named_property(agreement)
named_property(reflexive_ending)
