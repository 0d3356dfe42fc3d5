//! Expressions, from tables of patterns.
//!
//! In a pattern, `{a b}` stands for one of the words in the braces, and `$` with two characters is
//! a hole. The first character says what fills the hole: `e` an expression, `o` an expression or a
//! literal, `d` a literal without zeros, `n` the name of the type, `w` a swizzle, and `c` a shift
//! count. The second character names a type: see [`Shape::type_of`].

use chiaro_ir::Scalar::{self, Bool, F32, I32, U32};

use super::Generator;
use super::module::TICKS;
use super::places::Path;
use super::types::{self, Type};

/// A table of patterns. One that is listed several times is chosen more often.
type Patterns = &'static [&'static str];

const ANY: Patterns = &["select($ot, $ot, $e?)", "$eK.$wK"];
const VECTORS: Patterns = &["$nt($es)", "$nt($os, $eR)"];
const BOOLS: Patterns = &[
    "$nt($eX)",
    "($eN {< <= > >= == !=} $oN)",
    "($eN {< <= > >= == !=} $oN)",
    "($oN {< <= > >= == !=} $eN)",
    "($oN {< <= > >= == !=} $eN)",
    "(!$et)",
    "($et {& | == !=} $ot)",
];
const ONE_BOOL: Patterns =
    &["($et && $ot)", "($et && $ot)", "($et || $ot)", "($et || $ot)", "{any all}($eK)"];
const FLOATS: Patterns = &[
    "$nt($nI($eX) % 8)",
    "($et {+ - *} $ot)",
    "($et {+ - *} $ot)",
    "($ot {+ - *} $et)",
    "(-$et)",
    "{min max step}($et, $ot)",
    "{floor ceil round trunc sign}($et * 0.5)",
    "fma($et, $ot, $ot)",
];
const ONE_FLOAT: Patterns = &["dot($eK, $oK)", "determinant($e2)"];
const FLOAT_VECTORS: Patterns = &["$eL * $oK", "$oK * $eM"];
const MATRICES: Patterns =
    &["($et {+ -} $ot)", "($ot {+ -} $et)", "$et * $os", "transpose($eT)", "$eL * $oM"];
const INTEGERS: Patterns = &[
    "$nt($eX)",
    "($et {+ - * & | ^} $ot)",
    "($et {+ - * & | ^} $ot)",
    "($et {+ - * & | ^} $ot)",
    "($ot {+ - * & | ^} $et)",
    "($ot {+ - * & | ^} $et)",
    "($et {/ %} {$et $es $dt})",
    "($et {<< >>} {$eU $eU $cU})",
    "({abs ~ reverseBits countOneBits}($et))",
    "{countLeadingZeros countTrailingZeros firstLeadingBit firstTrailingBit}($et)",
    "{min max}($et, $ot)",
    "clamp($ot, $et, $ot)",
    "extractBits($ot, $eu, $eu)",
    "insertBits($ot, $ot, $eu, $eu)",
    "bitcast<$nt>({$eI $eU})",
];
const SIGNED: Patterns = &["({sign -}($et))"];
const ONE_I32: Patterns = &["dot($eK, $oK)", "dot4I8Packed($eu, $ou)"];
const ONE_U32: Patterns = &[
    "dot($eK, $oK)",
    "dot4U8Packed($eu, $ou)",
    "atomic{Add Sub Max Min Xor Or Exchange}(&results.cell, $ot)",
    "atomicLoad(&results.cell)",
    "{pack4xI8 pack4xI8Clamp}($e-)",
    "{pack4xU8 pack4xU8Clamp}($e+)",
];

/// The type that a pattern makes, and the random choices that its holes share.
struct Shape {
    ty: Type,
    scalar: Scalar,
    /// The columns and rows of a matrix. For a scalar or vector, both are its width.
    columns: u32,
    rows: u32,
    /// The inner dimension of a product, or the width of another vector. It is from 2 to 4.
    inner: u32,
    number: Scalar,
    any: Scalar,
    is_condition_wide: bool,
}

impl Shape {
    fn type_of(&self, letter: char) -> Type {
        let wide = |scalar| Type::Vector(self.rows, scalar);
        match letter {
            't' => self.ty.clone(),
            's' => Type::Vector(1, self.scalar),
            'u' => types::U32,
            'I' => wide(I32),
            'U' => wide(U32),
            'N' => wide(self.number),
            'X' => wide(self.any),
            '?' if self.is_condition_wide => wide(Bool),
            '?' => types::BOOL,
            // A vector of width `inner`, and a vector with one component fewer than the result.
            'K' => Type::Vector(self.inner, self.scalar),
            'R' => Type::Vector(self.rows - 1, self.scalar),
            // The left and right factors of a product, and the transpose.
            'L' => Type::Matrix(self.inner, self.rows),
            'M' => Type::Matrix(self.columns, self.inner),
            'T' => Type::Matrix(self.rows, self.columns),
            '2' => Type::Matrix(2, 2),
            '-' => Type::Vector(4, I32),
            '+' => Type::Vector(4, U32),
            _ => unreachable!("a pattern names the type `{letter}`"),
        }
    }

    fn patterns(&self) -> Vec<&'static str> {
        let own: &[Patterns] = match (self.scalar, self.rows) {
            _ if matches!(self.ty, Type::Matrix(..)) => return MATRICES.into(),
            (Bool, 1) => &[BOOLS, ONE_BOOL],
            (Bool, _) => &[BOOLS, VECTORS],
            (F32, 1) => &[FLOATS, ONE_FLOAT],
            (F32, _) => &[FLOATS, VECTORS, FLOAT_VECTORS],
            (I32, 1) => &[INTEGERS, SIGNED, ONE_I32],
            (I32, 4) => &[INTEGERS, SIGNED, VECTORS, &["unpack4xI8($eu)"]],
            (I32, _) => &[INTEGERS, SIGNED, VECTORS],
            (_, 1) => &[INTEGERS, ONE_U32],
            (_, 4) => &[INTEGERS, VECTORS, &["unpack4xU8($eu)"]],
            _ => &[INTEGERS, VECTORS],
        };
        [ANY, &own.concat()].concat()
    }
}

impl Generator {
    /// Generates an expression of type `ty`, which is sometimes just a literal.
    pub(super) fn operand(&mut self, ty: &Type, depth: i32) -> String {
        if self.chance(20) { self.literal(ty, false) } else { self.expression(ty, depth) }
    }

    /// Generates an expression of type `ty`. It is never a const-expression, so no value that it
    /// takes can be a shader-creation error.
    pub(super) fn expression(&mut self, ty: &Type, depth: i32) -> String {
        let path = Path { to: Some(ty), depth, is_addressed: false };
        if depth > 0
            && self.chance(30)
            && let Some(call) = self.call(Some(ty), depth)
        {
            return call;
        }
        if depth >= 0 && *ty == types::I32 && self.chance(15) {
            self.current.touched.insert(TICKS);
            return "bump()".into();
        }
        if self.chance(if depth > 0 { 22 } else { 90 })
            && let Some(place) = self.place(path, |_| true)
        {
            return place.text;
        }
        match *ty {
            Type::Vector(1, scalar) if depth <= 0 => self.word(scalar),
            Type::Array(..) | Type::Struct(..) => self.construct(ty, depth),
            _ if depth <= 0 || (ty.leaves() > 1 && self.chance(15)) => self.construct(ty, depth),
            _ if self.chance(8) => self.part_of_value(ty, depth),
            Type::Vector(width, scalar) => self.operation(ty, scalar, [width; 2], depth),
            Type::Matrix(columns, rows) => self.operation(ty, F32, [columns, rows], depth),
        }
    }

    /// Generates a scalar from the buffer `words`, which holds integers from
    /// [`EDGES`](super::EDGES).
    fn word(&mut self, scalar: Scalar) -> String {
        let word = format!("words[{}]", self.random.u32(..16));
        match scalar {
            U32 => word,
            I32 => format!("i32({word})"),
            F32 => format!("f32({word} & 7)"),
            _ => format!("({word} > 4)"),
        }
    }

    fn construct(&mut self, ty: &Type, depth: i32) -> String {
        let part = |(at, part): (usize, Type)| match at {
            0 => self.expression(&part, depth - 1),
            _ => self.operand(&part, depth - 1),
        };
        let parts: Vec<_> = ty.parts().into_iter().enumerate().map(part).collect();
        format!("{ty}({})", parts.join(", "))
    }

    /// Generates an array or struct as an expression, and selects a part of type `ty` from that
    /// value.
    fn part_of_value(&mut self, ty: &Type, depth: i32) -> String {
        let mut wholes = self.structs.clone();
        wholes.retain(|whole| whole.holds(ty) && whole.leaves() < 10);
        wholes.push(Type::Array(2, ty.clone().into()));
        let whole = self.pick(&wholes);
        let value = self.expression(&whole, depth - 2);
        let path = Path { to: Some(ty), depth: depth - 1, is_addressed: false };
        let steps = self.descend(String::new(), whole, path, false).0;
        // In a uniform buffer, an index out of range may give any part of the buffer. So the value
        // is copied out of the buffer before it is indexed.
        let has_open_index = steps.split('[').skip(1).any(|it| !it.starts_with(char::is_numeric));
        match has_open_index && self.space_of(&value) == Some("uniform") {
            true => format!("array({value})[0]{steps}"),
            false => value + &steps,
        }
    }

    fn operation(&mut self, ty: &Type, scalar: Scalar, size: [u32; 2], depth: i32) -> String {
        let shape = Shape {
            ty: ty.clone(),
            scalar,
            columns: size[0],
            rows: size[1],
            inner: self.random.u32(2..=4),
            number: self.pick(&[I32, U32, F32]),
            any: self.pick(&[I32, U32, F32, Bool]),
            is_condition_wide: self.random.bool(),
        };
        let pattern = self.pick(&shape.patterns());
        let pattern = self.choose_words(pattern);
        let mut pieces = pattern.split('$');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let hole = shape.type_of(piece.as_bytes()[1].into());
            text += &match &piece[..1] {
                "e" => self.expression(&hole, depth - 1),
                "o" => self.operand(&hole, depth - 1),
                "d" => self.literal(&hole, true),
                "c" => format!("{hole}({})", self.random.u32(..32)),
                "w" => {
                    let letters = &['x', 'y', 'z', 'w'][..shape.inner as usize];
                    (0..shape.rows).map(|_| self.pick(letters)).collect()
                }
                _ => hole.to_string(),
            };
            text += &piece[2..];
        }
        let may_grow = ["+", "*", "fma", "dot", "determinant", " - "];
        // lavapipe crashes on a product of two transposes that are not square. `small` wraps a
        // matrix in a call, which hides the transpose from it.
        let is_hidden = pattern.contains("transpose");
        if is_hidden || scalar == F32 && may_grow.iter().any(|word| pattern.contains(word)) {
            return self.small(ty, &text);
        }
        text
    }

    /// Replaces each `{a b}` by one of its words.
    pub(super) fn choose_words(&mut self, pattern: &str) -> String {
        let pieces = pattern.split(['{', '}']).enumerate();
        let choose = |(at, piece): (usize, &str)| match at % 2 {
            0 => piece.to_owned(),
            _ => self.pick(&piece.split(' ').collect::<Vec<_>>()).to_owned(),
        };
        pieces.map(choose).collect()
    }
}
