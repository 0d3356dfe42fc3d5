//! A checked shader, from which any number of outputs can be made.

use chiaro_ir::Module;
use chiaro_transform::Pipeline;

use crate::{Diagnostic, Error, Options, Output, Source, Target};

/// A valid shader. Compiling it repeats none of the front end's work.
#[derive(Clone, Debug)]
pub struct Shader {
    module: Module,
    warnings: Vec<Diagnostic>,
    wgsl: Rules,
    files: Option<Source>,
}

/// What WGSL output must be checked against. WGSL has rules that the IR has not, such as those on
/// uniformity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "wgsl"), allow(dead_code, reason = "only the front end makes the others"))]
enum Rules {
    /// Nothing, as the shader came from WGSL.
    Obeyed,
    Standard,
    Wgpu,
}

impl Shader {
    /// Parses WGSL, and checks every rule but those that apply only at pipeline creation.
    #[cfg(feature = "wgsl")]
    pub fn from_wgsl(source: &str) -> Result<Self, Error> {
        Self::from_wgsl_with(source, &crate::ReadOptions::default())
    }

    /// Like [`from_wgsl`](Self::from_wgsl), in the dialect that `options` choose.
    #[cfg(feature = "wgsl")]
    pub fn from_wgsl_with(source: &str, options: &crate::ReadOptions) -> Result<Self, Error> {
        let parsed = chiaro_wgsl_reader::parse_with(source, options).map_err(Error::new)?;
        Ok(Self {
            module: parsed.module,
            warnings: parsed.warnings,
            wgsl: Rules::Obeyed,
            files: None,
        })
    }

    /// Links and checks one variant of the module `root`, such as `package::main`.
    #[cfg(feature = "wgsl")]
    pub fn from_wesl(
        project: &crate::wesl::Project<impl crate::wesl::Resolver>,
        root: &str,
        options: &crate::ReadOptions,
    ) -> Result<Self, Error> {
        Self::from_linked(project.link(root, options))
    }

    /// Takes a variant that a [`Project`](crate::wesl::Project) has linked.
    #[cfg(feature = "wgsl")]
    pub fn from_linked(linked: crate::wesl::Linked) -> Result<Self, Error> {
        let files = Some(linked.source);
        let parsed = linked
            .result
            .map_err(|diagnostics| Error::new(diagnostics).in_files(files.as_ref()))?;
        Ok(Self { module: parsed.module, warnings: parsed.warnings, wgsl: Rules::Obeyed, files })
    }

    /// Reads a SPIR-V binary.
    #[cfg(feature = "spirv-in")]
    pub fn from_spirv(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_module(chiaro_naga::read_spirv(bytes)?)
    }

    /// Reads one stage in Vulkan's GLSL.
    #[cfg(feature = "glsl-in")]
    pub fn from_glsl(source: &str, stage: chiaro_ir::Stage) -> Result<Self, Error> {
        Self::from_module(chiaro_naga::read_glsl(source, stage)?)
    }

    /// Takes IR from anywhere else, and verifies it.
    pub fn from_module(module: Module) -> Result<Self, Error> {
        Ok(Self {
            module: module.verified()?,
            warnings: Vec::new(),
            wgsl: Rules::Standard,
            files: None,
        })
    }

    /// Chooses the dialect in which a shader of SPIR-V, GLSL or IR is written as WGSL. By default, one that
    /// needs wgpu's extensions is refused there. A shader of WGSL keeps its own dialect.
    #[cfg(feature = "wgsl")]
    #[must_use]
    pub fn with_dialect(mut self, dialect: crate::Dialect) -> Self {
        if self.wgsl != Rules::Obeyed {
            self.wgsl = if dialect == crate::Dialect::Wgpu { Rules::Wgpu } else { Rules::Standard };
        }
        self
    }

    /// The shader's IR.
    pub fn module(&self) -> &Module {
        &self.module
    }

    /// The shader's IR, to run passes on.
    pub fn into_module(self) -> Module {
        self.module
    }

    /// The shader as a module for wgpu's `ShaderSource::Naga`.
    #[cfg(feature = "naga31")]
    pub fn into_naga31(self, options: &Options) -> Result<crate::naga31::naga::Module, Error> {
        crate::naga31::export(self.module, &options.shared, &mut Pipeline::new())
            .map_err(|error| Error::from(error).in_files(self.files.as_ref()))
    }

    /// Like [`into_naga31`](Self::into_naga31), but takes the options of the naga bridge, and also
    /// returns the bindings that the bridge adds.
    #[cfg(feature = "naga31")]
    pub fn into_naga31_with(
        self,
        options: &Options,
        naga: &crate::naga31::Options,
    ) -> Result<crate::naga31::Output, Error> {
        crate::naga31::export_with(self.module, &options.shared, naga, &mut Pipeline::new())
            .map_err(|error| Error::from(error).in_files(self.files.as_ref()))
    }

    /// For a shader of WESL, the files that its spans point into.
    pub fn files(&self) -> Option<&Source> {
        self.files.as_ref()
    }

    /// The warnings that the front end gave as it accepted the shader.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Compiles a copy of the shader.
    pub fn compile(&self, target: Target, options: &Options) -> Result<Output, Error> {
        self.compile_with(target, options, &mut Pipeline::new())
    }

    /// Like [`compile`](Self::compile), but runs in the caller's `pipeline`, which may have extra
    /// passes or an observer.
    pub fn compile_with(
        &self,
        target: Target,
        options: &Options,
        pipeline: &mut Pipeline,
    ) -> Result<Output, Error> {
        self.copy_of(self.module.clone()).into_output(target, options, pipeline)
    }

    /// Like [`compile_with`](Self::compile_with), but consumes the shader, which saves copying it.
    pub fn into_output(
        self,
        target: Target,
        options: &Options,
        pipeline: &mut Pipeline,
    ) -> Result<Output, Error> {
        self.into_stage(None, target, options, pipeline)
    }

    /// Makes a shader of `module`, which must be derived from this shader's own. The warnings are
    /// not copied.
    pub(crate) fn copy_of(&self, module: Module) -> Self {
        Self { module, warnings: Vec::new(), wgsl: self.wgsl, files: self.files.clone() }
    }

    /// Compiles the shader. If it is one stage of a pipeline, `partner` is the module with the
    /// other stage.
    pub(crate) fn into_stage(
        self,
        partner: Option<&Module>,
        target: Target,
        options: &Options,
        pipeline: &mut Pipeline,
    ) -> Result<Output, Error> {
        let refuse = |error| Error::from(error).in_files(self.files.as_ref());
        // WGSL that has been read can only have such barriers if it is in wgpu's dialect.
        #[cfg(feature = "wgsl-out")]
        let options = &if target == Target::Wgsl
            && self.module.waives_uniformity
            && self.wgsl != Rules::Standard
        {
            let mut options = options.clone();
            options.wgsl.keep_divergent_barriers = true;
            std::borrow::Cow::Owned(options)
        } else {
            std::borrow::Cow::Borrowed(options)
        };
        let output = target.compile(self.module, partner, options, pipeline).map_err(refuse)?;
        if self.wgsl != Rules::Obeyed {
            check_wgsl(&output, options, self.wgsl).map_err(refuse)?;
        }
        Ok(output)
    }
}

/// Refuses WGSL output that the front end would refuse.
#[allow(unused_variables, reason = "a build may not both read and write WGSL")]
fn check_wgsl(output: &Output, options: &Options, rules: Rules) -> Result<(), Diagnostic> {
    #[cfg(all(feature = "wgsl", feature = "wgsl-out"))]
    if let Output::Wgsl(output) = output
        && !options.wgsl.show_ir_features
        && let dialect =
            if rules == Rules::Wgpu { crate::Dialect::Wgpu } else { crate::Dialect::default() }
        && let reading = crate::ReadOptions::default().with_dialect(dialect)
        && let Err(diagnostics) = chiaro_wgsl_reader::parse_with(&output.text, &reading)
        && let Some(error) = diagnostics.iter().find(|it| it.is_error())
    {
        let before = output.text.get(..error.span().range().start).unwrap_or_default();
        let rest = &output.text[before.rfind('\n').map_or(0, |end| end + 1)..];
        let line: String =
            rest.lines().next().unwrap_or_default().trim().chars().take(120).collect();
        let refusal =
            Diagnostic::error(format!("WGSL cannot express this shader: {}", error.message()))
                .with_note(format!("that is in the line `{line}` of the output"));
        return Err(error.help().into_iter().fold(refusal, Diagnostic::with_help));
    }
    Ok(())
}
