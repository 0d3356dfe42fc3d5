//! How to name each value that has been written.

use chiaro_ir::{Module, Value};

use super::code::Operand;

/// All the operands lie in one string, as two small allocations for each would outgrow the cache.
pub(super) struct Values {
    /// Where each value's type starts, where its text starts, and where that ends.
    bounds: Vec<Option<[usize; 3]>>,
    spellings: String,
}

impl Values {
    pub(super) fn new(module: &Module) -> Self {
        Self { bounds: vec![None; module.value_count()], spellings: String::new() }
    }

    pub(super) fn define(&mut self, value: Value, operand: &Operand) {
        self.bounds[value.index()] = Some(["", &operand.ty, &operand.text].map(|part| {
            self.spellings += part;
            self.spellings.len()
        }));
    }

    pub(super) fn get(&self, value: Value) -> Option<Operand> {
        let [ty, text, end] = self.bounds[value.index()]?;
        Some(Operand::new(&self.spellings[ty..text], &self.spellings[text..end]))
    }
}
