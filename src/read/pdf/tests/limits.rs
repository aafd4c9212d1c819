//! Files that ask for unbounded work or memory, and files that are damaged at random.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::support::{Pdf, at, body, first_page_is, fixture, read, stream};
use crate::document::PageFault;
use crate::testing::fuzzing;
use crate::testing::seeded::Rng;

#[test]
fn cycles_end() {
    let objects = [
        "<</Kids[5 0 R 3 0 R 5 0 R]>>".into(),
        stream("/Subtype/Form", at(50, 100, "once") + "/X Do"),
        "8 0 R".into(),
        "7 0 R".into(),
    ];
    let resources = "/XObject<</X 6 0 R>>";
    let page = "/Parent 3 0 R/Annots 7 0 R";
    let document =
        Pdf { content: "/X Do", catalog: "/Pages 5 0 R", page, resources, objects: &objects, font: "" }.read();
    assert_eq!(body(&document), "once");
}

#[test]
fn deep_nesting_needs_no_stack() {
    let content = "q ".repeat(20_000) + &at(50, 100, "Deep");
    let objects = ["[".repeat(100_000).into()];
    assert_eq!(
        body(&Pdf { content: &content, page: "/Annots 5 0 R", objects: &objects, ..Pdf::default() }.read()),
        "Deep"
    );
}

#[test]
fn forms_that_multiply_spend_the_budget() {
    let form = |number: usize| {
        let resources = format!("/Resources<</XObject<</X {} 0 R>>>>", number + 1);
        stream(&format!("/Subtype/Form{resources}"), "BI ID EI ".to_owned() + &"/X Do ".repeat(10))
    };
    let objects: Vec<_> = (5..25).map(form).collect();
    let document =
        Pdf { content: "/X Do", resources: "/XObject<</X 5 0 R>>", objects: &objects, ..Pdf::default() }.read();
    assert_eq!(document.notes, first_page_is(PageFault::OverBudget));
}

#[test]
fn a_decompression_bomb_is_cut() {
    let compress = |bytes: &[u8]| {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(bytes).unwrap();
        encoder.finish().unwrap()
    };
    // Each pair of bytes is a run of 128 spaces.
    let bomb = stream("/Filter[/FlateDecode/RunLengthDecode]", compress(&[129, b' '].repeat(1 << 18)));
    let document = Pdf { page: "/Contents 5 0 R", objects: &[bomb], ..Pdf::default() }.read();
    assert_eq!(document.notes, first_page_is(PageFault::OverBudget));
}

#[test]
fn huge_counts_and_ranges_cost_nothing() {
    let font = "/Encoding/Identity-H/ToUnicode 5 0 R/DescendantFonts[<</W[0 4294967295 500]>>]";
    let map = stream("", "4294967295 beginbfrange <0000> <ffffffff> <0041> endbfrange");
    let pdf = Pdf { content: "BT /T 10 Tf <00010002> Tj", font, objects: &[map], ..Pdf::default() };
    assert_eq!(body(&pdf.read()), "BC");

    let table = b"%PDF-1.7\nxref\n0 4000000000\ntrailer<</Size 4000000000/Prev 9>>\nstartxref\n9\n%%EOF";
    assert_eq!(read(table).text, "");
}

#[test]
fn the_invariants_hold_on_damaged_and_cut_files() {
    let mut rng = Rng::new(15);
    for (name, rounds) in [("fuzz/pdf", 300), ("pdf/rc4-128.pdf", 50), ("pdf/pdftex.pdf", 10)] {
        let file = fixture(name);
        for _ in 0..rounds {
            let damaged = (0..4).fold(file.clone(), |bytes, _| rng.mutate(&bytes));
            fuzzing::pdf(&damaged);
            fuzzing::pdf(&file[..rng.below(file.len())]);
        }
    }
}

#[test]
fn layout_loses_and_repeats_no_word_wherever_it_stands() {
    let mut rng = Rng::new(15);
    for _ in 0..150 {
        let mut content = String::new();
        let mut words = Vec::new();
        for place in 0..120 {
            let x = 20 + 90 * (place % 6);
            let down = 50 + 14 * (place / 6);
            let y = 800 - down;
            let drawn = match rng.below(8) {
                0 => format!("{x} {y} m {x} {} l S\n", y - 14 * rng.below(9)),
                1 => format!("{x} {y} m {} {y} l S\n", x + 90 * rng.below(6)),
                2..5 => continue,
                kind => {
                    words.push(format!("w{place}x"));
                    let shown = at(x + 2 + rng.below(40), down - rng.below(4), &words[words.len() - 1]);
                    if kind == 5 { shown.replace("/F", "/C") } else { shown }
                }
            };
            content.insert_str(rng.pick(&[0, content.len(), content.len()]), &drawn);
        }
        let text = Pdf { content: &content, ..Pdf::default() }.read().text;
        assert!(words.iter().all(|word| text.matches(word).count() == 1), "{content}\n{text}");
    }
}
