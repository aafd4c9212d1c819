#!/usr/bin/env python3
"""Puts an MCP server under its worst loads, on loopback, and checks its memory and how soon it answers.

Usage: tests/soak/loads.py PATH/TO/asp-mcp-inspector [LOAD...]    (all by default; needs Linux)
"""

import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from bodies import MIB, SHAPES
from rig import FETCH, READ, Json, Server, body_url, encode, error_of, fetch, post, start_host

FOUR_MB = 4_000_000
BODY_LIMIT = 16 * MIB
PROCESS_BOUND_MIB = 512
# The cache of 32 MiB, and the program itself.
AT_REST_MIB = 48
# An idle worker ends after a second.
REST_SECONDS = 2
WHOLE = 100_000_000
# Memory is measured with no limit on time, so that a slow machine does not shed the load.
PATIENT = "--timeout=900"
VIEWS: list[Json] = [
    {"max_bytes": BODY_LIMIT, "max_length": WHOLE},
    {"find": "x water", "max_length": WHOLE},
    {"outline": True, "max_length": WHOLE},
    {"section": "x"},
    {"max_bytes": BODY_LIMIT, "full": True},
    {"max_bytes": BODY_LIMIT, "raw": True, "max_length": WHOLE},
    {"tool": READ},
]


class Reading(NamedTuple):
    what: str
    value: float
    must_be_under: float
    unit: str


Readings = Iterator[Reading]


def memory(server: Server, what: str, errors: list[str | None], bound: int) -> Readings:
    failures = Counter(error for error in errors if error)
    for error, count in failures.items():
        print(f"        {count} x {error[:200]}")
    # A batch may refuse replies that it has no room for.
    unexpected = sum(count for error, count in failures.items() if "wait in batches" not in error)
    yield Reading(f"{what}: peak", server.mebibytes("VmHWM"), bound, "MiB")
    time.sleep(REST_SECONDS)
    yield Reading(f"{what}: at rest", server.mebibytes("VmRSS"), AT_REST_MIB, "MiB")
    yield Reading(f"{what}: failed", unexpected, 1, "calls")


def cells(binary: str) -> Readings:
    origin = start_host()
    with Server(binary, PATIENT) as server:
        errors = server.exchange([fetch(id, body_url(origin, "cells", FOUR_MB, id)) for id in range(32)])
        yield from memory(server, "32 calls for 4 MB of <td>x", errors, 300)


def ticket(binary: str) -> Readings:
    origin = start_host()
    for status in 200, 429:
        with Server(binary) as server:
            errors = server.exchange([fetch(0, body_url(origin, "json", FOUR_MB, 0, status))])
            yield from memory(server, f'4 MB of JSON with "ticket", status {status}', errors, 40)


def arguments(binary: str) -> Readings:
    call = encode(fetch(0, f"{start_host()}/quick", unused=[[0]] * (MIB // 4 - 100)))
    for clients in 16, 400:
        with Server(binary, "--http", "0") as server, ThreadPoolExecutor(clients) as pool:
            answers = pool.map(post, [server.http_port()] * clients, [call] * clients)
            errors = [error_of(reply) for status, reply in answers if clients == 16 or status != 503]
            yield from memory(server, f"{clients} HTTP calls of 1 MiB with an unused argument", errors, 100)


def shapes(binary: str) -> Readings:
    """Each kind of body alone, which shows the one that costs most."""
    origin = start_host()
    for shape in SHAPES:
        with Server(binary, PATIENT) as server:
            url = body_url(origin, shape, BODY_LIMIT, 0)
            errors = [error for view in VIEWS for error in server.exchange([fetch(0, url, **view)])]
            yield from memory(server, f"16 MiB of {shape}, in each view", errors, PROCESS_BOUND_MIB)


def mixed_calls() -> list[Json | list[Json]]:
    """128 calls on four hosts, in every shape, size and view. Some are in batches."""
    origins = [start_host() for _ in range(4)]
    sizes = [BODY_LIMIT, 200_000, BODY_LIMIT, 2 * MIB]
    names = list(SHAPES)
    calls = []
    for id in range(128):
        url = body_url(origins[id // 32], names[id % len(names)], sizes[id % len(sizes)], id)
        calls.append(fetch(id, url, **VIEWS[id % len(VIEWS)]))
    return [*calls[:96], calls[96:112], calls[112:]]


def mix(binary: str) -> Readings:
    with Server(binary, PATIENT) as server:
        yield from memory(server, "128 mixed calls at the limit", server.exchange(mixed_calls()), PROCESS_BOUND_MIB)


def replies(binary: str) -> Readings:
    """A cached page takes no download and no parsing, so nothing but its replies can be bounded."""
    for tool in FETCH, READ:
        url = body_url(start_host(), "quotes", 12 * MIB, 0)
        calls = [fetch(id, url, tool, start_index=1, max_length=WHOLE) for id in range(32)]
        with Server(binary, PATIENT) as server:
            errors = server.exchange([calls[0]]) + server.exchange([*calls])
            yield from memory(server, f"32 calls of {tool} for all of a cached 12 MiB", errors, PROCESS_BOUND_MIB)


def seconds_for_quick_call(server: Server, origin: str) -> float:
    start = time.monotonic()
    assert server.exchange([fetch(-1, f"{origin}/quick")]) == [None]
    return time.monotonic() - start


def stall(server: Server, urls: list[str], tool: str = FETCH) -> None:
    for id, url in enumerate(urls):
        server.send(fetch(id, f"{url}?id={id}", tool))
    time.sleep(1)


def stalls(binary: str) -> Readings:
    stalled = start_host()
    with Server(binary) as server:
        stall(server, [f"{stalled}/stall"] * 32)
        for id in range(32):
            server.send({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": id}})
        yield Reading("the same host after 32 cancels", seconds_for_quick_call(server, stalled), 1, "s")
    with Server(binary) as server:
        stall(server, [f"{stalled}/stall"] * 100)
        yield Reading("another host beside 100 stalled calls", seconds_for_quick_call(server, start_host()), 1, "s")
    with Server(binary) as server:
        stall(server, [f"{start_host()}/to/{stalled}/stall" for _ in range(10)] * 10)
        yield Reading("the same, stalled after redirects", seconds_for_quick_call(server, start_host()), 1, "s")
    with Server(binary) as server:
        large = body_url(start_host(), "quotes", FOUR_MB, 0)
        stall(server, [f"{stalled}/stall-late"] * 100, READ)
        start = time.monotonic()
        assert server.exchange([fetch(-1, large, READ)]) == [None]
        yield Reading("4 MB from another host beside 100 large stalled bodies", time.monotonic() - start, 1, "s")


def time_limit(binary: str) -> Readings:
    origin = start_host()
    calls = [fetch(id, f"{origin}/stall?id={id}") for id in range(96)]
    calls.append(fetch(-1, f"{start_host()}/slow-hop/25/0"))
    with Server(binary, "--timeout=30", "--no-cooldown") as server:
        start = time.monotonic()
        errors = server.exchange([*calls])
        assert all(errors)
        yield Reading("the last of 96 stalled calls and one of slow hops", time.monotonic() - start, 55, "s")


def shortages(binary: str) -> Readings:
    origin = start_host()
    with Server(binary, "--verbose") as server:
        errors = server.exchange([fetch(id, f"{origin}/quick?id={id}") for id in range(5000)])
        yield Reading("of 5,000 with an unread log: failed", sum(map(bool, errors)), 1, "calls")
    with Server(binary, "--timeout=2", open_files=16) as server:
        errors = server.exchange([fetch(id, f"{origin}/stall?id={id}") for id in range(32)])
        assert any(error and "open files" in error for error in errors), errors
        yield Reading("a call after descriptors ran out", seconds_for_quick_call(server, origin), 1, "s")


LOADS: list[Callable[[str], Readings]] = [cells, ticket, arguments, shapes, mix, replies, stalls, time_limit, shortages]


def main(binary: str, *names: str) -> None:
    by_name = {load.__name__: load for load in LOADS}
    if unknown := set(names) - set(by_name):
        sys.exit(f"no load {', '.join(unknown)}; there are {', '.join(by_name)}")
    missed = 0
    for name in names or by_name:
        for reading in by_name[name](binary):
            is_met = reading.value < reading.must_be_under
            missed += not is_met
            figures = f"{reading.value:.4g} {reading.unit}, must be under {reading.must_be_under}"
            print(f"{'ok' if is_met else 'MISSED':7} {reading.what}: {figures}", flush=True)
    sys.exit(1 if missed else 0)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(*sys.argv[1:])
