//! A copy of a function for each way in which its pointers and handles are passed.

use chiaro_ir::{
    AddressSpace, Builder, Builtin, CallGraph, Diagnostic, Feature, Function, List, Module, Op,
    Type, Types, Value,
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// The copies may grow exponentially with the depth of calls. They may add this many values.
const MAX_GROWTH: usize = 1 << 22;

/// What a target can pass to a parameter that is a pointer, texture or sampler.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Passing {
    /// Any argument.
    Anything,
    /// A whole variable. The way to a part of it moves into the function.
    Variables,
    /// Nothing: the function names the variable itself. A function variable has no name outside its
    /// function, so for those this is `Variables`.
    #[default]
    Nothing,
}

/// One step from a pointer to another. Its run-time operands become parameters.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Step {
    Member(u32),
    Index(Type),
    Convert(Type),
    View { result: Type, offset: Type, size: Option<Type> },
}

/// All that is known of an argument at compile time.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Shape {
    root: Root,
    steps: SmallVec<[Step; 2]>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Root {
    Passed(Type),
    Named(Value),
}

/// Rewrites calls and copies functions until every argument is one that `passing` allows for its type.
///
/// A function is removed if all its calls go to copies, or if it has a parameter that cannot be passed.
/// After an error, which only an exponential number of copies causes, the module is of no further use.
pub fn specialize(
    module: &mut Module,
    passing: impl Fn(&Types, Type) -> Passing,
) -> Result<(), Diagnostic> {
    if !module.may_contain(Feature::PointerParam) && !module.may_contain(Feature::HandleParam) {
        return Ok(());
    }
    specialize_with(module, &passing)
}

fn specialize_with(
    module: &mut Module,
    passing: &dyn Fn(&Types, Type) -> Passing,
) -> Result<(), Diagnostic> {
    let passing = |module: &Module, value| match module.type_of(value) {
        ty if ty.space() == Some(AddressSpace::Function)
            && passing(&module.types, ty) == Passing::Nothing =>
        {
            Passing::Variables
        }
        ty if ty.is_pointer() || module.types.is_handle(ty) => passing(&module.types, ty),
        _ => Passing::Anything,
    };
    let takes = |module: &Module, function: Function, kind| {
        module[function].params.iter().any(|param| passing(module, param.value) == kind)
    };
    let any_takes = |kind| module.functions().any(|function| takes(module, function, kind));
    let has_work = any_takes(Passing::Nothing)
        || (any_takes(Passing::Variables) && passes_a_part(module, &passing));
    if !has_work {
        return Ok(());
    }
    module.resolve_aliases();
    let limit = module.value_count() + MAX_GROWTH;
    let mut copies = Copies {
        known: FxHashMap::default(),
        wanted: vec![Vec::new(); module.function_count()],
        called: vec![false; module.function_count()],
    };
    // Callers come first, so that every copy of a function is made before its own calls change.
    for function in CallGraph::new(module).reachable(module.functions()).into_iter().rev() {
        let wanted = std::mem::take(&mut copies.wanted[function.index()]);
        let is_kept = copies.called[function.index()]
            || (wanted.is_empty() && !takes(module, function, Passing::Nothing));
        for (copy, shapes) in wanted {
            fill(module, function, copy, &shapes);
            copies.redirect_calls(module, copy, &passing);
            if module.value_count() > limit {
                let error = format!(
                    "`{}` is called with too many different pointers",
                    module.function_name(function)
                );
                return Err(Diagnostic::error(error)
                    .at(module[function].span)
                    .with_note("this target needs a copy of the function for each"));
            }
        }
        if is_kept {
            copies.redirect_calls(module, function, &passing);
        } else {
            module.remove_function(function);
        }
    }
    Ok(())
}

fn passes_a_part(module: &Module, passing: &impl Fn(&Module, Value) -> Passing) -> bool {
    let is_part = |&arg: &Value| {
        passing(module, arg) != Passing::Anything
            && step_back(module, module.resolve(arg), &mut Vec::new()).is_some()
    };
    module.functions().any(|function| {
 let mut calls = module.descendants_where(module[function].body, |op| matches!(op, Op::Call { .. }));
 calls.any(|inst| matches!(module.op(inst), Op::Call { args, .. } if module.list(args).iter().any(is_part)))
})
}

struct Copies {
    known: FxHashMap<(Function, Vec<Shape>), Function>,
    /// For each original function, the copies that are declared but still empty.
    wanted: Vec<Vec<(Function, Vec<Shape>)>>,
    /// For each original function, whether a call still goes to it.
    called: Vec<bool>,
}

impl Copies {
    fn redirect_calls(
        &mut self,
        module: &mut Module,
        caller: Function,
        passing: &impl Fn(&Module, Value) -> Passing,
    ) {
        let mut walk = module.walk(module[caller].body);
        while let Some(inst) = walk.next_where(module, |op| matches!(op, Op::Call { .. })) {
            let Op::Call { function, args } = module.op(inst) else { continue };
            let (shapes, operands) = take_apart(module, args, passing);
            if shapes
                .iter()
                .all(|shape| matches!(shape.root, Root::Passed(_)) && shape.steps.is_empty())
            {
                self.called[function.index()] = true;
                continue;
            }
            let copy = *self.known.entry((function, shapes)).or_insert_with_key(|(_, shapes)| {
                let copy = module.add_function(
                    module[function].name,
                    module[function].result,
                    module[function].span,
                );
                self.wanted[function.index()].push((copy, shapes.clone()));
                copy
            });
            let args = module.new_list(&operands);
            module.set_op(inst, Op::Call { function: copy, args });
        }
    }
}

/// The shape of each argument, and what is left to pass.
fn take_apart(
    module: &Module,
    args: List,
    passing: &impl Fn(&Module, Value) -> Passing,
) -> (Vec<Shape>, Vec<Value>) {
    let mut operands = Vec::new();
    let shapes = module.list(args).iter().map(|&arg| {
        let (passing, mark) = (passing(module, arg), operands.len());
        let (mut root, mut steps) = (arg, SmallVec::new());
        while passing != Passing::Anything
            && let Some((base, step)) = step_back(module, root, &mut operands)
        {
            steps.push(step);
            root = base;
        }
        let is_named = passing == Passing::Nothing && module.as_global(root).is_some();
        operands.extend((!is_named).then_some(root));
        operands[mark..].reverse();
        steps.reverse();
        Shape {
            root: if is_named { Root::Named(root) } else { Root::Passed(module.type_of(root)) },
            steps,
        }
    });
    (shapes.collect(), operands)
}

/// The pointer that this one is made from, and how. The step's operands are added, last first.
fn step_back(module: &Module, pointer: Value, operands: &mut Vec<Value>) -> Option<(Value, Step)> {
    let result = module.type_of(pointer);
    Some(match module.op(pointer) {
        Op::Member { base, index } => (base, Step::Member(index)),
        Op::Index { base, index } => {
            operands.push(index);
            (base, Step::Index(module.type_of(index)))
        }
        Op::Convert(base) => (base, Step::Convert(result)),
        Op::Builtin { args, .. } => {
            let (&base, rest) = module.list(args).split_first()?;
            operands.extend(rest.iter().rev());
            let ty = |at: usize| rest.get(at).map(|&operand| module.type_of(operand));
            (base, Step::View { result, offset: ty(0)?, size: ty(1) })
        }
        _ => return None,
    })
}

/// Gives a copy its parameters, the instructions that rebuild each pointer, and its body.
fn fill(module: &mut Module, original: Function, copy: Function, shapes: &[Shape]) {
    let params: Vec<Value> = module[original].params.iter().map(|param| param.value).collect();
    let b = &mut module.at_end(module[copy].body);
    let mut stand_ins = Vec::with_capacity(params.len());
    for (&param, shape) in params.iter().zip(shapes) {
        let mut pointer = match shape.root {
            Root::Named(variable) => variable,
            Root::Passed(ty) => {
                let name = b.module().name(param);
                let passed = add_param(b, copy, "value", ty);
                b.module().set_name(passed, name);
                passed
            }
        };
        for &step in &shape.steps {
            pointer = step_forward(b, copy, pointer, step);
        }
        stand_ins.push((param, pointer));
    }
    module.copy_block(module[original].body, module[copy].body, stand_ins);
}

fn step_forward(b: &mut Builder, function: Function, base: Value, step: Step) -> Value {
    match step {
        Step::Member(index) => b.member(base, index),
        Step::Index(ty) => {
            let index = add_param(b, function, "index", ty);
            b.index(base, index)
        }
        Step::Convert(ty) => b.convert(ty, base),
        Step::View { result, offset, size } => {
            let mut args = vec![base, add_param(b, function, "offset", offset)];
            args.extend(size.map(|ty| add_param(b, function, "size", ty)));
            let function =
                if size.is_some() { Builtin::BufferArrayView } else { Builtin::BufferView };
            let args = b.module().new_list(&args);
            b.push(Op::Builtin { function, args }, result)
        }
    }
}

fn add_param(b: &mut Builder, function: Function, name: &str, ty: Type) -> Value {
    let name = b.module().names.intern(name);
    b.module().add_param(function, name, ty, None)
}
