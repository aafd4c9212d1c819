//! The reasons for a FAIL.

use std::rc::Rc;
use std::{fmt, io};

use serde_json::Value;

use crate::tools::agentkind::contracts::ListError;
use crate::tools::agentkind::verdict::Verdict;

#[derive(Clone, Debug)]
pub enum Failure {
    Start(Rc<io::Error>),
    Write(Rc<io::Error>),
    /// Each with the method that was asked for.
    NoAnswerInTime(&'static str),
    Ended(&'static str),
    OtherAnswer {
        method: &'static str,
        line: String,
    },
    /// Each with the tool that was called.
    NoText(&'static str),
    ToolFailed {
        tool: &'static str,
        message: String,
    },
    NoJson {
        tool: &'static str,
        text: String,
    },
    NoRequestSeen(&'static str),
    NotPlainGet(&'static str),
    NotReadOnly(&'static str),
    OtherTools {
        expected: Vec<&'static str>,
        listed: Vec<String>,
    },
    /// With the member of `api`.
    NoReference(&'static str),
    List(ListError),
    NoList,
    NoSubject {
        has_mainnet: bool,
    },
    NoLetter,
    WrongVerdict {
        address: String,
        expected: Verdict,
        canonical: String,
        report: Box<Value>,
    },
    /// Each with the server's report.
    NeverAsked(Box<Value>),
    NotUnknown(Box<Value>),
    Summary {
        failed: usize,
        of: usize,
    },
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Start(error) => write!(f, "could not start the server: {error}"),
            Self::Write(error) => write!(f, "could not write to the server: {error}"),
            Self::NoAnswerInTime(method) => write!(f, "the server did not answer {method} in time"),
            Self::Ended(method) => write!(f, "the server ended before it answered {method}"),
            Self::OtherAnswer { method, line } => write!(f, "the server answered {method} with {line}"),
            Self::NoText(tool) => write!(f, "{tool} gave no text"),
            Self::ToolFailed { tool, message } => write!(f, "{tool} failed: {message}"),
            Self::NoJson { tool, text } => write!(f, "{tool} gave no JSON: {text}"),
            Self::NoRequestSeen(tool) => write!(f, "{tool} sent no request that could be watched"),
            Self::NotPlainGet(tool) => write!(f, "{tool} sent a request that is not a plain GET"),
            Self::NotReadOnly(tool) => write!(f, "{tool:?} is not marked read-only"),
            Self::OtherTools { expected, listed } => write!(f, "the tools should be {expected:?}, but are {listed:?}"),
            Self::NoReference(member) => write!(f, "the root has no URL in `api.{member}`"),
            Self::List(error) => error.fmt(f),
            Self::NoList => f.write_str("there is no list to take an address from"),
            Self::NoSubject { has_mainnet } => {
                let kind = if *has_mainnet { "official mainnet" } else { "official" };
                write!(f, "the registry has no {kind} entry that a chain and a network select alone")
            }
            Self::NoLetter => f.write_str("no official address has a letter whose case could be wrong"),
            Self::WrongVerdict { address, expected, canonical, report } => {
                write!(f, "{address} should be {:?}, with {canonical} as canonical, but gave {report}", expected.name())
            }
            Self::NeverAsked(report) => write!(f, "the server never asked the failing registry, and gave {report}"),
            Self::NotUnknown(report) => {
                write!(f, "a registry that never answers should give \"unknown\", but gave {report}")
            }
            Self::Summary { failed, of } => write!(f, "{failed} of {of} checks failed"),
        }
    }
}
