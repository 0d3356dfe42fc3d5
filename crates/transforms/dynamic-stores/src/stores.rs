//! Builds the stores that stand for one at a run-time index.

use chiaro_ir::{AddressSpace, Builder, Module, Op, Type, Value};
use chiaro_ranges::Ranges;

use crate::DynamicStores;

pub(crate) struct Stores<'p> {
    pub(crate) pass: &'p DynamicStores,
    pub(crate) ranges: Ranges,
}

/// A pointer, and those of which it is a part, up to its variable or parameter.
pub(crate) fn steps(module: &Module, pointer: Value) -> impl Iterator<Item = Value> {
    std::iter::successors(Some(pointer), |&step| base_of(module, step))
}

fn base_of(module: &Module, step: Value) -> Option<Value> {
    let (Op::Member { base, .. } | Op::Index { base, .. }) = module.op(step) else { return None };
    Some(base)
}

impl Stores<'_> {
    /// Stores `value` at `pointer`. It recurses at most three times: for an array, for a matrix in
    /// that, and for a column of that.
    pub(crate) fn build(&self, b: &mut Builder, pointer: Value, value: Value) {
        let step = self.pass.chosen_step(b.module(), pointer);
        let Some((step, Op::Index { base, index })) = step.map(|it| (it, b.module().op(it))) else {
            b.store(pointer, value);
            return;
        };
        let (ty, whole) = (b.type_of(base).pointee(), b.load(base));
        let changed = if ty.is_vector() {
            let count = ty.width();
            let at = self.index_below(b, index, count);
            let places = Vec::from_iter((0..count).map(|it| b.u32(it)));
            let is_chosen =
                b.eq(b.splat(count, at), b.construct(Type::U32.with_width(count), &places));
            b.select(whole, b.splat(count, value), is_chosen)
        } else if let Some((count, _)) = ty.matrix_shape() {
            let column = match pointer == step {
                true => value,
                false => self.changed(b, b.index(whole, index), step, pointer, value),
            };
            let at = self.index_below(b, index, count);
            let choose = |it| b.select(b.member(whole, it), column, b.eq(at, b.u32(it)));
            b.construct(ty, &Vec::from_iter((0..count).map(choose)))
        } else {
            self.changed(b, whole, base, pointer, value)
        };
        b.store(base, changed);
    }

    /// Makes a variable to pass to `call` in place of `pointer`, and stores it there afterwards.
    pub(crate) fn lend_copy(&self, module: &mut Module, call: Value, pointer: Value) -> Value {
        let (ty, mut b) = (module.type_of(pointer), module.before(call));
        let copy = if ty.space() == Some(AddressSpace::Private) {
            // No function calls itself, so one variable for each call is enough.
            let copy = b.module().define_global("copy", ty, None);
            b.store(copy, b.load(pointer));
            copy
        } else {
            b.var("copy", ty.pointee(), Some(b.load(pointer)))
        };
        let mut b = module.after(call);
        let value = b.load(copy);
        self.build(&mut b, pointer, value);
        copy
    }

    /// What `base`, which holds `whole`, would hold after a store to its part at `pointer`.
    fn changed(
        &self,
        b: &mut Builder,
        whole: Value,
        base: Value,
        pointer: Value,
        value: Value,
    ) -> Value {
        let copy = b.var("copy", b.type_of(whole), Some(whole));
        let path = Vec::from_iter(steps(b.module(), pointer).take_while(|&step| step != base));
        let mut part = copy;
        for step in path.into_iter().rev() {
            if let Op::Index { index, .. } = b.module().op(step) {
                part = b.index(part, index);
            } else if let Op::Member { index, .. } = b.module().op(step) {
                part = b.member(part, index);
            }
        }
        self.build(b, part, value);
        b.load(copy)
    }

    /// An index as a `u32`. One that is out of range picks the last part, as `robustness` would.
    fn index_below(&self, b: &mut Builder, index: Value, count: u32) -> Value {
        let is_in_range = self.ranges.of(b.module(), index).is_below(count);
        let index = b.bitcast(Type::U32, index);
        if is_in_range { index } else { b.min(index, b.u32(count - 1)) }
    }
}
