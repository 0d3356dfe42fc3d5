//! The vertex buffers of a vertex shader: one for each parameter that is a struct, and one for the rest.
//!
//! A struct keeps the layout that it has in any buffer. So what a compute shader writes can be drawn,
//! also by a shader in another file. Only inputs that have no such layout are packed.

use std::collections::{HashMap, HashSet};

use chiaro_ir::{self as ir, Function, Io, Scalar, Slot, Span};

use super::doc;
use super::structs::{Structs, empty};
use crate::model::{Attribute, Role};
use crate::names::pascal_case;

/// WebGPU wants a multiple of this as the stride.
const STRIDE_UNIT: u32 = 4;

struct Input<'m> {
    name: &'m str,
    ty: ir::Type,
    location: u32,
    span: Span,
}

/// The name and the struct of each buffer. `known` has the structs that earlier shaders took.
pub(super) fn buffers(
    structs: &mut Structs,
    entry: Function,
    known: &mut HashMap<ir::Type, Option<usize>>,
) -> Vec<(String, usize)> {
    let module = structs.module;
    let (mut buffers, mut fed) = (Vec::new(), HashSet::new());
    for param in &module[entry].params {
        let ty = module.type_of(param.value);
        fed.extend(module.types.members(ty).iter().filter_map(|member| location(member.io)));
        if let Some(index) = *known.entry(ty).or_insert_with(|| of_struct(structs, ty)) {
            buffers.push((module.name_str(param.value).unwrap_or("input").into(), index));
        }
    }
    let loose = module.ports(entry).filter(|port| port.is_input).filter_map(|port| {
        let location = location(Some(port.io)).filter(|it| !fed.contains(it))?;
        let name = port.name.map_or("input", |name| &module.names[name]);
        Some(Input { name, ty: port.ty, location, span: port.span })
    });
    let (loose, name): (Vec<_>, _) = (loose.collect(), module.function_name(entry));
    if let Some(index) = packed(structs, format!("{}Input", pascal_case(name)), &loose) {
        structs.model.structs[index].doc = vec![format!("The inputs of `{name}`.")];
        buffers.push(("inputs".into(), index));
    }
    buffers
}

fn of_struct(structs: &mut Structs, ty: ir::Type) -> Option<usize> {
    let module = structs.module;
    let declaration = module.types.as_struct(ty)?;
    let inputs = declaration.members.iter().enumerate().filter_map(|(at, member)| {
        let (name, location) = (&module.names[member.name], location(member.io)?);
        Some((at, Input { name, ty: member.ty, location, span: member.span }))
    });
    let (places, inputs): (Vec<_>, Vec<_>) = inputs.unzip();
    // No buffer has the built-in values, so they take no room unless the shader stores them.
    let is_stored = structs.known(ty).is_some();
    let keeps_layout = is_stored || inputs.len() == declaration.members.len();
    if keeps_layout && !inputs.is_empty() && module.types.size(ty).is_multiple_of(STRIDE_UNIT) {
        let index = structs.declared(ty)?;
        let attributes = places.into_iter().zip(&inputs).map(|(at, it)| attribute(at, it));
        structs.model.structs[index].attributes = attributes.collect();
        return Some(index);
    }
    let suffix = if is_stored { "Vertex" } else { "" };
    let index = packed(structs, format!("{}{suffix}", &module.names[declaration.name]), &inputs)?;
    structs.model.structs[index].doc = doc(module, declaration.span);
    Some(index)
}

/// Adds a struct in which the inputs lie as close as their formats allow. `None` if there are none.
fn packed(structs: &mut Structs, name: String, inputs: &[Input]) -> Option<usize> {
    let mut new = empty(name, Role::Vertex, 0);
    for (at, input) in inputs.iter().enumerate() {
        let scalar = input.ty.scalar()?.size();
        let size = scalar * fetched_width(input.ty);
        let offset = new.size.next_multiple_of(scalar.max(size.min(STRIDE_UNIT)));
        structs.push_part(&mut new, input.name, input.ty, offset, input.span)?;
        new.attributes.push(attribute(at, input));
        new.size = offset + size;
    }
    new.size = new.size.next_multiple_of(new.align.max(STRIDE_UNIT));
    (!inputs.is_empty()).then(|| {
        structs.model.structs.push(new);
        structs.model.structs.len() - 1
    })
}

fn location(io: Option<Io>) -> Option<u32> {
    if let Slot::Location(location) = io?.slot { Some(location) } else { None }
}

/// No format has three 16-bit components. A fourth is fetched with them, and the shader drops it.
fn fetched_width(ty: ir::Type) -> u32 {
    if ty.width() == 3 && ty.scalar().is_some_and(|it| it.size() == 2) { 4 } else { ty.width() }
}

fn attribute(member: usize, input: &Input) -> Attribute {
    let component = input.ty.scalar().and_then(|scalar| match scalar {
        Scalar::F16 => Some("float16"),
        Scalar::F32 => Some("float32"),
        Scalar::F64 => Some("float64"),
        Scalar::I16 => Some("sint16"),
        Scalar::I32 => Some("sint32"),
        Scalar::U16 => Some("uint16"),
        Scalar::U32 => Some("uint32"),
        Scalar::I64 | Scalar::U64 | Scalar::Bool | Scalar::AbstractInt | Scalar::AbstractFloat => {
            None
        }
    });
    let format = component.map(|component| match fetched_width(input.ty) {
        1 => component.into(),
        width => format!("{component}x{width}"),
    });
    Attribute { member, location: input.location, format }
}
