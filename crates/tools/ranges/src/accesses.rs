//! Where in a nest of loops each integer variable is read and written.
//!
//! The outermost loop is walked once. Walking each loop for itself would take time quadratic in the depth.

use std::ops::Range;

use chiaro_ir::{Block, Module, Op, Value};
use smallvec::SmallVec;

/// The accesses are numbered in the order of the code.
#[derive(Clone, Debug, Default)]
pub(crate) struct Accesses {
    /// Each variable, with the number and the instruction of an access to it, sorted.
    all: SmallVec<[(Value, u32, Value); 32]>,
    /// The numbers of the accesses inside each loop, and inside the `if` that opens it, sorted.
    inside: SmallVec<[(Value, Range<u32>); 8]>,
}

impl Accesses {
    /// Makes sure that a loop is known, with all that is inside it.
    pub(crate) fn cover(&mut self, module: &Module, inst: Value) {
        if self.inside(inst).is_none() {
            self.all.clear();
            self.inside.clear();
            self.instruction(module, inst, &mut true);
            self.all.sort_unstable();
            self.inside.sort_unstable_by_key(|it| it.0);
        }
    }

    pub(crate) fn inside(&self, inst: Value) -> Option<Range<u32>> {
        self.inside.binary_search_by_key(&inst, |it| it.0).ok().map(|at| self.inside[at].1.clone())
    }

    /// The accesses to a variable within a range, each with its number.
    pub(crate) fn of(
        &self,
        variable: Value,
        range: Range<u32>,
    ) -> impl Iterator<Item = (u32, Value)> {
        let place = |number| self.all.partition_point(|it| (it.0, it.1) < (variable, number));
        self.all[place(range.start)..place(range.end)].iter().map(|it| (it.1, it.2))
    }

    /// `is_first` says whether no `if` has come yet in the body of a loop.
    #[expect(
        clippy::wildcard_enum_match_arm,
        reason = "nothing else can touch an integer variable"
    )]
    fn instruction(&mut self, module: &Module, inst: Value, is_first: &mut bool) {
        let (op, start) = (module.op(inst), self.all.len() as u32);
        match op {
            Op::Load(pointer) | Op::Store { pointer, .. } => self.note(module, pointer, inst),
            Op::Call { args, .. } => {
                module.list(args).iter().for_each(|&it| self.note(module, it, inst))
            }
            _ => {
                let is_loop = matches!(op, Op::Loop { .. });
                module.for_each_block(inst, |block| self.block(module, block, is_loop));
                if is_loop || (matches!(op, Op::If { .. }) && std::mem::take(is_first)) {
                    self.inside.push((inst, start..self.all.len() as u32));
                }
            }
        }
    }

    fn block(&mut self, module: &Module, block: Block, mut is_first: bool) {
        for inst in module.instructions(block) {
            self.instruction(module, inst, &mut is_first);
        }
    }

    fn note(&mut self, module: &Module, pointer: Value, inst: Value) {
        let ty = module.type_of(pointer).pointee();
        if ty.is_scalar()
            && ty.is_integer()
            && matches!(module.op(module.resolve(pointer)), Op::Var { .. })
        {
            self.all.push((module.resolve(pointer), self.all.len() as u32, inst));
        }
    }
}
