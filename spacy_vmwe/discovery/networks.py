"""The bundled rankings: small neural networks over named features, stored as plain JSON."""

import json
from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .general import DATA
from .measures import Floats

Features = dict[str, NDArray[Any]]
Network = Mapping[str, Any]
"""Under "inputs", each feature's range and its weights to the hidden units. Under "biases" and
"outputs", each unit's bias and weight. Under "intercept", the bias of the log-odds."""

TERM_NETWORKS, VERBAL_NETWORKS = DATA / "terms.json", DATA / "verbal.json"

_BLOCK_ROWS = 20_000


@cache
def bundled() -> dict[str, Network]:
    files = (json.loads(path.read_bytes()) for path in (TERM_NETWORKS, VERBAL_NETWORKS))
    return {name: network for file in files for name, network in file["networks"].items()}


def log_odds(network: Network, features: Features) -> Floats:
    inputs = network["inputs"]
    # A corpus far larger than those learnt from must not push the weights beyond what they know.
    columns = [np.clip(features[name].astype(float), *inputs[name]["range"]) for name in inputs]
    weights = np.array([feature["weights"] for feature in inputs.values()])
    odds = np.empty(len(columns[0]))
    for start in range(0, len(odds), _BLOCK_ROWS):
        rows = slice(start, start + _BLOCK_ROWS)
        hidden = np.array([column[rows] for column in columns]).T @ weights + network["biases"]
        odds[rows] = np.maximum(hidden, 0) @ network["outputs"] + network["intercept"]
    return odds
