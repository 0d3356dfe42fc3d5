//! The smallest printer: C's syntax with WGSL's types and functions, and no passes before it.

use chiaro_c_like::{
    Constants, Dialect, Expressions, Form, Precedence, Reserved, Rules, Source, Statements,
    Templates, Writer,
};
use chiaro_ir::{Builtin, CallGraph, Constant, Diagnostic, Module, Op, Type, Value};

static RESERVED: Reserved = Reserved {
    words: |first, length| if (first, length) == (b'i', 3) { &["int"] } else { &[] },
    prefixes: |first| if first == b'g' { &["gl_"] } else { &[] },
};

pub(crate) const RULES: Rules = Rules {
    language: "Toy",
    reserved: &RESERVED,
    is_c: true,
    short_circuits: true,
    scopes_counters: true,
    minifies: false,
    form,
};

fn form(module: &Module, inst: Value) -> Form {
    let is = |wanted| matches!(module.op(inst), Op::Builtin { function, .. } if function == wanted);
    if is(Builtin::Fract) {
        Form::Repeating
    } else if is(Builtin::Sqrt) {
        Form::Statement
    } else {
        Form::Expression
    }
}

/// Writes the entry points, and the functions that they call.
pub(crate) fn print(
    module: &Module,
    rules: Rules,
    lines: Option<&Source>,
) -> Result<String, Diagnostic> {
    let mut toy = Toy(Writer::new(module, rules));
    toy.0.mark_lines(lines, true);
    toy.0.reserve("std");
    module.entry_points().for_each(|entry| _ = toy.0.function_ident(entry));
    CallGraph::callees_first(module).into_iter().for_each(|function| toy.inout_function(function));
    toy.0.finish("// Toy\n")
}

struct Toy<'m>(Writer<'m>);

impl<'m> Dialect<'m> for Toy<'m> {
    fn writer(&mut self) -> &mut Writer<'m> {
        &mut self.0
    }

    fn ty(&mut self, ty: Type) {
        let module = self.0.module;
        if module.types.as_struct(ty).is_none() {
            self.0.push(&module.type_name(ty));
            return;
        }
        if !self.0.knows_struct(ty) {
            self.0.bind_struct(ty);
            self.declaration(|this| {
                let scope = this.0.push("struct ").struct_name(ty).open();
                for (index, member) in (0..).zip(module.types.members(ty)) {
                    this.0.line().member_name(ty, index);
                    this.template(": $T;", member.ty, &[]);
                }
                this.0.close(scope);
            });
        }
        self.0.struct_name(ty);
    }

    fn global(&mut self, value: Value) {
        self.0.bind_public(value);
        self.declaration(|this| this.template("extern $A $0;", Type::VOID, &[value]));
        self.0.name(value);
    }

    fn zero(&mut self, ty: Type) {
        self.template("$T()", ty, &[]);
    }

    fn constant(&mut self, value: Value, constant: Constant, within: Precedence) {
        match self.0.module.literal(value) {
            Some(literal) => self.literal(literal, "", within),
            None => self.constant_call(value, constant),
        }
    }

    fn operation(&mut self, inst: Value, within: Precedence) {
        let module = self.0.module;
        if let Op::Print { format, args } = module.op(inst) {
            self.0.push("print");
            return self.print_arguments(format, args);
        }
        let Op::Builtin { function, args } = module.op(inst) else {
            return self.c_operation(inst, within);
        };
        let (ty, args) = (module.type_of(inst), module.list(args));
        match function.name() {
            "fract" => self.template("(#0 - floor($0))", ty, args),
            "sign" => self.template("cast<$S, $B, $I, $U, $F, $H>($*)", ty, args),
            "abs" => self.call_helper("$T toy_abs($A e) { return e < 0 ? -e : e; }", ty, args),
            "length" => self.call_helper("f32 toy_length(any e);", ty, args),
            "tan" => self.c_operation(inst, within),
            name => {
                self.0.push(name);
                self.arguments(args);
            }
        }
    }

    fn own_statement(&mut self, inst: Value) {
        let scope = self.0.open_bare();
        self.0.line().name(inst).push(" <- ");
        self.operation(inst, Precedence::Any);
        self.0.close(scope);
    }

    fn is_plain_operator(&mut self, inst: Value) -> bool {
        !self.0.module.type_of(inst).is_matrix()
    }
}
