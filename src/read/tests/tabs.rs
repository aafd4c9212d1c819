//! Each panel follows the name of its tab.

use super::assert_markdown;

const NAMED: &str = "**pip**\n\npip install tides\n\n**uv**\n\nuv add tides";

#[test]
fn tabs_and_panels_are_paired_by_their_order() {
    assert_markdown(&[
        // Docusaurus.
        (
            "<div class=tabs-container><ul role=tablist class=tabs><li role=tab>pip<li role=tab>uv</ul><div>\
             <div role=tabpanel>pip install tides</div><div role=tabpanel hidden>uv add tides</div></div></div>",
            NAMED,
        ),
        // MkDocs Material.
        (
            "<div class=tabbed-set><input type=radio><input type=radio>\
             <div class=tabbed-labels><label>pip</label><label>uv</label></div><div class=tabbed-content>\
             <div class=tabbed-block>pip install tides</div><div class=tabbed-block>uv add tides</div></div></div>",
            NAMED,
        ),
        // VitePress.
        (
            "<div class=vp-code-group><div class=tabs><input><label>pip</label><input><label>uv</label></div>\
             <div class=blocks><div class=active>pip install tides</div><div>uv add tides</div></div></div>",
            NAMED,
        ),
    ]);
}

#[test]
fn an_id_pairs_them_in_any_order() {
    assert_markdown(&[
        // Bootstrap.
        (
            "<ul class='nav nav-tabs'><li><button data-bs-target=#b>uv</button><li><a href=#a>pip</a></ul><div class=tab-content>\
             <div class=tab-pane id=a>pip install tides</div><div class=tab-pane id=b>uv add tides</div></div>",
            NAMED,
        ),
        // Asciidoctor.
        (
            "<div class='ulist tablist'><ul><li id=b><p>uv<li id=a><p>pip</ul></div>\
             <div class=tabpanel aria-labelledby=a>pip install tides</div>\
             <div class=tabpanel aria-labelledby=b>uv add tides</div>",
            NAMED,
        ),
        (
            "<div><div role=tablist><button role=tab id=b>uv</button><button role=tab id=a>pip</button></div></div>\
             <div role=tabpanel aria-labelledby=a>pip install tides</div>\
             <div role=tabpanel aria-labelledby=b hidden>uv add tides</div>",
            NAMED,
        ),
    ]);
}

#[test]
fn a_tab_with_no_panel_of_its_own_stays_in_the_bar() {
    let page = |second: &str, panels: &str| {
        format!(
            "<div role=tablist><button role=tab aria-controls=a>pip</button><button role=tab {second}>uv</button></div>\
             {panels}"
        )
    };
    let first = "<div role=tabpanel id=a>pip install tides</div>";
    assert_markdown(&[
        (
            &page("aria-controls=b", &format!("{first}<div role=tabpanel id=b></div>")),
            "uv\n\n**pip**\n\npip install tides",
        ),
        (&page("aria-controls=a", first), "pip uv\n\npip install tides"),
        (&page("", "<div role=tabpanel>Install it.</div>"), "pip uv\n\nInstall it."),
        (&page("", "<p>One.<p>Two."), "pip uv\n\nOne.\n\nTwo."),
    ]);
}

#[test]
fn a_panel_that_starts_with_its_name_has_it_once() {
    assert_markdown(&[(
        "<div role=tablist><a role=tab>Size</a><a role=tab>Care</a></div>\
         <div role=tabpanel><h2>Size</h2>Small.</div><div role=tabpanel>Wash cold.</div>",
        "## Size\n\nSmall.\n\n**Care**\n\nWash cold.",
    )]);
}

#[test]
fn a_name_is_written_whole_or_stays_in_the_bar() {
    let page = |tab: &str, panel: &str| format!("<div role=tablist><button role=tab>{tab}</button></div>{panel}");
    let panel = "<div role=tabpanel>Run it.</div>";
    assert_markdown(&[
        (&page("Node<span>.js</span>", panel), "**Node.js**\n\nRun it."),
        (&page("Dark", "<div role=tabpanel><img alt=Night></div>"), "**Dark**\n\nNight"),
        (&page("<img alt=Linux> x64", panel), "Linux x64\n\nRun it."),
        (&page("npm", "<div role=tabpanel><pre><b>npm</b> ci</pre></div>"), "**npm**\n\n```\nnpm ci\n```"),
        (&page("Go", "<pre><code role=tabpanel>go run</code></pre>"), "Go\n\n```\ngo run\n```"),
    ]);
}
