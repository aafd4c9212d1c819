//! Links the static binary with `startup.ld`, which keeps an idle server's memory small.
//!
//! As a flag in `.cargo/config.toml`, its relative path would break the build scripts of dependencies on a musl host.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src/build/startup.ld");
    if env::var("TARGET").is_ok_and(|target| target == "x86_64-unknown-linux-musl") {
        // Cargo keeps this path in the target folder, which may outlast the checkout.
        let copy = Path::new(&env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR")).join("startup.ld");
        fs::write(&copy, include_str!("startup.ld"))?;
        println!("cargo::rustc-link-arg-bin=asp-mcp-inspector=-T{}", copy.display());
    }
    Ok(())
}
