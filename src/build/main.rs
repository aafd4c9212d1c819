//! Links the static binary with `startup.ld`, which keeps an idle server's memory small.
//!
//! As a flag in `.cargo/config.toml`, its relative path would break the build scripts of dependencies on a musl host.

use std::env;

const SCRIPT: &str = "src/build/startup.ld";

fn main() {
    println!("cargo::rerun-if-changed={SCRIPT}");
    if env::var("TARGET").is_ok_and(|target| target == "x86_64-unknown-linux-musl") {
        println!("cargo::rustc-link-arg-bin=asp-mcp-inspector=-T{}/{SCRIPT}", env!("CARGO_MANIFEST_DIR"));
    }
}
