"""What the benchmark needs: the binary, the Python peers, and real pages."""

import json
import lzma
import os
import shutil
import subprocess
import sys
import zlib
from pathlib import Path

PAGES = 100


def install_binary(binary: str, folder: str) -> str:
    """A copy that Linux must read from the disk, as it read the peers.

    A file that was just written may be cached in pieces of 2 MB, which count as resident once any of it is touched.
    """
    copy = shutil.copy(binary, folder)
    with open(copy, "rb") as file:
        os.fsync(file.fileno())
        os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
    return copy


def install_peers() -> Path:
    """Installs them once, and gives the folder of their programs."""
    pins = Path(__file__).resolve().parent / "requirements.txt"
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    venv = cache / f"asp-mcp-inspector/peers-{zlib.crc32(pins.read_bytes() + sys.version.encode())}"
    if not (venv / "ready").exists():
        subprocess.run([sys.executable, "-m", "venv", "--clear", venv], check=True)
        subprocess.run([venv / "bin/pip", "install", "--quiet", "-r", pins], check=True)
        (venv / "ready").touch()
    return venv / "bin"


def real_pages(folder: Path) -> list[str]:
    """An even sample of the folder's pages."""
    pages = [file.read_text(errors="replace") for file in sorted(folder.rglob("*.html"))]
    for file in sorted(folder.rglob("*.jsonl.xz")):
        with lzma.open(file) as lines:
            pages += [json.loads(line)["html"] for line in lines]
    if len(pages) < PAGES:
        sys.exit(f"{folder} has {len(pages)} pages, and {PAGES} are needed")
    return [pages[index * len(pages) // PAGES] for index in range(PAGES)]
