//! Where each attribute lies, and WebGPU's rules for that.

use std::collections::BTreeMap;

use chiaro_ir::{Diagnostic, Function, Io, Module, Scalar, Slot};

use crate::VertexFormat;
use crate::format::Number;

/// WebGPU's `GPUVertexBufferLayout`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
pub struct VertexBuffer {
    /// The bytes from one element to the next: a multiple of 4. With 0, all read the first.
    pub stride: u32,
    /// What counts the elements.
    #[cfg_attr(feature = "serde", serde(default))]
    pub step_mode: StepMode,
    /// What each element holds.
    pub attributes: Vec<Attribute>,
}

/// What counts the elements of a vertex buffer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum StepMode {
    /// `vertex_index`.
    #[default]
    Vertex,
    /// `instance_index`.
    Instance,
}

/// WebGPU's `GPUVertexAttribute`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Attribute {
    /// The `@location` of the input.
    pub location: u32,
    /// The bytes from the start of an element.
    pub offset: u32,
    /// How it is stored.
    pub format: VertexFormat,
}

impl VertexBuffer {
    /// A buffer with these attributes in each element.
    pub fn new(stride: u32, step_mode: StepMode, attributes: Vec<Attribute>) -> Self {
        Self { stride, step_mode, attributes }
    }
}

impl Attribute {
    /// The input at `location`, stored `offset` bytes into each element.
    pub fn new(location: u32, offset: u32, format: VertexFormat) -> Self {
        Self { location, offset, format }
    }

    fn check(self, stride: u32) -> Result<(), Diagnostic> {
        let Self { location, offset, format } = self;
        let (name, alignment) = (format.name(), format.size().min(4));
        let problem = if !offset.is_multiple_of(alignment) {
            format!("starts at byte {offset}, which is no multiple of {alignment}")
        } else if stride > 0 && offset.saturating_add(format.size()) > stride {
            format!("starts at byte {offset}, and so ends past the stride of {stride}")
        } else {
            return Ok(());
        };
        Err(Diagnostic::error(format!("the `{name}` attribute for location {location} {problem}")))
    }
}

/// For each location, the index of its buffer and its attribute.
pub(crate) struct Attributes(BTreeMap<u32, (usize, Attribute)>);

impl Attributes {
    pub(crate) fn new(buffers: &[VertexBuffer]) -> Result<Self, Diagnostic> {
        let mut all = BTreeMap::new();
        for (index, &VertexBuffer { stride, ref attributes, .. }) in buffers.iter().enumerate() {
            if !stride.is_multiple_of(4) {
                return Err(Diagnostic::error(format!(
                    "vertex buffer {index} has the stride {stride}, which is no multiple of 4"
                )));
            }
            for &attribute in attributes {
                attribute.check(stride)?;
                if all.insert(attribute.location, (index, attribute)).is_some() {
                    let error = format!("two attributes have the location {}", attribute.location);
                    return Err(Diagnostic::error(error));
                }
            }
        }
        Ok(Self(all))
    }

    pub(crate) fn of(&self, input: Io) -> Option<(usize, Attribute)> {
        let Slot::Location(location) = input.slot else { return None };
        self.0.get(&location).copied()
    }

    /// Fails unless each input has an attribute with its kind of number.
    pub(crate) fn check(&self, module: &Module, entry: Function) -> Result<(), Diagnostic> {
        for port in module.ports(entry).filter(|port| port.is_input) {
            let Slot::Location(location) = port.io.slot else { continue };
            let Some((_, Attribute { format, .. })) = self.of(port.io) else {
                let error = format!("no vertex buffer has an attribute for location {location}");
                return Err(Diagnostic::error(error).at(port.span));
            };
            let has_sign = port.ty.scalar().is_some_and(Scalar::is_signed_integer);
            let suits = match format.number() {
                Number::Uint => port.ty.is_integer() && !has_sign,
                Number::Sint => has_sign,
                Number::Unorm | Number::Snorm | Number::Float => port.ty.is_float(),
            };
            if !suits {
                let (format, ty) = (format.name(), module.type_name(port.ty));
                let error = format!("a `{format}` attribute cannot be read as `{ty}`");
                return Err(Diagnostic::error(error).at(port.span));
            }
        }
        Ok(())
    }
}
