"""Runs the product's own page reader, through src/main.rs."""
import json
import os
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from forest import Features, Floats
from pages import Page

HERE = Path(__file__).resolve().parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", HERE / "target"))
PROFILE = os.environ.get("PROFILE", "release")
BINARY = TARGET / ("debug" if PROFILE == "dev" else PROFILE) / "extraction"


@dataclass
class Blocks:
    """Each field has an entry for each block of a page."""

    letters: Sequence[str]
    paths: Sequence[int]
    words: Floats
    matched: Floats
    """How many of the words are in the reference."""
    is_scored: NDArray[np.bool_]


def build() -> None:
    manifest = HERE / "Cargo.toml"
    subprocess.run(["cargo", "build", "--quiet", "--profile", PROFILE, "--manifest-path", manifest], check=True)


def names() -> list[list[str]]:
    """The features of the first pass, the features of both, and the rules."""
    found: list[list[str]] = json.loads(subprocess.check_output([BINARY, "names"]))
    return found


@contextmanager
def running(command: str, model: bytes, files: Sequence[Path]) -> Iterator[IO[bytes]]:
    with tempfile.NamedTemporaryFile() as model_file:
        Path(model_file.name).write_bytes(model)
        with subprocess.Popen([BINARY, command, model_file.name, *files], stdout=subprocess.PIPE) as process:
            assert process.stdout
            yield process.stdout


def results(command: str, model: bytes, pages: Sequence[Page]) -> Iterator[tuple[Page, Any]]:
    """What `read` or `ablate` gives for each page."""
    with running(command, model, [page.file for page in pages]) as output:
        yield from zip(pages, map(json.loads, output), strict=True)


def read_features(output: IO[bytes], count: int) -> Features:
    return np.frombuffer(output.read(int(output.readline())), np.uint8).reshape(-1, count)


def examples(pages: Sequence[Page], count: int) -> Iterator[tuple[Page, Blocks, Features]]:
    """Each page that has a scored block, its blocks, and the `count` features of the first pass for those scored."""
    with running("examples", b"", [page.file for page in pages]) as output:
        for page in pages:
            blocks = json.loads(output.readline())
            found = read_features(output, count)
            if len(found):
                letters, paths, words, matched, is_scored = zip(*blocks, strict=True)
                yield page, Blocks(letters, paths, np.array(words), np.array(matched), np.array(is_scored)), found


def features(model: bytes, pages: Sequence[Page], count: int) -> Iterator[tuple[Features, Features]]:
    """For each page, the `count` features of both passes for each block, and one row that sums them up."""
    with running("features", model, [page.file for page in pages]) as output:
        for _ in pages:
            yield read_features(output, count), read_features(output, 2 * count)
