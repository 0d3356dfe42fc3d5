//! `arrayLength`, which Metal lacks: the host supplies the sizes of buffers in a table.

use chiaro_ir::{
    Access, AddressSpace, Binding, Builtin, Diagnostic, Feature, Global, Length, Module, Op, Type,
    Value,
};
use chiaro_transform::Info;
pub use chiaro_transform::Transform;

/// The pass.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct BufferSizes {}

/// The table is a uniform, so it needs a binding. The host never sees that.
pub const PLACE: Binding = Binding::new(u32::MAX, 0);

#[derive(Default)]
pub struct Table {
    pub variable: Option<Global>,
    pub bindings: Vec<Binding>,
}

impl Transform for BufferSizes {
    type Output = Table;
    const INFO: Info =
        Info::new("buffer-sizes", "reads the lengths of runtime-sized arrays from a table");

    fn is_needed(&self, module: &Module) -> bool {
        module.may_contain(Feature::Builtin(Builtin::ArrayLength))
    }

    fn apply(&self, module: &mut Module) -> Result<Table, Diagnostic> {
        let mut calls = Vec::new();
        let mut walk = module.walk_all();
        while let Some(inst) = walk.next_where(module, |op| matches!(op, Op::Builtin { .. })) {
            if let Op::Builtin { function: Builtin::ArrayLength, args } = module.op(inst) {
                let array = module.list(args)[0];
                calls.push((inst, array, binding_of(module, inst, array)?));
            }
        }
        let mut bindings: Vec<Binding> = calls.iter().map(|call| call.2).collect();
        bindings.sort_unstable();
        bindings.dedup();
        if bindings.is_empty() {
            return Ok(Table::default());
        }
        let ty = module.types.array(Type::U32, Length::Fixed(bindings.len() as u32));
        let table = module.define_global(
            "buffer_sizes",
            ty.pointer(AddressSpace::Uniform, Access::Read),
            Some(PLACE),
        );
        for (inst, array, binding) in calls {
            let stride = module.types.stride(module.type_of(array).pointee()).unwrap_or(1);
            let offset = offset_of(module, array);
            module.rebuild(inst, |b| {
                let size =
                    b.load(b.member(table, bindings.partition_point(|&it| it < binding) as u32));
                b.div(if offset == 0 { size } else { b.sub(size, b.u32(offset)) }, b.u32(stride))
            });
        }
        Ok(Table { variable: module.as_global(table), bindings })
    }
}

fn binding_of(module: &Module, inst: Value, array: Value) -> Result<Binding, Diagnostic> {
    module.as_global(module.root(array)).and_then(|global| module[global].binding).ok_or_else(
        || {
            let error = Diagnostic::error("Metal cannot express `arrayLength` of a parameter");
            error.at(module.span(inst)).with_help("run the pass `specialize-pointers` first")
        },
    )
}

/// A runtime-sized array is a whole buffer, or the last member of its struct.
fn offset_of(module: &Module, array: Value) -> u32 {
    let Op::Member { base, index } = module.op(array) else { return 0 };
    module.types.part_offset(module.type_of(base).pointee(), index).unwrap_or(0)
}
