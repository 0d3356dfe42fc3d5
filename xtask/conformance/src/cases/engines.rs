//! The shaders of engines in the corpus, which are written for wgpu.

use anyhow::Result;
use serde::Deserialize;

use super::Shader;
use crate::runner::Runner;

/// One way to compile one of Bevy's shaders.
#[derive(Deserialize)]
struct Variant {
    id: String,
    /// The path of the root module, such as `bevy_pbr::render::pbr`.
    root: String,
    linked: String,
}

impl Shader {
    /// Loads the shaders of the corpus's `engines` and the variants of Bevy's, all in wgpu's
    /// dialect. The list is empty if there is no corpus.
    pub fn engines(runner: &Runner) -> Result<Vec<Self>> {
        let Some(corpus) = &runner.corpus else { return Ok(Vec::new()) };
        let variants = super::records::<Variant>(runner, "bevy")?;
        let variants = variants.into_iter().map(|(_, variant)| Self::of_variant(variant));
        let shaders = Self::load(corpus, &["engines"])?.into_iter().chain(variants);
        Ok(shaders.map(Self::in_wgpu_dialect).collect())
    }

    fn of_variant(variant: Variant) -> Self {
        Self { id: format!("bevy/{}/{}", variant.root, variant.id), wgsl: variant.linked }
    }

    pub(super) fn in_wgpu_dialect(self) -> Self {
        Self { wgsl: format!("{}\n{}\n", self.wgsl, crate::compile::WGPU_DIALECT), ..self }
    }
}
