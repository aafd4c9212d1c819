"""Bodies that are small as sent and costly to read. Each function gives about `size` bytes."""

import zlib
from collections.abc import Callable
from typing import NamedTuple

MIB = 1024 * 1024
LINES_PER_PAGE = 50


class Shape(NamedTuple):
    media_type: str
    build: Callable[[int], bytes]


def repeated(start: bytes, piece: bytes, end: bytes = b"") -> Callable[[int], bytes]:
    return lambda size: start + piece * ((size - len(start) - len(end)) // len(piece)) + end


def pdf(contents: list[bytes]) -> bytes:
    """A PDF with a page for each content stream."""
    kids = b" ".join(b"%d 0 R" % (4 + 2 * page) for page in range(len(contents)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[%s]/Count %d/MediaBox[0 0 612 792]>>" % (kids, len(contents)),
        b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    for content in contents:
        packed = zlib.compress(content)
        stream_number = len(objects) + 2
        objects.append(b"<</Type/Page/Parent 2 0 R/Resources<</Font<</F 3 0 R>>>>/Contents %d 0 R>>" % stream_number)
        objects.append(b"<</Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream" % (len(packed), packed))
    file = bytearray(b"%PDF-1.4\n")
    table = bytearray(b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1))
    for number, body in enumerate(objects, start=1):
        table += b"%010d 00000 n \n" % len(file)
        file += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    trailer = b"trailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n" % (len(objects) + 1, len(file))
    return bytes(file + table + trailer)


def pdf_page() -> bytes:
    lines = b"(High water at Brest is at twelve minutes past six.) '\n" * LINES_PER_PAGE
    return b"BT /F 10 Tf 12 TL 72 720 Td\n" + lines + b"ET"


def pdf_of_many_pages(size: int) -> bytes:
    bytes_per_page = len(pdf([pdf_page()] * 100)) // 100
    # Object numbers get longer as the file grows.
    return pdf([pdf_page()] * (size * 9 // 10 // bytes_per_page))


def pdf_of_dense_pages(size: int) -> bytes:
    """A small file, each of whose pages inflates to `size` bytes of single letters."""
    return pdf([repeated(b"BT /F 1 Tf 1 TL 9 700 Td ", b"(a)' ", b"ET")(size)] * 4)


HTML = "text/html"
FEED_ITEM = b"<item><title>x</title></item>"
SHAPES = {
    "cells": Shape(HTML, repeated(b"<table><tr>", b"<td>x")),
    "paragraphs": Shape(HTML, repeated(b"", b"<p>x")),
    "nested": Shape(HTML, repeated(b"", b"<div><b>x")),
    "headings": Shape(HTML, repeated(b"", b"<h2 id=a>x</h2>")),
    "links": Shape(HTML, repeated(b"<base href=/" + b"b" * 1000 + b"/>", b"<a href=a>x</a> ")),
    "prose": Shape(HTML, repeated(b"", b"<p>High water at <b>Brest</b> is at twelve minutes past six.</p>")),
    "json": Shape("application/json", repeated(b'{"ticket":"a","list":[', b"[0],", b"0]}")),
    "feed": Shape("application/rss+xml", repeated(b"<rss><channel>", FEED_ITEM, b"</channel></rss>")),
    "markdown": Shape("text/markdown", repeated(b"", b"# x\n")),
    "quotes": Shape("text/plain", repeated(b"", b'"x" \n')),
    # JSON spells each of these with six characters.
    "controls": Shape("text/plain", repeated(b"text " * 2000, b"\x1b")),
    "windows-1252": Shape("text/plain; charset=windows-1252", repeated(b"", b"\x80\x80\x80 ")),
    "long-pdf": Shape("application/pdf", pdf_of_many_pages),
    "dense-pdf": Shape("application/pdf", pdf_of_dense_pages),
}
