//! The committed lists of the cases that do not pass: those that fail, and those that are set apart.
//!
//! In a list, each reason is on a line of its own, and the ids that it covers are on the indented
//! lines below it. Those lines have fields separated by tabs: the first is a folder, and the others
//! are names within it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::runner::{Results, Verdict};

/// A line of ids ends once it is this long.
const WIDTH: usize = 100;

/// Which of a suite's two lists is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The cases that fail. A person may reword their reasons, so an update keeps the old wording.
    Failures,
    /// The cases that the checker cannot take. Their reasons come from the suite, so an update
    /// replaces them.
    Apart,
}

/// One list of one suite, with the reason for each id on it. An empty list has no file.
pub struct List {
    kind: Kind,
    path: PathBuf,
    reasons: BTreeMap<String, String>,
}

impl List {
    /// Reads a suite's list from the repository. A missing file gives an empty list.
    pub fn load(kind: Kind, suite: &str) -> Result<Self> {
        let folder = if kind == Kind::Apart { "apart" } else { "failures" };
        let path = crate::root().join(format!("xtask/conformance/{folder}/{suite}.txt"));
        let text = if path.exists() { fs::read_to_string(&path)? } else { String::new() };
        let reasons = parse(&text).with_context(|| path.display().to_string())?;
        Ok(Self { kind, path, reasons })
    }

    /// Makes the list agree with the results, and describes each id that was added or removed. If
    /// `is_whole` says that every case ran, ids that belong to no case are removed too.
    pub fn update(&mut self, results: &Results, is_whole: bool) -> Vec<String> {
        let (is, is_no_longer) = match self.kind {
            Kind::Failures => ("fails", "no longer fails"),
            Kind::Apart => ("is apart", "is no longer apart"),
        };
        let mut changes = Vec::new();
        for (id, verdict) in results {
            match (self.kind, verdict) {
                (Kind::Failures, Verdict::Fail(_)) if self.reasons.contains_key(id) => {}
                (Kind::Failures, Verdict::Fail(why)) | (Kind::Apart, Verdict::Apart(why)) => {
                    let line = why.trim().lines().next().unwrap_or("no reason was given");
                    let reason: String = line.chars().take(300).collect();
                    if self.reasons.insert(id.clone(), reason.clone()).is_none() {
                        changes.push(format!("{id} {is}: {reason}"));
                    }
                }
                _ => changes.extend(
                    self.reasons.remove(id).map(|_| format!("{id} is listed, but {is_no_longer}")),
                ),
            }
        }
        let ran: BTreeSet<_> = results.iter().map(|(id, _)| id).collect();
        let gone = self.reasons.extract_if(.., |id, _| is_whole && !ran.contains(id));
        changes.extend(gone.map(|(id, _)| format!("{id} is listed, but is no case")));
        changes
    }

    /// Writes the list to its file, or deletes the file if the list is empty.
    pub fn save(&self) -> Result<()> {
        if !self.reasons.is_empty() {
            fs::create_dir_all(self.path.with_file_name(""))?;
            fs::write(&self.path, print(&self.reasons))?;
        } else if self.path.exists() {
            fs::remove_file(&self.path)?;
        }
        Ok(())
    }
}

fn parse(text: &str) -> Result<BTreeMap<String, String>> {
    let (mut reasons, mut reason) = (BTreeMap::new(), None);
    for line in text.lines().filter(|line| !line.is_empty()) {
        let Some(fields) = line.strip_prefix('\t') else {
            reason = Some(line);
            continue;
        };
        let reason = reason.with_context(|| format!("`{fields}` has no reason"))?;
        let (folder, names) =
            fields.split_once('\t').with_context(|| format!("`{fields}` has no folder"))?;
        reasons.extend(names.split('\t').map(|name| (format!("{folder}{name}"), reason.into())));
    }
    Ok(reasons)
}

fn print(reasons: &BTreeMap<String, String>) -> String {
    let mut groups = BTreeMap::<_, BTreeMap<_, Vec<_>>>::new();
    for (id, reason) in reasons {
        let (folder, name) = id.split_at(id.rfind('/').map_or(0, |at| at + 1));
        groups.entry(reason).or_default().entry(folder).or_default().push(name);
    }
    let group = |(reason, folders): (&String, BTreeMap<&str, Vec<&str>>)| {
        let mut lines = vec![reason.clone()];
        for (folder, names) in folders {
            let mut names = names.into_iter().peekable();
            while let Some(first) = names.next() {
                let mut line = format!("\t{folder}\t{first}");
                while let Some(name) = names.next_if(|_| line.len() < WIDTH) {
                    line.extend(["\t", name]);
                }
                lines.push(line);
            }
        }
        lines.join("\n") + "\n"
    };
    groups.into_iter().map(group).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn changes(kind: Kind, results: [(&str, Verdict); 3], is_whole: bool) -> Vec<String> {
        let reasons = parse("a reason\n\t\tknown\tmended\tgone\n").unwrap();
        let results = results.map(|(id, verdict)| (id.to_owned(), verdict)).into();
        List { kind, path: PathBuf::new(), reasons }.update(&results, is_whole)
    }

    #[test]
    fn a_change_in_either_direction_is_reported() {
        let (fail, apart) = (Verdict::Fail("why".into()), Verdict::Apart("why".into()));
        let results = [("known", fail.clone()), ("mended", Verdict::Pass), ("new", fail.clone())];
        assert_eq!(
            changes(Kind::Failures, results, false),
            ["mended is listed, but no longer fails", "new fails: why"]
        );
        assert_eq!(
            changes(
                Kind::Apart,
                [("known", apart.clone()), ("mended", fail), ("new", apart)],
                true
            ),
            [
                "mended is listed, but is no longer apart",
                "new is apart: why",
                "gone is listed, but is no case"
            ]
        );
    }

    #[test]
    fn ids_are_grouped_by_reason_and_folder() {
        let text = "one\n\t\t7\n\ta/\tx y\tz\n\ta/b/\tx\n\ntwo\n\ta/\tw\n";
        let reasons = parse(text).unwrap();
        assert_eq!(reasons.keys().collect::<Vec<_>>(), ["7", "a/b/x", "a/w", "a/x y", "a/z"]);
        assert_eq!(print(&reasons), text);
        let many = (0..200).map(|at| (format!("a/{at}"), "why".to_owned())).collect();
        assert_eq!(parse(&print(&many)).unwrap(), many);
        assert!(parse("\ta/\tx\n").is_err());
    }
}
