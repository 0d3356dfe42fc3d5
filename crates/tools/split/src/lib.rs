//! Splits a load or store of a matrix, array or struct into one for each part.
//!
//! ```wgsl
//! particles[i] = p;
//! ```
//!
//! becomes:
//!
//! ```wgsl
//! particles[i].mass = p.mass;
//! particles[i].velocity = p.velocity;
//! ```

use chiaro_ir::{Builder, Builtin, Constant, Function, Module, Op, Type, TypeKind, Types, Value};
use chiaro_transform::FunctionCache;
use smallvec::SmallVec;

/// Longer arrays are copied in a loop.
const MAX_UNROLLED: u32 = 8;
/// A larger or deeper type gets a helper function, so that each access takes little code.
const MAX_INLINE_SIZE: u32 = 256;
const MAX_INLINE_DEPTH: usize = 6;

/// Whether a type is small enough to be split in place, without a helper function.
pub fn is_inlined(types: &Types, ty: Type) -> bool {
    types.size(ty) <= MAX_INLINE_SIZE && types.depth(ty) <= MAX_INLINE_DEPTH
}

/// Splits loads and stores until each is of a type that may be accessed whole.
///
/// A large type is loaded or stored by a helper function, which takes a pointer. A long array is
/// copied in a loop, so the helper indexes an array value at run time.
#[derive(Debug)]
pub struct Splitter {
    splits: fn(&Types, Type) -> bool,
    always_calls: bool,
    /// The helper functions made so far, by their pointer type and by whether they store or load.
    helpers: FunctionCache<(Type, bool)>,
}

impl Splitter {
    /// Makes a splitter. `splits` is given the type of a pointer to a matrix, array or struct, and
    /// says whether to split accesses through it.
    pub fn new(splits: fn(&Types, Type) -> bool) -> Self {
        Self { splits, always_calls: false, helpers: FunctionCache::default() }
    }

    /// Makes a helper function for every type, however small.
    #[must_use]
    pub fn always_calling(self) -> Self {
        Self { always_calls: true, ..self }
    }

    /// Whether this is a `Load`, a `Store` or a `workgroupUniformLoad`.
    pub fn is_access(op: Op) -> bool {
        matches!(
            op,
            Op::Load(_)
                | Op::Store { .. }
                | Op::Builtin { function: Builtin::WorkgroupUniformLoad, .. }
        )
    }

    /// The pointer that an instruction loads or stores through, or `None` if it is not an
    /// [access](Self::is_access).
    #[inline]
    pub fn accessed(module: &Module, inst: Value) -> Option<Value> {
        let op = module.op(inst);
        if let Op::Load(pointer) | Op::Store { pointer, .. } = op {
            return Some(pointer);
        }
        if Self::is_access(op) { module.first_operand(inst) } else { None }
    }

    /// Splits every access in the module for which `wanted` is true, if its type is one to split.
    pub fn split_all(&mut self, module: &mut Module, wanted: impl Fn(&Module, Value) -> bool) {
        let mut walk = module.walk_all();
        while let Some(inst) = walk.next_where(module, Self::is_access) {
            if let Some(pointer) = Self::accessed(module, inst)
                && self.part_count(module, pointer).is_some()
                && wanted(module, inst)
            {
                self.replace(module, inst, pointer);
            }
        }
    }

    /// Splits one instruction, if it is an access and its type is one to split.
    pub fn split(&mut self, module: &mut Module, inst: Value) {
        if let Some(pointer) = Self::accessed(module, inst)
            && self.part_count(module, pointer).is_some()
        {
            self.replace(module, inst, pointer);
        }
    }

    fn replace(&mut self, module: &mut Module, inst: Value, pointer: Value) {
        if let Op::Store { value, .. } = module.op(inst) {
            self.store(&mut module.before(inst), pointer, value);
            module.remove(inst);
        } else if let Op::Load(_) = module.op(inst) {
            module.rebuild(inst, |b| self.load(b, pointer));
        } else {
            module.rebuild(inst, |b| b.between_barriers(|b| self.load(b, pointer)));
        }
    }

    /// Into how many parts an access through this pointer is split. `None` if it stays whole.
    fn part_count(&self, module: &Module, pointer: Value) -> Option<u32> {
        let (types, ty) = (&module.types, module.type_of(pointer));
        let is_split = ty.pointee().width() == 0
            && (self.splits)(types, ty)
            && !matches!(types.kind(ty.pointee()), TypeKind::PackedVec3(_));
        if is_split { types.part_count(ty.pointee()) } else { None }
    }

    fn load(&mut self, b: &mut Builder, pointer: Value) -> Value {
        let Some(count) = self.part_count(b.module(), pointer) else { return b.load(pointer) };
        let ty = b.type_of(pointer);
        match self.helper(b.module(), ty, count, false) {
            Some(helper) => b.call(helper, &[pointer]),
            None => self.load_parts(b, pointer, count),
        }
    }

    fn store(&mut self, b: &mut Builder, pointer: Value, value: Value) {
        let Some(count) = self.part_count(b.module(), pointer) else {
            b.store(pointer, value);
            return;
        };
        let ty = b.type_of(pointer);
        match self.helper(b.module(), ty, count, true) {
            Some(helper) => _ = b.call(helper, &[pointer, value]),
            None => self.store_parts(b, pointer, value, count),
        }
    }

    /// The function that loads or stores through such a pointer. `None` if the type is split in place.
    fn helper(
        &mut self,
        module: &mut Module,
        pointer: Type,
        count: u32,
        stores: bool,
    ) -> Option<Function> {
        let ty = pointer.pointee();
        if !self.always_calls && is_inlined(&module.types, ty) {
            return None;
        }
        if let Some(known) = self.helpers.find(&(pointer, stores)) {
            return Some(known);
        }
        let noun = match module.types.as_struct(ty) {
            Some(declaration) => module.names[declaration.name].trim_start_matches('_'),
            None if ty.is_matrix() => "matrix",
            None => "array",
        };
        let helper = if stores {
            let name = format!("store_{noun}");
            module.define_function(
                &name,
                &[("destination", pointer), ("value", ty)],
                Type::VOID,
                |b, params| self.store_parts(b, params[0], params[1], count),
            )
        } else {
            let name = format!("load_{noun}");
            module.define_function(&name, &[("source", pointer)], ty, |b, params| {
                let value = self.load_parts(b, params[0], count);
                b.ret(value);
            })
        };
        Some(self.helpers.get((pointer, stores), |_| helper))
    }

    fn load_parts(&mut self, b: &mut Builder, pointer: Value, count: u32) -> Value {
        let ty = b.type_of(pointer).pointee();
        if count <= MAX_UNROLLED || b.kind(ty) == TypeKind::Struct {
            let parts: SmallVec<[_; 8]> = (0..count)
                .map(|at| {
                    let part = b.member(pointer, at);
                    self.load(b, part)
                })
                .collect();
            return b.construct(ty, &parts);
        }
        let copy = b.var("elements", ty, None);
        b.for_range(b.u32(0), b.u32(count), b.u32(1), |b, at| {
            let source = b.index(pointer, at);
            let element = self.load(b, source);
            b.store(b.index(copy, at), element);
        });
        b.load(copy)
    }

    fn store_parts(&mut self, b: &mut Builder, pointer: Value, value: Value, count: u32) {
        if count <= MAX_UNROLLED || b.kind(b.type_of(value)) == TypeKind::Struct {
            for at in 0..count {
                let (place, part) = (b.member(pointer, at), b.part_of(value, at));
                self.store(b, place, part);
            }
            return;
        }
        let is_uniform =
            matches!(b.module().as_constant(value), Some(Constant::Zero | Constant::Splat(_)));
        b.for_range(b.u32(0), b.u32(count), b.u32(1), |b, at| {
            let (place, element) = (
                b.index(pointer, at),
                if is_uniform { b.member(value, 0) } else { b.index(value, at) },
            );
            self.store(b, place, element);
        });
    }
}
