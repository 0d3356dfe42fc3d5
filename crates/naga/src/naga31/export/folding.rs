//! What naga may evaluate before the shader runs.
//!
//! In a module with overrides, naga folds every expression whose operands it knows, and takes a
//! failure for an error. Its validator also refuses some constant operands, such as a divisor of
//! zero. That is right only for override-expressions: any other operand is hidden from it in a
//! variable.

use chiaro_ir::{BinaryOp, Builtin, Diagnostic, Op, Value};
use naga::Expression;

use super::{Exporter, Id, Result};

impl Exporter<'_> {
    /// Whether a value is a constant or an override-expression.
    fn is_known(&self, value: Value) -> bool {
        self.module.is_constant(value) || self.in_overrides[value.index()]
    }

    /// A copy of a value, of which naga knows nothing.
    fn hidden(&mut self, value: Value, name: Option<String>) -> Result<Id> {
        let id = self.value(value)?;
        let pointer = self.variable(name, self.module.type_of(value), Some(id))?;
        Ok(self.add(Expression::Load { pointer }))
    }

    /// An instruction of a function. It is evaluated as the shader runs, whatever its operands are.
    pub(super) fn runtime_expression(&mut self, inst: Value, op: Op) -> Result<Id> {
        let (mut known, mut count) = (0, 0);
        self.module.for_each_operand(inst, |operand| {
            (known, count) = (known + usize::from(self.is_known(operand)), count + 1);
        });
        #[expect(clippy::wildcard_enum_match_arm, reason = "any operation may be folded")]
        match op {
            Op::Binary { op, right, .. } if self.may_be_refused(op, right) => {
                self.hiding(inst, &[right])
            }
            // naga misses some ways in which an index can vary, but trusts none that is in a variable.
            Op::Builtin { function: Builtin::NonUniform, args } => {
                self.hidden(self.module.list(args)[0], None)
            }
            _ if known == 0 => self.expression(inst),
            Op::Let(value) => self.hidden(value, self.name(inst)),
            // Its offset and component must stay constants.
            Op::Builtin { function, .. } if function.is_texture() => self.expression(inst),
            _ if chiaro_eval::check(self.module, op).is_err() => {
                self.hiding(inst, &self.known_operands(inst))
            }
            _ if known == count => self.hiding(inst, &self.known_operands(inst)[known - 1..]),
            _ => self.expression(inst),
        }
    }

    /// Whether a divisor or a shift count is a run-time vector with some constant components. naga
    /// checks those as it would a whole constant.
    fn may_be_refused(&self, op: BinaryOp, right: Value) -> bool {
        let is_checked = op.is_shift() || matches!(op, BinaryOp::Divide | BinaryOp::Remainder);
        if !is_checked || !self.module.type_of(right).is_integer() || self.is_known(right) {
            return false;
        }
        let expressions = &self.function.expressions;
        let is_visible = |&part: &Id| {
            use Expression::{Constant, Literal, Override, ZeroValue};
            matches!(expressions[part], Literal(_) | ZeroValue(_) | Constant(_) | Override(_))
        };
        self.values[right.index()].is_some_and(|(_, id)| {
            matches!(&expressions[id], Expression::Compose { components, .. } if components.iter().any(is_visible))
        })
    }

    fn known_operands(&self, inst: Value) -> Vec<Value> {
        let mut known = Vec::new();
        self.module.for_each_operand(inst, |operand| {
            known.extend(self.is_known(operand).then_some(operand));
        });
        known
    }

    /// An instruction, with some of its operands hidden.
    #[cold]
    fn hiding(&mut self, inst: Value, operands: &[Value]) -> Result<Id> {
        let mut saved = Vec::new();
        for &operand in operands {
            let id = self.hidden(operand, None)?;
            saved.push((operand, self.values[operand.index()].replace((self.generation, id))));
        }
        let id = self.expression(inst);
        saved.into_iter().rev().for_each(|(operand, old)| self.values[operand.index()] = old);
        id
    }

    /// An override-expression as a function sees it: as an override for each component, or else as
    /// a private variable.
    ///
    /// That makes naga evaluate it among the module's own expressions. If naga folded it inside a
    /// function, it could emit a result that the function has already, and leave the module
    /// invalid.
    pub(super) fn override_result(&mut self, value: Value) -> Result<Id> {
        let ty = self.module.type_of(value);
        if ty.is_scalar() {
            let handle = self.overridable(value)?;
            return Ok(self.add(Expression::Override(handle)));
        }
        if ty.is_vector() {
            let (base, scalar) = (self.shared_value(value)?, self.ty(ty.with_width(1))?);
            let component = |index| {
                let (part, span) = (Expression::AccessIndex { base, index }, self.here());
                let init = Some(self.out.global_expressions.append(part, span));
                let part = naga::Override { name: None, id: None, ty: scalar, init };
                let handle = self.add_override(part);
                self.add(Expression::Override(handle))
            };
            let components = (0..ty.width()).map(component).collect();
            let ty = self.ty(ty)?;
            return Ok(self.add(Expression::Compose { ty, components }));
        }
        if !self.override_variables.contains_key(&value) {
            let variable = naga::GlobalVariable {
                name: None,
                space: naga::AddressSpace::Private,
                binding: None,
                ty: self.ty(ty)?,
                init: Some(self.shared_value(value)?),
                memory_decorations: naga::MemoryDecorations::empty(),
            };
            let handle = self.out.global_variables.append(variable, self.here());
            self.override_variables.insert(value, handle);
        }
        let pointer = self.add(Expression::GlobalVariable(self.override_variables[&value]));
        Ok(self.add(Expression::Load { pointer }))
    }

    /// An override-expression among the module's own expressions, after all that it needs.
    pub(super) fn override_expression(&mut self, root: Value) -> Result<Id> {
        let mut stack = vec![root];
        while let Some(&top) = stack.last() {
            let depth = stack.len();
            self.module.for_each_operand(top, |operand| {
                stack.extend(self.is_unwritten(operand).then_some(operand));
            });
            if stack.len() == depth {
                stack.pop();
                if self.is_unwritten(top) {
                    if self.is_on_constants(top) {
                        let error =
                            Diagnostic::error("this override-expression has no valid value");
                        return Err(error.at(self.module.span(top)));
                    }
                    let id = self.expression(top)?;
                    self.shared.insert(top, id);
                }
            }
        }
        self.value(root)
    }

    /// Whether every operand is a constant. The passes leave such an expression only if it fails.
    fn is_on_constants(&self, inst: Value) -> bool {
        let mut is_on_constants = true;
        self.module.for_each_operand(inst, |it| is_on_constants &= self.module.is_constant(it));
        is_on_constants
    }

    fn is_unwritten(&self, value: Value) -> bool {
        self.in_overrides[value.index()]
            && !self.shared.contains_key(&value)
            && !matches!(self.module.op(value), Op::Override { .. })
    }
}
