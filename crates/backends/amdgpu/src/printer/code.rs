//! LLVM's syntax: operands, instructions and blocks.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Write};

/// A value with its type. It is displayed as both.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Operand {
    pub(super) ty: String,
    pub(super) text: String,
}

impl Operand {
    pub(super) fn new(ty: impl Into<String>, text: impl Into<String>) -> Self {
        Self { ty: ty.into(), text: text.into() }
    }

    /// The number of components, and their type. A scalar has one.
    pub(super) fn shape(&self) -> (u32, &str) {
        shape(&self.ty)
    }
}

impl Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.ty, self.text)
    }
}

/// The number of components of a type, and their type.
pub(super) fn shape(ty: &str) -> (u32, &str) {
    let parts = ty.strip_prefix('<').and_then(|ty| ty.strip_suffix('>')?.split_once(" x "));
    parts.map_or((1, ty), |(count, scalar)| (count.parse().unwrap_or(1), scalar))
}

pub(super) fn int(number: u32) -> Operand {
    Operand::new("i32", (number as i32).to_string())
}

/// LLVM spells a `float` as the bits of the `double` of the same value.
pub(super) fn float(number: f32) -> Operand {
    Operand::new("float", format!("{:#018X}", f64::from(number).to_bits()))
}

pub(super) fn flag(holds: bool) -> Operand {
    Operand::new("i1", holds.to_string())
}

/// The type with this many components.
pub(super) fn vector(scalar: &str, width: u32) -> String {
    if width == 1 { scalar.into() } else { format!("<{width} x {scalar}>") }
}

/// How an intrinsic's name spells a type.
pub(super) fn mangled(ty: &str) -> String {
    let (width, scalar) = shape(ty);
    let scalar = scalar.replace("float", "f32").replace("half", "f16");
    if width == 1 { scalar } else { format!("v{width}{scalar}") }
}

pub(super) fn identifier(sigil: char, name: &str) -> String {
    if name.is_ascii() && !name.starts_with(|first: char| first.is_ascii_digit()) {
        format!("{sigil}{name}")
    } else {
        format!("{sigil}\"{name}\"")
    }
}

pub(super) fn join(operands: &[Operand]) -> String {
    operands.iter().map(Operand::to_string).collect::<Vec<_>>().join(", ")
}

/// A basic block. It is displayed as a branch names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Label(u32);

impl Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "%b{}", self.0)
    }
}

/// The functions so far, and the intrinsics that any has called.
#[derive(Default)]
pub(super) struct Code {
    text: String,
    /// Where the last function starts. Its signature and `allocas` go there once it is whole.
    function_start: usize,
    allocas: String,
    names: u32,
    /// `None` where control cannot reach.
    block: Option<Label>,
    intrinsics: BTreeSet<String>,
}

impl Code {
    pub(super) fn start_function(&mut self) {
        (self.function_start, self.names, self.block) = (self.text.len(), 0, Some(Label(0)));
    }

    pub(super) fn finish_function(&mut self, signature: impl Display) {
        let head = format!("\ndefine {signature} {{\nb0:\n{}", std::mem::take(&mut self.allocas));
        self.make_room(head.len() + 1024);
        self.text.insert_str(self.function_start, &head);
        self.text += "}\n";
    }

    /// The whole module.
    pub(super) fn finish(mut self, header: &str, attributes: &str) -> String {
        self.make_room(
            header.len()
                + self.intrinsics.iter().map(String::len).sum::<usize>()
                + attributes.len()
                + 2,
        );
        self.text.insert_str(0, header);
        self.text += "\n";
        self.text.extend(self.intrinsics);
        self.text + "\n" + attributes
    }

    pub(super) fn block(&self) -> Option<Label> {
        self.block
    }

    pub(super) fn new_label(&mut self) -> Label {
        self.names += 1;
        Label(self.names)
    }

    pub(super) fn start_block(&mut self, label: Label) {
        self.block = Some(label);
        _ = writeln!(self.text, "b{}:", label.0);
    }

    /// Ends the current block, if there is one.
    pub(super) fn end_block(&mut self, terminator: impl Display) {
        if self.block.take().is_some() {
            self.statement(terminator);
        }
    }

    pub(super) fn jump(&mut self, target: Label) {
        self.end_block(format_args!("br label {target}"));
    }

    pub(super) fn branch(&mut self, condition: &Operand, accept: Label, reject: Label) {
        self.end_block(format_args!("br {condition}, label {accept}, label {reject}"));
    }

    pub(super) fn alloca(&mut self, pointer: &Operand, ty: &str) {
        self.allocas += &format!("  {} = alloca {ty}, addrspace(5)\n", pointer.text);
    }

    /// Grows the text by an eighth. It takes most of the memory of a compile, so letting `String`
    /// double it could nearly double the peak.
    fn make_room(&mut self, bytes: usize) {
        if self.text.capacity() - self.text.len() < bytes {
            self.text.reserve_exact(bytes + self.text.len() / 8);
        }
    }

    pub(super) fn statement(&mut self, text: impl Display) {
        self.make_room(1024);
        _ = writeln!(self.text, "  {text}");
    }

    /// A name for a result that is still to be written.
    pub(super) fn new_value(&mut self, ty: &str) -> Operand {
        self.names += 1;
        Operand::new(ty, format!("%t{}", self.names))
    }

    /// Writes an instruction. One of type `void` gets no name.
    pub(super) fn emit(&mut self, ty: &str, text: impl Display) -> Operand {
        let result = self.new_value(ty);
        match ty {
            "void" => self.statement(text),
            _ => self.statement(format_args!("{} = {text}", result.text)),
        }
        result
    }

    /// Calls `llvm.NAME`.
    pub(super) fn call(&mut self, ty: &str, name: &str, args: &[Operand]) -> Operand {
        let params: Vec<_> = args.iter().map(|arg| arg.ty.as_str()).collect();
        self.intrinsics.insert(format!("declare {ty} @llvm.{name}({})\n", params.join(", ")));
        self.emit(ty, format_args!("call {ty} @llvm.{name}({})", join(args)))
    }

    /// Calls an intrinsic whose result, and the end of whose name, is the type of its first
    /// argument.
    pub(super) fn call_generic(&mut self, name: &str, args: &[Operand]) -> Operand {
        self.call(&args[0].ty, &format!("{name}.{}", mangled(&args[0].ty)), args)
    }

    pub(super) fn binary(&mut self, op: &str, left: &Operand, right: &Operand) -> Operand {
        self.emit(&left.ty, format_args!("{op} {left}, {}", right.text))
    }

    /// Compares two values by an `op` such as `icmp ne`.
    pub(super) fn compare(&mut self, op: &str, left: &Operand, right: &Operand) -> Operand {
        self.emit(&vector("i1", left.shape().0), format_args!("{op} {left}, {}", right.text))
    }

    /// A `bool` as LLVM's `i1`.
    pub(super) fn is_set(&mut self, value: &Operand) -> Operand {
        self.compare("icmp ne", value, &Operand::new("", "zeroinitializer"))
    }

    /// LLVM's `i1` as a `bool`.
    pub(super) fn widen_flag(&mut self, flag: &Operand) -> Operand {
        self.cast("zext", flag, &vector("i32", flag.shape().0))
    }

    /// Converts a value by an `op` such as `bitcast`. Writes nothing if it has that type already.
    pub(super) fn cast(&mut self, op: &str, value: &Operand, ty: &str) -> Operand {
        if value.ty == ty {
            value.clone()
        } else {
            self.emit(ty, format_args!("{op} {value} to {ty}"))
        }
    }

    pub(super) fn select(
        &mut self,
        condition: &Operand,
        if_true: &Operand,
        if_false: &Operand,
    ) -> Operand {
        self.emit(&if_true.ty, format_args!("select {condition}, {if_true}, {if_false}"))
    }

    /// `count` bits of an `i32`, from `offset` on.
    pub(super) fn bits(&mut self, word: &Operand, offset: u32, count: u32) -> Operand {
        let shifted = self.binary("lshr", word, &int(offset));
        self.binary("and", &shifted, &int((1 << count) - 1))
    }

    pub(super) fn component(&mut self, value: &Operand, index: &Operand) -> Operand {
        match value.shape() {
            (1, _) => value.clone(),
            (_, scalar) => self.emit(scalar, format_args!("extractelement {value}, {index}")),
        }
    }

    pub(super) fn components(&mut self, value: &Operand) -> Vec<Operand> {
        (0..value.shape().0).map(|at| self.component(value, &int(at))).collect()
    }

    /// The vector of these scalars, or the only one.
    pub(super) fn gather(&mut self, scalars: &[Operand]) -> Operand {
        if let [only] = scalars {
            return only.clone();
        }
        let ty = vector(&scalars[0].ty, scalars.len() as u32);
        (0..).zip(scalars).fold(Operand::new(&ty, "poison"), |so_far, (at, scalar): (u32, _)| {
            self.emit(&ty, format_args!("insertelement {so_far}, {scalar}, i32 {at}"))
        })
    }

    /// Works on each component apart.
    pub(super) fn map(
        &mut self,
        value: &Operand,
        mut each: impl FnMut(&mut Self, Operand) -> Operand,
    ) -> Operand {
        let results: Vec<_> =
            self.components(value).into_iter().map(|component| each(self, component)).collect();
        self.gather(&results)
    }

    /// Builds an array or a struct from its parts.
    pub(super) fn aggregate(&mut self, ty: &str, parts: &[Operand]) -> Operand {
        (0..).zip(parts).fold(Operand::new(ty, "poison"), |so_far, (at, part): (u32, _)| {
            self.emit(ty, format_args!("insertvalue {so_far}, {part}, {at}"))
        })
    }

    pub(super) fn part(&mut self, ty: &str, aggregate: &Operand, index: u32) -> Operand {
        self.emit(ty, format_args!("extractvalue {aggregate}, {index}"))
    }

    /// A pointer that is so many bytes further on.
    pub(super) fn offset(&mut self, pointer: &Operand, bytes: &Operand) -> Operand {
        self.emit(&pointer.ty, format_args!("getelementptr inbounds i8, {pointer}, {bytes}"))
    }
}
