//! Files that real programs wrote. fixtures/pdf has their sources.

use super::support::{body, fixture, read};
use crate::document::{Format, Note};

#[test]
fn pdftex() {
    let document = read(&fixture("pdf/pdftex.pdf"));
    assert_eq!(document.text.as_bytes(), fixture("pdf/pdftex.md").trim_ascii_end(), "{}", document.text);
    assert_eq!(document.metadata.title.as_deref(), Some("Tides of the Estuary"));
    assert_eq!(document.metadata.author.as_deref(), Some("Renée Marsh"));
    assert_eq!(document.notes, []);
}

#[test]
fn libreoffice_and_chromium() {
    let wanted = String::from_utf8(fixture("pdf/report.md")).unwrap();
    assert_eq!(read(&fixture("pdf/libreoffice.pdf")).text, wanted.trim_end());
    // Chromium draws bullets as shapes.
    assert_eq!(read(&fixture("pdf/chromium.pdf")).text, wanted.trim_end().replace("\n- ", "\n"));
}

#[test]
fn every_cipher_opens_with_an_empty_password() {
    let plain = read(&fixture("fuzz/pdf"));
    assert!(body(&plain).starts_with("# Tides\n\n[The sea](https://example.org/) fills the harbour"));
    for cipher in ["rc4-40", "rc4-128", "aes-128", "aes-256-r5", "aes-256"] {
        let document = read(&fixture(&format!("pdf/{cipher}.pdf")));
        assert_eq!((&document.text, &document.metadata), (&plain.text, &plain.metadata), "{cipher}");
    }
    let locked = read(&fixture("pdf/password.pdf"));
    assert_eq!((locked.format, locked.notes), (Format::Binary, vec![Note::NeedsPassword]));
}
