//! How to run.

use std::collections::{BTreeMap, BTreeSet};

use chiaro_eval::Fault;
use chiaro_ir::Diagnostic;

use crate::error::Result;

/// Something that WGSL defines, or makes harmless, and that some target does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Hazard {
    /// An index or a buffer view out of range.
    Index,
    /// A `textureLoad` or `textureDimensions` outside the texture.
    Texel,
    /// An integer division or remainder by zero, or of the lowest integer by -1.
    Division,
    /// A shift by the width of its operand or more.
    Shift,
    /// A bit field that reaches past the top bit.
    BitField,
    /// A float that does not fit the integer type that it is converted to.
    Conversion,
    /// A read of workgroup memory that nothing has written.
    UninitializedWorkgroup,
    /// A store to a storage buffer of a whole value that has padding.
    PaddingStore,
}

/// How to run a shader.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// The values of overrides, by name or by `@id` in decimal.
    pub overrides: BTreeMap<String, f64>,
    /// The hazards that end the run with an error.
    pub reported: BTreeSet<Hazard>,
    /// The most instructions that one dispatch may run, so that an endless loop ends in an error.
    pub step_limit: u64,
    /// The most instructions that one workgroup may run. With it, a dispatch may be large, and an
    /// endless loop still ends soon. By default only `step_limit` applies.
    pub workgroup_step_limit: u64,
    /// The size of a subgroup: a power of two from 4 to 128. `@subgroup_size` overrides it.
    pub subgroup_size: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            overrides: BTreeMap::new(),
            reported: BTreeSet::new(),
            step_limit: 100_000_000,
            workgroup_step_limit: u64::MAX,
            subgroup_size: 32,
        }
    }
}

impl Options {
    /// Reports every hazard.
    pub fn strict() -> Self {
        use Hazard::*;
        let all = [
            Index,
            Texel,
            Division,
            Shift,
            BitField,
            Conversion,
            UninitializedWorkgroup,
            PaddingStore,
        ];
        Self { reported: all.into(), ..Self::default() }
    }

    /// Makes this hazard end the run with an error.
    #[must_use]
    pub fn reporting(mut self, hazard: Hazard) -> Self {
        self.reported.insert(hazard);
        self
    }

    /// Lets the run go on past this hazard, as suits a target that defines what happens.
    #[must_use]
    pub fn allowing(mut self, hazard: Hazard) -> Self {
        self.reported.remove(&hazard);
        self
    }

    /// Gives an override a value. `name` is its name, or its `@id` in decimal.
    #[must_use]
    pub fn with_override(mut self, name: impl Into<String>, value: f64) -> Self {
        self.overrides.insert(name.into(), value);
        self
    }

    /// Sets how many instructions one dispatch may run before it counts as endless.
    #[must_use]
    pub fn with_step_limit(self, step_limit: u64) -> Self {
        Self { step_limit, ..self }
    }

    /// Sets how many instructions one workgroup may run before it counts as endless.
    #[must_use]
    pub fn with_workgroup_step_limit(self, workgroup_step_limit: u64) -> Self {
        Self { workgroup_step_limit, ..self }
    }

    /// Sets the size of a subgroup, for entry points that have no `@subgroup_size`.
    #[must_use]
    pub fn with_subgroup_size(self, subgroup_size: u32) -> Self {
        Self { subgroup_size, ..self }
    }

    /// An error if this hazard is one to report.
    pub(crate) fn meet(&self, hazard: Hazard, what: impl std::fmt::Display) -> Result<()> {
        if self.reported.contains(&hazard) {
            return Err(Diagnostic::error(format!("undefined on some targets: {what}")));
        }
        Ok(())
    }

    pub(crate) fn meet_fault(&self, fault: Fault) -> Result<()> {
        let hazard = match fault {
            Fault::DivisionByZero | Fault::DivisionOverflow => Hazard::Division,
            Fault::ShiftTooFar => Hazard::Shift,
            Fault::BitFieldTooWide => Hazard::BitField,
            Fault::Saturated => Hazard::Conversion,
            Fault::Unrepresentable => return Ok(()),
        };
        self.meet(hazard, fault)
    }
}
