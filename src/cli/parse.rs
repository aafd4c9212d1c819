//! Arguments to an [`Invocation`]. Flags stand before or after the command.

use std::ffi::OsString;

use lexopt::{Arg, Parser};

use super::exit::Failure;
use super::suggest::did_you_mean;
use super::table::{Command, Flag, Group, Invocation, Program};
use crate::url;

pub enum Parsed {
    Run(Invocation),
    Help(Option<&'static Command>),
    Version,
}

pub fn parse(program: &'static Program, mut parser: Parser) -> Result<Parsed, Failure> {
    let mut words = Vec::new();
    let mut flags = Vec::new();
    let mut wants_help = false;
    let mut wants_version = false;
    while let Some(argument) = parser.next().map_err(from_lexopt)? {
        match argument {
            Arg::Short('h') | Arg::Long("help") => wants_help = true,
            Arg::Short('V') | Arg::Long("version") => wants_version = true,
            Arg::Value(word) if words.is_empty() && word == "help" => wants_help = true,
            Arg::Value(word) => words.push(word),
            Arg::Short(letter) => return Err(Failure::Usage(format!("unknown flag -{letter}; flags have two dashes"))),
            Arg::Long(name) => {
                let flag = find_flag(program, name)?;
                let value = if flag.value.is_some() { parser.value().map_err(from_lexopt)? } else { OsString::new() };
                flags.push((flag, value));
                for _ in 1..flag.value_count() {
                    let too_few = |_| Failure::Usage(format!("a value is missing; usage: {}", flag.synopsis()));
                    let value = parser.value().map_err(too_few)?;
                    // The rest of an unquoted header is its secret, which no later error must quote.
                    if value.as_encoded_bytes().ends_with(b":") {
                        return Err(Failure::Usage(format!(
                            "--{}: quote the header whole, like 'Name: value'",
                            flag.name
                        )));
                    }
                    flags.push((flag, value));
                }
            }
        }
    }
    if wants_version {
        return Ok(Parsed::Version);
    }
    let mut words = words.into_iter();
    let named = words.next().map(|name| find_command(program, &name.to_string_lossy())).transpose()?;
    if wants_help {
        return Ok(Parsed::Help(named));
    }
    let invocation =
        Invocation { program, command: named.unwrap_or(&program.commands[0]), operands: words.collect(), flags };
    check_flags(&invocation)?;
    check_operands(&invocation)?;
    Ok(Parsed::Run(invocation))
}

fn from_lexopt(error: lexopt::Error) -> Failure {
    Failure::Usage(match error {
        lexopt::Error::UnexpectedValue { option, .. } => format!("{option} takes no value"),
        other => other.to_string(),
    })
}

fn find_flag(program: &Program, typed: &str) -> Result<&'static Flag, Failure> {
    // The tools' arguments have underscores, and people carry them over.
    let name = typed.replace('_', "-");
    program.flags().find(|flag| flag.name == name).ok_or_else(|| {
        let known = program.flags().map(|flag| flag.name).chain(["help", "version"]);
        Failure::Usage(format!("unknown flag --{typed}{}", did_you_mean("--", &name, known)))
    })
}

fn find_command(program: &Program, typed: &str) -> Result<&'static Command, Failure> {
    program.command(typed).ok_or_else(|| {
        let hint = match program.command("fetch") {
            Some(_) if typed.contains(['.', '/']) => "; to read a URL, put `fetch` before it".to_owned(),
            _ => did_you_mean("", typed, program.commands.iter().map(|command| command.name)),
        };
        Failure::Usage(format!("unknown command `{}`{hint}", url::redact(typed)))
    })
}

/// Refuses a flag that belongs to another command.
fn check_flags(invocation: &Invocation) -> Result<(), Failure> {
    let Invocation { program, command, flags, .. } = invocation;
    let has = |groups: &[Group], flag: &Flag| groups.iter().any(|group| group.flags.contains(flag));
    let mut given = flags.iter().map(|(flag, _)| flag);
    let Some(stray) = given.find(|flag| !has(program.shared, flag) && !has(command.groups, flag)) else {
        return Ok(());
    };
    let owners = program.commands.iter().filter(|other| has(other.groups, stray));
    let owners = owners.map(|owner| owner.name).collect::<Vec<_>>().join("` and `");
    Err(Failure::Usage(format!("--{} is a flag of `{owners}`, not of `{}`", stray.name, command.name)))
}

fn check_operands(invocation: &Invocation) -> Result<(), Failure> {
    let Invocation { command, operands, .. } = invocation;
    if let Some(extra) = operands.get(*command.operand_count.end()) {
        let extra = extra.to_string_lossy();
        let shown = url::redact(&extra);
        return Err(Failure::Usage(format!("unexpected argument `{shown}`; usage: {}", command.synopsis())));
    }
    if operands.len() < *command.operand_count.start() {
        return Err(Failure::Usage(format!("`{}` needs {}", command.name, command.operands)));
    }
    Ok(())
}
