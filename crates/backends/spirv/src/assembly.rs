//! SPIR-V as the text that `spirv-as` turns into the same words.
//!
//! rspirv writes the text, but it spells strings as Rust does, `f16` constants as if they were
//! `f32`, specialisation constants as their bits, and the cases of a `switch` without their sign.
//! Those operands are spelled here.

use chiaro_ir::{Diagnostic, Literal, Scalar};
use rspirv::binary::Disassemble;
use rspirv::dr::{self, Operand};
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::Op;

use crate::requirements::HEADER_WORDS;

pub(crate) fn disassemble(words: &[u32]) -> Result<String, Diagnostic> {
    let mut module = load(words)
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

/// rspirv cannot load `OpExecutionModeId`, so that is disguised as `OpExecutionMode` meanwhile.
fn load(words: &[u32]) -> Result<dr::Module, rspirv::binary::ParseState> {
    let (mut words, mut at) = (words.to_vec(), HEADER_WORDS);
    while let Some(first) = words.get_mut(at) {
        if *first & 0xffff == Op::ExecutionModeId as u32 {
            *first = *first & !0xffff | Op::ExecutionMode as u32;
        }
        at += (*first as usize >> 16).max(1);
    }
    let mut module = dr::load_words(words)?;
    for mode in &mut module.execution_modes {
        if let [_, _, Operand::IdRef(_), ..] = mode.operands[..] {
            *mode = dr::Instruction::new(Op::ExecutionModeId, None, None, mode.operands.clone());
        }
    }
    Ok(module)
}

/// The scalar that an instruction declares, if it is a float or a signed integer.
fn declared_scalar(inst: &dr::Instruction) -> Option<Scalar> {
    use Operand::LiteralBit32 as Word;
    Some(match (inst.class.opcode, &inst.operands[..]) {
        (Op::TypeFloat, [Word(16)]) => Scalar::F16,
        (Op::TypeFloat, [Word(32)]) => Scalar::F32,
        (Op::TypeFloat, [Word(64)]) => Scalar::F64,
        (Op::TypeInt, [Word(16), Word(1)]) => Scalar::I16,
        (Op::TypeInt, [Word(32), Word(1)]) => Scalar::I32,
        (Op::TypeInt, [Word(64), Word(1)]) => Scalar::I64,
        _ => return None,
    })
}

fn number(scalar: Scalar, bits: u64) -> String {
    let literal = Literal::from_bits(scalar, bits);
    literal.as_integer().map_or_else(|| literal.to_f64().to_string(), |it| it.to_string())
}

/// Replaces each operand that rspirv would misspell by a string that holds a number. Returns the
/// right spelling for each number.
fn take_spellings(module: &mut dr::Module) -> Vec<String> {
    let types = module.types_global_values.iter();
    let scalars: FxHashMap<_, _> =
        types.filter_map(|inst| inst.result_id.zip(declared_scalar(inst))).collect();
    let scalar_of = |inst: &dr::Instruction| scalars.get(&inst.result_type?).copied();
    let signed = module.all_inst_iter().filter(|inst| scalar_of(inst) == Some(Scalar::I32));
    let signed: FxHashSet<_> = signed.filter_map(|inst| inst.result_id).collect();

    let mut spellings = Vec::new();
    // rspirv needs the name of an imported set to name its instructions.
    for inst in module.all_inst_iter_mut().filter(|inst| inst.class.opcode != Op::ExtInstImport) {
        let misspelled = scalar_of(inst).filter(|&scalar| {
            inst.class.opcode == Op::SpecConstant
                || (inst.class.opcode == Op::Constant && scalar == Scalar::F16)
        });
        let is_signed = inst.class.opcode == Op::Switch
            && matches!(inst.operands.first(), Some(Operand::IdRef(id)) if signed.contains(id));
        for operand in &mut inst.operands {
            #[expect(clippy::wildcard_enum_match_arm, reason = "rspirv spells the others rightly")]
            let spelling = match *operand {
                Operand::LiteralString(ref text) => quoted(text),
                Operand::LiteralBit32(bits) if let Some(scalar) = misspelled => {
                    number(scalar, bits.into())
                }
                Operand::LiteralBit64(bits) if let Some(scalar) = misspelled => {
                    number(scalar, bits)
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
