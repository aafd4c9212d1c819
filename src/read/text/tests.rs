use super::*;

/// Each section as its level, title, anchors and last line.
fn described(path: &str, text: &str) -> Vec<String> {
    let url = Url::parse(&format!("https://example.com/{path}")).unwrap();
    let describe = |section: &Section| {
        let last_line = text[section.range.clone()].lines().last().unwrap();
        format!("{} {} #{} … {last_line}", section.level, section.title, section.anchors.join(" #"))
    };
    read(Format::Text, text.into(), "text/plain", &url).sections.iter().map(describe).collect()
}

#[test]
fn markdown_has_the_anchors_of_a_code_host() {
    let text = "---\ntitle: x\n---\n# The [`Vec<T>`](v.md) *type* #\n\n```sh\n# comment\n```\n\n<a id=\"old\"></a>\n\n\
        ## Use {#how}\none\n\nUse\n---\ntwo\n#hashtag\n\n# C#\nend";
    let expected = [
        "1 The Vec<T> type #the-vect-type … #hashtag",
        "2 Use #how #old #use … one",
        "2 Use #use-1 … #hashtag",
        "1 C# #c … end",
    ];
    assert_eq!(described("README.md", text), expected);
    assert_eq!(described("README.md", &text.replace('\n', "\r\n")), expected);
}

#[test]
fn underlines_rank_by_their_first_use() {
    let text = "=====\nTitle\n=====\n\n.. _label:\n\nPart\n~~~~\na\n\nSub\n---\nb\n\nNext\n~~~~\nc";
    assert_eq!(
        described("a.rst", text),
        ["1 Title #title … c", "2 Part #label #part … b", "3 Sub #sub … b", "2 Next #next … c"]
    );
}

#[test]
fn an_rfc_has_its_numbers() {
    let text = "   1.  Scope\n\n1.  Scope\n\n   a\n\n1.1.  Terms\n\n2. Add the salt.\n\nAppendix A.  Notes\n\n   c";
    assert_eq!(
        described("rfc1.txt", text),
        [
            "1 1. Scope #section-1 #1-scope … 2. Add the salt.",
            "2 1.1. Terms #section-1.1 #11-terms … 2. Add the salt.",
            "1 Appendix A. Notes #appendix-A #appendix-a-notes …    c",
        ]
    );
}

#[test]
fn comments_in_code_are_no_headings() {
    assert_eq!(described("a.py", "# Licence\n\n## Imports\n\nimport os"), [""; 0]);
    assert_eq!(described("llms.txt", "# Site\n\n## Docs\n\n- a").len(), 2);
}
