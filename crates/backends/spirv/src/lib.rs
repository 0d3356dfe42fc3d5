//! The SPIR-V back end: SPIR-V 1.0 to 1.6. The default is 1.3, for Vulkan 1.1, which meshes and the
//! vertices of a ray's hit raise to 1.4.
//!
//! ```
//! use chiaro_transform::Pipeline;
//!
//! let module = chiaro_ir::Module::parse("fn $main() @compute(1u, 1u, 1u) {\n}\n")?;
//! let output = chiaro_spirv_writer::compile(module, &Default::default(), &Default::default(), &mut Pipeline::new())?;
//! assert_eq!(output.words[0], 0x0723_0203);
//! # Ok::<(), chiaro_ir::Diagnostic>(())
//! ```
//!
//! `@group` and `@binding` are the descriptor set and binding. A `bgra8unorm` storage texture must
//! be bound through an `rgba8unorm` view.

#[cfg(feature = "disassemble")]
mod assembly;
mod input_attachments;
mod options;
mod passes;
mod printer;
mod requirements;
mod version;

use chiaro_ir::{Diagnostic, EntryPoint, Literal, Module, Type};
use chiaro_lowering::{BindingRange, Lowered, Modules, Requirements};
use chiaro_transform::Pipeline;

pub use chiaro_diagnostic::Source;
pub use input_attachments::InputAttachment;
pub use options::Options;
pub use passes::lower;
pub use printer::print;
pub use version::Version;

/// The extensions that this back end can write.
pub const EXTENSIONS: &[chiaro_ir::Extension] = chiaro_ir::Extension::ALL;

/// A compiled module.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct Output {
    /// The module, as `vkCreateShaderModule` takes it.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub words: Vec<u32>,
    /// What the host must supply because of the shared passes.
    pub lowered: Lowered,
    /// The descriptors through which `@color` inputs are read.
    pub input_attachments: Vec<InputAttachment>,
    /// All that the host must bind, enable or set.
    pub requirements: Requirements,
}

impl Output {
    /// The words as a `.spv` file holds them.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.words.iter().flat_map(|word| word.to_le_bytes()).collect()
    }

    /// The module as SPIR-V assembly.
    #[cfg(feature = "disassemble")]
    pub fn disassemble(&self) -> Result<String, Diagnostic> {
        assembly::disassemble(&self.words)
    }
}

/// Lowers a module and writes it. One with no entry point gets an empty compute shader, `unused`,
/// because Vulkan demands an entry point.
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
    let modules = Modules::new(&module, partner)?;
    let shared = &*shared.placed(modules, BindingRange::Any);
    let group = input_attachments::are_possible(&module)
        .then(|| options.input_attachment_group.unwrap_or_else(|| shared.fragment_group(modules)));
    let lowered = passes::lower_stage(&mut module, partner, shared, options, pipeline)?;
    pipeline.finish()?;
    let input_attachments = group
        .map(|group| input_attachments::bind(&mut module, group))
        .transpose()?
        .unwrap_or_default();
    if module.entry_points().next().is_none() {
        add_empty_entry_point(&mut module);
    }
    let (words, version) = printer::print_verified(&module, options)?;
    let requirements = requirements::of(&module, &lowered, options, version, &words);
    Ok(Output { words, lowered, input_attachments, requirements })
}

fn add_empty_entry_point(module: &mut Module) {
    let function = module.define_function("unused", &[], Type::VOID, |_, _| {});
    let one = module.constant(Literal::U32(1));
    module[function].entry_point = Some(EntryPoint::compute([one; 3]));
}
