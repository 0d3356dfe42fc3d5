//! Writing the text form.

use std::fmt::{self, Write};

use rustc_hash::FxHashMap;

use super::lexer::is_word_char;
use super::mnemonic;
use crate::{
    Block, CallGraph, Constant, EntryPoint, Function, Io, Module, Op, Slot, Type, TypeKind, Value,
    quote_format,
};

/// As many as the largest matrix has.
const MAX_INLINE_NUMBERS: usize = 16;

impl fmt::Display for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut printer = Printer {
            module: self,
            out: String::new(),
            values: FxHashMap::default(),
            structs: FxHashMap::default(),
            functions: FxHashMap::default(),
            taken: FxHashMap::default(),
            locals: Vec::new(),
            unnamed: 0,
        };
        printer.module()?;
        f.write_str(&printer.out)
    }
}

struct Printer<'m> {
    module: &'m Module,
    out: String,
    values: FxHashMap<Value, String>,
    structs: FxHashMap<Type, String>,
    functions: FxHashMap<Function, String>,
    /// How often each spelling has been given out.
    taken: FxHashMap<String, u32>,
    /// The spellings given out in this function, to be freed at its end.
    locals: Vec<String>,
    unnamed: u32,
}

/// Something that is left to write, with its indentation. These are kept on a stack, as blocks may
/// nest too deeply for recursion.
enum Step {
    Instructions(Option<Value>, usize),
    Text(String, usize),
}

fn word(name: &str) -> String {
    let word: String = name
        .chars()
        .map(|c| if is_word_char(c) && !matches!(c, '.' | '-') { c } else { '_' })
        .collect();
    if word.starts_with(|c: char| !c.is_ascii_digit()) { word } else { format!("_{word}") }
}

fn io(io: Option<Io>) -> String {
    let Some(io) = io else { return String::new() };
    let mut text = match io.slot {
        Slot::Location(location) => format!(" @location({location})"),
        Slot::Color(color) => format!(" @color({color})"),
        Slot::Builtin(builtin) => format!(" @builtin({builtin})"),
    };
    text.extend(io.interpolation.map(|interpolation| format!(" @interpolate({interpolation})")));
    text.extend(io.sampling.map(|sampling| format!(" @sampling({sampling})")));
    text.extend(io.blend_src.map(|source| format!(" @blend_src({source})")));
    text.extend(io.depth_mode.map(|mode| format!(" @depth({mode})")));
    text.extend(io.invariant.then_some(" @invariant"));
    text.extend(io.per_primitive.then_some(" @per_primitive"));
    text
}

impl Printer<'_> {
    fn module(&mut self) -> fmt::Result {
        let module = self.module;
        if module.waives_uniformity {
            self.out += "waive_uniformity\n";
        }
        module.marks().try_for_each(|pass| writeln!(self.out, "after {pass}"))?;
        let used = self.used_values();
        self.structs(&used)?;
        self.large_constants(&used)?;
        self.block(module.overrides_block(), 0)?;
        for global in module.globals() {
            let data = &module[global];
            let declaration = self.declare(data.value);
            write!(self.out, "var {declaration}{}", io(data.io))?;
            self.out
                .extend(data.binding.map(|at| format!(" @binding({}, {})", at.group, at.binding)));
            self.out.extend(data.ordered.then_some(" @ordered"));
            self.out.extend(data.coherent.then_some(" @coherent"));
            self.out.extend(data.volatile.then_some(" @volatile"));
            let init = data.init.map(|init| format!(" = {}", self.value(init)));
            writeln!(self.out, "{}", init.unwrap_or_default())?;
        }
        CallGraph::new(module)
            .reachable(module.functions())
            .into_iter()
            .try_for_each(|function| self.function(function))
    }

    /// Every value that the text mentions, and the parts of the constants among them, in order of making.
    fn used_values(&self) -> Vec<Value> {
        let module = self.module;
        let mut used = vec![false; module.value_count()];
        let mut mark = |value| used[module.resolve(value).index()] = true;
        for global in module.globals() {
            module[global].init.into_iter().chain([module[global].value]).for_each(&mut mark);
        }
        module
            .functions()
            .flat_map(|function| &module[function].params)
            .for_each(|param| mark(param.value));
        let blocks = module
            .functions()
            .map(|function| module[function].body)
            .chain([module.overrides_block()]);
        for inst in blocks.flat_map(|block| module.descendants(block)) {
            mark(inst);
            module.for_each_operand(inst, &mut mark);
        }
        // A constant is made after its parts.
        for value in (1..used.len()).rev().map(Value::from_index) {
            if used[value.index()] {
                self.parts(value).iter().for_each(|part| used[part.index()] = true);
            }
        }
        (1..used.len()).filter(|&at| used[at]).map(Value::from_index).collect()
    }

    fn parts(&self, value: Value) -> Vec<Value> {
        match self.module.as_constant(value) {
            Some(Constant::Splat(part)) => vec![part],
            Some(Constant::Composite(parts)) => self.module.list(parts).to_vec(),
            Some(Constant::Scalar(_) | Constant::Zero) | None => Vec::new(),
        }
    }

    /// Names the constants that are too long to spell out at each use.
    fn large_constants(&mut self, used: &[Value]) -> fmt::Result {
        let mut lengths = FxHashMap::default();
        for &value in used.iter().filter(|&&value| self.module.is_constant(value)) {
            let length = self.parts(value).iter().map(|part| lengths.get(part).unwrap_or(&1)).sum();
            if length > MAX_INLINE_NUMBERS {
                let (name, text) = (self.unique('%', "constant"), self.value(value));
                writeln!(self.out, "const {name} = {text}")?;
                self.values.insert(value, name);
            } else if length > 1 {
                lengths.insert(value, length);
            }
        }
        Ok(())
    }

    /// The structs that something uses.
    fn structs(&mut self, values: &[Value]) -> fmt::Result {
        let (module, types) = (self.module, &self.module.types);
        let mut used = vec![false; types.count()];
        values.iter().for_each(|&value| used[module.type_of(value).index()] = true);
        module.functions().for_each(|function| used[module[function].result.index()] = true);
        for mesh in module.entry_points().filter_map(|entry| module.mesh(entry)) {
            (used[mesh.vertex.index()], used[mesh.primitive.index()]) = (true, true);
        }
        for ty in types.all().collect::<Vec<_>>().into_iter().rev() {
            if used[ty.index()] {
                if let TypeKind::Array { element, .. } | TypeKind::BindingArray { element, .. } =
                    types.kind(ty)
                {
                    used[element.index()] = true;
                }
                types.members(ty).iter().for_each(|member| used[member.ty.index()] = true);
            }
        }
        for ty in types.all().filter(|ty| used[ty.index()]) {
            let Some(declaration) = types.as_struct(ty) else { continue };
            let name = self.unique('#', &module.names[declaration.name]);
            writeln!(
                self.out,
                "struct {name} size {} align {} {{",
                types.size(ty),
                types.align(ty)
            )?;
            for member in &declaration.members {
                let (name, ty) = (word(&module.names[member.name]), self.ty(member.ty));
                writeln!(self.out, "  {name}: {ty} offset {}{}", member.offset, io(member.io))?;
            }
            self.out += "}\n";
            self.structs.insert(ty, name);
        }
        Ok(())
    }

    fn function(&mut self, function: Function) -> fmt::Result {
        let data = &self.module[function];
        let (name, unnamed) = (self.unique('$', self.module.function_name(function)), self.unnamed);
        self.locals.clear();
        let params: Vec<_> =
            data.params.iter().map(|param| self.declare(param.value) + &io(param.io)).collect();
        let gap = if self.out.is_empty() { "" } else { "\n" };
        let mut head = format!("{gap}fn {name}({})", params.join(", "));
        if data.result != Type::VOID {
            write!(head, " -> {}{}", self.ty(data.result), io(data.result_io))?;
        }
        head.extend(data.entry_point.as_ref().map(|entry| self.entry_point(entry)));
        writeln!(self.out, "{head} {{")?;
        self.block(data.body, 1)?;
        self.functions.insert(function, name);
        for local in self.locals.drain(..) {
            self.taken.entry(local).and_modify(|count| *count -= 1);
        }
        self.unnamed = unnamed;
        writeln!(self.out, "}}")
    }

    fn entry_point(&self, entry: &EntryPoint) -> String {
        let mut text = format!(" @{}", entry.stage);
        text.extend(entry.workgroup_size.map(|size| format!("({})", self.values(&size))));
        let mesh = entry.mesh.map(|mesh| match mesh.variable {
            Some(variable) => self.value(variable),
            None => {
                let [vertex, primitive] = [mesh.vertex, mesh.primitive].map(|ty| self.ty(ty));
                format!("{vertex}, {}, {primitive}, {}", mesh.max_vertices, mesh.max_primitives)
            }
        });
        let attributes = [
            ("subgroup_size", entry.subgroup_size.map(|size| self.value(size))),
            ("interface", (!entry.interface.is_empty()).then(|| self.values(&entry.interface))),
            ("payload", entry.payload.map(|payload| self.value(payload))),
            ("outputs", mesh),
            ("early_depth_test", entry.early_depth_test.map(|test| test.to_string())),
        ];
        for (name, inside) in attributes {
            text.extend(inside.map(|inside| format!(" @{name}({inside})")));
        }
        text
    }

    fn block(&mut self, block: Block, depth: usize) -> fmt::Result {
        let mut steps = vec![Step::Instructions(self.module.first(block), depth)];
        while let Some(step) = steps.pop() {
            let (line, depth) = match step {
                Step::Instructions(None, _) => continue,
                Step::Instructions(Some(inst), depth) => {
                    steps.push(Step::Instructions(self.module.next(inst), depth));
                    let blocks = self.blocks(inst, depth);
                    let line = self.instruction(inst) + if blocks.is_empty() { "" } else { " {" };
                    steps.extend(blocks.into_iter().rev());
                    (line, depth)
                }
                Step::Text(text, depth) => (text, depth),
            };
            writeln!(self.out, "{:1$}{line}", "", 2 * depth)?;
        }
        Ok(())
    }

    /// All that follows the opening brace of an instruction with blocks.
    fn blocks(&self, inst: Value, depth: usize) -> Vec<Step> {
        let module = self.module;
        let inside = |block, depth| Step::Instructions(module.first(block), depth + 1);
        let mut steps = Vec::new();
        let mut pair = |first, joint: &str, second| {
            steps.push(inside(first, depth));
            if !module.is_empty(second) {
                steps.extend([Step::Text(format!("}} {joint} {{"), depth), inside(second, depth)]);
            }
        };
        #[expect(clippy::wildcard_enum_match_arm, reason = "the rest have no blocks")]
        match module.op(inst) {
            Op::If { accept, reject, .. } => pair(accept, "else", reject),
            Op::Loop { body, continuing } => pair(body, "continuing", continuing),
            Op::ShortCircuit { right, .. } => steps.push(inside(right, depth)),
            Op::Switch { cases, .. } => {
                for case in module.cases(cases) {
                    let values = module.list(case.values).iter().map(|&value| self.value(value));
                    let selectors: Vec<_> =
                        values.chain(case.is_default.then(|| "default".into())).collect();
                    let head = Step::Text(format!("case {} {{", selectors.join(", ")), depth + 1);
                    steps.extend([
                        head,
                        inside(case.body, depth + 1),
                        Step::Text("}".into(), depth + 1),
                    ]);
                }
            }
            _ => return steps,
        }
        steps.push(Step::Text("}".into(), depth));
        steps
    }

    fn instruction(&mut self, inst: Value) -> String {
        let op = self.module.op(inst);
        let mut operands = Vec::new();
        self.module.for_each_operand(inst, |operand| operands.push(self.value(operand)));
        #[expect(clippy::wildcard_enum_match_arm, reason = "the rest hold nothing but operands")]
        match op {
            Op::Member { index, .. } => operands.push(index.to_string()),
            Op::Swizzle { swizzle, .. } => operands.push(swizzle.letters().collect()),
            Op::Print { format, .. } => {
                operands.insert(0, quote_format(&self.module.names[format]))
            }
            Op::Call { function, .. } => {
                operands.insert(0, self.functions.get(&function).cloned().unwrap_or("$?".into()))
            }
            _ => {}
        }
        let mut line = if self.module.type_of(inst) == Type::VOID {
            String::new()
        } else {
            self.declare(inst) + " = "
        };
        line += mnemonic(op);
        if let Op::Override { id: Some(id), .. } = op {
            line += &format!(" @id({id})");
        }
        if operands.is_empty() { line } else { format!("{line} {}", operands.join(", ")) }
    }

    fn unique(&mut self, sigil: char, name: &str) -> String {
        let name = format!("{sigil}{}", word(name));
        let count = *self.taken.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
        self.locals.push(name.clone());
        if count == 1 { name } else { format!("{name}.{count}") }
    }

    fn declare(&mut self, value: Value) -> String {
        let name = match self.module.name_str(value) {
            Some(name) => self.unique('%', name),
            None => {
                self.unnamed += 1;
                format!("%{}", self.unnamed)
            }
        };
        let declaration = format!("{name}: {}", self.ty(self.module.type_of(value)));
        self.values.insert(value, name);
        declaration
    }

    fn ty(&self, ty: Type) -> String {
        self.module.spell_type(
            ty,
            &|ty| self.structs.get(&ty).cloned().unwrap_or("#?".into()),
            &|value| self.value(value),
        )
    }

    fn values(&self, values: &[Value]) -> String {
        values.iter().map(|&value| self.value(value)).collect::<Vec<_>>().join(", ")
    }

    fn value(&self, value: Value) -> String {
        let (module, value) = (self.module, self.module.resolve(value));
        let parts = match (module.as_constant(value), module.literal(value)) {
            _ if let Some(name) = self.values.get(&value) => return name.clone(),
            (None, _) => return "%?".into(),
            (_, Some(literal)) => return literal.to_string(),
            (Some(Constant::Splat(part)), _) => self.value(part),
            (Some(Constant::Composite(parts)), _) => self.values(module.list(parts)),
            _ => String::new(),
        };
        format!("{}({parts})", self.ty(module.type_of(value)))
    }
}
