"""Fits the trees with LightGBM, and packs them as src/read/html/select/model.rs reads it."""
import struct

import lightgbm
import numpy as np

LEAVES = 16
LEAF_UNIT = 4096
PARAMETERS = {
    "objective": "cross_entropy", "num_leaves": LEAVES, "learning_rate": 0.09, "feature_fraction": 0.3,
    "min_data_in_leaf": 60, "lambda_l2": 50, "max_bin": 63, "extra_trees": True, "boost_from_average": False,
    "deterministic": True, "force_col_wise": True, "num_threads": 1, "seed": 1, "verbose": -1,
}


def fit(features, labels, weights, trees, **overrides):
    """Light rows are sampled and weighted up, which saves most of the time."""
    weights = weights / weights.mean()
    chance = np.minimum(1, weights * 2)
    taken = np.random.default_rng(1).random(len(weights)) < chance
    data = lightgbm.Dataset(features[taken], labels[taken], weight=weights[taken] / chance[taken])
    return lightgbm.train(PARAMETERS | overrides, data, trees)


def pack(booster):
    trees = [pack_tree(tree["tree_structure"]) for tree in booster.dump_model()["tree_info"]]
    return bytes([booster.num_feature()]) + b"".join(trees)


def pack_tree(root):
    """Each split leaves its low side in the leaf that it splits, and gives its high side the next number."""
    splits, values, pending = [], [0] * LEAVES, [(root, 0)]
    while pending:
        node, leaf = pending.pop()
        if "leaf_value" in node:
            values[leaf] = round(node["leaf_value"] * LEAF_UNIT)
        else:
            splits.append(bytes([leaf, node["split_feature"], int(node["threshold"])]))
            pending += [(node["left_child"], leaf), (node["right_child"], len(splits))]
    never = bytes([0, 0, 255])
    return b"".join(splits) + never * (LEAVES - 1 - len(splits)) + struct.pack(f"<{LEAVES}h", *values)
