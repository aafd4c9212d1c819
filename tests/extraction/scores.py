"""Scores the product's own Markdown, and prints tables of the means."""
from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np

import metric
from metric import Scores
from pages import Page


def score(page: Page, markdown: str) -> Scores:
    """Precision, recall and F1."""
    if page.reference:
        return metric.score(markdown, page.reference)
    return metric.score_snippets(markdown, page.wanted, page.unwanted)


def groups_of(page: Page) -> list[str]:
    if page.disguise:
        return ["short (disguised)" if page.disguise.startswith("short") else f"{page.disguise} (disguised)"]
    has_kinds = page.set in ("wcxb-more", "magic-html")
    return [page.set, f"{page.set} {page.kind}"] if has_kinds else [page.set]


def report(results: Iterable[tuple[Page, Scores]]) -> None:
    groups = defaultdict(list)
    for page, scores in results:
        for group in groups_of(page):
            groups[group].append(scores)
    for name in sorted(groups, key=lambda name: ("(" in name, name)):
        precision, recall, f1 = np.mean(groups[name], axis=0)
        print(f"{name:40} {len(groups[name]):4} pages  precision {precision:.3f}  recall {recall:.3f}  F1 {f1:.3f}")


def report_rules(rules: list[str], pages: list[Page], gains: Iterable[tuple[Page, str, float]]) -> None:
    """`gains` has the F1 that a rule adds, for each page that it changes."""
    by_rule = defaultdict(list)
    for page, rule, gain in gains:
        by_rule[rule].append((page.set, gain))
    sets = Counter(page.set for page in pages)
    print("F1 that each rule adds, in thousandths")
    print(f"{'':32}better  worse", *(f"{name[:11]:>11}" for name in sets))
    for rule in rules:
        found = by_rule[rule]
        means = (sum(gain for own, gain in found if own == name) / size for name, size in sets.items())
        better, worse = sum(gain > 0 for _, gain in found), sum(gain < 0 for _, gain in found)
        print(f"{rule:32}{better:6} {worse:6}", *(f"{1000 * mean:+11.1f}" for mean in means))
