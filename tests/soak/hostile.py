"""A loopback host, on http and https, whose behaviour is the first segment of the path."""

import gzip
import json
import socket
import struct
import threading
import time
from collections import namedtuple
from contextlib import suppress
from pathlib import Path

import harness
from bodies import pdf, pdf_page

# `steps` are bytes to send, or functions of the connection. `outcomes` are what a call may come to; the first must occur.
Behaviour = namedtuple("Behaviour", "weight steps outcomes")
PAGE = b"<!doctype html><title>Tides</title><h1>Tides</h1>" + b"<p>High water at <b>Brest</b> is at 06:12.</p>" * 300
SIGNAL = {"type": "/asp/problems/unproductive-retry", "status": 429, "terminal": True}
TICKETED = {**SIGNAL, "ticket": "c1.q8m0Zr4yS2a8fM1s0t3x1A.mac"}
VECTORS = Path(__file__).resolve().parents[2] / "fixtures/vectors"
GZIP = "Content-Encoding: gzip"
PDF, PDF_TYPE = pdf([pdf_page()] * 3), "Content-Type: application/pdf"
SET_COOKIE = "Set-Cookie: consent=" + "y" * 1000 + "; Path=/"


def head(*fields, status=200):
    return "\r\n".join([f"HTTP/1.1 {status} X", *fields, "", ""]).encode()


def whole(body, *fields, status=200):
    return head(f"Content-Length: {len(body)}", *fields, status=status) + body


def close(_):
    raise EOFError


def reset(connection):
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    raise EOFError


def stall(connection):
    connection.recv(1)
    raise EOFError


def drip(connection):
    while True:
        connection.sendall(b"a")
        time.sleep(0.1)


def flood(connection):
    # The server reads no more while it waits for memory, and to give up then would end the body.
    connection.settimeout(None)
    while True:
        connection.sendall(PAGE)


FAILED, BROKEN = ["error", "cooling-down"], ["cut", "cooling-down"]
BEHAVIOURS = {
    "page": Behaviour(300, [whole(PAGE)], ["whole 200"]),
    "gzipped": Behaviour(100, [whole(gzip.compress(PAGE), GZIP)], ["whole 200"]),
    "closes-when-kept": Behaviour(40, [whole(PAGE), close], ["whole 200"]),
    "redirect": Behaviour(40, [whole(b"", "Location: /page/0", status=302)], ["whole 200"]),
    "cookie": Behaviour(40, [whole(b"", SET_COOKIE, "Location: ?", status=302)], ["whole 200"]),
    "pdf": Behaviour(40, [whole(PDF, PDF_TYPE)], ["whole 200"]),
    "half-a-pdf": Behaviour(10, [whole(PDF[: len(PDF) // 2], PDF_TYPE)], ["whole 200", "cooling-down"]),
    "redirect-loop": Behaviour(20, [whole(b"", "Location: ?", status=307)], FAILED),
    "missing": Behaviour(60, [whole(b"No such page", status=404)], ["whole 404", "cooling-down"]),
    "signal": Behaviour(
        160, [whole(json.dumps(SIGNAL).encode(), status=429)], ["terminal-unverified", "blocked-by-sentry"]
    ),
    "ticket": Behaviour(40, [whole(json.dumps(TICKETED).encode(), status=429)], ["terminal-verified", "blocked-by-sentry"]),
    "stalls": Behaviour(5, [stall], FAILED),
    "stalls-in-body": Behaviour(5, [whole(PAGE)[:1000], stall], BROKEN),
    "drips": Behaviour(5, [head(), drip], BROKEN),
    "resets": Behaviour(30, [reset], FAILED),
    "resets-in-body": Behaviour(30, [whole(PAGE)[:1000], reset], BROKEN + FAILED),
    "shorter-than-said": Behaviour(30, [head("Content-Length: 99999999999") + PAGE, close], BROKEN),
    "longer-than-said": Behaviour(30, [head("Content-Length: 500") + PAGE], ["whole 200"]),
    "bad-chunk": Behaviour(20, [head("Transfer-Encoding: chunked") + b"2\r\nhi\r\nzz\r\n"], BROKEN),
    "not-http": Behaviour(20, [b"\x00\x01 hello\r\n"], FAILED),
    "endless-head": Behaviour(10, [b"HTTP/1.1 200 X\r\nA: ", flood], FAILED),
    "endless-body": Behaviour(15, [head(), flood], ["cut"]),
    "bomb": Behaviour(10, [whole(gzip.compress(b"<p>" + b"a " * (50 << 20)), GZIP)], ["cut"]),
    "broken-gzip": Behaviour(10, [whole(gzip.compress(PAGE)[:-20], GZIP)], BROKEN),
}
# What follows a ticket: the specification's receipt and manifest.
STEPS = {
    "api": [whole((VECTORS / "asp-receipt.json").read_bytes())],
    ".well-known": [whole((VECTORS / "asp-manifest.json").read_bytes())],
    **{kind: row.steps for kind, row in BEHAVIOURS.items()},
}


def steps_for(request):
    kind = request.split(b"/")[1].decode()
    if b"\r\ncookie:" not in request.lower():
        return STEPS[kind]
    # A cookie that outlived its call would come with some other request.
    return [whole(PAGE, status=200 if kind == "cookie" else 418)]


def converse(tcp, tls):
    # An idle connection is closed after a while, as real hosts close them.
    tcp.settimeout(2)
    tcp.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    with suppress(OSError, EOFError), tls.wrap_socket(tcp, server_side=True) if tls else tcp as connection:
        while request := connection.recv(4096):
            while request.startswith(b"POST") and not request.endswith(b"}"):
                request += connection.recv(4096) or close(connection)
            for step in steps_for(request):
                step(connection) if callable(step) else connection.sendall(step)


def accept(listener, tls):
    while True:
        threading.Thread(target=converse, args=(listener.accept()[0], tls), daemon=True).start()


def start(folder):
    """Serves for as long as the process lives, and returns the two origins. The CA is the folder's ca.pem."""
    harness.issue_certificates(folder)
    origins = []
    for scheme, tls in ("http", None), ("https", harness.site_context(folder)):
        listener = socket.create_server(("127.0.0.1", 0), backlog=128)
        threading.Thread(target=accept, args=(listener, tls), daemon=True).start()
        origins.append(f"{scheme}://127.0.0.1:{listener.getsockname()[1]}")
    return origins
