//! Finds data races, and words the warnings.

use std::ops::Range;

use chiaro_ir::{Diagnostic, Module, Value};
use rustc_hash::FxHashSet;

use super::clock::{Clock, Domain};
use super::names::{Memory, Site, triple};
use super::shadow::{Access, Actor, Kind, Shadow};
use super::warning;

/// The most bytes that the search for races may take.
const MAX_BYTES: usize = 1 << 30;

/// An access that is made now.
#[derive(Clone, Copy)]
pub(crate) struct Touch {
    pub(crate) inst: Value,
    pub(crate) kind: Kind,
    pub(crate) lane: u32,
    pub(crate) memory: Memory,
    pub(crate) domain: Domain,
    /// Whether it writes one component, and so counts as a write of the whole vector.
    pub(crate) is_widened: bool,
}

pub(crate) struct Races {
    /// It is `None` once the search has been given up.
    search: Option<(Clock, Shadow)>,
    max_bytes: usize,
    /// The places that a warning shows already, each with the variable that it uses.
    shown: FxHashSet<(Site, Value)>,
    warnings: Vec<Diagnostic>,
}

impl Default for Races {
    fn default() -> Self {
        Self {
            search: Some(Default::default()),
            max_bytes: MAX_BYTES,
            shown: FxHashSet::default(),
            warnings: Vec::new(),
        }
    }
}

impl Races {
    pub(crate) fn clock(&mut self) -> Option<&mut Clock> {
        self.give_up_if_full();
        self.search.as_mut().map(|(clock, _)| clock)
    }

    /// Notes an access to some locations. `name` says what lies there, for a warning.
    pub(crate) fn touch(
        &mut self,
        module: &Module,
        touch: Touch,
        locations: Range<usize>,
        name: &dyn Fn() -> String,
    ) {
        let Touch { inst, kind, lane, memory, domain, .. } = touch;
        let actor = Actor { inst, kind, lane };
        for location in locations {
            self.give_up_if_full();
            let Some((clock, shadow)) = &mut self.search else { return };
            shadow.access(clock, (memory, domain), location, actor, |earlier| {
                let is_new = [inst, earlier.actor.inst]
                    .map(|inst| self.shown.insert((Site::of(module, inst), memory.variable)));
                if is_new.contains(&true) {
                    self.warnings.push(describe(module, clock, touch, earlier, &name()));
                }
            });
        }
    }

    fn give_up_if_full(&mut self) {
        let Some((clock, shadow)) = &self.search else { return };
        let reason = if clock.has_run_out() {
            format!("it counts at most {} workgroups and barriers", u32::MAX)
        } else if clock.bytes() + shadow.bytes() > self.max_bytes {
            format!("it would need more than {} bytes", self.max_bytes)
        } else {
            return;
        };
        let workgroup = triple(clock.ids(clock.now(0)).0);
        let message = format!("the search for data races stopped in workgroup {workgroup}");
        self.warnings.push(warning(message).with_note(reason));
        self.search = None;
    }

    pub(super) fn into_warnings(self) -> Vec<Diagnostic> {
        self.warnings
    }
}

fn describe(module: &Module, clock: &Clock, now: Touch, earlier: Access, name: &str) -> Diagnostic {
    let (workgroup, invocation) = clock.ids(clock.now(now.lane));
    let (other_workgroup, other) = clock.ids(earlier.moment);
    let deed = |invocation, kind| {
        let verb = match kind {
            Kind::Read => "reads it",
            Kind::Write => "writes it",
            Kind::AtomicRead => "reads it atomically",
            Kind::AtomicWrite => "writes it atomically",
        };
        format!("invocation {} {verb} here", triple(invocation))
    };
    let label = format!("{}, and nothing orders the two", deed(other, earlier.actor.kind));
    let mut race = warning(format!("data race on {name}: {}", deed(invocation, now.kind)))
        .at(module.span(now.inst))
        .with_label(module.span(earlier.actor.inst), label);
    if now.is_widened {
        race = race.with_note("a write to one component of a vector may write the whole vector");
    }
    let remedy = match now.domain {
        Domain::Workgroup | Domain::Storage => {
            "give each invocation a place of its own, or use an atomic"
        }
        Domain::Texture => "give each invocation a texel of its own",
    };
    if workgroup == other_workgroup {
        let barrier = now.domain.barrier().name();
        race.with_help(format!("{remedy}; if one must come first, put `{barrier}()` between them"))
    } else {
        let [first, second] = [other_workgroup, workgroup].map(triple);
        race.with_note(format!(
            "they are in the workgroups {first} and {second}, and no barrier orders workgroups"
        ))
        .with_help(format!("{remedy}; if one must come first, use two dispatches"))
    }
}

#[test]
fn the_search_takes_room_where_memory_is_used_and_says_when_it_has_none() {
    let mut module = Module::new();
    let inst = module.constant(chiaro_ir::Literal::U32(0));
    let (memory, domain) = (Memory { variable: inst, element: 0 }, Domain::Storage);
    let touch = |kind| Touch { inst, kind, lane: 0, memory, domain, is_widened: false };
    let mut races = Races { max_bytes: 10_000, ..Races::default() };
    races.clock().unwrap().start_workgroup(Default::default());
    let mut update = |words: Range<usize>| {
        for kind in [Kind::Read, Kind::Write, Kind::Read] {
            races.touch(&module, touch(kind), words.clone(), &String::new);
        }
        races.warnings.iter().map(|warning| warning.message().to_owned()).collect::<Vec<_>>()
    };
    // These are 4,096 bytes at the end of a GiB.
    assert_eq!(update((1 << 28) - 1024..1 << 28), [""; 0]);
    assert_eq!(update(0..1024), ["the search for data races stopped in workgroup (0, 0, 0)"]);
}
