//! Signs that a pass has run, for the passes that cannot follow it.

use chiaro_ir::{Builtin, BuiltinClass, Contents, Diagnostic, Feature, Module};

/// A sign that some pass has run. A later pass that would spoil its work, or that cannot read what it
/// left, lists the mark in [`Info::cannot_follow`](crate::Info::cannot_follow).
///
/// Those that several of Chiaro's crates share are here. Any crate may make its own.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pass: &'static str,
    reason: &'static str,
    /// `None` if the code shows no sign of the pass, so that the module must remember it.
    is_visible: Option<fn(&Module) -> bool>,
}

impl Mark {
    /// Every access has been given its bounds check.
    pub const ROBUSTNESS: Self =
        Self::recorded("robustness", "the accesses that it adds would have no bounds checks");

    /// Every operation that the target gets wrong has been replaced.
    pub const POLYFILL: Self = Self::recorded(
        "polyfill",
        "the operations that it adds would not be mended for the target",
    );

    /// Every uniform obeys `std140`.
    pub const STD140: Self =
        Self::recorded("std140", "the uniform that it adds would break the std140 rules");

    /// Every `vec3` in memory is packed.
    pub const PACKED_VEC3: Self = Self::recorded(
        "packed-vec3",
        "the vectors in the uniform that it adds would not be packed",
    );

    /// `frag_depth` is as the shader wants it written. A shader for Vulkan has this mark from the start.
    pub const DEPTH_CLAMP: Self = Self::recorded("depth-clamp", "the depth is final");

    /// `position` is as the shader wants to read it. A shader for Vulkan has this mark from the start.
    pub const PIXEL_CENTER: Self = Self::recorded("pixel-center", "the position is final");

    /// Some type holds a packed vector.
    pub const PACKED_TYPES: Self =
        Self::visible("packed-vec3", "it cannot take packed vectors", |module| {
            module.may_contain(Feature::Type(Contents::PACKED_VEC3))
        });

    /// Pixel local storage has become images under an interlock.
    pub const INTERLOCK: Self =
        Self::visible("pixel-local", "it cannot take images under an interlock", |module| {
            module.may_contain(Feature::Builtin(Builtin::BeginInterlock))
        });

    /// Pixel local storage has become `@color` inputs.
    pub const ATTACHMENTS: Self = Self::recorded("pixel-local", "it cannot read attachments");

    /// Some entry point has `input` or `output` variables.
    pub const SHADER_IO: Self = Self::visible(
        "shader-io",
        "it needs inputs and outputs as parameters and results",
        |module| module.entry_points().any(|entry| !module.interface(entry).is_empty()),
    );

    /// Some invocation is ended at once, in the middle of its code.
    pub const DEMOTE: Self = Self::visible(
        "demote",
        "a discarded fragment would end before the code that it adds",
        |module| module.may_contain(Feature::Kill),
    );

    /// Some code asks whether the host has given an override a value.
    pub const LATE_OVERRIDES: Self =
        Self::visible("late-overrides", "it cannot ask whether an override is given", |module| {
            module.may_contain(Feature::Builtin(Builtin::IsGiven))
        });

    /// The marks of the passes that leave calls which no dialect of WGSL has.
    pub const LOWERED_CALLS: [Self; 6] = [
        Self::LATE_OVERRIDES,
        Self::visible("ray-intersections", "it cannot read one member of a hit", |module| {
            module.may_contain(Feature::Builtin(Builtin::HitInstanceIndex))
        }),
        Self::visible("ray-query-guard", "it cannot read the kind of a hit alone", |module| {
            module.may_contain(Feature::Builtin(Builtin::HitKind))
        }),
        Self::visible(
            "mesh-outputs",
            "it needs a mesh in a variable, and a grid as a result",
            |module| module.may_contain(Feature::BuiltinClass(BuiltinClass::Mesh)),
        ),
        Self::visible("non-uniform-indices", "it cannot mark an index", |module| {
            module.may_contain(Feature::Builtin(Builtin::NonUniform))
        }),
        Self::visible("switches", "it cannot hide a number from the optimizer", |module| {
            module.may_contain(Feature::Builtin(Builtin::Opaque))
        }),
    ];

    /// A mark that the module remembers, also in its text form. The pass named `pass`
    /// [leaves](crate::Info::leaves) it.
    ///
    /// `reason` must fit into the message "`later` cannot follow `pass`: …", with "it" for the later pass.
    pub const fn recorded(pass: &'static str, reason: &'static str) -> Self {
        Self { pass, reason, is_visible: None }
    }

    /// A mark that need not be remembered, because `is_visible` can tell it from the code. So it also
    /// applies to a module that was written that way by hand.
    pub const fn visible(
        pass: &'static str,
        reason: &'static str,
        is_visible: fn(&Module) -> bool,
    ) -> Self {
        Self { pass, reason, is_visible: Some(is_visible) }
    }

    /// The name of the pass that leaves it.
    pub fn pass(&self) -> &'static str {
        self.pass
    }

    /// Whether the module has this mark.
    pub fn is_on(&self, module: &Module) -> bool {
        self.is_visible
            .map_or_else(|| module.marks().any(|it| it == self.pass), |test| test(module))
    }

    /// Fails if the module has this mark. `user` is the pass or target that cannot follow it.
    pub fn forbid(&self, module: &Module, user: &str) -> Result<(), Diagnostic> {
        let Self { pass, reason, .. } = *self;
        if !self.is_on(module) {
            return Ok(());
        }
        let help = match user == pass {
            true => format!("run `{pass}` only once"),
            false => format!("run `{user}` before `{pass}`, or leave `{pass}` out"),
        };
        Err(Diagnostic::error(format!("`{user}` cannot follow `{pass}`: {reason}")).with_help(help))
    }
}
