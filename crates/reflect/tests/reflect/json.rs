//! The JSON form. `version-1.json` is what users have stored: it must open for ever, so never
//! rewrite it.

use chiaro_reflect::{Reflection, reflect};
use serde_json::Value;

const SHADER: &str = "
    struct Light { color: vec3f, power: f32 }
    struct Scene { view: mat3x3f, lights: array<Light> }
    @id(7) override gain = 2.0;
    override count: u32;
    @group(0) @binding(0) var<storage> scene: Scene;
    @group(1) @binding(0) var albedo: texture_2d<f32>;
    @group(1) @binding(1) var smooth_: sampler;
    @group(1) @binding(2) var ids: texture_2d_array<f32>;
    @group(2) @binding(0) var image: texture_storage_2d<r32uint, write>;
    var<workgroup> sums: array<u32, count>;
    var<immediate> tint: vec4f;

    fn tap(t: texture_2d<f32>, s: sampler, uv: vec2f) -> vec4f { return textureSample(t, s, uv); }

    @fragment fn shade(@location(1) @interpolate(linear) uv: vec2f) -> @location(0) vec4f {
        return tap(albedo, smooth_, uv) * tint * gain * scene.lights[0].power + textureLoad(ids, vec2(0), 0, 0);
    }
    @compute @workgroup_size(8, 4) fn clear(@builtin(global_invocation_id) id: vec3u) {
        textureStore(image, id.xy, vec4(sums[0]));
    }";

/// Whether `new` has everything that `old` has.
fn holds(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| holds(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| holds(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn version_1_is_written_and_opens_whole() {
    let stored: Value = serde_json::from_str(include_str!("../version-1.json")).unwrap();
    let fresh =
        serde_json::to_value(reflect(&chiaro_wgsl_reader::parse(SHADER).unwrap().module)).unwrap();
    assert!(holds(&fresh, &stored), "{fresh:#}");
    let opened: Reflection = serde_json::from_value(stored.clone()).unwrap();
    assert!(holds(&serde_json::to_value(opened).unwrap(), &stored));
}
