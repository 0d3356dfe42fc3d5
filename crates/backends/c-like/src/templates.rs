//! Text with holes for values and types, and the helper functions that are made of it.

use chiaro_ir::{Scalar, Type, Value};

use crate::{Dialect, Expressions, Precedence};

/// The templates and declarations that every [`Dialect`] can write.
pub trait Templates<'m>: Dialect<'m> {
    /// Writes `text`, which must bind as tightly as a call, with these holes filled:
    ///
    /// | | |
    /// |---|---|
    /// | `$0` … `$9` | that argument |
    /// | `#0` … `#9` | the same, in brackets unless it binds as tightly as a call |
    /// | `$*` | all the arguments, with commas |
    /// | `$T` | `ty` |
    /// | `$A` | the type of the first argument, or `ty` if there is none |
    /// | `$B`, `$I`, `$U`, `$F`, `$H` | `$A` with the scalar `bool`, `i32`, `u32`, `f32` or `f16` |
    /// | `$W` | `$A` with the unsigned integer of the same size |
    /// | `$S` | the scalar of `$A` |
    fn template(&mut self, mut text: &str, ty: Type, args: &[Value]) {
        while let Some(at) = text.bytes().position(|byte| matches!(byte, b'$' | b'#')) {
            self.writer().push(&text[..at]);
            let arg = |digit: u8| args[usize::from(digit - b'0')];
            match (text.as_bytes()[at], text.as_bytes()[at + 1]) {
                (b'#', digit) => self.reference(arg(digit), Precedence::Postfix),
                (_, digit @ b'0'..=b'9') => self.argument(arg(digit)),
                (_, b'*') => self.separated(args.iter().copied(), Self::argument),
                (_, letter) => {
                    let module = self.writer().module;
                    let first = args.first().map_or(ty, |&arg| module.type_of(arg).pointee());
                    self.ty(type_of_hole(letter, ty, first));
                }
            }
            text = &text[at + 2..];
        }
        self.writer().push(text);
    }

    /// Writes a template of one argument, if there is a value for it.
    fn optional(&mut self, template: &str, value: Option<Value>) {
        if let Some(value) = value {
            self.template(template, Type::VOID, &[value]);
        }
    }

    /// Calls the function that the template `definition` defines. Its holes are all types.
    ///
    /// It is declared at its first call, with one overload for each `$T` and `$A`.
    fn call_helper(&mut self, definition: &'static str, ty: Type, args: &[Value]) {
        let module = self.writer().module;
        let first = args.first().map_or(ty, |&arg| module.type_of(arg));
        self.helper_name(definition, ty, first);
        self.arguments(args);
    }

    /// Writes just the name in such a call, for a first argument of the type `first`.
    fn helper_name(&mut self, definition: &'static str, ty: Type, first: Type) {
        self.declaration_once((definition, ty, first), |this| {
            let mut pieces = definition.split('$');
            this.writer().push(pieces.next().unwrap_or_default());
            for piece in pieces {
                this.ty(type_of_hole(piece.as_bytes()[0], ty, first.pointee()));
                this.writer().push(&piece[1..]);
            }
        });
        let result_and_name = definition.split('(').next().unwrap_or_default();
        self.writer().push(result_and_name.rsplit(' ').next().unwrap_or_default());
    }

    /// Runs `write` for a declaration at module scope.
    ///
    /// What it writes goes before the function or declaration that is being written, so a printer
    /// can declare a type or helper at the moment when it first needs it.
    fn declaration(&mut self, write: impl FnOnce(&mut Self)) {
        let interrupted = self.writer().begin_declaration();
        write(self);
        self.writer().end_declaration(interrupted);
    }

    /// As [`declaration`](Self::declaration), but only the first time that `key` is given.
    fn declaration_once(&mut self, key: (&'static str, Type, Type), write: impl FnOnce(&mut Self)) {
        if self.writer().is_new_helper(key) {
            self.declaration(|this| {
                write(this);
                this.writer().drop_if_repeated();
            });
        }
    }
}

impl<'m, D: Dialect<'m>> Templates<'m> for D {}

fn type_of_hole(letter: u8, result: Type, first: Type) -> Type {
    match letter {
        b'T' => result,
        b'S' => first.with_width(1),
        b'B' => first.with_scalar(Scalar::Bool),
        b'I' => first.with_scalar(Scalar::I32),
        b'U' => first.with_scalar(Scalar::U32),
        b'W' => first.with_scalar(first.scalar().map_or(Scalar::U32, Scalar::unsigned)),
        b'F' => first.with_scalar(Scalar::F32),
        b'H' => first.with_scalar(Scalar::F16),
        _ => first,
    }
}
