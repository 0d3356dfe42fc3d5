//! `NonSemantic.DebugPrintf`.

use chiaro_ir::{Op as Ir, Piece, Type};
use rspirv::spirv::Op;

use crate::binary::split;
use crate::reader::Reader;
use crate::refusal::{Result, require, unsupported};
use crate::values::Values;

impl Reader<'_> {
    pub(super) fn print(&mut self, operands: &[u32]) -> Result {
        let ([format], ids) = split(operands)?;
        let format = self.outline.definition(format)?;
        require(format.op == Op::String, "a format is no string")?;
        self.work += format.operands.len();
        let format = without_vectors(&self.outline.binary.string(format, 1)?.0);
        let refuse = |fault: String| unsupported(format_args!("this `debugPrintf`: {fault}"));
        let pieces = Piece::all_of(&format).map_err(refuse)?;

        let mut args = Values::new();
        for value in self.all_values(ids)? {
            let width = self.module.type_of(value).width();
            require(width > 0, "an argument of `debugPrintf` is no number")?;
            for at in 0..width {
                args.push(self.components(value, at, 1)?);
            }
        }
        let wanted: Vec<_> =
            pieces.iter().map(|piece| piece.scalars()).filter(|it| !it.is_empty()).collect();
        if wanted.len() != args.len() {
            return Err(refuse("its arguments do not match its format".into()));
        }
        for (arg, scalars) in args.iter_mut().zip(wanted) {
            if !scalars.iter().any(|&it| Type::of(it) == self.module.type_of(*arg)) {
                *arg = self.b().convert(Type::of(scalars[0]), *arg);
            }
        }
        let (format, args) = (self.module.names.intern(&format), self.module.new_list(&args));
        self.b().op(Ir::Print { format, args });
        Ok(())
    }
}

/// Spells a conversion of a vector, such as `%1.2v2f`, as one for each component: `%1.2f, %1.2f`.
fn without_vectors(mut format: &str) -> String {
    let mut plain = String::new();
    while let Some((before, rest)) = format.split_once('%') {
        let (digits, rest) = rest
            .split_at(rest.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(rest.len()));
        plain += before;
        let (count, letters) = match rest.as_bytes() {
            [b'v', count @ b'2'..=b'4', b'l', letter, ..] if letter.is_ascii() => {
                (count - b'0', 2..4)
            }
            [b'v', count @ b'2'..=b'4', letter, ..] if letter.is_ascii() => (count - b'0', 2..3),
            [b'%', ..] => (1, 0..1),
            _ => (1, 0..0),
        };
        plain += &vec![format!("%{digits}{}", &rest[letters.clone()]); count.into()].join(", ");
        format = &rest[letters.end..];
    }
    plain + format
}

#[test]
fn a_vector_prints_each_component() {
    assert_eq!(
        without_vectors("at %1.2v2f: %d%% of %v3lu%"),
        "at %1.2f, %1.2f: %d%% of %lu, %lu, %lu%"
    );
}
