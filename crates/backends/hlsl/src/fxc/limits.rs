//! The sizes of memory that FXC is sure to refuse.

use chiaro_ir::{AddressSpace, CallGraph, Diagnostic, Feature, Module, Op, Types};

const MAX_WORKGROUP_BYTES: u64 = 32 << 10;

/// The temporary registers of a shader, and also the rows of its table of constants.
const MAX_REGISTERS: u64 = 4096;

const MAX_ARRAY_LENGTH: u32 = 65_536;

/// Fails if a lowered module needs more workgroup memory or more registers than shader model 5 has.
pub(crate) fn check_limits(module: &Module) -> Result<(), Diagnostic> {
    let sizes = sizes(&module.types);
    workgroup_memory(module, &sizes)?;
    own_arrays(module, &sizes)
}

/// How much room FXC gives a type. It ignores WGSL's layout.
#[derive(Clone, Copy, Default)]
struct Size {
    /// In workgroup memory, which has no padding.
    bytes: u64,
    /// Anywhere else. Each scalar, vector or column takes at least one.
    registers: u64,
    /// The length of the longest array in it.
    longest: u32,
}

/// The size of each type, by its index. A type comes after its parts.
fn sizes(types: &Types) -> Vec<Size> {
    let mut all = vec![Size::default(); types.count()];
    for ty in types.all() {
        all[ty.index()] = if let Some((columns, rows)) = ty.matrix_shape() {
            Size {
                bytes: (4 * columns * rows).into(),
                registers: columns.min(rows).into(),
                longest: 0,
            }
        } else if types.depth(ty) == 0 {
            Size { bytes: (4 * ty.width().max(1)).into(), registers: 1, longest: 0 }
        } else if let Some(element) = types.element(ty) {
            let (part, count) = (all[element.index()], types.part_count(ty).unwrap_or(1));
            Size {
                bytes: part.bytes.saturating_mul(count.into()),
                registers: part.registers.saturating_mul(count.into()),
                longest: part.longest.max(count),
            }
        } else {
            let members = types.members(ty).iter().map(|member| all[member.ty.index()]);
            members.fold(Size::default(), |sum, it| Size {
                bytes: sum.bytes.saturating_add(it.bytes),
                registers: sum.registers.saturating_add(it.registers),
                longest: sum.longest.max(it.longest),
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

/// Checks the arrays in values and in function and private memory. One that is indexed at run time
/// must lie in registers as a whole. Of any other, FXC keeps only the parts that are used.
fn own_arrays(module: &Module, sizes: &[Size]) -> Result<(), Diagnostic> {
    let size = |value| {
        let ty = module.type_of(value);
        let is_own =
            matches!(ty.space(), None | Some(AddressSpace::Function | AddressSpace::Private))
                && module.types.is_constructible(ty.pointee());
        if is_own { sizes[ty.pointee().index()] } else { Size::default() }
    };
    let refuse = |inst, room: &str, note: String| {
        let error = Diagnostic::error(format!("shader model 5 has room for only {room}"));
        let help = "keep it in a storage buffer, or choose shader model 6.0";
        Err(error.at(module.span(inst)).with_note(note).with_help(help))
    };
    for inst in module.functions().flat_map(|function| module.descendants(module[function].body)) {
        if let Op::Index { base, .. } = module.op(inst)
            && let registers = size(base).registers
            && registers > MAX_REGISTERS
        {
            let note = format!("this array is indexed at run time, and holds {registers}");
            return refuse(inst, "4,096 scalars and vectors outside buffers", note);
        }
        let mut longest = size(inst).longest;
        module.for_each_operand(inst, |operand| longest = longest.max(size(operand).longest));
        if longest > MAX_ARRAY_LENGTH {
            let note = format!("this has an array of {longest}");
            return refuse(inst, "65,536 elements in an array outside buffers", note);
        }
    }
    Ok(())
}
