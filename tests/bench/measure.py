"""Timing a command, a call or a stream of lines. Each checks that the work was done."""

import json
import subprocess
import threading
from collections.abc import Callable, Sequence
from statistics import median
from time import perf_counter

from harness import Json, Mcp, encode, proc_status
from nginx import SENTENCE

Command = Sequence[str]


def in_turns(rounds: int, *measures: Callable[[], float]) -> list[float]:
    """The median of each measure. They take turns, so that a busy moment falls on all alike."""
    return medians([[measure() for measure in measures] for _ in range(rounds)])


def medians(runs: Sequence[Sequence[float]]) -> list[float]:
    """The median of each column."""
    return [median(column) for column in zip(*runs, strict=True)]


def serve(command: Command) -> Mcp:
    return Mcp(command, env={}, stderr=subprocess.DEVNULL)


def peak_bytes(process: subprocess.Popen[bytes]) -> int:
    return proc_status(process.pid, "VmHWM") * 1024


def seconds_to_print(command: Command, small_pages: int, stdin: bytes | None = None) -> float:
    start = perf_counter()
    output = subprocess.run(command, input=stdin, env={}, stdout=subprocess.PIPE, check=True).stdout
    seconds = perf_counter() - start
    assert output.count(SENTENCE.encode()) == 15 * small_pages, output[:1000]
    return seconds


def exchange(server: Mcp, message: bytes) -> tuple[float, bytes]:
    """The seconds until the reply, and the reply."""
    start = perf_counter()
    reply = server.exchange(message)
    return perf_counter() - start, reply


def call(server: Mcp, tool: str, url: str, **arguments: object) -> tuple[float, Json]:
    """The seconds that a call takes, and its report, which is empty if the tool gives none."""
    params = {"name": tool, "arguments": {"url": url, **arguments}}
    seconds, reply = exchange(server, encode("tools/call", params, id=1))
    result = json.loads(reply)["result"]
    assert not result.get("isError"), result
    return seconds, result.get("structuredContent", {})


def stream(process: subprocess.Popen[bytes], lines: list[bytes]) -> tuple[float, int]:
    """The seconds that a process takes to answer each line with a small page, and its peak memory by then."""

    def send() -> None:
        assert process.stdin
        process.stdin.writelines(lines)
        process.stdin.flush()

    assert process.stdout
    start = perf_counter()
    threading.Thread(target=send).start()
    assert all(SENTENCE.encode() in process.stdout.readline() for _ in lines)
    return perf_counter() - start, peak_bytes(process)
