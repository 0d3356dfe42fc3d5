//! `cargo xtask new-transform NAME`: a crate with a small working pass and its test.

use std::fs;

use anyhow::{Result, bail, ensure};

use crate::{codegen, root};

const FILES: [(&str, &str); 4] = [
    ("Cargo.toml", include_str!("../templates/Cargo.toml.in")),
    ("src/lib.rs", include_str!("../templates/lib.rs.in")),
    ("tests/pass.rs", include_str!("../templates/pass.rs.in")),
    ("tests/snapshots/pass__example.snap", include_str!("../templates/example.snap.in")),
];

pub(crate) fn run(args: &[String]) -> Result<()> {
    let [name] = args else { bail!("usage: cargo xtask new-transform NAME") };
    let is_word = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_lowercase())
            && word.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9'))
    };
    ensure!(
        name.split('-').all(is_word),
        "a name is lowercase words with hyphens between them, as in `packed-vec3`"
    );
    let (directory, manifest) = (
        root().join("crates/transforms").join(name),
        fs::read_to_string(root().join("Cargo.toml"))?,
    );
    let is_taken =
        fs::read_to_string(root().join("Cargo.lock"))?.contains(&format!("\"chiaro-{name}\""));
    ensure!(!is_taken && !directory.exists(), "there is already a crate `chiaro-{name}`");

    fs::create_dir_all(directory.join("src"))?;
    fs::create_dir_all(directory.join("tests/snapshots"))?;
    for (path, template) in FILES {
        let text =
            template.replace("PASS_NAME", name).replace("PASS_CRATE", &name.replace('-', "_"));
        fs::write(directory.join(path), text.replace("PASS_TYPE", &codegen::variant(name)))?;
    }
    let (table, version) = ("# Passes.", env!("CARGO_PKG_VERSION"));
    let entry = format!(
        "{table}\nchiaro-{name} = {{ path = \"crates/transforms/{name}\", version = \"={version}\" }}"
    );
    ensure!(manifest.contains(table), "the workspace's Cargo.toml has no line `{table}`");
    fs::write(root().join("Cargo.toml"), manifest.replacen(table, &entry, 1))?;
    println!("wrote crates/transforms/{name}; try `cargo test -p chiaro-{name}`");
    Ok(())
}
