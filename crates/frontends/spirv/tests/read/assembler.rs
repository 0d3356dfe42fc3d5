//! Enough of `spirv-as` for these tests, so that they need no other program.
//!
//! As there, an id starts with `%`. An id that the text does not define may be one of the usual types or
//! constants, such as `%v4f32`, `%u32_7`, `%f32_0.5` or `%ptr_Function_u32`, and is then declared. An id
//! that starts with a capital letter gets that as its `OpName`. A `;` starts a comment.

use std::collections::{HashMap, HashSet};

use rspirv::grammar::INSTRUCTION_TABLE;
use rspirv::spirv::{self, Op};

#[derive(Default)]
struct Assembler<'t> {
    ids: HashMap<String, u32>,
    defined: HashSet<&'t str>,
    /// The sections that come before the functions, and the functions.
    head: Vec<u32>,
    declarations: Vec<u32>,
    code: Vec<u32>,
}

pub(crate) fn assemble(text: &str) -> Vec<u8> {
    let lines = text.lines().map(|line| line.split(';').next().unwrap().trim());
    let lines: Vec<_> = lines.filter(|line| !line.is_empty()).collect();
    let defined = lines.iter().filter_map(|line| Some(line.split_once(" = ")?.0)).collect();
    let mut assembler = Assembler { defined, ..Assembler::default() };
    assembler.line("OpCapability Shader");
    assembler.line("OpMemoryModel 0 1");
    lines.into_iter().for_each(|line| assembler.line(line));
    let header = [spirv::MAGIC_NUMBER, 0x0001_0400, 0, assembler.ids.len() as u32 + 1, 0];
    let words = [&header[..], &assembler.head, &assembler.declarations, &assembler.code].concat();
    words.into_iter().flat_map(u32::to_le_bytes).collect()
}

fn string(text: &str) -> Vec<u32> {
    let mut bytes = text.replace("\\n", "\n").into_bytes();
    bytes.resize(bytes.len() / 4 * 4 + 4, 0);
    bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
}

/// The number of an enum's variant. Where a name is in several, the instruction decides.
fn enumerant(op: Op, position: usize, word: &str) -> u32 {
    macro_rules! first_of {
        ($($name:ident),*) => { None$(.or(word.parse::<spirv::$name>().ok().map(|it| it as u32)))* };
    }
    let found = match (op, position) {
        (Op::Capability, _) => first_of!(Capability),
        (Op::EntryPoint, _) => first_of!(ExecutionModel),
        (Op::ExecutionMode | Op::ExecutionModeId, _) => first_of!(ExecutionMode),
        (Op::Decorate, 1) | (Op::MemberDecorate, 2) => first_of!(Decoration),
        (Op::Decorate | Op::MemberDecorate, _) => first_of!(BuiltIn),
        (Op::TypeImage, _) => first_of!(Dim, ImageFormat),
        (Op::SpecConstantOp, _) => opcode(word).map(|op| op as u32),
        (Op::ExtInst, _) => (0..100).find(|&it| {
            spirv::GlslStd450Op::from_u32(it).is_some_and(|it| format!("{it:?}") == word)
        }),
        _ => first_of!(StorageClass, GroupOperation),
    };
    found.unwrap_or_else(|| panic!("`{word}` is no operand of `Op{op:?}`"))
}

fn opcode(name: &str) -> Option<Op> {
    INSTRUCTION_TABLE.iter().find(|inst| inst.opname == name).map(|inst| inst.opcode)
}

/// The declaration of one of the usual types or constants.
fn usual(name: &str) -> String {
    let parts: Vec<_> = name.splitn(3, '_').collect();
    match (&parts[..], name.as_bytes()) {
        (["void"], _) => "OpTypeVoid".into(),
        (["bool"], _) => "OpTypeBool".into(),
        (["true"], _) => "OpConstantTrue %bool".into(),
        (["false"], _) => "OpConstantFalse %bool".into(),
        (["sampler"], _) => "OpTypeSampler".into(),
        (["fn"], _) => "OpTypeFunction %void".into(),
        (["glsl"], _) => "OpExtInstImport \"GLSL.std.450\"".into(),
        (["ptr", class, pointee], _) => format!("OpTypePointer {class} %{pointee}"),
        (["null", _, ..], _) => format!("OpConstantNull %{}", &name[5..]),
        ([ty @ "f32", number], _) => {
            format!("OpConstant %{ty} {}", number.parse::<f32>().unwrap().to_bits())
        }
        ([ty @ ("u64" | "i64"), number], _) => format!("OpConstant %{ty} {number} 0"),
        ([ty, number], _) => format!("OpConstant %{ty} {number}"),
        (_, [b'v', width, ..]) => format!("OpTypeVector %{} {}", &name[2..], width - b'0'),
        (_, [b'm', columns, b'x', rows]) => {
            format!("OpTypeMatrix %v{}f32 {}", rows - b'0', columns - b'0')
        }
        (_, [b'f', ..]) => format!("OpTypeFloat {}", &name[1..]),
        (_, [sign @ (b'i' | b'u'), ..]) => {
            format!("OpTypeInt {} {}", &name[1..], u8::from(*sign == b'i'))
        }
        _ => panic!("nothing defines `%{name}`"),
    }
}

impl Assembler<'_> {
    fn id(&mut self, name: &str) -> u32 {
        if let Some(&known) = self.ids.get(name) {
            return known;
        }
        let id = self.ids.len() as u32 + 1;
        self.ids.insert(name.into(), id);
        if !self.defined.contains(name) {
            self.line(&format!("{name} = {}", usual(&name[1..])));
        } else if name[1..].starts_with(char::is_uppercase) {
            self.line(&format!("OpName {name} \"{}\"", name[1..].to_lowercase()));
        }
        id
    }

    fn line(&mut self, line: &str) {
        let (result, line) =
            line.split_once(" = ").map_or((None, line), |(id, rest)| (Some(id), rest));
        let (name, rest) = line.split_once(' ').unwrap_or((line, ""));
        let op = opcode(&name[2..]).unwrap_or_else(|| panic!("there is no `{name}`"));
        let mut words = Vec::new();
        for (at, piece) in rest.split('"').enumerate() {
            if at % 2 == 1 {
                words.extend(string(piece));
                continue;
            }
            for word in piece.split_whitespace() {
                let number =
                    word.strip_prefix("0x").map_or(word.parse(), |it| i64::from_str_radix(it, 16));
                words.push(match number {
                    Ok(number) => number as u32,
                    Err(_) if word.starts_with('%') => self.id(word),
                    Err(_) => enumerant(op, words.len(), word),
                });
            }
        }
        if let Some(result) = result {
            let has_type =
                format!("{:?}", INSTRUCTION_TABLE.get(op).operands[0].kind) == "IdResultType";
            words.insert(has_type.into(), self.id(result));
        }
        let is_global = op == Op::Variable && words[2] != spirv::StorageClass::Function as u32;
        #[expect(clippy::wildcard_enum_match_arm, reason = "the rest go where the text has them")]
        let section = match op {
            _ if op.is_type() || op.is_constant() || is_global => &mut self.declarations,
            Op::Function => &mut self.code,
            Op::Name | Op::ExtInstImport => &mut self.head,
            _ if self.code.is_empty() => &mut self.head,
            _ => &mut self.code,
        };
        section.push((words.len() as u32 + 1) << 16 | op as u32);
        section.extend(words);
    }
}
