"""What the scripts under tests/ share: certificates, a loopback host, an MCP client and readings of a process."""

import json
import ssl
import subprocess
import threading
from collections.abc import Sequence
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import IO, Any

REPOSITORY = Path(__file__).resolve().parent.parent

Json = dict[str, Any]


def issue_certificates(folder: str, names: str = "DNS:localhost,IP:127.0.0.1") -> None:
    """Writes ca.pem, and site.pem with site.key for the names."""
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1"
    authority = "-subj /CN=CA -keyout ca.key -out ca.pem"
    site = "-subj /CN=site -keyout site.key -out site.pem -CA ca.pem -CAkey ca.key"
    for options in authority, f"{site} -addext basicConstraints=CA:FALSE -addext subjectAltName={names}":
        subprocess.run(f"{request} {options}".split(), cwd=folder, check=True, capture_output=True)


def site_context(folder: str) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(Path(folder, "site.pem"), Path(folder, "site.key"))
    return context


def serve_https(handler: type[BaseHTTPRequestHandler], folder: str, address: tuple[str, int] = ("127.0.0.1", 0)) -> int:
    """Serves with the folder's certificate for as long as the process lives, and returns the port."""
    server = ThreadingHTTPServer(address, handler)
    server.socket = site_context(folder).wrap_socket(server.socket, server_side=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server.server_port


def encode(method: str, params: Json | None = None, id: int | None = None) -> bytes:
    message = {"jsonrpc": "2.0", "method": method, "params": params or {}}
    return json.dumps(message if id is None else {**message, "id": id}).encode() + b"\n"


def proc_status(pid: int, field: str) -> int:
    """A number from Linux's /proc/PID/status; sizes are in KiB."""
    fields = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    return int(fields[field].split()[0])


class Mcp(subprocess.Popen[bytes]):
    """A server on stdio, initialized. Leaving its `with` block closes its input and waits for it."""

    stdin: IO[bytes]
    stdout: IO[bytes]

    def __init__(self, command: Sequence[str | Path], **options: Any) -> None:  # noqa: ANN401
        super().__init__(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **options)
        client = {"name": "tests", "version": "1"}
        self.request("initialize", {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client})
        self.send(encode("notifications/initialized"))

    def send(self, line: bytes) -> None:
        self.stdin.write(line)
        self.stdin.flush()

    def exchange(self, line: bytes) -> bytes:
        self.send(line)
        return self.stdout.readline()

    def request(self, method: str, params: Json | None = None) -> Json:
        result: Json = json.loads(self.exchange(encode(method, params, id=0)))["result"]
        return result

    def call(self, tool: str, **arguments: object) -> Json:
        return self.request("tools/call", {"name": tool, "arguments": arguments})
