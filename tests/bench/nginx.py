"""The benchmark's host. It is nginx, so that the clients are what is measured."""

import gzip
import shutil
import socket
import subprocess
import time
from pathlib import Path
from typing import Self
from urllib.request import ProxyHandler, build_opener

import harness

CONFIG = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log off; keepalive_requests 1000000; default_type "text/html; charset=utf-8";
    types {{ text/markdown md; }}
    # No 304, so that each fetch downloads and reads its page.
    etag off; if_modified_since off;
    client_body_temp_path .; fastcgi_temp_path .; proxy_temp_path .; scgi_temp_path .; uwsgi_temp_path .;
    server {{
        listen 127.0.0.1:{http}; listen 127.0.0.1:{https} ssl;
        ssl_protocols TLSv1.3; ssl_certificate site.pem; ssl_certificate_key site.key;
        root .;
        location /pages/ {{ gzip_static always; }}
        location /small/ {{ return 200 "{small}"; }}
        location /status {{ stub_status; }}
    }}
}}
"""
SENTENCE = "High water at Brest is at 06:12, with a coefficient of 94."
SMALL_PAGE = "<!doctype html><title>Tides</title><h1>Tides</h1>" + f"<p>{SENTENCE}</p>" * 15


def free_ports() -> tuple[int, int]:
    with socket.create_server(("127.0.0.1", 0)) as one, socket.create_server(("127.0.0.1", 0)) as other:
        return one.getsockname()[1], other.getsockname()[1]


class Nginx:
    """Serves SMALL_PAGE at every path under /small/, and what is published."""

    def __init__(self, folder: str) -> None:
        http, https = free_ports()
        self.folder = Path(folder)
        self.http = f"http://127.0.0.1:{http}"
        self.https = f"https://127.0.0.1:{https}"
        self.ca = f"{folder}/ca.pem"
        harness.issue_certificates(folder)
        (self.folder / "pages").mkdir()
        (self.folder / "nginx.conf").write_text(CONFIG.format(http=http, https=https, small=SMALL_PAGE))

    def __enter__(self) -> Self:
        nginx = shutil.which("nginx") or "/usr/sbin/nginx"
        self.process = subprocess.Popen([nginx, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"])
        while not (self.folder / "nginx.pid").exists():
            assert self.process.poll() is None, "nginx did not start"
            time.sleep(0.05)
        return self

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        self.process.wait()

    def publish(self, name: str, text: str) -> str:
        """Serves `text` gzipped, as real hosts do, and returns its URL."""
        (self.folder / f"pages/{name}.gz").write_bytes(gzip.compress(text.encode(errors="replace"), 6))
        return f"{self.http}/pages/{name}"

    def connections(self) -> int:
        """How many it has accepted, this question's own included."""
        status = build_opener(ProxyHandler({})).open(f"{self.http}/status").read()
        return int(status.splitlines()[2].split()[0])
