#!/usr/bin/env python3
"""Write the data tables of the PDF reader into src/read/pdf/tables, whose README.md gives their sources and licences.

Needs Debian's aglfn and poppler-data, and the packages in requirements.txt.
"""

import importlib
import re
import unicodedata
from pathlib import Path

OUT = Path(__file__).resolve().parents[2] / "src/read/pdf/tables"
AGL = Path("/usr/share/aglfn")
CMAPS = Path("/usr/share/poppler/cMap")
UNDEFINED = "\ufffd"
ENCODINGS = ["MacExpert", "MacRoman", "PDFDoc", "Standard", "Symbol", "WinAnsi", "ZapfDingbats"]
# In the order of font/face.rs. Oblique faces have the widths of the upright ones, and Courier has one width.
FONTS = [
    "Helvetica",
    "Helvetica-Bold",
    "Times-Roman",
    "Times-Bold",
    "Times-Italic",
    "Times-BoldItalic",
    "Symbol",
    "ZapfDingbats",
]
# Names in TeX's mathematical fonts that Adobe's list lacks or reads otherwise.
TEX_NAMES = """
Delta Δ Omega Ω Ifractur ℑ Rfractur ℜ angbracketleft ⟨ angbracketright ⟩ arrowbothv ↕ arrowdblbothv ⇕ arrowhookleft ↪
arrowhookright ↩ arrowleftbothalf ↽ arrowlefttophalf ↼ arrownortheast ↗ arrownorthwest ↖ arrowrightbothalf ⇁
arrowrighttophalf ⇀ arrowsoutheast ↘ arrowsouthwest ↙ asteriskcentered ∗ bardbl ∥ ceilingleft ⌈ ceilingright ⌉ check ✓
circlecopyrt ◯ circledivide ⊘ circledot ⊙ circleminus ⊖ complement ∁ contintegral ∮ coproduct ∐ dblbracketleft ⟦
dblbracketright ⟧ defines ≜ diamondmath ⋄ dotlessj ȷ epsilon1 ϵ equivasymptotic ≍ flat ♭ floorleft ⌊ floorright ⌋
follows ≻ followsequal ⪰ greatermuch ≫ greaterorequalslant ⩾ greaterorsimilar ≳ hat ˆ hyphenchar - integerdivide ∖
intersectionsq ⊓ latticetop ⊤ lessmuch ≪ lessorequalslant ⩽ lessorsimilar ≲ lscript ℓ mapsto ↦ measuredangle ∡ natural ♮
negationslash \u0338 notexistential ∄ notsubseteql ⊈ owner ∋ pertenthousand ‱ pi1 ϖ planckover2pi ℏ planckover2pi1 ℏ
precedesequal ⪯ prime ′ punctdash — rangedash – rho1 ϱ sharp ♯ similarequal ≃ slurabove ⌢ slurbelow ⌣ square □
squaresolid ■ star ⋆ subsetnoteql ⊊ subsetsqequal ⊑ supersetnoteql ⊋ supersetsqequal ⊒ triangle △ triangleinv ▽
triangleleft ◁ triangleright ▷ trianglerightsld ▶ trianglesolid ▲ turnstileleft ⊢ turnstileright ⊣ unionmulti ⊎
unionsq ⊔ vector \u20d7 visiblespace ␣ visualspace ␣ wreathproduct ≀ vextendsingle | vextenddouble ‖ compwordmark \u200c
cwm \u200c Germandbls SS SS SS Ng Ŋ ng ŋ dbar đ Dbar Đ
intercal ⊺ squaremultiply ⊠ squareplus ⊞ subsetnotequal ⊊ harpoonupright ↾ forces ⊩ satisfies ⊨ notbar ∤
squiggleright ⇝
"""
VARIANT = re.compile(r"(small|oldstyle|superior|inferior|sans|serif)$")
PIECE = re.compile(r"(tp|bt|ex|mid)$")
# Presentation forms, radicals that stand in for ideographs, and compatibility ideographs.
FOLDED = [range(0xFB00, 0xFDFC), range(0xFE70, 0xFF00), range(0x2E80, 0x2FD6), range(0xF900, 0xFB00)]


def is_private(text: str) -> bool:
    return any(unicodedata.category(c) == "Co" for c in text)


def read_glyph_list(name: str) -> dict[str, str]:
    lines = (line.split(";") for line in (AGL / name).read_text().splitlines() if line and line[0] != "#")
    return {glyph: "".join(chr(int(code, 16)) for code in codes.split()) for glyph, codes in lines}


def plain_forms(glyphs: dict[str, str]) -> dict[str, str]:
    """What to write for a ligature, a presentation form, or one of Adobe's private characters."""
    forms = {}
    for c in (chr(code) for block in FOLDED for code in block):
        if (plain := unicodedata.normalize("NFKC", c).lstrip(" ")) != c:
            forms[c] = plain
    for name, c in glyphs.items():
        base = glyphs.get(PIECE.sub("", VARIANT.sub("", name)), c)
        if is_private(c) and not is_private(base):
            forms[c] = base.lower() if name.endswith("small") else base
    return forms


def compositions() -> dict[str, str]:
    """A letter and one accent, and the character that is both."""
    pairs = {}
    for c in map(chr, range(0xC0, 0x2300)):
        parts = unicodedata.decomposition(c).split()
        if len(parts) == 2 and parts[1].startswith("03") and not parts[0].startswith("<"):
            pair = "".join(chr(int(part, 16)) for part in parts)
            pairs[pair] = unicodedata.normalize("NFC", pair)
    return {pair: c for pair, c in pairs.items() if len(c) == 1}


def cid_table(ordering: str) -> bytes:
    """Three bytes for each CID: its first code point, or zero."""
    source = (CMAPS / f"Adobe-{ordering}/Adobe-{ordering}-UCS2").read_text().split("endcodespacerange")[1]
    points = {}
    for low, high, target in re.findall(r"^<(\w{4})> (?:<(\w{4})> )?<(\w+)>$", source, re.MULTILINE):
        first = ord(bytes.fromhex(target).decode("utf-16-be")[0])
        for step, cid in enumerate(range(int(low, 16), int(high or low, 16) + 1)):
            points[cid] = 0 if first == ord(UNDEFINED) else first + step
    return b"".join(points.get(cid, 0).to_bytes(3, "big") for cid in range(max(points) + 1))


def write_table(name: str, table: dict[str, str]) -> None:
    """A line for each key, in the order of their bytes, so that the reader can search the text as it is."""
    lines = (f"{key}\t{table[key]}\n" for key in sorted(table, key=str.encode))
    (OUT / name).write_text("".join(lines), encoding="utf-8")


def main() -> None:
    metrics = importlib.import_module("reportlab.pdfbase._fontdata")
    cff = importlib.import_module("fontTools.cffLib")
    tex = TEX_NAMES.split()
    glyphs = read_glyph_list("glyphlist.txt") | dict(zip(tex[::2], tex[1::2], strict=True))
    glyphs = {name: text for name, text in glyphs.items() if unicodedata.category(text[0]) != "Cc"}
    dingbats = read_glyph_list("zapfdingbats.txt")
    known = glyphs | dingbats

    encodings = {f"{name}Encoding": metrics.encodings[f"{name}Encoding"] for name in ENCODINGS}
    encodings["CFFStandardStrings"] = cff.cffStandardStrings
    rows = {key: "".join(known.get(name, UNDEFINED)[0] for name in names) for key, names in encodings.items()}
    widths: dict[str, list[int]] = {}
    for column, font in enumerate(FONTS):
        for name, width in metrics.widthsByFontGlyph[font].items():
            widths.setdefault(known[name], [0] * len(FONTS))[column] = width

    write_table("glyphs.txt", glyphs)
    write_table("dingbats.txt", dingbats)
    write_table("encodings.txt", rows)
    write_table("widths.txt", {c: " ".join(map(str, row)) for c, row in widths.items()})
    write_table("forms.txt", plain_forms(glyphs) | compositions())
    for ordering in ["CNS1", "GB1", "Japan1", "Korea1"]:
        (OUT / f"{ordering.lower()}.bin").write_bytes(cid_table(ordering))


if __name__ == "__main__":
    main()
