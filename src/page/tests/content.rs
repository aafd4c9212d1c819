//! What the main content of a page is.

use super::read_html;
use crate::page::Mode;

/// In these pages, each word that starts with `KEEP` is content and each that starts with `DROP` is not.
const FIXTURES: [(&str, &str); 5] = [
    ("article", include_str!("../../../fixtures/pages/article.html")),
    ("documentation", include_str!("../../../fixtures/pages/documentation.html")),
    ("japanese", include_str!("../../../fixtures/pages/japanese.html")),
    ("product", include_str!("../../../fixtures/pages/product.html")),
    ("unmarked", include_str!("../../../fixtures/pages/unmarked.html")),
];

/// Enough navigation that a page is judged by the model, and not as a plain one.
fn with_site_around(html: &str) -> String {
    let column = |n| format!("<div><h4>DROP {n}</h4><ul>{}</ul></div>", "<li><a href=/a>DROP topic</a>".repeat(5));
    let columns: String = (0..8).map(column).collect();
    let html = html.replacen("<body>", &format!("<body><div class=site-nav>{columns}</div>"), 1);
    format!("{html}<footer>{columns}</footer>")
}

/// Returns what is wrong with the main content of `html`.
fn mistakes(name: &str, html: &str) -> Vec<String> {
    let text = read_html(html, Mode::Main).text;
    let marks = |text: &'_ str, mark| -> Vec<String> {
        text.match_indices(mark)
            .map(|(at, _)| text[at..].chars().take_while(char::is_ascii_alphanumeric).collect())
            .collect()
    };
    let kept = marks(&text, "KEEP");
    let lost = marks(html, "KEEP").into_iter().filter(|word| !kept.contains(word));
    lost.chain(marks(&text, "DROP")).map(|word| format!("{name}: {word}")).collect()
}

#[test]
fn content_stays_and_furniture_goes() {
    let both = |(name, html): &(&str, &str)| {
        [mistakes(name, html), mistakes(&format!("large {name}"), &with_site_around(html))].concat()
    };
    assert_eq!(FIXTURES.iter().flat_map(both).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_post_of_a_thread_stays() {
    let post = |n: usize| {
        let words =
            "I tried that on my own bicycle last winter, and the chain has been quiet ever since. ".repeat(n % 4);
        format!(
            "<div class=post><div class=author><a href=/u/{n}>KEEPuser{n}</a></div><div class=content><p>{words}KEEP{n}</p></div>\
             <div class=actions><a href=/r>DROPreply</a> <a href=/q>Quote</a></div></div>"
        )
    };
    let thread = format!(
        "<title>Chain noise</title><body><h1>Chain noise</h1><div>{}</div>",
        (1..40).map(post).collect::<String>()
    );
    assert_eq!(mistakes("thread", &with_site_around(&thread)), [""; 0]);
}

#[test]
fn every_item_of_a_listing_stays() {
    let item =
        |n| format!("<li class=card><h3><a href=/p/{n}>Steel kettle KEEP{n}</a></h3><span class=price>${n}.50</span>");
    let listing = format!(
        "<title>Kettles</title><body><main><h1>Kettles</h1><ul>{}</ul></main>",
        (10..50).map(item).collect::<String>()
    );
    assert_eq!(mistakes("listing", &listing), [""; 0]);
    assert_eq!(mistakes("large listing", &with_site_around(&listing)), [""; 0]);
}

#[test]
fn a_small_page_is_given_whole() {
    for html in [
        "<p>OK",
        "<h1>404 Not Found</h1><hr><center>nginx</center>",
        "<p>Moved <a href=/new>here</a>.",
        "<ul><li><a href=a>a.txt</a><li><a href=b>b.txt</a></ul>",
        "<nav><a href=a>Only</a> <a href=b>links</a></nav>",
        "<table><tr><th>a<th>b<tr><td>1<td>2</table>",
        "<pre>let a = 1;</pre>",
        "<img src=a.png alt='A chart'>",
        "<h1>Chart</h1><img src=a.png alt='Sales by month'><p>Up.</p><img src=b.png alt='Costs by month'>",
        "<details><summary>Why?</summary>Because.</details><div role=tabpanel hidden>Second tab</div>",
        "<form><h1>Sign in</h1><label>Name <input></label><button>Go</button></form>",
        &"<p>Line.".repeat(100),
    ] {
        assert_eq!(read_html(html, Mode::Main).text, read_html(html, Mode::Full).text);
    }
}
