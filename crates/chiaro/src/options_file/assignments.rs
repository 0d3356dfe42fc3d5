//! Single options that are given as text, as on a command line, and laid over a file.

use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use serde_path_to_error::Segment;

use super::tables::TablesOnly;
use super::{Document, Header, OptionsFile, check_version, explain, from_json, from_toml};
use crate::Diagnostic;

/// No option's key has nearly as many parts.
const MAX_KEY_PARTS: usize = 16;

/// Why [`OptionsFile::from_file`] failed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OptionsError {
    /// What is wrong. Its span, if it has one, points into the file's text.
    pub diagnostic: Diagnostic,
    /// The index of the assignment that is wrong. It is `None` if the file is.
    pub assignment: Option<usize>,
}

impl<Passes: DeserializeOwned + Default> OptionsFile<Passes> {
    /// Reads `text`, which the file at `path` holds, and then sets single options.
    ///
    /// The text is JSON if the path ends in `.json`, and TOML otherwise. It may be empty TOML. The
    /// folders that it names start at the file's own.
    ///
    /// Each assignment is a key with dots and a value in TOML, where a lone string needs no quotes.
    /// A table is merged key by key with what the file and earlier assignments have set. Any other
    /// value replaces that.
    ///
    /// ```
    /// let (text, set) = ("[shared]\nloop_guards = false", [("shared.entry_point", "main")]);
    /// let file = <chiaro::OptionsFile>::from_file("o.toml".as_ref(), text, &set).unwrap();
    /// assert_eq!(file.options.shared.entry_point.as_deref(), Some("main"));
    /// assert!(!file.options.shared.loop_guards);
    /// ```
    pub fn from_file(
        path: &Path,
        text: &str,
        assignments: &[(impl AsRef<str>, impl AsRef<str>)],
    ) -> Result<Self, OptionsError> {
        let in_file = |diagnostic| OptionsError { diagnostic, assignment: None };
        let is_json = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json"));
        let read = if is_json { Self::from_json } else { Self::from_toml };
        let mut file = read(text).map_err(in_file)?;
        let mut parsed = Vec::new();
        for (index, (key, value)) in assignments.iter().enumerate() {
            let wrong = |diagnostic| OptionsError { diagnostic, assignment: Some(index) };
            parsed.push(Assignment::parse(key.as_ref(), value.as_ref()).map_err(wrong)?);
        }
        if !parsed.is_empty() {
            let tree = if is_json { from_json(text) } else { from_toml(text) };
            file = Self::assigned(&tree.map_err(in_file)?, &mut parsed)?;
        }
        #[cfg(feature = "glsl-in")]
        if parsed.iter().all(|it| it.tree().pointer("/glsl_in/include_folders").is_none()) {
            for folder in &mut file.glsl_in.include_folders {
                *folder = path.parent().unwrap_or(path).join(&folder);
            }
        }
        Ok(file)
    }

    /// Reads `file` with all assignments at once, as one may complete a table that another starts.
    fn assigned(file: &Value, assignments: &mut [Assignment]) -> Result<Self, OptionsError> {
        loop {
            let mut tree = file.clone();
            assignments.iter().for_each(|it| it.apply(&mut tree));
            if let Ok(header) = Header::deserialize(&tree) {
                let assignment = assignments.iter().rposition(|it| it.key == ["version"]);
                check_version(header)
                    .map_err(|diagnostic| OptionsError { diagnostic, assignment })?;
            }
            let error = match serde_path_to_error::deserialize(TablesOnly(tree)) {
                Ok(document) => return Ok(Document::finish(document)),
                Err(error) => error,
            };
            let path: Vec<_> = error.path().iter().collect();
            let reaches = assignments.iter().map(|it| it.reach(&path)).enumerate();
            let blamed = reaches.max_by_key(|&(_, reach)| reach).map(|(index, _)| index);
            let message = error.inner().to_string();
            let diagnostic = explain(&error.path().to_string(), &message);
            match blamed.map(|index| &mut assignments[index]) {
                Some(it) if it.first_error.is_none() && it.key.len() == path.len() => {
                    it.first_error = Some(diagnostic);
                }
                // The second reading was of the wrong kind, so the first one's error says more.
                Some(Assignment { first_error: Some(first), .. })
                    if message.starts_with("invalid type") =>
                {
                    return Err(OptionsError { diagnostic: first.clone(), assignment: blamed });
                }
                _ => return Err(OptionsError { diagnostic, assignment: blamed }),
            }
        }
    }
}

/// One `KEY=VALUE`.
///
/// Only the option's type says what some values mean: `1.5` is a number or a version, and a table
/// is some keys or a choice, such as `{ uniform = … }`. So an assignment that its option refuses
/// gets a second reading, in which a number or `bool` is a string, and a table replaces the old one.
struct Assignment<'a> {
    key: Vec<&'a str>,
    text: &'a str,
    value: Value,
    /// Why the first reading was refused, if it was.
    first_error: Option<Diagnostic>,
}

impl<'a> Assignment<'a> {
    fn parse(key: &'a str, text: &'a str) -> Result<Self, Diagnostic> {
        let parts: Vec<_> = key.split('.').map(|it| it.trim().trim_matches(['"', '\''])).collect();
        if parts.len() > MAX_KEY_PARTS || parts.contains(&"") {
            return Err(Diagnostic::error(format!("`{key}` is not an option"))
                .with_help("a key is a table and a name in it, such as `spirv.version`"));
        }
        let text = text.trim();
        let toml = toml::de::ValueDeserializer::parse(text).and_then(Value::deserialize);
        let value = if text.starts_with(['[', '{', '"', '\'']) {
            let wrong = |problem: &str| Diagnostic::error(format!("`{key}`: {problem}"));
            let value = toml.map_err(|error| {
                wrong(error.message()).with_note("a list or a table is written as in TOML")
            })?;
            if has_null(&value) {
                return Err(wrong("a number must be finite"));
            }
            value
        } else {
            toml.ok().filter(|it| it.is_boolean() || it.is_number()).unwrap_or(text.into())
        };
        Ok(Self { key: parts, text, value, first_error: None })
    }

    fn apply(&self, tree: &mut Value) {
        let place = self.key.iter().fold(tree, |table, key| entry(table, key));
        match (&self.value, &self.first_error) {
            (_, None) => merge(place, &self.value),
            (Value::Bool(_) | Value::Number(_), Some(_)) => *place = self.text.into(),
            (_, Some(_)) => *place = self.value.clone(),
        }
    }

    /// The file that holds only this assignment.
    fn tree(&self) -> Value {
        let mut tree = Value::Null;
        self.apply(&mut tree);
        tree
    }

    /// How many steps of `path` lead through what this assignment sets.
    fn reach(&self, path: &[&Segment]) -> usize {
        let tree = self.tree();
        let steps = path.iter().scan(&tree, |value, segment| {
            *value = match segment {
                Segment::Seq { index } => value.get(index),
                Segment::Map { key } | Segment::Enum { variant: key } => value.get(key),
                Segment::Unknown => None,
            }?;
            Some(())
        });
        steps.count()
    }
}

/// The value at `key`. What is no table becomes an empty one first.
fn entry<'v>(table: &'v mut Value, key: &str) -> &'v mut Value {
    if !table.is_object() {
        *table = Map::new().into();
    }
    &mut table[key]
}

fn merge(place: &mut Value, value: &Value) {
    match value.as_object() {
        Some(table) if place.is_object() => {
            table.iter().for_each(|(key, value)| merge(entry(place, key), value));
        }
        _ => *place = value.clone(),
    }
}

/// TOML's `inf` and `nan` become null, which would pass for an option that is not set.
fn has_null(value: &Value) -> bool {
    let items = value.as_array().into_iter().flatten();
    let entries = value.as_object().into_iter().flat_map(Map::values);
    value.is_null() || items.chain(entries).any(has_null)
}
