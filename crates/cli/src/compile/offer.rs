//! In a batch, an override or an entry point applies to the inputs that have it, and some input must.

use std::collections::BTreeSet;

use chiaro::ir::Op;
use chiaro::{Diagnostic, Error, Options, Shader};

use crate::console::{Console, Failure, Outcome, worst};

/// What options can name in one shader.
pub(super) struct Offer {
    entry_points: BTreeSet<String>,
    /// The names of its overrides, and those keys of the options that are ids in it.
    overrides: BTreeSet<String>,
}

impl Offer {
    pub(super) fn of(shader: &Shader, options: &Options) -> Result<Self, Error> {
        let module = shader.module();
        let (_, unfixed) = shader.specialized(options)?;
        let is_id = |key: &&String| {
            let is_fixed_constant = !unfixed.shared.overrides.contains_key(*key);
            is_fixed_constant || module.override_ids().any(|id| key.parse() == Ok(id))
        };
        let ids = options.shared.overrides.keys().filter(is_id).cloned();
        let declarations = module.instructions(module.overrides_block());
        let names = declarations
            .filter(|&inst| matches!(module.op(inst), Op::Override { .. }))
            .filter_map(|inst| module.name_str(inst));
        Ok(Self {
            entry_points: module.entry_points().map(|it| module.function_name(it).into()).collect(),
            overrides: names.map(Into::into).chain(ids).collect(),
        })
    }

    /// Drops the overrides that the shader lacks.
    pub(super) fn narrow(&self, options: &mut Options) {
        options.shared.overrides.retain(|key, _| self.overrides.contains(key));
    }

    pub(super) fn has_entry_point(&self, name: &str) -> bool {
        self.entry_points.contains(name)
    }
}

/// Refuses each override, and the entry point, that the options name and no shader has.
pub(super) fn check(offers: &[&Offer], options: &Options, console: &Console) -> Outcome {
    let all = |part: fn(&Offer) -> &BTreeSet<String>| -> BTreeSet<&str> {
        offers.iter().flat_map(|offer| part(offer)).map(String::as_str).collect()
    };
    let (entry_points, overrides) = (all(|it| &it.entry_points), all(|it| &it.overrides));
    let find = |what: &str, name: &str, known: &BTreeSet<&str>| {
        if known.contains(name) {
            return Ok(());
        }
        let error = Diagnostic::error(format!("no input has an {what} `{name}`"));
        Err(console.fail(
            Failure::Refused,
            "chiaro",
            error.with_nearest(name, known.iter().copied()),
        ))
    };
    let shared = &options.shared;
    let entry =
        shared.entry_point.iter().map(|name| find("entry point named", name, &entry_points));
    let keys = shared.overrides.keys();
    worst(entry.chain(keys.map(|key| find("override with the name or id", key, &overrides))))
}
