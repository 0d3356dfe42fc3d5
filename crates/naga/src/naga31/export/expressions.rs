//! Expressions, and the `Emit` statements that say where naga evaluates them.

use chiaro_ir::{BinaryOp, Constant, Contents, Literal, Op, Value};
use naga::{Expression, Statement, SwizzleComponent};

use super::types::size;
use super::{Exporter, Id, Result};
use crate::naga31::pairs::{BINARY, SCALARS, UNARY};

pub(super) const COMPONENTS: [SwizzleComponent; 4] =
    [SwizzleComponent::X, SwizzleComponent::Y, SwizzleComponent::Z, SwizzleComponent::W];

impl Exporter<'_> {
    pub(super) fn add(&mut self, expression: Expression) -> Id {
        let span = self.here();
        match self.is_shared {
            true => self.out.global_expressions.append(expression, span),
            false if expression.needs_pre_emit() => self.add_unemitted(expression),
            false => self.function.expressions.append(expression, span),
        }
    }

    /// Adds an expression that no `Emit` may cover: one that has its value throughout the function,
    /// or that gets it from a statement.
    pub(super) fn add_unemitted(&mut self, expression: Expression) -> Id {
        self.emit();
        self.unemitted += 1;
        let span = self.here();
        self.function.expressions.append(expression, span)
    }

    /// Writes an `Emit` for the expressions that have been added since the last one.
    pub(super) fn emit(&mut self) {
        if self.unemitted < self.function.expressions.len() {
            self.block.push(
                Statement::Emit(self.function.expressions.range_from(self.unemitted)),
                self.here(),
            );
            self.unemitted = self.function.expressions.len();
        }
    }

    pub(super) fn define(&mut self, value: Value, id: Id) {
        self.values[value.index()] = Some((self.generation, id));
    }

    pub(super) fn value(&mut self, value: Value) -> Result<Id> {
        match self.values[value.index()] {
            Some((generation, id)) if generation == self.generation && !self.is_shared => Ok(id),
            _ => self.outside_value(value),
        }
    }

    /// A constant, a variable or an override-expression, on its first use here.
    fn outside_value(&mut self, value: Value) -> Result<Id> {
        if let Some(&id) = self.shared.get(&value).filter(|_| self.is_shared) {
            return Ok(id);
        }
        let (module, ty) = (self.module, self.module.type_of(value));
        let expression = match (module.op(value), module.literal(value)) {
            (_, Some(literal)) => Expression::Literal(match literal {
                Literal::Bool(value) => naga::Literal::Bool(value),
                Literal::I32(value) => naga::Literal::I32(value),
                Literal::U32(value) => naga::Literal::U32(value),
                Literal::F16(value) => naga::Literal::F16(half::f16::from_f32(value)),
                Literal::F32(value) => naga::Literal::F32(value),
                Literal::F64(value) => naga::Literal::F64(value),
                Literal::I16(value) => naga::Literal::I16(value),
                Literal::U16(value) => naga::Literal::U16(value),
                Literal::I64(value) => naga::Literal::I64(value),
                Literal::U64(value) => naga::Literal::U64(value),
                Literal::AbstractInt(_) | Literal::AbstractFloat(_) => {
                    return Err(self.lacks("abstract constants"));
                }
            }),
            (Op::Constant(Constant::Zero), _) => Expression::ZeroValue(self.ty(ty)?),
            (Op::Constant(constant), _) if self.is_shared => self.composite(value, constant)?,
            (Op::Constant(_), _) => Expression::Constant(self.constant(value)?),
            (Op::Global(_), _) => Expression::GlobalVariable(self.global_handle(value)?),
            (Op::Override { .. }, _) => Expression::Override(self.overridable(value)?),
            _ if !self.in_overrides[value.index()] => {
                return Err(self.lacks("use of a value from dead code"));
            }
            _ if self.is_shared => return self.override_expression(value),
            // This is read anew at each use, because an earlier read may be out of scope.
            _ => return self.override_result(value),
        };
        let id = self.add(expression);
        if self.is_shared {
            self.shared.insert(value, id);
        } else {
            self.define(value, id);
        }
        Ok(id)
    }

    fn constant(&mut self, value: Value) -> Result<naga::Handle<naga::Constant>> {
        if let Some(&handle) = self.constants.get(&value) {
            return Ok(handle);
        }
        let constant = naga::Constant {
            name: self.name(value),
            ty: self.ty(self.module.type_of(value))?,
            init: self.shared_value(value)?,
        };
        let handle = self.out.constants.append(constant, self.here());
        self.constants.insert(value, handle);
        Ok(handle)
    }

    fn composite(&mut self, value: Value, constant: Constant) -> Result<Expression> {
        let (module, ty) = (self.module, self.module.type_of(value));
        let components = match constant {
            Constant::Splat(part) => {
                vec![self.value(part)?; module.types.part_count(ty).unwrap_or(0) as usize]
            }
            Constant::Composite(parts) => self.values(module.list(parts))?,
            Constant::Scalar(_) | Constant::Zero => return Err(self.lacks("such constant")),
        };
        Ok(Expression::Compose { ty: self.ty(ty)?, components })
    }

    pub(super) fn values(&mut self, values: &[Value]) -> Result<Vec<Id>> {
        let mut ids = Vec::with_capacity(values.len());
        for &value in values {
            ids.push(self.value(value)?);
        }
        Ok(ids)
    }

    /// An instruction that needs no statement.
    pub(super) fn expression(&mut self, inst: Value) -> Result<Id> {
        let (module, ty) = (self.module, self.module.type_of(inst));
        let expression = match module.op(inst) {
            Op::Load(pointer) => Expression::Load { pointer: self.value(pointer)? },
            Op::Member { base, index } => {
                Expression::AccessIndex { base: self.value(base)?, index }
            }
            // naga's validator panics on any other index.
            Op::Index { base, index }
                if module.types.contains(ty, Contents::ACCELERATION_STRUCTURE) =>
            {
                // An index that a pass has moved into a function has no place of its own.
                let place = self.span.or(module.span(base));
                let what = "index into acceleration structures that is not a constant";
                let refusal = || self.lacks(what).at(place);
                let index = module.as_u32(index).ok_or_else(refusal)?;
                Expression::AccessIndex { base: self.value(base)?, index }
            }
            Op::Index { base, index } => {
                Expression::Access { base: self.value(base)?, index: self.value(index)? }
            }
            Op::Swizzle { vector, swizzle } => {
                let pattern = [0, 1, 2, 3]
                    .map(|at| COMPONENTS[swizzle.components().get(at).map_or(0, |&at| at.into())]);
                Expression::Swizzle { size: size(ty.width()), vector: self.value(vector)?, pattern }
            }
            Op::Construct(parts) => Expression::Compose {
                components: self.values(module.list(parts))?,
                ty: self.ty(ty)?,
            },
            Op::Splat(value) => {
                Expression::Splat { size: size(ty.width()), value: self.value(value)? }
            }
            Op::Let(value) => return self.value(value),
            Op::Convert(value) | Op::Bitcast(value) if module.type_of(value) == ty => {
                return self.value(value);
            }
            Op::Convert(value) => {
                let target =
                    self.scalar(ty.scalar().ok_or_else(|| self.lacks("such conversion"))?)?;
                Expression::As { expr: self.extended(value, target)?, target }
            }
            Op::Bitcast(value) => {
                Expression::Bitcast { expr: self.value(value)?, ty: self.ty(ty)? }
            }
            Op::Unary { op, value } => Expression::Unary {
                op: UNARY.theirs(op).ok_or_else(|| self.lacks(op.symbol()))?,
                expr: self.value(value)?,
            },
            Op::Binary { op, left, right } => {
                // Only naga's `*` mixes a scalar with a vector.
                let width = if op == BinaryOp::Multiply { 0 } else { ty.width() };
                let (left, right) = (self.widened(left, width)?, self.widened(right, width)?);
                Expression::Binary {
                    op: BINARY.theirs(op).ok_or_else(|| self.lacks(op.symbol()))?,
                    left,
                    right,
                }
            }
            Op::Builtin { function, args } => return self.builtin_expression(function, args),
            // These are statements, or are not among the instructions of a function.
            Op::Constant(_)
            | Op::Global(_)
            | Op::Param
            | Op::Override { .. }
            | Op::Alias(_)
            | Op::Var { .. }
            | Op::Store { .. }
            | Op::ShortCircuit { .. }
            | Op::Call { .. }
            | Op::Use(_)
            | Op::If { .. }
            | Op::Loop { .. }
            | Op::Switch { .. }
            | Op::Break
            | Op::BreakIf(_)
            | Op::Continue
            | Op::Return(_)
            | Op::Yield(_)
            | Op::Discard
            | Op::Kill
            | Op::BlockEnd
            | Op::Print { .. } => return Err(self.lacks("such instruction")),
        };
        Ok(self.add(expression))
    }

    /// An integer that is to be converted, with the width of the result if that is larger and has
    /// another sign. naga's SPIR-V would extend it by the sign of the result.
    fn extended(&mut self, value: Value, result: naga::Scalar) -> Result<Id> {
        use naga::ScalarKind::{Sint, Uint};
        let expr = self.value(value)?;
        let own = self.module.type_of(value).scalar().and_then(|it| SCALARS.theirs(it));
        Ok(match own {
            Some(own)
                if own.width < result.width
                    && matches!((own.kind, result.kind), (Sint, Uint) | (Uint, Sint)) =>
            {
                self.add(Expression::As {
                    expr,
                    target: naga::Scalar { width: result.width, ..own },
                })
            }
            _ => expr,
        })
    }

    fn widened(&mut self, operand: Value, width: u32) -> Result<Id> {
        let value = self.value(operand)?;
        let is_narrow = width > 1 && self.module.type_of(operand).is_scalar();
        Ok(if is_narrow { self.add(Expression::Splat { size: size(width), value }) } else { value })
    }
}
