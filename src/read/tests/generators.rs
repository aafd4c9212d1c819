//! The markup of common generators and sites, by kind.

use super::assert_markdown;

#[test]
fn a_listing_in_one_row_has_no_line_numbers() {
    let python = "```python\nif a:\n\n  b\n```";
    assert_markdown(&[
        // Sphinx.
        (
            "<div class='highlight-python notranslate'><div class=highlight><table class=highlighttable><tr>\
             <td class=linenos><div><pre>1\n2\n3</pre></div><td class=code><div><pre>if a:\n\n  b\n</pre></table>",
            python,
        ),
        // Chroma, with inline styles.
        (
            "<table><tr><td><pre><code><span>1\n</span><span>2\n</span></code></pre>\
             <td><pre><code data-lang=python>if a:\n\n  b</code></pre></table>",
            python,
        ),
        // Rouge.
        (
            "<pre><code class=language-python><table class=rouge-table><tr><td class='gutter gl'>\
             <pre class=lineno>1\n2\n</pre><td class=code><pre>if a:\n\n  b\n</pre></table></code></pre>",
            python,
        ),
        // Hexo.
        (
            "<figure class='highlight python'><table><tr><td class=gutter><pre><span class=line>1</span><br></pre>\
             <td class=code><pre><span class=line>if a:</span><br><span class=line></span><br>\
             <span class=line>  b</span><br></pre></table></figure>",
            python,
        ),
        // SyntaxHighlighter, with its gutter turned off.
        (
            "<div class='syntaxhighlighter nogutter python'><table><tr><td class=code><div class=container>\
             <div class='line number1'><code class='python keyword'>if</code> <code class='python plain'>a:</code></div>\
             <div class='line number2'>&nbsp;</div><div class='line number3'><code class='python spaces'>&nbsp;&nbsp;\
             </code><code class='python plain'>b</code></div></div></table></div>",
            python,
        ),
    ]);
}

#[test]
fn a_listing_with_an_element_for_each_line_keeps_its_indentation() {
    let plain = "```\nif a:\n\n  b\n```";
    assert_markdown(&[
        // GitHub.
        (
            "<table class=highlight data-tagsearch-lang=Python><tr><td class=blob-num data-line-number=1></td>\n\
             <td class=blob-code>if a:</td><tr><td class=blob-num></td><td class=blob-code>\n</td>\
             <tr><td class=blob-num></td><td class=blob-code>  <span>b</span></td></table>",
            "```python\nif a:\n\n  b\n```",
        ),
        ("<table><tr><td>7<td><pre>if a:</pre><tr><td>8<td><pre></pre><tr><td>9<td><pre>  b</pre></table>", plain),
        ("<table><tr><td>1<td><code>if a:</code><tr><td>2<td><tr><td>3<td><code>  b</code></table>", plain),
        // Doxygen.
        (
            "<div class=fragment><div class=line><span class=lineno> 1</span>if a:</div>\n<div class=line></div>\n\
             <div class=line>  <b>b</b></div></div>",
            plain,
        ),
        (
            "<div class=cm-content><div class=cm-line>if a:</div><div class=cm-line><br></div><div class=cm-line>  b",
            plain,
        ),
        ("<pre><ol class=linenums><li>if a:<li><li>  b</ol></pre>", plain),
        (
            "<table><tr><td>1<td><code>a</code><tr><td>2<td><code>b</code></table>",
            "| 1 | `a` |\n| --- | --- |\n| 2 | `b` |",
        ),
    ]);
}

#[test]
fn code_needs_no_pre() {
    let plain = "```\na\n  b\n```";
    assert_markdown(&[
        ("<table><tr><td><tt>a<br>&nbsp;&nbsp;b</tt></table>", plain),
        ("<table><tr><td style='white-space: pre; font-family: monospace'>a\n  b</table>", plain),
        ("<textarea readonly>a\n  b</textarea>", plain),
        // Gitea.
        (
            "<table class=chroma><tr><td class=lines-num><td><code>a\n</code><tr><td class=lines-num><td><code>  b</table>",
            plain,
        ),
        // Trac.
        (
            "<table class=code><thead><tr><th class=lineno>Line<th><tbody><tr><th>1<td>a<tr><th>2<td>&nbsp; b</table>",
            plain,
        ),
        // Earlier versions of SyntaxHighlighter.
        ("<div class=dp-highlighter><ol class=dp-c><li>a<li>&nbsp;&nbsp;b</ol></div>", plain),
        (
            "<div class=syntaxhighlighter><div class=lines><div class=line><table><tr><td><code>1</code><td><code>a\
             </code></table></div><div class=line><table><tr><td><code>2</code><td><code>&nbsp;&nbsp;b</code></table>",
            plain,
        ),
        ("<div class=w3-code>a<br>\n&nbsp; b</div>", plain),
        ("<div class='code notranslate'>a<br>b</div><div class=promo-code>c<br>d</div>", "```\na\nb\n```\n\nc\nd"),
        ("<div class=promo-code>a<br>&nbsp;<br>b</div><div class=shortcode>c<br>&nbsp;d</div>", "a\n\nb\n\nc\nd"),
        ("<div><div><b class=line-number>1</b> a</div><div><b class=line-number>2</b> b", "**1** a\n\n**2** b"),
        // Gitweb.
        (
            "<div><div><a href=#l class=linenr> 1</a>a</div>\n<div><a href=#l class=linenr> 2</a>&nbsp;&nbsp;b</div></div>",
            plain,
        ),
        // Doxygen.
        ("<table class=memname><tr><td>f<td>(<td>int<td class=paramname><em>a</em><td>)</table>", "```\nf(int a)\n```"),
        ("<table class=diff><tr><td class=blob-num><td><span data-code-marker=->a</span></table>", "```diff\n-a\n```"),
        ("<div class=lines><div class=line>a</div><div class=line>b</div></div>", "a\n\nb"),
    ]);
}

#[test]
fn line_numbers_go_and_numbers_in_code_stay() {
    let rust = "```rust\nf(\n    2\n```";
    assert_markdown(&[
        (
            "<pre class=rust><code><a href=#1 id=1 data-nosnippet>1</a>f(\n<a href=#2 id=2>2</a>    <span class=number>2",
            rust,
        ),
        (
            "<div><div><pre class=src-line-numbers><a href=#1>1</a>\n<a href=#2>2</a></pre></div><pre class=rust>f(\n    2",
            rust,
        ),
        ("<pre lang=rust><span style='user-select:none'>1</span>f(\n<span class=linenumber>2</span>    2", rust),
        ("<pre lang=rust><div><span>1</span><div>f(</div></div><div><span>2</span><div>    2</div></div>", rust),
        ("<pre>print()</pre><pre>1\n2</pre>", "```\nprint()\n```\n\n```\n1\n2\n```"),
        ("<pre>a</pre><pre class=line-numbers><code>42</code></pre>", "```\na\n```\n\n```\n42\n```"),
    ]);
}

#[test]
fn a_manuals_own_markup_for_code_is_code() {
    let plain = "```\nf(\n  a)\n```";
    assert_markdown(&[
        // Scribble.
        (
            "<table class=RktBlk><tr><td><span>f</span>(<tr><td><span>&nbsp;&nbsp;</span><a href=/a>a</a>)</table>",
            plain,
        ),
        // FPDoc.
        ("<table><tr><td><p><tt>f(</tt></p><tr><td><p><tt>&nbsp;&nbsp;<a href=/a>a</a>)</tt></p></table>", plain),
        // TypeDoc.
        ("<div class=tsd-signature><span>f</span>(<br>&nbsp; <a href=#a>a</a>)</div>", plain),
        // Quarto.
        ("<pre><a class=code-annotation-anchor>1</a>f(\n  a)</pre>", plain),
        // nbconvert.
        ("<div class='highlight hl-python'><pre>a</pre></div>", "```python\na\n```"),
        // MediaWiki.
        ("<div><span class='mw-geshi cpp'>f(<br>&nbsp; a)</span></div>", "```cpp\nf(\n  a)\n```"),
        ("<p>Call <span class='mw-geshi cpp'>f</span> once", "Call f once"),
    ]);
}

#[test]
fn a_diff_has_the_signs_that_its_classes_draw() {
    let diff = "```\n- -a\n+ b\n  c\n```";
    assert_markdown(&[
        (
            "<pre><div class='ec-line del'><div>-a</div></div><div class='ec-line ins'>b</div><div class=ec-line>c</div></pre>",
            diff,
        ),
        ("<pre><span class='line diff remove'>-a</span>\n<span class='line diff add'>b</span>\nc</pre>", diff),
    ]);
}

#[test]
fn a_task_has_its_state() {
    let tasks = "- [x] a\n- [ ] b";
    assert_markdown(&[
        (
            "<ul><li><label> <input type=checkbox checked></label> a<li><label><input type=checkbox>b</label></ul>",
            tasks,
        ),
        ("<ul><li> <p><input type=checkbox checked>a<li><p><input type=checkbox>b</ul>", tasks),
        ("<ul><li><p><i class='fa fa-check-square-o'></i> a<li><p><i class='fa fa-square-o'></i> b</ul>", tasks),
        ("<ul><li><p>a <input type=checkbox></ul>", "- a"),
    ]);
}

#[test]
fn a_grid_of_javadoc_is_a_table() {
    let grid = |cells: &str| format!("<div class='summary-table two-column-summary'>{cells}</div>");
    let cells = "<div>Field</div> <div>Use</div> <div>a</div> <div>&nbsp;</div> <div>b</div> <div><div>c</div></div>";
    assert_markdown(&[
        (&format!("<table><tr><th>x<th>y<tr><td>z<td>{}", grid("<div>a</div>")), "x\ty\n\nz\n\n| a |\n| --- |"),
        (&grid(cells), "| Field | Use |\n| --- | --- |\n| a | |\n| b | c |"),
        (&grid(&format!("<div>a</div>{}", grid("<div>b</div><div>c</div>"))), "a\n\n| b | c |\n| --- | --- |"),
    ]);
}

#[test]
fn a_list_for_layout_is_paragraphs() {
    assert_markdown(&[
        ("<ul><li><h3>a</h3><p>b<p>c<p>d</ul>", "### a\n\nb\n\nc\n\nd"),
        ("<ul><li><h3>a</h3><p>b</ul>", "- ### a\n\n  b"),
    ]);
}

#[test]
fn tex_is_not_escaped() {
    for tex in
        [r"\(a_{1} * b<c\)", r"\[ x[i](y) \\ \{z\}_* \]", r"$$ a \, b_* $$", r"$a^*_{i}$", r"\begin{a*}_x\\\end{a*}"]
    {
        let html = format!("<p>*a* {} _b_", tex.replace('<', "&lt;"));
        assert_markdown(&[(&html, &format!(r"\*a\* {tex} \_b\_"))]);
    }
    assert_markdown(&[
        (r"<p>$$<br>a_{1} \\<br>- b^*<br>$$<br>*c*", "$$ a_{1} \\\\ - b^* $$\n\\*c\\*"),
        (r"<span class='math inline'>a_{*}</span>", "a_{*}"),
        (r"<table><tr><td>\(a_{1}\)<td>b</table>", "| \\(a_{1}\\) | b |\n| --- | --- |"),
        ("<p>$5 *or* $6", r"$5 \*or\* $6"),
        ("<p>$[a](//b.test)$ $&lt;img src=x>$", r"$[a]\(//b.test)$ $\<img src=x>$"),
        ("<mjx-math aria-hidden=true>y</mjx-math><mjx-assistive-mml><math><mi>y</mi></math>", "y"),
        ("<img class=latex alt='a_{1}' src=/a>", "$a_{1}$"),
        ("<span class=MathJax><nobr>x2</nobr></span><script type=math/tex>x^2</script>", "$x^2$"),
        (
            "<span class=mwe-math-mathml-inline style='display: none;'><math alttext=x^2><mi>x</mi></math></span>\
             <img class=mwe-math-fallback-image-inline alt=x^2 src=/a>",
            "$x^2$",
        ),
    ]);
}

#[test]
fn a_table_for_layout_is_paragraphs() {
    assert_markdown(&[
        ("<table><tr><td><img src=s.gif><td>a<tr><td>&nbsp;<td>b</table>", "a\n\nb"),
        ("<table width=100%><tr><td>a<td>b</table>", "a\tb"),
        ("<table><tr><td rowspan=2><img alt=a><th>b<tr><td><p>c</table>", "a\tb\n\nc"),
        ("<table><tr><td>a<td><p>b<p>c</table>", "a\n\nb\n\nc"),
        ("<table><tr><td class=avatar>a<td>b<tr><td>c<td>d</table>", "a\tb\n\nc\td"),
        ("<table><tr><td>a<td>b<tr><td colspan=2>c<tr><td>d<td>e<tr><td colspan=2>f</table>", "a\tb\n\nc\n\nd\te\n\nf"),
        ("<table width=100%><tr><td>a<td>b<tr><td>c<td></table>", "| a | b |\n| --- | --- |\n| c | |"),
    ]);
}

#[test]
fn replies_keep_their_depth() {
    let thread = "a\n\n> b\n\n> > c\n\nd";
    let posts = [(0, 'a'), (1, 'b'), (2, 'c'), (0, 'd')];
    let rows = posts.map(|(depth, text)| format!("<table><tr><td class=ind indent={depth}><td>{text}</table>"));
    let spaced =
        posts.map(|(depth, text)| format!("<table><tr><td class=ind><img width={}><td>{text}</table>", 40 * depth));
    let flat = posts.map(|(depth, text)| format!("<div class=comment data-depth={depth}>{text}</div>"));
    assert_markdown(&[
        (&rows.concat(), thread),
        (&spaced.concat(), thread),
        (&flat.concat(), thread),
        (&flat.concat().replace("data-depth=", "style=margin-left:1"), thread),
        ("<div class=comment>a<div class=child><div class=comment>b<div class=comment>c", "a\n\n> b\n>\n> > c"),
        ("<ul><li><div class=comment>a<ul><li><div class=comment>b", "- a\n  - b"),
        ("<div class=comment><div class=comment>a", "a"),
    ]);
}

#[test]
fn controls_are_not_content() {
    assert_markdown(&[
        ("<h2>a<span class=mw-editsection>[<a href=/w>Bearbeiten</a>]</span></h2>", "## a"),
        ("<h2>a<a class=headerlink href=#a>&#xf0c1;</a></h2>", "## a"),
        ("<h2>a <span>[<a href='/w?action=edit'>edit</a>]</span></h2>", "## a"),
        ("<p>a<p><a href=https://code.test/a/edit/main/b.md>Improve this page</a>", "a"),
        ("<a href='/w?action=edit&redlink=1'>a</a>", "[a](https://example.com/w?action=edit&redlink=1)"),
        ("<h2>a</h2><a href=#a><svg></svg><span class=sr-only>Section titled a</span></a>", "## a"),
        ("<div><div><button>Kopieren</button></div><pre>a</pre></div>", "```\na\n```"),
        ("<p><code>a</code><button>Copy to clipboard</button> <span class=copy-btn>Copy</span>", "`a`"),
        ("<pre><div><div>sh<button>Copy</button></div><code class=language-sh>a</code></div></pre>", "```sh\na\n```"),
        ("<p class=copy>a <button class=copy>SAVE10</button> <span class=copy-code>b</span>", "a SAVE10 b"),
        ("<p>a <span class=tooltip>b<span class=tooltiptext>x</span></span> c", "a b c"),
        ("<p>a <span class=term>b<span class=tooltip>x</span></span> c", "a b c"),
        ("<p>a <button>b</button><span role=tooltip>x</span> c<span popover>y</span>", "a b c"),
        ("<p>a <span class=tooltip><b></b>b<span class=tip>x</span></span> c<span class=tooltip>y</span>", "a b c"),
        ("<p>a <span aria-describedby=t>b</span><span id=t>x</span> c <span class=copied>Copied!</span>", "a b c"),
        (
            "<h2>a <a href=/e/3>Edit</a></h2><p><a href=/x>Edit this page</a><p><a href=/edit>edit</a>",
            "## a\n\n[edit](https://example.com/edit)",
        ),
        ("<h2>a <small><a href=# class=summary_toggle>collapse</a></small></h2>", "## a"),
        ("<p><a href=/cmd/edit/>edit</a>", "[edit](https://example.com/cmd/edit/)"),
        ("<h2><a href=#e>Edit this page</a></h2>", "## Edit this page"),
        ("<h2><a href=# class=toggle>a</a></h2>", "## a"),
        ("<p>a<span class=method-click-advice>click</span><p><a href=/p/edit/dev/b.c>Edit</a>", "a"),
        ("<p class='shortcomment cmt'>a</p><div class=fullcomment>a b</div><p class='shortcomment cmt'>c", "a b\n\nc"),
        ("<p>a <span class=tooltip title=x>b</span> <span class=tooltip>c</span>", "a b c"),
    ]);
}

#[test]
fn a_sentence_keeps_the_control_that_it_speaks_of() {
    assert_markdown(&[
        ("<p>press <button>Copy</button> in its row", "press Copy in its row"),
        ("<p>click <span class=edit-button>Edit</span>.", "click Edit."),
        ("<p>open <a class=edit-link href=/s>it</a> later", "open [it](https://example.com/s) later"),
        ("<p>by Ann <a class=edit-link href=/s>Edit</a> | news", "by Ann | news"),
        ("<p><abbr>API<span class=tip>x</span></abbr>", "API"),
        ("<p><b>Warning: <span class=tip>back up</span></b>", "**Warning: back up**"),
    ]);
}

#[test]
fn hidden_text_is_dropped() {
    for attribute in [
        "hidden",
        "style='DISPLAY : None !important'",
        "style='color:red;visibility:hidden'",
        "style='font-size:0'",
        "style='font-size: 0.0em'",
        "style='font-size:1px'",
        "style='opacity:0'",
        "style='OPACITY:0'",
        "style='position:absolute;left:-9999px'",
        "style='height:0;overflow:hidden'",
        "style='color:#fff;background:#FFF'",
    ] {
        for tag in ["p", "div", "span", "a", "h2", "pre", "li", "x-y"] {
            assert_markdown(&[(&format!("<div>a</div><{tag} {attribute}>x <b>y</b></{tag}>"), "a")]);
        }
    }
    assert_markdown(&[
        ("<table><tr><th>a<th hidden>x<th>b<tr hidden><td>y<td>z</table>", "| a | b |\n| --- | --- |"),
        ("<div style='font-size:0'>x<p style='font-size:14px'>a</div>", "a"),
        ("<div role=tabpanel>a<p hidden>x</div>", "a"),
    ]);
}

#[test]
fn what_a_click_or_a_script_shows_is_kept() {
    assert_markdown(&[
        ("<div role=tabpanel hidden>a</div><div class='tab-pane fade' style='display:none'>b</div>", "a\n\nb"),
        ("<div class=faqItem><h3>a</h3><div hidden>b</div></div>", "### a\n\nb"),
        ("<h3><button>a</button></h3><div hidden>b</div>", "### a\n\nb"),
        ("<button aria-controls=x>a</button><p>b<p id=x hidden>c<p id=y hidden>x", "a\n\nb\n\nc"),
        ("<div class=sp-head>a</div><div class=sp-body hidden>b</div><div class=ad-body hidden>x</div>", "a\n\nb"),
        ("<div><button>a</button><button>b</button><pre>c</pre><pre hidden>d", "a b\n\n```\nc\n```\n\n```\nd\n```"),
        ("<div><p><button>a</button><button>b</button></p><div>c</div><div hidden>x", "a b\n\nc"),
        ("<div class=comment-head>a</div><div class=comment-body hidden>x", "a"),
        ("<p hidden=until-found>a<div hidden id=S:3>b</div>", "a\n\nb"),
        ("<p style='display:none;display:block'>a<p style='opacity:0;transform:scale(0)'>b", "a\n\nb"),
        ("<div style='display:none'><h1>a</h1><p>b</div>", "# a\n\nb"),
    ]);
}

#[test]
fn a_diagram_keeps_its_text() {
    assert_markdown(&[
        // Mermaid.
        (
            "<svg><style>.a{}</style><g><foreignObject><div><span><p>a<br>b</p></span></div></foreignObject></g>\
             <text><tspan x=0>c</tspan><tspan x=0>d</tspan><tspan>e</tspan></text></svg>",
            "```\na b\nc de\n```",
        ),
        // Graphviz.
        (
            "<svg><title>t</title><g><title>a</title><text>a</text></g><g><title>a&#45;&gt;b</title></g>\
             <g><title>b</title><text>b</text></g></svg>",
            "```\nt\na\nb\na -> b\n```",
        ),
        ("<svg><switch><foreignObject><div>ab</div></foreignObject><text>a...</text></switch></svg>", "```\nab\n```"),
        ("a<svg><title>x</title><text>bc</text></svg>d", "a bc d"),
    ]);
}

#[test]
fn a_link_that_is_an_icon_keeps_its_name() {
    let link = "a [b](https://example.com/b)";
    assert_markdown(&[
        ("a<a href=/b aria-label=b title=x><svg><path/></svg></a>", link),
        ("a<a href=/b title=b></a>", link),
        ("a<a href=/b><svg><title>b</title></svg></a>", link),
        ("a <a href=/b title=x>b</a><a href=#top title=x><i></i></a>", link),
        (
            "<table><tr><th>a<th>b<tr><td>c<td><a href=/d title=d><i></i></a></table>",
            "| a | b |\n| --- | --- |\n| c | [d](https://example.com/d) |",
        ),
    ]);
}

#[test]
fn a_number_in_the_color_of_line_numbers_goes_only_at_the_start_of_a_line() {
    let number = |text| format!("<span style='color: #008080;'>{text}</span>");
    let code = format!("<pre>{} <b>if</b> a:\n{}   b = {}</pre>", number(" 9"), number("10"), number("11"));
    assert_markdown(&[
        (&format!("<div class=cnblogs_code>{code}</div>"), "```\nif a:\n  b = 11\n```"),
        (&code, "```\n 9 if a:\n10   b = 11\n```"),
    ]);
}

#[test]
fn a_box_of_asciidoctor_is_named_by_its_icon() {
    let page = |icon| {
        format!(
            "<div class='admonitionblock warning'>\n<table>\n<tr>\n<td class=icon>\n{icon}\n</td>\n\
             <td class=content>\nIt erases the disk.\n</td>\n</tr>\n</table>\n</div>"
        )
    };
    assert_markdown(&[
        (&page("<i class='fa icon-warning' title=Warning></i>"), "**Warning**\n\nIt erases the disk."),
        (&page("<i hidden title=Warning></i>"), "It erases the disk."),
        (&page("<div class=title>Warning</div>"), "Warning\n\nIt erases the disk."),
    ]);
}

#[test]
fn code_that_is_not_in_a_plain_pre_keeps_its_lines() {
    assert_markdown(&[
        // Scribble's signature.
        (
            "<table class='boxed RBoxed'><tr><td><blockquote><div><p>struct</div><table><tr><td>(struct<td>&nbsp;\
             <td>tide</table></blockquote><tr><td>&nbsp;&nbsp;#:transparent)</table>",
            "```\nstruct\n(struct tide\n  #:transparent)\n```",
        ),
        ("<span class='pre defaults'>\n.FONT  roman\n.QUAD  left\n</span>", "```\n.FONT  roman\n.QUAD  left\n```"),
        ("<p>Use <code><span class=pre>a</span> <span class=pre>b</span></code>.", "Use `a b`."),
        ("<p>Use <span class=pre>a\nb</span> here.", "Use a b here."),
        // Nim.
        (
            "<pre>{.a, <span><span class='Other pragmadots'>...</span></span><span>b</span>.}</pre>",
            "```\n{.a, b.}\n```",
        ),
    ]);
}

#[test]
fn of_the_words_for_each_system_the_default_is_shown() {
    let cases = "<span hidden id=MAC1>Command</span><span hidden id=default1>Ctrl</span>";
    assert_markdown(&[
        (&format!("Press <span id=swln1 class=switchinline>{cases}</span>+F2."), "Press Ctrl+F2."),
        (&format!("Press <span class=switcher>{cases}</span>+F2."), "Press +F2."),
    ]);
}

#[test]
fn a_path_through_menus_keeps_its_arrows() {
    assert_markdown(&[("<b>File</b>&#160;<i class='fa fa-angle-right caret'></i> <b>Save</b>", "**File** › **Save**")]);
}
