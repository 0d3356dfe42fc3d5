//! Runs the cases in the `.txt` files beside this one, and snapshots their results.
//!
//! A case is one line: any statements, and then an expression. It runs in a compute shader that has
//! the declarations of `prelude.wgsl`, with `i` as the index of the invocation. The snapshot has the
//! value that each invocation gets, and the error of a strict run if there is one.

use chiaro_interpreter::{
    AddressMode, Compare, Filter, Image, Options, Program, Resources, Sampler, show,
};
use chiaro_ir::{Binding, Module, Op, TexelFormat, Type};

use crate::host::parse;

const RESULTS: Binding = Binding::new(2, 0);

/// The shader for a case, and the type of its results.
fn shader(case: &str, invocations: u32) -> (Module, Type) {
    let (statements, expression) = case.rsplit_once(';').unwrap_or(("", case));
    let with = |sink: &str, declaration: &str| {
        parse(&format!(
            "{} {declaration} @compute @workgroup_size({invocations})
            fn main(@builtin(local_invocation_index) i: u32) {{
                {statements}; let result = {expression}; {sink} = result;
            }}",
            include_str!("prelude.wgsl")
        ))
    };
    // A first compile finds the type of the expression.
    let probe = with("_", "");
    let last = probe.last(probe[probe.find_entry_point("main").unwrap()].body).unwrap();
    let Op::Use(result) = probe.op(last) else { panic!("{case}") };
    let ty = probe.type_name(probe.type_of(result));
    let buffer =
        format!("@group(2) @binding(0) var<storage, read_write> out: array<{ty}, {invocations}>;");
    let module = with("out[i]", &buffer);
    let out = module.globals().find(|&global| module[global].binding == Some(RESULTS)).unwrap();
    let ty = module.global_type(out).pointee();
    (module, ty)
}

/// An image of `r32float` texels that count up from 0 in the first level, from 100 in the second,
/// and so on.
fn counting(size: [u32; 3], samples: u32, texels: &[u16]) -> Image {
    let level = |(level, &count)| {
        (0..count).flat_map(|at| f32::from(100 * level + at).to_le_bytes()).collect()
    };
    let mut image = Image::new(TexelFormat::R32Float, size, Vec::new());
    image.samples = samples;
    image.levels = (0u16..).zip(texels).map(level).collect();
    image
}

/// What the bindings of `prelude.wgsl` hold.
fn resources() -> Resources {
    let mut resources = Resources::default();
    let words = (0..16u32).flat_map(u32::to_le_bytes).collect::<Vec<_>>();
    resources.buffers.extend((0..3).map(|at| (Binding::new(3, at), words.clone())));
    resources.immediate = words;
    let images = [
        counting([4, 2, 1], 1, &[8, 2, 1]),
        counting([2, 2, 3], 1, &[12, 3]),
        counting([2, 2, 2], 1, &[8, 1]),
        counting([2, 2, 12], 1, &[48, 12]),
        counting([2, 1, 1], 4, &[8]),
        counting([4, 2, 1], 1, &[8]),
        Image::new(TexelFormat::Rgba8Snorm, [2, 1, 1], vec![0; 8]),
    ];
    resources.textures.extend((0..).map(|at| Binding::new(0, at)).zip(images));
    let mut comparing = Sampler::new(Filter::Linear, AddressMode::ClampToEdge);
    comparing.compare = Compare::LessEqual;
    let samplers = [
        Sampler::default(),
        Sampler::new(Filter::Linear, AddressMode::Repeat),
        Sampler::new(Filter::Nearest, AddressMode::MirrorRepeat),
        comparing,
    ];
    resources.samplers.extend((0..).map(|at| Binding::new(1, at)).zip(samplers));
    resources
}

fn run(case: &str, invocations: u32) -> String {
    let (module, ty) = shader(case, invocations);
    let dispatch = |options: Options| {
        let program = Program::new(&module, None, &options.with_subgroup_size(4))?;
        let mut resources = resources();
        resources.buffers.insert(RESULTS, vec![0; program.size_of(ty)?]);
        program.dispatch(&mut resources, [1; 3])?;
        Ok::<_, chiaro_ir::Diagnostic>(show(&module, ty, &resources.buffers[&RESULTS]))
    };
    let values = dispatch(Options::default()).unwrap_or_else(|error| panic!("{case}: {error}"));
    match dispatch(Options::strict()) {
        Ok(same) => {
            assert_eq!(same, values);
            format!("{case}\n  => {values}\n")
        }
        Err(error) => format!("{case}\n  => {values}\n  {}\n", error.message()),
    }
}

fn check(name: &str, file: &str, invocations: u32) {
    let is_case = |line: &&str| !line.is_empty() && !line.starts_with("//");
    let text: String = file.lines().filter(is_case).map(|case| run(case, invocations)).collect();
    insta::with_settings!({ omit_expression => true }, { insta::assert_snapshot!(name, text) });
}

#[test]
fn instructions() {
    check("instructions", include_str!("instructions.txt"), 1);
}

#[test]
fn textures() {
    check("textures", include_str!("textures.txt"), 1);
}

#[test]
fn two_subgroups_of_four() {
    check("workgroup", include_str!("workgroup.txt"), 8);
}
