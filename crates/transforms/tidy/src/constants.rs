//! Operations on constants and overrides.
//!
//! WGSL computes those before the shader runs, and refuses some of them that are harmless at run time.

use chiaro_ir::{BinaryOp, Builtin, Effect, Feature, Module, Op, Value};

pub(crate) struct Constants {
    /// For each value, whether WGSL would take it for an override-expression. It is empty if there are no overrides.
    is_early: Vec<bool>,
}

impl Constants {
    pub(crate) fn new(module: &Module) -> Self {
        let mut is_early = Vec::new();
        if module.may_contain(Feature::Override) {
            is_early.resize(module.value_count(), false);
            module
                .instructions(module.overrides_block())
                .for_each(|inst| is_early[inst.index()] = true);
        }
        Self { is_early }
    }

    fn is_early(&self, value: Value) -> bool {
        self.is_early.get(value.index()) == Some(&true)
    }

    /// Computes an instruction if it can be. Where WGSL would refuse it, it moves it to run time.
    pub(crate) fn settle(&mut self, module: &mut Module, inst: Value) {
        let (op, mut count, mut constant, mut early) = (module.op(inst), 0, 0, 0);
        if matches!(op, Op::Load(_) | Op::Store { .. } | Op::Let(_) | Op::Use(_) | Op::Var { .. }) {
            return;
        }
        module.for_each_operand(inst, |operand| {
            count += 1;
            constant += usize::from(module.is_constant(operand));
            early += usize::from(self.is_early(operand));
        });
        if constant + early == 0 {
            return;
        }
        let is_computed = constant + early == count && module.effect(inst) == Effect::Pure;
        let is_refused = if is_computed && early == 0 {
            // A constant is packed towards zero, and a value at run time to the nearest.
            let is_exact = !matches!(op, Op::Builtin { function: Builtin::Pack2x16float, .. });
            match chiaro_eval::fold(module, op, module.type_of(inst)) {
                // WGSL has no way to write the result of `frexp` or `modf`.
                Ok(value) if is_exact && !module.is_builtin_struct(module.type_of(inst)) => {
                    return match module.name(inst) {
                        Some(_) => module.set_op(inst, Op::Let(value)),
                        None => module.replace(inst, value),
                    };
                }
                _ => true,
            }
        } else {
            chiaro_eval::check(module, op).is_err()
        };
        let risky = risky_operand(module, op).filter(|&operand| self.is_early(operand));
        if is_refused || risky.is_some() {
            delay(module, inst, |module, operand| {
                Some(operand) == risky || (is_refused && module.is_constant(operand))
            });
        } else if is_computed && module.name(inst).is_none() && inst.index() < self.is_early.len() {
            self.is_early[inst.index()] = true;
        }
    }
}

/// The operand that some values of an override would make an error: a divisor, a shift's count or an index.
fn risky_operand(module: &Module, op: Op) -> Option<Value> {
    if let Op::Binary { op, right, .. } = op {
        let divides = matches!(op, BinaryOp::Divide | BinaryOp::Remainder)
            && module.type_of(right).is_integer();
        return (divides || op.is_shift()).then_some(right);
    }
    if let Op::Index { index, .. } = op { Some(index) } else { None }
}

/// Puts a `let` before each operand that is `wanted`.
fn delay(module: &mut Module, inst: Value, wanted: impl Fn(&Module, Value) -> bool) {
    let mut operands = smallvec::SmallVec::<[Value; 4]>::new();
    module.for_each_operand(inst, |operand| operands.push(operand));
    for operand in &mut operands {
        if wanted(module, *operand) {
            *operand = module.before(inst).op(Op::Let(*operand));
        }
    }
    let mut delayed = operands.into_iter();
    module.map_operands(inst, |_, operand| delayed.next().unwrap_or(operand));
}
