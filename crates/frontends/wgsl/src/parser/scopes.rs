//! Which local declaration a name stands for (WGSL § Declaration and Scope).

use chiaro_ir::Diagnostic;

use super::Parser;
use crate::ast::{Ident, Local};

#[derive(Clone, Copy, Default)]
struct Meaning {
    local: Option<Local>,
    /// The last item in which the name stood for something not local.
    used_by: u32,
}

pub(super) struct Scopes {
    /// For each name.
    meanings: Vec<Meaning>,
    /// Each local in scope, and what its name meant before.
    shadowed: Vec<(Local, Option<Local>)>,
    /// The first local of the innermost scope.
    first: Local,
    item: u32,
    pub(super) locals: Vec<Ident>,
    pub(super) uses: Vec<Ident>,
}

pub(super) struct Scope(usize, Local);

impl Scopes {
    pub(super) fn new(names: usize) -> Self {
        let (shadowed, locals, uses) =
            (Vec::with_capacity(64), Vec::with_capacity(64), Vec::with_capacity(64));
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
        self.leave(Scope(0, 0));
        self.item += 1;
        self.locals.clear();
        self.uses.clear();
    }

    #[inline]
    pub(super) fn next_local(&self) -> Local {
        self.locals.len() as Local
    }

    #[inline]
    pub(super) fn enter(&mut self) -> Scope {
        let first = self.next_local();
        Scope(self.shadowed.len(), std::mem::replace(&mut self.first, first))
    }

    #[inline]
    pub(super) fn leave(&mut self, scope: Scope) {
        for (local, before) in self.shadowed.drain(scope.0..).rev() {
            self.meanings[self.locals[local as usize].name.index()].local = before;
        }
        self.first = scope.1;
    }

    /// The local that a name stands for. Any other name is noted as one that the item uses.
    #[inline]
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
    #[inline]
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
