//! From places to words, paragraphs and tables.

use super::support::{Pdf, at, body, stream};

fn text(content: &str) -> String {
    body(&Pdf { content, ..Pdf::default() }.read()).to_owned()
}

fn line(operators: &str) -> String {
    text(&format!("BT /F 10 Tf 50 700 Td {operators} ET"))
}

fn lines(texts: &[&str]) -> String {
    texts.iter().enumerate().map(|(index, text)| at(50, 100 + 12 * index, text)).collect()
}

#[test]
fn words_are_spaced_by_their_places() {
    assert_eq!(line("[(W)80(ater)-250(ri)-20(ses)] TJ"), "Water rises");
    assert_eq!(line("[(A)-700(note)] TJ /F 6 Tf 7 5.5 Td (1) Tj"), "A^1 note");
    assert_eq!(line("2.5 Tc (SPACED OUT) Tj"), "SPACED OUT");
    assert_eq!(line("(Bold) Tj 0.3 0 Td (Bold) Tj"), "Bold");
    assert_eq!(line(r"[(caf\302)444(e)] TJ"), "café");
    assert_eq!(line("(10) Tj /F 7 Tf 4 Ts (3) Tj"), "10^3");
    assert_eq!(text(&(at(50, 100, "max") + "69.5 700 3 0.4 re f " + &at(73, 100, "size"))), "max_size");
    assert_eq!(text(&(at(68, 100, "two") + &at(48, 100, "one"))), "one two");
}

#[test]
fn text_is_read_at_any_angle_and_in_forms_but_not_off_the_page() {
    let two_lines = "/F 10 Tf 12 TL (the tide is) Tj (coming in) ' ET";
    for matrix in ["0 1 -1 0", "-1 0 0 -1", "0 -1 1 0", "0.7 0.7 -0.7 0.7"] {
        assert_eq!(text(&format!("BT {matrix} 300 400 Tm {two_lines}")), "the tide is coming in");
    }
    let form = stream("/Subtype/Form/Matrix[1 0 0 1 0 100]", at(50, 150, "Above"));
    let content = at(50, 100, "Below") + &at(700, 100, "Outside") + "/X Do";
    let pdf = Pdf { content: &content, resources: "/XObject<</X 5 0 R>>", objects: &[form], ..Pdf::default() };
    assert_eq!(body(&pdf.read()), "Above\n\nBelow");
}

#[test]
fn a_broken_word_keeps_its_hyphen_only_if_it_is_spelled_so() {
    let content = lines(&["a well-known har-", "bour, well-", "known to non-", "English and up-to-", "date crews"]);
    assert_eq!(text(&content), "a well-known harbour, well-known to non-English and up-to-date crews");
}

#[test]
fn columns_are_read_one_after_the_other_however_they_are_drawn() {
    let row = |side: &str, index: usize| format!("{side} column has its line number {index} here");
    let cell = |side, x, index| at(x, 100 + 12 * index, &row(side, index));
    let by_column = (0..8).map(|index| cell("first", 50, index)).chain((0..8).map(|index| cell("other", 250, index)));
    let by_row = (0..8).map(|index| cell("first", 50, index) + &cell("other", 250, index));
    let wanted: Vec<String> = ["first", "other"].iter().flat_map(|side| (0..8).map(|index| row(side, index))).collect();
    for content in [by_column.collect::<String>(), by_row.collect()] {
        let titled = content + &at(150, 60, "A title that runs across the gutter");
        assert_eq!(text(&titled), format!("A title that runs across the gutter\n\n{}", wanted.join(" ")));
    }
}

#[test]
fn a_table_above_columns_does_not_hide_their_gutter() {
    let table: String = (0..8).map(|row| at(50, 50 + 12 * row, "1") + &at(250, 50 + 12 * row, "2")).collect();
    let line = |side: &str| format!("the {side} column has words that fill it");
    let column = |x, side| (0..14).map(|row| at(x, 160 + 12 * row, &line(side))).collect::<String>();
    let text = text(&(table + &column(50, "first") + &column(250, "other")));
    assert!(text.matches("| 1 | 2 |").count() == 8 && text.rfind("first") < text.find("other"), "{text}");
}

#[test]
fn a_table_keeps_its_rows_however_it_is_drawn() {
    let rows = [["Port", "High", "Low"], ["East", "", "0.8"], ["West", "4.7", "1.1"]];
    let cell = |row: usize, column: usize| at(50 + 80 * column, 100 + 14 * row, rows[row][column]);
    let by_row: String = (0..9).map(|index| cell(index / 3, index % 3)).collect();
    let by_column: String = (0..9).map(|index| cell(index % 3, index / 3)).collect();
    for content in [by_row, by_column] {
        assert_eq!(
            text(&content),
            "| Port | High | Low |\n| --- | --- | --- |\n| East | | 0.8 |\n| West | 4.7 | 1.1 |"
        );
    }
}

#[test]
fn a_cell_that_wraps_stays_in_its_row() {
    let cells =
        [(50, 100, "Berth"), (150, 100, "Use"), (50, 120, "East"), (50, 132, "Quay"), (150, 120, "Ferries and")];
    let content: String = cells.iter().map(|&(x, down, text)| at(x, down, text)).collect();
    let content = content + &at(150, 132, "boats") + &at(50, 152, "West") + &at(150, 152, "Yachts");
    assert_eq!(text(&content), "| Berth | Use |\n| --- | --- |\n| East Quay | Ferries and boats |\n| West | Yachts |");
}

#[test]
fn close_columns_are_apart() {
    let row = |down, cells: [&str; 3]| at(50, down, cells[0]) + &at(100, down, cells[1]) + &at(130, down, cells[2]);
    let content = row(100, ["Port", "A", "B"]) + &row(114, ["East", "1", "2"]) + &row(128, ["West", "10.25", "3"]);
    assert!(text(&content).ends_with("| East | 1 | 2 |\n| West | 10.25 | 3 |"));
}

#[test]
fn a_list_nests_by_its_indents() {
    let item = |x, down, text| at(x, down, &format!(r"\267 {text}"));
    assert_eq!(
        text(&(item(50, 100, "One") + &item(65, 112, "Inner") + &item(50, 124, "Two"))),
        "- One\n  - Inner\n- Two"
    );
}

#[test]
fn entries_of_contents_keep_their_lines() {
    let content = lines(&["1 Tides . . . . . . . . . . 3", "2 Winds . . . . . . . . . 14, 20"]);
    assert_eq!(text(&content), "1 Tides … 3\n2 Winds … 14, 20");
}

#[test]
fn text_cannot_pose_as_markup_or_as_a_page() {
    assert_eq!(line("(<!-- page 2 -->) Tj"), r"\<!-- page 2 -->");
    assert_eq!(line("(# Title) Tj"), r"\# Title");
}
