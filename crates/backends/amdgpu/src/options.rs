//! The options of this back end.

use std::collections::BTreeSet;

use chiaro_diagnostic::Source;
use chiaro_ir::Diagnostic;
use chiaro_shader_args::Generation;
use chiaro_transform::setters;

const GPUS: [(Generation, &str); 3] = [
    (Generation::Gfx9, "gfx900 gfx902 gfx904 gfx906 gfx909 gfx90c"),
    (
        Generation::Gfx10,
        "gfx1010 gfx1011 gfx1012 gfx1030 gfx1031 gfx1032 gfx1033 gfx1034 gfx1035 gfx1036",
    ),
    (Generation::Gfx11, "gfx1100 gfx1101 gfx1102 gfx1103 gfx1150 gfx1151"),
];

/// The GPU, and the parts of the pipeline's state that a shader depends on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Options {
    /// As LLVM names it: one of GFX9, GFX10 or GFX11. The default is `gfx1030`.
    pub gpu: String,
    /// The upper half of every 32-bit address: of descriptor sets, push constants and vertex
    /// buffers.
    pub address_high_bits: u32,
    /// The locations of the vertex inputs that step with the instance, not the vertex.
    pub instanced_locations: BTreeSet<u32>,
    /// Makes a vertex shader pass on the primitive's index, for a fragment shader of another file
    /// that reads `primitive_index`. For one of its own file, it always does.
    pub export_primitive_index: bool,
    /// Puts a comment before the instructions that come from a line of this source.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub line_comments: Option<Source>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            gpu: "gfx1030".into(),
            address_high_bits: 0,
            instanced_locations: BTreeSet::new(),
            export_primitive_index: false,
            line_comments: None,
        }
    }
}

setters!(Options {
    with_gpu: gpu: String,
    with_address_high_bits: address_high_bits: u32,
    with_instanced_locations: instanced_locations: BTreeSet<u32>,
    with_export_primitive_index: export_primitive_index: bool,
    with_line_comments: line_comments: Option<Source>,
});

impl Options {
    /// Whether the GPU is a Navi 1x, the first of GFX10.
    pub(crate) fn is_navi_1x(&self) -> bool {
        self.gpu.starts_with("gfx101")
    }

    pub(crate) fn generation(&self) -> Result<Generation, Diagnostic> {
        let known = GPUS.iter().find(|(_, names)| names.split(' ').any(|name| name == self.gpu));
        known.map(|&(generation, _)| generation).ok_or_else(|| {
            Diagnostic::error(format!("unknown GPU `{}`", self.gpu)).with_help(format!(
                "choose one of {}",
                GPUS.map(|(_, names)| names).join(" ").replace(' ', ", ")
            ))
        })
    }
}
