//! A checked shader, from which any number of outputs can be made.

use std::borrow::Cow;

use chiaro_ir::Module;
use chiaro_transform::Pipeline;

use crate::{Diagnostic, Error, Options, Output, Source, Target};

/// A valid shader. Compiling it repeats none of the front end's work.
#[derive(Clone, Debug)]
pub struct Shader {
    pub(crate) module: Module,
    pub(crate) warnings: Vec<Diagnostic>,
    pub(crate) wgsl: Rules,
    pub(crate) files: Option<Source>,
    /// It is `None` unless the shader is from SPIR-V or GLSL.
    #[cfg(feature = "spirv-in")]
    pub(crate) origin: Option<crate::binary::Origin>,
}

/// What WGSL output must be checked against. WGSL has rules that the IR has not, such as those on
/// uniformity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "wgsl"), allow(dead_code, reason = "only the front end makes the others"))]
pub(crate) enum Rules {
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
        Ok(Self { warnings: parsed.warnings, wgsl: Rules::Obeyed, ..Self::of_valid(parsed.module) })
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
        let shader = Self::of_valid(parsed.module);
        Ok(Self { warnings: parsed.warnings, wgsl: Rules::Obeyed, files, ..shader })
    }

    /// Takes IR from anywhere else, and verifies it.
    pub fn from_module(module: Module) -> Result<Self, Error> {
        Ok(Self::of_valid(module.verified()?))
    }

    pub(crate) fn of_valid(module: Module) -> Self {
        Self {
            module,
            warnings: Vec::new(),
            wgsl: Rules::Standard,
            files: None,
            #[cfg(feature = "spirv-in")]
            origin: None,
        }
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
        let (shader, options) = self.into_specialized(options)?;
        crate::naga31::export(shader.module, &options.shared, &mut Pipeline::new())
            .map_err(|error| Error::from(error).in_files(shader.files.as_ref()))
    }

    /// Like [`into_naga31`](Self::into_naga31), but takes the options of the naga bridge, and also
    /// returns the bindings that the bridge adds.
    #[cfg(feature = "naga31")]
    pub fn into_naga31_with(
        self,
        options: &Options,
        naga: &crate::naga31::Options,
    ) -> Result<crate::naga31::Output, Error> {
        let (shader, options) = self.into_specialized(options)?;
        crate::naga31::export_with(shader.module, &options.shared, naga, &mut Pipeline::new())
            .map_err(|error| Error::from(error).in_files(shader.files.as_ref()))
    }

    /// For a shader of WESL or GLSL, or of SPIR-V that carries its source, the files that its spans point
    /// into.
    pub fn files(&self) -> Option<&Source> {
        self.files.as_ref()
    }

    /// The warnings that the front end gave as it accepted the shader. For SPIR-V and GLSL, they also
    /// tell what the host must do differently.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The shader with the values that `options` give its fixed constants, and the options without them.
    ///
    /// A fixed constant is a specialisation constant of SPIR-V that cannot be an override, as when it is
    /// the length of an array in a buffer. It takes a value by its id, as an override does, and the binary
    /// is then read again. Compiling and reflecting do that themselves. Call this to do it once for many
    /// outputs, or before you take the [`module`](Self::module).
    pub fn specialized<'o>(
        &self,
        options: &'o Options,
    ) -> Result<(Cow<'_, Self>, Cow<'o, Options>), Error> {
        let shader = self.read_again(options)?.map_or(Cow::Borrowed(self), Cow::Owned);
        Ok((shader, self.without_fixed_constants(options)))
    }

    fn into_specialized(self, options: &Options) -> Result<(Self, Cow<'_, Options>), Error> {
        let others = self.without_fixed_constants(options);
        Ok((self.read_again(options)?.unwrap_or(self), others))
    }

    pub(crate) fn without_fixed_constants<'o>(&self, options: &'o Options) -> Cow<'o, Options> {
        let mut others = Cow::Borrowed(options);
        for key in options.shared.overrides.keys().filter(|key| self.fixed_constant(key).is_some())
        {
            others.to_mut().shared.overrides.remove(key);
        }
        others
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
        let copy = self.read_again(options)?.unwrap_or_else(|| self.copy_of(self.module.clone()));
        copy.into_stage(None, target, &self.without_fixed_constants(options), pipeline)
    }

    /// Like [`compile_with`](Self::compile_with), but consumes the shader, which saves copying it.
    pub fn into_output(
        self,
        target: Target,
        options: &Options,
        pipeline: &mut Pipeline,
    ) -> Result<Output, Error> {
        let (shader, options) = self.into_specialized(options)?;
        shader.into_stage(None, target, &options, pipeline)
    }

    /// Makes a shader of `module`, which must be derived from this shader's own. The warnings are
    /// not copied.
    pub(crate) fn copy_of(&self, module: Module) -> Self {
        Self {
            module,
            warnings: Vec::new(),
            wgsl: self.wgsl,
            files: self.files.clone(),
            #[cfg(feature = "spirv-in")]
            origin: self.origin.clone(),
        }
    }

    /// Compiles the shader. If it is one stage of a pipeline, `partner` is the module with the
    /// other stage.
    #[allow(unused_mut, reason = "a build may not both read SPIR-V and write WGSL")]
    pub(crate) fn into_stage(
        mut self,
        partner: Option<&Module>,
        target: Target,
        options: &Options,
        pipeline: &mut Pipeline,
    ) -> Result<Output, Error> {
        #[cfg(all(feature = "spirv-in", feature = "wgsl-out"))]
        if target == Target::Wgsl && self.wgsl == Rules::Standard && self.origin.is_some() {
            self.drop_hints();
        }
        let refuse = |error| Error::from(error).in_files(self.files.as_ref());

        #[cfg(feature = "wgsl-out")]
        let options = &if target == Target::Wgsl && self.wgsl == Rules::Wgpu {
            let mut options = options.clone();
            options.wgsl.keep_divergent_barriers = true;
            Cow::Owned(options)
        } else {
            Cow::Borrowed(options)
        };
        let output = target.compile(self.module, partner, options, pipeline).map_err(refuse)?;
        if self.wgsl != Rules::Obeyed {
            check_wgsl(&output, options, self.wgsl).map_err(refuse)?;
        }
        Ok(output)
    }
}

/// Only SPIR-V has fixed constants.
#[cfg(not(feature = "spirv-in"))]
impl Shader {
    pub(crate) fn fixed_constant(&self, _key: &str) -> Option<u32> {
        None
    }

    pub(crate) fn read_again(&self, _options: &Options) -> Result<Option<Self>, Error> {
        Ok(None)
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
