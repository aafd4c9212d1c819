//! `--help`, for the program and for each command.

use super::table::{Command, Program};

const WIDTH: usize = 80;

/// Fits a screen of 24 lines.
pub fn overview(program: &Program) -> String {
    let name = program.name;
    let mut text = format!("{}\nUsage: {name} [OPTIONS] [COMMAND]\n\n", program.summary);
    text += &columns(program.commands.iter().map(|command| (command.synopsis(), command.summary)).collect());
    text += &examples(program, program.examples);
    text + "\n" + &wrap(&format!("{} `COMMAND --help` has all options.", program.hint), 0)
}

pub fn for_command(program: &Program, command: &Command) -> String {
    let mut text = format!("Usage: {} [OPTIONS] {}\n\n", program.name, command.synopsis());
    text += &wrap(&format!("{}. {}", command.summary, command.about), 0);
    text += &examples(program, command.examples);
    for group in program.groups_of(command) {
        text += &format!("\n{}:\n", group.title);
        text += &columns(group.flags.iter().map(|flag| (flag.synopsis(), flag.help)).collect());
    }
    text
}

fn examples(program: &Program, examples: &[&str]) -> String {
    let lines: String = examples.iter().map(|example| format!("  {} {example}\n", program.name)).collect();
    if lines.is_empty() { lines } else { format!("\nExamples:\n{lines}") }
}

fn columns(rows: Vec<(String, &str)>) -> String {
    let width = rows.iter().map(|(term, _)| term.len()).max().unwrap_or(0);
    rows.iter().map(|(term, meaning)| format!("  {term:width$}  {}", wrap(meaning, width + 4))).collect()
}

/// `text` for a cursor that stands in column `indent`.
fn wrap(text: &str, indent: usize) -> String {
    let mut wrapped = String::new();
    let mut column = indent;
    for word in text.split_whitespace() {
        if column > indent && column + 1 + word.len() > WIDTH {
            wrapped += &format!("\n{:indent$}", "");
            column = indent;
        } else if column > indent {
            wrapped.push(' ');
            column += 1;
        }
        wrapped += word;
        column += word.len();
    }
    wrapped + "\n"
}
