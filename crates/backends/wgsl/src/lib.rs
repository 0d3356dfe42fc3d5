//! The WGSL back end, which writes WGSL for people to read, or as little of it as it can.
//!
//! ```
//! use chiaro_transform::Pipeline;
//! use chiaro_wgsl_writer::Options;
//!
//! let module = chiaro_ir::Module::parse("fn $main() @compute(8u, 1u, 1u) {\n}\n")?;
//! let options = Options::default().with_minify(true);
//! let output = chiaro_wgsl_writer::compile(module, &Default::default(), &options, &mut Pipeline::new())?;
//! assert_eq!(output.text, "@compute@workgroup_size(8)fn main(){}\n");
//! # Ok::<(), chiaro_ir::Diagnostic>(())
//! ```
//!
//! WGSL has its own safety rules, so no bounds check or other guard is added. A module that uses
//! wgpu's extensions is written in wgpu's dialect.

mod barriers;
mod blank_space;
mod extensions;
mod printer;
mod requirements;
#[rustfmt::skip]
mod reserved;

use chiaro_c_like::Source;
use chiaro_immediate_arrays::ImmediateArrays;
use chiaro_ir::{AddressSpace, BuiltinValue, Contents, Diagnostic, Feature, Module};
use chiaro_loop_exits::LoopExits;
use chiaro_lowering::{Lowered, Requirements};
use chiaro_pad_array_elements::PadArrayElements;
use chiaro_transform::{Mark, Pipeline, setters};
use chiaro_unalias_pointers::UnaliasPointers;

pub use printer::print;

/// The mark of a module whose immediate data `std140` has turned into an array of rows. Those
/// cover its padding too, which WebGPU would then want the host to set.
const IMMEDIATE_ROWS: Mark =
    Mark::visible("std140", "its immediate data holds no arrays", |module| {
        module.may_contain(Feature::Memory(AddressSpace::Immediate, Contents::ARRAY))
            && module.marks().any(|pass| pass == Mark::STD140.pass())
    });

/// The options of this back end.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Options {
    /// Shortens names, and drops blank space and dead code. Entry points, overrides and resources
    /// keep their names, and each entry point still uses the same bindings.
    pub minify: bool,
    /// Writes what only the IR has, such as `packed_vec3<f32>` or `var<input>`, instead of refusing
    /// it. The text then shows what a pass did, but is no WGSL.
    pub show_ir_features: bool,
    /// Writes a barrier as it is even if WGSL cannot prove that all invocations reach it. Only wgpu
    /// takes such text. Choosing wgpu's dialect turns this on.
    pub keep_divergent_barriers: bool,
    /// Puts a comment before each statement, with the line of this source that it comes from. Minified
    /// text has none.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub line_comments: Option<Source>,
}

setters!(Options {
    with_minify: minify: bool,
    with_show_ir_features: show_ir_features: bool,
    with_keep_divergent_barriers: keep_divergent_barriers: bool,
    with_line_comments: line_comments: Option<Source>,
});

/// A compiled module.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct Output {
    /// The source code.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub text: String,
    /// The entry points that the text has, in the order of the shader.
    pub entry_points: Vec<EntryPoint>,
    /// All that the host must bind, enable or set.
    pub requirements: Requirements,
}

/// One function of the text that a pipeline can use.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct EntryPoint {
    /// Its name in the shader.
    pub source_name: String,
    /// Its name in the text. That differs only if WGSL cannot spell the other, or the text needs it
    /// for one of WGSL's own types or functions.
    pub name: String,
}

/// Lowers a module and writes it.
pub fn compile(
    mut module: Module,
    shared: &chiaro_lowering::Options,
    options: &Options,
    pipeline: &mut Pipeline,
) -> Result<Output, Diagnostic> {
    lower(&mut module, shared, options, pipeline)?;
    pipeline.finish()?;
    printer::print_verified(&module, options)
}

/// As [`compile`]. WebGPU itself fits the stages together, so the other one changes nothing.
pub fn compile_stage(
    module: Module,
    _partner: Option<&Module>,
    shared: &chiaro_lowering::Options,
    options: &Options,
    pipeline: &mut Pipeline,
) -> Result<Output, Diagnostic> {
    compile(module, shared, options, pipeline)
}

/// Runs this back end's passes. Each override stays, unless `shared` has a value for it.
pub fn lower(
    module: &mut Module,
    shared: &chiaro_lowering::Options,
    options: &Options,
    pipeline: &mut Pipeline,
) -> Result<Lowered, Diagnostic> {
    if !options.show_ir_features {
        IMMEDIATE_ROWS.forbid(module, "wgsl")?;
    }
    chiaro_lowering::select_keeping_overrides(module, shared, pipeline)?;

    if !options.show_ir_features {
        obey_rules(module, options, pipeline)?;
    }
    pipeline.run(&PadArrayElements::default(), module)?;
    chiaro_lowering::remap(module, shared, pipeline)?;
    if options.minify {
        pipeline.run(&chiaro_dead_code::DeadCode::default(), module)?;
    }
    Ok(Lowered::default())
}

/// Mends what the IR allows and WGSL does not.
fn obey_rules(
    module: &mut Module,
    options: &Options,
    pipeline: &mut Pipeline,
) -> Result<(), Diagnostic> {
    pipeline.run(&ImmediateArrays::default(), module)?;
    // The rest takes a walk to find, which WGSL that has been checked is spared.
    if module.waives_uniformity && !module.is_from_wgsl {
        refuse_draw_bases(module)?;
        pipeline.run(&LoopExits::default(), module)?;
        pipeline.run(&UnaliasPointers::default(), module)?;
        if !options.keep_divergent_barriers {
            barriers::make_uniform(module, pipeline)?;
        }
    }
    Ok(())
}

/// The printer would refuse these too, but the shader's author may never have named them.
fn refuse_draw_bases(module: &Module) -> Result<(), Diagnostic> {
    let mut builtins =
        module.entry_points().flat_map(|it| module.ports(it)).filter_map(|it| it.io.builtin());
    let Some(base) =
        builtins.find(|it| matches!(it, BuiltinValue::BaseVertex | BuiltinValue::BaseInstance))
    else {
        return Ok(());
    };
    Err(Diagnostic::error(format!("WGSL cannot express the built-in value `{base}`"))
        .with_note("Slang reads it for `SV_VertexID` and `SV_InstanceID`, but not for `SV_VulkanVertexID` and `SV_VulkanInstanceID`")
        .with_help("if it is 0 in every draw, set `zero_base_indices` among the options of the SPIR-V reader"))
}
