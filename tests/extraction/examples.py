"""What the model is to learn from each block of a page: a label from 0 to 1, and a weight."""
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate

import numpy as np

import metric
from forest import Floats
from pages import Page
from reader import Blocks

SNIPPET_WEIGHT = 0.1
# A label that is inferred from the snippets around a block counts for this much of a known one.
INFERRED_WEIGHT = 0.5
# The snippets seldom include a text's very first and last blocks.
SNIPPET_MARGIN = 4


def targets(page: Page, blocks: Blocks) -> tuple[Floats, Floats]:
    if not page.reference:
        return from_snippets(page, blocks)
    shares = blocks.matched / np.maximum(blocks.words, 1)
    weights = by_words(blocks.words, shares)
    if page.genre == "thread" or (page.genre == "article" and page.set.startswith("wcxb")):
        weights[cut_short(page, blocks.words, shares, blocks.paths)] = 0
    return shares, weights


def by_words(words: Floats, shares: Floats) -> Floats:
    """Pages count alike in the score, and a block counts by its words."""
    weights: Floats = (words + 1) ** 0.75
    weights /= weights @ shares + 0.2 * weights.sum() + 25
    return weights


def cut_short(page: Page, words: Floats, shares: Floats, paths: Sequence[int]) -> list[int]:
    """Many references stop after a few posts or sections. The rest is content too, and must not be learned as noise."""
    quoted = np.flatnonzero((shares > 0.6) & (words >= 10))
    on_path = defaultdict(list)
    for block, path in enumerate(paths):
        on_path[path].append(block)
    doubtful: list[int] = []
    for blocks in map(np.array, on_path.values() if len(quoted) else []):
        early = blocks[blocks <= quoted[-1]]
        late = blocks[blocks > quoted[-1]]
        if page.genre == "thread":
            if shares[blocks] @ words[blocks] >= max(20, 0.15 * words[blocks].sum()):
                doubtful.extend(blocks[shares[blocks] < 0.5])
        elif len(early) > 1 and shares[early] @ words[early] > 0.6 * words[early].sum():
            if page.kind == "documentation" or words[late].sum() > 0.25 * (shares @ words):
                doubtful.extend(late)
    return doubtful


def blocks_with(blocks: Blocks, snippets: Sequence[str]) -> Iterator[list[int]]:
    """For each snippet, the blocks in which it starts. It may run on into the next."""
    text = "".join(blocks.letters)
    starts = list(accumulate(map(len, blocks.letters), initial=0))
    for snippet in snippets:
        if letters := metric.joined(snippet).replace(" ", ""):
            pieces = text.split(letters)[:-1]
            ends = accumulate(len(piece) + len(letters) for piece in pieces)
            yield [bisect_right(starts, end - len(letters)) - 1 for end in ends]


def from_snippets(page: Page, blocks: Blocks) -> tuple[Floats, Floats]:
    """A block is labelled as the snippets on its path are. One on another path is noise if it is far from them."""
    words = blocks.words
    paths = blocks.paths
    wanted = [found[0] for found in blocks_with(blocks, page.wanted) if len(found) == 1]
    unwanted = [block for found in blocks_with(blocks, page.unwanted) for block in found[:3] if block not in wanted]
    if not wanted:
        return np.zeros(len(words)), np.zeros(len(words))
    at = np.arange(len(words))
    wanted_paths = {paths[block] for block in wanted}
    unwanted_paths = {paths[block] for block in unwanted}
    on_wanted_path = np.array([path in wanted_paths for path in paths])
    on_unwanted_path = np.array([path in unwanted_paths for path in paths])
    is_between = (at >= min(wanted)) & (at <= max(wanted))
    span = np.flatnonzero(on_wanted_path)
    is_far = (at < span[0] - SNIPPET_MARGIN) | (at > span[-1] + SNIPPET_MARGIN)
    is_content = on_wanted_path & (is_between | ~on_unwanted_path)
    is_noise = ~on_wanted_path & (on_unwanted_path | (is_far & (len(wanted) > 1)))
    shares = is_content.astype(float)
    weights = by_words(words, shares) * (is_content | is_noise) * INFERRED_WEIGHT
    shares[unwanted] = 0
    weights[wanted + unwanted] += SNIPPET_WEIGHT
    return shares, weights
