//! The `verify` command: its files.

use std::ffi::OsStr;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};

use super::setup::build;
use crate::asp::saved;
use crate::cli::exit::{CommandResult, Exit, Failure, exit_after};
use crate::cli::output::print_json;
use crate::cli::table::{Command, Flag, Group, Invocation};
use crate::tools::inspector::verify::KeySource;
use crate::tools::table::Report;
use crate::util::blocking::Blocking;
use crate::util::cancel::Cancel;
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
    let keys = invocation.all(KEY, KeySource::key)?;
    let hosts = invocation.all(HOST, KeySource::host)?;
    if manifests.len() + keys.len() + hosts.len() != 1 {
        return Err(Failure::Usage(
            "`verify` needs exactly one of --manifest FILE, --key BASE64URL and --host ORIGIN".into(),
        ));
    }
    if manifests.contains(&file) {
        return Err(Failure::Usage("the manifest must be another file than the receipt".into()));
    }
    let receipt_text = read(file)?;
    let receipt = saved::receipt(&receipt_text).map_err(|cause| unreadable(file, cause))?;
    let manifest_text;
    let source = match keys.into_iter().chain(hosts).next() {
        Some(source) => source,
        None => {
            manifest_text = read(manifests[0])?;
            KeySource::Manifest(saved::published_key(&manifest_text).map_err(|cause| unreadable(manifests[0], cause))?)
        }
    };
    let verification = build(invocation)?
        .verify(&receipt, &source, &Cancel::default())
        .map_err(|error| Failure::Error(error.to_string()))?;
    exit_after(print_json(&verification.to_json()), Exit::unless_no(verification.is_verified()))
}

fn read(path: &OsStr) -> Result<String, Failure> {
    let bytes = read_bytes(path).map_err(|error| unreadable(path, error))?;
    saved_text::decode_exactly(&bytes)
        .ok_or_else(|| unreadable(path, "it is neither UTF-8 nor UTF-16; save it as UTF-8"))
}

fn read_bytes(path: &OsStr) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> = if path == "-" { Box::new(Blocking(io::stdin())) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    let length = source.take(MAX_FILE + 1).read_to_end(&mut bytes)?;
    if length as u64 > MAX_FILE { Err(io::Error::other("it is over 64 MiB")) } else { Ok(bytes) }
}

fn unreadable(path: &OsStr, cause: impl Display) -> Failure {
    let name = if path == "-" { "standard input".into() } else { path.to_string_lossy() };
    Failure::Error(format!("cannot read {name}: {cause}"))
}
