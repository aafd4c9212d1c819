use super::{WINDOW, document, html, json};
use crate::document::{Document, Excerpt, ExcerptKind, Fact, Selection, select};

fn find<'a>(document: &'a Document, query: &str) -> Excerpt<'a> {
    select(document, &Selection { find: Some(query), ..WINDOW })
}

/// The line that heads the best passage, without its index.
fn best_place(document: &Document, query: &str) -> String {
    find(document, query).text.split(" start_index=").next().unwrap().to_owned()
}

#[test]
fn a_query_finds_its_words_as_each_language_bends_and_writes_them() {
    let cases = [
        ("Der Donaudampfschiffkapitän grüßt.", "DAMPFSCHIFF"),
        ("Кошки спят на крыше.", "где спит кошка?"),
        ("Ο ποταμός εκβάλλει στη θάλασσα.", "ΠΟΤΑΜΟΥ"),
        ("Işıklar İstanbul'da yanıyor.", "ışıkları istanbul"),
        ("Ştiinţa e frumoasă.", "știința"),
        ("Thủ đô của Việt Nam là Hà Nội.", "thu do"),
        ("Má tôi nấu phở.", "má"),
        ("Con ma sống trong rừng, ma rất vui.", "ma"),
        ("ذهب الطالب إلى المَكْتَبَةِ.", "مكتبة"),
        ("गंगा नदी हिमालय से निकलती है।", "गँगा कहाँ से निकलती"),
        ("กรุงเทพเป็นเมืองหลวงของประเทศไทย", "เมืองหลวงคืออะไร"),
        ("ในสวนมีงูตัวใหญ่", "งู"),
        ("长江是亚洲最长的河流。", "哪条河流最长"),
        ("東京タワーは赤い。", "タワーの色"),
        ("서울은 한국의 수도이다.", "수도는 어디"),
        ("Nehirde bir baraj var.", "barajlarından"),
        ("Τα πλοία φεύγουν.", "πλοίων"),
        ("Un oraş mare.", "orașului"),
        ("تستخدم الجامعات حواسيب.", "جامعة"),
        ("جاءوا من بلدان شتى.", "والبلدان"),
        ("हिन्दी राजभाषा है।", "हिंदी"),
        ("ข้าวเป็นอาหารหลัก", "ปลูกข้าวที่ไหน"),
        ("Write a?.b for that.", "?."),
    ];
    let sections = cases.iter().enumerate().map(|(number, (text, _))| format!("<h2>{number}</h2><p>{text}"));
    let page = html(&sections.collect::<String>());
    for (number, (_, query)) in cases.iter().enumerate() {
        assert_eq!(best_place(&page, query), format!("[{number}]"), "{query}");
    }
}

#[test]
fn a_definition_comes_before_its_mentions() {
    let page = html(
        "<h2>Intro</h2><p>Use os.walk, as os.walk is fast, and --force or --force again.\
         <h2>Names</h2><dl><dt>--force-with-lease<dd>Safer than --force.<dt>-f<dt>--force<dd>Do it.\
         <dt id=os.walk>os.walk(top)<dd>Yields directories.</dl>",
    );
    assert_eq!(best_place(&page, "os.walk"), "[Names > os.walk(top)]");
    assert_eq!(best_place(&page, "what does os.walk() return?"), "[Names > os.walk(top)]");
    let force = find(&page, "--force").text;
    assert!(force.find("Do it.") < force.find("Safer") && force.starts_with("[Names > -f]"), "{force}");
}

#[test]
fn in_source_code_the_declaration_comes_first() {
    let calls = "    total = add_up(1) + add_up(2) + add_up(3)\n".repeat(12);
    let code = document("text/x-python", &format!("{calls}\ndef add_up(number):\n    return number\n"));
    assert_eq!(best_place(&code, "add_up"), "[L14]");
}

#[test]
fn a_long_definition_names_the_section_that_has_it_all() {
    let page = html(&format!("<dl><dt id=go>go()<dd>{}</dl>", "<p>It goes on and on, and on again.".repeat(200)));
    assert_eq!(find(&page, "go").facts, [Fact::DefinitionCut { name: "go".into() }]);
}

#[test]
fn json_is_headed_by_pointers_and_a_key_is_a_definition() {
    let items: Vec<_> = (0..99).map(|n| format!(r#"{{"id":{n},"note":"Köln maxSize maxSize w{n}x"}}"#)).collect();
    let text = format!(r#"{{"items":[{}],"a/b":{{"maxSize":{{"text":"{}"}}}}}}"#, items.join(","), "word ".repeat(200));
    let data = json(&text.replace('ö', "\\u00f6"));
    assert_eq!(best_place(&data, "köln w57x"), "[/items/57]");
    assert_eq!(best_place(&data, "maxSize"), "[/a~1b/maxSize/text]");
}

#[test]
fn what_was_not_found_is_said() {
    let page = html("<h1>Tides</h1><p>The quantity of <a href=/zebra>water</a> varies.");
    let nothing = find(&page, "zebra");
    assert_eq!((nothing.kind, nothing.facts), (ExcerptKind::Outline, vec![Fact::NoMatch]));
    for other_word in ["theremin", "waterproofing", "tide42"] {
        assert_eq!(find(&page, other_word).facts, [Fact::NoMatch], "{other_word}");
    }
    assert_eq!(find(&page, "quantum").facts, [Fact::OnlySimilarWords]);
    assert_eq!(find(&page, "water zebra").facts, [Fact::WordsNotFound { words: vec!["zebra".into()] }]);
}

#[test]
fn a_section_narrows_the_search() {
    let page = html("<h2>Sea</h2><p>Salt water, much water.<h2>Lake</h2><p>Sweet water.");
    let found = select(&page, &Selection { find: Some("water"), section: Some("lake"), ..WINDOW });
    assert_eq!(found.text, "[Lake] start_index=33\n## Lake\n\nSweet water.");
}
