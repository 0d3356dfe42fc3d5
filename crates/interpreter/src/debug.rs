//! A dispatch that is watched for mistakes, and whose `debugPrintf` is heard.

mod bounds;
mod clock;
mod names;
mod printf;
mod races;
mod shadow;
mod unused;

use chiaro_ir::{Diagnostic, Span};

pub(crate) use self::bounds::Bounds;
pub(crate) use self::clock::{Clock, Domain};
pub(crate) use self::names::{Memory, path};
pub(crate) use self::printf::printf;
pub(crate) use self::races::{Races, Touch};
pub(crate) use self::shadow::Kind;
pub(crate) use self::unused::unused_resources;

/// A kind of mistake that [`Program::debug`](crate::Program::debug) warns of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Check {
    /// An index, a view of a buffer, or a texel that is out of bounds.
    Bounds,
    /// Two invocations use the same memory, at least one writes, they are not both atomic, and no
    /// barrier orders them (WGSL § Memory Model).
    Races,
}

impl Check {
    /// Every check.
    pub const ALL: &[Self] = &[Self::Bounds, Self::Races];
}

/// What became of a dispatch that was watched.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The error that ended the dispatch early, if any.
    pub outcome: Result<(), Diagnostic>,
    /// Whether that error is one of the step limits.
    pub is_out_of_steps: bool,
    /// What the checks found until the end or the error, in the order of the source. Each place has
    /// one warning, however many invocations went wrong there.
    pub warnings: Vec<Diagnostic>,
    /// How many instructions ran.
    pub steps: u64,
}

/// The message of one `debugPrintf`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Printed<'t> {
    /// The format with its arguments filled in. Nothing in it is escaped.
    pub text: &'t str,
    /// The `global_invocation_id` of the caller.
    pub invocation: [u32; 3],
    /// Where the call is.
    pub span: Span,
}

/// The state of the checks during one dispatch.
pub(crate) struct Watch<'r> {
    pub(crate) bounds: Option<Bounds>,
    pub(crate) races: Option<Races>,
    pub(crate) print: &'r mut dyn FnMut(Printed),
}

impl<'r> Watch<'r> {
    pub(crate) fn new(checks: &[Check], print: &'r mut dyn FnMut(Printed)) -> Self {
        Self {
            bounds: checks.contains(&Check::Bounds).then(Bounds::default),
            races: checks.contains(&Check::Races).then(Races::default),
            print,
        }
    }

    pub(crate) fn into_warnings(self) -> Vec<Diagnostic> {
        let bounds = self.bounds.into_iter().flat_map(Bounds::into_warnings);
        let races = self.races.into_iter().flat_map(Races::into_warnings);
        let mut warnings: Vec<_> = bounds.chain(races).collect();
        warnings.sort_by_key(|warning| warning.span().start());
        warnings
    }
}

fn warning(message: String) -> Diagnostic {
    Diagnostic::new(chiaro_diagnostic::Severity::Warning, message)
}
