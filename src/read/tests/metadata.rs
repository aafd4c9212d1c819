//! What a page says about itself: its date, its author, its next page and its price.

use super::read_html;
use crate::document::Metadata;
use crate::read::Mode;

fn linked(json: &str) -> String {
    format!("<script type=application/ld+json>{json}</script>")
}

#[track_caller]
fn assert_field(field: fn(Metadata) -> Option<String>, cases: &[(&str, Option<&str>)]) {
    for &(html, expected) in cases {
        assert_eq!(field(read_html(html, Mode::Main).metadata).as_deref(), expected, "{html}");
    }
}

#[test]
fn the_date_is_that_of_the_pages_own_text() {
    let day = Some("2024-05-20");
    let in_sentence = |start| {
        format!("<h1>a</h1><p>{start} on <time>2024-05-20</time>, as many of our customers will still remember.")
    };
    assert_field(
        |metadata| metadata.published,
        &[
            (&linked(r#"{"@graph":[{"@type":["NewsArticle"],"datePublished":"2024-05-20"}]}"#), day),
            (
                &linked(
                    "//<![CDATA[\n{\"@type\":\"Article\",\"name\":\"a\nb\",\"datePublished\":\"2024-05-20\"}\n//]]>",
                ),
                day,
            ),
            ("<meta name=date content=2020-01-01><meta property=article:published_time content=2024-05-20>", day),
            ("<meta itemprop=datePublished content=2024/05/20>", day),
            ("<h1>a</h1><time class=updated datetime=2025-01-01></time><time datetime=2024-05-20>Monday</time>", day),
            ("<h1>a</h1><span class=post-date>20.05.2024</span>", day),
            (&linked(r#"{"@type":"Product","review":{"@type":"Review","datePublished":"2024-05-20"}}"#), None),
            ("<h1>Blog</h1><div><time>2024-05-20</time><h2><a href=/a>a</a></h2></div>", None),
            ("<h1>a</h1><div class=comment><time>2024-05-20</time></div><p>It was on 2024-05-20.", None),
            ("<h1>a</h1><p>By An Li | May 20, 2024", day),
            ("<h1>a</h1><span>时间：2024年5月20日</span>", day),
            ("<h1>a</h1><relative-time datetime=2024-05-20>Monday</relative-time>", day),
            ("<h1>a</h1><p>The fair opens on May 20, 2024", None),
            (&in_sentence("The outage began"), None),
            (&in_sentence("This entry was posted"), day),
            (&in_sentence("Dieser Beitrag wurde").replace("<p>", "<p class=info>"), day),
            ("<h1>a</h1><p><b>Updated</b> May 20, 2024", None),
            ("<h1>a</h1><time itemprop=dateModified datetime=2024-05-20>Monday</time>", None),
            ("<meta property=article:modified_time content=2024-05-20>", None),
        ],
    );
}

#[test]
fn a_byline_is_found_by_a_headline_of_any_form() {
    let title = "<title>'High' water at Brest - Tide News</title>";
    let today = "<h1>Tide News</h1><p>1 June 2025</p><div class=crumbs>Home <b>‘High’ water at Brest</b></div>";
    for headline in ["<h3>‘High’ water at Brest</h3>", "<table><tr><td><b>‘High’ water at Brest</b><tr><td>"] {
        let html = format!("{title}{today}<div><div>{headline}<p>By An Li</p><p>20 May 2024</p></div></div>");
        let Metadata { author, published, .. } = read_html(&html, Mode::Main).metadata;
        assert_eq!((author.as_deref(), published.as_deref()), (Some("An Li"), Some("2024-05-20")), "{headline}");
    }
}

#[test]
fn the_name_of_the_site_is_no_headline_however_long_it_is() {
    let site = "<div><div><b>The Coast Courier and Gazette</b><p>1 June 2025</div></div>";
    for title in ["Port shut - The Coast Courier and Gazette", "The Coast Courier and Gazette - Port shut"] {
        let html = format!("<title>{title}</title>{site}<div><main><h1>Port shut</h1><p>20 May 2024</main></div>");
        assert_field(|metadata| metadata.published, &[(&html, Some("2024-05-20"))]);
    }
}

#[test]
fn a_short_name_of_the_site_is_no_headline_either() {
    let html = "<title>Gazette » High water closes the port</title><header><h1>Gazette</h1><p>1 June 2025</header>\
                <div><h2>High water closes the port</h2><p>20 May 2024</div>";
    assert_field(|metadata| metadata.published, &[(html, Some("2024-05-20"))]);
}

#[test]
fn the_words_beside_a_date_tell_whether_it_is_that_of_the_text() {
    let day = Some("2024-05-20");
    let summary =
        "The harbour closes for a week, and the ferries leave from the old pier until it opens again in June.";
    for (lines, expected) in [
        ("<p>Montag, 20. Mai 2024 um 9 Uhr", day),
        ("<p>Poniedziałek, 20 maja 2024", day),
        ("<p>Опубликовано: 20.05.2024", day),
        ("<p>来源: 本站 | 发布时间: 2024-05-20 | 浏览次数: 21", day),
        ("<p>Posted by An and Bo on 2024-05-20", day),
        ("<p>Published May 20, 2024 | Updated May 22, 2024", day),
        (&format!("<p>{summary} {summary}<p>An Li<p>May 20, 2024"), day),
        ("<div class=elementor-widget-container><time>May 20, 2024</time></div>", day),
        ("<aside class=entry-details><span class=date>May 20, 2024</span></aside>", day),
        ("<aside><span class=date>May 20, 2024</span></aside>", None),
        ("<p>Posted on May 20, 2024 in news and local politics", day),
        ("<p><time class=d-print-none>May 20, 2024</time>", day),
        ("<ul><li>May 20, 2024 by <a href=/a>An</a></ul>", day),
        ("<p>Due date: May 20, 2024", None),
        ("<p>Registration closes: Monday, May 20, 2024", None),
        ("<p>Public comments close May 20, 2024", None),
        ("<dl><dt>Closing date<dd>20 May 2024</dl>", None),
        ("<p>20 May 2024 (updated)", None),
        ("<p>20 May 1931 – 2 May 2020", None),
        ("<ul><li>20 May 2024 <a href=/a>b</a></ul>", None),
        ("<p><b>Deadline:</b> May 20, 2024", None),
        ("<p>On May 20, 2024, the court ruled against the port", None),
        ("<p class=date>Aktualisiert am 20.05.2024", None),
    ] {
        assert_field(|metadata| metadata.published, &[(&format!("<h1>a</h1>{lines}"), expected)]);
    }
}

#[test]
fn the_date_of_a_post_may_be_above_its_headline_or_under_its_text() {
    let text = format!("<p>{}", "The ferry sails at nine. ".repeat(5)).repeat(150);
    let post = |end| format!("<article><h1>a</h1>{text}<p>{end}</article>");
    assert_field(
        |metadata| metadata.published,
        &[
            ("<div><p>Monday, May 20, 2024</p><h1>a</h1></div>", Some("2024-05-20")),
            (&post("<span class=posted-on><time class=entry-date>May 20, 2024</time>"), Some("2024-05-20")),
            ("<header><p>Monday, May 20, 2024</p></header><main><h1>a</h1></main>", None),
            (&post("<a href=/b>b</a> <time class=entry-date>May 20, 2024</time>"), None),
            (&post("<h2><a href=/b>b</a></h2><span class=posted-on><time class=entry-date>May 20, 2024</time>"), None),
        ],
    );
}

#[test]
fn the_author_is_a_name() {
    let graph = r##"[{"@type":"Article","author":[{"@id":"#a"},"Bo"]},{"@type":"Person","@id":"#a","name":"An"}]"##;
    assert_field(
        |metadata| metadata.author,
        &[
            (&linked(graph), Some("An, Bo")),
            ("<meta name=citation_author content=An><meta name=citation_author content='Li, Bo'>", Some("An, Bo Li")),
            ("<meta name=Author content='By A&#x200B;n\n&#27;Bo'>", Some("An Bo")),
            ("<p itemprop=author>Text <span itemprop=name>An</span>", Some("An")),
            ("<h1>a</h1><p class=byline>Door <a rel=author href=/an>An</a> in <a href=/b>b</a>", Some("An")),
            (&linked(r#"{"@type":"Article","author":{"givenName":"An","familyName":"Li"}}"#), Some("An Li")),
            ("<h1>a</h1><p class=byline><a rel=author href=/a>An</a> and <a rel=author href=/b>Bo</a>", Some("An, Bo")),
            ("<h1>a</h1><p class=byline>By An Li on May 20, 2024", Some("An Li")),
            ("<h1>a</h1><span>来源：新华社</span> <span>作者：张三</span>", Some("张三")),
            ("<h1>a</h1><blockquote>b <cite class=author>An</cite></blockquote>", None),
            ("<h1>a</h1><i class=meta-author>Posted on</i> <a rel=author href=/a>An</a>", Some("An")),
            ("<meta name=author content='Written By: An'>", Some("An")),
            ("<meta name=generator content='Discuz! X3'><meta name=author content='Discuz! Team'>", None),
            ("<h1>a</h1><h3><a href=/t#p1>a</a></h3><p class=author>by <a href=/u>An</a>", Some("An")),
            ("<h1>a</h1><p>By default it is off", None),
            ("<h1>a</h1><p>[<a href=/p>Properties</a> (<a href=/n>by Name</a>)]", None),
            ("<h1>a</h1><p class=author>责任编辑：张三", None),
            (&linked(r#"{"@type":"Article","author":"re:publica"}"#), Some("re:publica")),
            ("<h1>a</h1><div id=comments><p>By An Li</div>", None),
            ("<meta property=article:author content=https://social.test/an>", None),
            ("<h1>a</h1><div class=comments><b class=author>An</b></div>", None),
        ],
    );
}

#[test]
fn the_next_page_is_found_in_any_language() {
    let next = Some("https://example.com/t/2");
    assert_field(
        |metadata| metadata.next_url,
        &[
            ("<div class=pager><a class=NEXT href=/t/2>go</a></div>", next),
            ("<link rel=next href=/t/2><a rel=next href=/other>a</a>", next),
            (
                "<meta name=generator content=texi2html><link rel=next href=/a><a rel=next accesskey=n href=/t/2>b</a>",
                next,
            ),
            ("<base href=/t/><a rel='nofollow Next' href=2>a</a>", next),
            ("<p>Σελίδα <b>1</b> <a href=/t/2>2</a> <a href=/t/3>3</a>", next),
            ("<ul class=pagination><li class=active><a href=/t/1>1</a><li><a href=/t/2>2</a></ul>", next),
            ("<div class=pager><a href=/t/0>«</a><a href=/t/2>›</a><a href=/t/9>»</a></div>", next),
            ("<div class=pages><a class=nextLink href=/t/2>seuraava</a></div>", next),
            ("<a href=/t/2>下一页</a>", next),
            ("<a href='?page=3'>a</a> <a href='?page=2'>lisää</a>", Some("https://example.com/dir/page?page=2")),
            (
                "<p class=pager><a href=?page=1>next</a> <a href=?page=2>last</a>",
                Some("https://example.com/dir/page?page=1"),
            ),
            ("<a class='next disabled' href=?page=2>Next</a>", None),
            ("<div class=pages><a href=/t/1>1</a> <b>2</b></div>", None),
            ("<a href=/other>Other thread</a> <a href=/other?page=1>1</a> <a href=/other?page=2>2</a>", None),
            ("<table><tr><td>1<td><a href=/2024/05/02>2</a></table>", None),
            ("<a href=/steps>Next steps</a><a rel=next href=javascript:go()>a</a><a rel=next href=''>a</a>", None),
        ],
    );
}

#[test]
fn the_next_post_is_no_next_page() {
    let dated = |html| format!("<meta name=date content=2024-05-20>{html}");
    let own = "https://example.com/dir/page";
    assert_field(
        |metadata| metadata.next_url,
        &[
            ("<nav class=post-navigation><a rel=next href=/other>Other</a></nav>", None),
            ("<div class=blog-pager><a href=/other>Older Post</a></div>", None),
            (&dated("<link rel=next title=Other href=/other>"), None),
            (&dated("<a rel=next href=/a-new-bridge>A new bridge</a>"), None),
            (&dated("<a rel=next href=/a-new-bridge>下一篇文章</a>"), None),
            (&dated("<link rel=next href=/?p=4711>"), None),
            ("<div class=pagination_breadcrumb><b>5</b> <a href=/forum-page-6>6</a></div>", None),
            (&dated("<link rel=next title=Other href=/other><b>1</b> <a href=page/2>2</a>"), Some(&format!("{own}/2"))),
            (&dated("<link rel=next title='Page 2' href=page_b>"), Some(&format!("{own}_b"))),
            (&dated("<link rel=next title=Older href=?max=2024-05-01>"), Some(&format!("{own}?max=2024-05-01"))),
            (&dated("<a rel=next href=/how-to-use-it>Next chapter</a>"), Some("https://example.com/how-to-use-it")),
            (
                &dated("<meta name=generator content=Sphinx><link rel=next title=Usage href=/use>"),
                Some("https://example.com/use"),
            ),
            ("<link rel=next title=Usage href=/how-to-use-it>", Some("https://example.com/how-to-use-it")),
        ],
    );
}

#[test]
fn a_products_price_and_availability_follow_its_name() {
    let product = |rest: &str| format!(r#"{{"@type":"Product","name":"Kettle",{rest}}}"#);
    let offer = r#""offers":{"price":"19.90","priceCurrency":"EUR","availability":"https://schema.org/OutOfStock"}"#;
    let variants = r#""hasVariant":[{"offers":{"price":12,"availability":"SoldOut"}},{"offers":[{"price":9.5,"availability":"InStock"}]}]"#;
    let listing = format!("[{},{}]", product(offer), product(offer).replace("Kettle", "Toaster"));
    for (json, lines) in [
        (product(offer), "Price: 19.90 EUR\nAvailability: out of stock\n\n"),
        (product(variants), "Price: 9.5 to 12\nAvailability: in stock\n\n"),
        (product(r#""offers":{"priceSpecification":[{"price":5,"priceCurrency":"USD"}]}"#), "Price: 5 USD\n\n"),
        (product(r#""offers":{"price":0}"#), ""),
        (product(r#""offers":{"lowPrice":"1299.000","highPrice":1500}"#), "Price: 1299.000 to 1500\n\n"),
        (
            product(r#""offers":[{"price":5,"priceCurrency":"USD"},{"price":700,"priceCurrency":"JPY"}]"#),
            "Price: 5 USD\n\n",
        ),
        (format!(r#"[{},{{"@id":"o","price":5}}]"#, product(r#""offers":{"@id":"o"}"#)), "Price: 5\n\n"),
        (
            format!("[{},{}]", product(variants).replace("Kettle", "Mug"), product(r#""offers":{"price":5}"#)),
            "Price: 5\n\n",
        ),
        (listing.replace("Kettle", "Mug"), ""),
    ] {
        let words = "It boils water. ".repeat(20);
        let page = read_html(&format!("{}<h1>Kettle</h1><h2>Use</h2><p>{words}", linked(&json)), Mode::Main);
        assert_eq!(page.text, format!("# Kettle\n\n{lines}## Use\n\n{}", words.trim()));
        assert!(page.text[page.sections[1].range.clone()].starts_with("## Use"));
        assert_eq!(page.sections[0].range, 0..page.text.len());
    }
}

#[test]
fn a_property_of_the_body_is_no_price() {
    let html = "<body itemprop=price content=9><h1>Kettle</h1><p>It boils.<meta itemprop=price content=5>";
    assert_eq!(read_html(html, Mode::Main).text, "# Kettle\n\nPrice: 5\n\nIt boils.");
}
