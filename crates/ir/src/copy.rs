//! Copies of instructions.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{Block, Case, Module, Op, Value};

impl Module {
    /// The same operation on what `map` returns for each operand. The original is left as it is.
    pub fn with_operands(&mut self, mut op: Op, mut map: impl FnMut(Value) -> Value) -> Op {
        op.visit_operands(|slot| *slot = map(*slot));
        if let Op::Construct(args)
        | Op::Builtin { args, .. }
        | Op::Print { args, .. }
        | Op::Call { args, .. } = &mut op
        {
            let mapped: SmallVec<[Value; 8]> = self.list(*args).iter().copied().map(map).collect();
            *args = self.new_list(&mapped);
        }
        op
    }

    /// Appends a copy of one block, at every depth, to another.
    ///
    /// Each pair in `outside` is a value from outside the block, such as a parameter, and the value
    /// that the copy uses in its place.
    pub fn copy_block(
        &mut self,
        from: Block,
        to: Block,
        outside: impl IntoIterator<Item = (Value, Value)>,
    ) {
        let mut copies: FxHashMap<Value, Value> = outside.into_iter().collect();
        // Each entry is the next instruction to copy, and the block that the copy goes to.
        let mut pending: Vec<_> = self.first(from).map(|inst| (inst, to)).into_iter().collect();
        while let Some((inst, block)) = pending.pop() {
            pending.extend(self.next(inst).map(|next| (next, block)));
            let mark = pending.len();
            self.map_operands(inst, Self::resolve);
            let op =
                self.with_operands(self.op(inst), |value| *copies.get(&value).unwrap_or(&value));
            let op = self.with_new_blocks(op, &mut pending);
            pending[mark..].reverse();
            let copy = self.append(block, op, self.type_of(inst), self.span(inst));
            self.set_name(copy, self.name(inst));
            copies.insert(inst, copy);
        }
    }

    /// Gives an operation empty blocks, and lists what is to be copied into each.
    fn with_new_blocks(&mut self, mut op: Op, pending: &mut Vec<(Value, Block)>) -> Op {
        let mut renew = |module: &mut Self, block: &mut Block| {
            let first = module.first(*block);
            *block = module.new_block();
            pending.extend(first.map(|inst| (inst, *block)));
        };
        #[expect(clippy::wildcard_enum_match_arm, reason = "the assertion checks the rest")]
        match &mut op {
            Op::If { accept: first, reject: second, .. }
            | Op::Loop { body: first, continuing: second } => {
                renew(self, first);
                renew(self, second);
            }
            Op::ShortCircuit { right, .. } => renew(self, right),
            Op::Switch { cases, .. } => {
                let mut copies: Vec<Case> = self.cases(*cases).to_vec();
                copies.iter_mut().for_each(|case| renew(self, &mut case.body));
                *cases = self.new_cases(&copies);
            }
            _ => debug_assert!(!op.has_blocks()),
        }
        op
    }
}
