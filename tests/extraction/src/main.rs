//! Runs the product's own page reader for `train.py`, so that training sees the features that the product computes.
//!
//! - `extraction blocks FILE...` prints a line of JSON for each HTML file: the number of features, and the text and
//!   the path of each block. The features follow the line as bytes, feature by feature.
//! - `extraction read MODEL FILE...` prints a line of JSON for each: its main content, and the microseconds it took.

use std::io::{self, BufWriter, Write};
use std::time::Instant;
use std::{env, fs};

use asp_mcp_inspector::internal::extraction::layout::Layout;
use asp_mcp_inspector::internal::extraction::select::{blocks::Blocks, outline::Outline, survey::Survey};
use asp_mcp_inspector::internal::extraction::{Mode, Url, dom, metadata, read_html};
use serde_json::json;

fn main() -> io::Result<()> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let mut out = BufWriter::new(io::stdout().lock());
    match &arguments[..] {
        [command, files @ ..] if command == "blocks" => {
            files.iter().try_for_each(|file| blocks(&fs::read_to_string(file)?, &mut out))?;
        }
        [command, model, files @ ..] if command == "read" => {
            let model = fs::read(model)?;
            files.iter().try_for_each(|file| read(&fs::read_to_string(file)?, &model, &mut out))?;
        }
        _ => return Err(io::Error::other("usage: extraction blocks FILE... | extraction read MODEL FILE...")),
    }
    out.flush()
}

fn blocks(html: &str, out: &mut impl Write) -> io::Result<()> {
    let layout = Layout::new(dom::parse(html));
    let Some(blocks) = Blocks::new(&layout, usize::MAX) else { return writeln!(out, "[0, []]") };
    let outline = Outline::new(&layout.dom, blocks);
    let title = metadata::title(&layout).unwrap_or_default();
    let columns = Survey::new(&layout.dom, &title, &outline).features(&layout.dom);
    let blocks = outline.blocks.list.iter().enumerate();
    let blocks: Vec<_> = blocks.map(|(at, block)| (outline.blocks.text(block), outline.home(at).path)).collect();
    writeln!(out, "{}", json!([columns.count(), blocks]))?;
    (0..columns.count()).try_for_each(|feature| out.write_all(&columns.column(feature)[..columns.blocks()]))
}

fn read(html: &str, model: &[u8], out: &mut impl Write) -> io::Result<()> {
    let url = Url::parse("https://example.com/page").map_err(|error| io::Error::other(error.to_string()))?;
    let started = Instant::now();
    let page = read_html(dom::parse(html), html.len(), &url, Mode::Main, model);
    let microseconds = started.elapsed().as_micros();
    writeln!(out, "{}", json!([page.text, microseconds]))
}
