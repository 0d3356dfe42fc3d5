//! Variables that need not be variables, or need not be declared so early.

use chiaro_ir::{Block, Module, Op, Value};

/// What is known of the local variables of one function.
pub(crate) struct Variables {
    /// For each value that is a local variable or a pointer into one, the variable's number. The numbers
    /// run on from one survey to the next, so that those of an earlier one need not be cleared.
    roots: Vec<u32>,
    /// The number of the first in `all`.
    first: u32,
    all: Vec<Variable>,
    /// For each block so far, whether the survey is still in it.
    is_open: Vec<bool>,
}

struct Variable {
    declaration: Value,
    /// The first instruction that names it, and that instruction's block.
    first_use: Option<(Value, usize)>,
    /// The statement of the function's own block that holds that use.
    statement: Option<Value>,
    /// Whether its first use stores all of it, and every other use is in that block, at any depth.
    starts_at_store: bool,
    /// Whether anything but its first use may write to it, or needs it to be in memory.
    is_pinned: bool,
    /// Whether it stands in the function's own block.
    is_outermost: bool,
}

impl Variable {
    /// Whether it holds one value all its life.
    fn is_constant(&self) -> bool {
        self.starts_at_store && !self.is_pinned
    }
}

impl Variables {
    pub(crate) fn new(module: &Module) -> Self {
        Self {
            roots: vec![0; module.value_count()],
            first: 1,
            all: Vec::new(),
            is_open: Vec::new(),
        }
    }

    fn index_of(&self, pointer: Value) -> Option<usize> {
        self.roots.get(pointer.index())?.checked_sub(self.first).map(|index| index as usize)
    }

    /// Finds out how the variables of a function are used.
    pub(crate) fn survey(&mut self, module: &Module, body: Block) {
        self.roots.resize(module.value_count(), 0);
        self.first += self.all.len() as u32;
        self.all.clear();
        self.is_open.clear();
        self.block(module, body, None);
    }

    fn block(&mut self, module: &Module, block: Block, statement: Option<Value>) {
        let scope = self.is_open.len();
        self.is_open.push(true);
        for inst in module.instructions(block) {
            self.instruction(module, inst, scope, statement.unwrap_or(inst));
            module
                .for_each_block(inst, |inner| self.block(module, inner, statement.or(Some(inst))));
        }
        self.is_open[scope] = false;
    }

    #[inline(never)]
    fn instruction(&mut self, module: &Module, inst: Value, scope: usize, statement: Value) {
        let op = module.op(inst);
        if let Op::Var { init } = op {
            // One with a first value is left as it is.
            self.all.push(Variable {
                declaration: inst,
                first_use: init.map(|_| (inst, scope)),
                statement: None,
                starts_at_store: false,
                is_pinned: false,
                is_outermost: statement == inst,
            });
            self.roots[inst.index()] = self.first + self.all.len() as u32 - 1;
        } else if op.may_take_pointer() {
            module.for_each_operand(inst, |operand| {
                self.note_use(module, inst, operand, scope, statement)
            });
        }
    }

    fn note_use(
        &mut self,
        module: &Module,
        inst: Value,
        pointer: Value,
        scope: usize,
        statement: Value,
    ) {
        let Some(index) = self.index_of(pointer) else { return };
        let (variable, op) = (&mut self.all[index], module.op(inst));
        if matches!(op, Op::Member { .. } | Op::Index { .. }) {
            self.roots[inst.index()] = self.first + index as u32;
        }
        let Some((_, first_scope)) = variable.first_use else {
            (variable.first_use, variable.statement) = (Some((inst, scope)), Some(statement));
            variable.starts_at_store = matches!(op, Op::Store { .. });
            return;
        };
        variable.starts_at_store &= self.is_open[first_scope];
        // Few targets can index an array that is a value.
        let is_read = matches!(op, Op::Load(_) | Op::Member { .. })
            || matches!(op, Op::Index { .. }) && module.type_of(pointer).pointee().is_vector();
        variable.is_pinned |= !is_read;
    }

    /// If an instruction belongs to a variable that holds one value, has it use that value instead. The
    /// result says whether the instruction is gone.
    pub(crate) fn forward(&mut self, module: &mut Module, inst: Value) -> bool {
        let op = module.op(inst);
        if let Op::Store { pointer, value } = op
            && let Some(variable) = self.index_of(pointer).map(|index| &self.all[index])
            && variable.declaration == pointer
            && variable.is_constant()
        {
            let value = named(module, inst, value, module.name(pointer));
            module.remove(inst);
            module.set_name(pointer, None);
            module.replace(pointer, value);
            return true;
        }
        if let Op::Load(source) | Op::Member { base: source, .. } | Op::Index { base: source, .. } =
            op
            && !module.type_of(source).is_pointer()
        {
            if let Op::Load(_) = op {
                module.replace(inst, source);
                return true;
            }
            if module.type_of(inst).is_pointer() {
                module.set_type(inst, module.type_of(inst).pointee());
            }
        }
        false
    }

    /// Whether any variable of the function is left.
    pub(crate) fn has_any(&self, module: &Module) -> bool {
        self.all.iter().any(|variable| module.is_placed(variable.declaration))
    }

    /// Moves each declaration to the variable's first store, or as near to its first use as is safe.
    pub(crate) fn declare_late(&mut self, module: &mut Module, body: Block) {
        // Uses may have gone since the first survey.
        self.survey(module, body);
        for variable in &self.all {
            match (variable.first_use, variable.statement) {
                (Some((store, _)), _) if variable.starts_at_store => {
                    let Op::Store { value, .. } = module.op(store) else { continue };
                    module.move_before(variable.declaration, store);
                    module.set_op(variable.declaration, Op::Var { init: Some(value) });
                    module.set_span(variable.declaration, module.span(store));
                }
                (_, Some(statement)) if variable.is_outermost => {
                    // It goes before the statement's operands too, so as not to part them from their use.
                    let mut start = statement;
                    while let Some(before) =
                        module.previous(start).filter(|&it| is_operand(module, it))
                    {
                        start = before;
                    }
                    module.move_before(variable.declaration, start);
                }
                _ => {}
            }
        }
        for variable in self.all.iter().filter(|variable| variable.starts_at_store) {
            variable.first_use.into_iter().for_each(|(store, _)| module.remove(store));
        }
    }
}

/// Whether an instruction will likely be written inside a later one.
fn is_operand(module: &Module, inst: Value) -> bool {
    module.type_of(inst) != chiaro_ir::Type::VOID
        && module.name(inst).is_none()
        && !matches!(module.op(inst), Op::Var { .. })
}

/// Gives a value the name of the variable that held it, unless it has one.
fn named(module: &mut Module, store: Value, value: Value, name: Option<chiaro_ir::Name>) -> Value {
    if name.is_none() || (module.name(value).is_some() && !module.is_constant(value)) {
        return value;
    }
    if let Op::Load(other) = module.op(value)
        && matches!(module.op(other), Op::Var { .. })
        && module.name(other).is_none()
    {
        module.set_name(other, name);
        return value;
    }
    let is_fresh = module.previous(store) == Some(value);
    let value = if is_fresh { value } else { module.before(store).op(Op::Let(value)) };
    module.set_name(value, name);
    value
}
