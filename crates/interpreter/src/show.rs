//! Memory as typed values, for people.

use chiaro_ir::{Length, Module, Type, TypeKind};

use crate::layout;

const LINE: usize = 100;

/// What starts the last item of a list that is cut short.
const MORE: &str = "... ";

/// How many scalars, vectors, matrices, arrays and structs one text holds.
const MAX_VALUES: usize = 1 << 20;

/// The bytes of a variable as a value of its type, which may be the pointer type or the pointee.
///
/// A runtime-sized array takes all the bytes that are left, and a `buffer` shows as `u32` words.
/// After about a million values, the text only tells how many more there are.
pub fn show(module: &Module, ty: Type, bytes: &[u8]) -> String {
    Shower { module, room: MAX_VALUES }.value(ty.pointee(), bytes)
}

struct Shower<'m> {
    module: &'m Module,
    /// How many more values may be shown.
    room: usize,
}

impl Shower<'_> {
    fn value(&mut self, ty: Type, bytes: &[u8]) -> String {
        let module = self.module;
        let types = &self.module.types;
        let from = |offset: usize| bytes.get(offset..).unwrap_or_default();
        match types.kind(ty) {
            TypeKind::Atomic(scalar) => self.value(Type::of(scalar), bytes),
            TypeKind::AtomicVec2u => self.value(Type::U32.with_width(2), bytes),
            TypeKind::BindingArray { element, .. } => self.value(element, bytes),
            TypeKind::PackedVec3(scalar) => self.value(Type::vector(scalar, 3), bytes),
            TypeKind::Array { element, length, stride } => {
                self.elements(element, length, stride as usize, bytes)
            }
            TypeKind::Buffer(_) => self.elements(Type::U32, Length::Runtime, 4, bytes),
            TypeKind::Matrix { columns, rows, .. } => {
                let parts = layout::parts(types, ty);
                let parts = parts.map(|(column, offset)| self.value(column, from(offset)));
                list(&format!("mat{columns}x{rows}("), parts.collect(), ")")
            }
            TypeKind::Struct => {
                let members = self.items(types.members(ty).iter(), |this, member| {
                    let value = this.value(member.ty, from(member.offset as usize));
                    format!("{}: {value}", &module.names[member.name])
                });
                list(&format!("{} {{ ", module.type_name(ty)), members, " }")
            }
            TypeKind::Scalar(_)
            | TypeKind::Vector { .. }
            | TypeKind::Void
            | TypeKind::Pointer { .. }
            | TypeKind::Sampler { .. }
            | TypeKind::RayQuery { .. }
            | TypeKind::AccelerationStructure { .. }
            | TypeKind::Texture(_) => layout::decode(ty, bytes).to_string(),
        }
    }

    fn elements(&mut self, element: Type, length: Length, stride: usize, bytes: &[u8]) -> String {
        let count = length.fixed().map_or(usize::MAX, |length| length as usize);
        let elements = bytes.chunks_exact(stride.max(1)).take(count);
        list("[", self.items(elements, |this, bytes| this.value(element, bytes)), "]")
    }

    /// Shows as many parts as there is room for.
    fn items<T>(
        &mut self,
        mut parts: impl ExactSizeIterator<Item = T>,
        show: impl Fn(&mut Self, T) -> String,
    ) -> Vec<String> {
        let mut items = Vec::new();
        while self.room > 0
            && let Some(part) = parts.next()
        {
            self.room -= 1;
            items.push(show(self, part));
        }
        items.extend((parts.len() > 0).then(|| format!("{MORE}{} more", parts.len())));
        items
    }
}

/// Joins items on one line if they fit. Otherwise short elements of an array go eight to a line,
/// and all other items get a line each.
fn list(open: &str, items: Vec<String>, close: &str) -> String {
    let flat = format!("{open}{}{close}", items.join(", "));
    if flat.len() <= LINE && !flat.contains('\n') {
        return flat;
    }
    let widest =
        items.iter().filter(|item| !item.starts_with(MORE)).map(String::len).max().unwrap_or(0);
    let per_line = if widest <= 14 && open == "[" { 8 } else { 1 };
    let lines: String = items
        .chunks(per_line)
        .map(|line| format!("\n  {},", line.join(", ").replace('\n', "\n  ")))
        .collect();
    format!("{}{lines}\n{}", open.trim_end(), close.trim_start())
}
