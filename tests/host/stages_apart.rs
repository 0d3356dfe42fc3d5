//! Stages that are each compiled alone, with default options.

use chiaro::glsl::FirstSlots;
use chiaro::{Options, Target};

use crate::{entry, lines_with, shader, slots};

pub(crate) const CAMERA: &str = "
    @group(0) @binding(0) var<uniform> camera: vec4f;
    var<immediate> tint: vec4f;
    @vertex fn vs(@builtin(instance_index) i: u32) -> @builtin(position) vec4f { return camera * f32(i) + tint; }";

const RESOURCES: &str = "
    @group(0) @binding(0) var<uniform> camera: vec4f;
    @group(0) @binding(1) var heights: texture_2d<f32>;
    @group(0) @binding(2) var how: sampler;
    @group(1) @binding(0) var<uniform> material: vec4f;
    @group(1) @binding(1) var picture: texture_2d<f32>;
    @group(1) @binding(2) var<storage> lights: array<vec4f>;
    @group(2) @binding(0) var<storage> bones: array<vec4f>;
    var<immediate> tint: vec4f;
    @vertex fn vs(@builtin(instance_index) i: u32) -> @builtin(position) vec4f {
        return camera + bones[i] + textureSampleLevel(heights, how, vec2f(), 0);
    }
    @fragment fn fs() -> @location(0) vec4f {
        return material + tint + lights[0] + textureSampleBaseClampToEdge(picture, how, vec2f());
    }";

fn sorted(mut list: Vec<String>) -> Vec<String> {
    list.sort();
    list
}

#[test]
fn glsl_slots_are_given_over_the_whole_file() {
    assert_eq!(
        sorted(slots(&entry(RESOURCES, "vs", Target::Glsl), 0)),
        [
            "Declared 0:0 at 0",
            "Declared 0:1 at 0",
            "Declared 0:2 at 0",
            "Declared 2:0 at 1",
            "DrawParameters at 3"
        ]
    );
    // A pass adds the unit through which the size of `picture` is read, and even that unit clashes
    // with no other.
    assert_eq!(
        sorted(slots(&entry(RESOURCES, "fs", Target::Glsl), 0)),
        [
            "Declared 0:2 at 1",
            "Declared 1:0 at 1",
            "Declared 1:1 at 1",
            "Declared 1:1 at 3",
            "Declared 1:2 at 0",
            "Immediates at 2",
            "NearestSampler at 3"
        ]
    );
}

#[test]
fn first_slots_still_keep_two_stages_apart() {
    let chiaro::Output::Glsl(vertex) = entry(RESOURCES, "vs", Target::Glsl) else { panic!() };
    assert_ne!(vertex.next_slots, FirstSlots::default());
    let glsl = chiaro::glsl::Options::default().with_first_slots(vertex.next_slots);
    let options = Options::default().with_entry_point("fs").with_glsl(glsl);
    let fragment = shader(RESOURCES).compile(Target::Glsl, &options).unwrap();
    assert!(slots(&fragment, 0).contains(&"Declared 1:0 at 4".into()));
}

#[test]
fn a_file_has_one_version_of_glsl() {
    let vertex = "@vertex fn vs(@location(0) p: vec4f) -> @builtin(position) vec4f { return p; }";
    let version = |declarations: &str, parameter: &str, value: &str| {
        let source = format!(
            "{declarations} @group(1) @binding(0) var<uniform> n: u32; {vertex}
            @fragment fn fs({parameter}) -> @location(0) vec4f {{ return vec4f({value}); }}"
        );
        let [vs, fs] = ["vs", "fs"].map(|name| entry(&source, name, Target::Glsl));
        assert_eq!(lines_with(&vs, "#version"), lines_with(&fs, "#version"), "{source}");
        vs.requirements().version.clone().unwrap()
    };
    let texture = |ty| format!("@group(0) @binding(0) var t: {ty};");
    assert_eq!(version(&texture("texture_2d<f32>"), "", "textureLoad(t, vec2(0), 0)"), "310 es");
    for (declarations, parameter, value) in [
        (texture("texture_2d<f32>"), "", "textureLoad(t, vec2(0), n)"),
        (texture("texture_2d<f32>"), "", "f32(textureDimensions(t, 1).x)"),
        (texture("texture_multisampled_2d<f32>"), "", "textureLoad(t, vec2(0), n)"),
        (texture("texture_2d<f32>"), "", "f32(textureNumLevels(t))"),
        (texture("texture_1d<f32>"), "", "textureLoad(t, 0, 0)"),
        (texture("texture_cube_array<f32>"), "", "f32(textureNumLayers(t))"),
        (texture("texture_storage_2d<rg32float, read>"), "", "textureLoad(t, vec2(0))"),
        ("enable f16;".into(), "", "f32(f16(n))"),
        (String::new(), "", "dpdxFine(f32(n))"),
        (String::new(), "@builtin(sample_index) i: u32", "f32(i)"),
        (String::new(), "@location(0) @interpolate(linear) x: f32", "x"),
    ] {
        assert_eq!(version(&declarations, parameter, value), "450", "{value}");
    }
}

#[test]
fn a_glsl_varying_is_named_for_its_location() {
    let source = "
        struct Out { @builtin(position) p: vec4f, @location(0) a: vec2f, @location(1) b: vec4f }
        @vertex fn vs() -> Out { return Out(); }
        @fragment fn fs(@location(0) b: vec2f, @location(1) a: vec4f) -> @location(0) vec4f { return a + b.x; }";
    assert_eq!(
        lines_with(&entry(source, "vs", Target::Glsl), ") out "),
        [
            "layout(location = 0) out vec2 wgsl_varying0; // a",
            "layout(location = 1) out vec4 wgsl_varying1; // b"
        ]
    );
    assert_eq!(
        lines_with(&entry(source, "fs", Target::Glsl), ") in "),
        [
            "layout(location = 0) in vec2 wgsl_varying0; // b",
            "layout(location = 1) in vec4 wgsl_varying1; // a"
        ]
    );
}

/// The members of an entry point's struct that pass between the stages, without their names.
pub(crate) fn signature(output: &chiaro::Output, name: &str) -> Vec<String> {
    let (_, rest) = output.text().unwrap().split_once(&format!("struct wgsl_{name} {{")).unwrap();
    let members = rest.split_once('}').unwrap().0.split_terminator(';');
    let without_name = |member: &str| {
        let (declaration, semantic) = member.trim().split_once(" : ")?;
        Some(format!("{} {semantic}", declaration.rsplit_once(' ')?.0))
    };
    members.filter_map(without_name).collect()
}

#[test]
fn an_hlsl_fragment_signature_is_the_start_of_the_vertex_signature() {
    let source = "
        struct Wide { @builtin(position) p: vec4f, @location(0) normal: vec3f, @location(1) tint: vec4f,
            @location(2) @interpolate(perspective, sample) exact: f32, @location(3) @interpolate(flat) id: u32 }
        struct Other { @location(1) tint: vec4f, @location(0) uv: vec2f, @builtin(position) p: vec4f }
        @vertex fn wide() -> Wide { return Wide(); }
        @vertex fn other() -> Other { return Other(); }
        @fragment fn by_location(@builtin(front_facing) f: bool, @location(1) tint: vec4f) {}
        @fragment fn by_position(@builtin(position) p: vec4f) {}
        @fragment fn by_id(@location(3) @interpolate(flat) id: u32) {}";
    let of = |name: &str, suffix| {
        signature(&entry(source, name, Target::Hlsl), &format!("{name}{suffix}"))
    };
    let wide = of("wide", "_out");
    assert_eq!(
        wide,
        [
            "float4 SV_Position",
            "float2 TEXCOORD0",
            "float3 TEXCOORD_V1_0",
            "float4 TEXCOORD1",
            "nointerpolation uint TEXCOORD3",
            "sample float TEXCOORD2"
        ]
    );
    assert_eq!(of("other", "_out"), wide[..4]);
    assert_eq!(of("by_location", "_in"), [&wide[..4], &["bool SV_IsFrontFace".into()]].concat());
    assert_eq!(of("by_position", "_in"), wide[..1]);
    assert_eq!(of("by_id", "_in"), wide[..5]);
}

#[test]
fn added_resources_do_not_depend_on_what_a_file_leaves_free() {
    let video = "
        @group(0) @binding(1) var video: texture_external;
        @fragment fn fs(@builtin(position) p: vec4f) -> @location(0) vec4f { return textureLoad(video, vec2u(p.xy)); }";
    assert_eq!(
        slots(&entry(video, "fs", Target::Spirv), 0),
        ["Declared 0:1 at 0:1", "ExternalPlane 0:1 at 0:1002", "ExternalParams 0:1 at 0:1003"]
    );
    let material = "
        @group(1) @binding(0) var<uniform> material: vec4f;
        var<immediate> tint: vec4f;
        @fragment fn fs() -> @location(0) vec4f { return material * tint; }";
    assert_eq!(
        slots(&entry(CAMERA, "vs", Target::Hlsl), 0),
        ["Declared 0:0 at 0:0", "DrawParameters at 1000:0", "Immediates at 1000:1"]
    );
    assert_eq!(
        slots(&entry(material, "fs", Target::Hlsl), 0),
        ["Declared 1:0 at 1:0", "Immediates at 1000:1"]
    );
}
