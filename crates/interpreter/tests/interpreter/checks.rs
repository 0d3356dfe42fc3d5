//! What a watched dispatch warns of, and what it leaves in peace.

use chiaro_interpreter::{Check, Image, Options, Program, Report, Resources};
use chiaro_ir::{Binding, Module, TexelFormat};

use crate::extensions::parse;

const DECLARATIONS: &str = "enable f16; enable wgpu_binding_array;
    struct Light { color: vec3f, id: u32, small: f16, other: f16 }
    struct List { items: array<u32, 4> }
    @group(0) @binding(0) var<storage, read_write> words: array<u32>;
    @group(0) @binding(1) var<storage, read_write> lights: array<Light, 2>;
    @group(0) @binding(2) var<storage, read_write> counter: atomic<u32>;
    @group(0) @binding(3) var<storage, read_write> bytes: buffer;
    @group(0) @binding(4) var<storage, read_write> lists: binding_array<List, 2>;
    @group(1) @binding(0) var image: texture_storage_2d<r32uint, read_write>;
    @group(1) @binding(1) var tally: texture_storage_2d<r32uint, atomic>;
    @group(1) @binding(2) var layers: texture_2d_array<u32>;
    var<workgroup> tile: array<u32, 8>;
    var<workgroup> flag: u32;
    var<private> own: u32;";

/// A module of two subgroups a workgroup. `i` is an invocation's index there, and `g` among all.
fn module(body: &str) -> Module {
    parse(&format!(
        "{DECLARATIONS} @compute @workgroup_size(8) fn main(
            @builtin(local_invocation_index) i: u32, @builtin(global_invocation_index) g: u32,
        ) {{ {body} }}"
    ))
}

fn resources() -> Resources {
    let mut resources = Resources::default();
    resources.buffers.extend((0..4).map(|at| (Binding::new(0, at), vec![0; 64])));
    resources.buffer_arrays.insert(Binding::new(0, 4), vec![vec![0; 16]; 2]);
    let image = Image::new(TexelFormat::R32Uint, [8, 2, 1], vec![0; 64]);
    resources.textures.extend((0..3).map(|at| (Binding::new(1, at), image.clone())));
    resources
}

fn debug(body: &str, workgroups: [u32; 3], options: Options) -> Report {
    let module = module(body);
    let program = Program::new(&module, None, &options.with_subgroup_size(4)).unwrap();
    let (mut watched, mut plain) = (resources(), resources());
    let report = program.debug(&mut watched, workgroups, Check::ALL, |_| {});
    assert_eq!(program.dispatch(&mut plain, workgroups), report.outcome);
    assert_eq!(watched, plain);
    report
}

fn warnings(body: &str, workgroups: u32) -> Vec<String> {
    let report = debug(body, [workgroups, 1, 1], Options::default());
    report.outcome.unwrap();
    report.warnings.iter().map(|warning| warning.message().into()).collect()
}

#[test]
fn each_barrier_orders_its_own_memory_in_its_own_workgroup() {
    // Each is a write, and a read of what an invocation of the other subgroup wrote.
    let memories = [
        ("tile[i] = 1;", "own = tile[7 - i];"),
        ("words[i] = 1;", "own = words[7 - i];"),
        (
            "textureStore(image, vec2(i, 0), vec4(1));",
            "own = textureLoad(image, vec2(7 - i, 0)).x;",
        ),
    ];
    let barriers = [
        ("", None),
        ("subgroupBarrier();", None),
        ("own = subgroupAdd(i);", None),
        ("atomicAdd(&counter, 1);", None),
        ("workgroupBarrier();", Some(0)),
        ("own = workgroupUniformLoad(&flag);", Some(0)),
        ("storageBarrier();", Some(1)),
        ("textureBarrier();", Some(2)),
    ];
    for (memory, (write, read)) in memories.into_iter().enumerate() {
        for (barrier, ordered) in barriers {
            for body in [[write, barrier, read].concat(), [read, barrier, write].concat()] {
                let is_ordered = ordered == Some(memory);
                assert_eq!(warnings(&body, 1).len(), usize::from(!is_ordered), "{body}");
                assert_eq!(warnings(&body, 2).is_empty(), is_ordered && memory == 0, "{body}");
            }
        }
    }
}

#[test]
fn right_shaders_get_no_warning() {
    for body in [
        "words[g] += 1; words[g] *= 2; own += 1; var local = 0; local++;",
        "own = words[0] + lights[1].id + textureLoad(image, vec2(0)).x;",
        "atomicAdd(&counter, 1); atomicStore(&counter, atomicLoad(&counter));",
        "textureAtomicAdd(tally, vec2(0), 1u);",
        "if g == 0 { lights[0].small = 1; } if g == 9 { lights[0].other = 1; }",
        "if g == 0 { lights[0].color.x = 1; } if g == 1 { lights[0].id = 1; } own = u32(lights[0].small);",
        "if g < 8 { lists[i / 4].items[i % 4] = 1; }",
        "(*bufferView<array<f16>>(&bytes, 0))[g] = 1;",
        "if i == 0 { flag = 1; } own = workgroupUniformLoad(&flag); if i == 1 { flag = 2; }",
        "tile[i] = 1; subgroupBarrier(); own = tile[i ^ 3];",
        "words[g] = 1; workgroupBarrier(); storageBarrier(); workgroupBarrier(); own = words[g ^ 7];",
        "tile[i] = i;
         for (var step = 4u; step > 0; step /= 2) {
             workgroupBarrier();
             if i < step { tile[i] += tile[i + step]; }
         }",
        "if i < 2 && lights[i].id == 0 { own = textureDimensions(layers, 0).x; }",
    ] {
        assert_eq!(warnings(body, 2), [""; 0], "{body}");
    }
}

#[test]
fn a_race_names_the_memory_and_the_invocation() {
    for (body, name, invocation, verb) in [
        ("words[3] = 1;", "`words[3]`", 1, "writes it"),
        ("flag += 1;", "`flag`", 1, "reads it"),
        ("if i == 5 { words[0] += 1; }", "`words[0]`", 13, "reads it"),
        ("if g < 3 { lights[1].color[g] = 1; }", "`lights[1].color`", 1, "writes it"),
        (
            "if g == 0 { lights[1] = Light(); } else { own = lights[1].id; }",
            "`lights[1].id`",
            1,
            "reads it",
        ),
        ("lists[1].items[2] = 1;", "`lists[1].items[2]`", 1, "writes it"),
        ("*bufferView<u32>(&bytes, 8) = 1;", "byte 8 of `bytes`", 1, "writes it"),
        (
            "textureStore(image, vec2(2, 1), vec4(1));",
            "the texel (2, 1) of `image`",
            1,
            "writes it",
        ),
        (
            "if g == 0 { _ = textureLoad(tally, vec2(0)); } else { textureAtomicOr(tally, vec2(0), 1u); }",
            "the texel (0, 0) of `tally`",
            1,
            "writes it atomically",
        ),
        // The first reader is the writer, so a second one must have been kept.
        ("own = flag; storageBarrier(); if i == 0 { flag = 1; }", "`flag`", 0, "writes it"),
        // The barrier hides neither the reads of an earlier workgroup, nor those of the last lap.
        (
            "own = words[0]; storageBarrier(); if g == 8 { words[0] = 1; }",
            "`words[0]`",
            8,
            "writes it",
        ),
        (
            "for (var lap = 0; lap < 2; lap++) { tile[i] = 1; workgroupBarrier(); own = tile[7 - i]; }",
            "`tile[3]`",
            4,
            "reads it",
        ),
    ] {
        let message = format!("data race on {name}: invocation ({invocation}, 0, 0) {verb} here");
        assert_eq!(warnings(body, 2), [message], "{body}");
    }
}

#[test]
fn a_race_shows_both_accesses() {
    let body = "if g == 9 { words[0] = 1; } if g == 31 { own = words[0]; }";
    let [race] = &debug(body, [1, 2, 2], Options::default()).warnings[..] else { panic!() };
    assert_eq!(race.message(), "data race on `words[0]`: invocation (7, 1, 1) reads it here");
    let [write] = race.labels() else { panic!() };
    assert!(write.message.starts_with("invocation (1, 1, 0) writes it here"));
    let distance = race.span().start() - write.span.start();
    assert_eq!(distance as usize, body.rfind("words").unwrap() - body.find("words").unwrap());
    assert!(race.notes()[0].starts_with("they are in the workgroups (0, 1, 0) and (0, 1, 1)"));
}

#[test]
fn each_place_out_of_bounds_gets_one_warning_and_makes_no_race() {
    for (body, invocation, what, extent) in [
        ("words[g + 4] = 1;", 12, "index 16", "`words` has 16 elements"),
        ("tile[i32(i) - 1] = 1;", 0, "index -1", "`tile` has 8 elements"),
        ("own = u32(lights[1].color[i]);", 3, "index 3", "`lights[1].color` has 3 components"),
        ("let m = mat2x2f(); own = u32(m[i].x);", 2, "index 2", "`m` has 2 columns"),
        ("own = array(1u)[i];", 1, "index 1", "this `array<u32, 1>` has 1 element"),
        ("own = lists[i].items[0];", 2, "index 2", "`lists` has 2 elements"),
        (
            "textureStore(image, vec2(g, 1), vec4(1));",
            8,
            "texel (8, 1)",
            "`image` has the size 8x2",
        ),
        (
            "_ = textureLoad(image, vec2(0, -i32(i)));",
            1,
            "texel (0, -1)",
            "`image` has the size 8x2",
        ),
        ("_ = textureLoad(layers, vec2(0), i, 0);", 1, "layer 1", "`layers` has 1 layer"),
        ("_ = textureDimensions(layers, i);", 1, "level 1", "`layers` has 1 level"),
    ] {
        let message =
            format!("in invocation ({invocation}, 0, 0), the {what} is out of bounds: {extent}");
        assert_eq!(warnings(body, 2), [message], "{body}");
    }
    let view = warnings("(*bufferView<array<u32>>(&bytes, 64 + 4 * i))[0] = 1;", 1);
    assert!(matches!(&view[..], [only] if only.ends_with("in a buffer of 64, is out of bounds")));
}

#[test]
fn each_workgroup_may_have_a_limit_of_its_own() {
    let body = "for (var lap = 0u; lap < 10; lap++) { own++; }";
    let steps = debug(body, [1; 3], Options::default()).steps;
    let run = |options| debug(body, [3, 1, 1], options);
    assert_eq!(run(Options::default().with_workgroup_step_limit(steps)).outcome, Ok(()));
    for (options, what) in [
        (Options::default().with_workgroup_step_limit(steps - 1), "a workgroup"),
        (Options::default().with_step_limit(steps), "the shader"),
    ] {
        let report = run(options);
        assert!(report.is_out_of_steps && report.outcome.unwrap_err().message().starts_with(what));
    }
}

#[test]
fn resources_that_nothing_uses_are_named() {
    let module = module("own = words[0] + lists[0].items[0] + textureDimensions(image).x;");
    let program = Program::new(&module, None, &Options::default()).unwrap();
    let unused = program.unused_resources(&resources(), &module);
    let names = unused.iter().map(|warning| warning.notes()[0].rsplit('`').nth(1).unwrap());
    assert_eq!(names.collect::<Vec<_>>(), ["lights", "counter", "bytes", "tally", "layers"]);
    assert_eq!(unused[3].message(), "nothing uses the texture at @group(1) @binding(1)");
}
