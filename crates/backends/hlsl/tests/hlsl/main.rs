//! WGSL in, and HLSL out.

mod cases;
mod signatures;
mod text;

use chiaro_hlsl_writer::{Options, Output};
use chiaro_ir::Diagnostic;
use chiaro_lowering::Options as Shared;
use chiaro_testing::names::assert_reserved_words_are_renamed;
use chiaro_testing::shaders::CONSTRUCTS;
use chiaro_transform::Pipeline;

fn compile(source: &str, shared: Shared, options: Options) -> Result<Output, Diagnostic> {
    let mut pipeline = Pipeline::new().with_verify(true);
    chiaro_hlsl_writer::compile(chiaro_testing::parse(source), &shared, &options, &mut pipeline)
}

/// The text, followed by comments that say what the host must do.
#[track_caller]
fn show(source: &str, options: Options) -> String {
    let Output { mut text, requirements, .. } =
        compile(source, Shared::default(), options).unwrap();
    text +=
        &format!("// Shader model {} {:?}\n", requirements.version.unwrap(), requirements.features);
    for entry in requirements.entry_points {
        text += &format!("// {}: dxc {}\n", entry.name, entry.compiler_arguments.join(" "));
        for it in entry.resources {
            text += &format!("// {:?} {:?} at {}\n", it.role, it.kind, it.place().unwrap());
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
    let (shared, options) = (Shared::default(), Options::default());
    assert_reserved_words_are_renamed(include_str!("../../reserved.def"), |module| {
        chiaro_hlsl_writer::compile(module, &shared, &options, &mut Pipeline::new()).unwrap().text
    });
}
