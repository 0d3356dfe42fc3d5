//! Shader models 5.0 and 5.1, which FXC compiles: what they lack, and the passes that they add.

mod limits;
mod reserved;

use chiaro_dynamic_stores::DynamicStores;
use chiaro_ir::{BuiltinClass, Contents, Diagnostic, Extension, Feature, Module, Op, Span};
use chiaro_lowering::Capabilities;
use chiaro_switches::Switches;
use chiaro_transform::Pipeline;

use crate::{Options, Version};

pub(crate) use self::limits::check_limits;
pub(crate) use self::reserved::RESERVED_BY_FXC;

/// Direct3D 11's shader model, which has no register spaces.
pub(crate) const MODEL_5_0: Version = Version::new(5, 0);
const MODEL_5_1: Version = Version::new(5, 1);

/// The extensions of 5.1. The last [`BINDING_ARRAYS`] of them are not in 5.0.
const EXTENSIONS: &[Extension] = &[
    Extension::Float32Atomics,
    Extension::TextureAtomics,
    Extension::DrawIndex,
    Extension::EarlyDepthTest,
    Extension::Coherent,
    Extension::TextureArrays,
    Extension::StorageBufferArrays,
    Extension::UniformBufferArrays,
    Extension::UnsizedBindingArrays,
];
const BINDING_ARRAYS: usize = 4;

/// Whether a shader model is FXC's, and not DXC's.
pub(crate) fn compiles(model: Version) -> bool {
    model.major < 6
}

impl Options {
    /// The chosen shader model, if it is FXC's.
    pub(crate) fn fxc_model(&self) -> Option<Version> {
        self.shader_model.filter(|&model| compiles(model))
    }
}

/// What the shared passes must know of a shader model before 6.0.
pub(crate) fn capabilities(model: Version) -> Result<Capabilities, Diagnostic> {
    let (name, extensions) = match model {
        MODEL_5_0 => {
            ("HLSL for shader model 5.0", &EXTENSIONS[..EXTENSIONS.len() - BINDING_ARRAYS])
        }
        MODEL_5_1 => ("HLSL for shader model 5.1", EXTENSIONS),
        _ => {
            let error = Diagnostic::error(format!("shader model {model} cannot be written"));
            return Err(error.with_help("choose 5.0 or 5.1 for FXC, or 6.0 or later for DXC"));
        }
    };
    Ok(Capabilities::new(name, extensions))
}

/// Refuses subgroups and `f16` at the shader's own use of them, before passes spell them out.
pub(crate) fn refuse_newer(module: &Module, model: Version) -> Result<(), Diagnostic> {
    let refuse = |name: &str, needed: &str, span: Span| {
        let message = format!("`{name}` needs shader model {needed}, but {model} was chosen");
        Err(Diagnostic::error(message).at(span))
    };
    let is_half = |ty| module.types.contains(ty, Contents::F16);
    for port in module.entry_points().flat_map(|entry| module.ports(entry)) {
        match port.io.builtin() {
            Some(it) if it.needs_subgroups() => return refuse(it.name(), "6.0", port.span),
            _ if is_half(port.ty) => return refuse("f16", "6.2", port.span),
            _ => {}
        }
    }
    let newer = [Feature::BuiltinClass(BuiltinClass::Subgroup), Feature::Type(Contents::F16)];
    if !newer.into_iter().any(|feature| module.may_contain(feature)) {
        return Ok(());
    }
    let all = module.functions().flat_map(|function| module.descendants(module[function].body));
    for inst in all.filter(|&inst| !module.span(inst).is_none()) {
        if let Op::Builtin { function, .. } = module.op(inst)
            && function.class() == BuiltinClass::Subgroup
        {
            return refuse(function.name(), "6.0", module.span(inst));
        }
        if is_half(module.type_of(inst)) {
            return refuse("f16", "6.2", module.span(inst));
        }
    }
    Ok(())
}

/// Rewrites what FXC refuses or miscompiles. It follows the passes that may add such code.
pub(crate) fn lower(module: &mut Module, pipeline: &mut Pipeline) -> Result<(), Diagnostic> {
    pipeline.run(&Switches::default().with_continues(true).with_only_default(true), module)?;
    let stores = DynamicStores::default()
        .with_vectors(true)
        .with_matrices(true)
        .with_arrays_in_structs(true);
    pipeline.run(&stores, module)
}
