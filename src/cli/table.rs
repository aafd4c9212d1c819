//! A program's table of commands and flags, and one invocation of it.

use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::ops::RangeInclusive;

use super::exit::{CommandResult, Failure};

pub struct Program {
    pub name: &'static str,
    pub summary: &'static str,
    /// The first runs when none is named.
    pub commands: &'static [Command],
    /// Flags that every command accepts, so that one alias can serve them all.
    pub shared: &'static [Group],
    /// Arguments to follow the program's name.
    pub examples: &'static [&'static str],
    /// Closes the overview: the flags that people want first.
    pub hint: &'static str,
    pub exit_codes: &'static str,
    /// For the manual page: what is limited, and to how much.
    pub limits: &'static [(&'static str, &'static str)],
}

pub struct Command {
    pub name: &'static str,
    /// As the usage line shows them.
    pub operands: &'static str,
    pub operand_count: RangeInclusive<usize>,
    pub summary: &'static str,
    pub about: &'static str,
    pub groups: &'static [Group],
    /// Whether the shared flags have any effect on it.
    pub uses_network: bool,
    pub examples: &'static [&'static str],
    pub run: fn(&Invocation) -> CommandResult,
}

pub struct Group {
    pub title: &'static str,
    pub flags: &'static [Flag],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flag {
    /// Without the dashes.
    pub name: &'static str,
    /// What its values are called, a word each; `None` for a switch.
    pub value: Option<&'static str>,
    pub help: &'static str,
}

/// A command with the operands and flags that it was given.
pub struct Invocation {
    pub program: &'static Program,
    pub command: &'static Command,
    /// As many as the command's `operand_count` allows.
    pub operands: Vec<OsString>,
    /// A flag that takes two values has two entries in a row.
    pub flags: Vec<(&'static Flag, OsString)>,
}

impl Program {
    pub fn command(&self, name: &str) -> Option<&'static Command> {
        self.commands.iter().find(|command| command.name == name)
    }

    /// The groups worth showing for `command`.
    pub fn groups_of(&self, command: &Command) -> impl Iterator<Item = &'static Group> {
        command.groups.iter().chain(if command.uses_network { self.shared } else { &[] })
    }

    pub fn flags_of(&self, command: &Command) -> impl Iterator<Item = &'static Flag> {
        self.groups_of(command).flat_map(|group| group.flags)
    }

    /// Every command's flags, with repeats.
    pub fn flags(&self) -> impl Iterator<Item = &'static Flag> {
        self.commands.iter().flat_map(|command| self.flags_of(command))
    }
}

impl Command {
    /// A command that uses the network, with no operands or flags of its own.
    pub const fn new(name: &'static str, summary: &'static str, run: fn(&Invocation) -> CommandResult) -> Self {
        Self {
            name,
            operands: "",
            operand_count: 0..=0,
            summary,
            about: "",
            groups: &[],
            uses_network: true,
            examples: &[],
            run,
        }
    }

    /// `fetch URL...`
    pub fn synopsis(&self) -> String {
        format!("{} {}", self.name, self.operands).trim_end().to_owned()
    }
}

impl Flag {
    pub const fn switch(name: &'static str, help: &'static str) -> Self {
        Self { name, value: None, help }
    }

    pub const fn with(name: &'static str, value: &'static str, help: &'static str) -> Self {
        Self { name, value: Some(value), help }
    }

    /// `--proxy URL`
    pub fn synopsis(&self) -> String {
        format!("--{} {}", self.name, self.value.unwrap_or_default()).trim_end().to_owned()
    }

    /// One for each word that names a value.
    pub fn value_count(&self) -> usize {
        self.value.map_or(0, |names| names.split(' ').count())
    }

    pub fn takes_file(&self) -> bool {
        matches!(self.value, Some("FILE" | "PEM"))
    }
}

impl Invocation {
    pub fn operand(&self) -> Option<String> {
        self.operands.first().map(|operand| operand.to_string_lossy().into_owned())
    }

    pub fn has(&self, flag: Flag) -> bool {
        self.values(flag).next().is_some()
    }

    pub fn values(&self, flag: Flag) -> impl Iterator<Item = &OsStr> {
        self.flags.iter().filter(move |(own, _)| own.name == flag.name).map(|(_, value)| value.as_os_str())
    }

    /// Every value of a flag that repeats. An error does not quote the value, which may hold a password.
    pub fn all<T, E: Display>(&self, flag: Flag, read: impl Fn(&str) -> Result<T, E>) -> Result<Vec<T>, Failure> {
        let read = |value: &OsStr| {
            read(&value.to_string_lossy()).map_err(|cause| Failure::Usage(format!("--{}: {cause}", flag.name)))
        };
        self.values(flag).map(read).collect()
    }

    /// The last value given.
    pub fn one<T, E: Display>(&self, flag: Flag, read: impl Fn(&str) -> Result<T, E>) -> Result<Option<T>, Failure> {
        Ok(self.all(flag, read)?.pop())
    }

    pub fn number(&self, flag: Flag, range: RangeInclusive<usize>) -> Result<Option<usize>, Failure> {
        self.one(flag, |text| {
            text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| match *range.end() {
                usize::MAX => format!("give a whole number, {} or more", range.start()),
                most => format!("give a whole number from {} to {most}", range.start()),
            })
        })
    }

    pub fn port(&self, flag: Flag) -> Result<Option<u16>, Failure> {
        self.one(flag, |text| text.parse().map_err(|_| "give a port from 0 to 65535; 0 picks a free one"))
    }
}
