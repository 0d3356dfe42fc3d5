//! Constants.
//!
//! LLVM's text has no name for a constant value, so each use spells it out. A large one is
//! therefore the result of a function. Unlike a global, that leaves no data for the driver to
//! upload.

use std::collections::BTreeSet;

use chiaro_ir::{Constant, Literal, Value};

use super::Printer;
use super::code::{Operand, float, int, join};

/// The bytes of the largest constant that is spelled out where it is used.
const MAX_SPELLED_OUT: u32 = 256;

#[derive(Default)]
pub(super) struct LargeConstants {
    called: BTreeSet<Value>,
    /// Those whose function is still to be written.
    undefined: Vec<Value>,
}

fn function_name(constant: Value) -> String {
    format!("@constant.value{}", constant.index())
}

fn scalar(literal: Literal) -> Operand {
    match literal {
        Literal::Bool(_) | Literal::I32(_) | Literal::U32(_) => int(literal.to_bits() as u32),
        Literal::F32(number) => float(number),
        Literal::F16(_) => Operand::new("half", format!("0xH{:04X}", literal.to_bits())),
        // No valid module has an abstract type, and `lower` refuses the others.
        Literal::AbstractInt(_)
        | Literal::AbstractFloat(_)
        | Literal::I16(_)
        | Literal::U16(_)
        | Literal::I64(_)
        | Literal::U64(_)
        | Literal::F64(_) => int(0),
    }
}

impl Printer<'_> {
    pub(super) fn constant(&mut self, value: Value) -> Operand {
        if !self.is_large(value) {
            return self.spell_out(value);
        }
        if self.large_constants.called.insert(value) {
            self.large_constants.undefined.push(value);
        }
        let ty = self.ty(self.module.type_of(value));
        self.code.emit(&ty, format_args!("call {ty} {}()", function_name(value)))
    }

    pub(super) fn define_large_constants(&mut self) {
        while let Some(value) = self.large_constants.undefined.pop() {
            self.code.start_function();
            let result = self.spell_out(value);
            self.code.end_block(format_args!("ret {result}"));
            let name = function_name(value);
            self.code.finish_function(format_args!("internal {} {name}() #1", result.ty));
        }
    }

    fn is_large(&self, value: Value) -> bool {
        let module = self.module;
        matches!(module.as_constant(value), Some(Constant::Splat(_) | Constant::Composite(_)))
            && module.types.size(module.type_of(value)) > MAX_SPELLED_OUT
    }

    fn spell_out(&mut self, value: Value) -> Operand {
        let (module, ty) = (self.module, self.module.type_of(value));
        if let Some(literal) = module.literal(value) {
            return scalar(literal);
        }
        let parts = match module.as_constant(value) {
            Some(Constant::Splat(part)) => {
                vec![part; module.types.part_count(ty).unwrap_or(0) as usize]
            }
            Some(Constant::Composite(parts)) => module.list(parts).to_vec(),
            Some(Constant::Zero | Constant::Scalar(_)) | None => {
                return Operand::new(self.ty(ty), "zeroinitializer");
            }
        };
        let operands: Vec<_> = parts.iter().map(|&part| self.constant(part)).collect();
        let ty = self.ty(ty);
        if parts.iter().any(|&part| self.is_large(part)) {
            return self.code.aggregate(&ty, &operands);
        }
        let (open, close) = match ty.as_bytes()[0] {
            b'<' => ("<", ">"),
            b'[' => ("[", "]"),
            _ => ("{ ", " }"),
        };
        Operand::new(ty, format!("{open}{}{close}", join(&operands)))
    }
}
