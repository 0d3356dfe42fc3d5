//! What a binary declares outside its functions.

mod bindings;
mod constants;
mod layout;
mod resources;
mod specialization;
mod textures;
mod types;

use rspirv::spirv::Op;

use crate::binary::Inst;
use crate::reader::Reader;
use crate::refusal::Result;

pub(crate) use layout::{Layouts, Shape, ShapeId, transposed};
pub(crate) use specialization::Specializations;
pub(crate) use types::Kind;

impl Reader<'_> {
    /// Reads the constants, and the variables that are used. Types are read when they are needed.
    pub(crate) fn declarations(&mut self) -> Result {
        let fixed = specialization::needed_as_constants(self.outline)?;
        let mut bindings = bindings::Bindings::of(self.outline, self.uses, self.options);
        let is_variable = |inst: &&Inst| inst.op == Op::Variable;
        let is_constant = |inst: &&Inst| inst.op == Op::Undef || inst.op.is_constant();
        for &inst in self.outline.declarations.iter().filter(is_constant) {
            self.span = inst.span();
            let [_, id] = inst.first()?;
            if let Err(error) = self.constant(inst, fixed.contains(&id)) {
                self.refuse_uses(id, inst.blame(error))?;
            }
            self.check_growth().map_err(|error| inst.blame(error))?;
        }
        for &inst in self.outline.declarations.iter().filter(is_variable) {
            self.span = inst.span();
            self.variable(inst, &mut bindings).map_err(|error| inst.blame(error))?;
        }
        self.entities.end_declarations(self.module.value_count());
        Ok(())
    }
}
