//! From JSON to bytes.
//!
//! Values stay slices of the text until their type is known, which keeps every digit and gives
//! each error its span.

use std::fmt;

use chiaro_ir::{Contents, Diagnostic, Global, Member, Module, Scalar, Span, Type};
use rustc_hash::FxHashMap;
use serde::Deserializer;
use serde::de::{MapAccess, Visitor};
use serde_json::value::RawValue;

use super::numbers::{self, Misfit};
use super::{Form, Sequence};
use crate::error::Result;
use crate::layout;

/// The most bytes of text that are read, and the most bytes that they may give.
const MAX_BYTES: usize = 1 << 30;

/// The bytes of a buffer, or of the immediate data, that hold this value for a variable.
///
/// A runtime-sized array gets as many elements as the text has. The span of an error points into
/// `json`, and its message names the place in the variable, such as `lights[2].color`.
pub fn to_bytes(module: &Module, variable: Global, json: &str) -> Result<Vec<u8>> {
    if json.len() > MAX_BYTES {
        return Err(Diagnostic::error(format!("JSON may be at most {MAX_BYTES} bytes long")));
    }
    let (ty, name) = (module.global_type(variable).pointee(), module.global_name(variable));
    let value: &RawValue = serde_json::from_str(json).map_err(|error| invalid(json, &error))?;
    let size = module.types.size(ty) as usize;
    let mut reader = Reader { module, json, least_size: size, bytes: Vec::new() };
    let place = Place::Variable(name);
    if !module.types.contains(ty, Contents::RUNTIME_SIZE) {
        reader.grow(size, value.get(), &place)?;
    }
    reader.value(ty, value.get(), 0, &place)?;
    Ok(reader.bytes)
}

fn invalid(json: &str, error: &serde_json::Error) -> Diagnostic {
    if json.trim().is_empty() {
        return Diagnostic::error("this is not JSON: it is empty");
    }
    let line: usize = json.split_inclusive('\n').take(error.line().max(1) - 1).map(str::len).sum();
    let last = json.trim_end().len() - 1;
    let at = json.floor_char_boundary((line + error.column().saturating_sub(1)).min(last));
    let text = error.to_string();
    let reason = text.rsplit_once(" at line ").map_or(&*text, |(reason, _)| reason);
    let error = Diagnostic::error(format!("this is not JSON: {reason}"))
        .at(Span::new(at as u32, json.ceil_char_boundary(at + 1) as u32));
    if ["NaN", "Infinity"].iter().any(|word| json[at..].starts_with(word)) {
        return error.with_help(FLOAT_HELP);
    }
    error
}

const FLOAT_HELP: &str =
    r#"a float is a number, or one of the strings "Infinity", "-Infinity" and "NaN""#;

/// The way from the variable to a value.
enum Place<'a> {
    Variable(&'a str),
    Element(&'a Place<'a>, usize),
    Member(&'a Place<'a>, &'a str),
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Variable(name) => f.write_str(name),
            Self::Element(outer, index) => write!(f, "{outer}[{index}]"),
            Self::Member(outer, name) => write!(f, "{outer}.{name}"),
        }
    }
}

struct Reader<'a> {
    module: &'a Module,
    json: &'a str,
    /// The fewest bytes that a buffer for the variable may have.
    least_size: usize,
    bytes: Vec<u8>,
}

impl Reader<'_> {
    fn span(&self, part: &str) -> Span {
        let start = part.as_ptr().addr() - self.json.as_ptr().addr();
        Span::new(start as u32, (start + part.len()) as u32)
    }

    fn error(&self, part: &str, place: &Place, problem: impl fmt::Display) -> Diagnostic {
        Diagnostic::error(format!("`{place}` {problem}")).at(self.span(part))
    }

    fn wrong_kind(&self, ty: Type, needed: &str, value: &str, place: &Place) -> Diagnostic {
        let found = match value.as_bytes().first() {
            Some(b'[') => "a list",
            Some(b'{') => "an object",
            Some(b'"') => "a string",
            Some(b't' | b'f' | b'n') => value,
            _ => "a number",
        };
        let ty = self.module.type_name(ty);
        self.error(
            value,
            place,
            format_args!("has the type `{ty}`, so it needs {needed}, not {found}"),
        )
    }

    fn grow(&mut self, size: usize, value: &str, place: &Place) -> Result<()> {
        if size > MAX_BYTES {
            let problem = format!("takes {size} bytes, and JSON may give {MAX_BYTES}");
            return Err(self.error(value, place, problem));
        }
        self.bytes.resize(size.max(self.bytes.len()), 0);
        Ok(())
    }

    fn value(&mut self, ty: Type, value: &str, offset: usize, place: &Place) -> Result<()> {
        match Form::of(&self.module.types, ty)? {
            Form::Scalar(scalar) => {
                let bits = numbers::parse(scalar, value)
                    .map_err(|misfit| self.misfit(misfit, scalar, value, place))?;
                self.grow(offset.saturating_add(scalar.size() as usize), value, place)?;
                layout::write_bits(&mut self.bytes, scalar, offset, bits);
                Ok(())
            }
            Form::List(sequence) => {
                let items: Vec<&RawValue> = serde_json::from_str(value)
                    .map_err(|_| self.wrong_kind(ty, "a list", value, place))?;
                self.check_length(sequence, items.len(), offset, value, place)?;
                let size = items.len().saturating_mul(sequence.stride);
                if sequence.length.is_none() {
                    self.grow(offset.saturating_add(size), value, place)?;
                }
                items.iter().enumerate().try_for_each(|(at, item)| {
                    let offset = offset + at * sequence.stride;
                    self.value(sequence.element, item.get(), offset, &Place::Element(place, at))
                })
            }
            Form::Object(members) => {
                let entries = serde_json::Deserializer::from_str(value)
                    .deserialize_map(Entries)
                    .map_err(|_| self.wrong_kind(ty, "an object", value, place))?;
                self.members(members, &entries, value, offset, place)
            }
        }
    }

    fn misfit(&self, misfit: Misfit, scalar: Scalar, value: &str, place: &Place) -> Diagnostic {
        let (ty, name) = (Type::of(scalar), scalar.name());
        let cannot = |what| self.error(value, place, format!("has the type `{name}`, {what}"));
        match misfit {
            Misfit::Kind if scalar == Scalar::Bool => {
                self.wrong_kind(ty, "true or false", value, place)
            }
            Misfit::Kind if scalar.is_float() && value.starts_with(['"', 'n']) => {
                self.wrong_kind(ty, "a number", value, place).with_help(FLOAT_HELP)
            }
            Misfit::Kind => self.wrong_kind(ty, "a number", value, place),
            Misfit::Fraction => cannot("so it needs a whole number".into()),
            Misfit::Range if scalar.is_float() => cannot("for which this is too large".into()),
            Misfit::Range => {
                let (least, most) = numbers::range(scalar);
                cannot(format!("so it needs a number from {least} to {most}"))
            }
        }
    }

    fn check_length(
        &self,
        Sequence { length, stride, noun, .. }: Sequence,
        found: usize,
        offset: usize,
        value: &str,
        place: &Place,
    ) -> Result<()> {
        // Padding up to the least size would add elements that the text does not have.
        let fewest = self.least_size.saturating_sub(offset).div_ceil(stride).max(1);
        let (at_least, needed) = match length {
            Some(length) if found != length => ("", length),
            None if found < fewest => ("at least ", fewest),
            _ => return Ok(()),
        };
        let plural = if needed == 1 { "" } else { "s" };
        let problem = format!("needs {at_least}{needed} {noun}{plural}, but has {found}");
        let error = self.error(value, place, problem);
        Err(match length {
            None if needed > 1 => error.with_note(format!(
                "a buffer for this variable has at least {} bytes, with its padding",
                self.least_size
            )),
            _ => error,
        })
    }

    fn members(
        &mut self,
        members: &[Member],
        entries: &[(&RawValue, &RawValue)],
        object: &str,
        offset: usize,
        place: &Place,
    ) -> Result<()> {
        let module = self.module;
        let name = |member: &Member| &module.names[member.name];
        // For each member, the key that gave it a value.
        let mut given: FxHashMap<&str, (&Member, Option<&str>)> =
            members.iter().map(|member| (name(member), (member, None))).collect();
        for (key, value) in entries.iter().map(|(key, value)| (key.get(), value.get())) {
            let word: String = serde_json::from_str(key).unwrap_or_else(|_| key.into());
            let Some((member, earlier)) = given.get_mut(&*word) else {
                let error = self.error(key, place, format_args!("has no member {key}"));
                return Err(error.with_nearest(&word, members.iter().map(name)));
            };
            let place = Place::Member(place, name(member));
            if let Some(first) = earlier.replace(key) {
                let error = self.error(key, &place, "is given twice");
                return Err(error.with_label(self.span(first), "it is first given here"));
            }
            self.value(member.ty, value, offset.saturating_add(member.offset as usize), &place)?;
        }
        match members.iter().map(name).find(|name| given[name].1.is_none()) {
            Some(name) => Err(self.error(object, &Place::Member(place, name), "is missing")),
            None => Ok(()),
        }
    }
}

/// Reads the keys and values of an object as they stand, where a map would drop a repeated key.
struct Entries;

impl<'j> Visitor<'j> for Entries {
    type Value = Vec<(&'j RawValue, &'j RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'j>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
