//! Runs the product's own page reader for `train.py`, so that training sees the features that the product computes.

mod labels;

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::{env, fs};

use asp_mcp_inspector::internal::extraction::{self, Example, Extractor};
use serde_json::{Map, json};

const USAGE: &str = "\
usage: extraction COMMAND [MODEL FILE...]

Each command but `explain` prints a line of JSON, for each HTML file if it takes any.

  names     the features of the first pass, the features of both, and the rules
  examples  for each block its letters, its path, its words, how many are in FILE.txt, and whether it is scored;
            then the features of the first pass, as `features` gives them. It ignores MODEL.
  features  a number of bytes, which follow the line: the features of each block that is scored.
            Then the summary that the genre is told by, in the same way.
  read      the main content
  ablate    the main content without each rule that changes it
  explain   the kind of page, then a line for each block: kept or not, its score, and the rule that decided it";

fn main() -> io::Result<()> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let mut out = BufWriter::new(io::stdout().lock());
    match &arguments[..] {
        [command] if command == "names" => {
            let [first, both] = extraction::feature_names();
            writeln!(out, "{}", json!([first, both, extraction::rule_names()]))?;
        }
        [command, model, files @ ..] => {
            let model = fs::read(model)?;
            for file in files {
                run(command, Path::new(file), &model, &mut out)?;
            }
        }
        _ => return Err(io::Error::other(USAGE)),
    }
    out.flush()
}

fn run(command: &str, file: &Path, model: &[u8], out: &mut impl Write) -> io::Result<()> {
    let html = &fs::read_to_string(file)?;
    match command {
        "examples" => examples(html, &fs::read_to_string(file.with_extension("txt"))?, out),
        "features" => {
            let (examples, summary) = extraction::examples(html, Some(model));
            features(&examples, out)?;
            writeln!(out, "{}", summary.len())?;
            out.write_all(&summary)
        }
        "read" => writeln!(out, "{}", json!(read(html, model, None))),
        "ablate" => {
            let rules = extraction::deciding_rules(html, model).into_iter();
            let texts: Map<_, _> = rules.map(|rule| (rule.into(), read(html, model, Some(rule)).into())).collect();
            writeln!(out, "{}", json!(texts))
        }
        "explain" => explain(html, model, out),
        _ => Err(io::Error::other(USAGE)),
    }
}

fn read(html: &str, model: &[u8], skipped_rule: Option<&str>) -> String {
    extraction::read(html, Extractor { model, skipped_rule })
}

fn examples(html: &str, reference: &str, out: &mut impl Write) -> io::Result<()> {
    let (examples, _) = extraction::examples(html, None);
    let texts: Vec<_> = examples.iter().map(|block| block.text.to_lowercase()).collect();
    let labels = labels::label(&texts, &reference.to_lowercase());
    let describe = |at: usize| {
        let letters: String = labels::words(&texts[at]).collect();
        (letters, examples[at].path, labels[at].words, labels[at].matched, !examples[at].features.is_empty())
    };
    serde_json::to_writer(&mut *out, &(0..examples.len()).map(describe).collect::<Vec<_>>())?;
    writeln!(out)?;
    features(&examples, out)
}

fn features(examples: &[Example], out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", examples.iter().map(|example| example.features.len()).sum::<usize>())?;
    examples.iter().try_for_each(|example| out.write_all(&example.features))
}

fn explain(html: &str, model: &[u8], out: &mut impl Write) -> io::Result<()> {
    let (kind, verdicts) = extraction::explain(html, model);
    writeln!(out, "kind of page: {kind}")?;
    for verdict in verdicts {
        let choice = if verdict.is_kept { "keep" } else { "drop" };
        let reason = verdict.rule.unwrap_or("score");
        writeln!(out, "{choice} {:.2} {reason:30} {:.100}", verdict.score, verdict.text)?;
    }
    Ok(())
}
