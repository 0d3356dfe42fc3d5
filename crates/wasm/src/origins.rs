//! Which line of the source each line of an output comes from.
//!
//! Every printer can mark its code with source lines, as debuggers need. So the shader is compiled once
//! more with those marks, and they are read back. The code that the caller gets is never derived from that.

use std::collections::HashMap;

use chiaro::{Options, Source, Target};
use serde::Serialize;

use crate::Outcome;
use crate::compile::text_of;
use crate::input::Input;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Origin {
    output_line: usize,
    file: String,
    line: u32,
}

/// A file's number, and a line in it.
type Mark = (usize, u32);

/// The origins of `text`, which is the shader's code under these options.
pub(crate) fn find(
    input: &Input,
    target: Target,
    options: &Options,
    text: &str,
) -> Outcome<Vec<Origin>> {
    let files = input.files.files();
    if input.files.end() == 0 {
        return Ok(Vec::new());
    }
    let outline = Some(outline(&input.files));
    let mut options = options.clone().with_source(outline.clone());
    (options.wgsl.line_comments, options.amdgpu.line_comments) = (outline.clone(), outline);
    let output = input.shader.compile(target, &options).map_err(|error| input.refusal(error))?;
    let marks = marks(&text_of(&output, input)?, target);

    // SPIR-V with marks starts with more declarations, so the two texts are lined up at their ends.
    // `text` has marks of its own if the caller has asked for `debug`.
    let lines: Vec<_> = (1..).zip(text.lines()).filter(|(_, line)| mark(line).is_none()).collect();
    let origins = lines.iter().rev().zip(marks.iter().rev()).filter_map(|(at, mark)| {
        let (file, line) = (*mark)?;
        Some(Origin { output_line: at.0, file: files.get(file)?.name().into(), line })
    });
    let mut origins: Vec<_> = origins.collect();
    origins.reverse();
    Ok(origins)
}

/// The files with their numbers as names, and with spaces for all but the line breaks that editors know.
/// Every span still fits, and nothing that the user has written can look like a mark.
fn outline(source: &Source) -> Source {
    let blank = |text: &str| -> String {
        text.bytes().map(|byte| if b"\r\n".contains(&byte) { byte.into() } else { ' ' }).collect()
    };
    let mut outline = Source::new("0", &blank(source.text()));
    for (number, file) in source.files().iter().enumerate().skip(1) {
        outline.push(number.to_string().into(), blank(file.text()).into());
    }
    outline
}

/// For each line of the text that is no mark, the mark that applies to it.
fn marks(text: &str, target: Target) -> Vec<Option<Mark>> {
    let strings: HashMap<_, _> =
        text.lines().filter_map(|it| it.split_once(" = OpString ")).collect();
    let (mut marks, mut current) = (Vec::new(), None);
    for line in text.lines() {
        if let Some((file, number)) = mark(line) {
            let file = strings.get(file).unwrap_or(&file).trim_matches('"');
            current = file.parse().ok().zip(number.parse().ok());
            continue;
        }
        // In an assembly language a mark holds to the end of its block. Elsewhere it is for one statement.
        let is_assembly = matches!(target, Target::Spirv | Target::Amdgpu);
        let ends_block = line.ends_with("= OpLabel") || line == "OpFunctionEnd" || line == "}";
        if is_assembly && (ends_block || line.ends_with(':')) {
            current = None;
        }
        marks.push(if is_assembly { current } else { current.take() });
    }
    marks
}

/// The file and the line that a mark names, if this is one. GLSL leaves out the file if there is only one.
fn mark(line: &str) -> Option<(&str, &str)> {
    let mut words = line.trim_start_matches([' ', '/', ';']).split(' ');
    match (words.next()?, words.next()?, words.next()) {
        ("#line", line, file) => Some((file.unwrap_or("0"), line)),
        ("OpLine", file, Some(line)) => Some((file, line)),
        _ => None,
    }
}
