//! `chiaro reflect --layout`: where each byte of a struct or a buffer goes (WGSL § Memory Layout).

use std::collections::BTreeSet;
use std::fmt::Write;

use chiaro::ir::{AddressSpace, Contents, Global, Length, Module, Type, TypeKind};
use chiaro::transform::Pipeline;
use chiaro::{Error, Options, Shader};
use chiaro_diagnostic::printable;

use super::table::{self, Row};

/// Draws every struct, and then every buffer that is no struct. With an entry point, it draws only what
/// is in the buffers that it uses.
pub(super) fn draw(shader: &Shader, options: &Options) -> Result<String, Error> {
    // This refuses the options that the JSON would be refused for.
    shader.reflect(options)?;
    let mut module = shader.specialized(options)?.0.module().clone();
    let entry = options.shared.entry_point.as_deref();
    if entry.is_some() {
        chiaro::lowering::prune(&mut module, entry, &mut Pipeline::new())?;
    }
    let (layouts, types) = (Layouts::new(&module, options), &module.types);
    let shared = layouts.shared_types();
    let is_drawn = |&ty: &Type| {
        let is_wanted = entry.is_none() || shared.contains(&ty.index());
        types.as_struct(ty).is_some() && !module.is_builtin_struct(ty) && is_wanted
    };
    let structs = types.all().filter(is_drawn);
    let structs = structs.map(|ty| layouts.of_struct(ty, shared.contains(&ty.index())));
    let others = layouts.buffers.iter().filter(|(_, ty)| types.as_struct(*ty).is_none());
    let tables: Vec<_> = structs.chain(others.map(|&(it, ty)| layouts.of_buffer(it, ty))).collect();
    Ok(if tables.is_empty() { "There is no struct or buffer.\n".into() } else { tables.join("\n") })
}

struct Layouts<'a> {
    module: &'a Module,
    options: &'a Options,
    /// The variables that the host fills, each with the type of what it holds.
    buffers: Vec<(Global, Type)>,
    /// For each type, its bytes that are no padding. A runtime-sized array counts one element.
    data: Vec<u64>,
}

impl<'a> Layouts<'a> {
    fn new(module: &'a Module, options: &'a Options) -> Self {
        let types = &module.types;
        let buffer = |global| {
            let ty = types.resource(module.global_type(global));
            ty.space()?.is_host_shared().then(|| (global, ty.pointee()))
        };
        let mut data = Vec::<u64>::new();
        for ty in types.all() {
            let members = types.members(ty).iter().map(|member| data[member.ty.index()]);
            let bytes = match types.element(ty).filter(|_| types.contains(ty, Contents::PADDING)) {
                _ if types.as_struct(ty).is_some() => members.fold(0, u64::saturating_add),
                Some(element) => {
                    data[element.index()].saturating_mul(types.part_count(ty).unwrap_or(1).into())
                }
                None => types.size(ty).into(),
            };
            data.push(bytes);
        }
        Self { module, options, buffers: module.globals().filter_map(buffer).collect(), data }
    }

    /// The indices of the types that are somewhere in a buffer.
    fn shared_types(&self) -> BTreeSet<usize> {
        let (types, mut found) = (&self.module.types, BTreeSet::new());
        let mut open: Vec<_> = self.buffers.iter().map(|&(_, ty)| ty).collect();
        while let Some(ty) = open.pop() {
            if found.insert(ty.index()) {
                open.extend(types.members(ty).iter().map(|it| it.ty).chain(types.element(ty)));
            }
        }
        found
    }

    fn of_struct(&self, ty: Type, is_shared: bool) -> String {
        let (module, types) = (self.module, &self.module.types);
        let mut text = format!("struct {}: {}\n", self.name(ty), self.summary(ty));
        for &(global, _) in self.buffers.iter().filter(|buffer| buffer.1 == ty) {
            _ = writeln!(text, "  in {}", self.declaration(global));
        }
        if !is_shared {
            text += "  in no buffer\n";
        }
        let (mut rows, mut end, mut natural_align) = (Vec::new(), 0, 1);
        for member in types.members(ty) {
            let (offset, align) = (u64::from(member.offset), u64::from(types.align(member.ty)));
            rows.extend(gap(end, offset, align));
            rows.extend(self.rows(&module.names[member.name], member.ty, offset));
            end = offset + u64::from(types.size(member.ty));
            natural_align = natural_align.max(align);
        }
        // What follows the first element of a runtime-sized array is more elements.
        if !types.contains(ty, Contents::RUNTIME_SIZE) {
            rows.extend(gap(end, types.size(ty).into(), natural_align));
        }
        text + &table::draw(rows)
    }

    fn of_buffer(&self, global: Global, ty: Type) -> String {
        if let TypeKind::Buffer(length) = self.module.types.kind(ty) {
            let size = length.fixed().map_or("any size".into(), |size| format!("size {size}"));
            return format!("{}: untyped, {size}\n", self.declaration(global));
        }
        let table = table::draw(self.rows(self.module.global_name(global), ty, 0));
        format!("{}: {}\n{table}", self.declaration(global), self.summary(ty))
    }

    /// The row of a member or a variable, and those of the elements and columns within it.
    fn rows(&self, name: &str, mut ty: Type, offset: u64) -> Vec<Row> {
        let types = &self.module.types;
        let (mut name, mut steps, mut indent) = (printable(name), String::new(), String::new());
        let (mut rows, mut after) = (Vec::new(), Vec::new());
        for depth in 0.. {
            let (size, padding) = (u64::from(types.size(ty)), self.padding(ty));
            let shown_size = self.tail(ty).map_or(size.to_string(), |it| linear(0, it.stride));
            let has_own_table = types.as_struct(ty).is_some() && padding > 0;
            let remark = if has_own_table { format!(" ({padding} of padding)") } else { "".into() };
            let (at, align) = (position(offset, &steps), types.align(ty).to_string());
            rows.push([
                at,
                shown_size,
                align,
                indent.clone() + &self.name(ty),
                name.clone() + &remark,
            ]);

            let has_parts = padding > 0 || matches!(types.kind(ty), TypeKind::Array { .. });
            let part = types.element(ty).zip(types.stride(ty)).filter(|_| has_parts);
            let Some((element, stride)) = part else { break };
            let index = ["i", "j", "k"].get(depth).map_or(format!("i{depth}"), |&it| it.into());
            _ = write!(steps, " + {stride}{index}");
            _ = write!(name, "[{index}]");
            (ty, indent) = (element, indent + "  ");
            let size = types.size(element);
            if stride > size {
                let at = position(offset + u64::from(size), &steps);
                let row = [
                    at,
                    (stride - size).to_string(),
                    "".into(),
                    format!("{indent}(padding)"),
                    "".into(),
                ];
                after.push(row);
            }
        }
        // The padding of an element follows all that is within the element.
        rows.extend(after.into_iter().rev());
        rows
    }

    /// The size, the alignment and the padding of a type, in words.
    fn summary(&self, ty: Type) -> String {
        let (size, align) = (self.module.types.size(ty), self.module.types.align(ty));
        let Some(Tail { offset, stride, data }) = self.tail(ty) else {
            return format!("size {size}, align {align}, padding {}", self.padding(ty));
        };
        let before = offset.saturating_sub(self.data[ty.index()].saturating_sub(data));
        let (total, padding) =
            (linear(offset, stride), linear(before, stride.saturating_sub(data)));
        format!("size {total} (at least {size}), align {align}, padding {padding}")
    }

    fn padding(&self, ty: Type) -> u64 {
        u64::from(self.module.types.size(ty)).saturating_sub(self.data[ty.index()])
    }

    fn tail(&self, ty: Type) -> Option<Tail> {
        let types = &self.module.types;
        if let Some(last) = types.members(ty).last() {
            let tail = self.tail(last.ty)?;
            return Some(Tail { offset: tail.offset + u64::from(last.offset), ..tail });
        }
        let TypeKind::Array { element, length: Length::Runtime, stride } = types.kind(ty) else {
            return None;
        };
        Some(Tail { offset: 0, stride: stride.into(), data: self.data[element.index()] })
    }

    fn name(&self, ty: Type) -> String {
        printable(&self.module.type_name(ty))
    }

    /// A variable as WGSL declares it, without its type, and at its binding after `remap_bindings`.
    fn declaration(&self, global: Global) -> String {
        let (module, moves) = (self.module, &self.options.shared.remap_bindings);
        let binding = module[global].binding.map(|from| {
            format!("{} ", moves.iter().find(|it| it.from == from).map_or(from, |it| it.to))
        });
        let space = module.global_type(global).space().unwrap_or(AddressSpace::Storage);
        let name = printable(module.global_name(global));
        format!("{}var<{space}> {name}", binding.unwrap_or_default())
    }
}

/// The runtime-sized array that a type is, or ends in.
struct Tail {
    offset: u64,
    stride: u64,
    /// The bytes of each element that are no padding.
    data: u64,
}

/// The padding from `start` to `end`, where something with the alignment `align` follows.
fn gap(start: u64, end: u64, align: u64) -> Option<Row> {
    let is_explicit = end > start.next_multiple_of(align);
    let cause = if is_explicit { "(from @size or @align)" } else { "" };
    (start < end).then(|| {
        [start.to_string(), (end - start).to_string(), "".into(), "(padding)".into(), cause.into()]
    })
}

/// `offset` and then `steps`, such as ` + 16i`, without a zero in front.
fn position(offset: u64, steps: &str) -> String {
    format!("{offset}{steps}").trim_start_matches("0 + ").into()
}

/// `fixed + each × n`, without a term that is zero.
fn linear(fixed: u64, each: u64) -> String {
    match (fixed, each) {
        (_, 0) => fixed.to_string(),
        (0, _) => format!("{each}n"),
        _ => format!("{fixed} + {each}n"),
    }
}
