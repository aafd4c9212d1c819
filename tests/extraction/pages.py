"""The pages that the model learns from and is scored on."""
import hashlib
import json
import lzma
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import urlsplit

from disguise import DISGUISES, shortened, shortened_to_snippets

LIST = Path(__file__).with_name("pages.tsv")
FOLDS = 4
# In the order of `Genre` in src/read/html/select/model.rs.
GENRES = ["article", "thread", "listing"]
LISTING_KINDS = {"collection", "listing", "product", "service"}
CANONICAL = re.compile(r"""(?i)<(?:link|meta)[^>]*(?:canonical|og:url)[^>]*?(https?://[^"'\s>]+)""")
SUFFIXES = {"ac", "co", "com", "edu", "gov", "ne", "net", "or", "org"}


@dataclass(eq=False)
class Page:
    set: str
    id: str
    kind: str
    site: str
    file: Path
    reference: str
    """The main text. Empty for a page that has snippets instead."""
    wanted: list[str] = field(default_factory=list)
    unwanted: list[str] = field(default_factory=list)
    disguise: str | None = None

    @property
    def genre(self) -> str:
        if "forum" in self.kind:
            return "thread"
        return "listing" if self.kind in LISTING_KINDS else "article"

    def fold(self, level: int = 0, folds: int = FOLDS) -> int:
        """Each level splits the sites in another way."""
        return hashlib.sha256(self.site.encode()).digest()[1 + level] % folds

    @property
    def is_held_out(self) -> bool:
        """A third of the sites, whose scores are not shown while the extractor is tuned."""
        return hashlib.sha256(self.site.encode()).digest()[0] % 3 == 0


def site_of(url: str, html: str, name: str) -> str:
    """`bbc` for both bbc.com and news.bbc.co.uk, so that no template is on both sides of a split."""
    canonical = CANONICAL.search(html)
    url = url or (canonical[1] if canonical else "")
    labels = (urlsplit(url[max(0, url.rfind("/http") + 1):]).hostname or "").split(".")[:-1]
    if len(labels) > 1 and labels[-1] in SUFFIXES:
        labels.pop()
    return labels[-1] if labels else name.split("-")[0]


def digest(html: str) -> str:
    return hashlib.sha256(html.encode()).hexdigest()[:8]


def write(file: Path, html: str, reference: str) -> None:
    file.with_suffix(".txt").write_text(reference, encoding="utf-8")
    file.write_text(html, encoding="utf-8")


def disguised(page: Page, html: str, number: int) -> Page:
    """Pages take turns at the disguises. Every other round, articles are shortened too."""
    turn, which = divmod(number, len(DISGUISES))
    label, (change_html, change_text) = list(DISGUISES.items())[which]
    text = page.reference
    if turn % 2 and page.genre == "article":
        short, text = shortened(html, text) if text else (shortened_to_snippets(html, page.wanted), "")
        if short != html:
            html, label = short, f"short, {label}"
    file = page.file.with_stem(f"{page.file.stem} {label}")
    if not file.exists():
        write(file, change_html(html), change_text(text))
    wanted, unwanted = (list(map(change_text, snippets)) for snippets in (page.wanted, page.unwanted))
    return replace(page, file=file, reference=change_text(text), wanted=wanted, unwanted=unwanted, disguise=label)


def load(source: Path, folder: Path) -> Iterator[Page]:
    """Each page of pages.tsv, and a disguised copy of it. Their HTML is written to `folder`."""
    listed = {(name, id): checksum for name, id, checksum in map(str.split, LIST.read_text().splitlines()[1:])}
    for name in dict.fromkeys(name for name, _ in listed):
        with lzma.open(source / f"{name}.jsonl.xz", "rt", encoding="utf-8") as lines:
            for number, entry in enumerate(map(json.loads, lines)):
                id, html = entry["id"], entry["html"]
                checksum = listed.pop((name, id), None)
                if checksum is None:
                    continue
                if checksum != digest(html):
                    raise SystemExit(f"{name} {id} is not the page that {LIST.name} lists")
                site = site_of(entry.get("url") or "", html, id)
                text, wanted, unwanted = entry.get("text", ""), entry.get("with", []), entry.get("without", [])
                page = Page(name, id, entry["type"], site, folder / f"{name} {id}.html", text, wanted, unwanted)
                if not page.file.exists():
                    write(page.file, html, text)
                yield page
                yield disguised(page, html, number)
    if listed:
        raise SystemExit(f"{source} lacks {len(listed)} pages of {LIST.name}, such as {next(iter(listed))}")
