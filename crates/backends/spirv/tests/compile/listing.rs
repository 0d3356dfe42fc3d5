//! SPIR-V assembly in a form that is short enough to review.

use std::collections::HashMap;

use chiaro_spirv_writer::Output;

/// The assembly of a module, with each simple type and constant spelled out where it is used, in
/// place of its declaration.
pub(crate) fn of(output: &Output) -> String {
    let (mut spellings, mut lines) = (HashMap::<&str, String>::new(), Vec::new());
    let assembly = output.disassemble().unwrap();
    for line in assembly.lines().filter(|line| !line.starts_with(';')) {
        let words: Vec<_> = line
            .split_whitespace()
            .map(|word| spellings.get(word).map_or(word, String::as_str))
            .collect();
        match (line.split_once(" = "), spell(words.get(2..).unwrap_or_default())) {
            (Some((id, _)), Some(spelling)) => _ = spellings.insert(id, spelling),
            _ => lines.push(words.join(" ")),
        }
    }
    lines.join("\n")
}

fn spell(instruction: &[&str]) -> Option<String> {
    Some(match instruction {
        ["OpTypeVoid"] => "void".into(),
        ["OpTypeBool"] => "bool".into(),
        ["OpTypeInt", bits, "0"] => format!("u{bits}"),
        ["OpTypeInt", bits, "1"] => format!("i{bits}"),
        ["OpTypeFloat", bits] => format!("f{bits}"),
        ["OpTypeVector", part, count] => format!("vec{count}<{part}>"),
        ["OpTypeMatrix", part, count] => format!("mat{count}<{part}>"),
        ["OpTypePointer", class, pointee] => format!("ptr<{class},{pointee}>"),
        ["OpConstantTrue", _] => "true".into(),
        ["OpConstantFalse", _] => "false".into(),
        ["OpConstant", ty, number] => format!("{number}{ty}"),
        ["OpConstantNull", ty] => format!("{ty}()"),
        ["OpConstantComposite", ty, parts @ ..] => format!("{ty}({})", parts.join(",")),
        _ => return None,
    })
}
