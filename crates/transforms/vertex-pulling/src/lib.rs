//! Reads a vertex shader's attributes from storage buffers, so that their bounds can be checked. Metal
//! does not check its own fetches, and an index buffer can name any vertex.
//!
//! ```wgsl
//! @vertex fn main(@location(0) color: vec4f) -> @builtin(position) vec4f { … }
//! ```
//!
//! With a `unorm8x4` at byte 8 of a buffer whose stride is 12, that becomes:
//!
//! ```wgsl
//! var<storage> vertex_buffer_0: array<u32>;
//! @vertex fn main(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
//!   let color = unpack4x8unorm(vertex_buffer_0[index * 3 + 2]);
//!   …
//! }
//! ```
//!
//! Run `robustness` after it, which keeps each word inside its buffer. So that it can reach the last
//! one, the host binds a size that is rounded up to a multiple of 4.

mod fetch;
mod format;
mod layout;

use std::collections::BTreeMap;

use chiaro_ir::{
    Access, AddressSpace, Binding, Builder, BuiltinValue, Diagnostic, Function, Io, Length, Module,
    Slot, Stage, Type, Value,
};
pub use chiaro_transform::Transform;
use chiaro_transform::{Info, Mark, setters};

pub use format::VertexFormat;
use layout::Attributes;
pub use layout::{Attribute, StepMode, VertexBuffer};

/// The pass.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct VertexPulling {
    /// The pipeline's vertex buffers, as in WebGPU: each has a `stride`, a `step_mode`, and
    /// `attributes` with a `location`, an `offset` and a `format`. With none, nothing is pulled.
    pub buffers: Vec<VertexBuffer>,
    /// The binding of the first buffer, after which the others follow. By default, binding 0 of group 5.
    pub first_binding: Option<Binding>,
}

setters!(VertexPulling {
    with_buffers: buffers: Vec<VertexBuffer>,
    with_first_binding: first_binding: Option<Binding>,
});

impl Transform for VertexPulling {
    type Output = ();
    const INFO: Info = Info::new("vertex-pulling", "reads vertex attributes from storage buffers")
        .cannot_follow(&[Mark::SHADER_IO, Mark::ROBUSTNESS, Mark::POLYFILL]);

    fn is_needed(&self, module: &Module) -> bool {
        !self.buffers.is_empty() && module.entry_points_of(Stage::Vertex).next().is_some()
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let attributes = Attributes::new(&self.buffers)?;
        let entries: Vec<_> = module.entry_points_of(Stage::Vertex).collect();
        entries.iter().try_for_each(|&entry| attributes.check(module, entry))?;
        self.bindings().try_for_each(|it| module.check_binding_is_free(it, "a vertex buffer"))?;
        let mut puller = Puller { pass: self, attributes, variables: BTreeMap::new() };
        entries.into_iter().for_each(|entry| puller.entry_point(module, entry));
        Ok(())
    }
}

impl VertexPulling {
    /// The binding of each buffer.
    pub fn bindings(&self) -> impl Iterator<Item = Binding> {
        (0..self.buffers.len()).map(|buffer| self.binding(buffer))
    }

    /// WebGPU's default limits end at group 3, and other passes add to group 4.
    fn binding(&self, buffer: usize) -> Binding {
        let Binding { group, binding } = self.first_binding.unwrap_or(Binding::new(5, 0));
        Binding::new(group, binding.wrapping_add(buffer as u32))
    }
}

struct Puller<'p> {
    pass: &'p VertexPulling,
    attributes: Attributes,
    /// The variable of each buffer that is in use.
    variables: BTreeMap<usize, Value>,
}

/// For each buffer that an entry point reads, its variable and the first word of the element.
type Starts = BTreeMap<usize, (Value, Value)>;

impl Puller<'_> {
    fn entry_point(&mut self, module: &mut Module, entry: Function) {
        let inputs = module.ports(entry).filter(|port| port.is_input);
        let buffers: Vec<_> =
            inputs.filter_map(|port| Some(self.attributes.of(port.io)?.0)).collect();
        let Some(first) = module.first(module[entry].body).filter(|_| !buffers.is_empty()) else {
            return;
        };
        let replaced = keep_builtins(module, entry);
        let mut starts = Starts::new();
        for buffer in buffers {
            starts.entry(buffer).or_insert_with(|| self.start(module, entry, first, buffer));
        }
        for (param, io) in replaced {
            let ty = module.type_of(param);
            let members = module.types.members(ty).iter().map(|member| (member.ty, member.io));
            let parts: Vec<_> = members.chain(io.map(|io| (ty, Some(io)))).collect();
            let read = |(ty, io): (Type, Option<Io>)| match io?.builtin() {
                Some(builtin) => Some(module.builtin_input(entry, builtin)),
                None => self.pull(&module.before(first), &starts, ty, io?),
            };
            let parts: Vec<_> = parts.into_iter().filter_map(read).collect();
            let value = module.before(first).construct(ty, &parts);
            module.replace(param, value);
        }
    }

    fn start(
        &mut self,
        module: &mut Module,
        entry: Function,
        first: Value,
        buffer: usize,
    ) -> (Value, Value) {
        let variable = *self.variables.entry(buffer).or_insert_with(|| {
            let words = module.types.array(Type::U32, Length::Runtime);
            let pointer = words.pointer(AddressSpace::Storage, Access::Read);
            let name = format!("vertex_buffer_{buffer}");
            module.define_global(&name, pointer, Some(self.pass.binding(buffer)))
        });
        let VertexBuffer { stride, step_mode, .. } = self.pass.buffers[buffer];
        let builtin = match step_mode {
            StepMode::Vertex => BuiltinValue::VertexIndex,
            StepMode::Instance => BuiltinValue::InstanceIndex,
        };
        let index = (stride > 0).then(|| module.builtin_input(entry, builtin));
        let b = module.before(first);
        (variable, index.map_or(b.u32(0), |index| b.mul(index, b.u32(stride / 4))))
    }

    fn pull(&self, b: &Builder, starts: &Starts, ty: Type, io: Io) -> Option<Value> {
        let (buffer, attribute) = self.attributes.of(io)?;
        let (variable, start) = starts[&buffer];
        let word = |at: u32| {
            let words = attribute.offset / 4 + at;
            b.load(b.index(variable, if words == 0 { start } else { b.add(start, b.u32(words)) }))
        };
        Some(fetch::as_input(b, ty, fetch::decode(b, attribute, word)))
    }
}

/// Leaves an entry point a parameter for each built-in input, and no others. Returns the parameters
/// that are gone.
fn keep_builtins(module: &mut Module, entry: Function) -> Vec<(Value, Option<Io>)> {
    let is_builtin = |io: Option<Io>| matches!(io, Some(Io { slot: Slot::Builtin(_), .. }));
    let params = std::mem::take(&mut module[entry].params);
    let (kept, gone): (Vec<_>, Vec<_>) = params.into_iter().partition(|it| is_builtin(it.io));
    module[entry].params = kept;
    for param in &gone {
        for member in module.types.members(module.type_of(param.value)).to_vec() {
            if is_builtin(member.io) {
                module.add_param(entry, member.name, member.ty, member.io);
            }
        }
    }
    gone.into_iter().map(|param| (param.value, param.io)).collect()
}
