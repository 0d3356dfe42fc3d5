//! What a value is at run time.

use std::rc::Rc;

use chiaro_ir::Value;

use crate::debug::Memory;
use crate::error::{Result, malformed};

/// The result of an instruction, or the value of a constant or parameter.
#[derive(Clone, Debug)]
pub(crate) enum Datum {
    /// A scalar or composite, laid out as it would be in memory.
    Bytes(Rc<[u8]>),
    /// A pointer. A texture or sampler is also held as one, to its variable.
    Pointer(Pointer),
}

impl From<Vec<u8>> for Datum {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Bytes(bytes.into())
    }
}

impl Datum {
    pub(crate) fn bytes(self) -> Result<Rc<[u8]>> {
        if let Self::Bytes(bytes) = self { Ok(bytes) } else { Err(malformed()) }
    }
}

/// A place in a variable. WGSL has no recursion, so within one invocation the instruction that
/// declares a variable identifies its memory.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pointer {
    pub(crate) variable: Value,
    /// Which resource of a binding array is meant. It is 0 for any other variable.
    pub(crate) element: u32,
    pub(crate) offset: usize,
    /// Where the binding or the view ends. Nothing past it is read or written.
    pub(crate) end: usize,
    /// Whether an index or a view on the way here was out of bounds.
    pub(crate) is_stray: bool,
}

impl Pointer {
    /// A pointer to the first `end` bytes of a variable.
    pub(crate) fn to(variable: Value, end: usize) -> Self {
        Self { variable, element: 0, offset: 0, end, is_stray: false }
    }

    pub(crate) fn memory(self) -> Memory {
        Memory { variable: self.variable, element: self.element }
    }

    /// How many bytes there are from here to the end.
    pub(crate) fn room(self) -> usize {
        self.end.saturating_sub(self.offset)
    }
}
