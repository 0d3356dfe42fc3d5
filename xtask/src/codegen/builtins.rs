//! The `Builtin` enum and its overloads, from `builtins.def`, whose opening comment gives the syntax.

use std::fmt::Write;

use anyhow::{Context, Result, bail};

use super::{lines, variant};

struct Function {
    name: String,
    class: String,
    overloads: Vec<String>,
}

pub(super) fn generate(source: &str) -> Result<String> {
    let mut functions: Vec<Function> = Vec::new();
    let mut class = String::new();
    for line in lines(source) {
        if let Some(name) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            class = variant(name);
            continue;
        }
        let (names, rest) =
            line.split_once('(').with_context(|| format!("no parameters in `{line}`"))?;
        let overloads = expand(rest).iter().map(|text| overload(text)).collect::<Result<Vec<_>>>();
        let overloads = overloads.with_context(|| format!("in `{line}`"))?;
        for name in names.split('|') {
            match functions.iter_mut().find(|function| function.name == name) {
                Some(function) => function.overloads.extend(overloads.clone()),
                None => functions.push(Function {
                    name: name.into(),
                    class: class.clone(),
                    overloads: overloads.clone(),
                }),
            }
        }
    }
    functions.sort_by(|a, b| a.name.cmp(&b.name));

    let mut out = String::from(
        "use super::pattern::{Element::*, Pattern::*, PointerKind, Shape::*, TextureKind::*};\n\
         use super::predeclared::Predeclared::*;\n\
         use super::{BuiltinClass, Definition, Overload};\n\
         use crate::{Access, Dimension::*, Scalar::*, types::Scalars};\n\n\
         /// A builtin function, with the name and meaning that WGSL gives it.\n\
         #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]\n\
         pub enum Builtin {\n",
    );
    for function in &functions {
        writeln!(out, "    /// `{}`\n    {},", function.name, variant(&function.name))?;
    }
    writeln!(out, "}}\n\n/// In the order of the enum, which is sorted by name.")?;
    writeln!(out, "pub(super) static DEFINITIONS: [Definition; {}] = [", functions.len())?;
    for Function { name, class, overloads } in &functions {
        let id = variant(name);
        writeln!(
            out,
            "    Definition {{ builtin: Builtin::{id}, name: {name:?}, class: BuiltinClass::{class}, overloads: &["
        )?;
        for overload in overloads {
            writeln!(out, "        {overload},")?;
        }
        writeln!(out, "    ] }},")?;
    }
    writeln!(
        out,
        "];\n\npub(super) fn find(name: &str) -> Option<Builtin> {{\n    Some(match name {{"
    )?;
    for Function { name, .. } in &functions {
        writeln!(out, "        {name:?} => Builtin::{},", variant(name))?;
    }
    Ok(out + "        _ => return None,\n    })\n}\n")
}

/// Expands the shorthands of a line into one text for each overload. `text` is the part of the line
/// after its opening parenthesis.
fn expand(text: &str) -> Vec<String> {
    let forms = if let (Some(open), Some(close)) = (text.find(", ["), text.find(']')) {
        let without = format!("{}{}", &text[..open], &text[close + 1..]);
        vec![without, text.replace(['[', ']'], "")]
    } else if let Some(choice) = text.split([' ', ')']).find(|word| word.contains('|')) {
        let choice = choice.trim_end_matches(',');
        choice.split('|').map(|one| text.replace(choice, one)).collect()
    } else if text.contains("gen<") {
        let mut pieces = text.split("gen<");
        let head = pieces.next().unwrap_or_default().to_owned();
        let scalar = pieces.fold(head, |joined, piece| joined + &piece.replacen('>', "", 1));
        vec![scalar, text.replace("gen<", "vecN<")]
    } else {
        return vec![text.to_owned()];
    };
    forms.iter().flat_map(|form| expand(form)).collect()
}

fn overload(text: &str) -> Result<String> {
    let (head, set) = text.split_once(" where T: ").unwrap_or((text, ""));
    let (params, result) = head.split_once(')').context("no closing parenthesis")?;
    let types =
        params.split(", ").filter_map(|param| param.split_once(": ")).map(|(_, ty)| pattern(ty));
    let types = types.collect::<Result<Vec<_>>>()?.join(", ");
    let result = result.strip_prefix(" -> ").map_or(Ok("Void".into()), pattern)?;
    // The IR has a constant for each set of scalars, so a wrong name does not compile.
    let scalars =
        if set.is_empty() { "SCALAR".into() } else { set.to_uppercase().replace('-', "_") };
    let text = head
        .replace(',', ", ")
        .replace(",  ", ", ")
        .replace(" int", " i32|u32")
        .replace("<int>", "<i32|u32>")
        .replace("any_ray_query", "ray_query");
    Ok(format!(
        "Overload {{ text: \"({text}\", params: &[{types}], result: {result}, scalars: Scalars::{scalars} }}"
    ))
}

fn pattern(ty: &str) -> Result<String> {
    let (name, inner) = ty.strip_suffix('>').and_then(|ty| ty.split_once('<')).unwrap_or((ty, ""));
    Ok(match (name, inner) {
        ("sampler", _) => "Sampler".into(),
        ("sampler_comparison", _) => "ComparisonSampler".into(),
        ("ptr", "AS,atomic<T>,read_write") => "Pointer(PointerKind::Atomic)".into(),
        ("ptr", "workgroup,atomic<T>") => "Pointer(PointerKind::WorkgroupAtomic)".into(),
        ("ptr", "workgroup,E") => "Pointer(PointerKind::Workgroup)".into(),
        ("ptr", "AS,array<E>,AM") => "Pointer(PointerKind::RuntimeArray)".into(),
        ("ptr", "AS,buffer,AM") => "Pointer(PointerKind::Buffer)".into(),
        ("ptr", "storage,atomic<vec2<u32>>,read_write") => {
            "Pointer(PointerKind::AtomicVec2u)".into()
        }
        ("ptr", "function,any_ray_query") => "Pointer(PointerKind::RayQuery(None))".into(),
        ("ptr", "function,ray_query") => "Pointer(PointerKind::RayQuery(Some(false)))".into(),
        ("ptr", "function,ray_query<vertex_return>") => {
            "Pointer(PointerKind::RayQuery(Some(true)))".into()
        }
        ("acceleration_structure", _) => {
            format!("AccelerationStructure {{ vertex_return: {} }}", !inner.is_empty())
        }
        ("RayDesc" | "RayIntersection", _) => format!("Predeclared({name})"),
        ("array", "vec3<f32>,3") => "Predeclared(TriangleVertices)".into(),
        ("mat4x3", _) => format!("Numeric(Mat4x3, {})", element(inner)?),
        ("S", _) => "AnyStruct".into(),
        ("ptr", "AS,V,AM") => "View".into(),
        ("E", _) => "Pointee".into(),
        ("vec2" | "vec3" | "vec4", _) => {
            format!("Numeric(Width({}), {})", &name[3..], element(inner)?)
        }
        ("vecN" | "matCxR" | "matRxC" | "matCxC", _) => {
            format!("Numeric({}, {})", variant(name), element(inner)?)
        }
        _ if name.starts_with("__") => {
            format!("Predeclared({})", variant(name.trim_end_matches("_result")))
        }
        _ if name.starts_with("texture_") => texture(&name["texture_".len()..], inner)?,
        _ => format!("Numeric(Width(1), {})", element(ty)?),
    })
}

fn element(name: &str) -> Result<String> {
    Ok(match name {
        "T" => "T".into(),
        "int" => "Integer".into(),
        "bool" | "i32" | "u32" | "f32" | "abstract-int" | "abstract-float" => {
            format!("Is({})", variant(name))
        }
        _ => bail!("unknown type `{name}`"),
    })
}

fn texture(name: &str, inner: &str) -> Result<String> {
    let (kind, dimension) = match name.split_once('_') {
        _ if name == "external" => ("External".into(), "2d"),
        Some(("depth", "multisampled_2d")) => ("DepthMultisampled".into(), "2d"),
        Some(("depth", dimension)) => ("Depth".into(), dimension),
        Some(("multisampled", dimension)) => ("Multisampled".into(), dimension),
        Some(("storage", dimension)) => (
            match inner.strip_prefix("F,").context("no access")? {
                "A" => "Storage(None)".into(),
                access => format!("Storage(Some(Access::{}))", variant(access)),
            },
            dimension,
        ),
        _ => (format!("Sampled({})", element(inner)?), name),
    };
    let dimension = match dimension {
        "1d" => "D1",
        "2d" => "D2",
        "2d_array" => "D2Array",
        "3d" => "D3",
        "cube" => "Cube",
        "cube_array" => "CubeArray",
        _ => bail!("unknown texture `texture_{name}`"),
    };
    Ok(format!("Texture({kind}, {dimension})"))
}
