//! Markup that looks like one thing and is another: code in lists, posts in tables, and text that a sheet hides.

use super::assert_markdown;

#[test]
fn a_listing_needs_no_pre_and_has_only_its_code() {
    let python = "```python\nif a:\n  b\n```";
    assert_markdown(&[
        // GeSHi.
        ("<div class=python><ol><li><div class=de1>if a:</div><li><div class=de1>&nbsp; b</div></ol></div>", python),
        ("<table data-lang=python><tr><td><code>if a:</code><tr><td><code>  b</code></table>", python),
        // Pygments, with inline styles.
        (
            "<pre class=python><span style='padding-left: 5px'>1</span>if a:\n<span style='padding-left: 5px'>2</span>  b",
            python,
        ),
        // Sphinx, VitePress, Confluence and Doxygen.
        ("<pre class=python><a class=viewcode-back href=/a>[docs]</a>if a:\n  b</pre>", python),
        ("<div class=language-python><span class=lang>python</span><pre>if a:\n  b</pre></div>", python),
        ("<pre data-syntaxhighlighter-params='brush: python; gutter: false'>if a:\n  b</pre>", python),
        ("<div class=fragment><div class=line>a</div><div class=ttc><div>Tip</div></div></div>", "```\na\n```"),
        ("<div class=mermaid>graph TD\n a-->b</div>", "```mermaid\ngraph TD\n a-->b\n```"),
        ("<table><tr><td><code>a</code><tr><td><code>b</code></table>", "`a`\n\n`b`"),
    ]);
}

#[test]
fn a_formula_is_written_once_and_without_its_wrapping() {
    assert_markdown(&[
        ("<script type='math/tex; mode=display'>% <![CDATA[\na_1 < b %]]></script>", "$$a_1 < b$$"),
        ("<span class=ztext-math>a*b*c</span>", "a*b*c"),
        ("<math><mi>x</mi><annotation-xml encoding=MathML-Content><ci>x</ci></annotation-xml></math>", "x"),
    ]);
}

#[test]
fn a_column_of_authors_is_layout() {
    assert_markdown(&[
        (
            "<table><tr><td><b>an</b><br>Posts: 2<td>Why?<tr><td><b>bo</b><br>Posts: 3<td>So.</table>",
            "**an**\nPosts: 2\n\nWhy?\n\n**bo**\nPosts: 3\n\nSo.",
        ),
        (
            "<table><tr><td><b>a</b><br>b<td>1<tr><td><b>c</b><td>2</table>",
            "| **a** b | 1 |\n| --- | --- |\n| **c** | 2 |",
        ),
    ]);
}

#[test]
fn replies_keep_their_depth_under_other_names() {
    let thread = "a\n\n> b\n\nc";
    assert_markdown(&[
        ("<div class=comment>a</div><div class=indented><div class=comment>b</div></div><div class=comment>c", thread),
        ("<div class=CommentBox>a<div class=CommentBox>b</div></div><div class=CommentBox>c", thread),
        ("<div class=comment-box><div class=comment>a<div class=comment>b</div></div><div class=comment>c", thread),
        (
            "<div class=post data-depth=0>a</div><div class=post data-depth=1>b</div><div class=post data-depth=0>c",
            thread,
        ),
    ]);
}

#[test]
fn tooltips_and_controls_leave_the_sentence_whole() {
    assert_markdown(&[
        ("a <div class=tooltip>b<div class=tooltip-text>Tip</div></div> c", "a b c"),
        ("a <span>b<span class='absolute hidden group-hover:block'>Tip</span></span> c", "a b c"),
        ("a <span class=glossary-term>b<span class=glossary-definition>Tip</span></span> c", "a b c"),
        ("<p>a</p><a href=/x title='Edit this page'><svg></svg></a><a href=/r/edit/v2/a.md>Bearbeiten</a>", "a"),
        ("<h2>a <a class=anchor href=#a>Link to this heading</a></h2>", "## a"),
        ("a <clipboard-copy aria-label=Copy>Copy</clipboard-copy>", "a"),
        ("<a href=/m aria-label=Mail>✉</a>", "[Mail ✉](https://example.com/m)"),
    ]);
}

#[test]
fn a_short_style_sheet_hides_only_what_nothing_shows_again() {
    assert_markdown(&[
        ("<style>.x, #y { display: none } .z{font-size:0}</style><p>a<p class=x>b<p id=y>c<p class=z>d", "a"),
        ("<style>.x{display:none} .on .x{display:block}</style><p class=x>a", "a"),
        ("<style>@media print{.y{top:0} .x{display:none}}</style><p class=x>a", "a"),
        ("<noscript><style>.x{display:none}</style></noscript><p class=x>a", "a"),
        ("<style>.x{display:none}</style><p class='x open'>a<p class=x style=display:block>b", "a\n\nb"),
        ("<style>.tab{display:none}</style><div class=tab>a</div>", "a"),
    ]);
}

#[test]
fn hidden_text_is_left_out_but_for_panels() {
    assert_markdown(&[
        ("a<b style='color:rgba(0,0,0,0)'>b</b><b style='color:#fff;background:white'>c</b><img hidden alt=d>", "a"),
        ("a<div class=modal aria-labelledby=b hidden>b</div>", "a"),
        ("<div class=tab-pane>a<div hidden>b</div></div>", "a"),
        ("<div class=accordion><h4>a</h4><p hidden>b</div>", "#### a\n\nb"),
        ("<ul class=tabs><li hidden>a</ul>", "- a"),
    ]);
}

#[test]
fn a_drawing_with_no_labels_keeps_its_description() {
    let words = "Three tiers of servers talk to each other over one bus";
    let shapes = "<path/>".repeat(30);
    assert_markdown(&[
        (&format!("<svg role=img><desc>{words}</desc>{shapes}</svg>"), &format!("```\n{words}\n```")),
        (&format!("<svg role=img><desc>{words}</desc><path/></svg>"), ""),
        ("<svg role=img><title>Search</title><path/></svg>", ""),
    ]);
}
