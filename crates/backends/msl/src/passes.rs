//! The passes of this back end.

use chiaro_buffer_sizes::BufferSizes;
use chiaro_demote::{Demote, Native};
use chiaro_dynamic_stores::DynamicStores;
use chiaro_flatten_chains::FlattenChains;
use chiaro_float_functions::FloatFunctions;
use chiaro_ir::{Binding, Builtin, Diagnostic, Feature, Module};
use chiaro_lowering::devices::{Api, Workaround, Workarounds};
use chiaro_lowering::requirements::Role;
use chiaro_lowering::{Bounds, Capabilities, Lowered, OpenOverrides, clamp_depth};
use chiaro_packed_vec3::PackedVec3;
use chiaro_pad_array_elements::PadArrayElements;
use chiaro_polyfill::Polyfill;
use chiaro_preserve_padding::PreservePadding;
use chiaro_sample_mask::SampleMask;
use chiaro_shader_io::ShaderIo;
use chiaro_specialize_pointers::{Passing, SpecializePointers};
use chiaro_split_access::SplitAccess;
use chiaro_subgroup_extremes::SubgroupExtremes;
use chiaro_switches::Switches;
use chiaro_transform::{Mark, Pipeline};
use chiaro_unsigned_operators::UnsignedOperators;
use chiaro_workgroup_memory::WorkgroupMemory;

use crate::added::{Added, DEPTH_RANGE, SIZE_TABLE, ZERO};
use crate::{EXTENSIONS, Options};

/// Runs all of this back end's passes except the last two, which add buffers that the host fills.
pub fn lower(
    module: &mut Module,
    shared: &chiaro_lowering::Options,
    options: &Options,
    pipeline: &mut Pipeline,
) -> Result<Lowered, Diagnostic> {
    Mark::INTERLOCK.forbid(module, "msl")?;
    let workarounds = shared.device.workarounds(Api::Metal);
    let overrides =
        if options.keep_overrides { OpenOverrides::Stay } else { OpenOverrides::Defaults };
    let target = Capabilities::new("MSL", EXTENSIONS)
        .with_framebuffer_fetch(true)
        .with_bindings(options.binding_range())
        .with_overrides(overrides);
    let mut lowered = chiaro_lowering::lower(module, shared, target, pipeline)?;
    let polyfill = Polyfill::for_native_targets()
        .with_signed_overflow(true)
        .with_float_remainder(true)
        .with_first_bits(true)
        .with_integer_sign(true)
        .with_angles(true)
        .with_tanh(true)
        .with_scalar_geometry(true)
        .with_ballot_mask(workarounds.has(Workaround::BallotMask))
        .with_negative_layers(true);
    pipeline.run(&polyfill, module)?;
    avoid_faults(module, workarounds, pipeline)?;
    if module.globals().any(|global| module[global].volatile) {
        pipeline.run(&SplitAccess::default().with_matrices(true), module)?;
    }
    pipeline.run(&PreservePadding::default(), module)?;
    pipeline.run(&PadArrayElements::default(), module)?;
    pipeline.run(&PackedVec3::default(), module)?;
    // `arrayLength` reads the table of buffer sizes, so it must know which buffer a pointer is to.
    // So must an access to a buffer that is `@coherent` or `@volatile`.
    let needs_buffers = module.may_contain(Feature::Builtin(Builtin::ArrayLength))
        || module.globals().any(|global| module[global].coherent || module[global].volatile);
    let specialize = SpecializePointers::default()
        .with_function(Passing::Anything)
        .with_private(Passing::Anything)
        .with_workgroup(Passing::Anything)
        .with_handles(Passing::Anything)
        .with_buffers(if needs_buffers { Passing::Nothing } else { Passing::Anything });
    pipeline.run(&specialize, module)?;
    pipeline.run(&FlattenChains::default(), module)?;
    pipeline.run(&ShaderIo::default().with_point_size(options.point_size), module)?;
    clamp_depth(module, shared, Bounds::Uniform(DEPTH_RANGE), &mut lowered, pipeline)?;
    pipeline.run(&SampleMask::default().with_mask(options.sample_mask), module)?;
    pipeline.run(&Demote::default().with_native(Native::RunsOn), module)?;
    // `demote` may have added a `return`.
    pipeline.run(
        &Switches::default().with_returns(workarounds.has(Workaround::ReturnInCase)),
        module,
    )?;
    Ok(lowered)
}

fn avoid_faults(
    module: &mut Module,
    workarounds: Workarounds,
    pipeline: &mut Pipeline,
) -> Result<(), Diagnostic> {
    use Workaround as W;
    let has = |workaround| workarounds.has(workaround);
    let floats = FloatFunctions::default()
        .with_unpack_snorm(has(W::UnpackSnorm2x16))
        .with_unpack_unorm(has(W::UnpackUnorm2x16))
        .with_half_tanh(has(W::HalfTanh))
        .with_clamp(has(W::SubnormalClamp));
    pipeline.run(&floats, module)?;
    pipeline
        .run(&SubgroupExtremes::default().with_nested(has(W::NestedSubgroupExtremes)), module)?;
    pipeline.run(&DynamicStores::default().with_bool_vectors(has(W::BoolVectorStore)), module)?;
    pipeline.run(&WorkgroupMemory::default().with_bools(has(W::WorkgroupBool)), module)
}

/// Runs the last passes, which add the table of buffer sizes and the zero for divisions. Returns
/// all that has been added, and the bindings that the table has rows for.
pub(crate) fn add_buffers(
    module: &mut Module,
    workarounds: Workarounds,
    lowered: &Lowered,
    pipeline: &mut Pipeline,
) -> Result<(Added, Vec<Binding>), Diagnostic> {
    let table = pipeline.run(&BufferSizes::default().with_binding(Some(SIZE_TABLE)), module)?;
    let operators = UnsignedOperators::default()
        .with_division(workarounds.has(Workaround::UnsignedDivision))
        .with_binding(Some(ZERO));
    let zero = pipeline.run(&operators, module)?;
    let depths = lowered.has_depth_range().then_some(DEPTH_RANGE);
    let all = [(table.binding, Role::BufferSizes), (depths, Role::DepthRange), (zero, Role::Zero)];
    let added = all.into_iter().filter_map(|(binding, role)| Some((binding?, role)));
    Ok((Added(added.collect()), table.bindings))
}
