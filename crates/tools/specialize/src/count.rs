//! Counts the copies before any is made, as their number may grow exponentially with the depth of calls.

use chiaro_ir::{Diagnostic, Function, Module, Op, Span, Value};
use rustc_hash::FxHashSet;

use super::Passing;
use super::shape::{Root, Shape};

/// The most that all copies together may add to a module, counted in instructions, parameters and
/// arguments.
const MAX_GROWTH: usize = 1 << 20;
/// The fixed cost of a function, apart from its parameters and body, in the unit of [`MAX_GROWTH`].
const FUNCTION_COST: usize = 8;
/// The most parameters that a function may have, in both SPIR-V and WGSL.
const MAX_PARAMS: usize = 255;

/// A call as the original function has it.
struct Call {
    callee: Function,
    args: Vec<Argument>,
    span: Span,
}

struct Argument {
    shape: Shape,
    passing: Passing,
    /// The index of the caller's parameter that the argument is made from, if that parameter is one
    /// that copies of the caller specialize.
    param: Option<usize>,
}

/// The copies of one function.
#[derive(Clone, Default)]
struct Wanted {
    known: FxHashSet<Vec<Shape>>,
    /// The argument shapes of each copy, with the span of the last call in the user's source that
    /// leads to it.
    copies: Vec<(Vec<Shape>, Span)>,
    is_called: bool,
}

/// Follows the calls as [`specialize`](super::specialize) will, and fails if the copies would
/// exceed a limit.
pub(super) fn check(
    module: &Module,
    callers_first: &[Function],
    passing: &impl Fn(&Module, Value) -> Passing,
) -> Result<(), Diagnostic> {
    let mut counter =
        Counter { module, wanted: vec![Wanted::default(); module.function_count()], growth: 0 };
    for &function in callers_first {
        let Wanted { copies, is_called, .. } =
            std::mem::take(&mut counter.wanted[function.index()]);
        let is_kept = super::is_kept(module, function, is_called, copies.len(), passing);
        // A single copy takes the place of the original, so it adds nothing.
        let added = copies.len().saturating_sub(usize::from(!is_kept));
        if let Some(&(_, origin)) = copies.last().filter(|_| added > 0) {
            counter.grow(added.saturating_mul(size(module, function)), function, origin)?;
        }
        let calls = calls(module, function, passing);
        for (shapes, origin) in &copies {
            calls.iter().try_for_each(|call| counter.call(call, Some(shapes), *origin))?;
        }
        if is_kept {
            calls.iter().try_for_each(|call| counter.call(call, None, module[function].span))?;
        }
    }
    Ok(())
}

fn size(module: &Module, function: Function) -> usize {
    #[expect(clippy::wildcard_enum_match_arm, reason = "the rest have few operands")]
    let of_instruction = |inst| match module.op(inst) {
        Op::Call { args, .. } | Op::Construct(args) => 1 + module.list(args).len(),
        Op::Switch { cases, .. } => 1 + module.cases(cases).len(),
        _ => 1,
    };
    let body: usize = module.descendants(module[function].body).map(of_instruction).sum();
    FUNCTION_COST + module[function].params.len() + body
}

fn calls(
    module: &Module,
    function: Function,
    passing: &impl Fn(&Module, Value) -> Passing,
) -> Vec<Call> {
    let (data, mut operands) = (&module[function], Vec::new());
    let mut argument = |&arg: &Value| {
        let passing = passing(module, arg);
        operands.clear();
        let (shape, start) = Shape::of(module, arg, passing, &mut operands);
        let param = (passing != Passing::Anything)
            .then(|| data.params.iter().position(|param| param.value == start));
        Argument { shape, passing, param: param.flatten() }
    };
    let calls = module.descendants_where(data.body, |op| matches!(op, Op::Call { .. }));
    let calls = calls.filter_map(|inst| {
        let Op::Call { function: callee, args } = module.op(inst) else { return None };
        let args = module.list(args).iter().map(&mut argument).collect();
        Some(Call { callee, args, span: module.span(inst) })
    });
    calls.collect()
}

struct Counter<'m> {
    module: &'m Module,
    wanted: Vec<Wanted>,
    growth: usize,
}

impl Counter<'_> {
    /// Records which copy of the callee a call needs. `outer` has the parameter shapes of the copy
    /// of the caller that makes the call, and is `None` for the original caller.
    fn call(
        &mut self,
        call: &Call,
        outer: Option<&[Shape]>,
        origin: Span,
    ) -> Result<(), Diagnostic> {
        let (origin, mut inherited) = (call.span.or(origin), 0);
        let shapes = call.args.iter().map(|arg| {
            let Some((outer, param)) = outer.zip(arg.param) else { return arg.shape.clone() };
            let Shape { root, steps } = &outer[param];
            inherited += steps.len();
            let root = match *root {
                Root::Named(variable) => Root::of(self.module, variable, arg.passing),
                Root::Passed(ty) => Root::Passed(ty),
            };
            Shape { root, steps: steps.iter().chain(&arg.shape.steps).copied().collect() }
        });
        let shapes: Vec<Shape> = shapes.collect();
        // The copy must repeat every step that its callers took, so those count towards its size.
        self.grow(inherited, call.callee, origin)?;
        let wanted = &mut self.wanted[call.callee.index()];
        if shapes.iter().all(Shape::is_plain) {
            wanted.is_called = true;
        } else if !wanted.known.contains(&shapes) {
            if shapes.iter().map(Shape::param_count).sum::<usize>() > MAX_PARAMS {
                return Err(too_many_params(origin));
            }
            let steps = call.args.iter().map(|arg| arg.shape.steps.len()).sum();
            wanted.known.insert(shapes.clone());
            wanted.copies.push((shapes, origin));
            self.grow(steps, call.callee, origin)?;
        }
        Ok(())
    }

    fn grow(&mut self, by: usize, function: Function, origin: Span) -> Result<(), Diagnostic> {
        self.growth = self.growth.saturating_add(by);
        if self.growth <= MAX_GROWTH {
            Ok(())
        } else {
            Err(too_large(self.module, function, origin))
        }
    }
}

fn too_many_params(origin: Span) -> Diagnostic {
    Diagnostic::error(format!("this needs a function with more than {MAX_PARAMS} parameters"))
        .at(origin)
        .with_note("this target passes each index on the way to a pointer as a parameter")
}

fn too_large(module: &Module, function: Function, origin: Span) -> Diagnostic {
    let (name, declared) = (module.function_name(function), module[function].span);
    // A function without a span is a helper that some pass made, so its name would mean nothing
    // to the user.
    let error = if declared.is_none() && !origin.is_none() {
        Diagnostic::error("this reads or writes too many nested parts")
            .with_note("this target needs a function of its own for each nested struct")
            .with_help("access fewer members at a time, or keep members of one type in an array")
    } else {
        Diagnostic::error(format!("`{name}` is called with too many different pointers"))
            .with_note("this target needs a copy of the function for each")
    };
    error.at(origin.or(declared)).with_note(format!(
        "the limit on what copies of functions add is {MAX_GROWTH} instructions, parameters and arguments"
    ))
}
