//! The shaders of engines in the corpus, which are written for wgpu.

use anyhow::Result;

use super::{Shader, Variant};
use crate::runner::Runner;

impl Shader {
    /// Loads the shaders of the corpus's `engines` and the variants of Bevy's, all in wgpu's
    /// dialect. The list is empty if there is no corpus.
    pub fn engines(runner: &Runner) -> Result<Vec<Self>> {
        let Some(corpus) = &runner.corpus else { return Ok(Vec::new()) };
        let variants = Variant::all(runner)?
            .into_iter()
            .map(Variant::into_shader)
            .collect::<Result<Vec<_>>>()?;
        let shaders = Self::load(corpus, &["engines"])?.into_iter().chain(variants);
        Ok(shaders.map(Self::in_wgpu_dialect).collect())
    }

    /// Every valid shader, those of `tests/extensions` and `tests/kept`, and the engines'.
    pub fn of_every_dialect(runner: &Runner) -> Result<Vec<Self>> {
        let kept = Self::load(crate::root(), &["tests/kept"])?;
        Ok([Self::valid(runner)?, Self::extensions()?, kept, Self::engines(runner)?].concat())
    }

    pub(super) fn in_wgpu_dialect(self) -> Self {
        Self { wgsl: format!("{}\n{}\n", self.wgsl, crate::compile::WGPU_DIALECT), ..self }
    }
}
