//! The types of other languages.

use chiaro_ir::Scalar;

use super::code::Code;
use super::look_up;
use crate::lexer::Kind;

/// How many dimensions of an array are read.
const MAX_LENGTHS: usize = 8;

const SCALARS: &[(&str, &str)] = &[
    ("float double float32_t f64 min16float min10float", "f32"),
    ("half float16_t", "f16"),
    ("int int32_t short long min16int", "i32"),
    ("uint uint32_t unsigned dword size_t usize min16uint", "u32"),
    ("bool", "bool"),
];

/// What GLSL writes before `vec` and `mat`.
const PREFIXES: &[(&str, &str)] =
    &[(" d f32", "f32"), ("f16", "f16"), ("i", "i32"), ("u", "u32"), ("b", "bool")];

const DIMENSIONS: &[(&str, &str)] = &[
    ("1D", "1d"),
    ("2D", "2d"),
    ("2DArray", "2d_array"),
    ("2DMS", "multisampled_2d"),
    ("3D", "3d"),
    ("Cube", "cube"),
    ("CubeArray", "cube_array"),
];

const SAMPLERS: &[(&str, &str)] =
    &[("SamplerState", "sampler"), ("SamplerComparisonState samplerShadow", "sampler_comparison")];

/// The nearest type that WGSL has, and how it differs.
pub(super) struct Spelling {
    pub(super) wgsl: String,
    pub(super) note: Option<&'static str>,
}

impl Spelling {
    fn new(wgsl: impl Into<String>) -> Self {
        Self { wgsl: wgsl.into(), note: None }
    }

    fn noting(self, applies: bool, note: &'static str) -> Self {
        Self { note: applies.then_some(note).or(self.note), ..self }
    }
}

/// The WGSL for the name of a type. `texel` is the scalar in the template list of an HLSL texture.
pub(super) fn spelling(name: &str, texel: Option<&str>) -> Option<Spelling> {
    let is_wide = ["double", "dvec", "dmat", "f64"].iter().any(|start| name.starts_with(start));
    let spelling = numeric(name)
        .or_else(|| look_up(SAMPLERS, name).map(Spelling::new))
        .or_else(|| texture(name, texel))?;
    Some(spelling.noting(is_wide, "WGSL has no 64-bit floats"))
}

fn size(digit: &str) -> Option<&str> {
    matches!(digit, "2" | "3" | "4").then_some(digit)
}

fn vector(scalar: &str, width: &str) -> Spelling {
    Spelling::new(match scalar {
        "bool" => format!("vec{width}<bool>"),
        "f16" => format!("vec{width}h"),
        _ => format!("vec{width}{}", &scalar[..1]),
    })
}

fn matrix(scalar: &str, columns: &str, rows: &str) -> Option<Spelling> {
    let suffix = look_up(&[("f32", 'f'), ("f16", 'h')], scalar)?;
    Some(Spelling::new(format!("mat{}x{}{suffix}", size(columns)?, size(rows)?)))
}

fn numeric(name: &str) -> Option<Spelling> {
    if let Some(scalar) = look_up(SCALARS, name) {
        return Some(Spelling::new(scalar));
    }
    if let Some((prefix, width)) = name.split_once("vec") {
        return Some(vector(look_up(PREFIXES, prefix)?, size(width)?));
    }
    if let Some((prefix, sizes)) = name.split_once("mat") {
        let (columns, rows) = sizes.split_once('x').unwrap_or((sizes, sizes));
        return matrix(look_up(PREFIXES, prefix)?, columns, rows);
    }
    let (scalar, sizes) = name.split_at(name.trim_end_matches(['2', '3', '4', 'x']).len());
    let scalar = look_up(SCALARS, scalar)?;
    let Some((rows, columns)) = sizes.split_once('x') else {
        return Some(vector(scalar, size(sizes)?));
    };
    let note = "WGSL names, builds and indexes a matrix by columns, where HLSL goes by rows";
    Some(matrix(scalar, columns, rows)?.noting(true, note))
}

fn texture(name: &str, texel: Option<&str>) -> Option<Spelling> {
    let (prefix, class, rest) = ["RWTexture", "Texture", "texture", "sampler", "image"]
        .into_iter()
        .find_map(|class| name.split_once(class).map(|(prefix, rest)| (prefix, class, rest)))?;
    let texel =
        texel.or(look_up(PREFIXES, prefix)).filter(|it| matches!(*it, "f32" | "i32" | "u32"))?;
    let shadow = rest.strip_suffix("Shadow");
    let dimension = look_up(DIMENSIONS, shadow.unwrap_or(rest))?;
    if matches!(class, "RWTexture" | "image") {
        let format = look_up(&[("f32", "float"), ("i32", "sint"), ("u32", "uint")], texel)?;
        let wgsl = format!("texture_storage_{dimension}<rgba32{format}, write>");
        let note = "the type of a storage texture names its format and access";
        return dimension
            .starts_with(['1', '2', '3'])
            .then(|| Spelling::new(wgsl).noting(true, note));
    }
    let wgsl = match shadow {
        Some(_) if matches!(dimension, "1d" | "3d") => return None,
        Some(_) => format!("texture_depth_{dimension}"),
        None => format!("texture_{dimension}<{texel}>"),
    };
    let note = "a texture and its sampler are two variables in WGSL";
    Some(Spelling::new(wgsl).noting(class == "sampler", note))
}

/// The type of any language that starts at `at`, and the place after it.
pub(super) fn read(code: Code, at: usize) -> Option<(Spelling, usize)> {
    let name = code.text(at);
    let has_template = code.kind(at + 1) == Kind::TemplateOpen;
    if code.kind(at) != Kind::Identifier {
        return None;
    }
    let end = if has_template {
        code.closing(at + 1)? + 1
    } else if name == "unsigned" && code.text(at + 1) == "int" {
        at + 2
    } else {
        at + 1
    };
    let declares = |other| {
        matches!(code.before(other, 1), Kind::Struct | Kind::Alias) && code.text(other) == name
    };
    if (0..code.tokens.len()).any(declares) || is_wgsl(name, has_template) {
        return Some((Spelling::new(code.spell(at..end)?), end));
    }
    let scalar = code.text(at + 2).trim_end_matches(['2', '3', '4']);
    let texel = look_up(SCALARS, scalar).filter(|_| has_template);
    Some((spelling(name, texel)?, end))
}

/// Wraps `element` in an array for each `[length]` from token `at` on. Also returns the next token.
pub(super) fn with_lengths(code: Code, element: String, mut at: usize) -> Option<(String, usize)> {
    let mut lengths = Vec::new();
    while code.kind(at) == Kind::BracketOpen && lengths.len() < MAX_LENGTHS {
        let close = code.closing(at)?;
        lengths.push(if at + 1 == close {
            String::new()
        } else {
            format!(", {}", code.spell(at + 1..close)?)
        });
        at = close + 1;
    }
    Some((lengths.iter().rfold(element, |ty, length| format!("array<{ty}{length}>")), at))
}

fn is_wgsl(name: &str, has_template: bool) -> bool {
    let is_shaped = (name.starts_with("vec") || name.starts_with("mat"))
        && name.as_bytes().get(3).is_some_and(u8::is_ascii_digit);
    (is_shaped && (has_template || name.ends_with(['f', 'h', 'i', 'u'])))
        || (has_template && matches!(name, "array" | "atomic" | "ptr"))
        || matches!(name, "sampler" | "sampler_comparison")
        || name.starts_with("texture_")
        || Scalar::from_name(name).is_some()
}

#[test]
fn every_spelling_is_a_type() {
    let words = |table: &'static [(&str, &str)]| table.iter().flat_map(|row| row.0.split(' '));
    let mut names: Vec<String> = words(SAMPLERS).map(String::from).collect();
    for shape in ["", "2", "4", "3x2", "4x4", "5", "x"] {
        names.extend(words(SCALARS).map(|scalar| format!("{scalar}{shape}")));
        names.extend(
            words(PREFIXES).flat_map(|it| ["vec", "mat"].map(|to| format!("{it}{to}{shape}"))),
        );
    }
    for class in ["RWTexture", "Texture", "usampler", "sampler", "bsampler", "iimage"] {
        names.extend(
            words(DIMENSIONS).flat_map(|it| ["", "Shadow"].map(|to| format!("{class}{it}{to}"))),
        );
    }
    let spellings: Vec<_> = names.iter().filter_map(|name| spelling(name, None)).collect();
    assert!(spellings.len() > 100);
    for Spelling { wgsl, .. } in spellings {
        assert!(crate::parse(&format!("enable f16; alias T = {wgsl};")).is_ok(), "{wgsl}");
    }
}
