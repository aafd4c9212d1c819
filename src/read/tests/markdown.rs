//! What each kind of element becomes.

use super::assert_markdown;

#[test]
fn emphasis_hugs_its_words() {
    assert_markdown(&[
        ("<p>a<b> b </b>c <i></i><em>d <strong>e</strong></em> <del>f</del>", "a **b** c *d **e*** ~~f~~"),
        ("<b>a</b><b>b<b>c</b>d</b>", "**abcd**"),
        ("<b><p>a</p><p>b</p></b>", "**a**\n\n**b**"),
        ("<h2><b>a</b><br>b <a href='#a'>¶</a></h2><h3> </h3>c", "## a b\n\nc"),
        ("<p>a\n  b&nbsp;c<br>d<br><br>e<hr>f<hr>", "a b c\nd\n\ne\n\n---\n\nf"),
        ("<p>10<sup>2</sup> H<sub>2</sub>O 1<sup>st</sup> <q>a</q>", "10^2 H2O 1st “a”"),
        ("<ruby>漢<rt>かん</rt>字<rp>(</rp><rt>じ</rt><rp>)</rp></ruby>", "漢(かん)字(じ)"),
        ("<span>un</span><span >believable</span>", "unbelievable"),
        ("<span>Price</span><span>$5</span> <span>Hel</span><span>lo</span>", "Price $5 Hello"),
        ("<s>$98</s><span>9% off</span> <span class=a>Red</span><span class=b>wool</span>", "~~$98~~ 9% off Red wool"),
        (
            "<span class=cap>T</span><span class=b>he</span> <span class=a>東京</span><span class=b>都庁</span>",
            "The 東京都庁",
        ),
        ("<b>Why?</b>Because <span>5</span><span>G</span>", "**Why?** Because 5G"),
        ("<p style='white-space: pre-wrap'>a\nb\n\nc", "a\nb\n\nc"),
    ]);
}

#[test]
fn emphasis_that_touches_a_letter_has_its_punctuation_outside() {
    assert_markdown(&[
        ("<b>size=</b>40", "**size**=40"),
        ("<b>摘要：</b>潮汐", "**摘要**：潮汐"),
        ("<b>inet:</b><i>host</i>", "**inet**:*host*"),
        ("<i>dir</i><b>/share/</b>", "*dir*/**share/**"),
        ("a<b>,</b> b", "a, b"),
        ("<b>ที่นี่</b>ครับ", "**ที่นี่**ครับ"),
        ("基于<b>.NET</b>", "基于**.NET**"),
        ("<b>C++</b>11", "**C++**11"),
        ("<b>a:</b> b", "**a:** b"),
        ("<b><a href=/a>a.</a></b>b", "**[a.](https://example.com/a)**b"),
        ("was<s>$5</s>", "was~~$5~~"),
    ]);
}

#[test]
fn formulas_keep_their_meaning() {
    assert_markdown(&[
        ("2<sup>n</sup> 2<sup>n - 1</sup> a<sub>i</sub> b<sup>[1]</sup>", "2^n 2^(n - 1) a_i b[1]"),
        (r"<math alttext='\{a_1*b\}'><mi>a</mi></math> <script type=math/tex>e^x</script>", r"$\{a_1*b\}$ $e^x$"),
        ("<math><mfrac><mn>1</mn><msqrt><msup><mi>x</mi><mn>2</mn></msup></msqrt></mfrac></math>", "1/√(x^2)"),
        ("<table><td><math alttext='|x|'></math><td>b</table>", "| $\\|x\\|$ | b |\n| --- | --- |"),
    ]);
}

#[test]
fn mathml_keeps_its_value() {
    let row = |a, b| format!("<mtr><mtd><mn>{a}</mn></mtd> <mtd>{b}</mtd></mtr>");
    let matrix = format!("<mfenced open=[ close=]><mtable>{}{}</mtable></mfenced>", row(1, "2"), row(3, "4"));
    let equations = format!("<mtable>{}{}</mtable>", row(1, "<mo>=</mo>a"), row(2, "<mo>&lt;</mo>b"));
    let half = "<mfrac><mn>1</mn><mrow><mn>2</mn></mrow></mfrac>";
    for (mathml, expected) in [
        (&*matrix, "[1, 2; 3, 4]"),
        (&equations, "1=a; 2<b"),
        (&format!("<mn>2</mn>{half}<mo>+</mo>{half}<mi>c</mi>"), "2 1/2+(1/2)c"),
        ("<mroot><mrow><mi>x</mi><mo>+</mo><mn>1</mn></mrow><mn>3</mn></mroot>", "(x+1)^(1/3)"),
        ("<msup><mroot><mi>x</mi><mn>3</mn></mroot><mn>2</mn></msup><mi>y</mi>", "(x^(1/3))^2 y"),
        ("<munderover><mo>∑</mo><mn>1</mn><mi>n</mi></munderover><mi>sin</mi><mi>x</mi>", "∑_1^n sin x"),
        ("<mn>3</mn><mo>&#x2062;</mo><mn>1</mn><msup><mn>0</mn><mi>n</mi></msup>", "3·10^n"),
        (&format!("<mstyle>{half}</mstyle><msqrt><mn>-1</mn></msqrt>"), "(1/2)√(-1)"),
        ("<msup><mn>-1</mn><mi>n</mi></msup>", "(-1)^n"),
        ("<mfrac><mn>1</mn><mfenced open='' close=''><mtext>a+b</mtext></mfenced></mfrac>", "1/(a+b)"),
        ("<mfenced open=&lfloor; close=&rfloor; separators=|><mi>a</mi><mi>b</mi></mfenced>", "⌊a|b⌋"),
        ("<mtable><mtr><mtd>y</mtd><mtd>=</mtd><mtd>a</mtd></mtr><mtr><mtd/><mtd/><mtd>+b</mtd></mtr>", "y=a; +b"),
        ("<mover><mi>y</mi><mo>^</mo></mover>", "y\u{302}"),
        (&format!("<mn>2</mn><mo>&#x2064;</mo>{half}"), "2 1/2"),
        ("<mfenced><mfrac linethickness=0pt><mi>n</mi><mi>k</mi></mfrac></mfenced>", "(n atop k)"),
    ] {
        assert_markdown(&[(&format!("<math>{mathml}</math>"), expected)]);
    }
}

#[test]
fn a_formula_that_katex_only_drew_is_not_lost_in_silence() {
    let drawn = |html| format!("a <span class=katex><span class=katex-html aria-hidden=true>{html}</span></span>");
    assert_markdown(&[
        (&drawn("<span>n</span><span>=</span><span>42</span>"), "a n=42"),
        (&drawn("<span class=vlist><span>2</span><span>1</span></span>"), "a [formula]"),
    ]);
}

#[test]
fn a_cell_keeps_its_items_apart_and_says_what_its_box_shows() {
    let table = |cell| format!("<table><tr><td>a<td>{cell}<tr><td>b<td>c</table>");
    for (cell, expected) in [
        ("<ul><li>New York<li><li><b>Ohio</b><li></ul>too", "New York • **Ohio** too "),
        ("<input type=checkbox disabled checked>", "[x] "),
        ("<input type=checkbox disabled>", "[ ] "),
        ("<input type=checkbox>", ""),
        ("<input type=checkbox disabled checked hidden>", ""),
    ] {
        assert_markdown(&[(&table(cell), &format!("| a | {expected}|\n| --- | --- |\n| b | c |"))]);
    }
}

#[test]
fn lists_and_quotes_nest() {
    assert_markdown(&[
        ("<ol start=9><li>a<li>b<ol><li>c</ol><li value=20>d</ol>", "9. a\n10. b\n    1. c\n20. d"),
        ("<ol reversed><li>a<li>b</ol>", "2. a\n1. b"),
        ("<dl><dt>a<dd>b<dd>c<dt>d<dd></dd><dt>e<dd><p>f</dl>", "a\n: b\n: c\n\nd\n\ne\n\nf"),
        ("<ul><li><p>a<p>b<li><li>c</ul>", "- a\n\n  b\n- c"),
        ("<ul><li>a</li><ul><li>b</ul><li>c</ul>", "- a\n  - b\n- c"),
        ("<ul><li><input type=checkbox checked> a<li><input type=checkbox> b</ul>", "- [x] a\n- [ ] b"),
        ("a<blockquote><p>b<blockquote>c</blockquote><ul><li>d</ul></blockquote>", "a\n\n> b\n>\n> > c\n>\n> - d"),
        ("<ul><li>a<pre>b\n\n c </pre></ul>", "- a\n\n  ```\n  b\n\n   c \n  ```"),
    ]);
}

#[test]
fn code_is_exact() {
    assert_markdown(&[
        ("<pre>\n\ta  *b*\r\n\n&lt;c&gt;<br>d\n</pre>", "```\n\ta  *b*\n\n<c>\nd\n```"),
        ("<pre><code class='x language-c++'>a</code></pre>", "```c++\na\n```"),
        ("<div class=highlight-python><div><pre>a</pre></div></div>", "```python\na\n```"),
        ("<pre class='hljs go'><span class=line>a</span><span class=line> b</span></pre>", "```go\na\n b\n```"),
        ("<div><code>a\n  b</code></div><p><code>c\nd</code>", "```\na\n  b\n```\n\n`c d`"),
        ("<pre><code class=language-js>a;</code><code class=language-js>b;</code></pre>", "```js\na;\nb;\n```"),
        ("<pre><code class=n>a</code><code class=p>;</code></pre>", "```\na;\n```"),
        ("<h1>Module <span>io</span>&nbsp;<button>Copy item path</button></h1>", "# Module io"),
        ("<pre data-lang='`a'>```\n````</pre>", "`````\n```\n````\n`````"),
        ("<pre><div>a</div><div> b</div><button>Copy</button></pre>", "```\na\n b\n```"),
        ("<table><tr><td class=linenos><pre>1\n2</pre><td><pre>a\nb</pre></table>", "```\na\nb\n```"),
        ("<p><code>a_b *c*</code>, <code>`d`</code> <kbd>e</kbd>", "`a_b *c*`, `` `d` `` `e`"),
        ("<p><code>V&lt;<a href=/t>T</a>&gt;</code>", "`V<`[`T`](https://example.com/t)`>`"),
    ]);
}

#[test]
fn links_are_absolute_and_harmless() {
    assert_markdown(&[
        ("<a href='x?a=1&amp;b'>a</a>", "[a](https://example.com/dir/x?a=1&b)"),
        ("<base href=//cdn.test/b/><a href=../x>a</a>", "[a](https://cdn.test/x)"),
        ("<a href='javascript:x()'>a</a> <a href='data:,x'>b</a> <a href=#>c</a> <a>d</a><a href=/x></a>", "a b c d"),
        ("<a href='mailto:a b@c.test'>a</a>", "[a](mailto:a%20b@c.test)"),
        (
            "<a href='/a_(b)'>a</a> <a href='/a)|'>b</a>",
            "[a](https://example.com/a_(b)) [b](https://example.com/a%29%7C)",
        ),
        ("<p>Hi!<a href=/a>b](c) [d\\</a>", "Hi\\![b\\]\\(c) \\[d\\\\](https://example.com/a)"),
        ("<a href=/a><h3>a</h3><p>b</p></a>", "### [a](https://example.com/a)\n\nb"),
        ("<img src=a.png alt='a ]\nb'><img src=b.png alt=''>", "![a \\] b](https://example.com/dir/a.png)"),
        ("<img src='data:image/png;base64,AA' alt=a>", "a"),
        (
            "<pre><a href=/a>a</a> 1K\n<a href=/b>b</a> 2K</pre>",
            "[a](https://example.com/a) 1K\n[b](https://example.com/b) 2K",
        ),
        ("<a href=/a>a</a><a href=/b>b</a>", "[a](https://example.com/a) [b](https://example.com/b)"),
        ("<img srcset='/a 2x' alt=a><noscript><img src=/a alt=a></noscript>", "![a](https://example.com/a)"),
        ("<img class=emoji src=/a alt=🙂>", "🙂"),
        ("<img src='data:,' data-src=/a alt=a>", "![a](https://example.com/a)"),
    ]);
}

#[test]
fn tables_keep_their_columns() {
    assert_markdown(&[
        (
            "<table><caption>T</caption><tr><th colspan=2>a<th>b<tr><td rowspan=2>c<td>d<td>e<tr><td>f<td>g</table>",
            "T\n\n| a | | b |\n| --- | --- | --- |\n| c | d | e |\n| | f | g |",
        ),
        (
            "<table><tr><td>a|b<br>c<td><code>d|e</code><ul><li>f<li>g</ul></table>",
            "| a\\|b c | `d\\|e` • f • g |\n| --- | --- |",
        ),
        ("<table><tr><td colspan=999999999>a<tr><td>b<td>c</table>", "| a | |\n| --- | --- |\n| b | c |"),
        ("<table><tr><td><h1>a</h1><td><table><tr><td>b<td>c</table></table>", "# a\n\n| b | c |\n| --- | --- |"),
        ("<table><tr><td>a</table>", "a"),
        (
            "<table><tr><th>a<th>b<tr><td><pre>c|d</pre><td><svg><title>Yes</title></svg></table>",
            "| a | b |\n| --- | --- |\n| `c\\|d` | Yes |",
        ),
        (
            "<table><tr><th>a<th>b<tr><td><td><pre>c:\n  d|e</pre></table>",
            "| a | b |\n| --- | --- |\n| | `c:`<br>`  d\\|e` |",
        ),
        ("<table><tr><th>a<td><pre>b\n c</pre></table>", "a\n\n```\nb\n c\n```"),
    ]);
}

#[test]
fn headers_do_not_make_a_table_of_a_thread_or_a_page() {
    assert_markdown(&[
        (
            "<table><tr><th>Autor<th>Treść<tr><td><b>an</b><br>Posty: 2<td>3 maja 2009, 9:05<p>Czemu?</table>",
            "Autor\tTreść\n\n**an**\nPosty: 2\n\n3 maja 2009, 9:05\n\nCzemu?",
        ),
        (
            "<table><tr><th>By<th>Post<tr><td><b>an</b><br>Member<td class=postbody>Why?</table>",
            "By\tPost\n\n**an**\nMember\n\nWhy?",
        ),
        (
            "<table><tr><th colspan=2>Site<tr><td><b>Menu</b><br>Home<td><h2>Tides</h2>Low.</table>",
            "Site\n\n**Menu**\nHome\n\n## Tides\n\nLow.",
        ),
        (
            "<table><tr><th>Name<th>Use<tr><td><b>size</b><br>integer<td><p>In bytes.<p>Optional.</table>",
            "| Name | Use |\n| --- | --- |\n| **size** integer | In bytes. Optional. |",
        ),
        (
            "<table><tr><th>Speaker<th>Start<tr><td><b>An</b><br>Brest<td><p>9:05<p>Hall 2</table>",
            "| Speaker | Start |\n| --- | --- |\n| **An** Brest | 9:05 Hall 2 |",
        ),
    ]);
}

#[test]
fn the_names_of_attributes_count_in_any_case() {
    assert_markdown(&[
        ("<PRE CLASS='language-rust'>a</PRE>", "```rust\na\n```"),
        ("<p>a<DIV HIDDEN ROLE=tabpanel>b</DIV>", "a\n\nb"),
        ("<META PROPERTY=og:description CONTENT=Tides><DIV ID=app></DIV><SCRIPT SRC=a></SCRIPT>", "Tides"),
    ]);
}

#[test]
fn a_formula_between_shortcodes_is_not_escaped() {
    let formulas = r"[latex]a_{1} * \{b\}_*[/latex] and [itex]\,x^*_i*[/itex]";
    assert_markdown(&[(formulas, formulas), ("[math] *a* [b]*c*[/b]", r"[math] \*a\* [b]\*c\*[/b]")]);
}

#[test]
fn text_is_escaped_only_where_it_would_be_markup() {
    assert_markdown(&[
        (
            "<p>snake_case 2 * 3 a < b [1] C:\\dir #1 -5 1.5 AT&T a|b",
            "snake_case 2 * 3 a < b [1] C:\\dir #1 -5 1.5 AT&T a|b",
        ),
        ("<p># a<p>- b<p>1. c<p>&gt; d<p>---<p>~~~", "\\# a\n\n\\- b\n\n1\\. c\n\n\\> d\n\n\\---\n\n\\~\\~\\~"),
        ("<p>```<p>*a* _b_ [c](d) &lt;e&gt;<p>[f]: g", "\\`\\`\\`\n\n\\*a\\* \\_b\\_ [c]\\(d) \\<e>\n\n[f]\\: g"),
    ]);
}

#[test]
fn an_image_that_nothing_describes_is_written_unless_it_is_a_decoration() {
    assert_markdown(&[
        ("where <img src=/n.png> is odd", "where ![](https://example.com/n.png) is odd"),
        ("a <img src=/n.png alt=''> <img src=/n.png height=1> <img src=/n.png width=16> <img> b", "a b"),
        ("<a href=/a><img src=/n.png width=400></a>", "[![](https://example.com/n.png)](https://example.com/a)"),
        (
            "a <img src=/n.png style='width: 1px'> <img src=/n.png role=none> <a href=/a><b><img src=/n.png></b></a>",
            "a",
        ),
        ("<p>a<p><img src=/n.png alt=''>", "a\n\n![](https://example.com/n.png)"),
        ("<noscript><img src=/count></noscript><a href=/a><img src=/n.png></a>b", "b"),
    ]);
}

#[test]
fn a_link_in_a_superscript_ends_before_it_does() {
    assert_markdown(&[("tides<sup>3<span><a href=/n>a/b</a></span></sup>", "tides^(3[a/b](https://example.com/n))")]);
}

#[test]
fn a_short_row_of_a_layout_stays_on_one_line() {
    let long = "word ".repeat(70);
    assert_markdown(&[
        (
            "<table><tr><td colspan=2><h2>Members</h2><tr><td>void<td>Put (Ch)<tr><td>int<td>End ()</table>",
            "## Members\n\nvoid\tPut (Ch)\n\nint\tEnd ()",
        ),
        ("<div><table role=presentation><tr><td>a<td>b</table>c</div>d", "a\tb\n\nc\n\nd"),
        ("<table role=presentation><tr><td>a<td>b<br>c<tr><td>d<td><p>e</table>", "a\n\nb\nc\n\nd\n\ne"),
        (&format!("<table role=presentation><tr><td>a<td>{long}</table>"), &format!("a\n\n{}", long.trim())),
    ]);
}

#[test]
fn a_picture_in_code_gives_its_alt_text_unless_it_is_a_callout() {
    assert_markdown(&[(
        "<pre>(+ 1 2) <img alt='=&gt;' src=a.gif> 3<img alt=1 src=1.png><img alt='Copy it'></pre>",
        "```\n(+ 1 2) => 3\n```",
    )]);
}

#[test]
fn a_list_with_no_item_to_belong_to_is_not_indented() {
    assert_markdown(&[("<ul><ul><ul><li>a<li>b</ul></ul></ul>", "- a\n- b")]);
}
