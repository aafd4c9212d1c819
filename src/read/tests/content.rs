//! What the main content of a page is.

use super::pages::{SENTENCE, kettles, mistakes, paragraphs, site_page, with_site_around};
use super::read_html;
use crate::read::Mode;

const FIXTURES: [(&str, &str); 5] = [
    ("article", include_str!("../../../fixtures/pages/article.html")),
    ("documentation", include_str!("../../../fixtures/pages/documentation.html")),
    ("japanese", include_str!("../../../fixtures/pages/japanese.html")),
    ("product", include_str!("../../../fixtures/pages/product.html")),
    ("unmarked", include_str!("../../../fixtures/pages/unmarked.html")),
];

#[test]
fn content_stays_and_boilerplate_goes() {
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
        "<h1>Lunch</h1><div class=menu><h2>Soup</h2><p>Leek, $5</div><p>Open daily.",
        "<form><h1>Sign in</h1><label>Name <input></label><button>Go</button></form>",
        &"<p>Line.".repeat(100),
    ] {
        assert_eq!(read_html(html, Mode::Main).text, read_html(html, Mode::Full).text);
    }
}

#[test]
fn cards_under_the_title_stay_however_long_the_text_below() {
    let card = |n| format!("<div class=tile><a href=/p/{n}>Shirt KEEP{n}</a><p>Slim fit<p>${n} KEEPprice{n}</div>");
    let cards: String = (10..22).map(card).collect();
    let below = format!("<p>{}", SENTENCE.repeat(4)).repeat(12);
    let html = format!("<body><h1>Shirts</h1><div class=pagination-wrap>{cards}</div><div class=content>{below}</div>");
    assert_eq!(mistakes("grid", &with_site_around(&html)), [""; 0]);
}

#[test]
fn every_card_keeps_its_link() {
    let card = |n| {
        format!(
            "<div class=card><h3>Kettle KEEP{n}</h3><p>{n} {SENTENCE}<p>${n} KEEPprice{n}</p>\
             <a href=/p/{n}>KEEPlink{n}</a></div>"
        )
    };
    let html = kettles(&(10..16).map(card).collect::<String>());
    assert_eq!(mistakes("cards", &site_page("website", &html)), [""; 0]);
}

#[test]
fn a_listing_goes_without_the_notice_after_it() {
    let card = |n| format!("<div class=card><a href=/p/{n}>Kettle KEEP{n}</a><p>${n}</div>");
    let listing = kettles(&(10..16).map(card).collect::<String>());
    for class in ["cookie-consent", "newsletter"] {
        let html = format!("{listing}<div class={class}><p>DROPnotice {}</div>", SENTENCE.repeat(3));
        assert_eq!(mistakes(class, &site_page("website", &html)), [""; 0]);
    }
}

#[test]
fn a_front_page_keeps_its_headlines() {
    let card = |n| {
        format!(
            "<li><div class=card><h4><a href=/n/{n}>The ferry changes its timetable again KEEP{n}</a></h4>\
             <div class=author><a href=/u>Ann Lee</a></div><span class=date>Mar {n}</span></div>"
        )
    };
    let cards: String = (10..30).map(card).collect();
    let html = format!(
        "<body><div><h1>Harbour News</h1><p>{}</div><main><section><h2>News</h2><ul>{cards}</ul></section></main>",
        SENTENCE.repeat(3)
    );
    assert_eq!(mistakes("front page", &site_page("website", &html)), [""; 0]);
}

#[test]
fn a_front_page_keeps_its_headlines_under_a_long_introduction() {
    let card = |n| {
        format!(
            "<li><article><h2><a href=/n/{n}>The ferry changes its timetable again KEEP{n}</a></h2>\
             <time>{n} March 2024</time><p>{n} {SENTENCE}</article>"
        )
    };
    let cards: String = (10..24).map(card).collect();
    let page = |paragraphs| {
        let introduction: String = (0..paragraphs).map(|n| format!("<p>{n} {}", SENTENCE.repeat(4))).collect();
        format!("<body><main><div><h1>Harbour News</h1>{introduction}</div><h2>News</h2><ul>{cards}</ul></main>")
    };
    assert_eq!(mistakes("website", &site_page("website", &page(4))), [""; 0]);
    let root = format!("<link rel=canonical href=https://example.com/>{}", with_site_around(&page(16)));
    assert_eq!(mistakes("root", &root), [""; 0]);
    assert!(!read_html(&site_page("article", &page(16)), Mode::Main).text.contains("KEEP"));
}

#[test]
fn a_short_product_page_goes_without_its_cookie_notice() {
    for marks in ["class=cookie-consent", "id=cookie-banner role=dialog"] {
        for description in ["Steel.", SENTENCE] {
            let html = format!(
                "<script type=application/ld+json>{{\"@type\": \"Product\"}}</script><body><div><h1>KEEPkettle</h1>\
                 <div class=price>$39 KEEPprice</div><p>KEEPtext {description}</div><div {marks}><p>DROPnotice {}</div>",
                SENTENCE.repeat(3)
            );
            assert_eq!([mistakes("small", &html), mistakes("large", &site_page("product", &html))].concat(), [""; 0]);
        }
    }
}

#[test]
fn a_word_or_an_icon_link_stays_between_the_paragraphs_of_an_article() {
    let text = |from: usize| (from..from + 3).map(|n| format!("<p>{n} {}</p>", SENTENCE.repeat(3))).collect::<String>();
    for line in [
        "<div>KEEPword</div>",
        "<div><a href=/a>KEEPlink</a></div>",
        "<div><a href=/a aria-label=KEEPsign>⬇</a></div>",
        "<p><a href=/chart><img src=a.png width=16 alt=KEEPicon></a></p>",
        "<div class=ad>DROPlabel</div>",
        "<p class=promo-code>KEEP2026</p>",
        "<p class=share-price>KEEPprice: 412p</p>",
    ] {
        let html = format!("<body><article><h1>Tides</h1>{}{line}{}</article>", text(0), text(3));
        assert_eq!(mistakes(line, &site_page("article", &html)), [""; 0]);
    }
}

#[test]
fn a_live_blog_keeps_its_entries() {
    let entry = |n| format!("<div class=entry><time>10:{n}</time><p>KEEP{n} {}</div>", SENTENCE.repeat(2));
    let html = format!(
        "<script type=application/ld+json>{{\"@type\": \"LiveBlogPosting\"}}</script><body><article><h1>Storm</h1>\
         <div class=content><p>{}<p>{SENTENCE}</div><div>{}</div></article>",
        SENTENCE.repeat(3),
        (10..20).map(entry).collect::<String>()
    );
    assert_eq!(mistakes("live", &site_page("article", &html)), [""; 0]);
}

#[test]
fn a_toolbar_above_the_main_part_goes_with_the_title_in_it() {
    let html = format!(
        "<title>Tides - DROP The Ferry Handbook</title><body><div class=menu-bar><div><ul role=menu>\
         <li><button>DROPlight</button><li><button>DROPdark</button></ul></div><h1>DROP The Ferry Handbook</h1>\
         <div><a href=/print title=DROPprint><svg></svg></a></div></div><main><h2>KEEPtides</h2><p>KEEP {}</main>",
        SENTENCE.repeat(4)
    );
    assert_eq!([mistakes("small", &html), mistakes("large", &with_site_around(&html))].concat(), [""; 0]);
}

#[test]
fn what_several_cards_say_alike_stays_on_each() {
    let card = |n| {
        let words = if n < 13 { SENTENCE } else { "Steel." };
        format!("<div class=card><h3><a href=/p/{n}>Kettle KEEP{n}</a></h3><p>{words}<p>${n}</div>")
    };
    let html = site_page("website", &kettles(&(10..22).map(card).collect::<String>()));
    assert_eq!(read_html(&html, Mode::Main).text.matches("waits for nobody").count(), 3);
}

#[test]
fn the_text_under_a_headline_is_no_notice_whatever_its_class() {
    for class in ["cookie-policy", "newsletter-body"] {
        let html = format!(
            "<body><nav><a href=/>DROPhome</a></nav><h1>KEEPtitle</h1><div class={class}><p>KEEP1 {SENTENCE}\
             <p>KEEP2 {SENTENCE}</div>"
        );
        assert_eq!(mistakes(class, &html), [""; 0]);
    }
}

#[test]
fn a_timeline_at_the_end_of_an_articles_body_stays() {
    let text: String = (0..5).map(|n| format!("<p>{n} {}</p>", SENTENCE.repeat(2))).collect();
    let event = |n| format!("<div class=event><time>2026-0{n}-10</time><p>The northern pier is closed KEEP{n}</div>");
    let html = format!(
        "<meta property=og:type content=article><body><nav><a href=/>DROPhome</a></nav><main><article><h1>Tides</h1>\
         <time>3 March 2026</time><div class=entry-content>{text}<h2>2026</h2><div>{}</div></div></article></main>",
        (4..9).map(event).collect::<String>()
    );
    assert_eq!(mistakes("timeline", &html), [""; 0]);
}

#[test]
fn a_very_short_article_keeps_the_lead_above_its_headline() {
    let html = format!(
        "<title>Ferry cuts its crossings</title><body><div class=excerpt>KEEPlead: the winter timetable has half as \
         many crossings, and none of them is after dark.</div><article><h1>Ferry cuts its crossings</h1>\
         <div class=entry-content><p>KEEPtext {SENTENCE}</div></article>"
    );
    assert_eq!(mistakes("short article", &site_page("article", &html)), [""; 0]);
}

#[test]
fn a_product_keeps_its_price_its_tables_and_its_questions() {
    let html = format!(
        "<script type=application/ld+json>{{\"@type\": \"Product\"}}</script><body><h1>Kettle</h1><div>$39 KEEPprice</div>\
         <div class=description><p>{}</p></div><div class=accordion><button>KEEPquestion</button><p>KEEPanswer {SENTENCE}</div>\
         {}<table><tr><td>Weight<td>KEEPweight</table>",
        SENTENCE.repeat(5),
        "<div><button>Add</button></div>".repeat(5)
    );
    assert_eq!(mistakes("product", &with_site_around(&html)), [""; 0]);
}

#[test]
fn an_index_keeps_its_nested_links() {
    let entry =
        |n| format!("<li><a href=/{n}>Part KEEP{n}</a><ul><li><a href=/a>KEEPa{n}</a><li><a href=/b>KEEPb{n}</a></ul>");
    let entries: String = (0..20).map(entry).collect();
    let html = format!("<body><main><h1>Tutorial</h1><p>{}<ul>{entries}</ul></main>", SENTENCE.repeat(6));
    assert_eq!(mistakes("index", &with_site_around(&html)), [""; 0]);
}

#[test]
fn a_manual_keeps_its_signatures() {
    let entry = |n| {
        format!(
            "<section><h4 class=code-header>fn <a href=/f>KEEPname{n}</a><div>where <a href=/t>KEEPbound{n}</a></div></h4>\
             <p>Calls <code>f{n}</code>. {SENTENCE}<div><a href=/s>KEEPsee{n}</a></div><pre>KEEPcode{n}()</pre></section>"
        )
    };
    let html = format!("<body><div><h1>Ferry</h1>{}</div>", (0..15).map(entry).collect::<String>());
    assert_eq!(mistakes("manual", &with_site_around(&html)), [""; 0]);
}

#[test]
fn streamed_text_stays_even_without_its_placeholder() {
    let html = format!(
        "<body><main><h1>Tides</h1><p>Loading</main><div hidden id=S:1><p>KEEPlate {}</div>",
        SENTENCE.repeat(5)
    );
    assert_eq!([mistakes("streamed", &html), mistakes("large streamed", &with_site_around(&html))].concat(), [""; 0]);
}

#[test]
fn a_text_is_given_once_and_without_the_links_beside_it() {
    let text: String = (0..4).map(|n| format!("<p>KEEP{n} {}", SENTENCE.repeat(2))).collect();
    let twice =
        format!("<body><article><h1>Tides</h1><div class=wide>{text}</div><div class=narrow>{text}</div></article>");
    assert_eq!(read_html(&with_site_around(&twice), Mode::Main).text.matches("KEEP").count(), 4);

    let links = "<p><a href=/a>DROP another story about boats</a>".repeat(5);
    assert_eq!(mistakes("unmarked", &format!("<div><h1>Tides</h1>{text}</div><div>{links}</div>")), [""; 0]);
}

/// Checks `main` as the content of a small page and of a large one.
#[track_caller]
fn assert_content(main: &str) {
    let html = format!("<body><main><h1>Ferry</h1>{}{main}</main>", format!("<p>{SENTENCE}{SENTENCE}</p>").repeat(3));
    assert_eq!([mistakes("small", &html), mistakes("large", &with_site_around(&html))].concat(), [""; 0]);
}

#[test]
fn a_long_manual_is_kept_to_its_end() {
    let chapter = |n| format!("<section><h2>Part {n}</h2><p>{n} {SENTENCE}{SENTENCE}<pre>sail({n})</pre></section>");
    let entry = |n| {
        format!(
            "<h3><code>KEEPname{n}</code></h3><div class=meta>Added in 1.{n}</div><ul><li><a href=/t>KEEPtype{n}</a></ul>"
        )
    };
    let chapters: String = (0..6).map(chapter).collect();
    let entries: String = (0..60).map(entry).collect();
    assert_content(&format!("{chapters}<section><h2>Functions</h2>{entries}</section>"));

    let chapters: String = (0..40).map(|n| format!("<h2>Rule {n}</h2><p>{n} {}", SENTENCE.repeat(9))).collect();
    assert_content(&format!("{chapters}<section><h2>Forms</h2>{}</section>", entries.replace("code>", "i>")));
}

#[test]
fn a_section_may_be_about_what_boilerplate_is_called() {
    let section = |name: &str| {
        let id = name.to_lowercase().replace(' ', "-");
        let mark = name.replace(' ', "");
        format!("<section id={id}><h2>{name}</h2><p>KEEP{mark} {SENTENCE}</section>")
    };
    assert_content(&["Errors", "Pagination", "Cookies", "Login", "Next steps"].map(section).concat());
    assert_content("<div id=related><h2>Related</h2><a href=/a>DROP story</a></div>");
}

#[test]
fn a_class_does_not_remove_one_of_a_kind_or_a_quotation() {
    let plan =
        |class| format!("<div class='plan {class}'><h3>KEEP{class}</h3><p>{class} {SENTENCE}<p>$5<p>2 seats</div>");
    assert_content(&["basic", "popular", "subscription"].map(plan).concat());
    assert_content(&format!(
        "<blockquote class=twitter-tweet><p>KEEPpost</p><a href=/t>3 May</a></blockquote><p>{SENTENCE}"
    ));
}

#[test]
fn closing_notes_stay() {
    assert_content("<aside class=note><p>KEEPnote</aside><aside class=sidebar><p>DROP this</aside>");
    assert_content("<aside class=footnote-list><aside role=note><a href=#a>1</a><p>KEEPfootnote</aside></aside>");
}

#[test]
fn the_link_to_the_next_page_stays() {
    assert_content("<ul class=pagination><li><a href=?p=1>DROP 1</a><li><a href=?p=3 rel=next>KEEPnext</a></ul>");
}

#[test]
fn an_unmarked_footer_goes_and_closing_links_stay() {
    let text = format!("<h1>Ferry</h1><p>{}<p><a href=/t>KEEPtimetable</a></p>", SENTENCE.repeat(3));
    for footer in ["", "<p>© DROP Ltd<p><a href=/p>DROP</a>", "<div><p><a href=/p>DROP</a><p>© DROP Ltd</div>"] {
        assert_eq!(mistakes(footer, &format!("{text}{footer}")), [""; 0]);
    }
}

#[test]
fn a_dropped_image_with_no_description_parts_no_word() {
    let html = site_page(
        "article",
        &format!(
            "<body><article><h1>Tides</h1>{}<p>The har<img src=/a.gif>bour. {SENTENCE}</article>",
            paragraphs(0, 3)
        ),
    );
    assert!(read_html(&html, Mode::Main).text.contains("The harbour."));
}
