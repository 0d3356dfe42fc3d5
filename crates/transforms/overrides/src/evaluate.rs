//! Override-expressions, evaluated on demand and without recursion.

use chiaro_ir::{BinaryOp, Diagnostic, Module, Op, Value};

#[derive(Clone, Copy)]
enum State {
    /// The value is not an override-expression.
    Other,
    /// Nothing has needed it yet.
    Pending,
    /// It has been evaluated to this constant.
    Known(Value),
    /// It stays in the module, because it depends on an override that was given no value.
    Open,
}

pub(crate) struct Evaluator {
    states: Vec<State>,
    /// Whether an override that is given no value stays in the module, rather than take its
    /// default.
    pub(crate) keeps_others: bool,
}

impl Evaluator {
    pub(crate) fn new(module: &Module, keeps_others: bool) -> Self {
        let mut states = vec![State::Other; module.value_count()];
        module
            .descendants(module.overrides_block())
            .for_each(|inst| states[inst.index()] = State::Pending);
        Self { states, keeps_others }
    }

    pub(crate) fn set(&mut self, expression: Value, constant: Value) {
        self.states[expression.index()] = State::Known(constant);
    }

    fn state(&self, value: Value) -> State {
        self.states.get(value.index()).copied().unwrap_or(State::Other)
    }

    pub(crate) fn is_expression(&self, value: Value) -> bool {
        !matches!(self.state(value), State::Other)
    }

    pub(crate) fn is_open(&self, value: Value) -> bool {
        matches!(self.state(value), State::Open)
    }

    /// The constant that an expression has given. Any other value is itself.
    pub(crate) fn known(&self, value: Value) -> Value {
        if let State::Known(constant) = self.state(value) { constant } else { value }
    }

    /// As `known`, evaluating whatever that takes.
    pub(crate) fn evaluate(
        &mut self,
        module: &mut Module,
        value: Value,
    ) -> Result<Value, Diagnostic> {
        let mut stack = Vec::from_iter(self.is_pending(value).then_some(value));
        while let Some(&top) = stack.last() {
            let depth = stack.len();
            if self.is_pending(top) {
                self.step(module, top, &mut stack)?;
            }
            if stack.len() == depth {
                stack.pop();
            }
        }
        Ok(self.known(value))
    }

    fn is_pending(&self, value: Value) -> bool {
        matches!(self.state(value), State::Pending)
    }

    /// Evaluates one expression, or stacks the operands that must come first.
    fn step(
        &mut self,
        module: &mut Module,
        inst: Value,
        stack: &mut Vec<Value>,
    ) -> Result<(), Diagnostic> {
        let depth = stack.len();
        module.for_each_operand(inst, |operand| {
            stack.extend(self.is_pending(operand).then_some(operand))
        });
        if stack.len() > depth {
            stack[depth..].reverse();
            return Ok(());
        }
        let mut is_open = false;
        module.for_each_operand(inst, |operand| is_open |= self.is_open(operand));
        #[expect(clippy::wildcard_enum_match_arm, reason = "`chiaro_eval` knows all the others")]
        let result = match module.op(inst) {
            Op::Override { .. } if self.keeps_others => {
                self.states[inst.index()] = State::Open;
                return Ok(());
            }
            Op::Override { default, .. } => default.ok_or_else(|| missing(module, inst))?,
            Op::ShortCircuit { op, left, .. }
                if !is_open && module.is_zero(self.known(left)) == (op == BinaryOp::And) =>
            {
                left
            }
            Op::ShortCircuit { left, right, .. } => {
                match module.last(right).map(|last| module.op(last)) {
                    Some(Op::Yield(value)) => value,
                    _ => left,
                }
            }
            _ if is_open => {
                self.states[inst.index()] = State::Open;
                return Ok(());
            }
            op => {
                let op = module.with_operands(op, |operand| self.known(operand));
                chiaro_eval::fold(module, op, module.type_of(inst))
                    .map_err(|error| failure(module, inst, error))?
            }
        };
        match self.is_pending(result) {
            true => stack.push(result),
            false if is_open || self.is_open(result) => self.open_short_circuit(module, inst),
            false => self.set(inst, self.known(result)),
        }
        Ok(())
    }

    /// Keeps an expression in the module. A short circuit keeps the `Yield` of its right side too.
    fn open_short_circuit(&mut self, module: &Module, inst: Value) {
        self.states[inst.index()] = State::Open;
        module.for_each_block(inst, |right| {
            module.last(right).into_iter().for_each(|end| self.states[end.index()] = State::Open);
        });
    }
}

fn missing(module: &Module, declaration: Value) -> Diagnostic {
    let name = module.name_str(declaration).unwrap_or_default();
    Diagnostic::error(format!("the override `{name}` has no value"))
        .at(module.span(declaration))
        .with_help("give it one when compiling, or a default in the shader")
}

pub(crate) fn failure(module: &Module, inst: Value, message: impl ToString) -> Diagnostic {
    Diagnostic::error(message.to_string())
        .at(module.span(inst))
        .with_note("this follows from the values of the overrides")
}
