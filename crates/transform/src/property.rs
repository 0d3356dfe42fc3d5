//! Facts about a module that one pass establishes and another relies on.

use chiaro_ir::{AddressSpace, BuiltinValue, Contents, Diagnostic, Feature, Module, Stage};

/// A fact about a module. It holds once a pass has added it, and also in a module that has nothing to
/// contradict it.
///
/// The constants are those that several of Chiaro's crates share. Any crate may make its own.
#[derive(Clone, Copy, Debug)]
pub struct Property {
    description: &'static str,
    pass: &'static str,
    may_be_broken: fn(&Module) -> bool,
}

impl Property {
    /// No overrides are left, so that every size is known.
    pub const NO_OVERRIDES: Self =
        Self::new("overrides replaced by values", "overrides", |module| {
            module.may_contain(Feature::Override)
        });

    /// Each override has been given its value, or has been left for the driver by `late-overrides`. A
    /// workgroup size, or the length of an array in workgroup memory, may then still be unknown.
    pub const SETTLED_OVERRIDES: Self =
        Self::new("overrides settled", "overrides", |module| module.may_contain(Feature::Override));

    /// No `buffer` types are left.
    pub const NO_BUFFER_VIEWS: Self =
        Self::new("untyped buffers lowered", "buffer-view", |module| {
            module.may_contain(Feature::Type(Contents::BUFFER))
        });

    /// No `texture_external` is left.
    pub const NO_EXTERNAL_TEXTURES: Self =
        Self::new("external textures lowered", "multiplanar-external-texture", |module| {
            module.may_contain(Feature::Type(Contents::EXTERNAL_TEXTURE))
        });

    /// No `pixel_local` variable is left.
    pub const NO_PIXEL_LOCAL: Self =
        Self::new("pixel local storage lowered", "pixel-local", |module| {
            module.may_contain(Feature::Space(AddressSpace::PixelLocal))
        });

    /// Entry points have no parameters and no result, but `input` and `output` variables.
    ///
    /// No pass declares that it adds this, because a later pass may add a parameter again. The module
    /// itself is looked at each time.
    pub const IO_VARIABLES: Self =
        Self::new("inputs and outputs as variables", "shader-io", |module| {
            module.entry_points().any(|entry| {
                !module[entry].params.is_empty() || module[entry].result != chiaro_ir::Type::VOID
            })
        });

    /// Task and mesh shaders give their outputs by calls, and not in a result or a variable. The module
    /// itself is looked at each time.
    pub const MESH_CALLS: Self =
        Self::new("the outputs of task and mesh shaders spelled out", "mesh-outputs", |module| {
            module.entry_points().any(|entry| match module[entry].stage() {
                Some(Stage::Task) => module.has_builtin(entry, BuiltinValue::MeshTaskSize),
                Some(Stage::Mesh) => module.mesh(entry).is_some_and(|mesh| mesh.variable.is_some()),
                Some(Stage::Vertex | Stage::Fragment | Stage::Compute) | None => false,
            })
        });

    /// A property that the pass named `pass` adds.
    ///
    /// `description` identifies it, and must fit into the message "`my-pass` needs …".
    /// `may_be_broken` returns false for a module in which the property holds without that pass.
    pub const fn new(
        description: &'static str,
        pass: &'static str,
        may_be_broken: fn(&Module) -> bool,
    ) -> Self {
        Self { description, pass, may_be_broken }
    }

    /// What it says of a module, such as "overrides replaced by values".
    pub fn description(&self) -> &'static str {
        self.description
    }

    /// The name of the pass that adds it.
    pub fn pass(&self) -> &'static str {
        self.pass
    }

    /// Whether a pass has added it to this module, or the module never contradicted it.
    pub fn holds(&self, module: &Module) -> bool {
        !(self.may_be_broken)(module) || module.has_property(self.description)
    }

    /// Fails unless it holds. `user` is the pass or printer that needs it, for the message.
    pub fn require(&self, module: &Module, user: &str) -> Result<(), Diagnostic> {
        if self.holds(module) {
            return Ok(());
        }
        let error = Diagnostic::error(format!("`{user}` needs {}", self.description));
        Err(error.with_help(format!("run the pass `{}` before it", self.pass)))
    }
}
