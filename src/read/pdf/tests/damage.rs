//! Files that are scanned, cut, updated or damaged.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::support::{Pdf, at, body, first_page_is, fixture, read, stream};
use crate::document::{Format, Note, PageFault};
use crate::read::pdf::file::find;

#[test]
fn a_scan_is_noted_and_its_stamp_is_given() {
    let image = "q 600 0 0 800 0 0 cm BI /W 1 /H 1 ID (\u{1}EI \u{2} EI Q ";
    let scan = Pdf { content: image, ..Pdf::default() }.read();
    assert_eq!(scan.format, Format::Binary);
    assert_eq!(scan.notes, first_page_is(PageFault::Scanned));

    let stamped = Pdf { content: &(image.to_owned() + &at(50, 50, "Copy 7")), ..Pdf::default() }.read();
    assert_eq!(body(&stamped), "Copy 7");
    assert_eq!(stamped.notes, first_page_is(PageFault::Scanned));
}

#[test]
fn wrong_offsets_change_nothing() {
    for name in ["pdf/pdftex.pdf", "pdf/chromium.pdf", "pdf/aes-256-r5.pdf", "pdf/rc4-128.pdf"] {
        let file = fixture(name);
        let (header, rest) = file.split_at(b"%PDF-1.7\n".len());
        let moved = read(&[b"\n\n", header, b"% a comment that moves every object\n", rest, &[0; 5000]].concat());
        assert_eq!((moved.text, moved.notes), (read(&file).text, vec![]), "{name}");
    }
}

#[test]
fn an_update_replaces_an_object() {
    let mut file = fixture("fuzz/pdf");
    let first_table = find(&file, b"xref").unwrap();
    let object = file.len();
    file.extend([&b"4 0 obj"[..], &stream("", "BT /A 10 Tf 50 700 Td (New) Tj ET"), b" endobj\n"].concat());
    let table = file.len();
    let trailer = format!("trailer<</Root 1 0 R/Prev {first_table}>>\nstartxref\n{table}\n%%EOF");
    file.extend(format!("xref\n4 1\n{object:010} 00000 n \n{trailer}").bytes());
    let text = read(&file).text;
    assert!(text.contains("New") && !text.contains("harbour"), "{text}");
}

#[test]
fn a_cut_file_gives_what_came_before_the_cut() {
    // The pages and the fonts of this file are after the cut, and only their content is before it.
    let file = fixture("pdf/pdftex.pdf");
    let document = read(&file[..file.len() / 2]);
    assert!(document.text.contains("official figures") && document.text.contains("spring tide"), "{}", document.text);
    let damaged = Note::FaultyPages { fault: PageFault::Damaged, numbers: vec![1, 2] };
    assert_eq!(document.notes, [Note::BrokenFile { is_cut: true }, damaged]);
}

#[test]
fn a_broken_stream_is_noted_and_the_others_are_read() {
    let broken = stream("/Filter/FlateDecode", [0x78, 0x9c, 0xff, 0xff]);
    let page = "/Contents[5 0 R 4 0 R]";
    let document = Pdf { content: &at(50, 50, "Sound"), page, objects: &[broken], ..Pdf::default() }.read();
    assert_eq!(body(&document), "Sound");
    assert_eq!(document.notes, first_page_is(PageFault::Damaged));
    assert_eq!(read(b"%PDF-1.7\nnothing else").notes, [Note::BrokenFile { is_cut: false }]);
}

#[test]
fn text_in_the_margins_does_not_hide_a_scan_or_outlines() {
    let image = |size: &str| format!("q {size} cm BI /W 1 /H 1 ID x EI Q ");
    let line = "This copy was downloaded from the archive, whose terms apply to every use";
    let outlines = "0 0 m ".to_owned() + &"1 9 2 9 3 9 c ".repeat(4000) + "f ";
    for picture in [image("600 0 0 800 0 0"), image("480 0 0 660 60 70"), outlines] {
        let notes = |down| Pdf { content: &(picture.clone() + &at(100, down, line)), ..Pdf::default() }.read().notes;
        assert_eq!(notes(780), first_page_is(PageFault::Scanned));
        assert_eq!(notes(400), []);
    }
    let logo = image("80 0 0 40 50 740") + &at(300, 780, "17");
    assert_eq!(Pdf { content: &logo, ..Pdf::default() }.read().notes, []);
}

#[test]
fn a_form_that_is_lost_is_noted() {
    let content = at(300, 780, "17") + "/X Do";
    let document = Pdf { content: &content, resources: "/XObject<</X 9 0 R>>", ..Pdf::default() }.read();
    assert_eq!(document.notes, first_page_is(PageFault::Damaged));
}

#[test]
fn a_wrong_checksum_is_noted_and_a_missing_one_is_not() {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::none());
    encoder.write_all((at(50, 50, "Pay 100") + &" ".repeat(20_000)).as_bytes()).unwrap();
    let sound = encoder.finish().unwrap();
    let mut changed = sound.clone();
    changed[find(&sound, b"100").unwrap()] = b'9';
    let read = |data: &[u8]| {
        Pdf { page: "/Contents 5 0 R", objects: &[stream("/Filter/FlateDecode", data)], ..Pdf::default() }.read()
    };
    assert_eq!(read(&sound).notes, []);
    assert_eq!(read(&sound[..sound.len() - 4]).notes, []);
    assert_eq!(body(&read(&changed)), "Pay 900");
    assert_eq!(read(&changed).notes, first_page_is(PageFault::Damaged));
}

#[test]
fn content_that_is_noise_is_noted_and_not_shown() {
    let noise = stream("", b"(\xe9\xb1x) ' \xf3\x80 ".repeat(20));
    let document = Pdf { page: "/Contents 5 0 R", objects: &[noise], ..Pdf::default() }.read();
    assert_eq!(document.format, Format::Binary);
    assert_eq!(document.notes, first_page_is(PageFault::Damaged));
}

#[test]
fn an_encrypted_file_without_its_trailer_gives_its_text_or_none() {
    let read_cut = |name| {
        let file = fixture(name);
        read(&file[..find(&file, b"\nxref").unwrap()])
    };
    assert_eq!(read_cut("pdf/aes-256-r5.pdf").text, read(&fixture("pdf/aes-256-r5.pdf")).text);
    assert_eq!(read_cut("pdf/password.pdf").notes, [Note::NeedsPassword]);
    let keyless = read_cut("pdf/rc4-40.pdf");
    assert_eq!(keyless.format, Format::Binary);
    assert_eq!(keyless.notes, [Note::BrokenFile { is_cut: true }]);
}

#[test]
fn a_blank_file_says_so() {
    assert_eq!(Pdf::default().read().notes, [Note::BlankPages]);
}

#[test]
fn encrypted_fields_are_not_shown_when_all_signs_of_encryption_are_cut_off() {
    assert_eq!(read(&fixture("pdf/aes-128.pdf")[..2000]).text, "");
}

#[test]
fn a_page_that_is_no_dictionary_is_noted() {
    let objects = ["<</Kids[3 0 R 6 0 R]>>".into(), "/Contents".into()];
    let document = Pdf { content: &at(50, 50, "One"), catalog: "/Pages 5 0 R", objects: &objects, ..Pdf::default() };
    assert_eq!(document.read().notes, [Note::FaultyPages { fault: PageFault::Damaged, numbers: vec![2] }]);
}
