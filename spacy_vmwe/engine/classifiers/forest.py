"""Decision trees as arrays, walked all at once."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from .encoding import Floats, Integers


class Tree(NamedTuple):
    """A fitted tree, node by node, parents first. A leaf's `left` is not above 0."""

    left: Integers
    right: Integers
    column: Integers
    threshold: Floats
    value: Floats
    samples: Floats


class Forest(NamedTuple):
    """The roots come first. A row moves to `child`, or to the next node if above `threshold`."""

    child: Integers
    column: Integers
    threshold: Floats
    value: Floats
    """A leaf's output. Above the leaves, the mean of those below."""
    shape: Integers
    """The number of trees and their depth."""

    @classmethod
    def of(cls, trees: Iterable[Tree]) -> "Forest":
        queue = deque((tree, _means(tree), 0, 0) for tree in trees)
        size, depth = len(queue), 0
        nodes: list[tuple[int, int, float, float]] = []
        while queue:
            tree, means, node, depth = queue.popleft()
            if tree.left[node] > 0:
                child = len(nodes) + len(queue) + 1
                nodes.append((child, tree.column[node], tree.threshold[node], means[node]))
                queue += ((tree, means, side[node], depth + 1) for side in (tree.left, tree.right))
            else:
                nodes.append((len(nodes), 0, np.inf, means[node]))
        children, columns, thresholds, values = np.array(nodes).reshape(-1, 4).T
        indices = (children.astype(np.intp), columns.astype(np.intp))
        return cls(*indices, thresholds.copy(), values.copy(), np.array([size, depth]))

    def predict(self, inputs: Floats) -> Floats:
        *_, leaves = deque(self._walk(inputs), 1)
        total: Floats = self.value.take(leaves).sum(axis=1)
        return total

    def contributions(self, inputs: Floats) -> Floats:
        """How far the splits on each column moved each row's output."""
        moved = np.zeros(inputs.shape)
        rows = np.arange(len(inputs))[:, None]
        for above, below in pairwise(self._walk(inputs)):
            np.add.at(moved, (rows, self.column[above]), self.value[below] - self.value[above])
        return moved

    def _walk(self, inputs: Floats) -> Iterator[Integers]:
        trees, depth = self.shape
        flat = inputs.ravel()
        starts = np.arange(0, flat.size, inputs.shape[1])[:, None]
        nodes: Integers = np.arange(trees)[None].repeat(len(inputs), 0)
        yield nodes
        for _ in range(depth):
            above = flat.take(self.column.take(nodes) + starts) > self.threshold.take(nodes)
            nodes = self.child.take(nodes) + above
            yield nodes


def _means(tree: Tree) -> Floats:
    means = tree.value.astype(float)
    for node in np.flatnonzero(tree.left > 0)[::-1]:
        sides = [tree.left[node], tree.right[node]]
        means[node] = means[sides] @ tree.samples[sides] / tree.samples[sides].sum()
    return means
