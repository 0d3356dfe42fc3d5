//! Binding arrays, whose elements take slots in a row.
//!
//! A texture and a sampler are one uniform. If either is in a binding array, that uniform is an
//! array with a unit for each pair, in which the sampler changes fastest.

use chiaro_c_like::Dialect;
use chiaro_ir::{Length, Op, Span, Value};

use super::Printer;

impl Printer<'_> {
    /// How many resources a variable has, if it is a binding array.
    pub(super) fn elements(&self, variable: Value) -> Option<u32> {
        self.module
            .types
            .binding_array_length(self.module.type_of(variable))
            .and_then(Length::fixed)
    }

    /// Ends the declaration of a resource, or of an array of `count` of them.
    pub(super) fn end_declaration(&mut self, count: Option<u32>) {
        if let Some(count) = count {
            // ES takes only constant indices here.
            self.need_desktop(Span::NONE, "binding_array");
            self.w.push("[").number(count).push("]");
        }
        self.w.push(";");
    }

    /// Writes the brackets that choose the image, or the unit of a texture and a sampler. It writes
    /// nothing unless one of the handles is an element.
    pub(super) fn pick_unit(&mut self, texture: Value, sampler: Option<Value>) {
        let module = self.module;
        let is_element = |&handle: &Value| module.as_global(handle).is_none();
        match (Some(texture).filter(is_element), sampler.filter(is_element)) {
            (None, None) => return,
            (Some(only), None) | (None, Some(only)) => {
                self.w.push("[");
                self.index_of(only);
            }
            (Some(texture), Some(sampler)) => {
                self.w.push("[uint(");
                self.index_of(texture);
                let samplers = self.elements(module.root(sampler)).unwrap_or(1);
                self.w.push(") * ").number(samplers).push("u + uint(");
                self.index_of(sampler);
                self.w.push(")");
            }
        }
        self.w.push("]");
    }

    fn index_of(&mut self, element: Value) {
        if let Op::Member { index, .. } = self.module.op(element) {
            self.w.number(index);
        } else if let Op::Index { index, .. } = self.module.op(element) {
            self.argument(index);
        } else {
            self.w.lacks(self.module.span(element), "a texture or sampler that is a parameter");
        }
    }
}
