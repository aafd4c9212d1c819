use super::*;

#[test]
fn what_surrounds_a_url_is_no_part_of_it() {
    for url in ["https://a.example/x?y=1#z", "https://a.example/wiki/Rust_(language)", "http://[::1]:8/it's"] {
        for line in [
            "URL\tHome",
            "3\tNode.js\tURL\t",
            "\"URL\",Home",
            "Home,URL",
            "URL, Home",
            "URL;\"Home; sweet\"",
            "URL,,",
            "| Home | URL |",
            "- URL",
            "* URL: the home page",
            "12. [see https://b.example](URL \"Home\") - good",
            "[URL](URL)",
            "[home]: <URL>",
            "- **URL**",
            "Home page: `URL`",
            "  'URL',",
            "\"=HYPERLINK(\"\"URL\"\",\"\"Home\"\")\"",
            "<a href=\"URL\">Home</a>",
        ] {
            assert_eq!(url_in_line(&line.replace("URL", url)).as_deref(), Ok(url), "{line}");
        }
    }
    assert_eq!(url_in_line("a.example,Home").as_deref(), Ok("a.example"));
    assert_eq!(url_in_line("\"a.example/a b,\"\"c\"\"\",d").as_deref(), Ok("a.example/a b,\"c\""));
}

#[test]
fn a_url_alone_stays_whole() {
    for url in [
        "a.example/wiki/Washington,_D.C.",
        "https://a.example/maps/@52.5,-13.4,15z",
        "https://a.example/?fields=name,size&ids[]=1|2",
        "https://a.example/w_100,h_200/a.jpg;jsessionid=1",
        "archive.example/2020/https://a.example/",
        "https://a.example/news/0,1518,17.html",
        "ftp://a.example",
        "user:password@a.example",
        "localhost:8080",
        "127.0.0.1/a",
        "[::1]:8080/a",
    ] {
        assert_eq!(url_in_line(url).as_deref(), Ok(url));
    }
}

#[test]
fn doubt_is_an_error() {
    for (line, error) in [
        ("https://a.example/a,Home", LineError::UnclearEnd(',')),
        ("1;https://a.example/1;2", LineError::UnclearEnd(';')),
        ("https://a.example/a,https://b.example/", LineError::UnclearEnd(',')),
        ("https://a.example/a Home", LineError::UnclearEnd(' ')),
        ("- Node.js tutorial", LineError::UnclearEnd(' ')),
        ("- https://a.example/a.", LineError::UnclearEnd('.')),
        ("https://a.example/17,2026-01-01", LineError::UnclearEnd(',')),
        ("https://a.example/17,200,0.5", LineError::UnclearEnd(',')),
        ("https://a.example/a,text/html", LineError::UnclearEnd(',')),
        ("https://a.example/a;N/A;7", LineError::UnclearEnd(';')),
        ("https://a.example/a,Why?", LineError::UnclearEnd(',')),
        ("https://a.example/a,+5", LineError::UnclearEnd(',')),
        ("- Docs (see https://a.example/a)", LineError::UnclearEnd(')')),
        ("- https://a.example/a<br>", LineError::UnclearEnd('<')),
        ("- https://a.example/a\\_b", LineError::UnclearEnd('\\')),
        ("- https://a.example/a—the home page", LineError::UnclearEnd('—')),
        ("1. https://a.example/a，首页", LineError::UnclearEnd('，')),
        ("- https://a.example/a:", LineError::UnclearEnd(':')),
        ("See https://a.example/a.", LineError::UnclearEnd('.')),
        ("https://a.example\thttps://b.example", LineError::SeveralUrls),
        ("https://a.example/caf\u{fffd}", LineError::NotUnicode),
        ("Home", LineError::NoUrl),
        ("Total\t3.5\t12:30\tme@a.example", LineError::NoUrl),
        ("- [README.md](docs/a.md)", LineError::NoUrl),
    ] {
        assert_eq!(url_in_line(line), Err(error), "{line}");
    }
}
