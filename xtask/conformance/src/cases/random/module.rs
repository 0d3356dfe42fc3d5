//! The module's variables and functions.

use std::collections::BTreeMap;

use super::places::Variable;
use super::statements::indented;
use super::types::{BOOL, I32, Type, U32};
use super::{Function, Generator};

/// The [root](Variable::root) of the variable `ticks`, which the shader's function `bump` changes.
pub(super) const TICKS: u32 = 0;

/// The declarations that every program has. `note` records a value in the trace, in a way that also
/// depends on the order of the calls.
const PRELUDE: &str = "\
struct Results { count: u32, cell: atomic<u32>, trace: array<u32> }
@group(0) @binding(0) var<storage, read_write> results: Results;
@group(0) @binding(1) var<storage> words: array<u32, 16>;
fn note(x: u32) { let at = results.count & 63; results.trace[at] = results.trace[at] * 31 + x; results.count++; }
fn bump() -> i32 { ticks = (ticks & 0xffff) + 1; return ticks & 3; }
";

type Globals = BTreeMap<String, Option<Variable>>;

/// Whether `ty` is or contains a struct that has an array or a struct as a member.
fn has_deep_struct(ty: &Type) -> bool {
    let is_struct = matches!(ty, Type::Struct(..));
    ty.parts().iter().any(|part| (is_struct && part.scalar().is_none()) || has_deep_struct(part))
}

impl Generator {
    /// Generates the shader. Also returns the sizes in bytes of its buffers at bindings 2 and 3.
    pub(super) fn module(&mut self) -> (String, [u32; 2]) {
        for _ in 0..3 {
            let (count, is_shared) = (self.random.u32(1..=3), self.chance(70));
            self.new_struct(count, is_shared);
        }
        let array = Type::Array(4, I32.into());
        self.common = vec![I32, U32, BOOL, array, self.any_type(2, false), self.any_type(2, false)];
        let (data, params) = (self.new_struct(4, true), self.new_struct(3, true));
        let sizes = [data.layout().1, params.layout().1];
        let mut text = format!(
            "{PRELUDE}@group(0) @binding(2) var<storage, read_write> data: {data};\n\
             @group(0) @binding(3) var<uniform> params: {params};\n"
        );
        let mut globals = vec![
            ("ticks", Variable { root: TICKS, ..self.variable(I32, Some("private")) }),
            ("data", self.variable(data, Some("storage"))),
            ("params", self.variable(params, Some("uniform"))),
        ];
        for name in ["p0", "p1", "p2", "w0"] {
            let (ty, space) =
                (self.common_type(), if name == "w0" { "workgroup" } else { "private" });
            globals.push((name, self.variable(ty, Some(space))));
        }
        let mut main = String::from("work();\nnote(words[0]);\n");
        for (name, Variable { ty, space, .. }) in &globals {
            if let Some(space @ ("private" | "workgroup")) = *space {
                let has_value = space == "private" && self.chance(60);
                let mut value = has_value.then(|| format!(" = {}", self.literal(ty, false)));
                // Slang writes invalid SPIR-V for the initializer of such a variable, so `main`
                // assigns the value instead.
                if let Some(value) = value.take_if(|_| has_deep_struct(ty)) {
                    main.insert_str(0, &format!("{name}{value};\n"));
                }
                text += &format!("var<{space}> {name}: {ty}{};\n", value.unwrap_or_default());
            }
            main += &format!("note({});\n", self.hash(ty, name));
        }
        text += &self
            .functions(globals.into_iter().map(|(name, it)| (name.into(), Some(it))).collect());
        text += &format!("@compute @workgroup_size(1) fn main() {{\n{}}}\n", indented(&main));
        let structs: String = self.structs.iter().map(Type::declaration).collect();
        (structs + &text + &self.helper_text, sizes)
    }

    pub(super) fn common_type(&mut self) -> Type {
        self.pick(&self.common.clone())
    }

    /// Generates a few functions that may each use some of the module's variables, and then the
    /// function `work`, which may use all of them.
    fn functions(&mut self, globals: Globals) -> String {
        let mut text = String::new();
        for number in 0..self.random.u32(3..=6) {
            let params = self.params(&globals);
            let result = self.chance(90).then(|| match self.chance(33) {
                true => self.pick(&[I32, U32, BOOL]),
                false => self.common_type(),
            });
            let mut seen = globals.clone();
            seen.retain(|_, _| self.chance(50));
            let head = self.begin_function(&format!("f{number}"), params, result, seen);
            let count = self.random.u32(..=3);
            let mut body = self.statements(2, &["return"], count);
            if self.current.result.is_some() {
                body += &self.exit(&["return"]);
            }
            text += &format!("{head} {{\n{}}}\n", indented(&body));
            self.functions.push(self.current.clone());
        }
        let (head, mut body) =
            (self.begin_function("work", Vec::new(), None, globals), String::new());
        for ty in self.common.clone() {
            let (value, variable) = (self.literal(&ty, false), self.variable(ty, Some("function")));
            body += &format!("var {} = {value};\n", self.declare(variable));
        }
        let count = self.random.u32(6..=10);
        body += &self.statements(2, &[], count);
        text + &format!("{head} {{\n{}}}\n", indented(&body))
    }

    /// Generates the parameters of a function: some values, and some pointers. Each pointer has the
    /// type of a variable or of a part of one, so that a caller can find an argument for it.
    fn params(&mut self, globals: &Globals) -> Vec<Variable> {
        let mut params = Vec::new();
        for _ in 0..self.random.u32(..=2) {
            let ty = self.common_type();
            params.push(self.variable(ty, None));
        }
        let writable = globals.values().flatten().filter(|it| it.is_writable);
        let mut targets: Vec<_> = writable.map(|it| (it.ty.clone(), it.space)).collect();
        targets.extend(self.common.iter().map(|ty| (ty.clone(), Some("function"))));
        for _ in 0..self.pick(&[0, 0, 1, 1, 2]) {
            let (whole, space) = self.pick(&targets);
            let mut types = if whole.is_vector() { Vec::new() } else { whole.parts() };
            types.push(whole);
            let ty = self.pick(&types);
            params.push(Variable { is_pointer: true, ..self.variable(ty, space) });
        }
        self.random.shuffle(&mut params);
        params
    }

    /// Starts a new current function, and returns the text of its signature.
    fn begin_function(
        &mut self,
        name: &str,
        params: Vec<Variable>,
        result: Option<Type>,
        seen: Globals,
    ) -> String {
        self.scopes = vec![seen, Default::default()];
        let spell = |param: &Variable| {
            let (name, ty) = (self.declare(param.clone()), &param.ty);
            match param.space {
                Some("storage") => format!("{name}: ptr<storage, {ty}, read_write>"),
                Some(space) => format!("{name}: ptr<{space}, {ty}>"),
                None => format!("{name}: {ty}"),
            }
        };
        let list = params.iter().map(spell).collect::<Vec<_>>().join(", ");
        let arrow = result.as_ref().map(|ty| format!(" -> {ty}")).unwrap_or_default();
        self.current =
            Function { name: name.into(), params, result, touched: Default::default(), cost: 1 };
        format!("fn {name}({list}){arrow}")
    }
}
