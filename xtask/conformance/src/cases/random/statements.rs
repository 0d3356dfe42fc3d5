//! Statements. Each comes as text that ends with a new line.

use chiaro_ir::Scalar;

use super::Generator;
use super::places::{Path, Variable};
use super::types::{BOOL, I32, Type, U32};

/// The statements that may leave a block: any of `return`, `break` and `continue`.
type Exits<'e> = &'e [&'static str];

pub(super) fn indented(text: &str) -> String {
    text.lines().map(|line| format!("  {line}\n")).collect()
}

impl Generator {
    /// Generates `count` statements, and then calls of `note` that record most variables of the
    /// innermost scope.
    pub(super) fn statements(&mut self, depth: u32, exits: Exits, count: u32) -> String {
        let mut text: String = (0..count).map(|_| self.statement(depth, exits)).collect();
        for (name, variable) in self.scopes.last().cloned().unwrap_or_default() {
            if let Some(Variable { ty, root, is_pointer, .. }) = variable
                && self.chance(80)
            {
                self.current.touched.insert(root);
                let value = if is_pointer { format!("*{name}") } else { name };
                text += &format!("note({});\n", self.hash(&ty, &value));
            }
        }
        text
    }

    pub(super) fn exit(&mut self, exits: Exits) -> String {
        match (self.pick(exits), self.current.result.clone()) {
            ("return", Some(ty)) => format!("return {};\n", self.operand(&ty, 1)),
            (word, _) => format!("{word};\n"),
        }
    }

    fn statement(&mut self, depth: u32, exits: Exits) -> String {
        let returns = exits.iter().copied().filter(|&word| word == "return");
        let in_loop: Vec<_> = returns.chain(["break", "continue"].repeat(2)).collect();
        match self.random.u32(..if depth > 0 { 100 } else { 68 }) {
            ..22 => self.local(),
            22..56 => self.simple() + ";\n",
            56..64 => {
                let ty = self.any_type(1, false);
                let value = self.expression(&ty, 3);
                format!("note({});\n", self.hash(&ty, &value))
            }
            64..68 if exits.is_empty() => String::new(),
            64..68 => format!("if {} {{\n  {}}}\n", self.expression(&BOOL, 2), self.exit(exits)),
            68..78 => self.if_chain(depth, exits),
            78..80 => self.block(depth, exits, "") + "\n",
            80..86 => self.switch(depth, exits),
            86..89 => {
                let (turns, condition) = (self.fresh(), self.expression(&BOOL, 2));
                let limit = self.limit(&turns);
                format!(
                    "var {turns} = 0;\nwhile {condition} {}\n",
                    self.block(depth, &in_loop, &limit)
                )
            }
            89..95 => self.for_loop(depth, &in_loop),
            _ => self.general_loop(depth, &in_loop),
        }
    }

    /// Generates a block in braces that starts with `opening`. No new line follows the closing
    /// brace.
    fn block(&mut self, depth: u32, exits: Exits, opening: &str) -> String {
        self.scopes.push(Default::default());
        let count = self.random.u32(..=3);
        let mut text = opening.to_owned() + &self.statements(depth - 1, exits, count);
        if !exits.is_empty() && self.chance(25) {
            text += &self.exit(exits);
        }
        self.scopes.pop();
        format!("{{\n{}}}", indented(&text))
    }

    /// Generates the start of a loop's body, which counts in `turns` and breaks after a few
    /// iterations.
    fn limit(&mut self, turns: &str) -> String {
        format!("{turns}++;\nif {turns} > {} {{ break; }}\n", self.random.u32(1..=5))
    }

    fn local(&mut self) -> String {
        let ty = if self.chance(50) { self.any_type(2, false) } else { self.common_type() };
        let roll = self.random.u32(..100);
        let path = Path { to: None, depth: 1, is_addressed: roll < 20 };
        if roll < 20
            && let Some(place) = self.place(path, |it| it.space.is_some())
        {
            let pointer = Variable { ty: place.ty, is_pointer: true, ..place.within };
            return format!("let {} = &{};\n", self.declare(pointer), place.text);
        }
        let (keyword, ty, value) = match roll {
            ..40 if let Some(place) = self.place(path, |_| true) => ("let", place.ty, place.text),
            ..50 => {
                let variable = self.variable(ty.clone(), Some("function"));
                return format!("var {}: {ty};\n", self.declare(variable));
            }
            _ => (if roll < 70 { "let" } else { "var" }, ty.clone(), self.operand(&ty, 2)),
        };
        let variable = self.variable(ty, (keyword == "var").then_some("function"));
        format!("{keyword} {} = {value};\n", self.declare(variable))
    }

    /// A call or an assignment, without its semicolon.
    fn simple(&mut self) -> String {
        if self.chance(20)
            && let Some(call) = self.call(None, 2)
        {
            return call;
        }
        let path = Path { to: None, depth: 2, is_addressed: false };
        let Some(place) = self.place(path, |it| it.is_writable) else {
            return format!("_ = {}", self.expression(&I32, 2));
        };
        let ty = &place.ty;
        let (operators, value) = match (self.random.u32(..100), ty, ty.scalar()) {
            (..10, &I32 | &U32, _) => ("{++ --}", String::new()),
            (..50, _, Some(Scalar::F32)) => {
                let value = self.expression(ty, 2);
                (" {+ -}= ", self.small(ty, &value))
            }
            (..50, _, Some(Scalar::Bool)) => (" {& |}= ", self.expression(ty, 2)),
            (..20, &Type::Vector(width, _), _) => {
                (" {<< >>}= ", self.expression(&Type::Vector(width, Scalar::U32), 1))
            }
            (..60, _, Some(Scalar::I32 | Scalar::U32)) => {
                (" {+ - * / % & | ^}= ", self.expression(ty, 2))
            }
            _ => (" = ", self.operand(ty, 2)),
        };
        format!("{}{}{value}", place.text, self.choose_words(operators))
    }

    fn if_chain(&mut self, depth: u32, exits: Exits) -> String {
        let mut arms = Vec::new();
        while arms.is_empty() || self.chance(30) {
            arms.push(format!("if {} {}", self.expression(&BOOL, 2), self.block(depth, exits, "")));
        }
        if self.chance(50) {
            arms.push(self.block(depth, exits, ""));
        }
        arms.join(" else ") + "\n"
    }

    fn switch(&mut self, depth: u32, exits: Exits) -> String {
        let ty = self.pick(&[I32, U32]);
        let mut text = format!("switch {} & 3 {{\n", self.expression(&ty, 2));
        let mut labels = vec!["0", "1", "2", "3"];
        labels.retain(|_| self.chance(40));
        labels.push("default");
        self.random.shuffle(&mut labels);
        while !labels.is_empty() {
            let own = labels.split_off(labels.len().saturating_sub(self.pick(&[1, 2])));
            let body = self.block(depth, &[exits, &["break"]].concat(), "");
            text += &indented(&format!("case {} {body}", own.join(", ")));
        }
        text + "}\n"
    }

    fn for_loop(&mut self, depth: u32, exits: Exits) -> String {
        let (ty, end, is_free) = (self.pick(&[I32, U32]), self.random.u32(1..=4), self.chance(50));
        // If the body may change the loop's counter, a second counter makes sure that the loop
        // ends.
        let turns = self.fresh();
        let (before, limit) = match is_free {
            true => (format!("var {turns} = 0;\n"), self.limit(&turns)),
            false => Default::default(),
        };
        self.scopes.push(Default::default());
        let counter = self.variable(ty.clone(), Some("function"));
        let i = self.declare(Variable { is_writable: is_free, ..counter });
        let head = match self.random.u32(..if is_free { 5 } else { 3 }) {
            0 => format!("{ty}(0); {i} < {end}; {i}++"),
            1 => format!("{ty}({end}); {i} > 0; {i}--"),
            2 => format!("{ty}(1); {end} >= {i}; {i} += 2"),
            3 => format!("{ty}({end}); {i} >= 0; {i} -= 1"),
            _ => format!("{ty}(0); {}; {}", self.expression(&BOOL, 1), self.simple()),
        };
        let body = self.block(depth, exits, &limit);
        self.scopes.pop();
        format!("{before}for (var {i} = {head}) {body}\n")
    }

    fn general_loop(&mut self, depth: u32, exits: Exits) -> String {
        let (turns, end) = (self.fresh(), self.random.u32(1..=4));
        let [locals, first, last] = [0..=3, 1..=3, 0..=2].map(|range| self.random.u32(range));
        self.scopes.push(Default::default());
        let mut body: String = (0..locals).map(|_| self.local()).collect();
        let early = self.scopes.last().cloned().unwrap_or_default();
        body += &self.statements(depth - 1, exits, first);
        // A `continue` may skip the later declarations, so `continuing` may not use them.
        let names = self.scopes.pop().unwrap_or_default().into_keys();
        self.scopes.push(names.map(|name| (name, None)).chain(early).collect());
        self.scopes.push(Default::default());
        let mut tail = self.statements(depth - 1, &[], last);
        tail += &format!("{turns}++;\nbreak if {} || {turns} > {end};", self.expression(&BOOL, 1));
        self.scopes.truncate(self.scopes.len() - 2);
        body += &format!("continuing {{\n{}}}", indented(&tail));
        format!("var {turns} = 0;\nloop {{\n{}}}\n", indented(&body))
    }
}
