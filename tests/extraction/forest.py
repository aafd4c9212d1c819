"""Fits the trees with LightGBM, and packs them as src/read/html/select/model.rs reads it."""
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import lightgbm
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Features = NDArray[np.uint8]
Forest = lightgbm.Booster

FORESTS = 7
LEAVES = 16
LEAF_UNIT = 4096
LIGHT_WEIGHT = 0.016
PARAMETERS = {
    "objective": "cross_entropy",
    "num_leaves": LEAVES,
    "feature_fraction": 0.3,
    "max_bin": 63,
    "bin_construct_sample_cnt": 30_000,
    "boost_from_average": False,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "seed": 1,
    "verbose": -1,
}


def sample(weights: Floats, seed: int) -> tuple[NDArray[np.bool_], Floats]:
    """Which rows to learn from, and their new weights. Light rows are sampled and weighted up, which saves time."""
    chance = np.minimum(1, weights / LIGHT_WEIGHT)
    taken = np.random.default_rng(seed).random(len(weights)) < chance
    return taken, np.maximum(weights[taken], LIGHT_WEIGHT) / LIGHT_WEIGHT


@dataclass(frozen=True)
class Size:
    trees: int
    rate: float
    fewest_rows: int = 60
    """In a leaf."""
    shrinkage: float = 50
    is_random: bool = False
    """Whether thresholds are drawn at random, which suits few rows."""


def fit(features: Features, labels: Floats, weights: Floats, size: Size, log_odds: Floats | None = None) -> Forest:
    """The trees correct `log_odds`, if there are any."""
    data = lightgbm.Dataset(features.astype(np.float32), labels, weight=weights, init_score=log_odds)
    own = {"learning_rate": size.rate, "min_data_in_leaf": size.fewest_rows, "lambda_l2": size.shrinkage}
    return lightgbm.train(PARAMETERS | own | {"extra_trees": size.is_random}, data, size.trees)


def log_odds(forest: Forest, features: Features) -> Floats:
    return np.asarray(forest.predict(features, raw_score=True, num_threads=1))


def pack(feature_names: Sequence[str], forests: Sequence[Forest]) -> bytes:
    """`forests` are in the file's order. Those at its end may be missing."""
    names = "\n".join(feature_names).encode()
    counts = [forest.num_trees() for forest in forests] + [0] * (FORESTS - len(forests))
    trees = [tree["tree_structure"] for forest in forests for tree in forest.dump_model()["tree_info"]]
    return struct.pack(f"<{1 + FORESTS}H", len(names), *counts) + names + b"".join(map(pack_tree, trees))


def pack_tree(root: dict[str, Any]) -> bytes:
    """Each split leaves its low side in the leaf that it splits, and gives its high side the next number."""
    splits = []
    values = [0] * LEAVES
    pending = [(root, 0)]
    while pending:
        node, leaf = pending.pop()
        if "leaf_value" in node:
            values[leaf] = round(node["leaf_value"] * LEAF_UNIT)
        else:
            splits.append(struct.pack("<BBH", leaf, int(node["threshold"]), node["split_feature"]))
            pending += [(node["left_child"], leaf), (node["right_child"], len(splits))]
    never = struct.pack("<BBH", 0, 255, 0)
    return b"".join(splits) + never * (LEAVES - 1 - len(splits)) + struct.pack(f"<{LEAVES}h", *values)
