"""Properties of a candidate, from which its absolute and relative features are made."""

from collections.abc import Callable

from ..candidates import Candidate
from ..lexicon.wordforms import NOUN

Property = Callable[[Candidate], str]

PROPERTIES: dict[str, Property] = {}

_SUFFIX = 3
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
    return c.verb_lemma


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
    return c.parse.forms[c.verb]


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
    return f"{c.verb_lemma} {c.link} {len(c.members)}"


@named_property
def partner_link(c: Candidate) -> str:
    return f"{c.partner_lemma} {c.link} {len(c.members)}"


@named_property
def relation_verb(c: Candidate) -> str:
    return c.parse.deps[c.verb]


@named_property
def arguments_verb(c: Candidate) -> str:
    """The relations of the verb's other nouns and pronouns: a second object tells against it."""
    parse, members = c.parse, c.members
    tags, deps = parse.tags, parse.deps
    found = {deps[i] for i in parse.children[c.verb] if tags[i] in _NOMINAL and i not in members}
    return " ".join(sorted(found))


@named_property
def dependents_partner(c: Candidate) -> str:
    if c.partner == c.verb:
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
