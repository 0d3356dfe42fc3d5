//! Copies a function for each way in which its pointers, textures and samplers are passed.
//!
//! WGSL can pass a pointer to any part of any variable, and most targets cannot. So the way from the
//! variable to the part moves into a copy of the function, and the call passes only the indices:
//!
//! ```wgsl
//! fn bump(p: ptr<storage, u32, read_write>) { *p += 1; }
//! bump(&counts[i]);
//! ```
//!
//! becomes:
//!
//! ```wgsl
//! fn bump(index: u32) { counts[index] += 1; }
//! bump(i);
//! ```

mod count;
mod shape;

use chiaro_ir::{
    AddressSpace, Builder, Builtin, CallGraph, Diagnostic, Feature, Function, Literal, Module, Op,
    Type, Types, Value,
};
use rustc_hash::FxHashMap;

use self::shape::{Operand, Root, Shape, Step, step_back};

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
    /// Only a whole variable. For a part of one, the function takes the variable and the indices.
    Variables,
    /// No argument at all: the function names the variable itself. A variable in the `function`
    /// address space has no name outside its function, so for those this means `Variables`.
    #[default]
    Nothing,
}

/// Rewrites calls and copies functions until every argument is one that `passing` allows for its type.
///
/// A function is removed if all its calls go to copies, or if it has a parameter that cannot be
/// passed. The copies are counted first. If they would exceed a limit, it fails and the module
/// stays as it was.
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
    let any_takes = |kind| module.functions().any(|it| takes(module, it, kind, &passing));
    let has_work = any_takes(Passing::Nothing)
        || (any_takes(Passing::Variables) && passes_a_part(module, &passing));
    if !has_work {
        return Ok(());
    }
    module.resolve_aliases();
    // Callers come first, so that every copy of a function is made before its own calls change.
    let mut callers_first = CallGraph::new(module).reachable(module.functions());
    callers_first.reverse();
    count::check(module, &callers_first, &passing)?;
    let mut copies = Copies {
        known: FxHashMap::default(),
        wanted: vec![Vec::new(); module.function_count()],
        called: vec![false; module.function_count()],
    };
    for function in callers_first {
        let wanted = std::mem::take(&mut copies.wanted[function.index()]);
        let is_called = copies.called[function.index()];
        let is_kept = is_kept(module, function, is_called, wanted.len(), &passing);
        for (copy, shapes) in wanted {
            fill(module, function, copy, &shapes);
            copies.redirect_calls(module, copy, &passing);
        }
        if is_kept {
            copies.redirect_calls(module, function, &passing);
        } else {
            module.remove_function(function);
        }
    }
    Ok(())
}

/// Whether a function has a parameter that is passed in this way.
fn takes(
    module: &Module,
    function: Function,
    kind: Passing,
    passing: &impl Fn(&Module, Value) -> Passing,
) -> bool {
    module[function].params.iter().any(|param| passing(module, param.value) == kind)
}

/// Whether the original function must be kept as well as its copies.
fn is_kept(
    module: &Module,
    function: Function,
    is_called: bool,
    copies: usize,
    passing: &impl Fn(&Module, Value) -> Passing,
) -> bool {
    is_called || (copies == 0 && !takes(module, function, Passing::Nothing, passing))
}

/// Whether any call passes a part of a variable that the target cannot pass.
fn passes_a_part(module: &Module, passing: &impl Fn(&Module, Value) -> Passing) -> bool {
    let is_part = |&arg: &Value| {
        passing(module, arg) != Passing::Anything
            && step_back(module, module.resolve(arg), &mut Vec::new()).is_some()
    };
    let has_part = |inst| matches!(module.op(inst), Op::Call { args, .. } if module.list(args).iter().any(is_part));
    let is_call = |op| matches!(op, Op::Call { .. });
    module.functions().any(|it| module.descendants_where(module[it].body, is_call).any(has_part))
}

/// The copies of functions, by the original and the shapes of its arguments.
struct Copies {
    known: FxHashMap<(Function, Vec<Shape>), Function>,
    /// For each original function, the copies that are declared but still empty.
    wanted: Vec<Vec<(Function, Vec<Shape>)>>,
    /// For each original function, whether a call still goes to it.
    called: Vec<bool>,
}

impl Copies {
    /// Sends each call in a function to the copy that suits its arguments.
    fn redirect_calls(
        &mut self,
        module: &mut Module,
        caller: Function,
        passing: &impl Fn(&Module, Value) -> Passing,
    ) {
        let mut walk = module.walk(module[caller].body);
        while let Some(inst) = walk.next_where(module, |op| matches!(op, Op::Call { .. })) {
            let Op::Call { function, args } = module.op(inst) else { continue };
            let mut operands = Vec::new();
            let shape = |&arg| Shape::of(module, arg, passing(module, arg), &mut operands).0;
            let shapes: Vec<Shape> = module.list(args).iter().map(shape).collect();
            if shapes.iter().all(Shape::is_plain) {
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
            let value = |operand| match operand {
                Operand::Value(value) => value,
                Operand::Element(index) => module.constant(Literal::U32(index)),
            };
            let args: Vec<Value> = operands.into_iter().map(value).collect();
            let args = module.new_list(&args);
            module.set_op(inst, Op::Call { function: copy, args });
        }
    }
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

/// Repeats one of the caller's steps inside a copy, with a new parameter for each of its operands.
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
