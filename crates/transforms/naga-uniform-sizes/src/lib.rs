//! Gives uniform buffers that are read as registers the sizes that they have in WGSL.
//!
//! wgpu takes a binding's least size from its type, and refuses a layout or a buffer with less.
//! This buffer has 24 bytes, but `std140` makes it an `array<vec4u, 2>` of 32:
//!
//! ```wgsl
//! @group(0) @binding(0) var<uniform> transform: mat3x2f;
//! ```
//!
//! This pass cuts the last register short. It uses no vectors, as their alignment would round the
//! size up again:
//!
//! ```wgsl
//! struct Register { part: u32, part_1: u32, part_2: u32, part_3: u32 }
//! struct Registers { whole: array<Register, 1>, part: u32, part_1: u32 }
//! @group(0) @binding(0) var<uniform> transform: Registers;
//! ```
//!
//! Make the pass with [`NagaUniformSizes::of`] before `buffer-view` and `std140`, and run it after.

use chiaro_ir::{
    AddressSpace, Builder, Contents, Diagnostic, Global, Length, Module, Op, Scalar, Type, Value,
};
use chiaro_transform::Info;
pub use chiaro_transform::Transform;
use rustc_hash::FxHashMap;

const REGISTER: Type = Type::vector(Scalar::U32, 4);
const PARTS: [&str; 8] =
    ["part", "part_1", "part_2", "part_3", "part_4", "part_5", "part_6", "part_7"];

/// The pass, with the sizes that it restores.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NagaUniformSizes {
    sizes: FxHashMap<Global, u32>,
}

impl NagaUniformSizes {
    /// Notes the size of each uniform buffer that does not fill whole registers.
    pub fn of(module: &Module) -> Self {
        let sizes = module.globals().filter_map(|global| {
            let ty = module.global_type(global);
            (ty.space() == Some(AddressSpace::Uniform)
                && !module.types.contains(ty, Contents::RUNTIME_SIZE))
            .then(|| (global, module.types.size(ty)))
        });
        Self { sizes: sizes.filter(|(_, size)| size % 16 != 0).collect() }
    }

    /// The cut that a variable needs, if it has become an array of registers since it was noted.
    fn cut_for(&self, module: &Module, global: Global) -> Option<Cut> {
        let (&size, ty) = (self.sizes.get(&global)?, module.global_type(global));
        let is_registers = ty.space() == Some(AddressSpace::Uniform)
            && module.types.element(ty.pointee()) == Some(REGISTER)
            && module.types.part_count(ty.pointee()) == Some(size.div_ceil(16));
        is_registers.then(|| Cut::new(module[global].value, size))
    }
}

impl Transform for NagaUniformSizes {
    type Output = ();
    const INFO: Info = Info::new("naga-uniform-sizes", "cuts uniform buffers back to their sizes");

    fn is_needed(&self, _: &Module) -> bool {
        !self.sizes.is_empty()
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let cuts: Vec<_> = module.globals().filter_map(|it| self.cut_for(module, it)).collect();
        let uses = find_uses(module, &cuts)?;
        for cut in &cuts {
            let registers = cut.define(module);
            module.set_type(cut.variable, module.type_of(cut.variable).with_pointee(registers));
        }
        for (inst, cut) in uses {
            if let Op::Load(pointer) = module.op(inst) {
                module.rebuild(inst, |b| cut.load(b, pointer));
            } else if let Op::Use(_) = module.op(inst) {
                module.set_op(inst, Op::Use(cut.variable));
            } else {
                module.remove(inst);
            }
        }
        Ok(())
    }
}

/// Each instruction that takes a pointer into one of these buffers, with that buffer's cut.
fn find_uses<'c>(
    module: &mut Module,
    cuts: &'c [Cut],
) -> Result<Vec<(Value, &'c Cut)>, Diagnostic> {
    let by_variable: FxHashMap<_, _> = cuts.iter().map(|cut| (cut.variable, cut)).collect();
    let (mut uses, mut walk) = (Vec::new(), module.walk_all());
    while let Some(inst) = walk.next(module) {
        let mut found = None;
        module.for_each_operand(inst, |operand| {
            if module.type_of(operand).is_pointer() {
                found = found.or(by_variable.get(&module.root(operand)).copied());
            }
        });
        let Some(cut) = found else { continue };
        let op = module.op(inst);
        let is_known = matches!(op, Op::Member { .. } | Op::Index { .. } | Op::Use(_))
            || matches!(op, Op::Load(pointer) if pointer != cut.variable);
        if !is_known {
            let name = module.name_str(cut.variable).unwrap_or_default();
            let error = format!("`{name}` must be read one register at a time to be cut short");
            return Err(Diagnostic::error(error)
                .at(module.span(inst))
                .with_help("run `naga-uniform-sizes` straight after `std140`"));
        }
        uses.push((inst, cut));
    }
    Ok(uses)
}

/// A buffer of `whole` registers and `rest` more parts.
struct Cut {
    variable: Value,
    /// `u32`, unless the buffer ends in half a word.
    part: Type,
    parts_in_register: u32,
    whole: u32,
    rest: u32,
}

impl Cut {
    fn new(variable: Value, size: u32) -> Self {
        let (part, bytes) = if size.is_multiple_of(4) { (Type::U32, 4) } else { (Type::F16, 2) };
        let (whole, rest) = (size / 16, size % 16 / bytes);
        Self { variable, part, parts_in_register: 16 / bytes, whole, rest }
    }

    /// Declares the struct that takes the place of the array of registers.
    fn define(&self, module: &mut Module) -> Type {
        let parts = PARTS.map(|name| (name, self.part));
        let mut members = Vec::new();
        if self.whole > 0 {
            let register =
                module.define_struct("Register", &parts[..self.parts_in_register as usize]);
            members.push(("whole", module.types.array(register, Length::Fixed(self.whole))));
        }
        members.extend(&parts[..self.rest as usize]);
        module.define_struct("Registers", &members)
    }

    /// Loads the register, or the one word of a register, that `pointer` pointed to.
    fn load(&self, b: &mut Builder, pointer: Value) -> Option<Value> {
        let (base, index) = step(b, pointer)?;
        if base == self.variable {
            return Some(self.register(b, index));
        }
        let (_, register) = step(b, base)?;
        Some(match b.module().as_u32(index) {
            Some(at) => self.word(b, register, at),
            None => {
                let register = self.register(b, register);
                b.index(register, index)
            }
        })
    }

    fn register(&self, b: &mut Builder, register: Value) -> Value {
        let words = [0, 1, 2, 3].map(|at| self.word(b, register, at));
        b.construct(REGISTER, &words)
    }

    fn word(&self, b: &mut Builder, register: Value, at: u32) -> Value {
        if self.part == Type::U32 {
            return self.part(b, register, at);
        }
        let halves = [2 * at, 2 * at + 1].map(|at| self.part(b, register, at));
        b.bitcast(Type::U32, b.construct(self.part.with_width(2), &halves))
    }

    /// Loads one part of a register. The parts that were cut off read as zero.
    fn part(&self, b: &mut Builder, register: Value, at: u32) -> Value {
        let constant = b.module().as_u32(register);
        let in_whole = |index| b.load(b.member(b.index(b.member(self.variable, 0), index), at));
        let in_last = || match at < self.rest {
            true => b.load(b.member(self.variable, u32::from(self.whole > 0) + at)),
            false => b.zero(self.part),
        };
        match constant {
            Some(index) if index < self.whole => in_whole(register),
            None if self.whole > 0 => {
                let whole = in_whole(b.min(register, b.u32(self.whole - 1)));
                b.select(in_last(), whole, b.lt(register, b.u32(self.whole)))
            }
            _ => in_last(),
        }
    }
}

/// The base and the index of a `Member` or an `Index`.
#[expect(clippy::wildcard_enum_match_arm, reason = "no other operation takes a part")]
fn step(b: &mut Builder, pointer: Value) -> Option<(Value, Value)> {
    match b.module().op(pointer) {
        Op::Member { base, index } => Some((base, b.u32(index))),
        Op::Index { base, index } => Some((base, b.module().resolve(index))),
        _ => None,
    }
}
