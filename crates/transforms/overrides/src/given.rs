//! The values that the host gives.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use chiaro_ir::{Diagnostic, Feature, Literal, Module, Op, Scalar, Value};
use rustc_hash::FxHashMap;

/// An override's value as WebGPU takes it: an `f64`, whatever the override's type. Two values are
/// equal if their bits are.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(from = "Written")
)]
pub struct OverrideValue(pub f64);

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
#[serde(untagged, expecting = "expected a number, `true` or `false`")]
enum Written {
    Bool(bool),
    Number(f64),
}

#[cfg(feature = "serde")]
impl From<Written> for OverrideValue {
    fn from(written: Written) -> Self {
        match written {
            Written::Bool(value) => value.into(),
            Written::Number(value) => value.into(),
        }
    }
}

macro_rules! from_numbers {
    ($($ty:ty),*) => {$(
        impl From<$ty> for OverrideValue {
            fn from(value: $ty) -> Self {
                Self(value.into())
            }
        }
    )*};
}

from_numbers!(bool, i32, u32, f32, f64);

impl PartialEq for OverrideValue {
    fn eq(&self, other: &Self) -> bool {
        self.0.to_bits() == other.0.to_bits()
    }
}

impl Eq for OverrideValue {}

impl Hash for OverrideValue {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.to_bits().hash(state);
    }
}

/// The override that each key names, and its value in its own type.
pub(crate) fn resolve(
    module: &Module,
    values: &BTreeMap<String, OverrideValue>,
) -> Result<BTreeMap<Value, Literal>, Diagnostic> {
    let mut resolved = BTreeMap::new();
    if values.is_empty() {
        return Ok(resolved);
    }
    let (mut by_name, mut by_id) = (BTreeMap::new(), FxHashMap::default());
    for inst in module.instructions(module.overrides_block()) {
        if let Op::Override { id, .. } = module.op(inst) {
            by_name.extend(module.name_str(inst).map(|name| (name, inst)));
            by_id.extend(id.map(|id| (id, inst)));
        }
    }
    for (key, &OverrideValue(number)) in values {
        let found = by_name.get(key.as_str()).or_else(|| by_id.get(&key.parse().ok()?));
        let &declaration = found.ok_or_else(|| unknown(module, key, by_name.keys().copied()))?;
        let (name, scalar) = (
            module.name_str(declaration).unwrap_or(key),
            module.type_of(declaration).scalar().unwrap_or(Scalar::F32),
        );
        let error = |message: String| Diagnostic::error(message).at(module.span(declaration));
        let literal = convert(number, scalar).ok_or_else(|| {
            error(format!(
                "the value {number:?} does not fit the override `{name}`, whose type is `{scalar}`"
            ))
        })?;
        if resolved.insert(declaration, literal).is_some() {
            return Err(error(format!(
                "the override `{name}` is given twice, by its name and by its id"
            )));
        }
    }
    Ok(resolved)
}

fn unknown<'m>(module: &Module, key: &str, names: impl Iterator<Item = &'m str>) -> Diagnostic {
    let names: Vec<_> = names.map(|name| format!("`{name}`")).collect();
    Diagnostic::error(format!("there is no override with the name or id `{key}`")).with_note(
        match names.len() {
            0 if module.may_contain(Feature::Override) => {
                "the pass `overrides` has given them all values already: run it only once".into()
            }
            0 => "the shader has no overrides".into(),
            _ => format!("the shader has {}", names.join(", ")),
        },
    )
}

/// WebGPU's conversion to a WGSL type: integers are truncated, and no number may be out of range.
fn convert(number: f64, scalar: Scalar) -> Option<Literal> {
    let literal = Literal::from_f64(scalar, number);
    let fits = match scalar {
        Scalar::I32 | Scalar::U32 | Scalar::I16 | Scalar::U16 | Scalar::I64 | Scalar::U64 => {
            number.is_finite() && literal.as_integer() == Some(number as i128)
        }
        Scalar::F16 => number.abs() <= 65504.0,
        Scalar::F32 => number.abs() <= f32::MAX.into(),
        Scalar::Bool | Scalar::F64 | Scalar::AbstractInt | Scalar::AbstractFloat => {
            number.is_finite()
        }
    };
    fits.then_some(literal)
}
