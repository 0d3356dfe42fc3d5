//! What a pointer into a variable of words stands for.

use chiaro_ir::{AddressSpace, Builder, Contents, Length, Module, Op, Scalar, Type, Value};

use crate::Address;
use crate::access::Words;

/// A uniform's element, once it is an array of words.
const ROW: Type = Type::vector(Scalar::U32, 4);
/// The mark of a module in which some uniform was rounded up to whole rows. Its type does not show that.
const PARTIAL_ROWS: &str = "partial-rows";

/// A byte offset in a variable that has become an array of words.
#[derive(Clone, Copy)]
pub struct Place {
    words: Words,
    /// The type that the variable held before it became an array of words.
    original: Type,
    address: Address,
}

impl Place {
    /// Makes a variable an array of words, and returns its start.
    pub(crate) fn retype(module: &mut Module, variable: Value, word: Type) -> Self {
        let ty = module.type_of(variable);
        let has_rows = matches!(ty.space(), Some(AddressSpace::Uniform | AddressSpace::Immediate));
        let word = if has_rows { ROW } else { word };
        let size = fixed_size(module, ty);
        let count = size
            .map_or(Length::Runtime, |size| Length::Fixed(size.div_ceil(module.types.size(word))));
        let mut stored = module.types.array(word, count);
        if let Some(length) = module.types.binding_array_length(ty) {
            // Each buffer of a binding array must hold a struct.
            let name = format!("{}_words", module.name_str(variable).unwrap_or("buffer"));
            let buffer = module.define_struct(&name, &[("words", stored)]);
            stored = module.types.binding_array(buffer, length);
        }
        module.set_type(variable, ty.with_pointee(stored));
        let ends_whole = size.is_some_and(|size| size.is_multiple_of(16));
        if !ends_whole && ty.space() == Some(AddressSpace::Uniform) {
            module.add_mark(PARTIAL_ROWS);
        }
        let words = Words { variable, word, ends_whole };
        Self { words, original: ty.pointee(), address: Address::START }
    }

    /// The start of one buffer, if this is a binding array and `inst` picks that buffer.
    pub(crate) fn buffer(self, module: &mut Module, inst: Value) -> Option<Self> {
        module.types.binding_array_length(self.original)?;
        let original = module.types.resource(self.original);
        let (op, b) = (module.op(inst), module.before(inst));
        let buffer = if let Op::Member { index, .. } = op {
            b.member(self.variable(), index)
        } else if let Op::Index { index, .. } = op {
            b.index(self.variable(), index)
        } else {
            return None;
        };
        let words = Words { variable: b.member(buffer, 0), ..self.words };
        Some(Self { words, original, ..self })
    }

    /// The variable, which is now an array. In a binding array, it is the array in one buffer.
    pub fn variable(self) -> Value {
        self.words.variable
    }

    /// The bytes in one element of that array.
    pub fn word_size(self) -> u32 {
        self.words.size()
    }

    /// The size in bytes that the variable had before, or `None` if it is runtime-sized.
    pub fn variable_size(self, module: &Module) -> Option<u32> {
        fixed_size(module, self.original)
    }

    /// The offset from the start of the variable.
    pub fn address(self) -> Address {
        self.address
    }

    /// Another offset in the same variable.
    #[must_use]
    pub fn at(self, address: Address) -> Self {
        Self { address, ..self }
    }

    /// The type that `pointer`, which stands for this place, pointed to before the variable was retyped.
    pub fn pointee(self, module: &Module, pointer: Value) -> Type {
        if pointer == self.variable() { self.original } else { module.type_of(pointer).pointee() }
    }

    pub(crate) fn member(self, module: &Module, base: Value, index: u32) -> Self {
        let offset = module.types.part_offset(self.pointee(module, base), index);
        self.at(self.address.plus(offset.unwrap_or(0)))
    }

    pub(crate) fn element(self, b: &mut Builder, base: Value, index: Value) -> Self {
        let module = b.module();
        let stride = module.types.stride(self.pointee(module, base)).unwrap_or(0);
        let index = b.convert(Type::U32, index);
        self.at(self.address.plus_elements(b, index, stride))
    }

    pub(crate) fn load(self, b: &Builder, ty: Type) -> Value {
        self.words.load(b, self.address, ty)
    }

    pub(crate) fn store(self, b: &Builder, value: Value) {
        self.words.store(b, self.address, value);
    }
}

/// Whether a pointer into a uniform may be to a row of words within which the bound memory ends. Such a
/// row must be read word by word, as a load that is partly out of bounds may give zeros for all of it.
pub fn may_be_partial_row(module: &Module, pointer: Value) -> bool {
    if module.type_of(pointer).pointee() != ROW || !module.marks().any(|it| it == PARTIAL_ROWS) {
        return false;
    }
    let Op::Member { base, index } = module.op(pointer) else {
        return module.as_global(pointer).is_none();
    };
    let rows = module.type_of(base).pointee();
    module.types.element(rows).is_some()
        && module.types.part_count(rows).is_none_or(|count| index + 1 == count)
}

fn fixed_size(module: &Module, ty: Type) -> Option<u32> {
    (!module.types.contains(ty, Contents::RUNTIME_SIZE)).then(|| module.types.size(ty))
}
