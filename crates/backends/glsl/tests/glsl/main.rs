//! WGSL in, and GLSL out.

mod cases;
mod desktop;
mod extensions;
mod flat;
mod sizes;
mod text;
mod webgl;

use chiaro_glsl_writer::{Options, Output};
use chiaro_ir::{Diagnostic, Module};
use chiaro_lowering::Options as Shared;
use chiaro_testing::names::assert_reserved_words_are_renamed;
use chiaro_testing::shaders::CONSTRUCTS;
use chiaro_transform::Pipeline;

fn compile(source: &str, shared: Shared, options: Options) -> Result<Output, Diagnostic> {
    compile_module(chiaro_testing::parse(source), shared, options)
}

fn compile_module(module: Module, shared: Shared, options: Options) -> Result<Output, Diagnostic> {
    let mut pipeline = Pipeline::new().with_verify(true);
    chiaro_glsl_writer::compile(module, &shared, &options, &mut pipeline)
}

/// The text, followed by comments that say what the host must do.
#[track_caller]
fn show(source: &str, options: Options) -> String {
    show_entry(source, Shared::default(), options)
}

/// As [`show`], with the options that choose an entry point.
#[track_caller]
fn show_entry(source: &str, shared: Shared, options: Options) -> String {
    let Output { mut text, requirements, .. } = compile(source, shared, options).unwrap();
    assert!(text.starts_with(&format!("#version {}\n", requirements.version.unwrap())));
    assert!(requirements.extensions.iter().all(|name| text.contains(name)));
    let entry = &requirements.entry_points[0];
    let switches =
        [(entry.reverse_winding, "reverse winding"), (entry.clip_control, "clip control")];
    let switches = switches.iter().filter_map(|&(is_on, name)| is_on.then_some(name));
    text +=
        &format!("// {} {:?}\n", entry.name, Vec::from_iter(switches.chain(requirements.features)));
    for it in &entry.resources {
        let (slot, size) = (it.slot, it.min_size);
        assert_eq!(it.space, None);
        text += &format!("// {:?} {:?}, slot {slot:?}, size {size:?}\n", it.role, it.kind);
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
