//! One walk over a function, which finds how its variables are used.

use chiaro_ir::{Block, Module, Op, Value};

pub(crate) struct Survey {
    /// The instructions, each before those in its blocks.
    pub(crate) order: Vec<Value>,
    pub(crate) variables: Vec<Variable>,
    /// The loops that have no `continue`.
    pub(crate) loops: Vec<Value>,
    /// For each value that is a local variable or a pointer into one, 1 more than the variable's index.
    roots: Vec<u32>,
    /// For each block so far, whether the walk is still in it.
    is_open: Vec<bool>,
    /// Whether the innermost loop has had a `continue`.
    continues: bool,
}

pub(crate) struct Variable {
    pub(crate) declaration: Value,
    /// The first instruction that names it, and that instruction's block.
    pub(crate) first_use: Option<(Value, usize)>,
    /// The statement of the function's own block that holds that use.
    pub(crate) statement: Option<Value>,
    /// Whether its first use stores all of it, and every other use is in that block, at any depth.
    pub(crate) starts_at_store: bool,
    /// Whether anything but its first use may write to it, or needs it to be in memory.
    pub(crate) is_pinned: bool,
    /// How many instructions name it or a part of it, other than stores.
    pub(crate) readers: u32,
    /// Whether it stands in the function's own block.
    pub(crate) is_outermost: bool,
}

impl Survey {
    pub(crate) fn new(module: &Module) -> Self {
        let (order, roots) =
            (Vec::with_capacity(module.value_count()), vec![0; module.value_count()]);
        Self {
            order,
            variables: Vec::new(),
            loops: Vec::new(),
            roots,
            is_open: Vec::new(),
            continues: false,
        }
    }

    /// Forgets the last function, and surveys another.
    pub(crate) fn function(&mut self, module: &Module, body: Block) {
        self.order.clear();
        self.variables.clear();
        self.loops.clear();
        self.is_open.clear();
        self.block(module, body, None);
    }

    fn index_of(&self, pointer: Value) -> Option<usize> {
        (*self.roots.get(pointer.index())? as usize).checked_sub(1)
    }

    /// Notes that a load through a pointer is gone.
    pub(crate) fn forget_load(&mut self, pointer: Value) {
        if let Some(variable) =
            self.index_of(pointer).and_then(|index| self.variables.get_mut(index))
        {
            variable.readers -= 1;
        }
    }

    /// The variable that a pointer of this function points into.
    pub(crate) fn variable_of(&self, pointer: Value) -> Option<&Variable> {
        self.variables.get(self.index_of(pointer)?)
    }

    #[expect(
        clippy::wildcard_enum_match_arm,
        reason = "the IR knows which operations take pointers"
    )]
    fn block(&mut self, module: &Module, block: Block, outer: Option<Value>) {
        let scope = self.is_open.len();
        self.is_open.push(true);
        for inst in module.instructions(block) {
            self.order.push(inst);
            let statement = outer.unwrap_or(inst);
            match module.op(inst) {
                Op::Load(pointer)
                | Op::Store { pointer, .. }
                | Op::Member { base: pointer, .. } => {
                    self.note_use(module, inst, pointer, scope, statement);
                }
                Op::Var { init } => {
                    self.declare(inst, init.map(|_| (inst, scope)), outer.is_none())
                }
                Op::Continue => self.continues = true,
                Op::Loop { body, continuing } => {
                    let continued = std::mem::take(&mut self.continues);
                    self.block(module, body, Some(statement));
                    self.block(module, continuing, Some(statement));
                    self.loops.extend(
                        (!std::mem::replace(&mut self.continues, continued)).then_some(inst),
                    );
                }
                op if op.may_take_pointer() => {
                    module.for_each_operand(inst, |it| {
                        self.note_use(module, inst, it, scope, statement)
                    });
                }
                _ => {
                    module.for_each_block(inst, |inner| self.block(module, inner, Some(statement)))
                }
            }
        }
        self.is_open[scope] = false;
    }

    /// A declaration with a first value is its own first use.
    fn declare(
        &mut self,
        declaration: Value,
        first_use: Option<(Value, usize)>,
        is_outermost: bool,
    ) {
        self.variables.push(Variable {
            declaration,
            first_use,
            statement: None,
            starts_at_store: false,
            is_pinned: false,
            readers: 0,
            is_outermost,
        });
        self.roots[declaration.index()] = self.variables.len() as u32;
    }

    #[inline]
    fn note_use(
        &mut self,
        module: &Module,
        inst: Value,
        pointer: Value,
        scope: usize,
        statement: Value,
    ) {
        let Some(index) = self.index_of(pointer) else { return };
        let (variable, op) = (&mut self.variables[index], module.op(inst));
        if matches!(op, Op::Member { .. } | Op::Index { .. }) {
            self.roots[inst.index()] = index as u32 + 1;
        }
        variable.readers += u32::from(!matches!(op, Op::Store { .. }));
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
}
