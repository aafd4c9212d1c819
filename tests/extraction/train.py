#!/usr/bin/env python3
"""Trains, scores and explains the extractor that finds the main content of a page. README.md has the method.

    train.py validate PAGES   cross-validate by site, and show two thirds of the sites: decide by this
    train.py rules PAGES      the same, and what each rule adds, found by leaving it out
    train.py report PAGES     as `rules`, for all sites, and then for the third that the others hide
    train.py curve PAGES      as `validate`, having learned from all, a half, a quarter and an eighth of the sites
    train.py ship PAGES       train on all pages, and write src/read/html/select/model.bin
    train.py explain FILE     for each block of an HTML file, its score and the rule that decided it
"""
import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

import reader
import scores
from metric import Scores
from pages import FOLDS, Page, load
from trainer import Trainer

MODEL = reader.HERE.parents[1] / "src/read/html/select/model.bin"
CACHE = reader.TARGET / "extraction-cache"


def folds(trainer: Trainer, pages: list[Page], taught: list[Page]) -> Iterator[tuple[bytes, list[Page]]]:
    """Each fold's pages, with a model that learned from those of `taught` that are on other sites."""
    for fold in range(FOLDS):
        model = trainer.train([page for page in taught if page.fold() != fold])
        yield model, [page for page in pages if page.fold() == fold]


def cross_validate(trainer: Trainer, pages: list[Page], task: str) -> None:
    results: dict[Page, Scores] = {}
    gains = []
    for model, unseen in folds(trainer, pages, pages):
        shown = [page for page in unseen if task == "report" or not page.is_held_out]
        results |= {page: scores.score(page, text) for page, text in reader.results("read", model, shown)}
        if task != "validate":
            for page, texts in reader.results("ablate", model, [page for page in shown if not page.disguise]):
                whole = results[page][2]
                gains += [(page, rule, whole - scores.score(page, text)[2]) for rule, text in texts.items()]
    scores.report(results.items())
    if task != "validate":
        scores.report_rules(reader.names()[2], [page for page in results if not page.disguise], gains)
    if task == "report":
        print("\nOn the sites that `validate` hides:")
        scores.report((page, found) for page, found in results.items() if page.is_held_out)


def learning_curve(trainer: Trainer, pages: list[Page]) -> None:
    """Tells what more pages would gain. Two separate samples of each size show the noise."""
    shown = [page for page in pages if not page.is_held_out and not page.disguise]
    for parts in (1, 2, 4, 8):
        for part in range(min(parts, 2)):
            taught = [page for page in pages if page.fold(2, parts) == part]
            print(f"\nHaving learned from 1/{parts} of the sites:")
            scores.report(
                (page, scores.score(page, text))
                for model, unseen in folds(trainer, shown, taught)
                for page, text in reader.results("read", model, unseen)
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("task", choices=["validate", "rules", "report", "curve", "ship", "explain"])
    parser.add_argument("path", type=Path, metavar="PAGES|FILE")
    arguments = parser.parse_args()
    if not arguments.path.exists():
        parser.error(f"{arguments.path} does not exist")
    reader.build()
    if arguments.task == "explain":
        with reader.running("explain", MODEL.read_bytes(), [arguments.path]) as output:
            sys.stdout.buffer.write(output.read())
        return
    CACHE.mkdir(parents=True, exist_ok=True)
    pages = list(load(arguments.path, CACHE))
    trainer = Trainer(pages)
    if arguments.task == "ship":
        MODEL.write_bytes(trainer.train(pages))
    elif arguments.task == "curve":
        learning_curve(trainer, pages)
    else:
        cross_validate(trainer, pages, arguments.task)


if __name__ == "__main__":
    main()
