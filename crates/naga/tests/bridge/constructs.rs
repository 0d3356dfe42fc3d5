//! Every construct of WGSL, through each direction of the bridge.

use chiaro_ir::{Module, Op};
use chiaro_naga::naga31::{export, import};
use chiaro_testing::parse;
use chiaro_testing::shaders::CONSTRUCTS;
use chiaro_transform::Pipeline;
use naga::valid::{Capabilities, ValidationFlags, Validator};

/// The inputs and outputs of a module, and its calls of functions on textures with their types.
fn outline(module: &Module) -> Vec<String> {
    let entry = module.entry_points().next().unwrap();
    let ports = module
        .ports(entry)
        .map(|port| format!("{:?} {:?} {}", port.io.slot, port.io.blend_src, port.io.invariant));
    let all = module.functions().flat_map(|function| module.descendants(module[function].body));
    let calls = all.filter_map(|inst| {
        let Op::Builtin { function, args } = module.op(inst) else { return None };
        // The component of a gather comes back unsigned, so only the shape of an integer counts.
        let name = |&arg| module.type_name(module.type_of(arg)).replace("i32", "u32");
        let types = module.list(args).iter().map(name);
        function
            .is_texture()
            .then(|| format!("{function}({})", types.collect::<Vec<_>>().join(", ")))
    });
    let mut outline: Vec<_> = ports.chain(calls).collect();
    outline.sort();
    outline
}

#[test]
fn each_is_valid_for_naga_and_comes_back_with_the_same_interface_and_texture_calls() {
    for (name, source) in CONSTRUCTS {
        let theirs = export(parse(source), &Default::default(), &mut Pipeline::new()).unwrap();
        Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&theirs).expect(name);
        assert_eq!(outline(&import(&theirs).expect(name)), outline(&parse(source)), "{name}");
    }
}

#[test]
fn each_computes_the_same_after_the_way_there_and_back() {
    for (name, source) in CONSTRUCTS {
        println!("{name}");
        chiaro_testing::Check::from(*source).run_with(|module| {
            *module = import(&export(module.clone(), &Default::default(), &mut Pipeline::new())?)?;
            Ok(())
        });
    }
}

#[test]
fn the_export_names_what_naga_lacks() {
    let refusal = |source| {
        let error = export(parse(source), &Default::default(), &mut Pipeline::new()).unwrap_err();
        error.message().to_owned()
    };
    let color =
        "enable chromium_experimental_framebuffer_fetch; @fragment fn main(@color(0) c: f32) {}";
    assert_eq!(refusal(color), "naga has no `@color` inputs");
    let pixel_local = "enable chromium_experimental_pixel_local;
        struct Pixel { n: u32 } var<pixel_local> pixel: Pixel;";
    assert_eq!(refusal(pixel_local), "naga has no `pixel_local` address space");
}

#[test]
fn the_import_names_what_chiaro_lacks() {
    for (source, what) in [
        (
            "enable wgpu_cooperative_matrix; var<private> m: coop_mat8x8<f32, A>;",
            "`CooperativeMatrix`",
        ),
        ("enable wgpu_ray_tracing_pipeline; @ray_generation fn main() {}", "`RayGeneration`"),
    ] {
        let error = import(&naga::front::wgsl::parse_str(source).unwrap()).expect_err(source);
        let expected = format!("this shader uses {what}, which WGSL and Chiaro do not have");
        assert_eq!(error.message(), expected);
    }
}

#[test]
fn what_nagas_own_front_end_makes_of_each_computes_the_same() {
    // naga cannot read all of WGSL.
    let readable = CONSTRUCTS.iter().filter_map(|(name, source)| {
        Some((name, source, naga::front::wgsl::parse_str(source).ok()?))
    });
    let mut count = 0;
    for (name, source, theirs) in readable {
        println!("{name}");
        chiaro_testing::Check::from(*source).run_with(|module| {
            *module = import(&theirs)?;
            Ok(())
        });
        count += 1;
    }
    assert!(count > CONSTRUCTS.len() / 2, "naga reads only {count} of them");
}
