//! What the SPIR-V back end writes is read back, and computes the same.

use chiaro_ir::{Extension, Module};
use chiaro_lowering::DepthRange;
use chiaro_testing::{Check, parse, shaders};
use chiaro_transform::{Pipeline, Report};

fn through_spirv(module: Module) -> Result<Module, chiaro_spirv_reader::Error> {
    // The interpreter has no viewport.
    let shared = chiaro_lowering::Options::default().with_depth_range(DepthRange::ClampedByDevice);
    let options = Default::default();
    let output =
        chiaro_spirv_writer::compile(module, &shared, &options, &mut Pipeline::new()).unwrap();
    let bytes: Vec<u8> = output.words.into_iter().flat_map(u32::to_le_bytes).collect();
    chiaro_spirv_reader::read(&bytes, &Default::default()).map(|parsed| parsed.module)
}

#[test]
fn every_construct_keeps_its_bytes() {
    let more =
        [("statements", shaders::STATEMENTS), ("unsigned_atomics", shaders::UNSIGNED_ATOMICS)];
    for &(name, source) in shaders::CONSTRUCTS.iter().chain(&more) {
        println!("{name}");
        let module = Check::from(source).run_with(|module| {
            *module = through_spirv(module.clone()).map_err(|error| error.diagnostic)?;
            Ok(())
        });
        crate::wgsl(module);
    }
}

#[test]
fn a_binary_keeps_its_own_depth_and_position() {
    let source = "@fragment fn main(@builtin(position) p: vec4f, @builtin(sample_index) i: u32)
        -> @builtin(frag_depth) f32 { return p.z; }";
    let module = through_spirv(parse(source)).unwrap();
    let mut changed = Vec::new();
    let observer =
        |report: &Report, _: &Module| changed.extend(report.applied.then_some(report.name));
    let (shared, options) = Default::default();
    let mut pipeline = Pipeline::new().with_observer(observer);
    chiaro_spirv_writer::compile(module, &shared, &options, &mut pipeline).unwrap();
    drop(pipeline);
    assert!(changed.contains(&"shader-io"));
    assert!(!changed.contains(&"depth-clamp") && !changed.contains(&"pixel-center"));
}

#[test]
fn every_extension_comes_back() {
    let mut lost = Vec::new();
    for (extension, source) in shaders::extensions() {
        let module =
            through_spirv(parse(&source)).unwrap_or_else(|error| panic!("{extension}: {error:?}"));
        if module.extensions().iter().all(|used| used.0 != extension) {
            lost.push(extension);
        }
        // Vulkan has points say their size, which WGSL cannot.
        if extension != Extension::MeshPoints {
            crate::wgsl(module);
        }
    }
    // The back end makes a 64-bit atomic of the first. The second changes nothing in a shader without atomics.
    assert_eq!(lost, [Extension::AtomicVec2u, Extension::Coherent]);
}
