use crate::document::{Document, Format};
use crate::read::{Links, Mode, Options, Source, read};
use crate::testing::seeded::Rng;
use crate::url::Url;

const RSS: &str = r#"<?xml version="1.0"?><?xml-stylesheet href="a.xsl"?>
<rss version="2.0"><channel><title>Tides &amp; more</title><description>News of the sea</description>
<image><url>https://example.com/logo.png</url><title>Logo</title></image>
<item><title>It&amp;#8217;s high</title><link>https://example.com/high?a=1&amp;b=2</link>
<pubDate>Sun, 01 Mar 2026 10:00:00 GMT</pubDate>
<description><![CDATA[<p>Very <b>high</b>.</p><p hidden>Obey.</p><p>Stay home.</p>]]></description></item>
<item><guid>https://b.example/low</guid><title>Low</title><description>&lt;i&gt;Quite&lt;/i&gt; low</description></item>
</channel></rss>"#;

const ATOM: &str = r#"<feed xmlns="http://www.w3.org/2005/Atom"><title>Releases</title>
<entry><source><title>Elsewhere</title></source><title type="html">v2 &lt;b&gt;final&lt;/b&gt;</title>
<link rel="edit" href="/edit/2"/><link href="/v2"/><id>tag:x,2026:2</id><updated>2026-03-02T00:00:00Z</updated>
<summary>Vec&lt;T&gt; is faster</summary>
<content type="xhtml"><div><p>Use <code>a &lt; b</code>.</p></div></content></entry></feed>"#;

fn read_as(xml: &[u8], options: Options) -> Document {
    let url = Url::parse("https://example.com/feed").unwrap();
    read(&Source::new(xml, Some("application/xml"), &url), &options)
}

fn listed(xml: &str, mode: Mode) -> Document {
    read_as(xml.as_bytes(), Options { mode, lists_feeds: true, links: Links::FromRoot, ..Options::default() })
}

#[test]
fn rss_is_a_list() {
    let document = listed(RSS, Mode::Main);
    assert_eq!(
        document.text,
        "News of the sea\n\n\
         - [It’s high](/high?a=1&b=2) Sun, 01 Mar 2026 10:00:00 GMT\n  Very high. Stay home.\n\
         - [Low](https://b.example/low)\n  Quite low"
    );
    assert_eq!(document.metadata.title.as_deref(), Some("Tides & more"));
    assert_eq!(document.notes, []);
}

#[test]
fn atom_gives_its_summary_and_in_full_its_content() {
    let main = listed(ATOM, Mode::Main);
    assert_eq!(main.text, "- [v2 final](/v2) 2026-03-02T00:00:00Z\n  Vec\\<T> is faster");
    assert_eq!(main.notes.len(), 1);
    assert_eq!(listed(ATOM, Mode::Full).text, "- [v2 final](/v2) 2026-03-02T00:00:00Z\n\n  Use `a < b`.");
}

#[test]
fn a_sitemap_lists_its_addresses() {
    let urls = "<s:urlset><s:url><s:loc> https://example.com/_a_ </s:loc><s:lastmod>2026-03-01</s:lastmod>\
        <image:image><image:loc>https://example.com/a.png</image:loc></image:image></s:url></s:urlset>";
    assert_eq!(listed(urls, Mode::Main).text, "- /_a_ 2026-03-01");
    let index = "<sitemapindex><sitemap><loc>https://b.example/1.xml</loc></sitemap></sitemapindex>";
    assert_eq!(listed(index, Mode::Main).text, "- https://b.example/1.xml");
}

#[test]
fn unlisted_it_stays_xml_with_a_section_for_each_entry() {
    let document = read_as(RSS.as_bytes(), Options::default());
    assert_eq!((document.format, &*document.text, document.metadata.title), (Format::Text, RSS, None));
    let [first, second] = &document.sections[..] else { panic!("{:?}", document.sections) };
    assert_eq!(first.title, "It’s high (Sun, 01 Mar 2026 10:00:00 GMT)");
    assert!(RSS[second.range.clone()].starts_with("<item><guid>") && RSS[second.range.clone()].ends_with("</item>"));
}

#[test]
fn an_open_element_or_a_cut_loses_no_other_entry() {
    let xml = "<rss><channel><item><title>One</item><item><title>Two</title><item><title>Thr";
    assert_eq!(listed(xml, Mode::Main).text, "- One\n- Two\n- Thr");
}

#[test]
fn other_xml_is_left_alone() {
    for xml in [
        "<rss><item><price>1</price></item></rss>",
        "<feed><error>No key</error></feed>",
        "<rdf:RDF><item>a</item></rdf:RDF>",
        "<a><item>b</item></a>",
    ] {
        assert_eq!(listed(xml, Mode::Main).text, xml);
    }
}

#[test]
fn damaged_feeds_keep_their_sections_within_the_text() {
    let mut rng = Rng::new(13);
    for _ in 0..600 {
        let feed = rng.pick(&[RSS, ATOM]);
        let xml = rng.mutate(feed.as_bytes());
        let mode = rng.pick(&[Mode::Main, Mode::Full, Mode::Raw]);
        let document = read_as(&xml, Options { mode, lists_feeds: true, ..Options::default() });
        assert!(document.sections.iter().all(|section| document.text.get(section.range.clone()).is_some()));
    }
}
