//! Puts the names and texts of the user's files into a binary, in place of those of the copies.

use std::collections::HashMap;

use spirv::Op;

use crate::copies;
use crate::files::Files;

const HEADER_WORDS: usize = 5;
/// The most bytes of text that fit any of the instructions here, whose lengths have 16 bits.
const MOST_TEXT: usize = 4 * (u16::MAX as usize - 5);

const STRING: u32 = Op::String as u32;
const SOURCE: u32 = Op::Source as u32;
const SOURCE_CONTINUED: u32 = Op::SourceContinued as u32;

/// Returns `None` for a damaged binary, which is left for the SPIR-V reader to explain.
pub(crate) fn restore(binary: &[u8], files: &Files) -> Option<Vec<u8>> {
    let (words, []) = binary.as_chunks() else { return None };
    let words: Vec<_> = words.iter().map(|&word| u32::from_ne_bytes(word)).collect();
    let (header, mut rest) = words.split_at_checked(HEADER_WORDS)?;
    if header[0] != spirv::MAGIC_NUMBER {
        return None;
    }
    let (mut out, mut file_of, mut is_replaced) = (header.to_vec(), HashMap::new(), false);
    while let Some(first) = rest.first() {
        let (instruction, after) = rest.split_at_checked((first >> 16) as usize)?;
        rest = after;
        match (first & 0xffff, instruction.get(1..)?) {
            (STRING, &[id, ref text @ ..])
                if let Some(file) = copy_named(text).and_then(|at| files.all.get(at)) =>
            {
                file_of.insert(id, file);
                push(&mut out, STRING, &[id], &file.name.replace('\0', ""));
            }
            (SOURCE, &[language, version, id, ..]) if let Some(file) = file_of.get(&id) => {
                let mut text = push(&mut out, SOURCE, &[language, version, id], &file.text);
                while !text.is_empty() {
                    text = push(&mut out, SOURCE_CONTINUED, &[], text);
                }
                is_replaced = true;
            }
            (SOURCE_CONTINUED, _) if is_replaced => {}
            _ => {
                out.extend(instruction);
                is_replaced = false;
            }
        }
    }
    Some(out.into_iter().flat_map(u32::to_ne_bytes).collect())
}

/// The index of the file whose copy a string literal names.
fn copy_named(literal: &[u32]) -> Option<usize> {
    let bytes = literal.iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0);
    copies::index_of(&String::from_utf8_lossy(&bytes.collect::<Vec<_>>()))
}

/// Adds an instruction that ends with as much of `text` as fits. Returns the rest of the text.
fn push<'t>(out: &mut Vec<u32>, opcode: u32, operands: &[u32], text: &'t str) -> &'t str {
    let (text, rest) = text.split_at(text.floor_char_boundary(MOST_TEXT));
    let mut bytes = text.as_bytes().to_vec();
    bytes.resize(text.len() / 4 * 4 + 4, 0);
    out.push(((1 + operands.len() + bytes.len() / 4) as u32) << 16 | opcode);
    out.extend(operands);
    out.extend(bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)));
    rest
}
