//! `man`: the manual page, in roff.

use super::exit::CommandResult;
use super::output;
use super::table::{Command, Program};

pub const COMMAND: Command = Command {
    about: "To read it, pipe it to `man -l -`.",
    uses_network: false,
    examples: &["man | man -l -"],
    ..Command::new("man", "Print the manual page", |invocation| -> CommandResult {
        output::print(&page(invocation.program))
    })
};

fn page(program: &Program) -> String {
    let name = escape(program.name);
    let mut page = format!(".TH {} 1 \"\" \"{name} {}\"\n", name.to_uppercase(), env!("CARGO_PKG_VERSION"));
    page += &format!(".SH NAME\n{name} \\- {}\n", escape(program.summary));
    page += &format!(".SH SYNOPSIS\n.B {name}\n[OPTIONS] [COMMAND]\n.SH COMMANDS\n");
    for command in program.commands {
        page += &entry(&command.synopsis(), &format!("{}. {}", command.summary, command.about));
    }
    page += ".SH OPTIONS\n";
    let mut titles = Vec::new();
    for group in program.commands.iter().flat_map(|command| command.groups).chain(program.shared) {
        if !titles.contains(&group.title) {
            titles.push(group.title);
            page += &format!(".SS {}\n", escape(group.title));
            page.extend(group.flags.iter().map(|flag| entry(&flag.synopsis(), flag.help)));
        }
    }
    page += ".SH LIMITS\n";
    page.extend(program.limits.iter().map(|(subject, limit)| entry(subject, limit)));
    page += &format!(".SH EXIT STATUS\n{}\n.SH EXAMPLES\n.nf\n", escape(program.exit_codes));
    let examples = program.commands.iter().flat_map(|command| command.examples);
    page.extend(examples.map(|example| format!("{name} {}\n", escape(example))));
    page + ".fi\n"
}

fn entry(term: &str, meaning: &str) -> String {
    format!(".TP\n\\fB{}\\fR\n\\&{}\n", escape(term), escape(meaning.trim_end()))
}

fn escape(text: &str) -> String {
    text.replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq").replace('`', "\\(ga")
}
