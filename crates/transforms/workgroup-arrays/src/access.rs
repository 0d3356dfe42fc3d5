//! Turns an access to a variable into accesses to its flat arrays.

use chiaro_ir::{Builder, Builtin, Module, Op, Type, Value};
use smallvec::SmallVec;

use crate::layout::{Layout, Leaf};

/// The arrays that take the place of one variable.
pub(crate) type Arrays = SmallVec<[(Leaf, Value); 2]>;

pub(crate) struct Rewriter {
    pub(crate) layout: Layout,
    /// Whether indices have no bounds checks yet.
    pub(crate) clamps: bool,
}

impl Rewriter {
    /// Rewrites an instruction whose first operand points into a variable. It accesses no more than a matrix.
    #[expect(clippy::wildcard_enum_match_arm, reason = "nothing else takes such a pointer")]
    pub(crate) fn rewrite(
        &mut self,
        module: &mut Module,
        inst: Value,
        pointer: Value,
        arrays: &Arrays,
    ) {
        let (op, ty) = (module.op(inst), module.type_of(pointer).pointee());
        match op {
            // Each access follows these steps back, which it can do after they have left their block.
            Op::Member { .. } | Op::Index { .. } => return module.remove(inst),
            Op::Use(_) => return module.set_op(inst, Op::Use(arrays[0].1)),
            _ => {}
        }
        let Some(place) = self.place(&mut module.before(inst), pointer, arrays) else { return };
        match op {
            Op::Load(_) => module.rebuild(inst, |b| place.load(b, ty)),
            Op::Store { value, .. } => {
                place.store(&module.before(inst), value);
                module.remove(inst);
            }
            Op::Builtin { function: Builtin::WorkgroupUniformLoad, .. }
                if ty.is_vector() || ty.is_matrix() =>
            {
                module.rebuild(inst, |b| b.between_barriers(|b| place.load(b, ty)));
            }
            Op::Builtin { args, .. } => {
                let element = place.pointer(&module.before(inst));
                module.list_mut(args)[0] = element;
            }
            _ => {}
        }
    }

    /// Where the scalar, vector, matrix or atomic that `pointer` points to now starts.
    fn place(&mut self, b: &mut Builder, mut pointer: Value, arrays: &Arrays) -> Option<Place> {
        let module = b.module();
        let leaf = Leaf::of(&module.types, module.type_of(pointer).pointee())?;
        let &(_, array) = arrays.iter().find(|(own, _)| *own == leaf)?;
        let (mut constant, mut indices) = (0, SmallVec::<[_; 4]>::new());
        while let step @ (Op::Member { base, .. } | Op::Index { base, .. }) = module.op(pointer) {
            let (types, whole) = (&module.types, module.type_of(base).pointee());
            if let Op::Member { index, .. } = step {
                constant += self.layout.before(types, whole, index).of(leaf);
            } else if let Op::Index { index, .. } = step {
                let stride = self.layout.before(types, whole, 1).of(leaf);
                indices.push((index, types.part_count(whole)? - 1, stride));
            }
            pointer = base;
        }
        let term = |(index, last, stride)| {
            let index = b.convert(Type::U32, index);
            let index = if self.clamps { b.min(index, b.u32(last)) } else { index };
            if stride == 1 { index } else { b.mul(index, b.u32(stride)) }
        };
        let dynamic = indices.into_iter().rev().map(term).reduce(|sum, term| b.add(sum, term));
        Some(Place { array, constant, dynamic })
    }
}

/// An element of a flat array. Its index is a constant, plus perhaps a run-time `u32`.
#[derive(Clone, Copy)]
struct Place {
    array: Value,
    constant: u32,
    dynamic: Option<Value>,
}

impl Place {
    fn pointer(self, b: &Builder) -> Value {
        match self.dynamic {
            None => b.member(self.array, self.constant),
            Some(index) if self.constant == 0 => b.index(self.array, index),
            Some(index) => b.index(self.array, b.add(index, b.u32(self.constant))),
        }
    }

    /// The place and type of each column of a matrix, or each component of a vector.
    fn parts(self, ty: Type) -> impl Iterator<Item = (Self, Type)> {
        let (count, width) = ty.matrix_shape().unwrap_or((ty.width(), 1));
        (0..count).map(move |at| {
            (Self { constant: self.constant + at * width, ..self }, ty.with_width(width))
        })
    }

    fn load(self, b: &Builder, ty: Type) -> Value {
        if ty.is_scalar() {
            return b.load(self.pointer(b));
        }
        let parts: SmallVec<[_; 4]> = self.parts(ty).map(|(part, ty)| part.load(b, ty)).collect();
        b.construct(ty, &parts)
    }

    fn store(self, b: &Builder, value: Value) {
        let ty = b.type_of(value);
        if ty.is_scalar() {
            b.store(self.pointer(b), value);
            return;
        }
        (0..).zip(self.parts(ty)).for_each(|(at, (part, _))| part.store(b, b.part_of(value, at)));
    }
}
