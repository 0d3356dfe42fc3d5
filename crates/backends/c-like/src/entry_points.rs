//! What printers expect of entry points, and of the module around them.

use chiaro_ir::{
    AddressSpace, BuiltinValue, DepthMode, Diagnostic, EarlyDepthTest, Function, Io, Module, Stage,
    Value,
};
use chiaro_transform::Property;

/// Fails, in the name of `printer`, unless the passes that every native target needs have run.
pub fn require_lowered(module: &Module, printer: &str) -> Result<(), Diagnostic> {
    Property::NO_OVERRIDES.require(module, printer)?;
    require_lowered_but_for_overrides(module, printer)
}

/// As [`require_lowered`], for a target that takes what `late-overrides` leaves.
pub fn require_lowered_but_for_overrides(module: &Module, printer: &str) -> Result<(), Diagnostic> {
    let needs = [
        Property::SETTLED_OVERRIDES,
        Property::NO_BUFFER_VIEWS,
        Property::NO_EXTERNAL_TEXTURES,
        Property::NO_PIXEL_LOCAL,
        Property::MESH_CALLS,
        Property::IO_VARIABLES,
    ];
    needs.iter().try_for_each(|property| property.require(module, printer))
}

/// An entry point's `input` or `output` variables: locations in order, then built-in values.
pub fn interface(module: &Module, entry: Function, space: AddressSpace) -> Vec<(Value, Io)> {
    let variables = module[entry].entry_point.iter().flat_map(|entry| &entry.interface);
    let mut ports: Vec<_> = variables
        .filter(|&&value| module.type_of(value).space() == Some(space))
        .filter_map(|&value| Some((value, module[module.as_global(value)?].io?)))
        .collect();
    ports.sort_by_key(|(_, io)| (io.slot, io.blend_src));
    ports
}

/// Whether a fragment shader with this early depth test still gives an output.
///
/// A test that is forced ignores the shader's depth. Any other is a promise about that depth, which
/// becomes its mode.
pub fn keeps_output(io: &mut Io, test: EarlyDepthTest) -> bool {
    if io.builtin() != Some(BuiltinValue::FragDepth) {
        return true;
    }
    io.depth_mode = Some(match test {
        EarlyDepthTest::Force => return false,
        EarlyDepthTest::LessEqual => DepthMode::Less,
        EarlyDepthTest::GreaterEqual | EarlyDepthTest::Unchanged => DepthMode::Greater,
    });
    true
}

/// What a `@location` stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LocationKind {
    /// A value from a vertex buffer.
    Attribute,
    /// A value that passes from one stage to the next.
    Varying,
    /// A colour attachment.
    Attachment,
}

impl LocationKind {
    /// The kind of a stage's inputs or outputs, or `None` if they have no locations.
    pub fn of(stage: Stage, is_input: bool) -> Option<Self> {
        match stage {
            Stage::Vertex => Some(if is_input { Self::Attribute } else { Self::Varying }),
            Stage::Fragment => Some(if is_input { Self::Varying } else { Self::Attachment }),
            Stage::Mesh => (!is_input).then_some(Self::Varying),
            Stage::Compute | Stage::Task => None,
        }
    }
}
