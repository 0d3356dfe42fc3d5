//! The types of operands and results.

use super::{Verdict, Verifier, invalid, require};
use crate::{
    AddressSpace, BinaryOp, Builtin, BuiltinClass, Cases, Constant, Contents, Length, List,
    MAX_VALUE_SIZE, Op, Piece, Scalar, Span, Type, TypeKind, Value,
};

impl Verifier<'_> {
    pub(super) fn operand_types(&self, inst: Value) -> Verdict {
        let module = self.module;
        let (op, ty) = (module.op(inst), module.type_of(inst));
        let picks_handle =
            matches!(op, Op::Member { .. } | Op::Index { .. }) && self.is_one_handle(ty);
        if self.fits(op, ty)
            && (ty == Type::VOID || ty.is_pointer() || picks_handle || self.is_value(ty))
        {
            return Ok(());
        }
        let mut operands = Vec::new();
        module.for_each_operand(inst, |operand| {
            operands.push(module.type_name(module.type_of(operand)))
        });
        let (name, operands, result) =
            (crate::text::mnemonic(op), operands.join(", "), module.type_name(ty));
        Err(invalid(
            module.span(inst),
            format!("`{name}` cannot make `{result}` from ({operands})"),
        ))
    }

    /// Whether a value, as opposed to memory, may have this type.
    pub(super) fn is_value(&self, ty: Type) -> bool {
        let types = &self.module.types;
        types.is_constructible(ty)
            && !types.contains(ty, Contents::ABSTRACT)
            && types.data_size(ty) <= MAX_VALUE_SIZE
    }

    /// Checks a constant's own form. Its parts were made before it, and are checked only for their types.
    pub(super) fn constant(&self, value: Value, span: Span) -> Verdict {
        let (module, ty) = (self.module, self.module.type_of(value));
        let fits = match module.as_constant(value) {
            Some(Constant::Scalar(_)) => {
                module.literal(value).is_some_and(|literal| literal.to_f64().is_finite())
            }
            Some(Constant::Splat(part)) => {
                module.is_constant(part) && module.types.element(ty) == Some(module.type_of(part))
            }
            Some(Constant::Composite(parts)) => {
                module.list(parts).iter().all(|&part| module.is_constant(part))
                    && self.are_parts(parts, ty)
            }
            Some(Constant::Zero) | None => true,
        };
        require(fits && self.is_value(ty), span, "a constant is not a finite value of its type")
    }

    /// Whether an operation can make a result of this type from its operands.
    fn fits(&self, op: Op, ty: Type) -> bool {
        let (module, types) = (self.module, &self.module.types);
        let of = |value| module.type_of(value);
        // Where the operands do not imply the type, the arm returns the whole answer.
        let operands_fit = match op {
            Op::Override { default, .. } => {
                return ty.is_scalar() && default.is_none_or(|default| of(default) == ty);
            }
            Op::Var { init } => {
                let is_local =
                    ty.space() == Some(AddressSpace::Function) && ty.access().can_write();
                let is_query = matches!(types.kind(ty.pointee()), TypeKind::RayQuery { .. });
                return is_local
                    && (self.is_value(ty.pointee()) || is_query)
                    && init.is_none_or(|init| of(init) == ty.pointee());
            }
            Op::Construct(parts) => {
                return self.are_parts(parts, ty) || self.fill_vector(parts, ty);
            }
            Op::Splat(value) => return ty.is_vector() && of(value) == ty.with_width(1),
            Op::Convert(value) => return self.converts(of(value), ty),
            Op::Bitcast(value) => {
                let is_numeric = |ty: Type| ty.width() > 0 && ty.scalar() != Some(Scalar::Bool);
                return is_numeric(ty)
                    && is_numeric(of(value))
                    && types.size(ty) == types.size(of(value));
            }
            Op::Builtin { function: Builtin::BufferView | Builtin::BufferArrayView, .. } => {
                let barred = Contents::BOOL
                    | Contents::ATOMIC
                    | Contents::BUFFER
                    | Contents::HANDLE
                    | Contents::OVERRIDE_SIZE;
                let is_data = self.is_memory(ty.pointee()) && !types.contains(ty, barred);
                return is_data && module.infer(op) == Some(ty.with_pointee(Type::VOID));
            }
            Op::Builtin { function, args } => self.has_constants_where_needed(function, args),
            Op::Load(pointer) => of(pointer).access().can_read(),
            Op::Store { pointer, value } => {
                of(pointer).access().can_write()
                    && of(pointer).pointee() == of(value)
                    && self.is_value(of(value))
            }
            Op::Member { base, index } => {
                types.part_count(of(base).pointee()).is_some_and(|count| index < count)
            }
            Op::Index { index, .. } => matches!(of(index), Type::I32 | Type::U32),
            Op::Swizzle { vector, swizzle } => {
                ty.is_vector()
                    && swizzle
                        .components()
                        .iter()
                        .all(|&at| of(vector).is_vector() && u32::from(at) < of(vector).width())
            }
            Op::ShortCircuit { op, left, right } => {
                let yields =
                    module.last(right).is_some_and(|last| matches!(module.op(last), Op::Yield(_)));
                matches!(op, BinaryOp::And | BinaryOp::Or) && of(left) == Type::BOOL && yields
            }
            Op::Call { function, args } => {
                let params = module[function].params.iter().map(|param| of(param.value));
                let is_callable =
                    module[function].entry_point.is_none() && !module[function].removed;
                is_callable && params.eq(module.list(args).iter().map(|&arg| of(arg)))
            }
            Op::Print { format, args } => {
                Piece::all_of(&module.names[format]).is_ok_and(|pieces| {
                    let wanted: Vec<_> =
                        pieces.iter().map(|it| it.scalars()).filter(|it| !it.is_empty()).collect();
                    let fits = |(scalars, &arg): (&&[Scalar], &Value)| {
                        scalars.iter().any(|&it| of(arg) == Type::of(it))
                    };
                    wanted.len() == module.list(args).len()
                        && wanted.iter().zip(module.list(args)).all(fits)
                })
            }
            Op::Let(_) => self.is_value(ty),
            Op::Use(value) => of(value) != Type::VOID,
            Op::If { condition, .. } | Op::BreakIf(condition) | Op::Yield(condition) => {
                of(condition) == Type::BOOL
            }
            Op::Switch { selector, cases } => self.cases_fit(of(selector), cases),
            Op::Return(value) => {
                let result = self.function.map_or(Type::VOID, |function| module[function].result);
                value.map(of) == (result != Type::VOID).then_some(result)
            }
            Op::Unary { .. } | Op::Binary { .. } | Op::Loop { .. } => true,
            Op::Break | Op::Continue | Op::Discard | Op::Kill => true,
            Op::Constant(_) | Op::Global(_) | Op::Param | Op::Alias(_) | Op::BlockEnd => false,
        };
        operands_fit && module.infer(op) == Some(ty)
    }

    /// Whether the list has one value for each part of the type.
    fn are_parts(&self, parts: List, ty: Type) -> bool {
        let (module, parts) = (self.module, self.module.list(parts));
        module.types.part_count(ty) == Some(parts.len() as u32)
            && (0..)
                .zip(parts)
                .all(|(index, &part)| module.types.part(ty, index) == Some(module.type_of(part)))
    }

    /// Whether the scalars and vectors in the list add up to this vector.
    fn fill_vector(&self, parts: List, ty: Type) -> bool {
        let parts = self.module.types_of(self.module.list(parts));
        ty.is_vector()
            && parts.len() > 1
            && parts.iter().all(|part| part.width() > 0 && part.scalar() == ty.scalar())
            && parts.iter().map(|part| part.width()).sum::<u32>() == ty.width()
    }

    fn converts(&self, from: Type, to: Type) -> bool {
        let types = &self.module.types;
        match (types.kind(from.pointee()), types.kind(to.pointee())) {
            (TypeKind::Buffer(had), TypeKind::Buffer(wanted)) => {
                let shrinks = wanted == Length::Runtime
                    || had.fixed().zip(wanted.fixed()).is_none_or(|(had, wanted)| wanted <= had);
                from.is_pointer() && from.with_pointee(to) == to && shrinks
            }
            _ if from.is_pointer() || to.is_pointer() => false,
            (TypeKind::PackedVec3(scalar), _) => to == Type::vector(scalar, 3),
            (_, TypeKind::PackedVec3(scalar)) => from == Type::vector(scalar, 3),
            _ => from != to && to.scalar().is_some_and(|scalar| from.with_scalar(scalar) == to),
        }
    }

    fn has_constants_where_needed(&self, function: Builtin, args: List) -> bool {
        let module = self.module;
        let is_below = |arg: Option<&Value>, limit| {
            arg.and_then(|&arg| module.as_u32(arg)).is_some_and(|value| value < limit)
        };
        match (function, module.texture_args(function, args)) {
            (Builtin::SubgroupBroadcast, _) => is_below(module.list(args).get(1), 128),
            (Builtin::QuadBroadcast, _) => is_below(module.list(args).get(1), 4),
            _ if function.class() == BuiltinClass::RayHit => {
                module.list(args).get(1).is_some_and(|&it| module.is_constant(it))
            }
            (_, Some(args)) => {
                let is_near = |offset| {
                    (0..module.type_of(offset).width()).all(|at| {
                        let texels = module.component(offset, at).and_then(|it| it.as_i64());
                        texels.is_some_and(|texels| (-8..=7).contains(&texels))
                    })
                };
                args.offset.is_none_or(is_near)
                    && args.component.is_none_or(|component| is_below(Some(&component), 4))
            }
            _ => true,
        }
    }

    fn cases_fit(&self, selector: Type, cases: Cases) -> bool {
        let (module, cases) = (self.module, self.module.cases(cases));
        let mut values: Vec<Value> =
            cases.iter().flat_map(|case| module.list(case.values)).copied().collect();
        values.sort_unstable();
        matches!(selector, Type::I32 | Type::U32)
            && cases.iter().filter(|case| case.is_default).count() == 1
            && cases.iter().all(|case| case.is_default || !module.list(case.values).is_empty())
            && values
                .iter()
                .all(|&value| module.is_constant(value) && module.type_of(value) == selector)
            && values.windows(2).all(|pair| pair[0] != pair[1])
    }
}
