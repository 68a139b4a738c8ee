"""Rewrite a Universal Dependencies parse as a spaCy pipeline of another scheme would give it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ...languages.base import ParserScheme, words
from ...parsing.copies import Places
from ...parsing.parse import Parse

_VERSION_1 = {
    "auxpass": "aux:pass", "csubjpass": "csubj:pass", "dobj": "obj", "foreign": "flat",
    "mwe": "fixed", "name": "flat", "neg": "advmod", "nsubjpass": "nsubj:pass", "remnant": "orphan",
}  # fmt: skip
_UNIVERSAL = frozenset(_VERSION_1).union(
    words(
        "acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det"
        " discourse dislocated expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl"
        " orphan parataxis punct reparandum root vocative xcomp"
    )
)
# What belongs to a clause as a whole, and so moves to the verb that becomes its head.
_CLAUSAL = frozenset(words("advcl aux cc csubj discourse expl mark nsubj parataxis punct vocative"))
_NOMINAL = frozenset({"NOUN", "PROPN", "PRON", "NUM"})
_VERBS = frozenset({"VERB", "AUX"})


def base(label: str) -> str:
    """A relation without its subtype."""
    return label.partition(":")[0]


def is_universal(labels: Iterable[str]) -> bool:
    return _UNIVERSAL.issuperset(map(base, labels))


def rewrite(parse: Parse, scheme: ParserScheme) -> Parse:
    deps = [_VERSION_1.get(label, label) for label in parse.deps]
    tags = ["CCONJ" if tag == "CONJ" else tag for tag in parse.tags]
    tree = _Tree(scheme, parse, [*parse.heads], deps, tags, [[*below] for below in parse.children])
    places = range(len(deps))
    for step in (tree.turn_name, tree.raise_verbs, tree.raise_prepositions, tree.chain_conjuncts):
        for word in places:
            step(word)
    labels = [tree.look_up(word, scheme.labels) or base(deps[word]) for word in places]
    tags = [tree.look_up(word, scheme.tags) or tags[word] for word in places]
    columns = [*parse.words], [*parse.forms], parse.lemmas, tags, labels, parse.morphs
    return _contracted(Parse(*columns, tree.heads, parse.positions), scheme)


@dataclass(slots=True)
class _Tree:
    scheme: ParserScheme
    parse: Parse
    heads: list[int]
    deps: list[str]
    tags: list[str]
    children: list[list[int]]

    def turn_name(self, word: int) -> None:
        """A name's last word is its head."""
        if (parts := self._below(word, "flat")) and parts[-1] > word:
            self._swap(word, parts[-1], "flat", [*self.children[word]])

    def raise_verbs(self, word: int) -> None:
        """A copula heads its predicate, and in some schemes an auxiliary its verb."""
        copulas = self._below(word, "cop")[:1]
        auxiliaries = self._below(word, "aux") if self.scheme.auxiliary_is_head else []
        # Those that follow the verb stack up outwards, and a finite one before it tops them.
        auxiliaries.sort(key=lambda i: (i < word, abs(i - word)))
        for verb in copulas + auxiliaries:
            is_copula = verb in copulas
            moved = [i for i in self.children[word] if self._is_clausal(i, word, is_copula)]
            self._swap(word, verb, "predicate" if is_copula else "verb", moved)
            self.tags[verb], word = "AUX", verb

    def raise_prepositions(self, word: int) -> None:
        tags, forms = self.tags, self.parse.forms
        markers = [i for i in self._below(word, "case") if tags[i] in ("ADP", "VERB")]
        # One that follows a verb is stranded, or a particle.
        markers = [i for i in markers if i < word or tags[word] not in _VERBS]
        if self.scheme.gerund_ending and forms[word].endswith(self.scheme.gerund_ending):
            has_subject = bool(self._below(word, "nsubj"))
            markers += [] if has_subject else self._below(word, "mark")
        for marker in sorted(markers, key=lambda i: abs(i - word)):
            moved = [i for i in self.children[word] if self._is_outside(i, word, marker)]
            label = self.deps[word]
            self._swap(word, marker, "complement", moved)
            if base(label) not in ("root", "conj"):
                is_adnominal = tags[self.heads[marker]] in _NOMINAL
                kind = "agent" if label == "obl:agent" else "noun" if is_adnominal else "verb"
                self.deps[marker] = f"preposition:{kind}"
            word = marker

    def chain_conjuncts(self, word: int) -> None:
        """Each hangs from the one before, and so does the conjunction between them."""
        # In version 1 all the conjunctions hang from the first conjunct.
        own = self._below(word, "cc")
        for conjunct in self._below(word, "conj"):
            self._attach(conjunct, word)
            conjunctions = self._below(conjunct, "cc") + own
            for conjunction in [i for i in conjunctions if word < i < conjunct][:1]:
                self._attach(conjunction, word)
                if self.scheme.conjunction_is_head:
                    self._attach(conjunct, conjunction)
            word = conjunct

    def look_up(self, word: int, table: Mapping[str, str]) -> str | None:
        label, form, tag = self.deps[word], self.parse.forms[word], self.tags[word]
        above = f">{self.tags[self.heads[word]]}"
        keys = (f"{a} {b}".rstrip() for a in (label, base(label)) for b in (form, above, tag, ""))
        return next(filter(None, map(table.get, keys)), None)

    def _is_clausal(self, word: int, head: int, is_copula: bool) -> bool:
        label, tags = base(self.deps[word]), self.tags
        if label == "conj":
            is_clause = any(base(self.deps[i]) in ("nsubj", "cop") for i in self.children[word])
            return is_clause or (is_copula and tags[word] in _VERBS)
        if is_copula and label == "advmod":
            return word != head - 1 or tags[word] == "PART"
        if is_copula and label in ("obl", "ccomp"):
            return word < head or tags[head] != "ADJ"
        return label in _CLAUSAL

    def _is_outside(self, word: int, head: int, preposition: int) -> bool:
        """Whether a dependent stays out of what the preposition governs."""
        if self.deps[word] == "conj":
            return any(self.deps[i] == "case" for i in self.parse.children[word])
        return word < preposition < head

    def _below(self, word: int, relation: str) -> list[int]:
        return sorted(i for i in self.children[word] if base(self.deps[i]) == relation)

    def _swap(self, head: int, dependent: int, label: str, moved: list[int]) -> None:
        """Put a dependent in its head's place."""
        above = self.heads[head]
        self._attach(dependent, dependent if above == head else above)
        self.deps[dependent], self.deps[head] = self.deps[head], label
        for word in (head, *moved):
            if word != dependent:
                self._attach(word, dependent)

    def _attach(self, word: int, head: int) -> None:
        if self.heads[word] != word:
            self.children[self.heads[word]].remove(word)
        if head != word:
            self.children[head].append(word)
        self.heads[word] = head


def _contracted(parse: Parse, scheme: ParserScheme) -> Parse:
    """Join what treebanks split, as "zur" into "zu der". The new word stands for both."""
    forms, tags, positions = parse.forms, parse.tags, parse.positions
    joined = {}
    for i in range(1, len(forms)):
        whole = scheme.contractions.get(f"{forms[i - 1]} {forms[i]}")
        if whole and (tags[i - 1], tags[i]) == ("ADP", "DET") and not parse.children[i]:
            parse.words[i - 1], forms[i - 1], forms[i] = whole, whole, ""
            joined[positions[i - 1]] = [positions[i - 1], positions[i]]
    if joined:
        parse = parse.without_blanks()
        parse.positions = places = Places(parse.positions)
        places.joined = joined
    return parse
