//! Gives uniform buffers that are read as registers the sizes that they have in WGSL.
//!
//! wgpu takes a binding's least size from its type, and refuses a layout or a buffer with less. This
//! buffer has 24 bytes, but `std140` makes it an `array<vec4u, 2>` of 32:
//!
//! ```wgsl
//! @group(0) @binding(0) var<uniform> transform: mat3x2f;
//! ```
//!
//! So the last register is cut short. No member is a vector, whose alignment would round the size up again:
//!
//! ```wgsl
//! struct Register { part: u32, part_1: u32, part_2: u32, part_3: u32 }
//! struct Registers { whole: array<Register, 1>, part: u32, part_1: u32 }
//! @group(0) @binding(0) var<uniform> transform: Registers;
//! ```

use chiaro_ir::{
    AddressSpace, Builder, Contents, Diagnostic, Global, Length, Module, Op, Scalar, Type, Value,
};
use chiaro_transform::Info;
pub use chiaro_transform::Transform;
use rustc_hash::FxHashMap;

const REGISTER: Type = Type::vector(Scalar::U32, 4);
const PARTS: [&str; 8] =
    ["part", "part_1", "part_2", "part_3", "part_4", "part_5", "part_6", "part_7"];

/// The pass.
pub struct UniformSizes {
    sizes: Vec<(Global, u32)>,
}

impl UniformSizes {
    /// Notes the sizes that registers cannot have, before any pass has changed them.
    pub fn of(module: &Module) -> Self {
        let sizes = module.globals().filter_map(|global| {
            let ty = module.global_type(global);
            (ty.space() == Some(AddressSpace::Uniform)
                && !module.types.contains(ty, Contents::RUNTIME_SIZE))
            .then(|| (global, module.types.size(ty)))
        });
        Self { sizes: sizes.filter(|(_, size)| size % 16 != 0).collect() }
    }
}

impl Transform for UniformSizes {
    type Output = ();
    const INFO: Info = Info::new("naga-uniform-sizes", "cuts uniform buffers back to their sizes");

    fn is_needed(&self, _: &Module) -> bool {
        !self.sizes.is_empty()
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let mut cuts = FxHashMap::default();
        for &(global, size) in &self.sizes {
            let (variable, ty) = (module[global].value, module.global_type(global));
            if module.types.element(ty.pointee()) == Some(REGISTER) {
                let cut = Cut::new(variable, size);
                let registers = cut.define(module);
                module.set_type(variable, ty.with_pointee(registers));
                cuts.insert(variable, cut);
            }
        }
        // Each access to such a variable is the load of a register, or of one component of a register.
        let mut walk = module.walk_all();
        while let Some(inst) = walk.next_where(module, Op::may_take_pointer) {
            let Some(pointer) = module.first_operand(inst) else { continue };
            let Some(cut) = cuts.get(&module.root(pointer)) else { continue };
            match module.op(inst) {
                Op::Member { .. } | Op::Index { .. } => module.remove(inst),
                Op::Load(_) => module.rebuild(inst, |b| cut.load(b, pointer)),
                _ => {}
            }
        }
        Ok(())
    }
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

/// The pointer that another is made from, and the index.
fn step(b: &mut Builder, pointer: Value) -> Option<(Value, Value)> {
    match b.module().op(pointer) {
        Op::Member { base, index } => Some((base, b.u32(index))),
        Op::Index { base, index } => Some((base, b.module().resolve(index))),
        _ => None,
    }
}
