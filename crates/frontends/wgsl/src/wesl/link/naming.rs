//! The names that items have in the output. Each keeps its own, unless another with a better claim has it.

use std::cmp::Reverse;

use chiaro_diagnostic::Severity;
use chiaro_ir::{Diagnostic, Name};
use rustc_hash::FxHashMap;

use super::{Linker, ROOT, Reached};
use crate::ast::{Declaration, Function, Ident, Item, ItemKind};
use crate::wesl::syntax::Visibility;

/// How much it matters that an item keeps its name, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    /// A private override, which no host may set by its name.
    Hidden,
    Imported,
    InRoot,
    /// An override, which the host sets by its name.
    Override,
    /// An entry point or override of the root, or anything that the root exports.
    Exported,
}

/// The name that an item has in the output. An alias and an assertion have none.
fn output_name(item: &Item) -> Option<Ident> {
    match item.kind {
        ItemKind::Declaration(&Declaration { name, .. }, _)
        | ItemKind::Function(&Function { name, .. })
        | ItemKind::Struct(name, _) => Some(name),
        ItemKind::Alias(_) | ItemKind::Assert(_) => None,
    }
}

impl<'a> Linker<'a, '_> {
    /// `items` are the copies of the reached items, in their order.
    pub(super) fn keep_names_apart(&mut self, items: &mut [Item<'a>]) {
        // For each name, the best claim to it, which of equal ones is the first.
        let mut owners = FxHashMap::with_capacity_and_hasher(items.len(), Default::default());
        let mut wanted = Vec::with_capacity(items.len());
        for (at, (item, reached)) in items.iter().zip(&self.reached).enumerate() {
            let Some(own) = output_name(item) else { continue };
            let (name, claim) =
                (reached.exported.unwrap_or(own.name), (self.claim(reached), Reverse(at)));
            owners.entry(name).and_modify(|best| *best = claim.max(*best)).or_insert(claim);
            wanted.push((at, own, name, claim));
        }
        // How many items have been given each name that is made of a module's and their own.
        let mut counts = FxHashMap::default();
        for (at, own, mut name, claim) in wanted {
            if owners[&name] != claim || claim.0 == Claim::Hidden {
                let module = &self.modules[self.reached[at].id.module as usize].path;
                let stem = format!(
                    "{}_{}",
                    identifier(module.rsplit("::").next().unwrap_or_default()),
                    &self.names[name]
                );
                name = loop {
                    let count: u32 =
                        *counts.entry(stem.clone()).and_modify(|it| *it += 1).or_insert(1);
                    let name = self.names.intern(&if count == 1 {
                        stem.clone()
                    } else {
                        format!("{stem}_{count}")
                    });
                    if *owners.entry(name).or_insert(claim) == claim {
                        break name;
                    }
                };
                if claim.0 == Claim::Override {
                    self.warn_of_renamed_override(own, name);
                }
            }
            if name != own.name {
                self.rename(&mut items[at], Ident { name, ..own });
            }
        }
    }

    fn claim(&self, reached: &Reached) -> Claim {
        let (declared, is_in_root) =
            (self.declared(reached.id), reached.id.module as usize == ROOT);
        match declared.is_override() {
            true if declared.visibility == Visibility::Private => Claim::Hidden,
            is_override
                if reached.exported.is_some()
                    || (is_in_root && (is_override || declared.is_entry_point())) =>
            {
                Claim::Exported
            }
            true => Claim::Override,
            false if is_in_root => Claim::InRoot,
            false => Claim::Imported,
        }
    }

    fn rename(&self, item: &mut Item<'a>, name: Ident) {
        match &mut item.kind {
            ItemKind::Declaration(old, _) => *old = self.arena.alloc(Declaration { name, ..**old }),
            ItemKind::Function(old) => *old = self.arena.alloc(Function { name, ..**old }),
            ItemKind::Struct(old, _) => *old = name,
            ItemKind::Alias(_) | ItemKind::Assert(_) => {}
        }
    }

    fn warn_of_renamed_override(&mut self, own: Ident, name: Name) {
        let message = format!(
            "the name `{}` is taken, so the host knows this override as `{}`",
            &self.names[own.name], &self.names[name]
        );
        let help = "choose its name in the root, with `public import … as …`";
        self.report
            .remark(Diagnostic::new(Severity::Warning, message).at(own.span).with_help(help));
    }
}

/// The last part of a module's path as the start of a name. The root's may be any file's name.
fn identifier(segment: &str) -> &str {
    let is_name = segment.starts_with(unicode_ident::is_xid_start)
        && segment.chars().all(unicode_ident::is_xid_continue);
    if is_name { segment } else { "module" }
}
