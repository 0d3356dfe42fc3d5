//! What is known of an argument at compile time. Each set of shapes gets its own copy of a function.

use chiaro_ir::{Module, Op, Type, TypeKind, Value};
use smallvec::SmallVec;

use super::Passing;

/// One step from a pointer to another. Its run-time operands become parameters.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Step {
    Member(u32),
    Index(Type),
    Convert(Type),
    View { result: Type, offset: Type, size: Option<Type> },
}

/// An argument, as the place where it starts and the steps that lead from there.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Shape {
    pub(super) root: Root,
    pub(super) steps: SmallVec<[Step; 2]>,
}

/// Where an argument starts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Root {
    /// At a value of this type, which the call still passes.
    Passed(Type),
    /// At a module-scope variable, which the copy names itself.
    Named(Value),
}

/// A value that a call still passes to a copy.
#[derive(Clone, Copy)]
pub(super) enum Operand {
    Value(Value),
    /// A constant index into an array. It is passed so that all elements share one copy.
    Element(u32),
}

impl Shape {
    /// The shape of an argument, and the value that it starts from. What is left to pass is added
    /// to `operands`.
    pub(super) fn of(
        module: &Module,
        arg: Value,
        passing: Passing,
        operands: &mut Vec<Operand>,
    ) -> (Self, Value) {
        let (mut start, mut steps, mark) = (arg, SmallVec::new(), operands.len());
        while passing != Passing::Anything
            && let Some((base, step)) = step_back(module, start, operands)
        {
            steps.push(step);
            start = base;
        }
        let root = Root::of(module, start, passing);
        operands.extend(matches!(root, Root::Passed(_)).then_some(Operand::Value(start)));
        operands[mark..].reverse();
        steps.reverse();
        (Self { root, steps }, start)
    }

    /// Whether the argument is passed as it is, so that it needs no copy of the function.
    pub(super) fn is_plain(&self) -> bool {
        matches!(self.root, Root::Passed(_)) && self.steps.is_empty()
    }

    /// How many parameters a copy needs for an argument of this shape.
    pub(super) fn param_count(&self) -> usize {
        let of_step = |step: &Step| match step {
            Step::Member(_) | Step::Convert(_) => 0,
            Step::Index(_) => 1,
            Step::View { size, .. } => 1 + usize::from(size.is_some()),
        };
        usize::from(matches!(self.root, Root::Passed(_)))
            + self.steps.iter().map(of_step).sum::<usize>()
    }
}

impl Root {
    pub(super) fn of(module: &Module, start: Value, passing: Passing) -> Self {
        // No target can pass a whole binding array.
        let is_array = || module.types.binding_array_length(module.type_of(start)).is_some();
        let is_named =
            (passing == Passing::Nothing || is_array()) && module.as_global(start).is_some();
        if is_named { Self::Named(start) } else { Self::Passed(module.type_of(start)) }
    }
}

/// Returns the pointer that this one is made from, and the step between them. The step's operands
/// are added to `operands` in reverse order.
#[expect(clippy::wildcard_enum_match_arm, reason = "nothing else makes a pointer from a pointer")]
pub(super) fn step_back(
    module: &Module,
    pointer: Value,
    operands: &mut Vec<Operand>,
) -> Option<(Value, Step)> {
    let result = module.type_of(pointer);
    Some(match module.op(pointer) {
        Op::Member { base, index } if has_elements(module, module.type_of(base).pointee()) => {
            operands.push(Operand::Element(index));
            (base, Step::Index(Type::U32))
        }
        Op::Member { base, index } => (base, Step::Member(index)),
        Op::Index { base, index } => {
            operands.push(Operand::Value(index));
            (base, Step::Index(module.type_of(index)))
        }
        Op::Convert(base) => (base, Step::Convert(result)),
        Op::Builtin { args, .. } => {
            let (&base, rest) = module.list(args).split_first()?;
            operands.extend(rest.iter().rev().copied().map(Operand::Value));
            let ty = |at: usize| rest.get(at).map(|&operand| module.type_of(operand));
            (base, Step::View { result, offset: ty(0)?, size: ty(1) })
        }
        _ => return None,
    })
}

/// Whether this is an array of more than one element.
fn has_elements(module: &Module, ty: Type) -> bool {
    matches!(module.types.kind(ty), TypeKind::Array { .. })
        && module.types.part_count(ty) != Some(1)
}
