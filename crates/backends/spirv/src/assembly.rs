//! SPIR-V as the text that `spirv-as` turns into the same words.
//!
//! rspirv writes the text, but it spells strings as Rust does, `f16` constants as if they were
//! `f32`, and the cases of a `switch` without their sign. Those operands are spelled here.

use chiaro_ir::{Diagnostic, Literal, Scalar};
use rspirv::binary::Disassemble;
use rspirv::dr::{self, Operand};
use rustc_hash::FxHashSet;
use spirv::Op;

pub(crate) fn disassemble(words: &[u32]) -> Result<String, Diagnostic> {
    let mut module = dr::load_words(words)
        .map_err(|error| Diagnostic::error(format!("cannot disassemble this SPIR-V: {error}")))?;
    let spellings = take_spellings(&mut module);
    let mut text = String::new();
    // Every second piece lies between quotes.
    for (at, piece) in module.disassemble().split('"').enumerate() {
        match piece.parse().ok().and_then(|index: usize| spellings.get(index)) {
            _ if at % 2 == 0 => text += piece,
            Some(spelling) => text += spelling,
            None => text += &quoted(piece),
        }
    }
    Ok(text + "\n")
}

/// Replaces each operand that rspirv would misspell by a string that holds a number. Returns the
/// right spelling for each number.
fn take_spellings(module: &mut dr::Module) -> Vec<String> {
    let type_id = |op, operands: &[u32]| {
        let operands: Vec<_> = operands.iter().copied().map(Operand::LiteralBit32).collect();
        let mut types = module.types_global_values.iter();
        types.find(|inst| inst.class.opcode == op && inst.operands == operands)?.result_id
    };
    let (half, int) = (type_id(Op::TypeFloat, &[16]), type_id(Op::TypeInt, &[32, 1]));
    let signed = module.all_inst_iter().filter(|inst| int.is_some() && inst.result_type == int);
    let signed: FxHashSet<_> = signed.filter_map(|inst| inst.result_id).collect();

    let mut spellings = Vec::new();
    // rspirv needs the name of an imported set to name its instructions.
    for inst in module.all_inst_iter_mut().filter(|inst| inst.class.opcode != Op::ExtInstImport) {
        let is_half = inst.class.opcode == Op::Constant && inst.result_type == half;
        let is_signed = inst.class.opcode == Op::Switch
            && matches!(inst.operands.first(), Some(Operand::IdRef(id)) if signed.contains(id));
        for operand in &mut inst.operands {
            #[expect(clippy::wildcard_enum_match_arm, reason = "rspirv spells the others rightly")]
            let spelling = match *operand {
                Operand::LiteralString(ref text) => quoted(text),
                Operand::LiteralBit32(bits) if is_half => {
                    Literal::from_bits(Scalar::F16, bits.into()).to_f64().to_string()
                }
                Operand::LiteralBit32(bits) if is_signed => bits.cast_signed().to_string(),
                _ => continue,
            };
            *operand = Operand::LiteralString(spellings.len().to_string());
            spellings.push(spelling);
        }
    }
    spellings
}

/// In SPIR-V assembly a backslash only quotes the next character, and a string may span lines.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}
