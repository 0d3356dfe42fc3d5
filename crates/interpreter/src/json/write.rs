//! From bytes to JSON.

use chiaro_ir::{Diagnostic, Global, Module, Type};

use super::{Form, numbers};
use crate::error::Result;
use crate::layout;

/// How many numbers of a list share a line.
const PER_LINE: usize = 8;

/// The value that these bytes give a variable, as indented JSON that ends in a line break.
///
/// A runtime-sized array takes all whole elements that the bytes hold.
pub fn from_bytes(module: &Module, variable: Global, bytes: &[u8]) -> Result<String> {
    let ty = module.global_type(variable).pointee();
    let (needed, given) = (module.types.size(ty) as usize, bytes.len());
    if given < needed {
        let name = module.global_name(variable);
        return Err(Diagnostic::error(format!(
            "`{name}` needs at least {needed} bytes, but was given {given}"
        )));
    }
    let mut writer = Writer { module, text: String::new(), depth: 0 };
    writer.value(ty, bytes)?;
    Ok(writer.text + "\n")
}

struct Writer<'m> {
    module: &'m Module,
    text: String,
    depth: usize,
}

impl Writer<'_> {
    fn value(&mut self, ty: Type, bytes: &[u8]) -> Result<()> {
        let module = self.module;
        let from = |offset: usize| bytes.get(offset..).unwrap_or_default();
        match Form::of(&module.types, ty)? {
            Form::Scalar(scalar) => {
                self.text += &numbers::spell(scalar, layout::read_bits(bytes, scalar, 0));
                Ok(())
            }
            Form::List(list) => {
                let count = list.length.unwrap_or(bytes.len() / list.stride);
                let is_flat = matches!(Form::of(&module.types, list.element)?, Form::Scalar(_));
                let per_line = if is_flat { PER_LINE } else { 1 };
                self.items(['[', ']'], count, per_line, |this, at| {
                    this.value(list.element, from(at * list.stride))
                })
            }
            Form::Object(members) => self.items(['{', '}'], members.len(), 1, |this, at| {
                let member = &members[at];
                let key = serde_json::Value::from(&module.names[member.name]);
                this.text += &format!("{key}: ");
                this.value(member.ty, from(member.offset as usize))
            }),
        }
    }

    /// Writes `count` items between two brackets. A few numbers stay on the line of the brackets.
    fn items(
        &mut self,
        [open, close]: [char; 2],
        count: usize,
        per_line: usize,
        mut item: impl FnMut(&mut Self, usize) -> Result<()>,
    ) -> Result<()> {
        let has_lines = per_line == 1 || count > per_line;
        self.text.push(open);
        self.depth += 1;
        for at in 0..count {
            self.text.extend((at > 0).then_some(','));
            if has_lines && at % per_line == 0 {
                self.break_line();
            } else if at > 0 {
                self.text.push(' ');
            }
            item(self, at)?;
        }
        self.depth -= 1;
        if has_lines {
            self.break_line();
        }
        self.text.push(close);
        Ok(())
    }

    fn break_line(&mut self) {
        self.text.push('\n');
        self.text.extend(std::iter::repeat_n("  ", self.depth));
    }
}
