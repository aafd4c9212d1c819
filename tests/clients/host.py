"""A loopback host with one ordinary page, which is also an ASP node whose receipts are unsigned."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

PAGE = "<!doctype html><title>Tides</title><h1>Tides</h1><p>High water at Brest is at 06:12, coefficient 94 – très fort."
MANIFEST = {"asp_version": "0.6.2", "compliance_level": "L1-static", "upstream_fetch": False}
ECHO = {"echo": {"method": "GET"}, "upstream_fetch": False}
SIGNAL = {
    "type": "https://node.example/asp/problems/unproductive-retry",
    "status": 429,
    "terminal": True,
    "success_probability": 0,
    "ticket": "c1.id.mac",
}
ROUTES = {
    "/page": (200, "text/html; charset=utf-8", PAGE),
    "/.well-known/agent-shelter.json": (200, "application/json", json.dumps(MANIFEST)),
    "/headers": (200, "application/json", json.dumps(ECHO)),
    "/v1/reader": (429, "application/problem+json", json.dumps(SIGNAL)),
    "/api/v1/agent-shelter/resolve": (200, "application/json", json.dumps({"status": "RESOLVED_TERMINAL"})),
}


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, media_type, text = ROUTES.get(urlsplit(self.path).path, (404, "text/plain", "Not found"))
        body = text.encode()
        self.send_response(status)
        self.send_header("Content-Type", media_type)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST = answer

    def log_message(self, *_):
        pass


def start():
    """Serves for as long as the process lives, and returns the origin."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}"
