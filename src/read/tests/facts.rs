//! Short facts and misnamed sections, which the model's scores alone would lose.

use super::pages::{PRODUCT, SENTENCE, assert_rule, chosen, mistakes, paragraphs, shop, site_page};
use crate::read::html::select::inspect::Genre::{Article, Listing};

#[test]
fn a_disabled_button_says_that_a_product_is_sold_out() {
    for button in ["<button disabled>KEEPsold out</button>", "<button aria-disabled=true><b>KEEPsold</b></button>"] {
        let html = format!(
            "{PRODUCT}<body><main><h1>Kettle</h1><div class=price>$39</div><form>{button}</form>\
             <div class=description>{}</div></main>",
            paragraphs(0, 3)
        );
        assert_eq!(mistakes(button, &site_page("product", &html)), [""; 0]);
        assert_rule("keep_disabled_buttons", Listing, &site_page("product", &html));
    }
}

#[test]
fn a_card_keeps_its_disabled_button_and_no_other() {
    let html = shop(|n| match n % 5 {
        0 => format!("<div><button disabled>KEEPsold{n}</button></div>"),
        _ => "<div><button>DROPadd</button></div>".into(),
    });
    assert_rule("keep_disabled_buttons", Listing, &html);
}

#[test]
fn sizes_that_are_sold_out_do_not_pass_for_those_on_offer() {
    let html = format!(
        "{PRODUCT}<body><main><h1>Shirt</h1><div class=price>$39</div><form><div><button>S</button></div>\
         <div><button disabled>DROPm</button></div><div><button>L</button></div></form>\
         <div class=description>{}</div></main>",
        paragraphs(0, 3)
    );
    assert!(!chosen(Listing, &site_page("product", &html), None).contains("DROP"));
}

#[test]
fn a_section_that_asks_for_nothing_stays_whatever_its_class() {
    for class in ["cookie-recipe", "register", "subscription-terms", "share-price"] {
        let html = format!(
            "<body><main><h1>Tides</h1>{}<div class={class}><h2>KEEPtitle</h2><p>KEEP1 Bake at 180 degrees until \
             the edges brown.<p>KEEP2 Leave them on the tray for 10 minutes.</p><button>Print</button></div></main>",
            paragraphs(0, 3)
        );
        assert_eq!([mistakes(class, &html), mistakes(class, &site_page("article", &html))].concat(), [""; 0]);
        assert_rule("keep_misnamed_sections", Article, &site_page("article", &html));
    }
}

#[test]
fn a_section_with_a_field_or_a_link_is_what_its_class_says() {
    for request in ["<input name=mail><button>Go</button>", "<a href=/join>Join</a>"] {
        let html = format!(
            "<body><main><h1>Tides</h1>{}<div class=newsletter><p>DROP1 Get our 5 best stories in your inbox.\
             <p>DROP2 You can leave the list at any time.</p>{request}</div></main>",
            paragraphs(0, 3)
        );
        assert_eq!(mistakes(request, &site_page("article", &html)), [""; 0]);
    }
}

#[test]
fn each_card_keeps_its_own_time() {
    assert_rule("keep_facts_of_cards", Listing, &shop(|n| format!("<div>POOR 10:{n} KEEPtime{n}</div>")));
}

#[test]
fn a_text_keeps_the_lines_that_state_a_number() {
    let html = format!(
        "<body><article><h1>Bread</h1>{}<div class=info><div>MAYBE KEEPrising: 10 hours</div>\
         <div>MAYBE DROPprint this</div><div><a href=/more>MAYBE DROP 10 more loaves</a></div></div></article>",
        paragraphs(0, 3)
    );
    assert_rule("keep_numbers", Article, &site_page("article", &html));
}

#[test]
fn a_short_main_part_is_kept_whole() {
    let html = format!(
        "<body><main><h1>Closed today</h1><div><p>SURE {SENTENCE}{SENTENCE}<p>SURE: {SENTENCE}</div>\
         <div class=info>POOR KEEPask at the harbour office</div></main>"
    );
    assert_rule("keep_short_main", Article, &site_page("article", &html));
}

#[test]
fn an_article_keeps_the_summary_under_its_headline() {
    let html = format!(
        "<body><article><h1>Tides</h1><div class=summary>MAYBE KEEPlead {SENTENCE}</div>\
         <figure><figcaption>MAYBE DROPcaption {SENTENCE}</figure><div>{}</div></article>",
        paragraphs(0, 6)
    );
    assert_rule("keep_lead", Article, &site_page("article", &html));
}

#[test]
fn a_product_keeps_all_its_description_and_not_that_of_another() {
    let html = format!(
        "{PRODUCT}<body><h1>Kettle</h1><div>{}</div><div class=specs><div>POOR KEEPsteel, brushed</div></div>\
         <div class=card><div class=description>POOR DROPcopper, polished</div></div>",
        paragraphs(0, 3)
    );
    assert_rule("keep_description", Listing, &site_page("product", &html));
}

#[test]
fn a_card_keeps_a_title_that_looks_like_an_item_of_a_menu() {
    let card = |n| format!("<div><div class=bottom><a href=/{n}>KEEPchapter{n}</a></div><p>SURE {n} {SENTENCE}</div>");
    let html = format!("<body><h1>Guide</h1><div>{}</div>", (0..3).map(card).collect::<String>());
    assert_rule("keep_links_of_cards", Listing, &site_page("website", &html));
}

#[test]
fn two_cards_may_have_the_same_link() {
    let brand = |n| format!("<div class={}><a href=/p/{n}>SURE Acme</a></div>", ["new", "old"][n % 2]);
    assert_eq!(chosen(Listing, &shop(brand), None).matches("Acme").count(), 12);
}

#[test]
fn a_short_summary_under_the_headline_stays_and_a_label_goes() {
    let page = |lines| {
        site_page(
            "article",
            &format!("<body><div><div><h1>Tides</h1>{lines}</div><div>{}</div></div>", paragraphs(0, 3)),
        )
    };
    for lines in ["<p>The ferry leaves late, KEEP.", "<p>12.03.2024<p class=subtitle>Why the ferry leaves late KEEP"] {
        assert_rule("keep_short_lead", Article, &page(lines));
    }
    assert!(!chosen(Article, &page("<p>Listen to this story, DROP"), None).contains("DROP"));
}
