//! Shaders that come from SPIR-V, or from GLSL by way of it.

use std::collections::BTreeMap;
use std::sync::Arc;

use chiaro_spirv_reader::{Parsed, SamplerMove};

use crate::{Diagnostic, Error, Options, Shader, spirv_in};

/// What a shader keeps of the binary that it was read from.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    samplers: Vec<SamplerMove>,
    /// It is `None` unless the shader has fixed constants.
    recipe: Option<Arc<Recipe>>,
}

/// All that it takes to read a binary again, with other values for its fixed constants.
#[derive(Debug)]
struct Recipe {
    binary: Arc<[u8]>,
    options: spirv_in::Options,
    /// The `SpecId` of each fixed constant.
    ids: Vec<u32>,
    /// How many of the shader's warnings are glslang's. They come first.
    glslang_warnings: usize,
}

impl Shader {
    /// Reads a SPIR-V binary.
    pub fn from_spirv(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_spirv_with(bytes, &spirv_in::Options::default())
    }

    /// Like [`from_spirv`](Self::from_spirv), with options.
    pub fn from_spirv_with(bytes: &[u8], options: &spirv_in::Options) -> Result<Self, Error> {
        Ok(Self::from_parsed(read(bytes, options)?, Vec::new(), bytes, options))
    }

    /// Reads one stage in Vulkan's GLSL. It runs `glslangValidator`, which must be on `PATH`.
    #[cfg(feature = "glsl-in")]
    pub fn from_glsl(source: &str, stage: chiaro_ir::Stage) -> Result<Self, Error> {
        Self::from_glsl_with(source, stage, &crate::glsl_in::Options::default())
    }

    /// Like [`from_glsl`](Self::from_glsl), with options: the file's path, macros, folders for
    /// `#include`, and the program to run.
    #[cfg(feature = "glsl-in")]
    pub fn from_glsl_with(
        source: &str,
        stage: chiaro_ir::Stage,
        options: &crate::glsl_in::Options,
    ) -> Result<Self, Error> {
        let parsed = chiaro_glsl_reader::read(source, stage, options).map_err(|error| {
            Error::new(error.diagnostics).in_files(Some(&error.source)).with_io(error.is_io)
        })?;
        Ok(Self::from_parsed(parsed.spirv, parsed.warnings, &parsed.binary, &options.spirv))
    }

    /// Each sampler that shared a binding with a texture in SPIR-V or GLSL, and has got one of its own.
    /// The bindings are those before `remap_bindings`.
    pub fn moved_samplers(&self) -> &[SamplerMove] {
        self.origin.as_ref().map_or(&[], |origin| &origin.samplers)
    }

    fn from_parsed(
        parsed: Parsed,
        mut warnings: Vec<Diagnostic>,
        binary: &[u8],
        options: &spirv_in::Options,
    ) -> Self {
        let Parsed { module, source, samplers, fixed_constants: ids, remarks, .. } = parsed;
        let recipe = (!ids.is_empty()).then(|| {
            let (binary, options) = (binary.into(), options.clone());
            Arc::new(Recipe { binary, options, ids, glslang_warnings: warnings.len() })
        });
        warnings.extend(remarks);
        let origin = Some(Origin { samplers, recipe });
        Self { warnings, files: source, origin, ..Self::of_valid(module) }
    }

    fn recipe(&self) -> Option<&Recipe> {
        self.origin.as_ref()?.recipe.as_deref()
    }

    /// The `SpecId` that the key of an override spells, if that is a fixed constant's.
    pub(crate) fn fixed_constant(&self, key: &str) -> Option<u32> {
        let ids = &self.recipe()?.ids;
        key.parse().ok().filter(|id| ids.contains(id))
    }

    /// Reads the binary again, if the options give a fixed constant another value than it has.
    pub(crate) fn read_again(&self, options: &Options) -> Result<Option<Self>, Error> {
        let Some(recipe) = self.recipe() else { return Ok(None) };
        let mut given = BTreeMap::new();
        for (key, value) in &options.shared.overrides {
            if let Some(id) = self.fixed_constant(key)
                && given.insert(id, value.0).is_some()
            {
                let error = Diagnostic::error(format!("the constant {id} is given twice"));
                return Err(Error::from(error).in_files(self.files()));
            }
        }
        let mut options = recipe.options.clone();
        options.fixed_constants.extend(given);
        if options == recipe.options {
            return Ok(None);
        }
        let Parsed { module, source, samplers, remarks, .. } = read(&recipe.binary, &options)?;
        // glslang's warnings still hold, and may point into files that the binary lacks.
        let kept = self.warnings.iter().take(recipe.glslang_warnings).cloned();
        let (binary, ids) = (recipe.binary.clone(), recipe.ids.clone());
        let recipe = Some(Arc::new(Recipe { binary, options, ids, ..*recipe }));
        Ok(Some(Self {
            warnings: kept.chain(remarks).collect(),
            files: self.files.clone().or(source),
            origin: Some(Origin { samplers, recipe }),
            ..self.copy_of(module)
        }))
    }

    /// Drops what SPIR-V must spell out and standard WGSL has no need to, so that the shader reaches a
    /// browser: `coherent`, whose work WGSL's barriers do, and hints about depth.
    #[cfg(feature = "wgsl-out")]
    pub(crate) fn drop_hints(&mut self) {
        let module = &mut self.module;
        for global in module.globals().collect::<Vec<_>>() {
            module[global].coherent = false;
        }
        for function in module.entry_points().collect::<Vec<_>>() {
            if let Some(entry) = &mut module[function].entry_point {
                entry.early_depth_test.take_if(|test| *test != chiaro_ir::EarlyDepthTest::Force);
            }
        }
        module.assume_valid();
    }
}

fn read(bytes: &[u8], options: &spirv_in::Options) -> Result<Parsed, Error> {
    chiaro_spirv_reader::read(bytes, options)
        .map_err(|error| Error::from(error.diagnostic).in_files(error.source.as_ref()))
}
