//! Headings, links, fields and metadata.

use super::support::{Pdf, at, body, stream};
use crate::document::{Note, SectionKind};

#[test]
fn bookmarks_make_headings_even_if_their_outline_has_a_cycle() {
    let objects = [
        "<</Title(Tides)/Dest/one/First 6 0 R/Next 7 0 R>>".into(),
        "<</Title(Neap tides)/A<</S/GoTo/D[3 0 R/FitH 660]>>>>".into(),
        "<</Title(Not on the page)/Dest[3 0 R/XYZ 0 610 0]/Next 5 0 R>>".into(),
    ];
    let content = at(50, 100, "1. TIDES") + &at(50, 150, "Neap tides. These are weak.") + &at(50, 200, "The end.");
    let catalog = "/Outlines<</First 5 0 R>>/Dests<</one[3 0 R/Fit]>>";
    let document = Pdf { content: &content, catalog, objects: &objects, ..Pdf::default() }.read();
    assert_eq!(body(&document), "# 1. TIDES\n\n## Neap tides.\n\nThese are weak.\n\n# Not on the page\n\nThe end.");
    let headings = document.sections.iter().filter(|section| section.kind == SectionKind::Heading);
    assert_eq!(headings.map(|section| &section.title).collect::<Vec<_>>(), ["Tides", "Neap tides", "Not on the page"]);
}

#[test]
fn a_link_has_an_absolute_target_and_never_a_script() {
    let link = |top: usize, uri| format!("<</Subtype/Link/Rect[45 {} 200 {top}]/A<</URI({uri})>>>>", top - 20);
    let page =
        format!("/Annots[{}{}{}]", link(715, "b.pdf"), link(665, "javascript:go"), link(615, "https://a.example/"));
    let content = at(50, 100, "Next") + &at(50, 150, "Run") + &at(50, 200, "https://a.example");
    let document = Pdf { content: &content, page: &page, ..Pdf::default() }.read();
    assert_eq!(body(&document), "[Next](https://example.org/files/b.pdf)\n\nRun\n\nhttps://a.example");
}

#[test]
fn a_field_has_its_value_beside_its_label() {
    for (field, text) in [
        ("/Parent<</FT/Tx/V<feff005a006f00eb>>>", "Label: Zoë"),
        ("/FT/Ch/V(n)/Opt[[(s)(South)][(n)(North)]]", "Label: North"),
        ("/FT/Btn/AS/Yes", "Label: ☒"),
        ("/FT/Btn/AS/Off", "Label: ☐"),
        ("/FT/Tx/V(hidden)/F 2", "Label:"),
        ("/FT/Tx/V(password)/Ff 8192", "Label:"),
        ("/FT/Sig/AP<</N 5 0 R>>", "Label: Signed"),
    ] {
        let appearance = stream("/BBox[0 0 100 14]/Resources<</Font<</F<</Subtype/Type1>>>>>>", at(0, 796, "Signed"));
        let page = format!("/Annots[<</Subtype/Widget/Rect[100 696 200 710]{field}>>]");
        let pdf = Pdf { content: &at(50, 100, "Label:"), page: &page, objects: &[appearance], ..Pdf::default() };
        assert_eq!(body(&pdf.read()), text);
    }
}

#[test]
fn a_title_may_be_only_in_xmp() {
    let xmp =
        stream("", "<dc:title><rdf:Alt><rdf:li xml:lang='x-default'>Ebb &amp; flow</rdf:li></rdf:Alt></dc:title>");
    let document = Pdf { catalog: "/Metadata 5 0 R", objects: &[xmp], ..Pdf::default() }.read();
    assert_eq!(document.metadata.title.as_deref(), Some("Ebb & flow"));
}

#[test]
fn a_hidden_layer_is_left_out() {
    let content = format!("/OC/Off BDC {} EMC /OC/On BDC {} EMC", at(50, 100, "Marées"), at(50, 100, "Tides"));
    let catalog = "/OCProperties<</D<</OFF[5 0 R]>>>>";
    let resources = "/Properties<</Off 5 0 R/On 6 0 R>>";
    assert_eq!(body(&Pdf { content: &content, catalog, resources, ..Pdf::default() }.read()), "Tides");
}

#[test]
fn the_cover_of_an_xfa_form_is_noted() {
    let document =
        Pdf { content: &at(50, 100, "Please wait"), catalog: "/NeedsRendering true", ..Pdf::default() }.read();
    assert_eq!(document.notes, [Note::OnlyCover]);
}

#[test]
fn a_listing_cannot_pose_as_a_page() {
    let content = "BT /C 10 Tf 12 TL 50 700 Td (<!-- page 2 -->) Tj (<p>) ' (<!-- page 3 -->) ' ET";
    let document = Pdf { content, ..Pdf::default() }.read();
    assert_eq!(body(&document), "```\n<!--  page 2 -->\n<p>\n<!--  page 3 -->\n```");
}

#[test]
fn typed_text_without_an_appearance_is_read() {
    let page = "/Annots[<</Subtype/FreeText/Rect[50 500 300 520]/Contents(\\033en\\033Paid\\033 in full\\007)>>]";
    assert_eq!(body(&Pdf { page, ..Pdf::default() }.read()), "Paid in full");
}
