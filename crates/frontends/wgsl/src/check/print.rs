//! wgpu's `debugPrintf`.

use chiaro_ir::{Diagnostic, Op, Piece, Span, Type, unquote_format};

use super::calls::Operands;
use super::{Checker, Operand, Phase};
use crate::ast::{Expr, ExprKind};
use crate::report::Outcome;

impl Checker<'_> {
    #[cold]
    pub(super) fn print(
        &mut self,
        args: &[&Expr],
        span: Span,
        is_statement: bool,
    ) -> Outcome<Operand> {
        if !is_statement {
            return Err(self.error(span, "`debugPrintf` returns no value"));
        }
        let format = args.first().filter(|first| matches!(first.kind, ExprKind::String));
        let format =
            format.and_then(|first| Some((unquote_format(self.text(first.span))?.0, first.span)));
        let Some((format, place)) = format else {
            return Err(self.error(span, "the first argument of `debugPrintf` must be a string"));
        };
        let mut pieces = Piece::all_of(&format).map_err(|message| self.error(place, message))?;
        pieces.retain(|piece| !piece.scalars().is_empty());
        if pieces.len() != args.len() - 1 {
            let message = format!(
                "the format takes {} values, but is given {}",
                pieces.len(),
                args.len() - 1
            );
            return Err(self.error(span, message));
        }
        let values =
            pieces.iter().zip(&args[1..]).map(|(&piece, arg)| self.printed(piece, arg, place));
        let values = values.collect::<Outcome<Operands>>()?;
        let op = Op::Print { format: self.module.names.intern(&format), args: self.list(&values) };
        self.emit(op, Type::VOID, Phase::Runtime, span)
    }

    /// The value of an argument, as a type that its conversion prints.
    fn printed(&mut self, conversion: Piece, arg: &Expr, format: Span) -> Outcome<Operand> {
        let operand = self.value(arg)?;
        let mut types = conversion.scalars().iter().map(|&scalar| Type::of(scalar));
        if let Some(ty) = types.find(|&ty| self.converts(operand.ty, ty)) {
            return self.materialize(operand, ty, arg.span);
        }
        let wanted = conversion.scalars().first().map_or("", |scalar| scalar.name());
        let error =
            Diagnostic::error(format!("expected `{wanted}`, found {}", self.show(operand.ty)));
        Err(self.report.add(error.at(arg.span).with_label(format, "this format asks for it")))
    }
}
