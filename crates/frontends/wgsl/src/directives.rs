//! What the directives of a program come to (WGSL § Directives).

use chiaro_diagnostic::Severity;
use chiaro_ir::{Diagnostic, Names, Span};

use crate::Dialect;
use crate::ast::{Directive, Filters, Ident};
use crate::extension::{Enables, LANGUAGE_EXTENSIONS, UNSUPPORTED, needs_dialect};
use crate::report::{Outcome, Report, suggest};

/// The extensions that are on, and the severities of diagnostics, at module scope.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub(crate) enables: Enables,
    pub(crate) filters: Filters,
}

impl Settings {
    /// The settings of a program with these directives. It fails if there has been any error, so an
    /// unknown extension is reported beside the errors of syntax that it may have caused.
    pub(crate) fn of(
        directives: &[Directive],
        dialect: Dialect,
        names: &Names,
        report: &mut Report,
    ) -> Outcome<Self> {
        let mut settings = Self { enables: Enables::empty(), filters: Filters::default() };
        let mut defaults = Filters::default();
        if dialect == Dialect::Wgpu {
            let warning = Some(Some(Severity::Warning));
            settings.enables = Enables::WGPU_DIALECT;
            defaults = Filters { derivative: warning, subgroup: warning };
        }
        for &directive in directives {
            let outcome = match directive {
                Directive::Enable(Ident { name, span }) => settings.enable(&names[name], span),
                Directive::Requires(Ident { name, span }) => require(&names[name], span),
                // Files of WESL may disagree. The first to set a rule is the nearest to the root.
                Directive::Diagnostic(filters) => {
                    settings.filters = settings.filters.within(filters);
                    Ok(())
                }
            };
            if let Err(error) = outcome {
                report.add(error);
            }
        }
        report.outcome().map(|()| Self { filters: settings.filters.within(defaults), ..settings })
    }

    fn enable(&mut self, name: &str, span: Span) -> Result<(), Diagnostic> {
        let Some(extension) = Enables::from_wgsl_name(name) else {
            let message = match UNSUPPORTED.iter().find(|known| known.0 == name) {
                Some((_, what)) => {
                    format!("Chiaro does not support {what}, which `{name}` enables")
                }
                None => format!("`{name}` is not an extension that can be enabled"),
            };
            return Err(suggest(Diagnostic::error(message).at(span), name, Enables::wgsl_names()));
        };
        if !extension.is_standard() && !self.enables.contains(Enables::WGPU) {
            return Err(needs_dialect(&format!("the extension `{name}`"), span));
        }
        self.enables.enable(extension);
        let rivals = Enables::PIXEL_LOCAL | Enables::FRAMEBUFFER_FETCH;
        if rivals.contains(extension) && self.enables.contains(rivals) {
            let message = "pixel local storage and framebuffer fetch cannot both be enabled";
            return Err(Diagnostic::error(message).at(span));
        }
        Ok(())
    }
}

fn require(name: &str, span: Span) -> Result<(), Diagnostic> {
    if LANGUAGE_EXTENSIONS.contains(&name) {
        return Ok(());
    }
    let error = Diagnostic::error(format!("`{name}` is not a language extension")).at(span);
    Err(suggest(error, name, LANGUAGE_EXTENSIONS))
}
