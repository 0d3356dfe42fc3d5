//! The reader, on assembly and on what the SPIR-V back end writes.

mod assembler;
mod cases;
mod damage;
mod limits;
mod options;
mod refusals;
mod round_trips;

use chiaro_ir::Module;
use chiaro_spirv_reader::{Error, Options, Parsed};
use chiaro_transform::Pipeline;

/// What a compute shader starts with: `%Words`, a buffer of 64 integers at binding 0.
const COMPUTE: &str = r#"
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 1 1 1
OpDecorate %all ArrayStride 4
OpMemberDecorate %block 0 Offset 0
OpMemberName %block 0 "at"
OpDecorate %Words DescriptorSet 0
OpDecorate %Words Binding 0
%all = OpTypeArray %u32 %u32_64
%block = OpTypeStruct %all
%Words = OpVariable %ptr_StorageBuffer_block StorageBuffer
"#;

/// The binary of some assembly. One with no entry point gets [`COMPUTE`].
///
/// Three short forms keep the cases readable: `Main` opens `%main`, `%x = Get 3` loads a word of the
/// buffer, and `Put 3 %x` stores one.
fn binary(text: &str) -> Vec<u8> {
    let mut full = if text.contains("OpEntryPoint") { String::new() } else { COMPUTE.to_owned() };
    for (at, line) in text.lines().enumerate() {
        let word = |index| {
            format!("%word{at} = OpAccessChain %ptr_StorageBuffer_u32 %Words %u32_0 %u32_{index}")
        };
        full += &match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["Main"] => "%main = OpFunction %void 0 %fn\n%start = OpLabel".into(),
            [id, "=", "Get", index] => format!("{}\n{id} = OpLoad %u32 %word{at}", word(index)),
            ["Put", index, id] => format!("{}\nOpStore %word{at} {id}", word(index)),
            _ => line.into(),
        };
        full.push('\n');
    }
    assembler::assemble(&full)
}

fn read_with(text: &str, options: &Options) -> Result<Parsed, Error> {
    chiaro_spirv_reader::read(&binary(text), options)
}

#[track_caller]
fn read(text: &str) -> Parsed {
    read_with(text, &Options::default()).unwrap_or_else(|error| panic!("{error:?}"))
}

/// The module as WGSL, which the front end has accepted.
#[track_caller]
fn wgsl(module: Module) -> String {
    let (shared, options) = Default::default();
    let text =
        chiaro_wgsl_writer::compile(module, &shared, &options, &mut Pipeline::new()).unwrap().text;
    let is_standard = chiaro_wgsl_reader::parse(&text).is_ok();
    let text = if is_standard { text } else { format!("// dialect: wgpu\n{text}") };
    chiaro_testing::parse(&text);
    text
}
