//! Arguments to an [`Invocation`]. Flags stand before or after the command.

use std::ffi::OsString;

use lexopt::{Arg, Parser};

use super::exit::Failure;
use super::suggest::did_you_mean;
use super::table::{Command, Flag, Invocation, Program};
use crate::url;

pub enum Parsed {
    Run(Invocation),
    Help(Option<&'static Command>),
    Version,
}

pub fn parse(program: &'static Program, mut parser: Parser) -> Result<Parsed, Failure> {
    let (mut words, mut flags, mut wants_help, mut wants_version) = (Vec::new(), Vec::new(), false, false);
    while let Some(argument) = parser.next().map_err(from_lexopt)? {
        match argument {
            Arg::Short('h') | Arg::Long("help") => wants_help = true,
            Arg::Short('V') | Arg::Long("version") => wants_version = true,
            Arg::Value(word) if words.is_empty() && word == "help" => wants_help = true,
            Arg::Value(word) => words.push(word),
            Arg::Short(letter) => return Err(Failure::Usage(format!("unknown flag -{letter}; flags have two dashes"))),
            Arg::Long(name) => {
                let flag = find_flag(program, name)?;
                flags.push((
                    flag,
                    if flag.value.is_some() { parser.value().map_err(from_lexopt)? } else { OsString::new() },
                ));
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
    check(&invocation).map_err(Failure::Usage)?;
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

fn check(invocation: &Invocation) -> Result<(), String> {
    let Invocation { program, command, operands, flags } = invocation;
    let takes = |groups: &[super::table::Group], flag: &Flag| groups.iter().any(|group| group.flags.contains(flag));
    if let Some((stray, _)) =
        flags.iter().find(|(flag, _)| !takes(program.shared, flag) && !takes(command.groups, flag))
    {
        let owners: Vec<_> =
            program.commands.iter().filter(|other| takes(other.groups, stray)).map(|other| other.name).collect();
        return Err(format!("--{} is a flag of `{}`, not of `{}`", stray.name, owners.join("` and `"), command.name));
    }
    match operands.get(*command.operand_count.end()) {
        Some(extra) => Err(format!(
            "unexpected argument `{}`; usage: {}",
            url::redact(&extra.to_string_lossy()),
            command.synopsis()
        )),
        None if operands.len() < *command.operand_count.start() => {
            Err(format!("`{}` needs {}", command.name, command.operands))
        }
        None => Ok(()),
    }
}
