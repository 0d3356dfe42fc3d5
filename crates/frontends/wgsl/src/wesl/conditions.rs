//! The conditions of one file.
//!
//! They are kept in one list, each after its parts, so that one pass gives the values of all.

use chiaro_ir::{Name, Names};
use rustc_hash::FxHashMap;

use crate::ast::{Attribute, AttributeKind};

/// How many features and operators a message spells.
const SHOWN_TERMS: usize = 32;

/// One of a file's [`Conditions`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Condition(u32);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Term {
    Literal(bool),
    Feature(Name),
    Not(Condition),
    And(Condition, Condition),
    Or(Condition, Condition),
}

/// What `@if`, `@elif` or `@else` comes to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Guard {
    /// When the thing that has the attribute is kept. It includes the conditions around it.
    pub(crate) live: Condition,
    /// When this or an earlier branch is taken. `None` for `@else`, which no branch may follow.
    pub(crate) taken: Option<Condition>,
}

/// The `@if`, `@elif` or `@else` among some attributes.
pub(crate) fn guard_in(attributes: &[Attribute]) -> Option<Guard> {
    attributes.iter().find_map(|it| {
        if let AttributeKind::Condition(guard) = it.kind { Some(guard) } else { None }
    })
}

#[derive(Default)]
pub(crate) struct Conditions {
    terms: Vec<Term>,
    known: FxHashMap<Term, Condition>,
}

/// The value of each of a file's conditions, in one variant.
pub(crate) struct Truth(Vec<bool>);

impl Truth {
    /// What has no condition is always there.
    pub(crate) fn holds(&self, condition: impl Into<Option<Condition>>) -> bool {
        condition.into().is_none_or(|condition| self.0[condition.0 as usize])
    }
}

impl Conditions {
    pub(crate) fn add(&mut self, term: Term) -> Condition {
        *self.known.entry(term).or_insert_with(|| {
            self.terms.push(term);
            Condition(self.terms.len() as u32 - 1)
        })
    }

    /// The guard of a branch with its `own` condition, which an `@else` lacks. `before` is when an
    /// earlier branch is taken, which an `@if` lacks.
    pub(crate) fn guard(
        &mut self,
        enclosing: Option<Condition>,
        before: Option<Condition>,
        own: Option<Condition>,
    ) -> Guard {
        let parts = [enclosing, before.map(|before| self.add(Term::Not(before))), own];
        let live =
            parts.into_iter().flatten().reduce(|left, right| self.add(Term::And(left, right)));
        let taken = own.map(|own| before.map_or(own, |before| self.add(Term::Or(before, own))));
        Guard { live: live.unwrap_or_else(|| self.add(Term::Literal(true))), taken }
    }

    /// The features that the conditions name, each once.
    pub(crate) fn features(&self) -> impl Iterator<Item = Name> {
        self.terms
            .iter()
            .filter_map(|term| if let Term::Feature(name) = *term { Some(name) } else { None })
    }

    pub(crate) fn evaluate(&self, is_on: impl Fn(Name) -> bool) -> Truth {
        let mut truth = Truth(Vec::with_capacity(self.terms.len()));
        for &term in &self.terms {
            let value = match term {
                Term::Literal(value) => value,
                Term::Feature(name) => is_on(name),
                Term::Not(operand) => !truth.holds(operand),
                Term::And(left, right) => truth.holds(left) && truth.holds(right),
                Term::Or(left, right) => truth.holds(left) || truth.holds(right),
            };
            truth.0.push(value);
        }
        truth
    }

    /// A condition as WESL spells it. Parts of a very long one are left out.
    pub(crate) fn spell(&self, condition: Condition, names: &Names) -> String {
        self.spell_part(condition, None, names, &mut { SHOWN_TERMS })
    }

    /// `outer` is the operator that the condition is an operand of.
    fn spell_part(
        &self,
        condition: Condition,
        outer: Option<&str>,
        names: &Names,
        budget: &mut usize,
    ) -> String {
        let Some(left) = budget.checked_sub(1) else { return "…".into() };
        *budget = left;
        let (operator, operands) = match self.terms[condition.0 as usize] {
            Term::Literal(value) => return value.to_string(),
            Term::Feature(name) => return names[name].into(),
            Term::Not(operand) => {
                return format!("!{}", self.spell_part(operand, Some("!"), names, budget));
            }
            Term::And(left, right) => (" && ", [left, right]),
            Term::Or(left, right) => (" || ", [left, right]),
        };
        let text =
            operands.map(|it| self.spell_part(it, Some(operator), names, budget)).join(operator);
        if outer.is_some_and(|outer| outer != operator) { format!("({text})") } else { text }
    }
}
