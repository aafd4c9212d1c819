#!/usr/bin/env python3
"""Trains and scores the model that finds the main content of a page.

    pip install -r tests/extraction/requirements.txt
    tests/extraction/train.py PAGES validate    # cross-validate within the tuning part: decide by this
    tests/extraction/train.py PAGES held-out    # train on the tuning part, and score the held-out third
    tests/extraction/train.py PAGES ship        # train on all pages, and write src/read/html/select/model.bin

PAGES is an xz file of UTF-8 JSON, an object a line, with these strings:

    id      the page's name in its data set
    url     where it came from
    type    article, collection, documentation, forum, listing, product or service
    html    its source
    text    its main content, as plain text

The shipped model learned from WCXB, the Web Content Extraction Benchmark by Murrough Foley (CC BY 4.0), whose labels were
drafted with a model and reviewed by people: https://github.com/Murrough-Foley/web-content-extraction-benchmark at commit
c039d5e. Its 700 pages are a random sample of the development split, without the pages that the test split repeats or that
have no text. Another such sample gives a similar model, not the same bytes.

The pages are split by a hash of their host, so that no site is on both sides. Scores are of the product's own Markdown.
"""
import argparse
import hashlib
import io
import json
import lzma
import os
import statistics
import subprocess
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np

import forest
import labels
from disguise import DISGUISES

HERE = Path(__file__).resolve().parent
MODEL = HERE.parents[1] / "src/read/html/select/model.bin"
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", HERE / "target"))
FOLDS = 4
TREES = 240
DISGUISE_WEIGHT = 0.4


@dataclass
class Page:
    file: Path
    reference: str
    type: str
    disguise: str | None
    held_out: bool
    fold: int
    features: np.ndarray = None
    labels: np.ndarray = None
    weights: np.ndarray = None


def load(path, folder):
    """Each page, and a disguised copy of it."""
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        for number, page in enumerate(map(json.loads, lines)):
            host = (urlsplit(page["url"]).hostname or page["id"]).removeprefix("www.")
            digest = hashlib.sha256(host.encode()).digest()
            name = list(DISGUISES)[number % len(DISGUISES)]
            for disguise, (html, text) in (None, (page["html"], page["text"])), (name, DISGUISES[name](page["html"], page["text"])):
                file = folder / f"{number} {disguise}.html"
                file.write_text(html, encoding="utf-8")
                yield Page(file, text, page["type"], disguise, digest[0] % 3 == 0, digest[1] % FOLDS)


def extraction(*arguments, pages):
    command = [TARGET / "release/extraction", *arguments, *(page.file for page in pages)]
    return io.BytesIO(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def describe(pages):
    """Gives each page the features, the label and the weight of each block."""
    output = extraction("blocks", pages=pages)
    for page in pages:
        count, blocks = json.loads(output.readline())
        if not blocks:
            continue
        texts, paths = zip(*blocks)
        page.features = np.frombuffer(output.read(count * len(blocks)), np.uint8).reshape(-1, count)
        words, page.labels = np.array(labels.label(texts, page.reference)).T
        # Pages count alike in the score, and a block counts by its words.
        weights = (words + 1) ** 0.75
        weights /= weights @ page.labels + 0.2 * weights.sum() + 25
        weights[left_out(page, words, paths)] = 0
        page.weights = weights * (DISGUISE_WEIGHT if page.disguise else 1)


def left_out(page, words, paths):
    """Many references stop after a few posts or sections. The rest is content too, and must not be learned as noise."""
    quoted = np.flatnonzero((page.labels > 0.6) & (words >= 10))
    if page.type not in ("forum", "documentation") or not len(quoted):
        return []
    on_path, doubtful = defaultdict(list), []
    for block, path in enumerate(paths):
        on_path[path].append(block)
    for blocks in map(np.array, on_path.values()):
        early = blocks[blocks <= quoted[-1]]
        if page.type == "forum" and page.labels[blocks] @ words[blocks] >= max(20, 0.15 * words[blocks].sum()):
            doubtful.extend(blocks[page.labels[blocks] < 0.5])
        elif page.type == "documentation" and len(early) > 1 and page.labels[early] @ words[early] > 0.6 * words[early].sum():
            doubtful.extend(blocks[blocks > quoted[-1]])
    return doubtful


def train(pages):
    pages = [page for page in pages if page.features is not None]
    rows = (np.concatenate([getattr(page, name) for page in pages]) for name in ("features", "labels", "weights"))
    return forest.pack(forest.fit(*rows, TREES))


def judge(model, pages, folder):
    """Each page with its scores and the microseconds that reading it took."""
    (folder / "model.bin").write_bytes(model)
    results = map(json.loads, extraction("read", folder / "model.bin", pages=pages))
    return [(page, labels.score(text, page.reference), time) for page, (text, time) in zip(pages, results)]


def report(results):
    groups = defaultdict(list)
    for page, scores, _ in results:
        for group in [(2, page.disguise)] if page.disguise else [(0, page.type), (1, "all")]:
            groups[group].append(scores)
    for (_, name), scores in sorted(groups.items()):
        precision, recall, f1 = np.mean(scores, axis=0)
        print(f"{name:14} {len(scores):4} pages  precision {precision:.3f}  recall {recall:.3f}  F1 {f1:.3f}")
    print(f"median {statistics.median(time for page, _, time in results if not page.disguise) / 1000:.2f} ms a page")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pages", type=Path)
    parser.add_argument("task", choices=["validate", "held-out", "ship"])
    arguments = parser.parse_args()
    subprocess.run(["cargo", "build", "--quiet", "--release", "--manifest-path", HERE / "Cargo.toml"], check=True)
    with tempfile.TemporaryDirectory() as folder:
        folder = Path(folder)
        pages = list(load(arguments.pages, folder))
        tuning = [page for page in pages if not page.held_out]
        describe(pages if arguments.task == "ship" else tuning)
        if arguments.task == "ship":
            MODEL.write_bytes(train(pages))
        elif arguments.task == "held-out":
            report(judge(train(tuning), [page for page in pages if page.held_out], folder))
        else:
            results = []
            for fold in range(FOLDS):
                model = train(page for page in tuning if page.fold != fold)
                results += judge(model, [page for page in tuning if page.fold == fold], folder)
            report(results)


if __name__ == "__main__":
    main()
