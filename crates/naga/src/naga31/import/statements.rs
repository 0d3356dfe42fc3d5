//! Statements.

use chiaro_ir::{Block, Builtin, Case, Diagnostic, Literal, Op, Type, TypeKind, unquote_format};
use naga::{
    AtomicFunction, Barrier, Expression, GatherMode, Handle, Statement, SwitchCase, SwitchValue,
};

use super::{Importer, Result};
use crate::naga31::pairs::{ATOMICS, BARRIERS, COLLECTIVES, QUAD_SWAPS, TEXTURE_ATOMICS};

/// The most values in a module. A case that falls through is copied, so nested switches could
/// otherwise grow exponentially.
const MAX_VALUES: usize = 1 << 23;

impl Importer<'_> {
    /// Converts the statements of a block. Returns whether control may reach its end.
    pub(super) fn statements(&mut self, block: &naga::Block) -> Result<bool> {
        if self.module.value_count() > MAX_VALUES {
            return Err(Diagnostic::error("this shader is too large").at(self.span));
        }
        for (at, (statement, &span)) in block.span_iter().enumerate() {
            self.locate(span);
            #[expect(clippy::wildcard_enum_match_arm, reason = "the others have no blocks")]
            let goes_on = match statement {
                Statement::Block(inner) => self.deeper(|this| this.statements(inner))?,
                Statement::If { condition, accept, reject } => {
                    let condition = self.value(*condition)?;
                    let (accept, reject) =
                        (self.block([accept], None)?, self.block([reject], None)?);
                    self.push(Op::If { condition, accept, reject })
                }
                Statement::Loop { body, continuing, break_if } => {
                    let (body, continuing) =
                        (self.block([body], None)?, self.block([continuing], *break_if)?);
                    self.push(Op::Loop { body, continuing })
                }
                Statement::Switch { selector, cases } => self.switch(*selector, cases)?,
                _ => self.simple_statement(statement, &block[at + 1..])?,
            };
            if !goes_on {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn push(&mut self, op: Op) -> bool {
        self.builder().push(op, Type::VOID);
        !op.is_terminator()
    }

    fn block<'b>(
        &mut self,
        parts: impl IntoIterator<Item = &'b naga::Block>,
        break_if: Option<Handle<Expression>>,
    ) -> Result<Block> {
        let (block, span) = (self.module.new_block(), self.span);
        let outer = std::mem::replace(&mut self.scope.block, block);
        for part in parts {
            if !self.deeper(|this| this.statements(part))? {
                break;
            }
        }
        if let Some(condition) = break_if {
            let condition = self.value(condition)?;
            self.push(Op::BreakIf(condition));
        }
        (self.scope.block, self.span) = (outer, span);
        Ok(block)
    }

    // `statements` recurses as deep as the shader nests, so this large frame must stay out of its
    // own.
    #[inline(never)]
    fn switch(&mut self, selector: Handle<Expression>, source: &[SwitchCase]) -> Result<bool> {
        let selector = self.value(selector)?;
        let scalar = self.module.type_of(selector).scalar().ok_or_else(|| self.dangling())?;
        let (mut cases, mut values, mut is_default) = (Vec::new(), Vec::new(), false);
        for (at, case) in source.iter().enumerate() {
            match case.value {
                SwitchValue::I32(value) => {
                    values.push(self.module.constant(Literal::from_bits(scalar, value as u64)))
                }
                SwitchValue::U32(value) => {
                    values.push(self.module.constant(Literal::from_bits(scalar, value.into())))
                }
                SwitchValue::Default => is_default = true,
            }
            if case.fall_through && case.body.is_empty() && at + 1 < source.len() {
                continue;
            }
            let reached =
                source[at..].split_inclusive(|case| !case.fall_through).next().unwrap_or_default();
            let body = self.block(reached.iter().map(|case| &case.body), None)?;
            let values = self.module.new_list(&std::mem::take(&mut values));
            cases.push(Case { values, is_default: std::mem::take(&mut is_default), body });
        }
        if !cases.iter().any(|case| case.is_default) {
            cases.push(Case {
                values: self.module.new_list(&[]),
                is_default: true,
                body: self.module.new_block(),
            });
        }
        let cases = self.module.new_cases(&cases);
        Ok(self.push(Op::Switch { selector, cases }))
    }

    /// Returns from the function. Where a result is due and none is given, it is zero.
    pub(super) fn leave(&mut self, value: Option<Handle<Expression>>) -> Result<bool> {
        let ty = self.scope.result;
        let value = match value {
            Some(value) => Some(self.value_as(value, ty)?),
            None => (ty != Type::VOID).then(|| self.module.zero(ty)),
        };
        Ok(self.push(Op::Return(value)))
    }

    // `statements` recurses as deep as the shader nests, so this large frame must stay out of its
    // own.
    #[inline(never)]
    fn simple_statement(&mut self, statement: &Statement, rest: &[Statement]) -> Result<bool> {
        #[expect(clippy::wildcard_enum_match_arm, reason = "`builtin_statement` is asked next")]
        match *statement {
            Statement::Emit(ref range) => {
                range.clone().try_for_each(|handle| self.emit(handle).map(drop))?
            }
            Statement::Break => return Ok(self.push(Op::Break)),
            Statement::Continue => return Ok(self.push(Op::Continue)),
            Statement::Kill => return Ok(self.push(Op::Kill)),
            Statement::Return { value } => return self.leave(value),
            Statement::ControlBarrier(flags) => self.barrier(flags)?,
            Statement::MemoryBarrier(flags) => {
                // WGSL's barriers also wait for the whole workgroup. That is harmless only if the
                // shader is about to wait anyway.
                let next = rest.iter().find(|next| !matches!(next, Statement::MemoryBarrier(_)));
                if !matches!(next, Some(Statement::ControlBarrier(_))) {
                    return Err(self.lacks("a memory barrier that no `barrier()` follows"));
                }
                self.barrier(flags)?;
            }
            Statement::Store { pointer, value } => {
                let pointer = self.value(pointer)?;
                let held = self.module.type_of(pointer).pointee();
                if let TypeKind::Atomic(scalar) = self.module.types.kind(held) {
                    let value = self.value_as(value, Type::of(scalar))?;
                    self.call_builtin(Builtin::AtomicStore, &[pointer, value])?;
                } else {
                    let value = self.value_as(value, held)?;
                    self.push(Op::Store { pointer, value });
                }
            }
            Statement::Call { function, ref arguments, result } => {
                let function =
                    *self.functions.get(function.index()).ok_or_else(|| self.dangling())?;
                let types: Vec<_> = self.module[function]
                    .params
                    .iter()
                    .map(|param| self.module.type_of(param.value))
                    .collect();
                let args = arguments
                    .iter()
                    .zip(types)
                    .map(|(&arg, ty)| self.value_as(arg, ty))
                    .collect::<Result<Vec<_>>>()?;
                let value = self.builder().call(function, &args);
                result.map_or(Ok(()), |result| self.define(result, value))?;
            }
            Statement::RayQuery { query, ref fun } => self.ray_query(query, fun)?,
            Statement::DebugPrintf { ref format, ref arguments } => {
                self.print(format, arguments)?
            }
            _ => self.builtin_statement(statement)?,
        }
        Ok(true)
    }

    fn print(&mut self, spelled: &str, arguments: &[Handle<Expression>]) -> Result<()> {
        // naga keeps a format as the source spells it.
        let quoted = format!("\"{spelled}\"");
        let format = unquote_format(&quoted).filter(|&(_, length)| length == quoted.len());
        let (format, _) =
            format.ok_or_else(|| self.lacks("a format with a bare quote or line break"))?;
        let args = self.values(arguments.iter().copied())?;
        let op = Op::Print {
            format: self.module.names.intern(&format),
            args: self.module.new_list(&args),
        };
        self.push(op);
        Ok(())
    }

    fn barrier(&mut self, flags: Barrier) -> Result<()> {
        let flags = if flags.is_empty() { Barrier::WORK_GROUP } else { flags };
        // Any other barrier makes the subgroup wait as well.
        let flags = if flags == Barrier::SUB_GROUP { flags } else { flags - Barrier::SUB_GROUP };
        let mut wanted = BARRIERS.into_iter().filter(|&(_, flag)| flags.contains(flag));
        wanted.try_for_each(|(function, _)| self.call_builtin(function, &[]).map(drop))
    }

    fn builtin_statement(&mut self, statement: &Statement) -> Result<()> {
        #[expect(clippy::wildcard_enum_match_arm, reason = "any other statement is refused")]
        let (function, args, result) = match *statement {
            Statement::ImageStore { image, coordinate, array_index, value } => (
                Some(Builtin::TextureStore),
                [Some(image), Some(coordinate), array_index, Some(value)],
                None,
            ),
            Statement::Atomic {
                pointer,
                fun: AtomicFunction::Exchange { compare: Some(compare) },
                value,
                result,
            } => (
                Some(Builtin::AtomicCompareExchangeWeak),
                [Some(pointer), Some(compare), Some(value), None],
                result,
            ),
            Statement::Atomic { pointer, fun, value, result } => {
                (ATOMICS.ours(fun), [Some(pointer), Some(value), None, None], result)
            }
            Statement::ImageAtomic { image, coordinate, array_index, fun, value } => (
                TEXTURE_ATOMICS.ours(fun),
                [Some(image), Some(coordinate), array_index, Some(value)],
                None,
            ),
            Statement::WorkGroupUniformLoad { pointer, result } => (
                Some(Builtin::WorkgroupUniformLoad),
                [Some(pointer), None, None, None],
                Some(result),
            ),
            Statement::SubgroupBallot { result, predicate } => {
                (Some(Builtin::SubgroupBallot), [predicate, None, None, None], Some(result))
            }
            Statement::SubgroupCollectiveOperation { op, collective_op, argument, result } => (
                COLLECTIVES.ours((op, collective_op)),
                [Some(argument), None, None, None],
                Some(result),
            ),
            Statement::SubgroupGather { mode, argument, result } => {
                let (function, id) = match mode {
                    GatherMode::BroadcastFirst => (Some(Builtin::SubgroupBroadcastFirst), None),
                    GatherMode::Broadcast(id) => (Some(Builtin::SubgroupBroadcast), Some(id)),
                    GatherMode::Shuffle(id) => (Some(Builtin::SubgroupShuffle), Some(id)),
                    GatherMode::ShuffleDown(delta) => {
                        (Some(Builtin::SubgroupShuffleDown), Some(delta))
                    }
                    GatherMode::ShuffleUp(delta) => (Some(Builtin::SubgroupShuffleUp), Some(delta)),
                    GatherMode::ShuffleXor(mask) => (Some(Builtin::SubgroupShuffleXor), Some(mask)),
                    GatherMode::QuadBroadcast(id) => (Some(Builtin::QuadBroadcast), Some(id)),
                    GatherMode::QuadSwap(direction) => (QUAD_SWAPS.ours(direction), None),
                };
                (function, [Some(argument), id, None, None], Some(result))
            }
            _ => (None, [None; 4], None),
        };
        let function = function.ok_or_else(|| self.lacks(statement))?;
        let mut args = self.values(args.into_iter().flatten())?;
        // A ballot without a predicate counts every active invocation.
        if args.is_empty() {
            args.push(self.module.constant(Literal::Bool(true)));
        }
        let value = self.call_builtin(function, &args)?;
        result.map_or(Ok(()), |result| self.define(result, value))
    }
}
