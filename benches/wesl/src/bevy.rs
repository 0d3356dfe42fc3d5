//! Bevy's shaders from the corpus, and the two ways to compile a variant of one to SPIR-V.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use chiaro::transform::Pipeline;
use chiaro::wesl::{File, Memory, Project};
use chiaro::{Dialect, Options, ReadOptions, Shader, Target};
use serde::Deserialize;
use wesl::resolver::VirtualResolver;
use wesl::syntax::{ModulePath, PathOrigin};

#[derive(Deserialize)]
pub struct Variant {
    pub id: String,
    root: String,
    features: Vec<String>,
    constants: BTreeMap<String, i64>,
}

/// Every file, in memory for both compilers.
pub struct Bevy {
    pub variants: Vec<Variant>,
    ours: Memory,
    theirs: VirtualResolver<'static>,
}

impl Bevy {
    pub fn load(corpus: &Path) -> Result<Self> {
        let file = std::fs::File::open(corpus.join("bevy/variants.jsonl.gz"))
            .context("the corpus has no `bevy`")?;
        let lines = std::io::read_to_string(flate2::read::MultiGzDecoder::new(file))?;
        let variants = lines.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
        let (packages, mut ours, mut theirs) =
            (corpus.join("bevy/packages"), Memory::default(), VirtualResolver::new());
        for entry in walkdir::WalkDir::new(&packages) {
            let path = entry?.into_path();
            if path.extension().is_some_and(|extension| extension == "wesl") {
                let module = path
                    .strip_prefix(&packages)?
                    .with_extension("")
                    .to_string_lossy()
                    .replace('/', "::");
                let text = std::fs::read_to_string(&path)?;
                ours = ours.with_module(&module, File::new(&path.to_string_lossy(), &text));
                theirs.add_module(module.parse()?, text.into());
            }
        }
        Ok(Self { variants, ours, theirs })
    }

    /// A project that has parsed nothing.
    pub fn project(&self) -> Project<&Memory> {
        Project::new(&self.ours)
    }

    /// Links with the wesl crate and compiles with naga, and returns the size of the SPIR-V.
    ///
    /// The crate keeps no parsed files, so it gets their texts in memory. `is_bare` turns off its own
    /// checks and its source map, which is as fast as it goes.
    pub fn compile_with_peers(&self, variant: &Variant, is_bare: bool) -> Result<usize> {
        let mut options = wesl::CompileOptions {
            visibility: false,
            validate: !is_bare,
            sourcemap: !is_bare,
            ..Default::default()
        };
        options
            .features
            .flags
            .extend(variant.features.iter().map(|name| (name.clone(), true.into())));
        let constants =
            variant.constants.iter().map(|(name, value)| format!("const {name} = {value};"));
        let resolver = WithConstants { files: &self.theirs, constants: constants.collect() };
        let linked = wesl::Compiler::new_with_resolver(options, resolver)
            .compile_module(&variant.root.parse()?);
        chiaro_bench::baseline::compile(
            &linked.map_err(|error| anyhow!("{error}"))?.to_string(),
            Target::Spirv,
        )
    }
}

/// Compiles with Chiaro, with every check on, and returns the size of the SPIR-V.
pub fn compile(project: &Project<&Memory>, variant: &Variant) -> Result<usize> {
    let mut options = ReadOptions::default().with_dialect(Dialect::Wgpu);
    options.features.extend(variant.features.iter().map(|name| (name.clone(), true)));
    options
        .constants
        .extend(variant.constants.iter().map(|(name, value)| (name.clone(), value.to_string())));
    let shader = Shader::from_wesl(project, &variant.root, &options)?;
    let output = shader.into_output(Target::Spirv, &Options::default(), &mut Pipeline::new())?;
    Ok(std::hint::black_box(output).words().map_or(0, size_of_val))
}

/// The files, and the package `constants` of one variant.
struct WithConstants<'b> {
    files: &'b VirtualResolver<'static>,
    constants: String,
}

impl wesl::Resolver for WithConstants<'_> {
    fn resolve_source<'s>(
        &'s self,
        path: &ModulePath,
    ) -> Result<Cow<'s, str>, wesl::error::ResolveError> {
        match &path.origin {
            PathOrigin::Package(name) if name == "constants" => Ok(self.constants.as_str().into()),
            _ => self.files.resolve_source(path),
        }
    }

    /// A package that another one imports has the name `importer/package`. Bevy has just one of each.
    fn canonical_path(&self, path: &ModulePath) -> ModulePath {
        let mut path = path.clone();
        if let PathOrigin::Package(name) = &mut path.origin {
            name.drain(..name.rfind('/').map_or(0, |slash| slash + 1));
        }
        path
    }
}
