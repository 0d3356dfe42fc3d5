//! Checks a module that did not come from WGSL, for one kind of collective call at a time.

use chiaro_diagnostic::Severity;
use chiaro_ir::{Builtin, BuiltinClass, CallGraph, Diagnostic, Feature, Module, Op, Value};

/// The calls that one rule of WGSL wants in uniform control flow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Collective {
    /// Those of the rule `derivative_uniformity`.
    Derivative,
    /// Those of the rule `subgroup_uniformity`.
    Subgroup,
    /// The barriers of a workgroup and `workgroupUniformLoad`, whose rule cannot be turned off.
    Barrier,
}

impl Collective {
    /// Explains a call of this kind that WGSL would refuse, if there is one. The functions may be in
    /// any order.
    pub fn violation(self, module: &Module) -> Option<Diagnostic> {
        let calls = self.calls(module);
        if calls.is_empty() {
            return None;
        }
        let order = CallGraph::new(module).reachable(module.functions());
        crate::check_in_order(module, || order.iter().copied(), &calls, 1).pop()
    }

    /// False if the module surely has no call of this kind.
    pub fn may_occur_in(self, module: &Module) -> bool {
        self.classes().iter().any(|&class| module.may_contain(Feature::BuiltinClass(class)))
    }

    fn classes(self) -> &'static [BuiltinClass] {
        match self {
            Self::Derivative => &[BuiltinClass::Derivative, BuiltinClass::Sample],
            Self::Subgroup => &[BuiltinClass::Subgroup],
            Self::Barrier => &[BuiltinClass::Barrier],
        }
    }

    /// The calls of this kind, in the order of their values.
    pub(crate) fn calls(self, module: &Module) -> Vec<(Value, Severity)> {
        if !self.may_occur_in(module) {
            return Vec::new();
        }
        // Only wgpu's dialect has `subgroupBarrier`, and that tolerates it anywhere.
        let is_wanted = |op| {
            matches!(op, Op::Builtin { function, .. }
                if self.classes().contains(&function.class()) && function != Builtin::SubgroupBarrier)
        };
        let calls = module.values().filter(|&(_, op)| is_wanted(op));
        calls.map(|(call, _)| (call, Severity::Error)).collect()
    }
}
