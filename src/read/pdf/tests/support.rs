//! Makes small files, and reads them.

use crate::document::{Document, Note, PageFault};
use crate::read::pdf::budget::Budget;
use crate::read::pdf::reader::read_within;
use crate::read::{Options, Source};
use crate::url::Url;

/// Enough for any honest file of a test, and little enough to be spent at once.
const WORK: usize = 8 << 20;

/// The parts of a file with one page. `/F` is Helvetica, `/C` is Courier and `/T` is `font`.
#[derive(Default)]
pub struct Pdf<'a> {
    pub content: &'a str,
    pub font: &'a str,
    /// More entries for these dictionaries.
    pub catalog: &'a str,
    pub page: &'a str,
    pub resources: &'a str,
    /// The objects from number 5 on. The page is number 3.
    pub objects: &'a [Vec<u8>],
}

impl Pdf<'_> {
    pub fn read(&self) -> Document {
        let Self { content, font, catalog, page, resources, objects } = *self;
        let fonts = format!("/F<</Subtype/Type1/BaseFont/Helvetica>>/C<</Subtype/Type1/BaseFont/Courier>>/T<<{font}>>");
        let own = [
            format!("<</Type/Catalog/Pages 2 0 R{catalog}>>").into(),
            "<</Kids[3 0 R]/MediaBox[0 0 600 800]>>".into(),
            format!("<</Type/Page/Parent 2 0 R/Contents 4 0 R/Resources<</Font<<{fonts}>>{resources}>>{page}>>").into(),
            stream("", content),
        ];
        let mut file = b"%PDF-1.7\n".to_vec();
        for (object, number) in own.iter().chain(objects).zip(1..) {
            file.extend([format!("{number} 0 obj\n").as_bytes(), object, b"\nendobj\n"].concat());
        }
        file.extend(b"trailer<</Root 1 0 R>>\n%%EOF");
        read(&file)
    }
}

pub fn stream(entries: &str, data: impl AsRef<[u8]>) -> Vec<u8> {
    let data = data.as_ref();
    [format!("<<{entries}/Length {}>>stream\n", data.len()).as_bytes(), data, b"\nendstream"].concat()
}

/// Content that shows `text` in 10 points, `down` from the top of the page.
pub fn at(x: usize, down: usize, text: &str) -> String {
    format!("BT /F 10 Tf {x} {} Td ({text}) Tj ET\n", 800 - down)
}

pub fn read(bytes: &[u8]) -> Document {
    let url = Url::parse("https://example.org/files/a.pdf").unwrap();
    read_within(&Budget::for_file(bytes.len()).with_work(WORK), &Source::new(bytes, None, &url), &Options::default())
}

pub fn fixture(path: &str) -> Vec<u8> {
    std::fs::read(format!("{}/fixtures/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The text after the first page's mark.
pub fn body(document: &Document) -> &str {
    document.text.strip_prefix("<!-- page 1 -->\n\n").unwrap_or_else(|| panic!("{document:?}"))
}

pub fn first_page_is(fault: PageFault) -> [Note; 1] {
    [Note::FaultyPages { fault, numbers: vec![1] }]
}
