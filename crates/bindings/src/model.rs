//! A shader as its host sees it, in no particular language. Names are still the shader's own.

use chiaro_ir::{Binding, Literal, Scalar, Stage};
use chiaro_reflect::Layout;

/// The lines of a doc comment.
pub(crate) type Doc = Vec<String>;

#[derive(Default)]
pub(crate) struct Model {
    /// Each comes after the structs that it holds.
    pub(crate) structs: Vec<Struct>,
    pub(crate) constants: Vec<Constant>,
    /// One set for each module that has overrides.
    pub(crate) overrides: Vec<Overrides>,
    pub(crate) variables: Vec<Variable>,
    pub(crate) groups: Vec<Group>,
    pub(crate) entry_points: Vec<EntryPoint>,
}

/// A type without hidden padding: the elements of a list lie end to end. Where the shader leaves room
/// between them, the element is a [`Role::Padded`] struct.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Type {
    Scalar(Scalar),
    List(Shape, Box<Type>, u32),
    /// An index into [`Model::structs`].
    Struct(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    Vector,
    /// A list of columns.
    Matrix,
    Array,
}

pub(crate) struct Struct {
    pub(crate) name: String,
    pub(crate) doc: Doc,
    pub(crate) role: Role,
    /// The bytes of the members and their padding, without the tail.
    pub(crate) size: u32,
    /// The alignment that a host gives it, which is the size of its largest scalar.
    pub(crate) align: u32,
    pub(crate) members: Vec<Member>,
    pub(crate) tail: Option<Tail>,
    /// If a vertex shader takes it, how a vertex buffer feeds its members.
    pub(crate) attributes: Vec<Attribute>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    /// The shader declares it.
    Declared,
    /// It stands for a buffer whose type is no struct, and has only that value.
    Buffer,
    /// It has one element of an array or one column of a matrix, and the padding up to the next.
    Padded,
    /// It has inputs of a vertex shader, for which the shader gives no layout that would do.
    Vertex,
}

pub(crate) struct Member {
    pub(crate) name: String,
    pub(crate) doc: Doc,
    pub(crate) ty: Type,
    pub(crate) offset: u32,
    pub(crate) size: u32,
}

/// The runtime-sized array at the end of a struct.
pub(crate) struct Tail {
    pub(crate) name: String,
    pub(crate) doc: Doc,
    pub(crate) element: Type,
    pub(crate) stride: u32,
    /// The fewest bytes that a binding of the whole struct may have.
    pub(crate) min_size: u32,
}

pub(crate) struct Attribute {
    /// An index into [`Struct::members`].
    pub(crate) member: usize,
    pub(crate) location: u32,
    /// As WebGPU spells it, or wgpu's `float64`. No API has one for 64-bit integers.
    pub(crate) format: Option<String>,
}

/// A stretch of a struct's bytes.
pub(crate) enum Field {
    /// An index into [`Struct::members`].
    Member(usize),
    /// So many bytes.
    Padding(u32),
}

pub(crate) struct Constant {
    pub(crate) name: String,
    pub(crate) doc: Doc,
    /// Or why the bindings leave it out.
    pub(crate) value: Result<(Type, Datum), &'static str>,
}

/// A value of a [`Type`]. It has parts for a list and for a struct, also a padded one.
#[derive(PartialEq)]
pub(crate) enum Datum {
    Scalar(Literal),
    Parts(Vec<Datum>),
}

pub(crate) struct Overrides {
    pub(crate) name: String,
    pub(crate) list: Vec<Override>,
    /// Whether some have no default.
    pub(crate) has_required: bool,
}

pub(crate) struct Override {
    pub(crate) name: String,
    pub(crate) doc: Doc,
    pub(crate) id: Option<u16>,
    pub(crate) scalar: Scalar,
    pub(crate) fallback: Fallback,
}

/// What an override is if the pipeline does not set it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fallback {
    /// Nothing: the pipeline must set it.
    Required,
    Value(Literal),
    /// The value of an expression of other overrides.
    Derived,
}

/// A resource that the shader declares.
pub(crate) struct Variable {
    pub(crate) name: String,
    pub(crate) doc: Doc,
    pub(crate) binding: Binding,
    /// For a buffer, the struct that it holds.
    pub(crate) content: Option<usize>,
}

/// The layout of a bind group.
pub(crate) struct Group {
    pub(crate) name: String,
    pub(crate) index: u32,
    /// In order of binding.
    pub(crate) entries: Vec<Entry>,
    /// Where its binding arrays without a size are.
    pub(crate) open_arrays: Vec<Binding>,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Entry {
    /// An index into [`Model::variables`].
    pub(crate) variable: usize,
    pub(crate) layout: Layout,
    /// The flags of `GPUShaderStage`.
    pub(crate) visibility: u32,
    pub(crate) count: Count,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Count {
    /// It is no binding array.
    One,
    Fixed(u32),
    /// The host decides.
    Open,
}

pub(crate) struct EntryPoint {
    /// Its name in the shader.
    pub(crate) name: String,
    /// Its name in the bindings, which also tells the stage if two files have the same.
    pub(crate) label: String,
    pub(crate) doc: Doc,
    pub(crate) stage: Stage,
    /// It is `None` for a stage without workgroups, and if it takes an expression to work it out.
    pub(crate) workgroup_size: Option<[Extent; 3]>,
    /// If it uses overrides, an index into [`Model::overrides`].
    pub(crate) overrides: Option<usize>,
    /// The vertex buffers in order of slot, each with its name and its struct.
    pub(crate) buffers: Vec<(String, usize)>,
    /// How many colour targets reach to its last output.
    pub(crate) targets: u64,
    pub(crate) pipeline: PipelineLayout,
}

#[derive(Clone, Copy)]
pub(crate) enum Extent {
    Fixed(u32),
    /// An index into the entry point's [`Overrides::list`].
    Override(usize),
}

/// A layout that suits an entry point, and those of other stages that can go with it.
#[derive(Default)]
pub(crate) struct PipelineLayout {
    /// For each index up to the last that is used, an index into [`Model::groups`].
    pub(crate) groups: Vec<Option<usize>>,
    pub(crate) immediate_size: u32,
    /// Those other entry points, as indices into [`Model::entry_points`].
    pub(crate) partners: Vec<usize>,
}

impl Model {
    pub(crate) fn size(&self, ty: &Type) -> u32 {
        match ty {
            Type::Scalar(scalar) => scalar.size(),
            Type::List(_, element, count) => self.size(element) * count,
            Type::Struct(index) => self.structs[*index].size,
        }
    }

    pub(crate) fn align(&self, ty: &Type) -> u32 {
        match ty {
            Type::Scalar(scalar) => scalar.size(),
            Type::List(_, element, _) => self.align(element),
            Type::Struct(index) => self.structs[*index].align,
        }
    }

    /// The value within a padded element. `None` for any other type.
    pub(crate) fn within_padding(&self, ty: &Type) -> Option<&Type> {
        let Type::Struct(index) = *ty else { return None };
        let it = &self.structs[index];
        it.members.first().filter(|_| it.role == Role::Padded).map(|member| &member.ty)
    }

    /// The formats of all attributes of a vertex shader. One is `None` if no API has it.
    pub(crate) fn formats(&self, entry: &EntryPoint) -> impl Iterator<Item = Option<&str>> {
        entry.buffers.iter().flat_map(|&(_, index)| self.structs[index].formats())
    }

    /// The sentence that tells what a pipeline layout is for.
    pub(crate) fn describe(&self, pipeline: &PipelineLayout) -> String {
        const SHOWN: usize = 6;
        let name = |&other: &usize| format!("`{}`", self.entry_points[other].label);
        let mut names: Vec<_> = pipeline.partners.iter().take(SHOWN).map(name).collect();
        if pipeline.partners.len() > SHOWN {
            names.push("more".into());
        }
        match names.split_last() {
            None => "A layout with the groups that it uses.".into(),
            Some((only, [])) => format!("A layout that suits it with {only}."),
            Some((last, rest)) => {
                format!("A layout that suits it with {} or {last}.", rest.join(", "))
            }
        }
    }
}

impl Struct {
    /// The members, and the padding between and after them.
    pub(crate) fn fields(&self) -> Vec<Field> {
        let (mut fields, mut end) = (Vec::new(), 0);
        for (at, member) in self.members.iter().enumerate() {
            fields.extend((member.offset > end).then(|| Field::Padding(member.offset - end)));
            fields.push(Field::Member(at));
            end = member.offset + member.size;
        }
        fields.extend((self.size > end).then(|| Field::Padding(self.size - end)));
        fields
    }

    /// The alignment to which a host must lower it, so that it ends where its tail starts.
    pub(crate) fn packing(&self) -> Option<u32> {
        (!self.size.is_multiple_of(self.align)).then(|| 1 << self.size.trailing_zeros())
    }

    pub(crate) fn formats(&self) -> impl Iterator<Item = Option<&str>> {
        self.attributes.iter().map(|attribute| attribute.format.as_deref())
    }
}

impl Override {
    /// The name by which a pipeline sets it.
    pub(crate) fn key(&self) -> String {
        self.id.map_or_else(|| self.name.clone(), |id| id.to_string())
    }
}

impl EntryPoint {
    /// Its workgroup size, if no override decides that.
    pub(crate) fn fixed_size(&self) -> Option<[u32; 3]> {
        match self.workgroup_size? {
            [Extent::Fixed(x), Extent::Fixed(y), Extent::Fixed(z)] => Some([x, y, z]),
            _ => None,
        }
    }
}

impl Type {
    /// What a list is made of. Any other type is its own element.
    pub(crate) fn element(&self) -> &Self {
        if let Self::List(_, element, _) = self { element } else { self }
    }
}
