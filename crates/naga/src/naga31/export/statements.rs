//! Blocks and statements.

use chiaro_ir::{
    BinaryOp, Block, BuiltinClass, Cases, Contents, Function, Literal, Op, Type, Value,
    quote_format,
};
use naga::{Expression, Statement, SwitchCase, SwitchValue};

use super::{Exporter, Id, Result};

/// How deep an expression may nest before a part of it is given a name.
///
/// naga's text writers recurse into every expression that has one use and no name. Compilers of C++
/// take 256 levels of brackets, and one operation may need several.
const MAX_DEPTH: u8 = 24;

impl Exporter<'_> {
    pub(super) fn body(&mut self, function: Function) -> Result<naga::Block> {
        let data = &self.module[function];
        let (mut body, _) = self.nested(data.body)?;
        // naga does not see that the end of the function is out of reach.
        if data.result != Type::VOID && !matches!(body.last(), Some(Statement::Return { .. })) {
            let zero = Expression::ZeroValue(self.ty(data.result)?);
            body.push(Statement::Return { value: Some(self.add(zero)) }, self.here());
        }
        Ok(body)
    }

    pub(super) fn push(&mut self, statement: Statement) {
        self.emit();
        self.block.push(statement, self.here());
    }

    /// The block, and the value of the `Yield` or `BreakIf` that ends it.
    fn nested(&mut self, block: Block) -> Result<(naga::Block, Option<Id>)> {
        self.emit();
        let (module, outer, span, mut last) =
            (self.module, std::mem::take(&mut self.block), self.span, None);
        for inst in module.instructions(block) {
            self.span = module.span(inst);
            let op = module.op(inst);
            #[expect(clippy::wildcard_enum_match_arm, reason = "`expression` lists the others")]
            match op {
                Op::If { condition, accept, reject } => self.branch(condition, accept, reject)?,
                Op::Loop { body, continuing } => self.repeat(body, continuing)?,
                Op::Switch { selector, cases } => self.switch(selector, cases)?,
                Op::ShortCircuit { op, left, right } => {
                    self.short_circuit(inst, op, left, right)?
                }
                Op::Yield(value) | Op::BreakIf(value) => last = Some(self.value(value)?),
                _ => self.instruction(inst)?,
            }
            self.keep_name(inst);
            if op.is_terminator() {
                break;
            }
        }
        self.emit();
        self.span = span;
        Ok((std::mem::replace(&mut self.block, outer), last))
    }

    /// Names the result of an instruction as its `let` did, or because it lies too deep in an
    /// expression.
    fn keep_name(&mut self, inst: Value) {
        let Some((_, id)) = self.values[inst.index()] else { return };
        let mut depth = 0;
        self.module
            .for_each_operand(inst, |operand| depth = depth.max(self.depths[operand.index()]));
        let name = self.module.name_str(inst).or((depth >= MAX_DEPTH).then_some("part"));
        match name.filter(|_| !self.module.type_of(inst).is_pointer()) {
            Some(name) if !self.function.expressions[id].needs_pre_emit() => {
                self.function.named_expressions.entry(id).or_insert_with(|| name.to_owned());
            }
            _ => self.depths[inst.index()] = depth.saturating_add(1),
        }
    }

    fn branch(&mut self, condition: Value, accept: Block, reject: Block) -> Result<()> {
        let statement = Statement::If {
            condition: self.value(condition)?,
            accept: self.nested(accept)?.0,
            reject: self.nested(reject)?.0,
        };
        self.push(statement);
        Ok(())
    }

    fn repeat(&mut self, body: Block, continuing: Block) -> Result<()> {
        let was_in_loop = std::mem::replace(&mut self.is_in_loop, true);
        let was_continued = std::mem::take(&mut self.is_continued);
        let has_exit = self.module.instructions(body).any(|it| self.module.op(it).is_terminator());
        let body = self.nested(body)?.0;
        // Where `continuing` is out of reach, it may use values of dead code, which is left out.
        let (continuing, break_if) = match self.is_continued || !has_exit {
            true => self.nested(continuing)?,
            false => Default::default(),
        };
        (self.is_in_loop, self.is_continued) = (was_in_loop, was_continued);
        self.push(Statement::Loop { body, continuing, break_if });
        Ok(())
    }

    // `nested` recurses as deep as the shader nests, so this large frame must stay out of its own.
    #[inline(never)]
    fn switch(&mut self, selector: Value, source: Cases) -> Result<()> {
        let (module, selector, mut cases) = (self.module, self.value(selector)?, Vec::new());
        for case in module.cases(source) {
            let literals = module.list(case.values).iter().filter_map(|&it| module.literal(it));
            let values = literals.filter_map(switch_value);
            let values = values.chain(case.is_default.then_some(SwitchValue::Default));
            cases.extend(values.map(|value| SwitchCase {
                value,
                body: naga::Block::new(),
                fall_through: true,
            }));
            if let Some(last) = cases.last_mut() {
                (last.body, last.fall_through) = (self.nested(case.body)?.0, false);
            }
        }
        self.push(Statement::Switch { selector, cases });
        Ok(())
    }

    fn short_circuit(
        &mut self,
        inst: Value,
        op: BinaryOp,
        left: Value,
        right: Block,
    ) -> Result<()> {
        let condition = self.value(left)?;
        let pointer = self.variable(None, Type::BOOL, Some(condition))?;
        let (mut accept, value) = self.nested(right)?;
        accept.push(Statement::Store { pointer, value: value.unwrap_or(condition) }, self.here());
        let (accept, reject) = if op == BinaryOp::And {
            (accept, naga::Block::new())
        } else {
            (naga::Block::new(), accept)
        };
        self.push(Statement::If { condition, accept, reject });
        let result = self.add(Expression::Load { pointer });
        self.define(inst, result);
        Ok(())
    }

    /// Declares a variable and sets it. naga zeroes a variable only as its function starts, so in a
    /// loop even zero takes a store.
    pub(super) fn variable(
        &mut self,
        name: Option<String>,
        ty: Type,
        init: Option<Id>,
    ) -> Result<Id> {
        let is_query = self.module.types.contains(ty, Contents::RAY_QUERY);
        let ty = self.ty(ty)?;
        let span = self.here();
        let variable = self
            .function
            .local_variables
            .append(naga::LocalVariable { name, ty, init: None }, span);
        let pointer = self.add(Expression::LocalVariable(variable));
        if is_query {
            self.push(Statement::RayQuery { query: pointer, fun: naga::RayQueryFunction::Begin });
        } else if let Some(value) =
            init.or_else(|| self.is_in_loop.then(|| self.add(Expression::ZeroValue(ty))))
        {
            self.push(Statement::Store { pointer, value });
        }
        Ok(pointer)
    }

    // `nested` recurses as deep as the shader nests, so this large frame must stay out of its own.
    #[inline(never)]
    fn instruction(&mut self, inst: Value) -> Result<()> {
        let (module, ty) = (self.module, self.module.type_of(inst));
        #[expect(clippy::wildcard_enum_match_arm, reason = "`expression` lists the others")]
        let statement = match module.op(inst) {
            Op::Store { pointer, value } => {
                Statement::Store { pointer: self.value(pointer)?, value: self.value(value)? }
            }
            Op::Break => Statement::Break,
            Op::Continue => {
                self.is_continued = true;
                Statement::Continue
            }
            Op::Kill | Op::Discard => Statement::Kill,
            Op::Return(value) => {
                Statement::Return { value: value.map(|value| self.value(value)).transpose()? }
            }
            Op::Call { function, args } => {
                let function =
                    self.functions[function.index()].ok_or_else(|| self.lacks("recursion"))?;
                let arguments = self.values(module.list(args))?;
                let result =
                    (ty != Type::VOID).then(|| self.result(inst, Expression::CallResult(function)));
                Statement::Call { function, arguments, result }
            }
            Op::Print { format, args } => {
                // naga keeps a format as the source spells it.
                let quoted = quote_format(&module.names[format]);
                let format = quoted[1..quoted.len() - 1].to_owned();
                Statement::DebugPrintf { format, arguments: self.values(module.list(args))? }
            }
            Op::Builtin { function, args } if function.class() == BuiltinClass::RayQuery => {
                let args = self.values(module.list(args))?;
                return self.ray_query(inst, function, &args);
            }
            Op::Builtin { function, args }
                if ty == Type::VOID
                    || matches!(
                        function.class(),
                        BuiltinClass::Atomic | BuiltinClass::Barrier | BuiltinClass::Subgroup
                    ) =>
            {
                return self.builtin_statement(inst, function, args);
            }
            // A call that has become a statement with no result needs no use.
            Op::Use(value) if self.has_only_min_max && self.is_wide_atomic(value) => return Ok(()),
            Op::Use(value) => {
                let id = self.value(value)?;
                // A name is what makes naga count a variable as used.
                self.function.named_expressions.entry(id).or_insert_with(|| "phony".to_owned());
                return Ok(());
            }
            Op::Var { init } => {
                let init = init.map(|init| self.value(init)).transpose()?;
                let pointer = self.variable(self.name(inst), ty.pointee(), init)?;
                self.define(inst, pointer);
                return Ok(());
            }
            op => return self.runtime_expression(inst, op).map(|id| self.define(inst, id)),
        };
        self.push(statement);
        Ok(())
    }

    /// The expression to which the coming statement gives its value.
    pub(super) fn result(&mut self, inst: Value, expression: Expression) -> Id {
        let id = self.add_unemitted(expression);
        self.define(inst, id);
        id
    }
}

fn switch_value(literal: Literal) -> Option<SwitchValue> {
    use Literal::*;
    match literal {
        I32(value) => Some(SwitchValue::I32(value)),
        U32(value) => Some(SwitchValue::U32(value)),
        // No selector has these types.
        Bool(_) | F32(_) | F16(_) | AbstractInt(_) | AbstractFloat(_) | I16(_) | U16(_)
        | I64(_) | U64(_) | F64(_) => None,
    }
}
