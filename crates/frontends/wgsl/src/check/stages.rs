//! What each shader stage may do.

use chiaro_ir::Stage;

/// Something that only some stages have, and that a statement, call or variable may need.
#[derive(Clone, Copy)]
pub(super) enum Ability {
    /// It shades pixels, and so has derivatives, `discard` and attachments.
    Pixels,
    /// It runs in workgroups, and so has a workgroup size, barriers and `workgroup` memory.
    Workgroups,
    /// It may call the subgroup and quad functions.
    Subgroups,
    /// It may use atomics, and storage buffers and textures that can be written.
    Writes,
}

impl Ability {
    pub(super) fn is_in(self, stage: Stage) -> bool {
        match (stage, self) {
            (Stage::Fragment, Self::Pixels | Self::Subgroups | Self::Writes)
            | (Stage::Compute, Self::Workgroups | Self::Subgroups | Self::Writes) => true,
            (Stage::Vertex, Self::Pixels | Self::Workgroups | Self::Subgroups | Self::Writes)
            | (Stage::Fragment, Self::Workgroups)
            | (Stage::Compute, Self::Pixels) => false,
        }
    }
}
