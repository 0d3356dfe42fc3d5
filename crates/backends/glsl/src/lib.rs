//! The GLSL back end: GLSL ES 3.10, or desktop GLSL 4.50 where the shader needs it. On request it
//! writes GLSL ES 3.00, for WebGL 2.
//!
//! ```
//! use chiaro_transform::Pipeline;
//!
//! let module = chiaro_ir::Module::parse("fn $blur() @compute(8u, 8u, 1u) {\n}\n")?;
//! let output = chiaro_glsl_writer::compile(module, &Default::default(), &Default::default(), &mut Pipeline::new())?;
//! assert!(output.text.starts_with("#version 310 es"));
//! assert!(output.text.contains("void main()"));
//! # Ok::<(), chiaro_ir::Diagnostic>(())
//! ```
//!
//! The text is one entry point. [`Output`] says what the host must bind.

mod es;
mod flat;
mod output;
mod printer;
mod requirements;
#[rustfmt::skip]
mod reserved;
mod webgl;

use chiaro_bgra8unorm::Bgra8Unorm;
use chiaro_buffer_sizes::{BufferSizes, Table};
use chiaro_c_like::binding_range;
use chiaro_demote::Demote;
use chiaro_draw_parameters::DrawParameters;
use chiaro_flatten_chains::FlattenChains;
use chiaro_ir::{Binding, BuiltinValue, Diagnostic, Extension, Module, Stage};
use chiaro_lowering::devices::{Api, Workaround};
use chiaro_lowering::{Bounds, Capabilities, Lowered, Modules, Program, clamp_depth};
use chiaro_non_uniform_indices::NonUniformIndices;
use chiaro_pad_array_elements::PadArrayElements;
use chiaro_pixel_center::PixelCenter;
use chiaro_polyfill::Polyfill;
use chiaro_preserve_padding::PreservePadding;
use chiaro_shader_io::ShaderIo;
use chiaro_specialize_pointers::{Passing, SpecializePointers};
use chiaro_split_access::SplitAccess;
use chiaro_std140::Std140;
use chiaro_transform::{Mark, Pipeline, setters};
use chiaro_wrap_inner_arrays::WrapInnerArrays;

pub use chiaro_c_like::{Slots, Source};
pub use output::{CombinedSampler, FirstSlots, HostSampler, Output, Resource, ResourceClass};

/// The extensions that this back end can write.
pub const EXTENSIONS: &[Extension] = &[
    Extension::Int16,
    Extension::Int64,
    Extension::Float64,
    Extension::WideLocations,
    Extension::AtomicVec2u,
    Extension::Int64AtomicMinMax,
    Extension::Int64Atomics,
    Extension::Float32Atomics,
    Extension::TextureAtomics,
    Extension::Int64Textures,
    Extension::TextureArrays,
    Extension::StorageBufferArrays,
    Extension::UniformBufferArrays,
    Extension::MeshShaders,
    Extension::MeshPoints,
    Extension::ViewIndex,
    Extension::DrawIndex,
    Extension::Barycentrics,
    Extension::PerVertex,
    Extension::EarlyDepthTest,
    Extension::Coherent,
    Extension::Volatile,
    Extension::SubgroupBarrier,
    Extension::VertexSubgroups,
];

/// A version of GLSL.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Version {
    /// GLSL ES 3.10, for OpenGL ES 3.1.
    #[cfg_attr(feature = "serde", serde(rename = "310 es"))]
    Es310,
    /// Desktop GLSL 4.50, for OpenGL 4.5.
    #[cfg_attr(feature = "serde", serde(rename = "450"))]
    Desktop450,
    /// GLSL ES 3.00, for WebGL 2 and OpenGL ES 3.0. Its text has no slots, so the host assigns them
    /// by the names in the requirements.
    #[cfg_attr(feature = "serde", serde(rename = "300 es"))]
    Es300,
}

impl Version {
    /// As `#version` spells it.
    fn name(self) -> &'static str {
        match self {
            Self::Es300 => "300 es",
            Self::Es310 => "310 es",
            Self::Desktop450 => "450",
        }
    }

    fn is_es(self) -> bool {
        match self {
            Self::Es300 | Self::Es310 => true,
            Self::Desktop450 => false,
        }
    }
}

/// The options of this back end.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Options {
    /// The language version. By default it is ES 3.10, unless some entry point of the file needs more.
    pub version: Option<Version>,
    /// How the bindings of buffers and images become slots. Texture units always count up, one for
    /// each combined sampler.
    pub slots: Slots,
    /// Where slots start, for stages of different files that are not compiled as a pipeline. Give
    /// the fragment shader the vertex shader's [`Output::next_slots`].
    pub first_slots: FirstSlots,
    /// Leaves the position as the shader computes it, for a host that uses `glClipControl`. By
    /// default y is flipped, and z goes from 0…w to −w…w.
    pub keep_clip_space: bool,
    /// Promises that every draw starts at instance 0, so that no offset is read.
    pub draws_start_at_zero: bool,
    /// Promises that the host calls `glProvokingVertex(GL_FIRST_VERTEX_CONVENTION)`. Without that,
    /// a `flat` output that may differ between vertices is refused, unless it is `flat, either`.
    pub first_vertex_convention: bool,
    /// The number of views that a vertex shader draws, with `GL_OVR_multiview2`. A shader that uses
    /// `view_index` needs it.
    pub views: Option<u32>,
    /// Writes `#line` directives that lead back to this file.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub debug: Option<Source>,
}

setters!(Options {
    with_version: version: Option<Version>,
    with_slots: slots: Slots,
    with_first_slots: first_slots: FirstSlots,
    with_keep_clip_space: keep_clip_space: bool,
    with_draws_start_at_zero: draws_start_at_zero: bool,
    with_first_vertex_convention: first_vertex_convention: bool,
    with_views: views: Option<u32>,
    with_debug: debug: Option<Source>,
});

/// Lowers a module and writes its one entry point, or the one that `shared` names. A module with
/// none gives an empty compute shader, or in ES 3.00 an empty fragment shader.
pub fn compile(
    module: Module,
    shared: &chiaro_lowering::Options,
    options: &Options,
    pipeline: &mut Pipeline,
) -> Result<Output, Diagnostic> {
    compile_stage(module, None, shared, options, pipeline)
}

/// As [`compile`], for a module that is drawn with the stage in `partner`, if there is one.
///
/// Both stages get the same version, and one set of slots.
pub fn compile_stage(
    module: Module,
    partner: Option<&Module>,
    shared: &chiaro_lowering::Options,
    options: &Options,
    pipeline: &mut Pipeline,
) -> Result<Output, Diagnostic> {
    let mut module = module.verified()?;
    if shared.entry_point.is_none() && module.entry_points().nth(1).is_some() {
        let names: Vec<_> =
            module.entry_points().map(|it| format!("`{}`", module.function_name(it))).collect();
        let error =
            Diagnostic::error("a GLSL file holds one entry point, and this shader has several");
        return Err(error.with_help(format!("choose one of {}", names.join(", "))));
    }
    let modules = Modules::new(&module, partner)?;
    let shared = &*shared.placed(modules, binding_range(options.slots));
    let version = options.version.unwrap_or_else(|| es::common_version(modules, shared));
    let stage = chosen_stage(&module, shared).unwrap_or(match version {
        Version::Es300 => Stage::Fragment,
        Version::Es310 | Version::Desktop450 => Stage::Compute,
    });
    let shares_slots = match stage {
        Stage::Vertex | Stage::Task | Stage::Mesh | Stage::Fragment => {
            partner.is_some() || options.first_slots == FirstSlots::default()
        }
        Stage::Compute => false,
    };
    let program = shares_slots.then(|| Program::of(modules, shared)).flatten();
    let pixel_center = PixelCenter::for_stages(&module, partner);
    let mut lowered = lower_operations(&mut module, shared, options, pipeline)?;
    let sizes = size_table(&mut module, shared, pipeline)?;
    lower_memory(&mut module, shared, options, &pixel_center, &mut lowered, pipeline)?;
    let parameters = DrawParameters::default()
        .with_bases(true)
        .with_first_instance(!options.draws_start_at_zero);
    let draw_parameters = pipeline.run(&parameters, &mut module)?;
    pipeline.run(&NonUniformIndices::default(), &mut module)?;
    pipeline.finish()?;
    let needs_first_vertex = flat::check(&module, partner, options)?;
    let added = Added {
        draw_parameters,
        depth_range: lowered.has_depth_range().then_some(DEPTH_RANGE),
        sizes,
    };
    let printed = printer::print(&module, options, version, stage, program.as_ref(), &added)?;
    let mut output = Output { lowered, ..printed };
    output.requirements = requirements::of(&module, &output, options, added, needs_first_vertex);
    Ok(output)
}

// Each of these is a variable, so it needs a binding. The host sees only its slot.
const SIZE_TABLE: Binding = Binding::new(u32::MAX, 0);
const DEPTH_RANGE: Binding = Binding::new(u32::MAX, 1);

/// The buffers that this back end's own passes have added.
struct Added {
    draw_parameters: Option<Binding>,
    depth_range: Option<Binding>,
    sizes: Table,
}

/// The stage of the entry point that will be written.
fn chosen_stage(module: &Module, shared: &chiaro_lowering::Options) -> Option<Stage> {
    let is_chosen = |&entry: &_| {
        shared.entry_point.as_ref().is_none_or(|name| name == module.function_name(entry))
    };
    let entry = module.entry_points().find(is_chosen);
    entry.and_then(|entry| module[entry].stage())
}

/// Runs all of this back end's passes except those that add the draw parameters and the table of
/// buffer sizes, and find the indices into binding arrays that may differ.
pub fn lower(
    module: &mut Module,
    shared: &chiaro_lowering::Options,
    options: &Options,
    pipeline: &mut Pipeline,
) -> Result<Lowered, Diagnostic> {
    module.verify_if_edited()?;
    let pixel_center = PixelCenter::for_stages(module, None);
    let mut lowered = lower_operations(module, shared, options, pipeline)?;
    lower_memory(module, shared, options, &pixel_center, &mut lowered, pipeline)?;
    Ok(lowered)
}

/// The shared passes, and those that rewrite operations.
fn lower_operations(
    module: &mut Module,
    shared: &chiaro_lowering::Options,
    options: &Options,
    pipeline: &mut Pipeline,
) -> Result<Lowered, Diagnostic> {
    Mark::PACKED_TYPES.forbid(module, "glsl")?;
    let target = Capabilities::new("GLSL", EXTENSIONS)
        .with_lacked_builtins(&[BuiltinValue::PointCoord])
        .with_framebuffer_fetch(options.version != Some(Version::Desktop450))
        .with_bindings(binding_range(options.slots));
    let is_webgl = options.version == Some(Version::Es300);
    if is_webgl {
        // This comes before the passes, so that an error names what the shader itself has.
        module.verify_if_edited()?;
        webgl::check(module, shared.entry_point.as_deref())?;
        if !shared.vertex_pulling.buffers.is_empty()
            && chosen_stage(module, shared) == Some(Stage::Vertex)
        {
            return Err(Diagnostic::error(
                "GLSL ES 3.00 has no storage buffers to pull vertices from",
            )
            .with_help("leave `vertex_pulling` out: WebGL checks the bounds of its own fetches"));
        }
    }
    let lowered = chiaro_lowering::lower(module, shared, target, pipeline)?;
    let polyfill = Polyfill::for_native_targets()
        .with_float_remainder(true)
        .with_count_zeros(!is_webgl)
        .with_bit_functions(is_webgl)
        .with_bit_fields(is_webgl)
        .with_exponents(is_webgl)
        .with_integer_select(is_webgl)
        .with_saturate(true)
        // ES packs and unpacks bytes with medium precision, which is less than WGSL allows.
        .with_packed_normalized(true)
        // GLSL sets no bound on the error of `asin` and `acos`, and Mesa's
        // is three times what WGSL allows.
        .with_inverse_sine(true)
        .with_tanh(true)
        .with_fma(true)
        .with_quantize_to_f16(true);
    pipeline.run(&polyfill, module)?;
    pipeline.run(&Bgra8Unorm::default(), module)?;
    Ok(lowered)
}

/// Reads array lengths from a table, on a device whose `.length()` cannot be trusted.
fn size_table(
    module: &mut Module,
    shared: &chiaro_lowering::Options,
    pipeline: &mut Pipeline,
) -> Result<Table, Diagnostic> {
    if !shared.device.workarounds(Api::OpenGl).has(Workaround::ArrayLength) {
        return Ok(Table::default());
    }
    // The table needs to know which buffer each pointer names.
    pipeline.run(&specialize_pointers(), module)?;
    pipeline.run(&BufferSizes::default().with_binding(Some(SIZE_TABLE)), module)
}

fn specialize_pointers() -> SpecializePointers {
    SpecializePointers::default().with_function(Passing::Anything).with_private(Passing::Anything)
}

/// The passes that rewrite layouts, pointers, inputs and outputs, and statements.
fn lower_memory(
    module: &mut Module,
    shared: &chiaro_lowering::Options,
    options: &Options,
    pixel_center: &PixelCenter,
    lowered: &mut Lowered,
    pipeline: &mut Pipeline,
) -> Result<(), Diagnostic> {
    pipeline.run(&PadArrayElements::default(), module)?;
    pipeline.run(&Std140::default().with_immediates(true), module)?;
    pipeline.run(&PreservePadding::default(), module)?;
    pipeline.run(&SplitAccess::default(), module)?;
    pipeline.run(&specialize_pointers(), module)?;
    pipeline.run(&FlattenChains::default(), module)?;
    pipeline.run(&ShaderIo::default().with_point_size(true).with_widen_f16(true), module)?;
    clamp_depth(module, shared, Bounds::Uniform(DEPTH_RANGE), lowered, pipeline)?;
    pipeline.run(pixel_center, module)?;
    pipeline.run(&Demote::default(), module)?;
    if options.version == Some(Version::Es300) {
        pipeline.run(&WrapInnerArrays::default(), module)?;
    }
    Ok(())
}
