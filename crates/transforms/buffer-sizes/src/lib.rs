//! Works out `arrayLength` from a table of buffer sizes that the host supplies, for targets such as
//! Metal, where a shader cannot ask how large a buffer is.
//!
//! ```wgsl
//! struct List { count: u32, items: array<vec2f> }
//! @group(0) @binding(0) var<storage> list: List;
//! let length = arrayLength(&list.items);
//! ```
//!
//! becomes:
//!
//! ```wgsl
//! @group(0) @binding(1) var<uniform> buffer_sizes: array<u32, 1>;
//! let length = (buffer_sizes[0] - 8) / 8;
//! ```
//!
//! The buffers of a binding array each have a size, and the shader may not know how many there are.
//! So the array's row says where in the table their sizes start:
//!
//! ```wgsl
//! let length = (buffer_sizes[buffer_sizes[0] + i] - 8) / 8;  // arrayLength(&lists[i].items)
//! ```
//!
//! Such a table has no fixed length, and is a storage buffer.
//!
//! The pass returns a [`Table`], which tells the host what to put in that variable.

use chiaro_ir::{
    Access, AddressSpace, Binding, Builder, Builtin, Diagnostic, Feature, Global, Length, Module,
    Op, Type, Value,
};
pub use chiaro_transform::Transform;
use chiaro_transform::{Info, Mark, Property, setters};

/// The pass, and its options.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct BufferSizes {
    /// Where the table goes. By default, the first free binding after the highest of group 0.
    pub binding: Option<Binding>,
}

setters!(BufferSizes { with_binding: binding: Option<Binding> });

/// The buffer that the host must fill. It is empty if the shader asks for no length.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct Table {
    /// The variable that the pass has added.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub variable: Option<Global>,
    /// Where that variable is bound.
    pub binding: Option<Binding>,
    /// The table holds a `u32` for each of these: how many bytes are bound there. For a binding
    /// array it is the index, in the table, of a further `u32` for each of its buffers.
    pub bindings: Vec<Binding>,
}

/// One call of `arrayLength`.
struct Call {
    inst: Value,
    array: Value,
    /// The binding of the buffer that holds the array.
    buffer: Binding,
    /// If that is a binding array, the instruction that picks the buffer.
    element: Option<Value>,
}

impl Transform for BufferSizes {
    type Output = Table;
    const INFO: Info =
        Info::new("buffer-sizes", "reads the lengths of runtime-sized arrays from a table")
            .needs(&[Property::NO_BUFFER_VIEWS])
            .cannot_follow(&[Mark::STD140]);

    fn is_needed(&self, module: &Module) -> bool {
        module.may_contain(Feature::Builtin(Builtin::ArrayLength))
    }

    fn apply(&self, module: &mut Module) -> Result<Table, Diagnostic> {
        let calls = find_calls(module)?;
        if calls.is_empty() {
            return Ok(Table::default());
        }
        let binding = module.choose_binding(self.binding, "the table of buffer sizes")?;
        let mut bindings: Vec<Binding> = calls.iter().map(|call| call.buffer).collect();
        bindings.sort_unstable();
        bindings.dedup();
        let ty = if calls.iter().any(|call| call.element.is_some()) {
            let sizes = module.types.array(Type::U32, Length::Runtime);
            sizes.pointer(AddressSpace::Storage, Access::Read)
        } else {
            let sizes = module.types.array(Type::U32, Length::Fixed(bindings.len() as u32));
            sizes.pointer(AddressSpace::Uniform, Access::Read)
        };
        let table = module.define_global("buffer_sizes", ty, Some(binding));
        for Call { inst, array, buffer, element } in calls {
            let row = bindings.partition_point(|&other| other < buffer) as u32;
            let stride = module.types.stride(module.type_of(array).pointee()).unwrap_or(1);
            let offset = offset_of(module, array);
            module.rebuild(inst, |b| {
                let mut size = b.load(b.index(table, b.u32(row)));
                if let Some(index) = element.and_then(|element| index_of(b, element)) {
                    size = b.load(b.index(table, b.add(size, index)));
                }
                let bytes = if offset == 0 { size } else { b.sub(size, b.u32(offset)) };
                b.div(bytes, b.u32(stride))
            });
        }
        Ok(Table { variable: module.as_global(table), binding: Some(binding), bindings })
    }
}

fn find_calls(module: &mut Module) -> Result<Vec<Call>, Diagnostic> {
    let mut calls = Vec::new();
    let mut walk = module.walk_all();
    while let Some(inst) = walk.next_where(module, |op| matches!(op, Op::Builtin { .. })) {
        let Op::Builtin { function: Builtin::ArrayLength, args } = module.op(inst) else {
            continue;
        };
        let array = module.list(args)[0];
        let variable = module.as_global(module.root(array));
        let Some(buffer) = variable.and_then(|variable| module[variable].binding) else {
            return Err(Diagnostic::error("the table of buffer sizes has no row for a parameter")
                .at(module.span(inst))
                .with_help("run the pass `specialize-pointers` first"));
        };
        // An array in a binding array is the last member of a struct, which is the element.
        let element = module.first_operand(array).filter(|&base| module.as_global(base).is_none());
        calls.push(Call { inst, array, buffer, element });
    }
    Ok(calls)
}

/// Where a runtime-sized array starts. It is either a whole buffer or the last member of one.
fn offset_of(module: &Module, array: Value) -> u32 {
    let Op::Member { base, index } = module.op(array) else { return 0 };
    module.types.part_offset(module.type_of(base).pointee(), index).unwrap_or(0)
}

/// The `u32` by which an instruction picks an element.
fn index_of(b: &mut Builder, element: Value) -> Option<Value> {
    let op = b.module().op(element);
    if let Op::Member { index, .. } = op {
        return Some(b.u32(index));
    }
    let Op::Index { index, .. } = op else { return None };
    Some(b.convert(Type::U32, index))
}
