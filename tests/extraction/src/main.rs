//! Runs the product's own page reader for `train.py`, so that training sees the features that the product computes.
//!
//! - `extraction blocks FILE...` prints a line of JSON for each HTML file: the number of features, and the text and
//!   the path of each block. The features follow the line as bytes, block by block.
//! - `extraction read MODEL FILE...` prints a line of JSON for each: its main content, and the microseconds it took.

use std::io::{self, BufWriter, Write};
use std::time::Instant;
use std::{env, fs};

use asp_mcp_inspector::internal::extraction;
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
    let examples = extraction::examples(html);
    let count = examples.first().map_or(0, |example| example.features.len());
    let blocks: Vec<_> = examples.iter().map(|example| (&example.text, example.path)).collect();
    writeln!(out, "{}", json!([count, blocks]))?;
    examples.iter().try_for_each(|example| out.write_all(&example.features))
}

fn read(html: &str, model: &[u8], out: &mut impl Write) -> io::Result<()> {
    let started = Instant::now();
    let text = extraction::read(html, extraction::Extractor { model });
    writeln!(out, "{}", json!([text, started.elapsed().as_micros()]))
}
