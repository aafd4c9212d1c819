//! What a manual keeps although its markup looks like boilerplate.

use super::pages::{SENTENCE, assert_rule, chosen, mistakes, mistakes_in, paragraphs, site_page, with_site_around};
use crate::read::html::select::inspect::Genre::{Article, Listing};

const GENERATED: &str = "<meta name=generator content=Doxygen>";

#[test]
fn the_name_in_a_header_stays_with_its_table_of_facts() {
    let facts = "<table><tr><th>Licence<td>KEEPbsd<tr><th>Stability<td>Stable</table>";
    for beside in ["", facts] {
        let header = format!("<div class=header>{beside}<div>KEEPtides module</div></div>");
        let html = format!("{GENERATED}<title>Lib: KEEPtides module</title>{header}<div>{}</div>", paragraphs(0, 3));
        assert_rule("keep_name_of_manual", Article, &html);
    }
}

#[test]
fn a_heading_in_a_header_names_a_page_unless_it_is_the_banner() {
    let text = paragraphs(0, 3);
    let header = "<div class=header><div>Package KEEPport</div><h2>Class KEEPTideTable</h2></div>";
    let html = format!("<title>KEEPTideTable (API)</title>{header}<div><p>port.KEEPTideTable{text}</div>");
    assert_rule("keep_name_of_manual", Article, &html);
    let banner = "<div class=header><h1>DROP library documentation</h1><a href=/i>DROP index of all names</a></div>";
    let html =
        format!("<title>KEEPtides | DROP library documentation</title>{banner}<div><h2>KEEPtides</h2>{text}</div>");
    assert_eq!(mistakes_in(&chosen(Article, &format!("{GENERATED}{html}"), None), "banner", &html), [""; 0]);
}

#[test]
fn a_class_alone_drops_no_sentence() {
    let sentence = "The ferry waits for the tide, KEEPa, and for nobody else.";
    let foot = "<div class=bottom>DROP This page was made for version 2 of the library.</div>";
    for part in [
        format!("<div class=tip><p class=tip-bottom>{sentence}</div>{}", paragraphs(3, 1)),
        format!("<div class=sidebar><p><b>KEEPtitle</b><p>{sentence}</div>"),
        format!(
            "<table class=menu><tr><td><a href=/a>KEEPferries</a><td>{sentence}<tr><td><a href=/b>b</a><td>c</table>"
        ),
    ] {
        assert_rule("keep_boxes_of_manual", Article, &format!("<h1>Tides</h1>{}{part}{foot}", paragraphs(0, 3)));
    }
}

#[test]
fn a_method_whose_name_is_that_of_a_widget_stays() {
    let method = format!(
        "<div id=method-register><input type=checkbox><div>KEEPregister(name)</div><p>{SENTENCE}<p>KEEPreturns nothing.</div>"
    );
    assert_rule(
        "keep_boxes_of_manual",
        Article,
        &format!("{GENERATED}<main><h1>Tides</h1>{}{method}</main>", paragraphs(0, 3)),
    );
}

#[test]
fn a_part_with_code_is_no_notice() {
    let entry =
        "<section id=cookies><input type=checkbox><pre>SURE KEEPcookies()</pre><p>SURE KEEPreturns them.</section>";
    let html = site_page("website", &format!("<body><h1>Tides</h1>{}{entry}", paragraphs(0, 3)));
    assert_eq!(mistakes_in(&chosen(Article, &html, None), "code", &html), [""; 0]);
}

#[test]
fn a_control_amid_the_text_stays() {
    let opinion = "<div><button>DROP this was helpful</button></div>";
    for control in [
        "<div><label>KEEPpython</label><label>KEEPrust</label></div>",
        "<ul class='nav nav-tabs'><li><a role=tab href=''>KEEPpython</a><li><a role=tab href=''>KEEPrust</a></ul>",
        "<div><button>KEEPpost /login</button></div><div><button>DROP show more</button></div>",
        "<div><button disabled><b>KEEP200</b><p>KEEPfine</p></button></div>",
    ] {
        let html =
            format!("<body><main><h1>Tides</h1>{}{control}{}{opinion}</main>", paragraphs(0, 2), paragraphs(2, 1));
        assert_rule("keep_controls_of_manual", Article, &(GENERATED.to_owned() + &with_site_around(&html)));
    }
}

#[test]
fn the_contents_of_a_whole_manual_go_unless_they_are_the_page() {
    let entries = |mark| (0..40).map(|n| format!("<li><a href=/{n}>SURE {mark}{n}</a>")).collect::<String>();
    let page = |entries| {
        format!("{GENERATED}<div id=main><h2>Tides</h2>{}</div><ul class=toc>{entries}</ul>", paragraphs(0, 1))
    };
    assert_rule("drop_contents_beside_text", Article, &page(entries("DROP") + "<li><a href=/t>Tides</a>"));
    let html = page(entries("KEEP"));
    assert_eq!(mistakes_in(&chosen(Article, &html, None), "contents", &html), [""; 0]);
}

#[test]
fn a_page_with_next_to_nothing_keeps_that() {
    let html = "<body><noscript>DROP</noscript><h1>SURE Status</h1><div><p>KEEPtodo</div>";
    assert_rule("keep_prose_if_lost", Listing, &site_page("website", html));
}

#[test]
fn pictures_that_turn_the_page_go() {
    let arrows = "<a accesskey=p href=/a><img src=a.png alt=DROPprev></a><a accesskey=n href=/c><img src=c.png alt=DROPnext></a>";
    let html = format!(
        "<div>{arrows}</div><h1>Tides</h1><p><a href=/b><img src=b.png alt=KEEPchart></a> <a href=/d>More</a>{}",
        paragraphs(0, 3)
    );
    assert_eq!(mistakes("arrows", &html), [""; 0]);
}

#[test]
fn a_section_is_not_judged_by_an_id_that_repeats_its_heading() {
    let section = "<div class=subsection id=Also-note><p>[Up]<h3>2.1 Also note</h3><p>KEEPa<p>KEEPb</div>";
    let html = format!("{GENERATED}<h1>Options</h1>{}{section}", paragraphs(0, 3));
    assert_eq!(mistakes("section", &html), [""; 0]);
}

#[test]
fn the_links_of_a_small_start_page_stay() {
    let column = |n| format!("<div><h2>For role {n}</h2><p><a href=/{n}>How to begin, KEEP{n}</a></div>");
    let html =
        format!("<div><h1>Tides</h1><p>SURE {}</div><div>{}</div>", SENTENCE.repeat(3), [1, 2, 3].map(column).concat());
    assert_eq!(chosen(Article, &html, None).matches("KEEP").count(), 3);
}

#[test]
fn a_table_of_related_entries_stays() {
    let table =
        "<table class=related><tr><th>Modules<th>Options<tr><td><a href=/a>KEEPa</a><td><a href=/b>KEEPb</a></table>";
    let html = format!("{GENERATED}<h1>Options</h1>{}{table}{}", paragraphs(0, 2), paragraphs(2, 2));
    assert_rule("keep_manual_whole", Article, &html);
}

#[test]
fn the_summary_before_the_text_stays() {
    let summary =
        "<h2>KEEPsynopsis</h2><p>KEEPa<table><tr><th>f<th><a href=#b>KEEPb_function</a><tr><td>g<td>h</table>";
    let html =
        format!("{GENERATED}<title>Details</title><body><div>{summary}<h2>Details</h2>{}</div>", paragraphs(0, 3));
    assert_rule("keep_manual_whole", Article, &with_site_around(&html));
}

#[test]
fn a_table_of_arrows_goes() {
    let arrow = |name| format!("<td><a href=/{name}><img src=a.png alt=DROP{name}></a>");
    let table = format!("<table><tr>{}{}<tr><td>DROP chapter 1<td>DROP chapter 3</table>", arrow("back"), arrow("on"));
    let html = format!("{GENERATED}<div><h1>Tides</h1>{}</div><div class=navfooter>{table}</div>", paragraphs(0, 3));
    assert_eq!(mistakes("arrows", &html), [""; 0]);
}

#[test]
fn the_summary_in_a_header_stays_with_its_links() {
    let header = format!("<div class=header><h2>Tide tables</h2>KEEPa {SENTENCE}<a href=#b>More</a></div>");
    let html = format!("{GENERATED}<title>Tide tables</title>{header}<div>{}</div>", paragraphs(0, 3));
    assert_rule("keep_name_of_manual", Article, &html);
}

#[test]
fn the_links_that_end_a_manual_stay_but_not_those_below_it() {
    let part = |heading, text: &str| format!("<div class=refsect><h2>{heading}</h2>{text}</div>");
    let links = "<p><a href=/a>KEEPtides(5)</a><p><a href=/b>KEEPferry(8)</a>";
    let code = "<pre>SURE a</pre><pre>SURE b</pre><pre>SURE c</pre>";
    let text = part("SURE Use", &(paragraphs(0, 3) + code)) + &part("SURE See also", links);
    let html = with_site_around(&format!("<body><div><h1>Tides</h1>{text}</div><p><a href=/>DROP home</a>"));
    assert_rule("keep_last_references", Article, &html);
}

#[test]
fn a_heading_is_no_copy_of_its_entry_in_the_contents() {
    for (entry, heading) in [("#a", "SURE Use"), ("page#a", "<a href=page#a>SURE Use</a>")] {
        let html =
            format!("{GENERATED}<h1>Tides</h1><p><a href={entry}>SURE Use</a><h2>{heading}</h2>{}", paragraphs(0, 3));
        assert_eq!(chosen(Article, &html, None).matches("SURE Use").count(), 2, "{entry}");
    }
}

#[test]
fn a_picture_amid_the_text_stays_however_it_is_described() {
    let pictures = "<div><img src=/KEEPa.png></div><p>One.<div><img src=/KEEPb.gif alt=b.gif></div>\
                    <p>Two.<div><a href=d.ly><img src=/KEEPd.png alt=Score></a></div>\
                    <p>Three.<div><a href=e.html><img src=/DROPe.png alt=Teaser></a></div><p>Four.<div><img src=/KEEPc.png alt='The tide'></div><p>The tide";
    let html = format!("<body><main><h1>Tides</h1>{}{pictures}{}</main>", paragraphs(0, 2), paragraphs(2, 2));
    assert_eq!(mistakes("pictures", &(GENERATED.to_owned() + &with_site_around(&html))), [""; 0]);
}

#[test]
fn a_title_that_is_called_a_header_stays_amid_the_text() {
    let banner = "<div class=header>DROP library</div>";
    for title in ["<div class=section-header>KEEPa</div>", "<div class=card-header><b>KEEPa</b><p>KEEPb</div>"] {
        let html = format!("{GENERATED}{banner}<h1>Tides</h1>{}{title}{}", paragraphs(0, 2), paragraphs(2, 2));
        assert_rule("keep_inner_headers", Article, &html);
    }
    let name = "<div class=header><div>KEEPin <a href=/p>port.of.call.tides</a></div><h2>KEEPb</h2></div>";
    assert_rule("keep_inner_headers", Article, &format!("{GENERATED}<main>{name}{}</main>", paragraphs(0, 3)));
}

#[test]
fn a_first_heading_that_links_to_the_contents_stays() {
    let html = format!("<h2>2. <a href=/toc>KEEParchitecture</a></h2><h2>2.1 Tables</h2>{}", paragraphs(0, 3));
    assert_eq!(mistakes("heading", &html), [""; 0]);
}

#[test]
fn a_page_that_calls_itself_the_help_of_a_program_keeps_its_related_topics() {
    let related = "<div class=relatedtopics><p>See also<p><a href=/a>KEEPformats</a><p><a href=/b>KEEPcells</a></div>";
    let html = site_page(
        "website",
        &format!("<body><div itemprop=softwareHelp><h1>Tides</h1>{}{related}</div>", paragraphs(0, 2)),
    );
    assert_rule("keep_manual_whole", Article, &html);
}

#[test]
fn a_short_warning_in_a_box_at_the_end_stays() {
    let warning = "<aside class=site-aside><p>KEEPcaution<p>KEEPback up first.</aside>";
    let html = format!("{GENERATED}<main><h1>Tides</h1>{}{warning}</main><aside>DROP Hi.</aside>", paragraphs(0, 2));
    assert_rule("keep_boxes_of_manual", Article, &html);
}

#[test]
fn a_link_under_another_heading_is_no_copy() {
    let link = "<ul><li><a href=/a>SURE Workers</a></ul>";
    let html =
        format!("{GENERATED}<h1>Tides</h1>{}<div class=box>{link}</div><h2>See also</h2>{link}", paragraphs(0, 2));
    assert_eq!(chosen(Article, &html, None).matches("Workers").count(), 2);
}
