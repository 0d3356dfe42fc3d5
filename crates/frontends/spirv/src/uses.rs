//! How each variable and parameter is used. SPIR-V leaves to the uses much that the IR declares: which
//! integers are atomic, which textures hold depths, and which functions read an input.

mod order;
mod search;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use self::search::Search;
use crate::binary::{Id, Outline};
use crate::instructions::Memory;
use crate::refusal::Result;

/// SPIR-V § Universal Limits. The inputs that a function reads become parameters of it.
pub(crate) const MAX_PARAMS: usize = 255;

bitflags::bitflags! {
    /// What is done to a variable or through a parameter.
    #[derive(Clone, Copy, Default)]
    pub(crate) struct Use: u16 {
        const NAMED = 1 << 0;
        /// A function other than an entry point names it.
        const IN_HELPER = 1 << 1;
        const READ = 1 << 2;
        const WRITTEN = 1 << 3;
        const COHERENT = 1 << 4;
        const VOLATILE = 1 << 5;
        /// As a texture, it is compared with a depth.
        const COMPARED = 1 << 6;
        /// It is sampled in a way that WGSL has only for colours.
        const AS_COLOR = 1 << 7;
        const TEXEL_ATOMIC = 1 << 8;
        /// As a sampler, it compares.
        const COMPARES = 1 << 9;
        /// As a sampler, it does not compare.
        const SAMPLES = 1 << 10;
        const AT_CENTROID = 1 << 11;
        const AT_SAMPLE = 1 << 12;
    }
}

/// A struct and one of its members. `None` stands for what is in no struct.
pub(crate) type Member = Option<(Id, u32)>;

/// Something that an entry point takes from the pipeline.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Input {
    Variable(Id),
    /// The place of the fragment, at which an input attachment is read.
    Position,
    /// The invocation's index in its subgroup, and the subgroup's size, for operations on ballots.
    Lane,
    LaneCount,
}

/// What a function does, itself or through those that it calls.
#[derive(Clone, Default)]
pub(crate) struct Summary {
    /// In order, and each once.
    pub(crate) inputs: SmallVec<[Input; 8]>,
    pub(crate) kills: bool,
}

/// The uses in all that the entry points reach.
#[derive(Default)]
pub(crate) struct Uses {
    /// By the index of an id.
    flags: Vec<Use>,
    /// For a variable or parameter, the innermost members in which it has atomic integers.
    pub(crate) atomics: FxHashMap<Id, FxHashSet<Member>>,
    /// The members of outputs that are written. A point size of 1 is the default, and does not count.
    pub(crate) written_outputs: FxHashSet<(Id, Member)>,
    /// For each function.
    pub(crate) summaries: Vec<Summary>,
    /// Whether an invocation that went on after `OpKill` could loop for ever, or be seen by others.
    pub(crate) must_stop_when_killed: bool,
    pub(crate) memory: Memory,
}

impl Uses {
    pub(crate) fn new(outline: &Outline) -> Result<Self> {
        let summaries = vec![Summary::default(); outline.functions.len()];
        let mut uses =
            Self { flags: vec![Use::empty(); outline.id_count()], summaries, ..Self::default() };
        for (index, is_entry_point) in order::callees_first(outline)? {
            Search::new(outline, &mut uses, is_entry_point).function(index)?;
        }
        uses.memory.finish(outline);
        Ok(uses)
    }

    pub(crate) fn of(&self, outline: &Outline, id: Id) -> Use {
        outline.index(id).map_or(Use::empty(), |index| self.flags[index])
    }
}
