//! Checks that no function reaches one variable under two names and writes through either of them
//! (WGSL § Alias Analysis).

use chiaro_ir::{Builtin, BuiltinClass, Diagnostic, Feature, Function, Module, Op, Value};
use rustc_hash::FxHashMap;

use crate::report::Report;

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

/// Functions must come after their callees, as the checker makes them.
pub(crate) fn check(module: &Module, report: &mut Report) {
    if !module.may_contain(Feature::PointerParam) {
        return;
    }

    let (mut tracked, mut may_conflict) = (Vec::new(), false);
    for function in module.functions() {
        module.for_each_descendant(module[function].body, |module, inst| {
            if let Op::Call { function, args } = module.op(inst) {
                may_conflict |= track(module, function, module.list(args), &mut tracked);
            }
        });
    }
    if may_conflict {
        let mut is_tracked = vec![false; module.value_count()];
        tracked.into_iter().for_each(|value| is_tracked[value.index()] = true);
        check_calls(module, &is_tracked, report);
    }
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
fn check_calls(module: &Module, is_tracked: &[bool], report: &mut Report) {
    let mut summaries: Vec<Uses> = Vec::with_capacity(module.function_count());
    for function in module.functions() {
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
                    if let Some(error) = conflict(module, function, callee, &mut pointers) {
                        report.add(error.at(module.span(inst)).with_note(
                            "a function may not write memory that it can reach in two ways",
                        ));
                    }
                }
                _ => {}
            }
        }
        summaries.push(uses);
    }
}

/// The error for a call whose `pointers`, as parameter and root, alias in a way that is not
/// allowed.
fn conflict(
    module: &Module,
    function: Function,
    callee: &Uses,
    pointers: &mut [(Value, Value)],
) -> Option<Diagnostic> {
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
        return Some(Diagnostic::error(format!(
            "`{root}` is passed as both `{written}` and `{other}`, and `{callee_name}` writes through `{written}`"
        )));
    }
    let &(param, root) = pointers.iter().find(|&&(param, root)| {
        module.as_global(root).is_some() && how(param).conflicts(how(root))
    })?;
    Some(Diagnostic::error(format!(
        "`{}` is passed as `{}`, but `{callee_name}` also uses it directly",
        name(root),
        name(param)
    )))
}
