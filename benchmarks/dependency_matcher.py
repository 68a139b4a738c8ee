"""The peer: spaCy's DependencyMatcher, with a corpus's expressions as its patterns."""

from collections import Counter, defaultdict

from spacy.matcher import DependencyMatcher

from spacy_vmwe.expression import Expression
from spacy_vmwe.parsing.convert import read_labelled
from spacy_vmwe.parsing.reading import read
from spacy_vmwe.parsing.surface import Surface


class Patterns:
    """One for each connected tree of lemmas that an expression has in the pipeline's parse."""

    def __init__(self, nlp, paths):
        self.vocab = nlp.vocab
        self.categories = defaultdict(Counter)
        labelled = (s for path in paths for s in read_labelled(path) if s.expressions)
        for sentence, doc, _ in read(labelled, nlp):
            for found in Surface.of(sentence, nlp.lang).to_doc(sentence.expressions, doc):
                words = [doc[i] for i in found.members]
                roots = [word for word in words if word.head == word or word.head not in words]
                if len(roots) == 1:
                    self.categories[_tree(roots[0], words)][found.category] += 1
        self.trees = list(self.categories)
        self._patterns = [list(_nodes(tree)) for tree in self.trees]
        self._lemmas = [{node["RIGHT_ATTRS"]["LEMMA"] for node in p} for p in self._patterns]

    def matcher(self, numbers=None):
        """With these patterns, or with all."""
        matcher = DependencyMatcher(self.vocab)
        for number in range(len(self.trees)) if numbers is None else numbers:
            matcher.add(str(number), [self._patterns[number]])
        return matcher

    def find(self, doc):
        """Lower-cases the Doc's lemmas, as several training files are in lower case."""
        for token in doc:
            token.lemma_ = token.lemma_.lower()
        # The whole matcher finds the same, but tries every pattern on every sentence.
        present = {token.lemma_ for token in doc}
        possible = [number for number, lemmas in enumerate(self._lemmas) if lemmas <= present]
        found = []
        for key, places in self.matcher(possible)(doc) if possible else ():
            members = tuple(sorted({*places}))
            if len(members) == len(places):
                counts = self.categories[self.trees[int(self.vocab.strings[key])]]
                words = " ".join(doc[i].lower_ for i in members)
                found.append(Expression(members, max(counts, key=counts.get), words))
        return found


def _tree(word, words):
    children = (_tree(child, words) for child in word.children if child in words)
    return word.lemma_.lower(), tuple(sorted(children))


def _nodes(tree, name="0", link=None):
    lemma, children = tree
    yield {"RIGHT_ID": name, "RIGHT_ATTRS": {"LEMMA": lemma}, **(link or {})}
    for i, child in enumerate(children):
        yield from _nodes(child, f"{name}.{i}", {"LEFT_ID": name, "REL_OP": ">"})
