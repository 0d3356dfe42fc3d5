//! Structs, with their constructors and assertions.

use super::{VALUES, Writer};
use crate::model::{Field, Role, Struct, Tail, Type};
use crate::names::{Scope, pascal_case};
use crate::text::{commas, emit};

impl Writer<'_> {
    pub(super) fn structure(&mut self, index: usize) {
        let (it, name) = (&self.model.structs[index], self.items.structs[index].clone());
        let (fields, members) = (self.fields(index), self.members[index].clone());
        let is_padded = fields.len() > it.members.len();
        let packing = it.packing().map_or(String::new(), |align| format!(", packed({align})"));
        let equality = if is_padded { "" } else { "PartialEq, " };
        self.out.gap();
        self.doc(&it.doc);
        emit!(
            self.out,
            "#[repr(C{packing})]
            #[derive(Clone, Copy, Debug, {equality}bytemuck::Pod, bytemuck::Zeroable)]
            pub struct {name} {{"
        );
        for (field_name, field) in &fields {
            match *field {
                Field::Member(at) => {
                    self.doc(&it.members[at].doc);
                    emit!(self.out, "pub {field_name}: {},", self.stored(&it.members[at].ty, ""));
                }
                Field::Padding(size) => emit!(self.out, "pub {field_name}: [u8; {size}],"),
            }
        }
        emit!(self.out, "}}\n\nconst _: () = {{");
        emit!(self.out, "assert!(core::mem::size_of::<{name}>() == {});", it.size);
        for (member, field) in it.members.iter().zip(&members) {
            let offset = member.offset;
            emit!(self.out, "assert!(core::mem::offset_of!({name}, {field}) == {offset});");
        }
        emit!(self.out, "}};\n\nimpl {name} {{");
        self.vertex_layout(it);
        self.constructor(index, &fields);
        if let Some(tail) = &it.tail {
            self.tail(it, tail, &members[it.members.len()]);
        }
        emit!(
            self.out,
            "}}

            impl Default for {name} {{
                fn default() -> Self {{
                    bytemuck::Zeroable::zeroed()
                }}
            }}"
        );
        if is_padded {
            self.equality(it, &name, &members[..it.members.len()]);
        }
    }

    /// The members and the padding, each with its name.
    pub(super) fn fields(&self, index: usize) -> Vec<(String, Field)> {
        let (members, mut scope) = (&self.members[index], Scope::new(VALUES));
        scope.claim_all(members.iter().map(String::as_str));
        let mut gaps = 0..;
        let named = self.model.structs[index].fields().into_iter().map(|field| match field {
            Field::Member(at) => (members[at].clone(), field),
            Field::Padding(_) => (scope.claim(&format!("_pad{}", gaps.next().unwrap_or(0))), field),
        });
        named.collect()
    }

    fn constructor(&mut self, index: usize, fields: &[(String, Field)]) {
        let it = &self.model.structs[index];
        if it.members.is_empty() {
            return;
        }
        let members = it.members.iter().zip(&self.members[index]);
        let params = commas(members.map(|(it, name)| format!("{name}: {}", self.plain(&it.ty))));
        let values = commas(fields.iter().map(|(name, field)| match *field {
            Field::Member(at) => match self.convert(name, &it.members[at].ty, "new") {
                Some(padded) => format!("{name}: {padded}"),
                None => name.clone(),
            },
            Field::Padding(size) => format!("{name}: [0; {size}]"),
        }));
        let is_const = it.members.iter().all(|it| self.converter(&it.ty, "new").is_none());
        let qualifier = if is_const { "const " } else { "" };
        emit!(self.out, "\npub {qualifier}fn new({params}) -> Self {{\nSelf {{ {values} }}\n}}");
        if it.role == Role::Padded {
            let ty = &it.members[0].ty;
            let value = self.convert("self.value", ty, "get").unwrap_or("self.value".into());
            emit!(self.out, "\npub {qualifier}fn get(self) -> {} {{\n{value}\n}}", self.plain(ty));
        }
    }

    /// An expression that adds a value's padding, with the method `new`, or drops it, with `get`.
    /// `None` if it has no padded elements.
    fn convert(&self, value: &str, ty: &Type, method: &str) -> Option<String> {
        match ty {
            Type::List(_, element, _) => {
                Some(format!("{value}.map({})", self.converter(element, method)?))
            }
            Type::Scalar(_) | Type::Struct(_) => {
                Some(format!("{}({value})", self.converter(ty, method)?))
            }
        }
    }

    /// The same as a function.
    fn converter(&self, ty: &Type, method: &str) -> Option<String> {
        match ty {
            Type::List(..) => Some(format!("|it| {}", self.convert("it", ty, method)?)),
            Type::Scalar(_) | Type::Struct(_) => {
                self.model.within_padding(ty).map(|_| format!("{}::{method}", self.stored(ty, "")))
            }
        }
    }

    fn tail(&mut self, it: &Struct, tail: &Tail, name: &str) {
        let (stored, plain) = (self.stored(&tail.element, ""), self.plain(&tail.element));
        let (offset, stride, min_size) = (it.size, tail.stride, tail.min_size);
        let element = self.convert("element", &tail.element, "new").unwrap_or("element".into());
        let unpad = self.converter(&tail.element, "get").map(|get| format!(".map({get})"));
        let read = format!(
            "chunks_exact(Self::STRIDE).map(bytemuck::pod_read_unaligned::<{stored}>){}.collect()",
            unpad.unwrap_or_default()
        );
        emit!(
            self.out,
            "
            /// The byte at which the runtime-sized array `{name}` starts.
            pub const OFFSET: usize = {offset};
            /// The bytes from one of its elements to the next.
            pub const STRIDE: usize = {stride};

            /// The bytes of a buffer with so many elements. It is never too small to bind.
            pub const fn size(count: usize) -> wgpu::BufferAddress {{
                const {{ assert!(core::mem::size_of::<{stored}>() == Self::STRIDE) }};
                let size = (Self::OFFSET as u64 + count as u64 * Self::STRIDE as u64).next_multiple_of(4);
                if size < {min_size} {{ {min_size} }} else {{ size }}
            }}

            /// The contents of a buffer with these elements as `{name}`."
        );
        if !tail.doc.is_empty() {
            self.out.line("///");
            self.doc(&tail.doc);
        }
        let has_head = !it.members.is_empty();
        let (receiver, head) = match has_head {
            true => ("&self, ", "bytemuck::bytes_of(self).to_vec()"),
            false => ("", "vec![0; Self::OFFSET]"),
        };
        emit!(
            self.out,
            "pub fn to_bytes({receiver}elements: &[{plain}]) -> Vec<u8> {{
                let mut bytes = {head};
                for &element in elements {{
                    bytes.extend_from_slice(bytemuck::bytes_of(&{element}));
                }}
                bytes.resize(Self::size(elements.len()) as usize, 0);
                bytes
            }}
            "
        );
        match has_head {
            true => emit!(
                self.out,
                "/// The members, and as many elements as the bytes hold. `None` if they end within the members.
                pub fn from_bytes(bytes: &[u8]) -> Option<(Self, Vec<{plain}>)> {{
                    let (members, rest) = bytes.split_at_checked(Self::OFFSET)?;
                    Some((bytemuck::pod_read_unaligned(members), rest.{read}))
                }}"
            ),
            false => emit!(
                self.out,
                "/// As many elements as the bytes hold.
                pub fn from_bytes(bytes: &[u8]) -> Vec<{plain}> {{
                    bytes.get(Self::OFFSET..).unwrap_or_default().{read}
                }}"
            ),
        }
    }

    fn vertex_layout(&mut self, it: &Struct) {
        if it.attributes.is_empty() || it.formats().any(|format| format.is_none()) {
            return;
        }
        emit!(
            self.out,
            "pub const ATTRIBUTES: [wgpu::VertexAttribute; {}] = [",
            it.attributes.len()
        );
        for (attribute, format) in it.attributes.iter().zip(it.formats().flatten()) {
            let (offset, location) = (it.members[attribute.member].offset, attribute.location);
            emit!(
                self.out,
                "wgpu::VertexAttribute {{ format: wgpu::VertexFormat::{}, offset: {offset}, shader_location: {location} }},",
                pascal_case(format)
            );
        }
        emit!(
            self.out,
            "];

            /// The layout of a vertex buffer that holds these.
            pub const fn layout(step_mode: wgpu::VertexStepMode) -> wgpu::VertexBufferLayout<'static> {{
                wgpu::VertexBufferLayout {{ array_stride: {}, step_mode, attributes: &Self::ATTRIBUTES }}
            }}",
            it.size
        );
    }

    /// The padding that a GPU gives back may hold anything, so it must not be compared.
    fn equality(&mut self, it: &Struct, name: &str, members: &[String]) {
        // A field of a packed struct can be copied, but not borrowed.
        let read = |value: String| match it.packing() {
            Some(_) => format!("core::convert::identity({value})"),
            None => value,
        };
        let equal =
            |member| ["self", "other"].map(|of| read(format!("{of}.{member}"))).join(" == ");
        let (other, all) = match members {
            [] => ("_", "true".into()),
            _ => ("other", members.iter().map(equal).collect::<Vec<_>>().join(" && ")),
        };
        emit!(
            self.out,
            "
            impl PartialEq for {name} {{
                fn eq(&self, {other}: &Self) -> bool {{
                    {all}
                }}
            }}"
        );
    }
}
