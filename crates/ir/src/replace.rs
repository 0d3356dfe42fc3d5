//! Replacing one value by another, without lists of uses.
//!
//! The old value becomes an [`Op::Alias`] of the new one. An operand that names an alias is mended
//! when a walk reaches its instruction, or at the latest when the pass ends.

use crate::module::Slot;
use crate::{Builder, Module, Op, Value};

impl Module {
    /// Removes an instruction, parameter or variable, and makes its uses see `with` instead.
    ///
    /// If `with` is a newer instruction without a name, it inherits the old one's. Uses are mended as
    /// a [`Walk`](crate::Walk) reaches them. A pipeline mends the rest after each pass, by
    /// [`resolve_aliases`](Self::resolve_aliases).
    pub fn replace(&mut self, value: Value, with: Value) {
        let with = self.resolve(with);
        if value == with {
            return;
        }
        if with > value && self.name(with).is_none() && self.is_placed(with) {
            self.set_name(with, self.name(value));
        }
        self.features.record_retyping(self.type_of(value), self.type_of(with));
        self.remove(value);
        self.slots[value.index()].op = Op::Alias(with);
        self.slots[value.index()].ty = self.type_of(with);
        self.has_aliases = true;
    }

    /// Replaces an instruction by what `build` makes before it, unless that returns `None`.
    ///
    /// If the result is the last instruction built, it takes over the id of `inst`. No use then needs
    /// mending, so this is quicker than [`replace`](Self::replace). As the id that `build` returns may
    /// cease to be valid, `build` must not store it anywhere.
    pub fn rebuild<R: Into<Option<Value>>>(
        &mut self,
        inst: Value,
        build: impl FnOnce(&mut Builder) -> R,
    ) {
        let first_new = self.next_value();
        if let Some(with) = build(&mut self.before(inst)).into() {
            self.take_over(inst, with, first_new);
        }
    }

    /// Moves `with` into the slot of `inst`, if it was just built and stands right before `inst`.
    fn take_over(&mut self, inst: Value, with: Value, first_new: Value) {
        if with < first_new || self.previous(inst) != Some(with) {
            return self.replace(inst, with);
        }
        self.features.record_retyping(self.type_of(inst), self.type_of(with));
        self.remove(with);
        let (new, old) = (self.slots[with.index()], &mut self.slots[inst.index()]);
        *old = Slot { links: old.links, name: new.name.or(old.name), ..new };
    }

    /// The value that has replaced this one, or itself.
    #[inline]
    pub fn resolve(&self, mut value: Value) -> Value {
        while let Op::Alias(with) = self.op(value) {
            value = with;
        }
        value
    }

    /// Resolves the operands of one instruction, as a [`Walk`](crate::Walk) does.
    pub fn mend_operands(&mut self, inst: Value) {
        let mut is_stale = false;
        self.for_each_operand(inst, |operand| is_stale |= matches!(self.op(operand), Op::Alias(_)));
        if is_stale {
            self.map_operands(inst, Self::resolve);
        }
    }

    /// Mends every use of a replaced value. It costs nothing if no value has been replaced.
    pub fn resolve_aliases(&mut self) {
        if !std::mem::take(&mut self.has_aliases) {
            return;
        }
        for at in 0..self.slots.len() {
            let mut op = self.slots[at].op;
            op.visit_operands(|operand| *operand = self.resolve(*operand));
            self.slots[at].op = op;
        }
        // The operands that instructions keep in lists.
        for at in 0..self.pool.len() {
            self.pool[at] = self.resolve(self.pool[at]);
        }
        self.resolve_declarations();
    }
}

#[test]
fn rebuilding_keeps_the_name_and_spares_what_was_there_before() {
    let text = "fn $f(%x: f32) -> f32 {\n  %a: f32 = neg %x\n  %b: f32 = neg %a\n  %c: f32 = neg %b\n  return %c\n}\n";
    let mut module = Module::parse(text).unwrap();
    let body = module[module.functions().next().unwrap()].body;
    let [a, b, c, _] = module.instructions(body).collect::<Vec<_>>()[..] else { panic!() };
    module.rebuild(c, |builder| builder.add(builder.mul(b, b), a));
    assert!(!module.has_aliases);
    module.rebuild(b, |_| a);
    module.rebuild(a, |_| None);
    module.resolve_aliases();
    let rebuilt =
        "  %a: f32 = neg %x\n  %1: f32 = mul %a, %a\n  %c: f32 = add %1, %a\n  return %c\n";
    assert_eq!(module.to_string(), format!("fn $f(%x: f32) -> f32 {{\n{rebuilt}}}\n"));
}
