//! What the stage of an entry point allows, in all that the entry point reaches.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{Verdict, Verifier, invalid, require};
use crate::{
    AddressSpace, Binding, Builtin, BuiltinClass, CallGraph, Feature, Function, Global, Op, Span,
    Stage, Value,
};

/// A place that only one of the variables of an entry point may take.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Claim {
    Binding(Binding),
    Space(AddressSpace),
}

impl Verifier<'_> {
    /// The rules that need the whole module. `order` has the functions, callees first.
    pub(super) fn stages(&self, order: &[Function]) -> Verdict {
        let module = self.module;
        let (mut names, mut owners) = (FxHashSet::default(), FxHashMap::default());
        let has_several = module.entry_points().nth(1).is_some();
        for entry in module.entry_points() {
            let span = module[entry].span;
            require(
                !has_several || names.insert(module[entry].name),
                span,
                "two entry points share a name",
            )?;
            for &variable in module.interface(entry) {
                let is_new = owners.insert(variable, entry).is_none();
                require(is_new, span, "two entry points share an input or output")?;
            }
        }
        let has = |feature| module.may_contain(feature);
        let has_ports =
            has(Feature::Space(AddressSpace::Input)) || has(Feature::Space(AddressSpace::Output));
        if has_ports || has(Feature::BuiltinClass(BuiltinClass::Mesh)) {
            for &function in order {
                for inst in module.descendants(module[function].body) {
                    self.port_use(inst, |variable| owners.get(&variable) == Some(&function))?;
                    self.mesh_call(function, inst)?;
                }
            }
        }
        if has(Feature::BuiltinClass(BuiltinClass::Interlock)) {
            order.iter().try_for_each(|&function| self.interlock(function))?;
        }
        for &stage in Stage::ALL {
            if module.entry_points_of(stage).next().is_some() && self.may_hold_barred(stage) {
                self.stage(stage, order)?;
            }
        }
        self.payloads()?;
        self.claims()
    }

    /// False if the module has never held anything that a stage does not allow.
    fn may_hold_barred(&self, stage: Stage) -> bool {
        let module = self.module;
        let classes = [BuiltinClass::Derivative, BuiltinClass::Sample, BuiltinClass::Interlock];
        let of_fragments = classes
            .map(Feature::BuiltinClass)
            .into_iter()
            .chain([Feature::Discard, Feature::Space(AddressSpace::PixelLocal)]);
        let of_workgroups =
            [Feature::BuiltinClass(BuiltinClass::Barrier), Feature::Space(AddressSpace::Workgroup)];
        let mut barred = of_fragments
            .filter(|_| stage != Stage::Fragment)
            .chain(of_workgroups.into_iter().filter(|_| !stage.has_workgroups()))
            .chain([Feature::Space(AddressSpace::TaskPayload)]);
        barred.any(|feature| module.may_contain(feature))
            || module.globals().any(|it| module[it].ordered)
    }

    /// Checks that the entry points of one stage reach only what it allows.
    fn stage(&self, stage: Stage, order: &[Function]) -> Verdict {
        let module = self.module;
        // For each function, an instruction that it reaches and that the stage does not allow.
        let mut barred = vec![None; module.function_count()];
        for &function in order {
            let found = module.descendants(module[function].body).find_map(|inst| {
                let in_callee = if let Op::Call { function, .. } = module.op(inst) {
                    barred[function.index()]
                } else {
                    None
                };
                if self.is_allowed_in(inst, stage) { in_callee } else { Some(inst) }
            });
            barred[function.index()] = found;
            if let (true, Some(inst)) = (module[function].stage() == Some(stage), found) {
                let rule = format!("this instruction is not allowed in a {stage} shader");
                return Err(invalid(module.span(inst).or(module[function].span), rule));
            }
        }
        Ok(())
    }

    /// An input may only be loaded, and an output only stored, by its own entry point. Targets have no
    /// pointers to them, and some cannot name them in another function.
    fn port_use(&self, inst: Value, is_listed: impl Fn(Value) -> bool) -> Verdict {
        let (module, mut is_right) = (self.module, true);
        module.for_each_operand(inst, |operand| {
            is_right &= match (module.type_of(operand).space(), module.op(inst)) {
                (Some(AddressSpace::Input), Op::Load(_))
                | (Some(AddressSpace::Output), Op::Store { .. }) => {
                    is_listed(module.resolve(operand))
                }
                (Some(AddressSpace::Input | AddressSpace::Output), _) => false,
                _ => true,
            }
        });
        let rule =
            "an input is only loaded, and an output only stored, by the entry point that lists it";
        require(is_right, module.span(inst), rule)
    }

    fn is_allowed_in(&self, inst: Value, stage: Stage) -> bool {
        let module = self.module;
        let op = module.op(inst);
        let mut is_allowed = if let Op::Builtin { function, .. } = op {
            match function.class() {
                BuiltinClass::Derivative | BuiltinClass::Sample | BuiltinClass::Interlock => {
                    stage == Stage::Fragment
                }
                BuiltinClass::Barrier => stage.has_workgroups(),
                BuiltinClass::Subgroup
                | BuiltinClass::RayQuery
                | BuiltinClass::RayHit
                | BuiltinClass::Mesh
                | BuiltinClass::Hint
                | BuiltinClass::Math
                | BuiltinClass::Texture
                | BuiltinClass::Atomic
                | BuiltinClass::Buffer => true,
            }
        } else {
            !matches!(op, Op::Discard | Op::Kill) || stage == Stage::Fragment
        };
        let writes = matches!(op, Op::Store { .. })
            || matches!(op, Op::Builtin { function, .. } if function != Builtin::AtomicLoad);
        module.for_each_operand(inst, |operand| {
            let is_ordered = module.as_global(operand).is_some_and(|it| module[it].ordered);
            is_allowed &= match module.type_of(operand).space() {
                Some(AddressSpace::Workgroup) => stage.has_workgroups(),
                Some(AddressSpace::PixelLocal) => stage == Stage::Fragment,
                Some(AddressSpace::TaskPayload) => {
                    stage == Stage::Task || (stage == Stage::Mesh && !writes)
                }
                Some(
                    AddressSpace::Function
                    | AddressSpace::Private
                    | AddressSpace::Uniform
                    | AddressSpace::Storage
                    | AddressSpace::Immediate
                    | AddressSpace::Input
                    | AddressSpace::Output,
                ) => true,
                None => !is_ordered || stage == Stage::Fragment,
            }
        });
        is_allowed
    }

    /// An interlock begins and ends once, in the entry point itself, outside control flow. That is
    /// GLSL's rule, which is the strictest of the targets.
    fn interlock(&self, function: Function) -> Verdict {
        let (module, data) = (self.module, &self.module[function]);
        let end_of_section = |inst| {
            let Op::Builtin { function, .. } = module.op(inst) else { return None };
            (function.class() == BuiltinClass::Interlock).then_some(function)
        };
        let ends = [Builtin::BeginInterlock, Builtin::EndInterlock];
        let mut all = module.descendants(data.body).filter_map(end_of_section).peekable();
        let is_right = all.peek().is_none()
            || (data.entry_point.is_some()
                && all.eq(ends)
                && module.instructions(data.body).filter_map(end_of_section).eq(ends));
        require(is_right, data.span, "an entry point has one ordered section, outside control flow")
    }

    /// An entry point may use only one variable for each binding, one immediate, and one `pixel_local`.
    fn claims(&self) -> Verdict {
        let module = self.module;
        let claim = |global: Global| match module.global_type(global).space() {
            Some(space @ (AddressSpace::Immediate | AddressSpace::PixelLocal)) => {
                Some(Claim::Space(space))
            }
            Some(
                AddressSpace::Uniform
                | AddressSpace::Storage
                | AddressSpace::Input
                | AddressSpace::Output,
            )
            | None => module[global].binding.map(Claim::Binding),
            Some(
                AddressSpace::Function
                | AddressSpace::Private
                | AddressSpace::Workgroup
                | AddressSpace::TaskPayload,
            ) => None,
        };
        let last_repeat = |globals: &mut dyn Iterator<Item = Global>| {
            let mut seen = FxHashSet::default();
            globals.filter(|&it| claim(it).is_some_and(|claim| !seen.insert(claim))).last()
        };
        let mut all: SmallVec<[Claim; 16]> = module.globals().filter_map(claim).collect();
        all.sort_unstable();
        if all.windows(2).all(|pair| pair[0] != pair[1]) {
            return Ok(());
        }
        let graph = CallGraph::new(module);
        module.entry_points().try_for_each(|entry| {
            let repeat = last_repeat(&mut graph.reachable_globals(entry).into_iter());
            let span = repeat.map_or(Span::NONE, |global| module.span(module[global].value));
            let rule = "an entry point uses two variables of one binding, or two of `immediate` or `pixel_local`";
            require(repeat.is_none(), span, rule)
        })
    }
}
