//! How functions reach the variables that live in the entry point's frame.
//!
//! The entry point puts the addresses that other functions need in one table, and calls pass that
//! on. A parameter for each variable would grow with the square of a chain of calls, and one struct
//! of all the variables would keep them all in scratch if one is indexed at run time. Once the
//! calls are inlined, LLVM removes the table.

use std::collections::BTreeSet;

use chiaro_ir::{AddressSpace, CallGraph, Function, Global, Module, Type};

use super::code::Operand;
use super::types::PRIVATE_POINTER;
use super::{Printed, Printer};

/// Whether a module-scope variable lives in the entry point's frame.
pub(super) fn is_private(pointer: Type) -> bool {
    use AddressSpace::*;
    match pointer.space() {
        Some(Private | Input | Output) => true,
        None
        | Some(Function | Workgroup | Uniform | Storage | Immediate | PixelLocal | TaskPayload) => {
            false
        }
    }
}

pub(super) struct Privates {
    all: BTreeSet<Global>,
    /// The variables in the table, in order.
    shared: Vec<Global>,
    /// For each function, whether it or one that it calls names such a variable.
    needs_table: Vec<bool>,
}

impl Privates {
    /// `functions` has each one after its callees.
    pub(super) fn new(
        module: &Module,
        graph: &CallGraph,
        functions: &[Function],
        entry: Function,
    ) -> Self {
        let (mut shared, mut needs_table) = (BTreeSet::new(), vec![false; module.function_count()]);
        for &function in functions.iter().filter(|&&function| function != entry) {
            shared.extend(named_by(module, graph, function));
            needs_table[function.index()] = named_by(module, graph, function).next().is_some()
                || graph.callees(function).iter().any(|callee| needs_table[callee.index()]);
        }
        Self {
            all: named_by(module, graph, entry).chain(shared.iter().copied()).collect(),
            shared: shared.into_iter().collect(),
            needs_table,
        }
    }

    /// The parameter that a function has for the table, if it needs one.
    pub(super) fn table_for(&self, function: Function) -> Option<Operand> {
        self.needs_table[function.index()].then(table)
    }
}

fn table() -> Operand {
    Operand::new(PRIVATE_POINTER, "%privates")
}

fn named_by(
    module: &Module,
    graph: &CallGraph,
    function: Function,
) -> impl Iterator<Item = Global> {
    graph.globals(function).iter().copied().filter(|&it| is_private(module.global_type(it)))
}

impl Printer<'_> {
    /// Starts the entry point, by giving these variables their memory and filling the table.
    pub(super) fn allocate_privates(&mut self) -> Printed {
        for global in std::mem::take(&mut self.privates.all) {
            self.private_variable(global)?;
        }
        let count = self.privates.shared.len();
        if count > 0 {
            self.code.alloca(&table(), &format!("[{count} x {PRIVATE_POINTER}]"));
        }
        for at in 0..count {
            let (address, slot) = (self.global(self.privates.shared[at]), self.table_slot(at));
            self.code.statement(format_args!("store {address}, {slot}"));
        }
        Ok(())
    }

    /// Starts any other function, by giving each address the name that it has in the entry point.
    pub(super) fn look_up_privates(&mut self, function: Function) {
        for &global in self.graph.globals(function) {
            if let Ok(at) = self.privates.shared.binary_search(&global) {
                let (Operand { ty, text }, slot) = (self.global(global), self.table_slot(at));
                self.code.statement(format_args!("{text} = load {ty}, {slot}"));
            }
        }
    }

    fn table_slot(&mut self, at: usize) -> Operand {
        self.code.emit(
            PRIVATE_POINTER,
            format_args!("getelementptr inbounds {PRIVATE_POINTER}, {}, i32 {at}", table()),
        )
    }
}
