//! Copies an item, without the members, parameters and attributes that conditions remove.

use bumpalo::collections::Vec as ArenaVec;
use chiaro_ir::Diagnostic;

use super::{ItemId, Linker};
use crate::ast::{
    Attribute, AttributeKind, Block, Declaration, Expr, ExprKind, Field, Function, Ident, Item,
    ItemKind,
};
use crate::wesl::conditions::{Condition, guard_in};
use crate::wesl::syntax::{Declared, Visibility};

/// How far a chain of aliases is followed to see whether it ends in a struct.
const MAX_ALIASES: usize = 64;

impl<'a> Linker<'a, '_> {
    pub(super) fn item(&mut self, id: ItemId) -> Item<'a> {
        (self.current, self.offset) = (id.module as usize, self.modules[id.module as usize].offset);
        self.scopes.start_item();
        self.uses.clear();
        let file = self.modules[self.current].file.clone();
        let declared = &file.syntax().items[id.index as usize];
        self.check_privacy(id, declared);
        let kind = match declared.item.kind {
            ItemKind::Declaration(declaration, attributes) => {
                // No host may set a private override, so it keeps no `@id`.
                let is_hidden =
                    declared.is_override() && declared.visibility == Visibility::Private;
                ItemKind::Declaration(
                    self.declaration(declaration),
                    self.attributes(if is_hidden { &[] } else { attributes }),
                )
            }
            ItemKind::Alias(ty) => {
                self.check_alias(id, ty);
                ItemKind::Alias(self.expression(ty))
            }
            ItemKind::Struct(name, fields) => {
                let (name, fields) = (self.ident(name), self.fields(fields));
                if fields.is_empty() {
                    self.report.error(
                        name.span,
                        format!("the conditions leave `{}` with no member", &self.names[name.name]),
                    );
                }
                ItemKind::Struct(name, fields)
            }
            ItemKind::Function(function) => ItemKind::Function(self.function(function)),
            ItemKind::Assert(condition) => ItemKind::Assert(self.expression(condition)),
        };
        let name = declared
            .item
            .name
            .map(|name| Ident { name: self.reach(id), span: self.span(name.span) });
        Item { kind, name, uses: self.arena.alloc_slice_copy(&self.uses) }
    }

    pub(super) fn holds(&self, condition: impl Into<Option<Condition>>) -> bool {
        self.modules[self.current].truth.holds(condition)
    }

    fn is_live(&self, field: &Field) -> bool {
        self.holds(guard_in(field.attributes).map(|guard| guard.live))
    }

    pub(super) fn declaration(&mut self, old: &Declaration) -> &'a Declaration<'a> {
        self.arena.alloc(Declaration {
            keyword: old.keyword,
            name: self.ident(old.name),
            template: self.list(old.template),
            ty: old.ty.map(|ty| self.expression(ty)),
            init: old.init.map(|init| self.expression(init)),
        })
    }

    fn fields(&mut self, old: &[Field]) -> &'a [Field<'a>] {
        let mut fields = ArenaVec::with_capacity_in(old.len(), self.arena);
        for field in old {
            if self.is_live(field) {
                fields.push(Field {
                    attributes: self.attributes(field.attributes),
                    name: self.ident(field.name),
                    ty: self.expression(field.ty),
                });
            }
        }
        fields.into_bump_slice()
    }

    fn function(&mut self, old: &Function) -> &'a Function<'a> {
        let (attributes, params) = (self.attributes(old.attributes), self.fields(old.params));
        let result_attributes = self.attributes(old.result_attributes);
        let result = old.result.map(|ty| self.expression(ty));
        // The parameters are in scope in the body alone, and share its outermost scope.
        for param in old.params {
            if self.is_live(param) {
                self.declare(param.name);
            }
        }
        let body =
            Block { filters: old.body.filters, statements: self.statements(old.body.statements) };
        let locals = self.arena.alloc_slice_copy(&self.scopes.locals);
        locals.iter_mut().for_each(|local| *local = self.ident(*local));
        let (name, end) = (self.ident(old.name), self.span(old.end));
        self.arena.alloc(Function {
            attributes,
            filters: old.filters,
            name,
            params,
            result,
            result_attributes,
            body,
            locals,
            end,
        })
    }

    fn attributes(&mut self, old: &[Attribute]) -> &'a [Attribute<'a>] {
        let mut attributes = ArenaVec::with_capacity_in(old.len(), self.arena);
        for attribute in old {
            attributes.extend(
                self.attribute(attribute.kind)
                    .map(|kind| Attribute { kind, span: self.span(attribute.span) }),
            );
        }
        attributes.into_bump_slice()
    }

    fn attribute(&mut self, kind: AttributeKind) -> Option<AttributeKind<'a>> {
        use AttributeKind::*;
        Some(match kind {
            Condition(_) => return None,
            Align(expr) => Align(self.expression(expr)),
            Binding(expr) => Binding(self.expression(expr)),
            BlendSrc(expr) => BlendSrc(self.expression(expr)),
            Color(expr) => Color(self.expression(expr)),
            Group(expr) => Group(self.expression(expr)),
            Id(expr) => Id(self.expression(expr)),
            Location(expr) => Location(self.expression(expr)),
            Payload(expr) => Payload(self.expression(expr)),
            Size(expr) => Size(self.expression(expr)),
            SubgroupSize(expr) => SubgroupSize(self.expression(expr)),
            Stage(stage, variable) => Stage(stage, variable.map(|expr| self.expression(expr))),
            WorkgroupSize(sizes) => WorkgroupSize(self.list(sizes)),
            Builtin(builtin, mode) => Builtin(builtin, mode),
            EarlyDepthTest(test) => EarlyDepthTest(test),
            Interpolate(kind, sampling) => Interpolate(kind, sampling),
            Coherent => Coherent,
            Invariant => Invariant,
            MustUse => MustUse,
            PerPrimitive => PerPrimitive,
            Volatile => Volatile,
        })
    }

    /// What only the host can supply or choose cannot be hidden from it (WESL § Pipeline visibility).
    fn check_privacy(&mut self, id: ItemId, declared: &Declared) {
        let lacks_value =
            matches!(declared.item.kind, ItemKind::Declaration(Declaration { init: None, .. }, _));
        let what = match declared.visibility {
            Visibility::Package | Visibility::Public => return,
            Visibility::Private if declared.is_entry_point() => "an entry point",
            Visibility::Private if declared.is_resource() => "a resource",
            Visibility::Private if declared.is_override() && lacks_value => {
                "an override with no default"
            }
            Visibility::Private => return,
        };
        self.report.error(
            self.item_place(id),
            format!("{what} cannot be `private`, as the host must know it"),
        );
    }

    /// An alias may not be more visible than the struct that it stands for.
    fn check_alias(&mut self, alias: ItemId, ty: &Expr) {
        let mut target = self.aliased(alias.module as usize, ty);
        for _ in 0..MAX_ALIASES {
            let Some(id) = target else { return };
            let file = self.modules[id.module as usize].file.clone();
            let declared = &file.syntax().items[id.index as usize];
            if let ItemKind::Alias(ty) = declared.item.kind {
                target = self.aliased(id.module as usize, ty);
                continue;
            }
            if matches!(declared.item.kind, ItemKind::Struct(..))
                && declared.visibility < self.declared(alias).visibility
            {
                let message = format!(
                    "`{}` is more visible than the struct that it stands for",
                    self.item_name(alias)
                );
                let error = Diagnostic::error(message).at(self.item_place(alias));
                self.report
                    .add(error.with_label(self.item_place(id), "the struct is declared here"));
            }
            return;
        }
    }

    /// The item that a type in a module names, if it is just a name or a path.
    fn aliased(&mut self, module: usize, ty: &Expr) -> Option<ItemId> {
        if let ExprKind::Path((path, [])) = ty.kind {
            return self.item_at(module, path).ok();
        }
        let ExprKind::Name(name, []) = ty.kind else { return None };
        self.item_named(module, Ident { name, span: ty.span }).ok()?
    }
}
