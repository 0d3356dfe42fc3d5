//! Which local declaration a name stands for (WGSL § Declaration and Scope).

use chiaro_ir::Diagnostic;

use super::Parser;
use crate::ast::{Ident, Local};

/// What the parser knows about one name.
#[derive(Clone, Copy, Default)]
struct Meaning {
    local: Option<Local>,
    /// The number of the last item that listed this name among its uses, so that each lists it
    /// once.
    used_by: u32,
}

pub(super) struct Scopes {
    /// Indexed by name.
    meanings: Vec<Meaning>,
    /// Each local that is in scope, with the local of the same name that it hides.
    shadowed: Vec<(Local, Option<Local>)>,
    /// The first local of the innermost scope.
    first: Local,
    /// The number of the current item, from 1.
    item: u32,
    /// The name of each local of the current item.
    pub(super) locals: Vec<Ident>,
    /// The names that the current item uses and does not declare.
    pub(super) uses: Vec<Ident>,
}

/// What [`Scopes::leave`] needs to go back to the enclosing scope.
#[derive(Default)]
pub(super) struct Scope {
    shadowed: usize,
    first: Local,
}

impl Scopes {
    pub(super) fn new(names: usize) -> Self {
        let shadowed = Vec::with_capacity(64);
        let locals = Vec::with_capacity(64);
        let uses = Vec::with_capacity(64);
        Self {
            meanings: vec![Meaning::default(); names],
            shadowed,
            first: 0,
            item: 0,
            locals,
            uses,
        }
    }

    pub(super) fn start_item(&mut self) {
        self.leave(Scope::default());
        self.item += 1;
        self.locals.clear();
        self.uses.clear();
    }

    pub(super) fn next_local(&self) -> Local {
        self.locals.len() as Local
    }

    pub(super) fn enter(&mut self) -> Scope {
        let first = self.next_local();
        Scope { shadowed: self.shadowed.len(), first: std::mem::replace(&mut self.first, first) }
    }

    pub(super) fn leave(&mut self, scope: Scope) {
        for (local, before) in self.shadowed.drain(scope.shadowed..).rev() {
            self.meanings[self.locals[local as usize].name.index()].local = before;
        }
        self.first = scope.first;
    }

    /// The local that a name stands for. Any other name is noted as one that the item uses.
    #[inline(always)]
    pub(super) fn resolve(&mut self, ident: Ident) -> Option<Local> {
        let meaning = &mut self.meanings[ident.name.index()];
        if meaning.local.is_none()
            && std::mem::replace(&mut meaning.used_by, self.item) != self.item
        {
            self.uses.push(ident);
        }
        meaning.local
    }
}

impl Parser<'_, '_> {
    pub(super) fn declare(&mut self, ident: Ident) -> Local {
        let local = self.scopes.next_local();
        let before = self.scopes.meanings[ident.name.index()].local.replace(local);
        self.scopes.shadowed.push((local, before));
        self.scopes.locals.push(ident);
        if let Some(first) = before.filter(|&before| before >= self.scopes.first) {
            let error = Diagnostic::error(format!(
                "`{}` is declared twice in one scope",
                &self.names[ident.name]
            ));
            self.report.add(
                error
                    .at(ident.span)
                    .with_label(self.scopes.locals[first as usize].span, "first declared here"),
            );
        }
        local
    }
}
