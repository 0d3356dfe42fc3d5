//! Builtin functions. In naga, those with effects are statements.

use chiaro_ir::Builtin::{self, *};
use chiaro_ir::{BuiltinClass, Contents, List, Op, Scalar, TextureArgs, Type, Value};
use naga::{
    AtomicFunction, Expression, GatherMode, ImageQuery, RelationalFunction, SampleLevel, Statement,
};

use super::expressions::COMPONENTS;
use super::{Exporter, Id, Result};
use crate::naga31::pairs::{
    ATOMICS, BARRIERS, COLLECTIVES, DERIVATIVES, MATH, QUAD_SWAPS, TEXTURE_ATOMICS,
};

impl Exporter<'_> {
    fn optional(&mut self, value: Option<Value>) -> Result<Option<Id>> {
        value.map(|value| self.value(value)).transpose()
    }

    fn arguments(&mut self, args: List) -> Result<[Option<Id>; 4]> {
        let mut ids = [None; 4];
        for (id, &arg) in ids.iter_mut().zip(self.module.list(args)) {
            *id = Some(self.value(arg)?);
        }
        Ok(ids)
    }

    pub(super) fn builtin_expression(&mut self, function: Builtin, args: List) -> Result<Id> {
        let expression = match self.module.texture_args(function, args) {
            Some(args) => self.texture(function, args)?,
            None => match (function, self.arguments(args)?) {
                (Select, [Some(reject), Some(accept), Some(condition), _]) => {
                    Some(Expression::Select { condition, accept, reject })
                }
                (All | Any, [Some(only), ..])
                    if self.module.type_of(self.module.list(args)[0]).is_scalar() =>
                {
                    return Ok(only);
                }
                (All, [Some(argument), ..]) => {
                    Some(Expression::Relational { fun: RelationalFunction::All, argument })
                }
                (Any, [Some(argument), ..]) => {
                    Some(Expression::Relational { fun: RelationalFunction::Any, argument })
                }
                (ArrayLength, [Some(pointer), ..]) => Some(Expression::ArrayLength(pointer)),
                (_, [Some(arg), arg1, arg2, arg3]) => (MATH
                    .theirs(function)
                    .map(|fun| Expression::Math { fun, arg, arg1, arg2, arg3 }))
                .or_else(|| {
                    DERIVATIVES.theirs(function).map(|(axis, ctrl)| Expression::Derivative {
                        axis,
                        ctrl,
                        expr: arg,
                    })
                }),
                _ => None,
            },
        };
        if function == Frexp
            && self.module.type_of(self.module.list(args)[0]).scalar() == Some(Scalar::F64)
        {
            return Err(self.lacks("`frexp` of `f64` with a 32-bit exponent"));
        }
        if matches!(function, Modf | Frexp) {
            self.result_struct(function, args);
        }
        let expression = expression.ok_or_else(|| self.lacks(format_args!("`{function}`")))?;
        Ok(self.add(expression))
    }

    /// Declares the result type of `modf` or `frexp`. naga looks that up, even if nothing names it.
    fn result_struct(&mut self, function: Builtin, args: List) {
        let ty = self.module.type_of(self.module.list(args)[0]);
        let Some(scalar) = ty.scalar().and_then(|it| self.scalar(it).ok()) else { return };
        let size = ty.is_vector().then(|| super::types::size(ty.width()));
        self.out.generate_predeclared_type(if function == Modf {
            naga::PredeclaredType::ModfResult { size, scalar }
        } else {
            naga::PredeclaredType::FrexpResult { size, scalar }
        });
    }

    /// `None` for a function that naga has no expression for.
    #[expect(clippy::wildcard_enum_match_arm, reason = "any other function is refused")]
    fn texture(&mut self, function: Builtin, args: TextureArgs) -> Result<Option<Expression>> {
        let (image, array_index, level) = (
            self.value(args.texture)?,
            self.optional(args.array_index)?,
            self.optional(args.level)?,
        );
        let Some(coordinate) = self.optional(args.coords)? else {
            let query = match function {
                TextureNumLayers => ImageQuery::NumLayers,
                TextureNumLevels => ImageQuery::NumLevels,
                TextureNumSamples => ImageQuery::NumSamples,
                TextureDimensions => ImageQuery::Size { level },
                _ => return Ok(None),
            };
            return Ok(Some(Expression::ImageQuery { image, query }));
        };
        let Some(sampler) = self.optional(args.sampler)? else {
            if function != TextureLoad {
                return Ok(None);
            }
            return Ok(Some(Expression::ImageLoad {
                image,
                coordinate,
                array_index,
                sample: self.optional(args.sample_index)?,
                level,
            }));
        };
        let bias = self.optional(args.bias)?;
        let gradient = self.optional(args.ddx)?.zip(self.optional(args.ddy)?);
        let level = match function {
            TextureSample | TextureSampleCompare => Some(SampleLevel::Auto),
            TextureSampleLevel => level.map(SampleLevel::Exact),
            TextureSampleBias => bias.map(SampleLevel::Bias),
            TextureSampleGrad => gradient.map(|(x, y)| SampleLevel::Gradient { x, y }),
            TextureSampleCompareLevel
            | TextureSampleBaseClampToEdge
            | TextureGather
            | TextureGatherCompare => Some(SampleLevel::Zero),
            _ => None,
        };
        let Some(level) = level else { return Ok(None) };
        let component =
            args.component.and_then(|component| self.module.as_u32(component)).unwrap_or(0);
        Ok(Some(Expression::ImageSample {
            image,
            sampler,
            gather: matches!(function, TextureGather | TextureGatherCompare)
                .then(|| COMPONENTS[component as usize % 4]),
            coordinate,
            array_index,
            offset: self.optional(args.offset)?,
            level,
            depth_ref: self.optional(args.depth_ref)?,
            clamp_to_edge: function == TextureSampleBaseClampToEdge,
        }))
    }

    pub(super) fn builtin_statement(
        &mut self,
        inst: Value,
        function: Builtin,
        args: List,
    ) -> Result<()> {
        let statement = match (function, self.arguments(args)?) {
            (TextureStore, [Some(image), Some(coordinate), Some(third), fourth]) => {
                Some(Statement::ImageStore {
                    image,
                    coordinate,
                    array_index: fourth.map(|_| third),
                    value: fourth.unwrap_or(third),
                })
            }
            (_, [Some(image), Some(coordinate), Some(third), fourth])
                if let Some(fun) = TEXTURE_ATOMICS.theirs(function) =>
            {
                let (array_index, value) = (fourth.map(|_| third), fourth.unwrap_or(third));
                Some(Statement::ImageAtomic { image, coordinate, array_index, fun, value })
            }
            // Metal has these on 64 bits only without a result.
            (AtomicMin | AtomicMax, [Some(pointer), Some(value), ..])
                if self.has_only_min_max && self.is_wide_atomic(inst) =>
            {
                let statement = |fun| Statement::Atomic { pointer, fun, value, result: None };
                ATOMICS.theirs(function).map(statement)
            }
            (AtomicStore, [Some(pointer), Some(value), ..]) => {
                Some(Statement::Store { pointer, value })
            }
            (AtomicLoad, [Some(pointer), ..]) => {
                let id = self.add(Expression::Load { pointer });
                self.define(inst, id);
                return Ok(());
            }
            (SubgroupElect, _) => return self.elect(inst),
            (_, [Some(first), second, third, _]) => {
                self.with_result(inst, function, first, [second, third])?
            }
            _ => BARRIERS
                .iter()
                .find(|pair| pair.0 == function)
                .map(|pair| Statement::ControlBarrier(pair.1)),
        };
        let statement = statement.ok_or_else(|| self.lacks(format_args!("`{function}`")))?;
        self.push(statement);
        Ok(())
    }

    /// Whether a value is the result of an operation on a 64-bit atomic.
    pub(super) fn is_wide_atomic(&self, value: Value) -> bool {
        matches!(self.module.op(value), Op::Builtin { function, .. } if function.class() == BuiltinClass::Atomic)
            && self.module.types.contains(self.module.type_of(value), Contents::INT64)
    }

    /// The statement for a function that has arguments and a result. `None` if naga has none.
    fn with_result(
        &mut self,
        inst: Value,
        function: Builtin,
        first: Id,
        [second, third]: [Option<Id>; 2],
    ) -> Result<Option<Statement>> {
        let ty = self.ty(self.module.type_of(inst))?;
        let comparison = function == AtomicCompareExchangeWeak;
        let atomic = if comparison {
            Some(AtomicFunction::Exchange { compare: second })
        } else {
            ATOMICS.theirs(function)
        };
        if let Some((fun, value)) = atomic.zip(third.or(second)) {
            let result = Some(self.result(inst, Expression::AtomicResult { ty, comparison }));
            return Ok(Some(Statement::Atomic { pointer: first, fun, value, result }));
        }
        if function == WorkgroupUniformLoad {
            let result = self.result(inst, Expression::WorkGroupUniformLoadResult { ty });
            return Ok(Some(Statement::WorkGroupUniformLoad { pointer: first, result }));
        }
        if function == SubgroupBallot {
            let result = self.result(inst, Expression::SubgroupBallotResult);
            return Ok(Some(Statement::SubgroupBallot { result, predicate: Some(first) }));
        }
        let id = self.invocation_id(inst)?;
        let result = self.result(inst, Expression::SubgroupOperationResult { ty });
        if let Some((op, collective_op)) = COLLECTIVES.theirs(function) {
            return Ok(Some(Statement::SubgroupCollectiveOperation {
                op,
                collective_op,
                argument: first,
                result,
            }));
        }
        #[expect(clippy::wildcard_enum_match_arm, reason = "any other function is refused")]
        let mode = match function {
            SubgroupBroadcastFirst => Some(GatherMode::BroadcastFirst),
            SubgroupBroadcast => id.map(GatherMode::Broadcast),
            SubgroupShuffle => id.map(GatherMode::Shuffle),
            SubgroupShuffleDown => id.map(GatherMode::ShuffleDown),
            SubgroupShuffleUp => id.map(GatherMode::ShuffleUp),
            SubgroupShuffleXor => id.map(GatherMode::ShuffleXor),
            QuadBroadcast => id.map(GatherMode::QuadBroadcast),
            _ => QUAD_SWAPS.theirs(function).map(GatherMode::QuadSwap),
        };
        Ok(mode.map(|mode| Statement::SubgroupGather { mode, argument: first, result }))
    }

    /// A subgroup function's second argument, as the `u32` that naga wants.
    fn invocation_id(&mut self, inst: Value) -> Result<Option<Id>> {
        let Op::Builtin { args, .. } = self.module.op(inst) else { return Ok(None) };
        let Some(&id) = self.module.list(args).get(1) else { return Ok(None) };
        let expression = match self.module.as_u32(id) {
            Some(id) => Expression::Literal(naga::Literal::U32(id)),
            None => Expression::As { expr: self.value(id)?, target: naga::Scalar::U32 },
        };
        Ok(Some(self.add(expression)))
    }

    /// The elected invocation is the one with no active invocation before it.
    fn elect(&mut self, inst: Value) -> Result<()> {
        let [zero, argument] =
            [0, 1].map(|number| self.add(Expression::Literal(naga::Literal::U32(number))));
        let ty = self.ty(Type::U32)?;
        let result = self.add_unemitted(Expression::SubgroupOperationResult { ty });
        let (op, collective_op) =
            (naga::SubgroupOperation::Add, naga::CollectiveOperation::ExclusiveScan);
        self.push(Statement::SubgroupCollectiveOperation { op, collective_op, argument, result });
        let id = self.add(Expression::Binary {
            op: naga::BinaryOperator::Equal,
            left: result,
            right: zero,
        });
        self.define(inst, id);
        Ok(())
    }
}
