//! Checks that no function reaches one variable under two names and writes through either of them
//! (WGSL § Alias Analysis).
//!
//! ```
//! let text = "\
//! var %total: ptr<private, u32>
//! fn $add(%to: ptr<private, u32>) {
//!   %1: u32 = load %total
//!   store %to, %1
//! }
//! fn $main() @fragment {
//!   call $add, %total
//! }
//! ";
//! let module = chiaro_ir::Module::parse(text)?;
//! let conflicts = chiaro_aliasing::conflicts(&module, module.functions());
//! assert_eq!(module.name_str(conflicts[0].root), Some("total"));
//! # Ok::<(), chiaro_ir::Diagnostic>(())
//! ```

use chiaro_ir::{Builtin, BuiltinClass, Diagnostic, Feature, Function, Module, Op, Value};
use rustc_hash::FxHashMap;

/// A call that lets its callee reach one variable in two ways, and write through one of them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Conflict {
    /// The variable, or the caller's own pointer parameter.
    pub root: Value,
    /// The explanation, at the call.
    pub error: Diagnostic,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Use {
    #[default]
    None,
    Read,
    Write,
}

impl Use {
    fn conflicts(self, other: Self) -> bool {
        self.min(other) != Self::None && self.max(other) == Self::Write
    }
}

/// How a function and its callees use its pointer parameters, and the module-scope variables that
/// any call passes a pointer to.
type Uses = FxHashMap<Value, Use>;

/// The variable or parameter that a pointer comes from.
#[expect(
    clippy::wildcard_enum_match_arm,
    reason = "only conversions and buffer views make a pointer that `Module::root` stops at"
)]
fn root(module: &Module, pointer: Value) -> Value {
    let mut root = module.root(pointer);
    loop {
        root = match module.op(root) {
            Op::Convert(buffer) => buffer,
            Op::Builtin { args, .. } => module.list(args)[0],
            _ => return root,
        };
    }
}

/// The arguments of a call that are pointers: the parameter, and the argument's root.
fn pointer_arguments(module: &Module, function: Function, args: &[Value]) -> Vec<(Value, Value)> {
    let pairs = module[function]
        .params
        .iter()
        .zip(args)
        .filter(|(_, arg)| module.type_of(**arg).is_pointer());
    pairs.map(|(param, &arg)| (param.value, root(module, arg))).collect()
}

/// One conflict for each call that has any. `callees_first` lists all functions, each after its
/// callees.
pub fn conflicts(
    module: &Module,
    callees_first: impl IntoIterator<Item = Function>,
) -> Vec<Conflict> {
    if !module.may_contain(Feature::PointerParam) {
        return Vec::new();
    }

    let (mut tracked, mut may_conflict) = (Vec::new(), false);
    for function in module.functions() {
        module.for_each_descendant(module[function].body, |module, inst| {
            if let Op::Call { function, args } = module.op(inst) {
                may_conflict |= track(module, function, module.list(args), &mut tracked);
            }
        });
    }
    if !may_conflict {
        return Vec::new();
    }
    let mut is_tracked = vec![false; module.value_count()];
    tracked.into_iter().for_each(|value| is_tracked[value.index()] = true);
    check_calls(module, callees_first, &is_tracked)
}

/// Adds to `tracked` the parameters that this call passes pointers to, and the module-scope
/// variables behind those pointers.
///
/// Returns whether the call may have a conflict. It cannot if the pointers are all into different
/// locals, because the callee has no other way to reach those.
fn track(module: &Module, function: Function, args: &[Value], tracked: &mut Vec<Value>) -> bool {
    let mut pointers = pointer_arguments(module, function, args);
    tracked.extend(pointers.iter().map(|&(param, _)| param));
    let locals_end = tracked.len();
    tracked.extend(
        pointers.iter().map(|&(_, root)| root).filter(|&root| module.as_global(root).is_some()),
    );
    pointers.sort_by_key(|&(_, root)| root);
    tracked.len() > locals_end || pointers.windows(2).any(|pair| pair[0].1 == pair[1].1)
}

/// Summarises each function, and checks each call against the summary of its callee.
fn check_calls(
    module: &Module,
    callees_first: impl IntoIterator<Item = Function>,
    is_tracked: &[bool],
) -> Vec<Conflict> {
    let mut summaries = vec![Uses::default(); module.function_count()];
    let mut conflicts = Vec::new();
    for function in callees_first {
        let mut uses = Uses::default();
        let mut record = |root: Value, how: Use| {
            if is_tracked[root.index()] {
                uses.entry(root).and_modify(|known| *known = how.max(*known)).or_insert(how);
            }
        };
        for inst in module.descendants_where(module[function].body, Op::may_take_pointer) {
            #[expect(
                clippy::wildcard_enum_match_arm,
                reason = "other operations neither read nor write through a pointer"
            )]
            match module.op(inst) {
                Op::Load(pointer) => record(root(module, pointer), Use::Read),
                Op::Store { pointer, .. } => record(root(module, pointer), Use::Write),
                Op::Builtin {
                    function: Builtin::AtomicLoad | Builtin::WorkgroupUniformLoad,
                    args,
                } => {
                    record(root(module, module.list(args)[0]), Use::Read);
                }
                Op::Builtin { function, args } if function.class() == BuiltinClass::Atomic => {
                    record(root(module, module.list(args)[0]), Use::Write);
                }
                Op::Call { function, args } => {
                    let callee = &summaries[function.index()];
                    let mut pointers = pointer_arguments(module, function, module.list(args));
                    for &(param, root) in &pointers {
                        record(root, callee.get(&param).copied().unwrap_or_default());
                    }
                    for (&root, &how) in callee {
                        if module.as_global(root).is_some() {
                            record(root, how);
                        }
                    }
                    if let Some((root, message)) = conflict(module, function, callee, &mut pointers)
                    {
                        let error = Diagnostic::error(message).at(module.span(inst)).with_note(
                            "a function may not write memory that it can reach in two ways",
                        );
                        conflicts.push(Conflict { root, error });
                    }
                }
                _ => {}
            }
        }
        summaries[function.index()] = uses;
    }
    conflicts
}

/// The root and the message for a call whose `pointers`, as parameter and root, alias in a way that
/// is not allowed.
fn conflict(
    module: &Module,
    function: Function,
    callee: &Uses,
    pointers: &mut [(Value, Value)],
) -> Option<(Value, String)> {
    let how = |value| callee.get(&value).copied().unwrap_or_default();
    let name = |value| module.name_str(value).unwrap_or_default();
    let callee_name = module.function_name(function);
    pointers.sort_by_key(|&(param, root)| (root, std::cmp::Reverse(how(param))));
    if let Some(pair) = pointers
        .windows(2)
        .find(|pair| pair[0].1 == pair[1].1 && how(pair[0].0).conflicts(how(pair[1].0)))
    {
        let written = name(pair[0].0);
        let other = name(pair[1].0);
        let root = name(pair[0].1);
        return Some((
            pair[0].1,
            format!(
                "`{root}` is passed as both `{written}` and `{other}`, and `{callee_name}` writes through `{written}`"
            ),
        ));
    }
    let &(param, root) = pointers.iter().find(|&&(param, root)| {
        module.as_global(root).is_some() && how(param).conflicts(how(root))
    })?;
    Some((
        root,
        format!(
            "`{}` is passed as `{}`, but `{callee_name}` also uses it directly",
            name(root),
            name(param)
        ),
    ))
}
