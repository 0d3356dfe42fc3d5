//! How to name each value that has been written.

use chiaro_ir::{Module, Value};

use super::code::Operand;

/// The operand for each value, with all their text in one string.
///
/// A `Vec<Option<Operand>>` here keeps two small allocations alive for each value, and costs 3%
/// more instructions on `bench/real`.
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
        let ty = self.spellings.len();
        self.spellings += &operand.ty;
        let text = self.spellings.len();
        self.spellings += &operand.text;
        self.bounds[value.index()] = Some([ty, text, self.spellings.len()]);
    }

    pub(super) fn get(&self, value: Value) -> Option<Operand> {
        let [ty, text, end] = self.bounds[value.index()]?;
        Some(Operand::new(&self.spellings[ty..text], &self.spellings[text..end]))
    }
}
