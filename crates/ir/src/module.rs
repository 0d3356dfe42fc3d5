//! The module: what each value means. `order.rs` says where it stands.

use std::num::NonZeroU32;

use hashbrown::HashTable;

use crate::features::Features;
use crate::history::History;
use crate::order::Links;
use crate::{
    Block, Builder, Case, Cases, FunctionData, GlobalData, List, Name, Names, Op, Span, Type, Types,
};

/// A constant, variable, parameter or instruction. An instruction's id is also its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(NonZeroU32);

impl Value {
    /// A dense index, below [`Module::value_count`], for side tables.
    #[inline]
    pub fn index(self) -> usize {
        self.0.get() as usize
    }

    /// The value with this [`index`](Self::index), for tables that pack it with something else.
    #[inline]
    #[doc(hidden)]
    pub fn from_index(index: usize) -> Self {
        Self(NonZeroU32::new(index as u32).unwrap_or(NonZeroU32::MAX))
    }
}

/// All that the module knows of one value.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub(crate) op: Op,
    ty: Type,
    pub(crate) links: Links,
    name: Option<Name>,
    span: Span,
}

/// A whole shader. `module[function]` and `module[global]` give their declarations.
///
/// Ids belong to the module that made them, and to its clones.
#[derive(Clone, Debug)]
pub struct Module {
    pub types: Types,
    pub names: Names,
    /// The source turned off `derivative_uniformity` or `subgroup_uniformity`, and relies on that.
    pub waives_uniformity: bool,
    /// Indexed by `Value`. Slot 0 is unused.
    pub(crate) slots: Vec<Slot>,
    pool: Vec<Value>,
    switches: Vec<Box<[Case]>>,
    pub(crate) constants: HashTable<Value>,
    pub(crate) globals: Vec<GlobalData>,
    pub(crate) functions: Vec<FunctionData>,
    pub(crate) builtin_structs: Vec<Type>,
    pub(crate) features: Features,
    /// Some operand may still name an `Op::Alias`.
    pub(crate) has_aliases: bool,
    pub(crate) history: History,
}

impl Default for Module {
    fn default() -> Self {
        Self::new()
    }
}

impl Module {
    pub fn new() -> Self {
        Self::with_names(Names::default(), 0)
    }

    /// An empty module that has these names, and room for this many values.
    #[doc(hidden)]
    pub fn with_names(names: Names, values: usize) -> Self {
        let mut slots = Vec::with_capacity(values + 2);
        let links = Links::alone(Value(NonZeroU32::MIN));
        slots.push(Slot { op: Op::BlockEnd, ty: Type::VOID, links, name: None, span: Span::NONE });
        let mut module = Self {
            types: Types::new(),
            names,
            waives_uniformity: false,
            slots,
            pool: Vec::with_capacity(values / 3),
            switches: Vec::new(),
            constants: HashTable::with_capacity((values / 8).min(224)),
            globals: Vec::with_capacity(values.min(16)),
            functions: Vec::with_capacity(values.min(8)),
            builtin_structs: Vec::new(),
            features: Features::default(),
            has_aliases: false,
            history: History::default(),
        };
        module.new_block();
        module
    }

    /// The overrides and the override-expressions, usable anywhere. Each is evaluated only if needed.
    #[inline]
    pub fn overrides_block(&self) -> Block {
        Block(Value(NonZeroU32::MIN))
    }

    /// Makes a value that is in no block yet. A [`Builder`](crate::Builder) also works out its type.
    pub fn new_value(&mut self, op: Op, ty: Type, span: Span) -> Value {
        self.push_slot(op, ty, span, Links::alone(self.next_value()))
    }

    /// The id that the next new value gets.
    #[inline]
    pub(crate) fn next_value(&self) -> Value {
        Value::from_index(self.slots.len())
    }

    #[inline(always)]
    pub(crate) fn push_slot(&mut self, op: Op, ty: Type, span: Span, links: Links) -> Value {
        if self.slots.len() == self.slots.capacity() {
            self.grow();
        }
        self.record_access(op);
        let value = self.next_value();
        let slot = self.slots.push_mut(Slot { op, ty, links, name: None, span });
        // The parts of a type hold nothing that the whole does not.
        if !matches!(op, Op::Load(_) | Op::Store { .. } | Op::Member { .. }) {
            self.features.record(op, &slot.op, ty, &self.types);
        }
        value
    }

    #[inline(always)]
    fn record_access(&mut self, op: Op) {
        if let Op::Load(pointer) | Op::Store { pointer, .. } = op {
            self.features.record_access(self.type_of(pointer));
        }
    }

    /// The slots are most of a compile's memory, so they do not double.
    #[cold]
    fn grow(&mut self) {
        self.slots.reserve_exact(self.slots.len() / 4 + 64);
    }

    /// One more than the largest [`Value::index`].
    #[inline]
    pub fn value_count(&self) -> usize {
        self.slots.len()
    }

    /// Every value ever made, in use or not. A sweep over them is the quickest way to learn that there is
    /// nothing of some kind.
    #[inline]
    pub fn values(&self) -> impl Iterator<Item = (Value, Op)> {
        self.slots[1..].iter().enumerate().map(|(at, slot)| (Value::from_index(at + 1), slot.op))
    }

    #[inline]
    pub fn op(&self, value: Value) -> Op {
        self.slots[value.index()].op
    }

    /// Overwrites an instruction. Its uses now see the new result.
    #[inline]
    pub fn set_op(&mut self, inst: Value, op: Op) {
        self.history.note_edit();
        self.features.record(op, &op, self.type_of(inst), &self.types);
        self.record_access(op);
        self.slots[inst.index()].op = op;
    }

    #[inline]
    pub fn type_of(&self, value: Value) -> Type {
        self.slots[value.index()].ty
    }

    /// Retypes a variable, parameter or instruction. Its uses are the caller's to mend.
    #[inline]
    pub fn set_type(&mut self, value: Value, ty: Type) {
        self.history.note_edit();
        self.features.record_retyping(self.type_of(value), ty);
        self.features.record(self.op(value), &self.slots[value.index()].op, ty, &self.types);
        self.slots[value.index()].ty = ty;
    }

    #[inline]
    pub fn span(&self, value: Value) -> Span {
        self.slots[value.index()].span
    }

    #[inline]
    pub fn set_span(&mut self, value: Value, span: Span) {
        self.slots[value.index()].span = span;
    }

    /// The name of a variable, parameter, override or `let`. Names need not be unique.
    #[inline]
    pub fn name(&self, value: Value) -> Option<Name> {
        self.slots[value.index()].name
    }

    /// The text of [`name`](Self::name).
    #[inline]
    pub fn name_str(&self, value: Value) -> Option<&str> {
        self.name(value).map(|name| &self.names[name])
    }

    #[inline]
    pub fn set_name(&mut self, value: Value, name: Option<Name>) {
        self.slots[value.index()].name = name;
    }

    /// Stores the operands of one instruction.
    #[inline]
    pub fn new_list(&mut self, values: &[Value]) -> List {
        self.collect_list(values.iter().copied())
    }

    /// As [`new_list`](Self::new_list), from an iterator.
    #[inline]
    pub fn collect_list(&mut self, values: impl IntoIterator<Item = Value>) -> List {
        let start = self.pool.len();
        values.into_iter().for_each(|value| self.pool.push(value));
        List { start: start as u32, len: (self.pool.len() - start) as u32 }
    }

    #[inline]
    pub fn list(&self, list: List) -> &[Value] {
        &self.pool[list.range()]
    }

    /// The operands of an instruction, to change in place. Not for those of a constant.
    #[inline]
    pub fn list_mut(&mut self, list: List) -> &mut [Value] {
        self.history.note_edit();
        &mut self.pool[list.range()]
    }

    pub fn new_cases(&mut self, cases: &[Case]) -> Cases {
        self.switches.push(cases.into());
        Cases(self.switches.len() as u32 - 1)
    }

    #[inline]
    pub fn cases(&self, cases: Cases) -> &[Case] {
        &self.switches[cases.0 as usize]
    }

    /// Replaces each operand of an instruction by what `map` returns for it.
    #[inline]
    pub fn map_operands(&mut self, inst: Value, mut map: impl FnMut(&Self, Value) -> Value) {
        self.history.note_edit();
        let mut op = self.op(inst);
        let list = op.visit_operands(|operand| *operand = map(self, *operand));
        for at in list.map_or(0..0, List::range) {
            self.pool[at] = map(self, self.pool[at]);
        }
        self.record_access(op);
        self.slots[inst.index()].op = op;
    }

    /// Removes an instruction, parameter or variable, and makes its uses see `with`.
    ///
    /// A new instruction inherits the old one's name. Uses are mended as a [`Walk`](crate::Walk) reaches
    /// them, and all at once by [`resolve_aliases`](Self::resolve_aliases), which a pipeline calls after each pass.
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
    /// If the result is the last instruction built, the old one takes its place and no use need be
    /// mended, which is quicker than [`replace`](Self::replace). So `build` must keep no copy of it.
    #[inline]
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

    #[inline(never)]
    pub(crate) fn mend_operands(&mut self, inst: Value) {
        let mut is_stale = false;
        self.for_each_operand(inst, |operand| is_stale |= matches!(self.op(operand), Op::Alias(_)));
        if is_stale {
            self.map_operands(inst, Self::resolve);
        }
    }

    /// Mends every use of a replaced value. Free if there is none.
    #[inline]
    pub fn resolve_aliases(&mut self) {
        if std::mem::take(&mut self.has_aliases) {
            self.mend_all();
        }
    }

    fn mend_all(&mut self) {
        // Two flat sweeps: the lists need not be found through their instructions.
        for at in 0..self.slots.len() {
            let operands = self.slots[at].op.operands().0;
            if operands.into_iter().flatten().any(|it| matches!(self.op(it), Op::Alias(_))) {
                let mut op = self.slots[at].op;
                op.visit_operands(|operand| *operand = self.resolve(*operand));
                self.slots[at].op = op;
            }
        }
        for at in 0..self.pool.len() {
            self.pool[at] = self.resolve(self.pool[at]);
        }
        self.resolve_declarations();
    }

    /// The variable, parameter or other source that a chain of `Member` and `Index` starts from.
    #[inline]
    pub fn root(&self, mut value: Value) -> Value {
        while let Op::Member { base, .. } | Op::Index { base, .. } | Op::Alias(base) =
            self.op(value)
        {
            value = base;
        }
        value
    }
}

#[test]
fn a_module_can_be_shared_between_threads() {
    let module = Module::new();
    let count =
        std::thread::scope(|scope| scope.spawn(|| module.clone()).join()).unwrap().value_count();
    assert_eq!(count, module.value_count());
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
