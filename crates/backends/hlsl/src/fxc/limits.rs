//! The sizes of memory that FXC is sure to refuse.

use chiaro_ir::{AddressSpace, CallGraph, Diagnostic, Feature, Module, Op, Type, Types};

const MAX_WORKGROUP_BYTES: u64 = 32 << 10;

/// The temporary registers of a shader, and also the rows of its table of constants.
const MAX_REGISTERS: u64 = 4096;

/// Fails if a lowered module needs more workgroup memory or more registers than shader model 5 has.
pub(crate) fn check_limits(module: &Module) -> Result<(), Diagnostic> {
    let sizes = sizes(&module.types);
    workgroup_memory(module, &sizes)?;
    indexed_values(module, &sizes)
}

/// How much room FXC gives a type. It ignores WGSL's layout.
#[derive(Clone, Copy, Default)]
struct Size {
    /// In workgroup memory, which has no padding.
    bytes: u64,
    /// Anywhere else. Each scalar, vector or column takes at least one.
    registers: u64,
}

/// The size of each type, by its index. A type comes after its parts.
fn sizes(types: &Types) -> Vec<Size> {
    let mut all = vec![Size::default(); types.count()];
    for ty in types.all() {
        let times = |part: Type, count: u32| {
            let Size { bytes, registers } = all[part.index()];
            let count = u64::from(count);
            Size { bytes: bytes.saturating_mul(count), registers: registers.saturating_mul(count) }
        };
        all[ty.index()] = if let Some((columns, rows)) = ty.matrix_shape() {
            Size { bytes: u64::from(4 * columns * rows), registers: columns.min(rows).into() }
        } else if types.depth(ty) == 0 {
            Size { bytes: u64::from(4 * ty.width().max(1)), registers: 1 }
        } else if let Some(element) = types.element(ty) {
            times(element, types.part_count(ty).unwrap_or(1))
        } else {
            let members = types.members(ty).iter().map(|member| times(member.ty, 1));
            members.fold(Size::default(), |sum, it| Size {
                bytes: sum.bytes.saturating_add(it.bytes),
                registers: sum.registers.saturating_add(it.registers),
            })
        };
    }
    all
}

fn workgroup_memory(module: &Module, sizes: &[Size]) -> Result<(), Diagnostic> {
    if !module.may_contain(Feature::Space(AddressSpace::Workgroup)) {
        return Ok(());
    }
    let graph = CallGraph::new(module);
    for entry in module.entry_points() {
        let mut bytes = 0u64;
        for global in graph.reachable_globals(entry) {
            let ty = module.global_type(global);
            if ty.space() == Some(AddressSpace::Workgroup) {
                bytes = bytes.saturating_add(sizes[ty.pointee().index()].bytes);
            }
            if bytes > MAX_WORKGROUP_BYTES {
                let name = module.function_name(entry);
                let error = Diagnostic::error(
                    "shader model 5 has room for only 32,768 bytes of workgroup memory",
                );
                let note = format!("with this variable, `{name}` needs {bytes}");
                return Err(error.at(module.span(module[global].value)).with_note(note));
            }
        }
    }
    Ok(())
}

/// An array that is indexed at run time must lie in registers as a whole. FXC keeps only the used
/// parts of any other.
fn indexed_values(module: &Module, sizes: &[Size]) -> Result<(), Diagnostic> {
    let is_index = |op| matches!(op, Op::Index { .. });
    let bodies = module.functions().map(|function| module[function].body);
    for inst in bodies.flat_map(|body| module.descendants_where(body, is_index)) {
        let Op::Index { base, .. } = module.op(inst) else { continue };
        let ty = module.type_of(base);
        let registers = sizes[ty.pointee().index()].registers;
        if registers > MAX_REGISTERS
            && module.types.is_constructible(ty.pointee())
            && matches!(ty.space(), None | Some(AddressSpace::Function | AddressSpace::Private))
        {
            let error = Diagnostic::error(
                "shader model 5 has room for only 4,096 scalars and vectors outside buffers",
            );
            let note = format!("this array is indexed at run time, and holds {registers}");
            let help = "keep it in a storage buffer, or choose shader model 6.0";
            return Err(error.at(module.span(inst)).with_note(note).with_help(help));
        }
    }
    Ok(())
}
