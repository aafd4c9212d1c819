//! From codes to text.

use super::support::{Pdf, at, body, first_page_is, stream};
use crate::document::{Document, Format, PageFault};

fn shown(font: &str, string: &str, objects: &[Vec<u8>]) -> Document {
    Pdf { content: &format!("BT /T 10 Tf 50 700 Td {string} Tj ET"), font, objects, ..Pdf::default() }.read()
}

fn composite(encoding: &str, descendant: &str) -> String {
    format!("/Subtype/Type0/Encoding{encoding}/DescendantFonts[<<{descendant}>>]")
}

#[test]
fn simple_fonts_are_read_by_their_encodings() {
    for (font, string, text) in [
        ("/Subtype/TrueType/Encoding/WinAnsiEncoding", r"(caf\351 \200)", "café €"),
        ("/Subtype/TrueType/Encoding/MacRomanEncoding", r"(caf\216)", "café"),
        ("/Subtype/Type1", r"(it's \256ne)", "it’s fine"),
        ("/Subtype/Type1/Encoding<</Differences[1/uni0416/f_f 65/eacute]>>", r"(\1\2AB)", "ЖfféB"),
        ("/Subtype/Type1/BaseFont/Symbol", "(abg)", "αβγ"),
        ("/Subtype/Type1/BaseFont/ZapfDingbats", "(4)", "✔"),
        ("/Subtype/Type3/FontMatrix[.01 0 0 .01 0 0]/Encoding<</Differences[104/a104/a105]>>", "(hi)", "hi"),
    ] {
        assert_eq!(body(&shown(font, string, &[])), text);
    }
}

#[test]
fn to_unicode_comes_first_and_the_encoding_fills_its_gaps() {
    let map = "2 beginbfchar <41> <D835DC00> <02> <0069> endbfchar 2 beginbfrange <42> <43> <0430> \
               <44> <45> [<00660074> <0021>] endbfrange";
    let font = "/Subtype/Type1/ToUnicode 5 0 R/Encoding<</Differences[2/f_i]>>";
    assert_eq!(body(&shown(font, r"(ABCDEF\2)", &[stream("", map)])), "𝐀абft!Ffi");
}

#[test]
fn composite_fonts_are_read_by_their_collection_or_their_charset() {
    let cmap =
        [stream("", "1 begincodespacerange <00> <ff> endcodespacerange 1 begincidrange <01> <09> 843 endcidrange")];
    for (encoding, ordering, string, text) in [
        ("/Identity-H", "Japan1", "<034b034d>", "あい"),
        ("/Identity-V", "Japan1", "<034b034d>", "あい"),
        (" 5 0 R", "Japan1", "<0103>", "あい"),
        ("/Identity-H", "Korea1", "<043e>", "가"),
        ("/GBK-EUC-H", "GB1", "<d6d0cec441>", "中文A"),
        ("/UniCNS-UCS2-H", "CNS1", "<4e2d6587>", "中文"),
    ] {
        let font = composite(encoding, &format!("/CIDSystemInfo<</Ordering({ordering})>>"));
        assert_eq!(body(&shown(&font, string, &cmap)), text);
    }
}

#[test]
fn a_truetype_program_maps_its_glyphs() {
    let directory = b"\0\x01\0\0\0\x01\0\0\0\0\0\0cmap\0\0\0\0\0\0\0\x1c\0\0\0\0";
    // One segment of format 4 gives the glyphs from 1 on to the letters from `a` to `z`.
    let cmap = [0, 1, 3, 1, 0, 12, 4, 24, 0, 2, 0, 0, 0, 122, 0, 97, 0u16.wrapping_sub(96), 0].map(u16::to_be_bytes);
    let program = stream("", [directory, cmap.as_flattened()].concat());
    let font = composite("/Identity-H", "/FontDescriptor<</FontFile2 5 0 R>>");
    assert_eq!(body(&shown(&font, "<00080009>", &[program])), "hi");
}

#[test]
fn a_cff_program_gives_its_encoding() {
    let header = b"\x01\0\x04\x01\0\x01\x01\x01\x02T";
    let top_dict = [0, 1, 1, 1, 5, 139 + 31, 15, 139 + 36, 16];
    let strings = b"\0\x01\x01\x01\x06alpha\0\0";
    // The glyphs are the standard string `A` and the font's first own one, at the codes 1 and 2.
    let tables = [0, 0, 34, 1, 135, 0, 2, 1, 2];
    let program = stream("", [&header[..], &top_dict, strings, &tables].concat());
    assert_eq!(body(&shown("/Subtype/Type1/FontDescriptor<</FontFile3 5 0 R>>", "<0102>", &[program])), "Aα");
}

#[test]
fn a_font_that_cannot_be_mapped_is_noted() {
    let renumbered = "/Subtype/TrueType/FontDescriptor<</Flags 4>>";
    for font in [&composite("/Identity-H", ""), renumbered] {
        let alone = shown(font, "<0102034142434445>", &[]);
        assert_eq!(alone.format, Format::Binary);
        assert_eq!(alone.notes, first_page_is(PageFault::UnmappedFont));

        let content = at(50, 50, "Legible") + "BT /T 10 Tf 50 700 Td <01020341> Tj ET";
        let mixed = Pdf { content: &content, font, ..Pdf::default() }.read();
        assert_eq!(body(&mixed), "Legible\n\n\u{FFFD}");
        assert_eq!(mixed.notes, first_page_is(PageFault::UnmappedFont));
    }
    let shifted = format!("({})", "7KH WLGH WXUQV ".repeat(4));
    assert_eq!(shown(renumbered, &shifted, &[]).notes, first_page_is(PageFault::UnmappedFont));
    assert_eq!(shown(renumbered, &format!("({})", "The tide turns ".repeat(4)), &[]).notes, []);
}

#[test]
fn actual_text_replaces_what_is_drawn() {
    let content = "BT /F 10 Tf 50 700 Td (a ) Tj /Span<</ActualText<feff00e9>>>BDC (e) Tj /P BMC (') Tj EMC EMC \
                   /Span/Own BDC (x) Tj EMC ET";
    let document = Pdf { content, resources: "/Properties<</Own<</ActualText(t)>>>>", ..Pdf::default() }.read();
    assert_eq!(body(&document), "a ét");
}

#[test]
fn a_legible_title_is_given_above_text_that_is_not() {
    let content = at(50, 50, "Annual report") + &format!("BT /T 1 Tf 50 700 Td <{}> Tj ET", "0102".repeat(300));
    let document = Pdf { content: &content, font: &composite("/Identity-H", ""), ..Pdf::default() }.read();
    assert_eq!(body(&document), "Annual report");
    assert_eq!(document.notes, first_page_is(PageFault::UnmappedFont));
}

#[test]
fn cyrillic_that_claims_to_be_latin_is_noted() {
    let notes = |word: &str| {
        let content = format!("BT /T 2 Tf 50 700 Td <{}> Tj ET", word.repeat(60));
        Pdf { content: &content, font: "/Subtype/TrueType/Encoding/WinAnsiEncoding", ..Pdf::default() }.read().notes
    };
    // `Привет` in windows-1251, and `déjà vu` in windows-1252.
    assert_eq!(notes("cff0e8e2e5f220"), first_page_is(PageFault::UnmappedFont));
    assert_eq!(notes("64e96ae020767520"), []);
}

#[test]
fn the_bullet_of_a_tex_bitmap_font_starts_an_item() {
    let font =
        "/Subtype/Type3/FontMatrix[.001 0 0 .001 0 0]/FirstChar 136/Widths[500]/Encoding<</Differences[136/a136]>>";
    let content = "BT /T 10 Tf 50 700 Td <88> Tj ET ".to_owned() + &at(60, 100, "Tides");
    assert_eq!(body(&Pdf { content: &content, font, ..Pdf::default() }.read()), "- Tides");
}
