//! The ways in which a statement can end (WGSL § Statements Behavior Analysis).

use bitflags::bitflags;

bitflags! {
    /// Where control may go from a statement. The set is empty if the statement never ends.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Behavior: u8 {
        /// On to the next statement.
        const NEXT = 1 << 0;
        /// Out of the innermost loop or `switch`.
        const BREAK = 1 << 1;
        /// To the next iteration of the innermost loop.
        const CONTINUE = 1 << 2;
        /// Out of the function.
        const RETURN = 1 << 3;
    }
}

impl Behavior {
    /// The behaviour of this statement followed by another.
    pub fn then(self, next: Self) -> Self {
        if self.contains(Self::NEXT) { (self - Self::NEXT) | next } else { self }
    }

    /// The behaviour of a `switch` with this body: a `break` goes on to the next statement.
    pub fn catching_break(self) -> Self {
        if self.contains(Self::BREAK) { (self - Self::BREAK) | Self::NEXT } else { self }
    }

    /// The behaviour of a loop with this body, which only `break` and `return` leave.
    pub fn looping(self) -> Self {
        (self - Self::NEXT - Self::CONTINUE).catching_break()
    }
}
