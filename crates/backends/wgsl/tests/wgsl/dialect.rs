//! wgpu's dialect.

use chiaro_lowering::Options as Shared;
use chiaro_testing::parse;
use chiaro_wgsl_writer::{Options, Output};

use crate::compile;

const WGPU: &str = "// dialect: wgpu\n";

/// The output, which the front end has accepted again.
fn written(source: &str, minify: bool) -> Output {
    let options = Options::default().with_minify(minify);
    let output = compile(&format!("{WGPU}{source}"), Shared::default(), options).unwrap();
    parse(&format!("{WGPU}{}", output.text));
    output
}

#[test]
fn each_extension_is_written_and_has_its_features() {
    let mut features = String::new();
    for (extension, source) in chiaro_testing::shaders::extensions() {
        let Output { text, requirements, .. } = written(&source, true);
        let used = parse(&format!("{WGPU}{text}")).extensions();
        assert!(used.iter().any(|it| it.0 == extension), "{extension}");
        features +=
            &format!("{extension}: {:?} {:?}\n", requirements.extensions, requirements.features);
    }
    insta::assert_snapshot!(features);
}

#[test]
fn numbers_and_structs_that_only_the_dialect_has() {
    let source = "enable wgpu_int16, wgpu_ray_query;
        alias Wide = i64; alias Ray = RayDesc;
        var<private> rays = array(Ray(), Ray(1, 2, 3, 4, vec3(5), vec3(6)));
        fn f(i64: Wide, RayDesc: i16) -> f64 {
            let lowest = i64 * Wide(-9223372036854775807 - 1);
            return f64(lowest - -2) + f64(RayDesc * -3) + f64(rays[0].tmin) * 0.1;
        }";
    insta::assert_snapshot!(written(source, false).text);
}

#[test]
fn subgroups_are_enabled_unless_only_wgpu_can_read_the_text() {
    let text = |ty: &str| {
        written(&format!("fn f(x: {ty}) -> {ty} {{ return subgroupAdd(x); }}"), false).text
    };
    assert!(text("u32").contains("enable subgroups;") && !text("u64").contains("enable"));
}

#[test]
fn what_was_tolerated_becomes_standard() {
    let source = "var<workgroup> count: atomic<u32>;
        @compute @workgroup_size(1i, 2u) fn main() { count = 1; }
        @fragment fn shade(@location(0) x: f32) -> @location(0) f32 {
            if x > 0 { return dpdx(x); }
            return bitcast<f32>(0x7f800000u);
        }";
    parse(&written(source, false).text);
}

#[test]
fn a_minified_format_keeps_its_text() {
    let call = r#"debugPrintf("a  , } \" %u\n",1u)"#;
    let source =
        format!("enable wgpu_debug_printf; @compute @workgroup_size(1) fn main() {{ {call}; }}");
    assert!(written(&source, true).text.contains(call));
}
