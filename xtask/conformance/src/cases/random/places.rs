//! Variables, the paths into them, and calls that pass them.

use std::collections::{BTreeMap, BTreeSet};

use super::Generator;
use super::types::{I32, Type, U32};

/// Names for local variables that are likely to collide: those that a target reserves, those that a
/// printer makes up, and those of the module's own variables.
const NAMES: [&str; 24] = [
    "a",
    "b",
    "c",
    "i",
    "j",
    "v",
    "v_1",
    "v_2",
    "loop_guard",
    "mul",
    "lerp",
    "mix",
    "asuint",
    "half",
    "out",
    "input",
    "float2",
    "gl_x",
    "main_1",
    "p0",
    "p1",
    "p2",
    "w0",
    "uint",
];

/// The limit on a function's [`cost`](super::Function::cost). Drivers inline every call, so nested
/// calls would otherwise make the code very large.
const MOST_COST: u32 = 14;

#[derive(Clone)]
pub(super) struct Variable {
    pub(super) ty: Type,
    /// The address space. It is `None` for a `let` or a parameter that is not a pointer.
    pub(super) space: Option<&'static str>,
    /// Identifies the memory. A variable and the pointers into it have the same root.
    pub(super) root: u32,
    pub(super) is_pointer: bool,
    pub(super) is_writable: bool,
}

/// A variable, or a part of one.
pub(super) struct Place {
    pub(super) text: String,
    pub(super) ty: Type,
    pub(super) within: Variable,
}

/// The constraints on a path of members and indices into a value.
#[derive(Clone, Copy)]
pub(super) struct Path<'t> {
    /// The type at which the path must end. With `None` it may end at any type.
    pub(super) to: Option<&'t Type>,
    /// How deeply the expressions in the path's indices may nest.
    pub(super) depth: i32,
    /// Whether the path is the operand of `&`. It then stops at a vector, as the components have no
    /// address.
    pub(super) is_addressed: bool,
}

impl Generator {
    pub(super) fn variable(&mut self, ty: Type, space: Option<&'static str>) -> Variable {
        self.count += 1;
        let is_writable = space.is_some_and(|space| space != "uniform");
        Variable { ty, space, root: self.count, is_pointer: false, is_writable }
    }

    /// Puts a variable in the innermost scope, and returns the name that it gets.
    pub(super) fn declare(&mut self, variable: Variable) -> String {
        let (mut name, innermost) = (self.pick(&NAMES).to_owned(), self.scopes.len() - 1);
        if self.scopes[innermost].contains_key(&name) {
            name = self.fresh();
        }
        self.scopes[innermost].insert(name.clone(), Some(variable));
        name
    }

    /// Generates a path into one of the visible variables for which `fits` is true. Returns `None`
    /// if no variable is suitable.
    pub(super) fn place(&mut self, path: Path, fits: impl Fn(&Variable) -> bool) -> Option<Place> {
        let visible: BTreeMap<_, _> = self.scopes.iter().flatten().collect();
        let found: Vec<_> = (visible.into_iter())
            .filter_map(|(name, variable)| Some((name.clone(), variable.clone()?)))
            .filter(|(_, it)| fits(it) && path.to.is_none_or(|to| it.ty.holds(to)))
            .collect();
        let (name, within) = self.pick_any(&found)?;
        self.current.touched.insert(within.root);
        let start = if within.is_pointer { format!("(*{name})") } else { name };
        let is_buffer = matches!(within.space, Some("storage" | "uniform"));
        let (text, ty) = self.descend(start, within.ty.clone(), path, is_buffer);
        Some(Place { text, ty, within })
    }

    /// The address space of the variable with which an expression starts.
    pub(super) fn space_of(&self, text: &str) -> Option<&'static str> {
        let name = text.trim_start_matches(['(', '*']).split(['.', '[', ')']).next()?;
        self.scopes.iter().rev().find_map(|scope| scope.get(name))?.as_ref()?.space
    }

    /// Appends members and indices to `text`, which has type `ty`, and returns it with the type
    /// that is reached. With `is_exact`, every index is in range.
    pub(super) fn descend(
        &mut self,
        mut text: String,
        mut ty: Type,
        path: Path,
        is_exact: bool,
    ) -> (String, Type) {
        loop {
            let parts = ty.parts();
            let goes_on = path.to.map_or_else(|| self.chance(65), |to| *to != ty);
            if !goes_on || parts.is_empty() || (path.is_addressed && ty.is_vector()) {
                return (text, ty);
            }
            let leads_on = |&at: &usize| path.to.is_none_or(|to| parts[at].holds(to));
            let at = self.pick(&(0..parts.len()).filter(leads_on).collect::<Vec<_>>());
            text += &match ty {
                Type::Struct(..) => format!(".m{at}"),
                Type::Vector(..) if self.chance(50) => format!(".{}", &"xyzw"[at..=at]),
                _ => format!("[{}]", self.index(parts.len() as u32, path.depth, is_exact)),
            };
            ty = parts[at].clone();
        }
    }

    /// Generates an index into `count` elements. Unless `is_exact` is set it may be out of range,
    /// mostly in forms that a range analysis could wrongly take for safe.
    fn index(&mut self, count: u32, depth: i32, is_exact: bool) -> String {
        if depth < 0 || self.chance(35) {
            return self.random.u32(..count).to_string();
        }
        let (ty, last) = (self.pick(&[I32, U32]), count - 1);
        let e = self.expression(&ty, depth - 1);
        match if is_exact || self.chance(40) {
            self.random.u32(..3)
        } else {
            self.random.u32(3..10)
        } {
            0 => format!("u32({e}) % {count}"),
            1 => format!("min(u32({e}), {last})"),
            2 => format!("clamp({e}, 0, {last})"),
            3 => format!("{e} % {count}"),
            4 => format!("{e} & {count}"),
            5 => format!("min({e}, {last})"),
            6 => format!("{e} >> 30"),
            7 => format!("({e} & 1) - 1"),
            8 => format!("abs({e}) % {count}"),
            _ => e,
        }
    }

    /// Generates a call of an earlier function that returns `result`, or of any earlier function if
    /// that is `None`. No two of the pointer arguments alias.
    pub(super) fn call(&mut self, result: Option<&Type>, depth: i32) -> Option<String> {
        let mut found = self.functions.clone();
        found.retain(|it| {
            (result.is_none() || it.result.as_ref() == result)
                && self.current.cost + it.cost < MOST_COST
        });
        let callee = self.pick_any(&found)?;
        let (mut taken, mut args) = (BTreeSet::clone(&callee.touched), Vec::new());
        for param in &callee.params {
            if !param.is_pointer {
                args.push(self.operand(&param.ty, depth - 1));
                continue;
            }
            let path = Path { to: Some(&param.ty), depth: depth - 1, is_addressed: true };
            let fits = |it: &Variable| {
                it.space == param.space && it.is_writable && !taken.contains(&it.root)
            };
            let place = self.place(path, fits).filter(|place| place.ty == param.ty)?;
            taken.insert(place.within.root);
            args.push(format!("&{}", place.text));
        }
        self.current.touched.extend(callee.touched);
        self.current.cost += callee.cost;
        Some(format!("{}({})", callee.name, args.join(", ")))
    }
}
