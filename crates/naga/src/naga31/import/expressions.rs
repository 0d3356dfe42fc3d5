//! Expressions.

use chiaro_ir::{
    BinaryOp, Builder, Builtin, Effect, Literal, Op, Scalar, Type, TypeKind, UnaryOp, Value,
};
use naga::{Expression, Handle};

use super::coerce::coerce;
use super::math::{relational, select};
use super::{Importer, Result};
use crate::naga31::pairs::{BINARY, DERIVATIVES, UNARY};

impl Importer<'_> {
    /// The value of an expression. No `Emit` covers constants, variables or the module's own
    /// expressions, so those are converted when they are first used.
    pub(super) fn value(&mut self, handle: Handle<Expression>) -> Result<Value> {
        match self.scope.values.get(handle.index()) {
            Some(&Some(value)) => Ok(value),
            _ => self.deeper(|this| this.emit(handle)),
        }
    }

    pub(super) fn value_as(&mut self, handle: Handle<Expression>, ty: Type) -> Result<Value> {
        let value = self.value(handle)?;
        Ok(coerce(&mut self.builder(), value, ty))
    }

    pub(super) fn values(
        &mut self,
        handles: impl IntoIterator<Item = Handle<Expression>>,
    ) -> Result<Vec<Value>> {
        handles.into_iter().map(|handle| self.value(handle)).collect()
    }

    /// Evaluates an expression here.
    pub(super) fn emit(&mut self, handle: Handle<Expression>) -> Result<Value> {
        let expressions = self.scope.expressions;
        let expression = expressions.try_get(handle).map_err(|_| self.dangling())?;
        self.locate(expressions.get_span(handle));
        let first_new = self.module.value_count();
        let mut value = self.expression(expression)?;
        if value.index() >= first_new {
            value = self.folded(value);
        }
        self.define(handle, value)?;
        Ok(value)
    }

    pub(super) fn define(&mut self, handle: Handle<Expression>, value: Value) -> Result<()> {
        let name = self.scope.names.and_then(|names| names.get(&handle));
        if let Some(name) = name.filter(|_| !self.module.type_of(value).is_pointer()) {
            self.builder().named(name, value);
        }
        let Some(slot) = self.scope.values.get_mut(handle.index()) else {
            return Err(self.dangling());
        };
        *slot = Some(value);
        Ok(())
    }

    /// Replaces a new instruction by its result, if that is a constant.
    fn folded(&mut self, inst: Value) -> Value {
        let (module, mut is_constant) = (&mut self.module, true);
        module.for_each_operand(inst, |operand| is_constant &= module.is_constant(operand));
        let (op, ty) = (module.op(inst), module.type_of(inst));
        let is_typed = ty != Type::VOID && !matches!(op, Op::Construct(_)) || ty.is_vector();
        if !is_constant
            || !is_typed
            || !module.is_placed(inst)
            || module.effect(inst) != Effect::Pure
        {
            return inst;
        }
        chiaro_eval::fold(module, op, ty).inspect(|_| module.remove(inst)).unwrap_or(inst)
    }

    fn expression(&mut self, expression: &Expression) -> Result<Value> {
        use Expression as E;
        let listed = |list: &[Value], at: usize| list.get(at).copied();
        #[expect(clippy::wildcard_enum_match_arm, reason = "`operation` refuses what it lacks")]
        let value = match *expression {
            E::Literal(literal) => Some(self.literal(literal)?),
            E::Constant(handle) => {
                let constant =
                    self.source.constants.try_get(handle).map_err(|_| self.dangling())?;
                let ty = self.ty(constant.ty)?;
                Some(self.at_module_scope(|this| this.value_as(constant.init, ty))?)
            }
            E::Override(handle) => Some(self.overridable(handle)?),
            E::ZeroValue(ty) => {
                let ty = self.ty(ty)?;
                Some(self.module.zero(ty))
            }
            E::FunctionArgument(at) => listed(&self.scope.params, at as usize),
            E::GlobalVariable(handle) => listed(&self.globals, handle.index()),
            E::LocalVariable(handle) => listed(&self.scope.locals, handle.index()),
            // A statement defines these.
            E::CallResult(_) | E::AtomicResult { .. } | E::WorkGroupUniformLoadResult { .. } => {
                None
            }
            E::SubgroupBallotResult
            | E::SubgroupOperationResult { .. }
            | E::RayQueryProceedResult => None,
            E::RayQueryGetIntersection { query, committed } => {
                Some(self.intersection(query, committed)?)
            }
            E::RayQueryVertexPositions { query, committed } => {
                Some(self.vertex_positions(query, committed)?)
            }
            E::Compose { ty, ref components } => Some(self.compose(ty, components)?),
            E::Binary { op, left, right } => {
                let op = BINARY.ours(op).ok_or_else(|| self.lacks(op))?;
                Some(self.binary(op, left, right)?)
            }
            E::Math { fun, arg, arg1, arg2, arg3 } => {
                let args = self.values([Some(arg), arg1, arg2, arg3].into_iter().flatten())?;
                Some(self.math(fun, &args)?)
            }
            E::ImageSample { .. } | E::ImageLoad { .. } | E::ImageQuery { .. } => {
                Some(self.texture_expression(expression)?)
            }
            _ => Some(self.operation(expression)?),
        };
        value.ok_or_else(|| self.dangling())
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "any other expression is refused")]
    fn operation(&mut self, expression: &Expression) -> Result<Value> {
        use Expression as E;
        match *expression {
            E::Access { base, index } => {
                let (base, index) = (self.value(base)?, self.value(index)?);
                Ok(self.builder().index(base, index))
            }
            E::AccessIndex { base, index } => self.unary(base, |b, base| b.member(base, index)),
            E::Select { condition, accept, reject } => self.select(condition, accept, reject),
            E::Splat { size, value } => self.unary(value, |b, value| b.splat(size.into(), value)),
            E::Swizzle { size, vector, pattern } => self.unary(vector, |b, vector| {
                b.swizzle(vector, &pattern.map(|component| component as u8)[..size as usize])
            }),
            E::Load { pointer } => self.unary(pointer, load),
            E::Unary { op, expr } => {
                let op = UNARY.ours(op).ok_or_else(|| self.lacks(expression))?;
                self.unary(expr, |b, value| unary_operator(b, op, value))
            }
            E::Derivative { axis, ctrl, expr } => {
                let function =
                    DERIVATIVES.ours((axis, ctrl)).ok_or_else(|| self.lacks(expression))?;
                self.unary(expr, |b, value| b.builtin(function, &[value]))
            }
            E::Relational { fun, argument } => {
                self.unary(argument, |b, value| relational(b, fun, value))
            }
            E::As { expr, target } => {
                let (value, scalar) = (self.value(expr)?, self.scalar(target)?);
                let b = self.builder();
                Ok(b.convert(b.type_of(value).with_scalar(scalar), value))
            }
            E::Bitcast { expr, ty } => {
                let (value, ty) = (self.value(expr)?, self.ty(ty)?);
                Ok(self.builder().bitcast(ty, value))
            }
            E::ArrayLength(array) => {
                self.unary(array, |b, array| b.builtin(Builtin::ArrayLength, &[array]))
            }
            _ => Err(self.lacks(expression)),
        }
    }

    /// Converts an expression that has one operand.
    fn unary(
        &mut self,
        operand: Handle<Expression>,
        build: impl FnOnce(&Builder, Value) -> Value,
    ) -> Result<Value> {
        let operand = self.value(operand)?;
        Ok(build(&self.builder(), operand))
    }

    fn select(
        &mut self,
        condition: Handle<Expression>,
        accept: Handle<Expression>,
        reject: Handle<Expression>,
    ) -> Result<Value> {
        let (reject, accept) = (self.value(reject)?, self.value(accept)?);
        let (condition, ty) = (self.value(condition)?, self.module.type_of(reject));
        let mut b = self.builder();
        let accept = coerce(&mut b, accept, ty);
        Ok(select(&mut b, reject, accept, condition))
    }

    fn literal(&mut self, literal: naga::Literal) -> Result<Value> {
        let literal = match literal {
            naga::Literal::Bool(value) => Literal::Bool(value),
            naga::Literal::I32(value) => Literal::I32(value),
            naga::Literal::U32(value) => Literal::U32(value),
            naga::Literal::F32(value) => Literal::F32(value),
            naga::Literal::F16(value) => Literal::F16(value.to_f32()),
            naga::Literal::F64(value) => Literal::F64(value),
            naga::Literal::I16(value) => Literal::I16(value),
            naga::Literal::U16(value) => Literal::U16(value),
            naga::Literal::I64(value) => Literal::I64(value),
            naga::Literal::U64(value) => Literal::U64(value),
            naga::Literal::AbstractInt(_) | naga::Literal::AbstractFloat(_) => {
                return Err(self.lacks(literal));
            }
        };
        Ok(self.module.constant(literal))
    }

    fn compose(
        &mut self,
        ty: Handle<naga::Type>,
        components: &[Handle<Expression>],
    ) -> Result<Value> {
        let (ty, mut parts) = (self.ty(ty)?, self.values(components.iter().copied())?);
        let mut b = self.builder();
        for (at, part) in (0..).zip(&mut parts) {
            let wanted = match ty.is_vector() {
                true => Some(ty.with_width(b.type_of(*part).width())),
                false => b.module().types.part(ty, at),
            };
            *part = wanted.map_or(*part, |wanted| coerce(&mut b, *part, wanted));
        }
        Ok(b.construct(ty, &parts))
    }

    fn binary(
        &mut self,
        op: BinaryOp,
        left: Handle<Expression>,
        right: Handle<Expression>,
    ) -> Result<Value> {
        let (mut left, mut right) = (self.value(left)?, self.value(right)?);
        let mut b = self.builder();
        let (first, second) = (b.type_of(left), b.type_of(right));
        if op.result(first, second).is_none() && first.width() > 0 {
            let ty = first.with_width(first.width().max(second.width()));
            left = coerce(&mut b, left, ty);
            right =
                coerce(&mut b, right, if op.is_shift() { ty.with_scalar(Scalar::U32) } else { ty });
        }
        // WGSL has no `^` of booleans.
        let is_logical = op == BinaryOp::Xor && first.scalar() == Some(Scalar::Bool);
        Ok(b.binary(if is_logical { BinaryOp::NotEqual } else { op }, left, right))
    }
}

/// naga loads from an atomic as from any other memory, and has a `Load` even for a texture.
fn load(b: &Builder, pointer: Value) -> Value {
    let ty = b.type_of(pointer);
    if matches!(b.kind(ty.pointee()), TypeKind::Atomic(_)) {
        b.builtin(Builtin::AtomicLoad, &[pointer])
    } else if ty.is_pointer() {
        b.load(pointer)
    } else {
        pointer
    }
}

/// GLSL can negate a matrix or an unsigned integer, which WGSL cannot.
fn unary_operator(b: &Builder, op: UnaryOp, value: Value) -> Value {
    let ty = b.type_of(value);
    let is_unsigned = ty.scalar().is_some_and(|it| it.is_integer() && !it.is_signed_integer());
    match op {
        UnaryOp::Negate if ty.is_matrix() => b.mul(value, b.number(ty.with_width(1), -1)),
        UnaryOp::Negate if is_unsigned => b.sub(b.zero(ty), value),
        UnaryOp::Negate | UnaryOp::Not | UnaryOp::Complement => b.unary(op, value),
    }
}
