//! docs/passes.md, from the crates of the passes.
//!
//! In the definition file, the line `@ passes` stands for a table with a row for each crate in
//! `crates/transforms`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::folders;
use crate::root;

pub(super) fn generate(source: &str) -> Result<String> {
    let mut table = String::from("| Pass | What it does | Run by |\n|---|---|---|");
    for name in folders("crates/transforms")? {
        let folder = root().join("crates/transforms").join(&name);
        let summary = summary(&folder).with_context(|| format!("in the pass `{name}`"))?;
        table += &format!("\n| `{name}` | {summary} | {} |", users(&name)?.join(", "));
    }
    Ok(source.replace("\r\n", "\n").replace("@ passes", &table))
}

/// The first paragraph of a crate's documentation.
fn summary(folder: &Path) -> Result<String> {
    let code = fs::read_to_string(folder.join("src/lib.rs"))?;
    let lines: Vec<_> = code.lines().map_while(|line| line.strip_prefix("//! ")).collect();
    (!lines.is_empty()).then(|| lines.join(" ")).context("the crate has no documentation")
}

/// The back ends that depend on a pass.
fn users(pass: &str) -> Result<Vec<String>> {
    let mut candidates = vec![("Shared".to_owned(), "crates/lowering".to_owned())];
    for name in folders("crates/backends")? {
        candidates.push((format!("`{name}`"), format!("crates/backends/{name}")));
    }
    candidates.push(("the naga export".into(), "crates/naga".into()));
    let mut users = Vec::new();
    for (user, folder) in candidates {
        let manifest = fs::read_to_string(root().join(folder).join("Cargo.toml"))?;
        let mut lines = manifest.lines().take_while(|&line| line != "[dev-dependencies]");
        if lines.any(|line| line.split(['.', ' ']).next() == Some(&format!("chiaro-{pass}"))) {
            users.push(user);
        }
    }
    Ok(users)
}
