//! What `--to` can name: a target, or one of two forms for inspection, SPIR-V assembly and the IR.

use std::path::Path;

use chiaro::Target;
use chiaro::ir::Stage;
use clap::builder::{PossibleValuesParser, TypedValueParser};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Code(Target),
    SpirvAssembly,
    Ir,
}

impl Format {
    fn all() -> impl Iterator<Item = Self> {
        Target::ALL.iter().copied().map(Self::Code).chain([Self::SpirvAssembly, Self::Ir])
    }

    pub(crate) fn parser() -> impl TypedValueParser<Value = Self> {
        PossibleValuesParser::new(Self::all().map(Self::name)).try_map(|name| {
            Self::all().find(|format| format.name() == name).ok_or("no such target")
        })
    }

    pub(crate) fn of_path(path: &Path) -> Option<Self> {
        let extension = crate::paths::extension(path);
        let name = if glsl_stage(path).is_some() { "glsl" } else { &extension };
        Self::all().find(|format| format.extension() == name || format.name() == name)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Code(target) => target.name(),
            Self::SpirvAssembly => "spvasm",
            Self::Ir => "ir",
        }
    }

    pub(crate) fn extension(self) -> &'static str {
        if let Self::Code(target) = self { target.extension() } else { self.name() }
    }

    pub(crate) fn holds_one_entry_point(self) -> bool {
        self.target().is_some_and(|target| !target.holds_several_entry_points())
    }

    pub(crate) fn target(self) -> Option<Target> {
        match self {
            Self::Code(target) => Some(target),
            Self::SpirvAssembly => Some(Target::Spirv),
            Self::Ir => None,
        }
    }
}

/// The stage that GLSL tools take from a file's extension.
pub(crate) fn glsl_stage(path: &Path) -> Option<Stage> {
    match crate::paths::extension(path).as_str() {
        "vert" => Some(Stage::Vertex),
        "frag" => Some(Stage::Fragment),
        "comp" => Some(Stage::Compute),
        _ => None,
    }
}
