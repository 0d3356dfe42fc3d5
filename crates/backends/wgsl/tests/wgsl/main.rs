//! WGSL in, and WGSL out.

mod cases;
mod dialect;
mod rules;
mod text;

use chiaro_ir::{Diagnostic, Module};
use chiaro_lowering::Options as Shared;
use chiaro_testing::names::assert_reserved_words_are_renamed;
use chiaro_testing::shaders::CONSTRUCTS;
use chiaro_transform::Pipeline;
use chiaro_wgsl_writer::{Options, Output};

fn compile(source: &str, shared: Shared, options: Options) -> Result<Output, Diagnostic> {
    compile_module(chiaro_testing::parse(source), shared, options)
}

fn compile_module(module: Module, shared: Shared, options: Options) -> Result<Output, Diagnostic> {
    let mut pipeline = Pipeline::new().with_verify(true);
    chiaro_wgsl_writer::compile(module, &shared, &options, &mut pipeline)
}

/// The text, followed by comments that say what the host must do.
#[track_caller]
fn show(source: &str, options: Options) -> String {
    let Output { text, requirements, .. } = compile(source, Shared::default(), options).unwrap();
    chiaro_testing::parse(&text);
    format!("{text}// {:?} {:?}\n", requirements.extensions, requirements.features)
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
    assert_reserved_words_are_renamed(include_str!("../../../../frontends/wgsl/words.def"), text);
}
