//! Where memory lies, and what may be done to it.

use crate::keyword::keywords;

keywords! {
    /// Where a variable lives.
    AddressSpace {
        Function = "function",
        Private = "private",
        Workgroup = "workgroup",
        Uniform = "uniform",
        Storage = "storage",
        Immediate = "immediate",
        PixelLocal = "pixel_local",
        /// What a workgroup of a task shader writes for its mesh shaders, which only read it.
        TaskPayload = "task_payload",
        /// A stage input, once it is no longer a parameter of the entry point.
        Input = "input",
        /// A stage output, once it is no longer the entry point's result.
        Output = "output",
    }
}

keywords! {
    /// What may be done to memory or to a storage texture.
    Access {
        Read = "read",
        Write = "write",
        ReadWrite = "read_write",
        /// Only for a storage texture: reads, writes and atomic operations.
        Atomic = "atomic",
    }
}

impl AddressSpace {
    /// Whether the host sees this memory, so that its layout is fixed.
    pub const fn is_host_shared(self) -> bool {
        match self {
            Self::Uniform | Self::Storage | Self::Immediate => true,
            Self::Function | Self::Private | Self::Workgroup | Self::PixelLocal => false,
            Self::TaskPayload | Self::Input | Self::Output => false,
        }
    }

    /// The access of a variable that names none.
    pub const fn default_access(self) -> Access {
        match self {
            Self::Uniform | Self::Storage | Self::Immediate | Self::Input => Access::Read,
            Self::Function
            | Self::Private
            | Self::Workgroup
            | Self::PixelLocal
            | Self::TaskPayload
            | Self::Output => Access::ReadWrite,
        }
    }
}

impl Access {
    /// Whether loads are allowed.
    pub const fn can_read(self) -> bool {
        match self {
            Self::Read | Self::ReadWrite | Self::Atomic => true,
            Self::Write => false,
        }
    }

    /// Whether stores are allowed.
    pub const fn can_write(self) -> bool {
        match self {
            Self::Write | Self::ReadWrite | Self::Atomic => true,
            Self::Read => false,
        }
    }
}
