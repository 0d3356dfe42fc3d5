//! Blocks and branches.

use chiaro_ir::{BinaryOp, Block, Cases, Op, Value};

use super::code::Label;
use super::{Printed, Printer};

/// Where each kind of jump goes.
#[derive(Clone, Copy, Default)]
pub(super) struct Targets {
    /// For `Break`: what follows the innermost loop or switch.
    merge: Option<Label>,
    /// For `Continue`.
    continuing: Option<Label>,
    /// For the end of `continuing`: the start of the loop.
    header: Option<Label>,
    /// Whether the innermost loop has had a `Continue`.
    is_continued: bool,
    /// For `Return` in the entry point, which must still make its exports.
    pub(super) exit: Option<Label>,
}

impl Printer<'_> {
    pub(super) fn block(&mut self, block: Block) -> Printed {
        for inst in self.module.instructions(block) {
            if self.code.block().is_none() {
                break;
            }
            self.comment_line(inst);
            #[expect(clippy::wildcard_enum_match_arm, reason = "`instruction` lists the others")]
            match self.module.op(inst) {
                Op::If { condition, accept, reject } => self.branch(condition, accept, reject)?,
                Op::Loop { body, continuing } => self.repeat(body, continuing)?,
                Op::Switch { selector, cases } => self.switch(selector, cases)?,
                Op::ShortCircuit { op, left, right } => {
                    self.short_circuit(inst, op, left, right)?
                }
                op => self.instruction(inst, op)?,
            }
        }
        Ok(())
    }

    pub(super) fn break_out(&mut self) {
        if let Some(merge) = self.targets.merge {
            self.code.jump(merge);
        }
    }

    pub(super) fn continue_loop(&mut self) {
        if let Some(continuing) = self.targets.continuing {
            self.targets.is_continued = true;
            self.code.jump(continuing);
        }
    }

    pub(super) fn break_if(&mut self, condition: Value) {
        if let Targets { merge: Some(merge), header: Some(header), .. } = self.targets {
            self.branch_on(condition, merge, header);
        }
    }

    pub(super) fn leave_function(&mut self, result: Option<Value>) {
        match (result.map(|result| self.value(result)), self.targets.exit) {
            (Some(result), _) => self.code.end_block(format_args!("ret {result}")),
            (None, Some(exit)) => self.code.jump(exit),
            (None, None) => self.code.end_block("ret void"),
        }
    }

    /// Starts the one block from which the entry point returns.
    pub(super) fn leave_entry_point(&mut self) {
        if let Some(exit) = self.targets.exit {
            self.flow_into(exit);
        }
    }

    fn flow_into(&mut self, label: Label) {
        self.code.jump(label);
        self.code.start_block(label);
    }

    fn branch_on(&mut self, condition: Value, accept: Label, reject: Label) {
        let condition = self.value(condition);
        let condition = self.code.is_set(&condition);
        self.code.branch(&condition, accept, reject);
    }

    fn arm(&mut self, label: Label, block: Block, merge: Label) -> Printed {
        self.code.start_block(label);
        self.block(block)?;
        self.code.jump(merge);
        Ok(())
    }

    fn branch(&mut self, condition: Value, accept: Block, reject: Block) -> Printed {
        let merge = self.code.new_label();
        let arms = [accept, reject].map(|block| {
            (if self.module.is_empty(block) { merge } else { self.code.new_label() }, block)
        });
        self.branch_on(condition, arms[0].0, arms[1].0);
        for (label, block) in arms {
            if label != merge {
                self.arm(label, block, merge)?;
            }
        }
        self.code.start_block(merge);
        Ok(())
    }

    fn short_circuit(&mut self, inst: Value, op: BinaryOp, left: Value, right: Block) -> Printed {
        let (from, second, merge) =
            (self.code.block(), self.code.new_label(), self.code.new_label());
        let [accept, reject] = if op == BinaryOp::And { [second, merge] } else { [merge, second] };
        self.branch_on(left, accept, reject);
        self.code.start_block(second);
        self.block(right)?;
        let last = match self.module.last(right).map(|last| self.module.op(last)) {
            Some(Op::Yield(value)) => value,
            _ => left,
        };
        self.join([(left, from), (last, self.code.block())], inst, merge);
        Ok(())
    }

    /// Gives `inst` the value from whichever of two blocks control has come.
    fn join(&mut self, sources: [(Value, Option<Label>); 2], inst: Value, merge: Label) {
        let sources = sources
            .into_iter()
            .filter_map(|(value, from)| Some(format!("[{}, {}]", self.value(value).text, from?)));
        let sources = sources.collect::<Vec<_>>().join(", ");
        self.flow_into(merge);
        self.values.define(inst, &self.code.emit("i32", format_args!("phi i32 {sources}")));
    }

    fn repeat(&mut self, body: Block, continuing: Block) -> Printed {
        let ([header, next, merge], outer) =
            ([(); 3].map(|()| self.code.new_label()), self.targets);
        self.targets = Targets {
            merge: Some(merge),
            continuing: Some(next),
            header: Some(header),
            is_continued: false,
            ..outer
        };
        self.flow_into(header);
        self.block(body)?;
        // A `continuing` that is never reached is left out, as it may use values of dead code.
        if self.targets.is_continued || self.code.block().is_some() {
            self.code.jump(next);
            self.arm(next, continuing, header)?;
        }
        self.targets = outer;
        self.code.start_block(merge);
        Ok(())
    }

    // `block` recurses as deep as the shader nests, so this large frame must stay out of its own.
    #[inline(never)]
    fn switch(&mut self, selector: Value, cases: Cases) -> Printed {
        let (module, cases) = (self.module, self.module.cases(cases));
        let labels: Vec<_> = cases.iter().map(|_| self.code.new_label()).collect();
        let (merge, mut table) = (self.code.new_label(), String::new());
        let default = cases.iter().position(|case| case.is_default).map_or(merge, |at| labels[at]);
        for (case, label) in cases.iter().zip(&labels) {
            module
                .list(case.values)
                .iter()
                .for_each(|&value| table += &format!(" {}, label {label}", self.value(value)));
        }
        let selector = self.value(selector);
        self.code.end_block(format_args!("switch {selector}, label {default} [{table} ]"));
        let outer = self.targets.merge.replace(merge);
        for (case, &label) in cases.iter().zip(&labels) {
            self.arm(label, case.body, merge)?;
        }
        self.targets.merge = outer;
        self.code.start_block(merge);
        Ok(())
    }
}
