//! The `verify` command: its files.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};

use super::setup::build;
use crate::cli::exit::{CommandResult, Exit, Failure, exit_after};
use crate::cli::output::print_report;
use crate::cli::table::{Command, Flag, Group, Invocation};
use crate::tools::inspector::verify::{Anchor, SavedReceipt};
use crate::util::saved_text;

const MAX_FILE: u64 = 64 << 20;

const MANIFEST: Flag = Flag::with("manifest", "FILE", "The host's manifest, or a saved `manifest` report");
const KEY: Flag = Flag::with("key", "BASE64URL", "The host's Ed25519 public key");
const HOST: Flag = Flag::with("host", "ORIGIN", "Read the key from this host's manifest");

pub const COMMAND: Command = Command {
    operands: "FILE|-",
    operand_count: 1..=1,
    about: "The file is a node's receipt or a whole `fetch` report; a key within it is never trusted. Only --host uses the \
            network. Exits 0 when verified, 3 when not, and 1 when a file cannot be read.",
    groups: &[Group { title: "The key to verify with (one of these)", flags: &[MANIFEST, KEY, HOST] }],
    examples: &["verify report.json --manifest manifest.json", "verify - --host example.org < receipt.json"],
    ..Command::new("verify", "Check the signature of a saved receipt", run)
};

fn run(invocation: &Invocation) -> CommandResult {
    let file = invocation.operands[0].as_os_str();
    let manifests: Vec<_> = invocation.values(MANIFEST).collect();
    let (keys, hosts) = (invocation.all(KEY, Anchor::key)?, invocation.all(HOST, Anchor::host)?);
    if manifests.len() + keys.len() + hosts.len() != 1 {
        return Err(Failure::Usage(
            "`verify` needs exactly one of --manifest FILE, --key BASE64URL and --host ORIGIN".into(),
        ));
    }
    if manifests.contains(&file) {
        return Err(Failure::Usage("the manifest must be another file than the receipt".into()));
    }
    let saved = read(file, SavedReceipt::parse)?;
    let anchor = match keys.into_iter().chain(hosts).next() {
        Some(anchor) => anchor,
        None => read(manifests[0], Anchor::manifest)?,
    };
    let verdict = build(invocation)?.verify(&saved, &anchor)?;
    exit_after(print_report(&verdict.report()), Exit::unless_no(verdict.is_verified()))
}

fn read<T>(path: &OsStr, parse: fn(&str) -> Result<T, String>) -> Result<T, String> {
    let load = || -> io::Result<Vec<u8>> {
        let source: Box<dyn Read> = if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut bytes = Vec::new();
        let is_too_long = source.take(MAX_FILE + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE;
        if is_too_long { Err(io::Error::other("it is over 64 MiB")) } else { Ok(bytes) }
    };
    let name = if path == "-" { "standard input".into() } else { path.to_string_lossy() };
    let text = load().map_err(|error| error.to_string()).and_then(|bytes| {
        saved_text::decode_exactly(&bytes).ok_or_else(|| "it is neither UTF-8 nor UTF-16; save it as UTF-8".to_owned())
    });
    text.and_then(|text| parse(&text)).map_err(|cause| format!("cannot read {name}: {cause}"))
}
