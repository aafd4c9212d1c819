"""The two ends of a load test: loopback hosts, and the server under test."""

import functools
import gzip
import http.client
import json
import subprocess
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Self

from bodies import SHAPES

Json = dict[str, Any]
FETCH = "asp_guarded_fetch"
READ = "read_url"


@functools.cache
def compressed(shape: str, size: int) -> bytes:
    return gzip.compress(SHAPES[shape].build(size))


class Handler(BaseHTTPRequestHandler):
    """Serves /quick, /stall, /stall-late, /to/URL, /slow-hop/SECONDS/N and /SHAPE/SIZE/STATUS.

    The query is ignored. Give calls an `id` there: the server takes a bare number for a cache buster, and such
    calls wait for one another.
    """

    protocol_version = "HTTP/1.1"

    def handle(self) -> None:
        with suppress(OSError):
            super().handle()

    def do_GET(self) -> None:
        match self.path.partition("?")[0].split("/")[1:]:
            case ["quick"]:
                self.answer(200, b"quick", {"Content-Type": "text/plain"})
            case ["stall"]:
                self.rfile.read(1)
                self.close_connection = True
            case ["stall-late"]:
                self.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: 15000000\r\n\r\n" + b"tide " * 2_500_000)
                self.rfile.read(1)
                self.close_connection = True
            case ["to", *_]:
                self.answer(302, b"", {"Location": self.path.removeprefix("/to/")})
            case ["slow-hop", seconds, hop]:
                time.sleep(int(seconds))
                self.answer(302, b"", {"Location": f"/slow-hop/{seconds}/{int(hop) + 1}"})
            case [shape, size, status]:
                fields = {"Content-Type": SHAPES[shape].media_type, "Content-Encoding": "gzip"}
                self.answer(int(status), compressed(shape, int(size)), fields)

    def answer(self, status: int, body: bytes, fields: dict[str, str]) -> None:
        self.send_response(status)
        for name, value in {**fields, "Content-Length": str(len(body))}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        pass


class Host(ThreadingHTTPServer):
    request_queue_size = 256


def start_host() -> str:
    """Serves for as long as the process lives, and returns the origin."""
    host = Host(("127.0.0.1", 0), Handler)
    threading.Thread(target=host.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{host.server_port}"


def body_url(origin: str, shape: str, size: int, call: int, status: int = 200) -> str:
    # The body is built now, so that no request waits for it.
    compressed(shape, size)
    return f"{origin}/{shape}/{size}/{status}?id={call}"


def fetch(id: int, url: str, tool: str = FETCH, **arguments: object) -> Json:
    params = {"name": tool, "arguments": {"url": url, **arguments}}
    return {"jsonrpc": "2.0", "id": id, "method": "tools/call", "params": params}


def encode(message: Json | list[Json]) -> bytes:
    return json.dumps(message, separators=(",", ":")).encode()


def error_of(reply: Json) -> str | None:
    if "error" in reply:
        return str(reply["error"]["message"])
    return str(reply["result"]["content"][0]["text"]) if reply["result"]["isError"] else None


def post(port: int, body: bytes) -> tuple[int, Any]:
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=120)
    connection.request("POST", "/mcp", body)
    response = connection.getresponse()
    return response.status, json.load(response)


class Server:
    """Leaving its `with` block ends it."""

    def __init__(self, binary: str, *flags: str, open_files: int | None = None) -> None:
        command = [binary, "--allow-local", "serve", f"--tools={FETCH},{READ}", *flags]
        if open_files:
            command = ["/bin/sh", "-c", f'ulimit -n {open_files}; exec "$@"', "sh", *command]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env={})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()

    def http_port(self) -> int:
        assert self.process.stderr
        return int(self.process.stderr.readline().rpartition(b":")[2].removesuffix(b"/mcp\n"))

    def send(self, message: Json | list[Json]) -> None:
        assert self.process.stdin
        self.process.stdin.write(encode(message) + b"\n")
        self.process.stdin.flush()

    def receive(self) -> list[Json]:
        """The replies on the next line: one, or those of a batch."""
        assert self.process.stdout
        line = json.loads(self.process.stdout.readline())
        return line if isinstance(line, list) else [line]

    def exchange(self, messages: list[Json | list[Json]]) -> list[str | None]:
        """Sends all, and gives the error of each reply."""

        def send_all() -> None:
            for message in messages:
                self.send(message)

        threading.Thread(target=send_all, daemon=True).start()
        return [error_of(reply) for _ in messages for reply in self.receive()]

    def mebibytes(self, field: str) -> float:
        """VmHWM, the peak of resident memory, or VmRSS, its present size."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition(f"{field}:")[2].split()[0]) / 1024
