//! Which accesses the barriers have put in order.
//!
//! Time goes in phases. A new one starts with each workgroup and at each barrier.

use chiaro_ir::Builtin;

use crate::workgroup::Shape;

/// The memory that one kind of barrier orders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Domain {
    Workgroup,
    Storage,
    Texture,
}

impl Domain {
    pub(super) fn barrier(self) -> Builtin {
        match self {
            Self::Workgroup => Builtin::WorkgroupBarrier,
            Self::Storage => Builtin::StorageBarrier,
            Self::Texture => Builtin::TextureBarrier,
        }
    }

    /// The memory that a barrier of the whole workgroup orders.
    pub(crate) fn of_barrier(barrier: Builtin) -> Self {
        let others = [Self::Storage, Self::Texture];
        others.into_iter().find(|domain| domain.barrier() == barrier).unwrap_or(Self::Workgroup)
    }
}

/// When an access was made, and by which invocation of the workgroup that ran then.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub(super) phase: u32,
    /// The `local_invocation_index`.
    pub(super) lane: u32,
}

#[derive(Default)]
pub(crate) struct Clock {
    shape: Shape,
    /// It is 0 only before the first workgroup.
    phase: u32,
    /// The first phase of each workgroup so far.
    starts: Vec<u32>,
    /// For each domain, the phase that its latest barrier started.
    barriers: [u32; 3],
    /// For each subgroup, the phase that its latest `subgroupBarrier` started.
    subgroup_barriers: Vec<u32>,
}

impl Clock {
    fn tick(&mut self) -> u32 {
        self.phase = self.phase.saturating_add(1);
        self.phase
    }

    pub(crate) fn start_workgroup(&mut self, shape: Shape) {
        let phase = self.tick();
        self.shape = shape;
        self.starts.push(phase);
        self.subgroup_barriers.resize(shape.subgroups() as usize, 0);
    }

    pub(crate) fn pass_barrier(&mut self, domain: Domain) {
        self.barriers[domain as usize] = self.tick();
    }

    /// A `subgroupBarrier` orders all memory, for the subgroup of `lane` alone.
    pub(crate) fn pass_subgroup_barrier(&mut self, lane: u32) {
        let subgroup = self.subgroup(lane);
        self.subgroup_barriers[subgroup] = self.tick();
    }

    /// Whether the phases can no longer be told apart.
    pub(super) fn has_run_out(&self) -> bool {
        self.phase == u32::MAX
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.starts[..])
    }

    pub(super) fn now(&self, lane: u32) -> Moment {
        Moment { phase: self.phase, lane }
    }

    pub(super) fn subgroup(&self, lane: u32) -> usize {
        (lane / self.shape.width) as usize
    }

    pub(super) fn is_in_this_workgroup(&self, moment: Moment) -> bool {
        self.starts.last().is_some_and(|&start| moment.phase >= start)
    }

    /// Whether an access at `earlier` happens before one that `lane` makes now.
    pub(super) fn orders(&self, earlier: Moment, lane: u32, domain: Domain) -> bool {
        let subgroup = self.subgroup(lane);
        self.is_in_this_workgroup(earlier)
            && (earlier.lane == lane
                || earlier.phase < self.barriers[domain as usize]
                || self.subgroup(earlier.lane) == subgroup
                    && earlier.phase < self.subgroup_barriers[subgroup])
    }

    /// The `workgroup_id` and the `global_invocation_id` of whoever made an access.
    pub(super) fn ids(&self, moment: Moment) -> ([u32; 3], [u32; 3]) {
        let started = self.starts.partition_point(|&start| start <= moment.phase);
        self.shape.ids(started.saturating_sub(1) as u64, moment.lane)
    }
}
