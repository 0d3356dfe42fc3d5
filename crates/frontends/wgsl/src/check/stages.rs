//! What each shader stage may do.

use chiaro_ir::Stage;

/// Something that only some stages have, and that a statement, call or variable may need.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ability {
    /// It shades pixels, and so has derivatives, `discard` and attachments.
    Pixels,
    /// It runs in workgroups, and so has a workgroup size, barriers and `workgroup` memory.
    Workgroups,
    /// It may call the subgroup and quad functions.
    Subgroups,
    /// It may use atomics, and storage buffers and textures that can be written.
    Writes,
    /// It may have a `task_payload` variable.
    Payload,
    /// It may write that variable.
    WritesPayload,
}

impl Ability {
    pub(super) fn is_in(self, stage: Stage) -> bool {
        use Ability::*;
        match stage {
            Stage::Vertex => false,
            Stage::Fragment => matches!(self, Pixels | Subgroups | Writes),
            Stage::Compute => matches!(self, Workgroups | Subgroups | Writes),
            Stage::Task => self != Pixels,
            Stage::Mesh => !matches!(self, Pixels | WritesPayload),
        }
    }

    /// Whether wgpu's dialect gives it to every stage.
    pub(super) fn is_everywhere_in_wgpu(self) -> bool {
        match self {
            Self::Subgroups | Self::Writes => true,
            Self::Pixels | Self::Workgroups | Self::Payload | Self::WritesPayload => false,
        }
    }
}
