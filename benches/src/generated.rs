//! Generated shaders that each grow in one respect, such as the number of functions.

/// One way to grow: its name, the smaller of the two sizes that are compared, and the function that
/// generates the shader of a given size.
pub type Direction = (&'static str, usize, fn(usize) -> String);

/// Each way in which the `growth` table makes a shader larger.
pub const DIRECTIONS: [Direction; 14] = [
    ("functions", 500, |n| {
        let functions =
            each(n, |i| format!("fn f{i}(x: u32) -> u32 {{ return x * data[{i}] + 1; }}\n"));
        shader(&functions, &each(n, |i| format!("data[0] = f{i}(data[1]);\n")))
    }),
    ("statements", 1000, |n| {
        shader(
            "",
            &each(n, |i| format!("if data[1] > {i} {{ data[0] += data[data[2]] / data[3]; }}\n")),
        )
    }),
    ("locals", 1000, |n| {
        shader(
            "",
            &each(n, |i| format!("var v{i} = data[0]; let l{i} = v{i} + 1; data[1] = l{i};\n")),
        )
    }),
    ("struct types", 500, |n| {
        let structs = each(n, |i| format!("struct S{i} {{ a: vec3u, b: u32 }}\n"));
        shader(&structs, &each(n, |i| format!("data[0] = S{i}(vec3(data[1]), 1).a.y;\n")))
    }),
    // Each binding has an entry point of its own, because Metal has only 31 slots for buffers.
    ("bindings", 200, |n| {
        each(n, |i| {
            format!(
                "@group(0) @binding({i}) var<storage, read_write> b{i}: array<vec3u>;\n@compute @workgroup_size(1) fn e{i}() {{ b{i}[1] = b{i}[2]; }}\n"
            )
        })
    }),
    ("call depth", 500, |n| {
        let chain = each(n, |i| format!("fn f{}() {{ data[1] += 1; f{i}(); }}\n", i + 1));
        shader(&format!("fn f0() {{ workgroupBarrier(); }}\n{chain}"), &format!("f{n}();"))
    }),
    ("pointer parameters", 25, |n| {
        let (params, args) =
            (each(n, |i| format!("p{i}: ptr<function, u32>,")), each(n, |i| format!("p{i},")));
        let mixing = each(n, |i| format!("*p{i} += *p{};\n", (i + 1) % n));
        let chain = each(10, |i| format!("fn f{}({params}) {{ f{i}({args}); {mixing} }}\n", i + 1));
        let call = format!(
            "{}f10({});",
            each(n, |i| format!("var v{i} = {i}u;")),
            each(n, |i| format!("&v{i},"))
        );
        shader(
            &format!("fn f0({params}) {{}}\n{chain}"),
            &format!("{call} if v0 > 0 {{ workgroupBarrier(); }} data[0] = v0;"),
        )
    }),
    ("uses of a table", 500, |n| shader(&table(n, "u"), &"data[1] += table[data[0]];\n".repeat(n))),
    ("abstract table", 500, |n| {
        shader(&table(n, ""), &each(n, |i| format!("data[{i}] = u32(table[data[{i}]]);\n")))
    }),
    ("table as argument", 500, |n| {
        let first = format!("fn first(a: array<u32, {n}>) -> u32 {{ return a[0]; }}\n");
        shader(&(table(n, "u") + &first), &"data[0] += first(table);\n".repeat(n))
    }),
    ("table in constants", 500, |n| {
        let first = format!(
            "struct Row {{ at: u32, all: array<u32, {n}> }}\nfn pick(row: Row) -> u32 {{ return row.all[row.at]; }}\n"
        );
        shader(
            &(table(n, "u") + &first),
            &each(n, |i| format!("data[0] += pick(Row({i}, table));\n")),
        )
    }),
    ("shared calls", 500, |n| {
        let chain = each(n, |i| format!("fn f{}() {{ f{i}(); }}\n", i + 1));
        let entry_points =
            each(n, |i| format!("@compute @workgroup_size(1) fn e{i}() {{ f{n}(); }}\n"));
        format!("{DATA}fn f0() {{ data[0]++; }}\n{chain}{entry_points}")
    }),
    ("private variables", 500, |n| {
        let chain =
            each(n, |i| format!("var<private> p{i}: u32; fn f{}() {{ p{i}++; f{i}(); }}\n", i + 1));
        shader(&format!("fn f0() {{ data[0]++; }}\n{chain}"), &format!("f{n}();"))
    }),
    ("overrides", 500, |n| {
        let entry_point = |i| {
            format!(
                "override v{i} = {i}u; @compute @workgroup_size(1) fn e{i}() {{ data[0] = v{i}; }}\n"
            )
        };
        format!("{DATA}{}", each(n, entry_point))
    }),
];

const DATA: &str = "@group(0) @binding(0) var<storage, read_write> data: array<u32>;\n";

fn table(length: usize, suffix: &str) -> String {
    format!("const table = array({});\n", each(length, |i| format!("{i}{suffix},")))
}

fn each(count: usize, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(piece).collect()
}

fn shader(declarations: &str, body: &str) -> String {
    format!("{DATA}{declarations}@compute @workgroup_size(1) fn main() {{\n{body}}}\n")
}
