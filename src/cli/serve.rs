//! `serve`, for either program's tools.

use std::fmt;

use super::exit::{CommandResult, Exit, Failure};
use super::network;
use super::suggest::did_you_mean;
use super::table::{Flag, Group, Invocation};
use crate::mcp::{self, Instruction, Server, Tool};
use crate::util::cancel::call_time_limit;

const HTTP: Flag = Flag::with("http", "PORT", "Serve Streamable HTTP on loopback; 0 picks a free port");
const TOOLS: Flag = Flag::with("tools", "LIST", "Offer only these tools, named with commas between");
const NO_STRUCTURED: Flag =
    Flag::switch("no-structured", "Leave out structuredContent and outputSchema, for a client that shows both copies");
const VERBOSE: Flag = Flag::switch("verbose", "Write a line on stderr for each call");

pub const FLAGS: Group = Group { title: "Server options", flags: &[HTTP, TOOLS, NO_STRUCTURED, VERBOSE] };

pub const LIMIT: (&str, &str) = (
    "The MCP server",
    "A message of 1 MiB. 128 calls at once, 32 of them for one host. Up to 1,024 more wait, and then it stops reading until \
     there is room.",
);

/// The tools named in `opt_in` are offered only when `--tools` asks for them.
pub fn run(
    invocation: &Invocation,
    instructions: &'static [Instruction],
    mut tools: Vec<Tool>,
    opt_in: &[&str],
) -> CommandResult {
    let known: Vec<_> = tools.iter().map(|tool| tool.name).collect();
    let chosen = invocation.all(TOOLS, |list| choose(list, &known))?.concat();
    tools.retain(|tool| if chosen.is_empty() { !opt_in.contains(&tool.name) } else { chosen.contains(&tool.name) });
    let server = Server {
        name: invocation.program.name,
        instructions,
        tools,
        structured: !invocation.has(NO_STRUCTURED),
        verbose: invocation.has(VERBOSE),
        time_limit: call_time_limit(network::timeout(invocation)?),
    };
    match invocation.port(HTTP)? {
        Some(port) => mcp::serve_http(server, port).map_err(|error| Failure::Error(error.to_string()))?,
        None => mcp::serve_stdio(server)?,
    }
    Ok(Exit::Success)
}

struct UnknownTool<'a> {
    name: String,
    known: &'a [&'static str],
}

impl fmt::Display for UnknownTool<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, known } = self;
        write!(f, "no tool `{name}` among {}{}", known.join(", "), did_you_mean("", name, known.iter().copied()))
    }
}

fn choose<'a>(list: &str, known: &'a [&'static str]) -> Result<Vec<&'static str>, UnknownTool<'a>> {
    let find = |name: &str| {
        known.iter().copied().find(|&own| own == name).ok_or_else(|| UnknownTool { name: name.to_owned(), known })
    };
    list.trim_end_matches([',', ' ']).split(',').map(|name| find(name.trim())).collect()
}
