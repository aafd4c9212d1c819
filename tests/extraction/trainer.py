"""Trains the first pass, the choice of a genre, and the second pass of each genre."""
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

import examples
import forest
import reader
from forest import Features, Floats, Forest, Size
from pages import GENRES, Page

FIRST_PASS = Size(trees=80, rate=0.2)
GENRE = Size(trees=100, rate=0.1, fewest_rows=12, shrinkage=5, is_random=True)
SECOND_PASS = Size(trees=130, rate=0.09)
INNER_FOLDS = 3
DISGUISE_WEIGHT = 0.4
# Readability's texts are a program's output. Chinese pages are few.
SET_WEIGHTS = {"readability": 0.6, "magic-html": 1.5}
# Nearly all other pages are articles, and losing a post or an item is worse than keeping a teaser.
GENRE_WEIGHTS = {"article": 1.0, "thread": 2.0, "listing": 2.0}
# A second pass does not learn from a page that is less its own.
LEAST_SHARE = 0.05


@dataclass
class Rows:
    """The sample of a page's scored blocks that is learned from."""

    taken: NDArray[np.bool_]
    labels: Floats
    weights: Floats
    first_features: Features


@dataclass
class Scored:
    """A page after a first pass that did not learn from its site."""

    features: Features
    log_odds: Floats
    summary: Features


class Trainer:
    def __init__(self, pages: Sequence[Page]) -> None:
        self.first_names, self.names, _ = reader.names()
        self.rows: dict[Page, Rows] = {}
        for number, (page, blocks, features) in enumerate(reader.examples(pages, len(self.first_names))):
            labels, weights = (values[blocks.is_scored] for values in examples.targets(page, blocks))
            weights *= SET_WEIGHTS.get(page.set, 1) * (DISGUISE_WEIGHT if page.disguise else 1)
            taken, weights = forest.sample(weights, seed=number)
            self.rows[page] = Rows(taken, labels[taken], weights, features[taken])

    def train(self, pages: Sequence[Page]) -> bytes:
        """Each step learns from results for sites that the step before has not seen, as it will get them in use."""
        pages = [page for page in pages if page in self.rows]
        scored: dict[Page, Scored] = {}
        for seen, unseen in inner_folds(pages):
            scored |= self.score(self.first_pass(seen), unseen)
        return forest.pack(self.names, [self.first_pass(pages), *self.later_forests(scored)])

    def first_pass(self, pages: Sequence[Page]) -> Forest:
        rows = [self.rows[page] for page in pages]
        features = np.concatenate([row.first_features for row in rows])
        labels = np.concatenate([row.labels for row in rows])
        weights = np.concatenate([row.weights for row in rows])
        return forest.fit(features, labels, weights, FIRST_PASS)

    def score(self, first: Forest, pages: Sequence[Page]) -> dict[Page, Scored]:
        rows = [self.rows[page] for page in pages]
        odds = forest.log_odds(first, np.concatenate([row.first_features for row in rows]))
        odds_by_page = np.split(odds, np.cumsum([len(row.labels) for row in rows])[:-1])
        found = reader.features(forest.pack(self.names, [first]), pages, len(self.names))
        return {
            page: Scored(features[self.rows[page].taken], own_odds, summary)
            for page, (features, summary), own_odds in zip(pages, found, odds_by_page, strict=True)
        }

    def later_forests(self, scored: dict[Page, Scored]) -> list[Forest]:
        pages = list(scored)
        guesses: dict[Page, Floats] = {}
        for seen, unseen in inner_folds(pages):
            guesses |= zip(unseen, genre_shares(genre_forests(scored, seen), scored, unseen), strict=True)
        forests = genre_forests(scored, pages)
        for at, genre in enumerate(GENRES):
            # A second pass also learns from the pages that will be taken for its own.
            shares = {page: (guesses[page][at] + (page.genre == genre)) / 2 for page in pages}
            forests.append(self.second_pass(scored, shares))
        return forests

    def second_pass(self, scored: dict[Page, Scored], shares: dict[Page, float]) -> Forest:
        pages = [page for page, share in shares.items() if share >= LEAST_SHARE]
        features = np.concatenate([scored[page].features for page in pages])
        odds = np.concatenate([scored[page].log_odds for page in pages])
        labels = np.concatenate([self.rows[page].labels for page in pages])
        weights = np.concatenate([self.rows[page].weights * shares[page] for page in pages])
        return forest.fit(features, labels, weights, SECOND_PASS, odds / 2)


def inner_folds(pages: Sequence[Page]) -> list[tuple[list[Page], list[Page]]]:
    """For each fold, the pages outside it and those in it."""
    folds = {page: page.fold(1, INNER_FOLDS) for page in pages}
    return [
        ([page for page in pages if folds[page] != fold], [page for page in pages if folds[page] == fold])
        for fold in range(INNER_FOLDS)
    ]


def genre_forests(scored: dict[Page, Scored], pages: Sequence[Page]) -> list[Forest]:
    """Each tells one genre from the others."""
    summaries = np.concatenate([scored[page].summary for page in pages])
    weights = np.array([GENRE_WEIGHTS[page.genre] for page in pages])
    genres = np.array([page.genre for page in pages])
    return [forest.fit(summaries, (genres == genre).astype(float), weights, GENRE) for genre in GENRES]


def genre_shares(forests: Sequence[Forest], scored: dict[Page, Scored], pages: Sequence[Page]) -> Floats:
    """A row for each page, which sums to 1."""
    summaries = np.concatenate([scored[page].summary for page in pages])
    chances = np.array([1 / (1 + np.exp(-forest.log_odds(trees, summaries))) for trees in forests])
    shares: Floats = (chances / chances.sum(axis=0)).T
    return shares
