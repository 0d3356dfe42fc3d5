//! The compilers of the languages that bindings are written in.

pub mod c;
pub mod rust;
pub mod typescript;

use std::path::{Path, PathBuf};
use std::process::Output;

use anyhow::{Result, ensure};

/// Writes the texts to `case0.EXTENSION` and so on, and returns their paths.
fn write_cases(folder: &Path, extension: &str, texts: &[&str]) -> Result<Vec<PathBuf>> {
    let write = |(at, text)| {
        let path = folder.join(format!("case{at}.{extension}"));
        std::fs::write(&path, text).map(|()| path)
    };
    Ok(texts.iter().enumerate().map(write).collect::<Result<_, _>>()?)
}

/// For each of so many cases, the first line of a checker's output that names its file. It is an error
/// if the checker failed and blames none.
fn blame(output: &Output, extension: &str, count: usize) -> Result<Vec<Option<String>>> {
    let said = [&output.stderr, &output.stdout].map(|it| String::from_utf8_lossy(it)).concat();
    let find = |at| {
        let file = format!("case{at}.{extension}");
        said.lines().find_map(|line| Some(line.split_once(&file)?.1.to_owned()))
    };
    let found: Vec<_> = (0..count).map(find).collect();
    ensure!(output.status.success() || found.iter().any(Option::is_some), "{said}");
    Ok(found)
}

/// The lines that a program printed, of which there must be one for each of so many cases.
fn answers(printed: Vec<u8>, count: usize) -> Result<Vec<String>> {
    let lines: Vec<_> = String::from_utf8(printed)?.lines().map(String::from).collect();
    ensure!(lines.len() == count, "{} answers for {count} cases", lines.len());
    Ok(lines)
}
