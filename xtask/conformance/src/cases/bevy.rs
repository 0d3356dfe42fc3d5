//! The variants of Bevy's shaders in the corpus, which are linked from their files of WESL.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use chiaro::wesl::{Folders, Project};
use chiaro::{Dialect, ReadOptions};
use chiaro_ir::Module;
use serde::{Deserialize, Serialize};

use super::Shader;
use crate::runner::{Case, Runner};

/// A source that starts with this is a variant: its recipe follows as JSON, on the same line.
const PREFIX: &str = "// wesl: ";

/// One way to compile one of Bevy's shaders.
#[derive(Deserialize)]
pub struct Variant {
    id: String,
    #[serde(flatten)]
    recipe: Recipe,
    /// The names of the entry points that come out.
    pub entries: Vec<String>,
    /// The WGSL that the `wesl` crate links.
    pub linked: String,
}

#[derive(Deserialize, Serialize)]
struct Recipe {
    /// The folder whose folders are the packages.
    #[serde(default)]
    packages: PathBuf,
    /// The path of the root module, such as `bevy_pbr::render::pbr`.
    root: String,
    features: Vec<String>,
    constants: BTreeMap<String, i64>,
}

impl Case for Variant {
    fn id(&self) -> &str {
        &self.id
    }
}

impl Variant {
    /// The list is empty if there is no corpus.
    pub fn all(runner: &Runner) -> Result<Vec<Self>> {
        let packages = runner.corpus.clone().unwrap_or_default().join("bevy/packages");
        let place = |(_, mut variant): (_, Self)| {
            variant.id = format!("bevy/{}/{}", variant.recipe.root, variant.id);
            variant.recipe.packages.clone_from(&packages);
            variant
        };
        Ok(super::records(runner, "bevy")?.into_iter().map(place).collect())
    }

    /// Links it from its files.
    pub fn link(&self) -> Result<Module> {
        self.recipe.link(ReadOptions::default())
    }

    /// As a case that Chiaro links from the files. For any other compiler the recipe is a comment,
    /// and the linked text follows it.
    pub(super) fn into_shader(self) -> Result<Shader> {
        let wgsl = format!("{PREFIX}{}\n{}", serde_json::to_string(&self.recipe)?, self.linked);
        Ok(Shader { id: self.id, wgsl })
    }

    /// Links the variant that a case's source stands for, if it stands for one. Its recipe is added to
    /// `options`.
    pub fn link_source(source: &str, options: ReadOptions) -> Option<Result<Module>> {
        let recipe = source.strip_prefix(PREFIX)?.lines().next()?;
        Some(
            serde_json::from_str::<Recipe>(recipe)
                .map_err(Into::into)
                .and_then(|it| it.link(options)),
        )
    }
}

impl Recipe {
    fn link(&self, options: ReadOptions) -> Result<Module> {
        let mut folders = Folders::default();
        for entry in self.packages.read_dir()? {
            let entry = entry?;
            folders = folders.with_package(&entry.file_name().to_string_lossy(), entry.path());
        }
        let mut options = options.with_dialect(Dialect::Wgpu);
        options.features.extend(self.features.iter().map(|name| (name.clone(), true)));
        options
            .constants
            .extend(self.constants.iter().map(|(name, value)| (name.clone(), value.to_string())));
        let shader = chiaro::Shader::from_wesl(&Project::new(folders), &self.root, &options);
        let module = shader.map_err(|error| anyhow!("{error}"))?.into_module();
        module.verify()?;
        Ok(module)
    }
}
