//! The verifier. This file checks scopes and control flow, and the submodules check the rest.

mod declarations;
mod entry_points;
mod meshes;
mod operands;
mod stages;

use crate::{
    Block, Builtin, CallGraph, Diagnostic, Effect, Function, MAX_BLOCK_DEPTH, Module, Op, Span,
    Stage, Type, Value,
};

type Verdict<T = ()> = Result<T, Diagnostic>;

impl Module {
    /// Checks the invariants that every pass may rely on:
    ///
    /// 1. Types are well formed: parts do not overlap, are aligned, and only the last is runtime-sized.
    ///    Nothing is abstract, and the limits of this crate's constants hold.
    /// 2. A variable's type, binding and initializer suit its address space.
    /// 3. An operand is a constant, a variable of the module, a value of the overrides block, a parameter
    ///    of the function, or an earlier instruction of the same block or of one around it.
    /// 4. Operands and results have the types that [`Op`] describes.
    /// 5. Each block has one owner. `Break`, `Continue`, `BreakIf`, `Yield` and `Return` stand where they may,
    ///    and a function with a result cannot reach its end. Dead code may follow a terminator.
    /// 6. There is no recursion, and nothing calls an entry point.
    /// 7. An entry point's inputs and outputs each have a slot that suits the stage and the type.
    ///    If they are variables, it lists them, and it alone loads the inputs and stores the outputs, whole.
    /// 8. A task or mesh shader uses no payload but its own, and only a task shader writes it. A mesh has
    ///    positions, and one list of vertices for each primitive.
    /// 9. An entry point has a name of its own. It reaches only what its stage allows, and one variable
    ///    for each binding.
    pub fn verify(&self) -> Result<(), Diagnostic> {
        let mut verifier = Verifier {
            module: self,
            visible: vec![false; self.value_count()],
            entered: vec![false; self.value_count()],
            scope: Vec::with_capacity(self.value_count().min(1024)),
            function: None,
            continued_at: None,
            has_late_callee: false,
        };
        verifier.types()?;
        verifier.instructions(self.overrides_block(), Place::default())?;
        verifier.overrides()?;
        verifier.globals()?;
        for function in self.functions() {
            verifier.function(function)?;
        }
        verifier.stages(&verifier.callees_first()?)
    }
}

struct Verifier<'m> {
    module: &'m Module,
    /// For each value, whether an operand may name it now.
    visible: Vec<bool>,
    /// For each block, whether an owner has been seen.
    entered: Vec<bool>,
    /// The values that are visible, in the order of their definitions.
    scope: Vec<Value>,
    function: Option<Function>,
    /// For the block that was checked last, the length of `scope` at the first instruction that may
    /// `continue`. A `continuing` block may use only the values before that.
    continued_at: Option<usize>,
    /// Whether a function calls itself, or one that comes after it.
    has_late_callee: bool,
}

/// What the instructions around a block allow in it.
#[derive(Clone, Copy, Default)]
struct Place {
    depth: u16,
    can_break: bool,
    can_continue: bool,
    can_return: bool,
    role: Role,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Role {
    #[default]
    Plain,
    Continuing,
    RightSide,
}

/// How control may leave a piece of code (WGSL § Behavior Analysis).
#[derive(Clone, Copy, Default)]
struct Exits {
    /// It may go on to the next instruction.
    next: bool,
    breaks: bool,
    continues: bool,
}

impl Exits {
    const NEXT: Self = Self { next: true, breaks: false, continues: false };

    fn or(self, other: Self) -> Self {
        Self {
            next: self.next | other.next,
            breaks: self.breaks | other.breaks,
            continues: self.continues | other.continues,
        }
    }
}

fn require(holds: bool, span: Span, fault: &str) -> Verdict {
    if holds { Ok(()) } else { Err(invalid(span, fault)) }
}

fn invalid(span: Span, fault: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("invalid IR: {fault}")).at(span)
}

impl Verifier<'_> {
    fn function(&mut self, function: Function) -> Verdict {
        let (data, mark) = (&self.module[function], self.scope.len());
        self.function = Some(function);
        self.signature(function)?;
        for param in &data.params {
            require(!self.visible[param.value.index()], data.span, "a parameter is listed twice")?;
            self.declare(param.value);
        }
        let exits = self.instructions(data.body, Place { can_return: true, ..Place::default() });
        let exits = exits.map_err(|error| {
            error.with_note(format!("in function `{}`", self.module.function_name(function)))
        })?;
        self.forget(mark);
        require(
            !exits.next || data.result == Type::VOID,
            data.span,
            "a function with a result can reach its end",
        )
    }

    fn declare(&mut self, value: Value) {
        self.visible[value.index()] = true;
        self.scope.push(value);
    }

    fn forget(&mut self, mark: usize) {
        for value in self.scope.drain(mark..) {
            self.visible[value.index()] = false;
        }
    }

    fn block(&mut self, block: Block, place: Place) -> Verdict<Exits> {
        let mark = self.scope.len();
        let exits = self.instructions(block, place)?;
        self.forget(mark);
        Ok(exits)
    }

    /// Checks a block, and leaves its values in scope.
    fn instructions(&mut self, block: Block, place: Place) -> Verdict<Exits> {
        let module = self.module;
        require(
            !std::mem::replace(&mut self.entered[block.0.index()], true),
            Span::NONE,
            "a block has two owners",
        )?;
        let (mut exits, mut continued_at) = (Exits::NEXT, None);
        for inst in module.instructions(block) {
            self.instruction(inst, place)?;
            let own = self.control(inst, place)?;
            if exits.next {
                exits = Exits { next: false, ..exits }.or(own);
                continued_at = continued_at.or(own.continues.then_some(self.scope.len()));
            }
            self.declare(inst);
        }
        self.continued_at = continued_at;
        Ok(exits)
    }

    // Not inlined, so that its locals take no room in the frames that recurse over blocks.
    #[inline(never)]
    fn instruction(&mut self, inst: Value, place: Place) -> Verdict {
        let (module, span) = (self.module, self.module.span(inst));
        let mut verdict = Ok(());
        module.for_each_operand(inst, |operand| {
            if !self.visible[operand.index()] && verdict.is_ok() {
                verdict = self.operand(operand, span);
                // A constant or a variable that has passed once need not be looked at again.
                self.visible[operand.index()] = verdict.is_ok()
                    && self.function.is_some()
                    && matches!(module.op(operand), Op::Constant(_) | Op::Global(_));
            }
        });
        verdict?;
        let (op, is_last) = (module.op(inst), module.next(inst).is_none());
        #[expect(clippy::wildcard_enum_match_arm, reason = "`effect` decides about the rest")]
        let may_stand_here = match op {
            Op::Constant(_) | Op::Global(_) | Op::Param | Op::Alias(_) | Op::BlockEnd => false,
            Op::Override { .. } => self.function.is_none() && place.depth == 0,
            Op::Builtin { function: Builtin::IsGiven, args } => {
                let is_override = |&arg| matches!(module.op(arg), Op::Override { .. });
                self.function.is_none()
                    && place.depth == 0
                    && module.list(args).iter().all(is_override)
            }
            Op::Builtin { function: Builtin::AtCenter, .. } => {
                self.function.is_some_and(|it| module[it].stage() == Some(Stage::Fragment))
                    && module.interpolated_input(inst).is_some()
            }
            Op::Break => place.can_break,
            Op::Continue => place.can_continue,
            Op::Return(_) | Op::Kill => place.can_return,
            Op::BreakIf(_) => is_last && place.role == Role::Continuing,
            Op::Yield(_) => is_last && place.role == Role::RightSide,
            Op::ShortCircuit { .. } => true,
            _ => self.function.is_some() || module.effect(inst) == Effect::Pure,
        };
        require(may_stand_here, span, "this instruction may not stand here")?;
        require(usize::from(place.depth) <= MAX_BLOCK_DEPTH, span, "blocks nest too deeply")?;
        self.operand_types(inst)
    }

    fn operand(&self, operand: Value, span: Span) -> Verdict {
        let operand = self.module.resolve(operand);
        if self.module.is_constant(operand) {
            return self.constant(operand, span);
        }
        if let Some(global) = self.module.as_global(operand) {
            let is_in_reach = !self.module[global].removed && self.function.is_some();
            return require(is_in_reach, span, "a variable is out of reach");
        }
        require(self.visible[operand.index()], span, "an operand is not defined before its use")
    }

    /// Checks the blocks of an instruction, and finds how control may leave it.
    #[expect(clippy::wildcard_enum_match_arm, reason = "the rest have no blocks and no target")]
    fn control(&mut self, inst: Value, place: Place) -> Verdict<Exits> {
        let inner = Place { depth: place.depth + 1, role: Role::Plain, ..place };
        let sealed = Place { depth: place.depth + 1, ..Place::default() };
        Ok(match self.module.op(inst) {
            Op::If { accept, reject, .. } => {
                self.block(accept, inner)?.or(self.block(reject, inner)?)
            }
            Op::ShortCircuit { right, .. } => {
                self.block(right, Place { role: Role::RightSide, ..sealed })?;
                Exits::NEXT
            }
            Op::Loop { body, continuing } => self.loop_blocks(body, continuing, inner)?,
            Op::Switch { cases, .. } => {
                let mut exits = Exits::default();
                for case in self.module.cases(cases) {
                    exits = exits.or(self.block(case.body, Place { can_break: true, ..inner })?);
                }
                Exits { next: exits.next | exits.breaks, breaks: false, ..exits }
            }
            Op::Call { function, .. } => {
                self.has_late_callee |= Some(function) >= self.function;
                Exits::NEXT
            }
            Op::Break => Exits { breaks: true, ..Exits::default() },
            Op::BreakIf(_) => Exits { breaks: true, ..Exits::NEXT },
            Op::Continue => Exits { continues: true, ..Exits::default() },
            op => Exits { next: !op.is_terminator(), ..Exits::default() },
        })
    }

    // Not inlined, so that its locals take no room in the frames of an `else if` chain.
    #[inline(never)]
    fn loop_blocks(&mut self, body: Block, continuing: Block, inner: Place) -> Verdict<Exits> {
        let mark = self.scope.len();
        let first =
            self.instructions(body, Place { can_break: true, can_continue: true, ..inner })?;
        self.forget(self.continued_at.unwrap_or(self.scope.len()));
        let second = self.block(
            continuing,
            Place { depth: inner.depth, role: Role::Continuing, ..Place::default() },
        )?;
        self.forget(mark);
        Ok(Exits {
            next: first.breaks || (second.breaks && (first.next || first.continues)),
            ..Exits::default()
        })
    }

    /// All functions, each after its callees. Recursion allows no such order.
    fn callees_first(&self) -> Verdict<Vec<Function>> {
        if !self.has_late_callee {
            return Ok(self.module.functions().collect());
        }
        let graph = CallGraph::new(self.module);
        let order = graph.reachable(self.module.functions());
        let mut done = vec![false; self.module.function_count()];
        for &function in &order {
            let callees_come_first =
                graph.callees(function).iter().all(|callee| done[callee.index()]);
            require(callees_come_first, self.module[function].span, "a function calls itself")?;
            done[function.index()] = true;
        }
        Ok(order)
    }
}
