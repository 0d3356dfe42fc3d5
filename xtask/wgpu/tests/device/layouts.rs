//! The layouts that wgpu derives: which bindings they have, and how large those must be.

use crate::{GPU, export, words};

#[test]
fn a_resource_is_in_the_layout_wherever_its_name_stands() {
    for body in [
        "return; out = extra[0];",
        "return; out = read();",
        "ignore(&extra);",
        "let unused = &extra[1];",
        "_ = &extra;",
        "if false { out = extra[0]; }",
        "if false && extra[0] > 0 { out = 2; }",
        "loop { break; continuing { out = extra[0]; } }",
        "loop { if out == 1 { break; } else { return; } out = read(); }",
        "switch out { default: { break; out = extra[0]; } }",
    ] {
        let source = format!(
            "@group(0) @binding(0) var<storage, read_write> out: i32;
            @group(0) @binding(1) var<storage> extra: array<i32, 2>;
            @group(0) @binding(2) var<storage> unnamed: i32;
            fn ignore(p: ptr<storage, array<i32, 2>>) {{}}
            fn read() -> i32 {{ return extra[0]; }}
            @compute @workgroup_size(1) fn main() {{ out = 1; {body} }}"
        );
        let buffers = [GPU.buffer(&[0; 4]), GPU.buffer(&[9; 8])];
        assert_eq!(GPU.run(&source, "main", &[], &buffers), Ok(vec![1]), "{body}");
    }
}

#[test]
fn so_are_textures_and_samplers() {
    let view = GPU.texture(wgpu::TextureFormat::Rgba8Unorm, [1, 1], &[0; 4]);
    let sampler = GPU.device.create_sampler(&Default::default());
    for body in [
        "ignore(image, how);",
        "_ = image; _ = how;",
        "return; _ = textureSampleLevel(image, how, vec2(), 0);",
    ] {
        let source = format!(
            "@group(0) @binding(0) var image: texture_2d<f32>;
            @group(0) @binding(1) var how: sampler;
            fn ignore(t: texture_2d<f32>, s: sampler) {{}}
            @compute @workgroup_size(1) fn main() {{ {body} }}"
        );
        let pipeline = GPU.pipeline(export(&source), "main", &[]).unwrap();
        let resources =
            [wgpu::BindingResource::TextureView(&view), wgpu::BindingResource::Sampler(&sampler)];
        assert_eq!(GPU.dispatch(&pipeline, (0..).zip(resources)), Ok(()), "{body}");
    }
}

/// Word N of the uniform holds the `f32` N, and `out` starts as 1.
#[test]
fn a_uniform_needs_just_its_size_in_wgsl() {
    for (ty, size, value, expected) in [
        ("View", 24, "(u.transform * vec3(1, 2, 3)).y", 22.0),
        ("mat3x2f", 24, "u[i + 1][i]", 5.0),
        ("mat2x2f", 16, "u[i].y", 3.0),
        ("Mixed", 40, "u.turn[i].x + u.last", 12.0),
        ("array<mat3x2f, 3>", 72, "u[i + 1][i + 1].y", 17.0),
        ("array<f32, 6>", 24, "u[i] + u[i + 4] + u[4]", 10.0),
        ("array<f32, 3>", 12, "u[i + 1]", 2.0),
        ("array<vec2f, 5>", 40, "u[i + 3].y + u[i].x", 11.0),
        ("Nested", 12, "u.inner.x + u.after", 3.0),
        // The high half of the `f32` 2 is the `f16` 2.
        ("mat3x2h", 12, "f32(u[i + 1].y)", 2.0),
        ("array<f16, 6>", 12, "f32(u[i + 4])", 2.0),
    ] {
        let source = format!(
            "enable f16;
            struct View {{ transform: mat3x2f }}
            struct Mixed {{ first: f32, turn: mat3x2f, last: f32 }}
            struct Inner {{ x: f32 }}
            struct Nested {{ before: f32, inner: Inner, after: f32 }}
            @group(0) @binding(0) var<storage, read_write> out: f32;
            @group(0) @binding(1) var<uniform> u: {ty};
            @compute @workgroup_size(1) fn main() {{ let i = u32(out); out = {value}; }}"
        );
        let run = |size: u32| {
            let contents: Vec<_> = (0..size / 4).map(|at| (at as f32).to_bits()).collect();
            let buffers = [GPU.buffer(&1f32.to_le_bytes()), GPU.buffer(&words(&contents))];
            GPU.run(&source, "main", &[], &buffers).map(|out| f32::from_bits(out[0]))
        };
        assert_eq!(run(size), Ok(expected), "{ty}");
        assert!(run(size - 4).is_err(), "{ty}");
    }
}
