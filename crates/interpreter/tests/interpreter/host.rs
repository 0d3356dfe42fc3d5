//! What the host gives a program, what it gets back, and what is refused.

use chiaro_interpreter::{
    Compare, Hazard, Image, Options, Program, Resources, Sampler, Slots, show,
};
use chiaro_ir::Literal::{F32, I32, U32};
use chiaro_ir::{Binding, BuiltinValue, Module, Slot, TexelFormat};

const FIRST: Binding = Binding::new(0, 0);
const OUT: &str = "@group(0) @binding(0) var<storage, read_write> out: array<u32>;";

pub(crate) fn parse(source: &str) -> Module {
    chiaro_wgsl_reader::parse(source).unwrap_or_else(|errors| panic!("{source}: {errors:?}")).module
}

fn with_words(count: usize) -> Resources {
    let mut resources = Resources::default();
    resources.buffers.insert(FIRST, vec![0; 4 * count]);
    resources
}

fn words(resources: &Resources) -> Vec<u32> {
    resources.buffers[&FIRST].as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
}

/// The 16 words of `out` after a dispatch, or the message of the error.
fn dispatch(source: &str, options: &Options, workgroups: [u32; 3]) -> Result<Vec<u32>, String> {
    let (module, mut resources) = (parse(&format!("{source} {OUT}")), with_words(16));
    Program::new(&module, None, options)
        .and_then(|program| program.dispatch(&mut resources, workgroups))
        .map(|()| words(&resources))
        .map_err(|error| error.message().to_owned())
}

#[test]
fn each_invocation_has_its_ids() {
    let source = "enable subgroups; @compute @workgroup_size(2, 3, 2) fn main(
        @builtin(global_invocation_id) global: vec3u, @builtin(global_invocation_index) index: u32,
        @builtin(local_invocation_id) local: vec3u, @builtin(local_invocation_index) local_index: u32,
        @builtin(workgroup_id) group: vec3u, @builtin(workgroup_index) group_index: u32,
        @builtin(num_workgroups) groups: vec3u, @builtin(num_subgroups) subgroups: u32,
        @builtin(subgroup_id) subgroup: u32, @builtin(subgroup_invocation_id) lane: u32,
        @builtin(subgroup_size) width: u32,
    ) {
        out[11]++;
        if any(global != vec3(3, 4, 3)) { return; }
        let digits = vec3u(100, 10, 1);
        let ids = array(
            index, dot(local, digits), local_index, dot(group, digits), group_index,
            dot(groups, digits), subgroups, subgroup, lane, width,
        );
        for (var at = 0; at < 10; at++) { out[at] = ids[at]; }
    }";
    let out = dispatch(source, &Options::default().with_subgroup_size(8), [3, 2, 2]).unwrap();
    assert_eq!(out[..12], [135, 111, 9, 111, 10, 322, 2, 1, 1, 8, 0, 144]);
    assert_eq!(dispatch(source, &Options::default(), [0, 1, u32::MAX]).unwrap(), [0; 16]);
}

#[test]
fn overrides_are_given_by_name_or_id() {
    let source = "@id(3) override a = 1u; override b = a * 2; override c = a > 4 && b > 4;
        override unused: u32;
        @compute @workgroup_size(b) fn main() { out[0] += a; out[1] = u32(c); }";
    let run = |options: Options| dispatch(source, &options, [1; 3]).map(|out| [out[0], out[1]]);
    let given = |name, value| run(Options::default().with_override(name, value));
    assert_eq!(run(Options::default()), Ok([2, 0]));
    assert_eq!(given("3", 5.0), Ok([50, 1]));
    assert_eq!(given("b", 7.0), Ok([7, 0]));
    assert_eq!(given("a", -1.0).unwrap_err(), "the override `a` is a `u32`, which cannot hold -1");
}

#[test]
fn hazards_are_reported_one_by_one() {
    let source = "@compute @workgroup_size(1) fn main() { out[0] = 1 / out[1]; }";
    let runs = |options: Options| dispatch(source, &options, [1; 3]).is_ok();
    assert!(runs(Options::strict().allowing(Hazard::Division)));
    assert!(runs(Options::default().reporting(Hazard::Shift)));
    assert!(!runs(Options::default().reporting(Hazard::Division)));
}

#[test]
fn what_cannot_run_is_refused() {
    let main = |body: &str| format!("@compute @workgroup_size(1) fn main() {{ {body} }}");
    let using = |declaration: &str| format!("{declaration}; {}", main("let a = &it;"));
    let bound = |declaration: &str| format!("@group(0) @binding(1) {declaration}");
    let sources = [
        String::new(),
        main("") + "@fragment fn other() {}",
        "@fragment fn main() {}".into(),
        "override n: u32; @compute @workgroup_size(n) fn main() {}".into(),
        "@compute @workgroup_size(129, 128) fn main() {}".into(),
        "@compute @workgroup_size(101) fn main() {}".into(),
        "enable subgroup_size_control; @compute @workgroup_size(2) @subgroup_size(2) fn main() {}"
            .into(),
        main("while true {}"),
        using(&bound("var<uniform> it: u32")),
        bound("var it: texture_2d<f32>;") + &main("_ = it;"),
        bound("var it: sampler;") + &main("_ = it;"),
        using("@group(0) @binding(0) var<storage> it: array<u32, 17>"),
        using("var<immediate> it: u32"),
        using("var<workgroup> it: array<u32, (1 << 26) + 1>"),
    ];
    let options = Options::default().with_step_limit(100);
    let errors = sources.map(|source| dispatch(&source, &options, [1; 3]).expect_err(&source));
    insta::assert_snapshot!(errors.join("\n"));

    let module = parse(&main(""));
    let error = Program::new(&module, Some("other"), &options).unwrap_err();
    assert_eq!(error.help(), Some("its entry points are: main"));
    let program = Program::new(&module, Some("main"), &options).unwrap();
    assert_eq!(module.function_name(program.entry_point()), "main");
    let error = program.invoke(&mut Resources::default(), &Slots::new()).unwrap_err();
    assert_eq!(error.message(), "`main` is a compute shader");
}

#[test]
fn inputs_are_converted_and_outputs_are_gathered() {
    let module = parse(
        "enable dual_source_blending;
        struct In { @location(1) a: vec2f, @location(2) missing: f32 }
        struct Out { @location(0) @blend_src(0) a: vec2f, @location(0) @blend_src(1) b: vec2f }
        @fragment fn main(given: In, @builtin(sample_index) n: u32) -> Out {
            return Out(given.a.yx + given.missing, vec2(f32(n), dpdx(given.a.x)));
        }",
    );
    let inputs = Slots::from([
        (Slot::Location(1), vec![F32(0.5), I32(-2)]),
        (Slot::Builtin(BuiltinValue::SampleIndex), vec![U32(3)]),
    ]);
    let program = Program::new(&module, None, &Options::default()).unwrap();
    assert_eq!(
        program.invoke(&mut Resources::default(), &inputs).unwrap().slots,
        Slots::from([
            (Slot::Location(0), vec![F32(-2.0), F32(0.5)]),
            (Slot::Location(1), vec![F32(3.0), F32(0.0)]),
        ])
    );
}

#[test]
fn inputs_and_outputs_may_be_variables() {
    let module = Module::parse(
        "var %from: ptr<input, f32> @location(0)
        var %to: ptr<output, f32> @location(1)
        fn $main() @fragment @interface(%from, %to) {
          %1: f32 = load %from
          store %to, %1
          %2: bool = lt %1, 0.0f
          if %2 {
            kill
          }
        }",
    )
    .unwrap();
    let program = Program::new(&module, None, &Options::default()).unwrap();
    let slot = |location, number| Slots::from([(Slot::Location(location), vec![F32(number)])]);
    let run = |number| program.invoke(&mut Resources::default(), &slot(0, number)).unwrap();
    assert_eq!(run(2.0).slots, slot(1, 2.0));
    assert!(run(-2.0).discarded);
}

#[test]
fn nothing_is_written_after_a_discard() {
    let module = parse(&format!(
        "enable chromium_experimental_pixel_local; {OUT}
        struct Pixel {{ count: u32 }} var<pixel_local> pixel: Pixel;
        @group(0) @binding(1) var t: texture_storage_1d<r32uint, write>;
        @fragment fn main() -> @location(0) u32 {{
            pixel.count++;
            out[0] = pixel.count;
            if pixel.count == 2 {{ discard; }}
            out[1] = pixel.count;
            textureStore(t, 0, vec4(pixel.count));
            return 1;
        }}"
    ));
    let (mut resources, texture) = (with_words(2), Binding::new(0, 1));
    resources.pixel_local = vec![0; 4];
    resources.textures.insert(texture, Image::new(TexelFormat::R32Uint, [1; 3], vec![0; 4]));
    let program = Program::new(&module, None, &Options::default()).unwrap();
    let outputs = [(); 2].map(|()| program.invoke(&mut resources, &Slots::new()).unwrap());
    assert_eq!(outputs.map(|it| (it.discarded, it.slots.len())), [(false, 1), (true, 0)]);
    assert_eq!(words(&resources), [2, 1]);
    assert_eq!((resources.pixel_local[0], resources.textures[&texture].levels[0][0]), (1, 1));
}

#[test]
fn a_sampler_compares_the_reference_with_the_texel() {
    use Compare::*;
    let module = parse(
        "@group(0) @binding(0) var t: texture_depth_2d;
        @group(0) @binding(1) var s: sampler_comparison;
        fn tap(reference: f32) -> u32 { return u32(textureSampleCompare(t, s, vec2(), reference)); }
        @fragment fn main() -> @location(0) u32 { return 100 * tap(0) + 10 * tap(1) + tap(2); }",
    );
    let program = Program::new(&module, None, &Options::default()).unwrap();
    let results =
        [Never, Less, Equal, LessEqual, Greater, NotEqual, GreaterEqual, Always].map(|compare| {
            let (mut resources, mut sampler) = (Resources::default(), Sampler::default());
            sampler.compare = compare;
            resources.samplers.insert(Binding::new(0, 1), sampler);
            resources
                .textures
                .insert(FIRST, Image::new(TexelFormat::R16Unorm, [1; 3], vec![255; 2]));
            program.invoke(&mut resources, &Slots::new()).unwrap().slots[&Slot::Location(0)][0]
        });
    assert_eq!(results, [0, 100, 10, 110, 1, 101, 11, 111].map(U32));
}

#[test]
fn a_workgroup_has_a_limit_on_its_memory() {
    // The memory is counted before it is made, and zeros that nothing touches cost nothing.
    let source = "var<workgroup> a: array<u32, 1 << 26>; var<workgroup> b: array<u32, 1 << 26>;
        var<workgroup> c: array<u32, 1 << 26>; var<workgroup> d: array<u32, 1 << 26>;
        var<workgroup> e: u32;
        @compute @workgroup_size(1) fn main() { _ = &a; _ = &b; _ = &c; _ = &d; _ = &e; }";
    assert_eq!(
        dispatch(source, &Options::default(), [1; 3]).unwrap_err(),
        "with this, one workgroup takes 1073741828 bytes, and the interpreter allows 1073741824"
    );
}

#[test]
fn a_texel_takes_the_bits_of_its_channels() {
    let formats = [TexelFormat::R8Uint, TexelFormat::Rgb10a2Unorm, TexelFormat::Rgba32Float];
    assert_eq!(formats.map(Image::texel_size), [1, 4, 16]);
}

#[test]
fn long_values_are_shown_on_several_lines() {
    let module = parse(
        "struct Item { id: atomic<u32>, place: vec2u }
        struct All { words: array<u32, 26>, items: array<Item> }
        @group(0) @binding(0) var<storage, read_write> all: All;
        @group(0) @binding(1) var<storage> raw: buffer;",
    );
    let bytes: Vec<_> = (0..38u32).flat_map(u32::to_le_bytes).collect();
    let shown = module.globals().map(|global| show(&module, module.global_type(global), &bytes));
    insta::assert_snapshot!(shown.collect::<Vec<_>>().join("\n"));
}
