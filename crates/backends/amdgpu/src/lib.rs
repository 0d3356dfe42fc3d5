//! The AMDGPU back end: LLVM IR text whose signature is the shader's layout in SGPRs and VGPRs.
//!
//! ```
//! use chiaro_transform::Pipeline;
//!
//! let module = chiaro_ir::Module::parse("fn $main() @compute(64u, 1u, 1u) {\n}\n")?;
//! let output = chiaro_amdgpu_writer::compile(module, &Default::default(), &Default::default(), &mut Pipeline::new())?;
//! assert!(output.text.contains("define amdgpu_cs void @main(<3 x i32> %local_invocation_ids)"));
//! assert_eq!(output.args.vgpr_count(), 3);
//! # Ok::<(), chiaro_ir::Diagnostic>(())
//! ```
//!
//! It does not link to LLVM. `docs/amdgpu.md` states the ABI.

mod exports;
mod options;
mod printer;
mod statistics;
mod usage;

use chiaro_amdgpu_expand::AmdgpuExpand;
use chiaro_flatten_chains::FlattenChains;
use chiaro_ir::{BuiltinValue, Diagnostic, Function, Module};
use chiaro_lowering::{BindingRange, Capabilities, Lowered, Modules, Requirements};
use chiaro_polyfill::Polyfill;
pub use chiaro_shader_args as shader_args;
use chiaro_shader_args::ShaderArgs;
use chiaro_shader_io::ShaderIo;
use chiaro_specialize_pointers::{Passing, SpecializePointers};
use chiaro_spill_values::SpillValues;
use chiaro_transform::{Mark, Pipeline};

pub use options::Options;
pub use statistics::Statistics;

/// The extensions that this back end can write.
pub const EXTENSIONS: &[chiaro_ir::Extension] = &[];

/// The invocations in a wave, which is a subgroup.
pub const WAVE_SIZE: u32 = 64;

/// The bytes from one binding's descriptor to the next in a descriptor set.
pub const DESCRIPTOR_STRIDE: u32 = 32;

/// The parameter that carries `primitive_index` from the vertex stage. Locations are the ones below
/// it.
pub const PRIMITIVE_INDEX_PARAMETER: u32 = 31;

/// A compiled entry point.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct Output {
    /// LLVM IR, for LLVM 19 or later.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub text: String,
    /// What the driver and the hardware must put in each register. Its `Display` is a table.
    pub args: ShaderArgs,
    /// The location of the attachment that each colour export is for, from `MRT0` on. Both sources
    /// of dual-source blending have location 0.
    pub color_locations: Vec<u32>,
    /// Whether a vertex shader passes on the primitive's index, which the hardware must then be
    /// told to supply.
    pub exports_primitive_index: bool,
    /// What the host must supply because of the shared passes.
    pub lowered: Lowered,
    /// All that the host must bind, enable or set. The registers are in `args`.
    pub requirements: Requirements,
}

/// Lowers one entry point and writes it.
pub fn compile(
    module: Module,
    shared: &chiaro_lowering::Options,
    options: &Options,
    pipeline: &mut Pipeline,
) -> Result<Output, Diagnostic> {
    compile_stage(module, None, shared, options, pipeline)
}

/// As [`compile`], for a module that is drawn with the stage in `partner`, if there is one.
pub fn compile_stage(
    module: Module,
    partner: Option<&Module>,
    shared: &chiaro_lowering::Options,
    options: &Options,
    pipeline: &mut Pipeline,
) -> Result<Output, Diagnostic> {
    let mut module = module.verified()?;
    let generation = options.generation()?;
    let modules = Modules::new(&module, partner)?;
    let shared = &*shared.placed(modules, BindingRange::Any);
    let wants_primitive_index =
        options.export_primitive_index || modules.iter().any(reads_primitive_index);
    let lowered = lower(&mut module, shared, options, pipeline)?;
    pipeline.finish()?;
    let entry = only_entry_point(&module)?;
    let usage = usage::Usage::of(&module, entry, options)?;
    let args = ShaderArgs::for_shader(generation, &usage.stage, &usage.resources)
        .map_err(|error| Diagnostic::error(error.to_string()).at(module[entry].span))?;
    let exports = exports::Exports::of(&module, entry, wants_primitive_index);
    let text = printer::print(&module, entry, options, generation, &usage, &exports, &args)?;
    Ok(Output {
        text,
        args,
        color_locations: exports.colors.iter().map(|&(location, _)| location).collect(),
        exports_primitive_index: exports.primitive_index,
        requirements: requirements(&module, &lowered),
        lowered,
    })
}

fn reads_primitive_index(module: &Module) -> bool {
    module.entry_points().any(|entry| module.has_builtin(entry, BuiltinValue::PrimitiveIndex))
}

fn requirements(module: &Module, lowered: &Lowered) -> Requirements {
    let mut all = Requirements::of_lowered(module, lowered);
    for entry in all.entry_points.iter_mut().filter(|entry| entry.uses_subgroups) {
        entry.subgroup_size = Some(WAVE_SIZE);
    }
    all
}

/// Runs this back end's passes.
pub fn lower(
    module: &mut Module,
    shared: &chiaro_lowering::Options,
    _: &Options,
    pipeline: &mut Pipeline,
) -> Result<Lowered, Diagnostic> {
    if shared.entry_point.is_none() {
        only_entry_point(module)?;
    }
    Mark::PACKED_TYPES.forbid(module, "amdgpu")?;
    let target = Capabilities::new("AMDGPU", EXTENSIONS).with_lacked_builtins(&[
        BuiltinValue::PointSize,
        BuiltinValue::PointCoord,
        BuiltinValue::BaseVertex,
        BuiltinValue::BaseInstance,
    ]);
    let lowered = chiaro_lowering::lower(module, shared, target, pipeline)?;
    let polyfill = Polyfill::for_native_targets()
        .with_signed_remainder(false)
        .with_float_remainder(true)
        .with_matrix_conversion(true)
        .with_bit_fields(true)
        .with_first_bits(true)
        .with_integer_sign(true)
        .with_packed_normalized(true)
        .with_saturate(true)
        .with_angles(true)
        .with_inverse_hyperbolic(true)
        .with_scalar_geometry(true)
        .with_fwidth(true);
    pipeline.run(&polyfill, module)?;
    pipeline.run(&AmdgpuExpand::default(), module)?;
    let any = Passing::Anything;
    pipeline.run(
        &SpecializePointers::default().with_function(any).with_private(any).with_workgroup(any),
        module,
    )?;
    pipeline.run(&SpillValues::default(), module)?;
    pipeline.run(&FlattenChains::default(), module)?;
    pipeline.run(&ShaderIo::default().with_widen_f16(true), module)?;
    Ok(lowered)
}

fn only_entry_point(module: &Module) -> Result<Function, Diagnostic> {
    match module.entry_points().collect::<Vec<_>>()[..] {
        [entry] => Ok(entry),
        [] => Err(Diagnostic::error("the shader has no entry point")
            .with_help("mark a function `@vertex`, `@fragment` or `@compute`")),
        ref entries => {
            let names: Vec<_> =
                entries.iter().map(|&entry| format!("`{}`", module.function_name(entry))).collect();
            Err(Diagnostic::error("AMDGPU output holds one entry point")
                .with_help(format!("choose one of {}", names.join(", "))))
        }
    }
}

/// The error for what this back end leaves out.
fn unsupported(span: chiaro_ir::Span, what: &str) -> Diagnostic {
    Diagnostic::error(format!("the AMDGPU back end does not support {what}")).at(span)
}
