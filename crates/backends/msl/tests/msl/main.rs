//! WGSL in, and Metal Shading Language out.

mod cases;
mod devices;
mod extensions;
mod pipeline_state;
mod statements;
mod text;

use chiaro_ir::{Diagnostic, Module};
use chiaro_lowering::Options as Shared;
use chiaro_msl_writer::{Options, Output};
use chiaro_testing::names::assert_reserved_words_are_renamed;
use chiaro_testing::shaders::CONSTRUCTS;
use chiaro_transform::Pipeline;

fn compile(source: &str, shared: Shared, options: Options) -> Result<Output, Diagnostic> {
    compile_module(chiaro_testing::parse(source), shared, options)
}

fn compile_module(module: Module, shared: Shared, options: Options) -> Result<Output, Diagnostic> {
    let mut pipeline = Pipeline::new().with_verify(true);
    chiaro_msl_writer::compile(module, &shared, &options, &mut pipeline)
}

/// The text, followed by comments that say what the host must do.
#[track_caller]
fn show(source: &str, options: Options) -> String {
    show_with(source, Shared::default(), options)
}

#[track_caller]
fn show_with(source: &str, shared: Shared, options: Options) -> String {
    let Output { mut text, requirements, .. } = compile(source, shared, options).unwrap();
    text += &format!("// Metal {} {:?}\n", requirements.version.unwrap(), requirements.features);
    for entry in requirements.entry_points {
        text += &format!("// {} {:?}\n", entry.name, entry.compiler_arguments);
        for it in entry.resources {
            let (slot, size) = (it.slot, it.min_size);
            text += &format!("// {:?} {:?}, slot {slot:?}, size {size:?}", it.role, it.kind);
            text += &it.space.map_or(String::new(), |group| format!(", in group {group}"));
            text += &it.view_format.map_or("\n".into(), |format| format!(", as {format}\n"));
        }
    }
    text
}

#[test]
fn constructs() {
    for &(name, source) in CONSTRUCTS {
        insta::assert_snapshot!(name, show(source, Options::default()), name);
    }
}

#[test]
fn reserved_words_are_renamed() {
    let text = |module| compile_module(module, Shared::default(), Options::default()).unwrap().text;
    assert_reserved_words_are_renamed(include_str!("../../reserved.def"), text);
}
