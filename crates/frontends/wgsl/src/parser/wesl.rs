//! The module scope of a WESL file: imports, directives and declarations, each with its condition.

use chiaro_ir::{Diagnostic, Span};

use super::attributes::{Attributes, Place, Rules};
use super::{MAX_BRACE_DEPTH, Parser};
use crate::ast::{Filters, Ident};
use crate::lexer::Kind;
use crate::report::Outcome;
use crate::wesl::conditions::{Condition, Conditions, guard_in};
use crate::wesl::syntax::{
    Conditional, Declared, Import, Owner, Setting, Severities, Syntax, Visibility,
};

/// What the parser keeps only for WESL.
#[derive(Default)]
pub(super) struct Wesl {
    pub(super) conditions: Conditions,
    /// The condition of all that is being read.
    pub(super) enclosing: Option<Condition>,
    /// The token after the last thing with `@if` or `@elif`, and the condition under which that or
    /// an earlier branch is taken.
    pub(super) last_branch: Option<(usize, Condition)>,
    /// What the `diagnostic` controls of the current import, directive or item say of WESL's rules.
    pub(super) severities: Severities,
    conditionals: Vec<Conditional>,
}

impl Wesl {
    /// Records a name, if it is declared only under a condition.
    pub(super) fn note_declared(&mut self, name: Ident, owner: Owner) {
        self.conditionals.extend(self.enclosing.map(|condition| Conditional {
            name,
            owner,
            condition,
        }));
    }
}

impl<'a> Parser<'a, '_> {
    /// The state for WESL. Only code that reads WESL may ask for it.
    pub(super) fn wesl(&mut self) -> &mut Wesl {
        self.wesl.get_or_insert_default()
    }

    pub(super) fn file(mut self) -> Syntax<'a> {
        let mut file = Syntax::default();
        self.entries(&mut file, &mut Rules::default(), 0);
        let Wesl { conditions, conditionals, .. } = std::mem::take(self.wesl());
        Syntax { conditions, conditionals, ..file }
    }

    /// Reads to the end of the file, or inside `depth` blocks to the end of the innermost.
    fn entries(&mut self, file: &mut Syntax<'a>, rules: &mut Rules, depth: u32) {
        while self.kind() != Kind::End
            && !(depth > 0 && self.kind() == Kind::BraceClose)
            && !self.report.is_full()
        {
            let start = self.at();
            if !self.eat(Kind::Semicolon) && self.entry(file, rules, depth).is_err() {
                self.recover(start);
            }
        }
    }

    fn entry(&mut self, file: &mut Syntax<'a>, rules: &mut Rules, depth: u32) -> Outcome {
        let start = self.span().start();
        self.wesl().severities = Severities::default();
        if self.kind() == Kind::At && self.second_kind() == Kind::Bang {
            return self.module_attribute(file);
        }
        let mut attributes = self.start_item()?;
        // WESL's own rules may be set on anything. WGSL's keep their places.
        if attributes.filters == Filters::default() {
            attributes.first_filter = None;
        }
        let read = |parser: &mut Self| match parser.kind() {
            Kind::BraceOpen if guard_in(attributes.list).is_some() => {
                parser.check_place(attributes, Place::Elsewhere)?;
                parser.module_block(file, rules, depth)
            }
            Kind::Enable | Kind::Requires | Kind::Diagnostic => {
                parser.check_place(attributes, Place::Elsewhere)?;
                parser.conditional_directive(file, rules)
            }
            _ => parser.import_or_item(file, attributes, start),
        };
        self.guarded(attributes.list, read).map(drop)
    }

    /// `@if(…) { declarations }`, which the specification lacks and Bevy has.
    fn module_block(&mut self, file: &mut Syntax<'a>, rules: &mut Rules, depth: u32) -> Outcome {
        if depth >= MAX_BRACE_DEPTH {
            return Err(self
                .report
                .error(self.span(), format!("blocks nest more than {MAX_BRACE_DEPTH} deep")));
        }
        let open = self.span();
        self.advance();
        self.entries(file, rules, depth + 1);
        if !self.eat(Kind::BraceClose) {
            self.report.outcome()?;
            return Err(self.report.error(open, "this `{` is never closed"));
        }
        Ok(())
    }

    fn before_declarations(&mut self, file: &Syntax, what: &str) -> Outcome {
        if file.items.is_empty() {
            return Ok(());
        }
        Err(self.report.error(self.span(), format!("{what} must come before all declarations")))
    }

    fn conditional_directive(&mut self, file: &mut Syntax<'a>, rules: &mut Rules) -> Outcome {
        self.before_declarations(file, "directives")?;
        let (condition, mut directives) = (self.wesl().enclosing, Vec::new());
        // Directives with conditions may disagree, as only some of them hold.
        let mut own = Rules::default();
        self.directive(&mut directives, if condition.is_some() { &mut own } else { rules })?;
        let severities = self.wesl().severities;
        file.settings.extend(directives.into_iter().map(|directive| Setting {
            directive,
            severities,
            condition,
        }));
        Ok(())
    }

    /// `@!wildcardable;`, which is the only attribute of modules so far.
    fn module_attribute(&mut self, file: &mut Syntax<'a>) -> Outcome {
        self.before_declarations(file, "the attributes of a module")?;
        self.advance();
        self.advance();
        self.one_of(
            "an attribute of modules",
            |name| (name == "wildcardable").then_some(()),
            ["wildcardable"],
        )?;
        file.is_wildcardable = true;
        self.semicolon()
    }

    fn visibility(&mut self) -> (Visibility, Span) {
        let span = self.span();
        let visibility = match self.kind() {
            _ if self.is_word("public") => Visibility::Public,
            _ if self.is_word("private") => Visibility::Private,
            _ => return (Visibility::Package, span),
        };
        self.advance();
        (visibility, span)
    }

    fn import_or_item(
        &mut self,
        file: &mut Syntax<'a>,
        attributes: Attributes<'a>,
        start: u32,
    ) -> Outcome {
        let (visibility, keyword) = self.visibility();
        let Wesl { enclosing: condition, severities, .. } = *self.wesl();
        if !self.is_word("import") {
            let item = self.item(attributes)?;
            match item.name {
                Some(name) => self.wesl().note_declared(name, Owner::Module),
                None if visibility == Visibility::Package => {}
                None => return Err(self.report.error(keyword, "an assertion has no visibility")),
            }
            file.items.push(Declared { item, start, visibility, condition, severities });
            return Ok(());
        }
        self.check_place(attributes, Place::Elsewhere)?;
        self.before_declarations(file, "imports")?;
        if visibility == Visibility::Private {
            return Err(self.report.error(keyword, "an import is private unless it is `public`"));
        }
        self.advance();
        let is_public = visibility == Visibility::Public;
        for (path, name) in self.import_tree()? {
            match name {
                Some(name) => self.wesl().note_declared(name, Owner::Module),
                None if is_public => {
                    _ = self.report.error(path.span, "a wildcard import cannot be `public`")
                }
                None => {}
            }
            file.imports.push(Import { path, name, is_public, condition, severities });
        }
        Ok(())
    }

    /// A better error than "expected …", if the next token is WESL in a plain WGSL file.
    #[cold]
    pub(super) fn wesl_in_wgsl(&self) -> Option<Diagnostic> {
        let before = self.tokens[..self.at()].last().map(|token| token.kind);
        let what = match self.kind() {
            _ if self.wesl.is_some() => return None,
            Kind::If | Kind::Else if before == Some(Kind::At) => "a condition",
            Kind::Reserved
                if self.is_word("import")
                    && self.second_kind() != Kind::Colon
                    && matches!(before, None | Some(Kind::Semicolon)) =>
            {
                "an import"
            }
            Kind::Reserved if self.is_word("package") || self.is_word("super") => {
                (self.second_kind() == Kind::PathSeparator).then_some("a path")?
            }
            _ => return None,
        };
        let error = Diagnostic::error(format!("{what} is WESL, and this is read as plain WGSL"))
            .at(self.span());
        Some(error.with_help("give the file the extension `.wesl`, or use `--from wesl`"))
    }
}
