//! The past accesses to each location of memory that a later one may still race with.
//!
//! Room is made a page at a time, where memory is used. Most locations need one record of 8 bytes.

use chiaro_ir::Value;
use rustc_hash::FxHashMap;

use super::clock::{Clock, Domain, Moment};
use super::names::Memory;

/// How many locations a page has.
const PAGE: usize = 64;

/// About what a hash table spends on one entry.
const ENTRY_BYTES: usize = 64;

/// What an access does to memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Read,
    Write,
    AtomicRead,
    AtomicWrite,
}

impl Kind {
    pub(crate) fn new(is_write: bool, is_atomic: bool) -> Self {
        match (is_write, is_atomic) {
            (false, false) => Self::Read,
            (true, false) => Self::Write,
            (false, true) => Self::AtomicRead,
            (true, true) => Self::AtomicWrite,
        }
    }

    fn conflicts_with(self, other: Self) -> bool {
        let writes = |kind| matches!(kind, Self::Write | Self::AtomicWrite);
        let is_atomic = |kind| matches!(kind, Self::AtomicRead | Self::AtomicWrite);
        (writes(self) || writes(other)) && !(is_atomic(self) && is_atomic(other))
    }

    /// Whether it conflicts with all that `other` conflicts with.
    fn covers(self, other: Self) -> bool {
        self == other || self == Self::Write || other == Self::AtomicRead
    }
}

/// Which instruction made an access, and in which invocation of a workgroup.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Actor {
    pub(super) inst: Value,
    pub(super) kind: Kind,
    pub(super) lane: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Access {
    pub(super) actor: Actor,
    pub(super) moment: Moment,
}

/// An access as it is stored. The phase 0 marks an empty place.
#[derive(Clone, Copy, Default)]
struct Record {
    actor: u32,
    phase: u32,
}

#[derive(Default)]
pub(super) struct Shadow {
    /// The nth layer of a page holds the nth record of each of its locations.
    pages: FxHashMap<(Memory, usize), Vec<[Record; PAGE]>>,
    actors: Vec<Actor>,
    actor_numbers: FxHashMap<Actor, u32>,
    /// The records of the location in hand. It is a field only to keep its allocation.
    records: Vec<Record>,
    bytes: usize,
}

impl Shadow {
    /// About how much memory it takes.
    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    /// Notes an access to one location, and calls `race` with each earlier one that it races with.
    pub(super) fn access(
        &mut self,
        clock: &Clock,
        (memory, domain): (Memory, Domain),
        location: usize,
        actor: Actor,
        mut race: impl FnMut(Access),
    ) {
        let Self { pages, actors, actor_numbers, records, bytes } = self;
        let number = *actor_numbers.entry(actor).or_insert_with(|| {
            *bytes += ENTRY_BYTES;
            actors.push(actor);
            actors.len() as u32 - 1
        });
        let read = |record: &Record| {
            let actor = actors[record.actor as usize];
            Access { actor, moment: Moment { phase: record.phase, lane: actor.lane } }
        };
        let (page, at) = (pages.entry((memory, location / PAGE)).or_default(), location % PAGE);
        records.clear();
        records.extend(page.iter().map(|layer| layer[at]).filter(|record| record.phase != 0));
        records.retain(|record| {
            let earlier = read(record);
            // Each workgroup has workgroup memory of its own.
            if domain == Domain::Workgroup && !clock.is_in_this_workgroup(earlier.moment) {
                return false;
            }
            let is_ordered = clock.orders(earlier.moment, actor.lane, domain);
            if !is_ordered && earlier.actor.kind.conflicts_with(actor.kind) {
                race(earlier);
            }
            // Whatever would race with such a record will race with the new access too.
            !(is_ordered && actor.kind.covers(earlier.actor.kind))
        });
        if !is_redundant(clock, domain, actor, records.iter().map(read)) {
            records.push(Record { actor: number, phase: clock.now(actor.lane).phase });
        }
        if records.len() > page.len() {
            *bytes += size_of::<[Record; PAGE]>() + ENTRY_BYTES;
            page.reserve_exact(1);
            page.push([Record::default(); PAGE]);
        }
        for (depth, layer) in page.iter_mut().enumerate() {
            layer[at] = records.get(depth).copied().unwrap_or_default();
        }
    }
}

/// Whether all that could race with an access by `actor` now would race with one of `kept`.
fn is_redundant(
    clock: &Clock,
    domain: Domain,
    actor: Actor,
    kept: impl Iterator<Item = Access> + Clone,
) -> bool {
    let covering = kept.filter(|access| access.actor.kind.covers(actor.kind)).map(|it| it.moment);
    let now = clock.now(actor.lane);
    let is_twin = |moment: Moment| moment.phase == now.phase && moment.lane == now.lane;
    if covering.clone().any(|moment| !clock.is_in_this_workgroup(moment) || is_twin(moment)) {
        return true;
    }
    // A later access can follow one of two peers in its own invocation or subgroup, but not both.
    // The exception is a barrier of a subgroup that holds both, and not this invocation.
    let mut peers = covering.filter(|&moment| !clock.orders(moment, actor.lane, domain));
    let Some(first) = peers.next().map(|moment| moment.lane) else { return false };
    let is_own_subgroup = clock.subgroup(first) == clock.subgroup(actor.lane);
    peers.any(|other| {
        clock.subgroup(other.lane) != clock.subgroup(first)
            || is_own_subgroup && other.lane != first
    })
}

#[cfg(test)]
mod tests {
    use chiaro_ir::Module;

    use super::*;
    use crate::workgroup::Shape;

    /// Compares the shadow with a list of all accesses, which forgets nothing.
    #[test]
    fn forgetting_loses_no_race_and_keeps_few_records() {
        let mut module = Module::new();
        let inst = module.constant(chiaro_ir::Literal::U32(0));
        let memory = Memory { variable: inst, element: 0 };
        let shape = Shape { workgroups: [99, 1, 1], size: [12, 1, 1], width: 4 };
        let kinds = [Kind::Read, Kind::AtomicRead, Kind::AtomicWrite, Kind::Write];
        let mut random = fastrand::Rng::with_seed(1);
        let mut verdicts = [0; 2];
        for _ in 0..2000 {
            let domain = random.choice([Domain::Workgroup, Domain::Storage]).unwrap();
            let (mut clock, mut shadow) = (Clock::default(), Shadow::default());
            let mut all = Vec::<Access>::new();
            clock.start_workgroup(shape);
            let (lanes, kinds) = (random.u32(2..=12), &kinds[..random.usize(1..=4)]);
            for _ in 0..40 {
                let lane = random.u32(..lanes);
                match random.u32(..24) {
                    0 => {
                        clock.start_workgroup(shape);
                        all.retain(|_| domain == Domain::Storage);
                    }
                    1..3 => clock.pass_barrier(Domain::Workgroup),
                    3..5 => clock.pass_barrier(Domain::Storage),
                    5..10 => clock.pass_subgroup_barrier(lane),
                    chance => {
                        let kind =
                            if chance == 10 { Kind::Write } else { *random.choice(kinds).unwrap() };
                        let actor = Actor { inst, kind, lane };
                        let expected = all.iter().any(|earlier| {
                            earlier.actor.kind.conflicts_with(kind)
                                && !clock.orders(earlier.moment, lane, domain)
                        });
                        let mut found = false;
                        shadow.access(&clock, (memory, domain), 0, actor, |_| found = true);
                        assert_eq!(found, expected);
                        assert!(shadow.records.len() <= 12);
                        verdicts[usize::from(found)] += 1;
                        all.push(Access { actor, moment: clock.now(lane) });
                    }
                }
            }
        }
        assert!(verdicts.iter().all(|&count| count > 10_000), "{verdicts:?}");
    }
}
