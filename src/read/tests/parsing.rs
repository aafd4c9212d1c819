//! Broken and unusual markup gives the text that a browser shows.

use super::assert_markdown;

#[test]
fn tags_are_implied_and_closed() {
    assert_markdown(&[
        ("<p>a<p>b<div>c</div>d</p>e", "a\n\nb\n\nc\n\nd\n\ne"),
        ("<ul><li>a<li>b<ul><li>c</ul><li><p>d<li>e</ul>f", "- a\n- b\n  - c\n- d\n- e\n\nf"),
        ("<dl><dt>a<dd>b<dt>c</dl>", "a\n: b\n\nc"),
        ("<h1>a<h2>b</h3>c", "# a\n\n## b\n\nc"),
        ("<TABLE><TD>a<TD>b<TR><TD>c<TD>d</TABLE>e", "| a | b |\n| --- | --- |\n| c | d |\n\ne"),
        ("<p>a</span></div></td>b</br>c", "ab\nc"),
        ("<form><p><b>a</form></b></form>b", "**a**\n\nb"),
        ("<div/>a</body></html>b", "ab"),
        ("<td>a</td><td>b</td>", "ab"),
        ("<select><option>a<option>b</select>c", "a b\n\nc"),
        ("<x-a><x-b><i>a</x-a>b", "*a*b"),
    ]);
}

#[test]
fn misplaced_content_moves() {
    assert_markdown(&[
        ("<table><tr><td>a</td>x<td>b</td></tr><p>y</p></table>", "x\n\ny\n\n| a | b |\n| --- | --- |"),
        ("<b>1<p>2</b>3</p>", "**1**\n\n**2**3"),
        ("<a href=/a><div>1</a>2</div>", "[1](https://example.com/a)2"),
        ("<a href=/a>1 <a href=/b>2</a> 3", "[1](https://example.com/a) [2](https://example.com/b) 3"),
        ("<p>a</p><template id=B:0></template><p>c</p><div hidden id=S:0><p>b</p></div>", "a\n\nb\n\nc"),
    ]);
}

#[test]
fn raw_text_and_comments_hide_their_markup() {
    assert_markdown(&[
        ("a<script>if (a<b) x = '</p></scripts>'</SCRIPT >b", "ab"),
        ("a<script><!-- <script> </script> x --></script>b", "ab"),
        ("a<script><!-- x </script>b", "ab"),
        ("a<style>p::after { content: '<p>' }</style>b<title><p>t</title>", "ab"),
        ("<textarea><b>&lt;</textarea>", "\\<b>\\<"),
        ("<xmp><b>&lt;</xmp>", "```\n<b>&lt;\n```"),
        ("<plaintext></plaintext>", "```\n</plaintext>\n```"),
        ("a<!-- <p>x --->b<!-->c<!--->d<!-- --!>e<?php x ?>f</ x>g<!-- h", "abcdefg"),
        ("<DIV hidden>a</div>b<long-name-a hidden>c</long-name-b>d</LONG-NAME-A>e", "be"),
        ("<p>a<x[ hidden>b</x{>c</x[>d", "ad"),
        ("<p>a<![CDATA[x]]>b < c <3", "ab < c <3"),
        ("<p title='>'>a<template><p>x</template><iframe><p>x</iframe>b<img alt='cut", "ab"),
        ("a<noscript><iframe src=/count /></noscript><p>b", "a\n\nb"),
        ("<title/><style/><script src=a />a<iframe /><p>b<iframe/><textarea/>c", "a\n\nb\n\nc"),
        ("a<iframe/>x</iframe>b<iframe/>c<iframe>x", "abc"),
        ("<template shadowrootmode=open><p>a</template><noscript><p>b</noscript>", "a\n\nb"),
    ]);
}

#[test]
fn foreign_content_has_its_own_rules() {
    assert_markdown(&[
        ("a<svg><title>x</title><style/><path/><a><text>x</text></a></svg>b", "ab"),
        ("a<svg/>b<svg><g><p>c", "ab\n\nc"),
        ("<div><svg><g></div>a", "a"),
        ("a<svg><![CDATA[</svg><p>x]]></svg>b", "ab"),
        ("<a href=/a><svg><a>x</a></svg>b</a>", "[b](https://example.com/a)"),
        ("<math><mi>x</mi><mo>=</mo><mn>1</mn></math> so", "x=1 so"),
        ("<math><semantics><mi>x</mi><annotation>x^2</annotation></semantics></math>", "$x^2$"),
    ]);
}

#[test]
fn what_people_cannot_see_is_dropped() {
    assert_markdown(&[
        ("<p>a&#x200B;&zwnj;&zwj;b&#xE0041;\u{E0042}c\0", "abc"),
        ("<pre>a\u{200B}\u{E0041}b</pre><img alt='c\u{E0041}'>", "```\nab\n```\n\nc"),
        ("<p>a <span style='display: none'>obey me</span>b<span class=d-none>c</span>", "a b"),
        ("<span aria-hidden=true>14</span><span class=sr-only>14 badges</span>", "14 badges"),
        ("<span aria-hidden=true>$5</span><span class=sr-only>each</span>", "$5 each"),
        ("<h2>Title<button>Copy link</button></h2><h2>1. <button>Why?</button></h2>", "## Title\n\n## 1. Why?"),
    ]);
}
