//! Shaders whose copies of functions or constants would grow exponentially. Each must compile to a
//! small output, or be refused with an error that points at a line.

use chiaro::{Options, Shader, Target};

fn each(count: usize, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(piece).collect()
}

/// Returns the targets that refuse the shader. Their errors must point at text that starts with
/// `place`, and the output of every other target must be small.
fn refusing(source: &str, place: &str) -> Vec<Target> {
    let shader = Shader::from_wgsl(source).unwrap();
    let refuses = |target: &Target| match shader.compile(*target, &Options::default()) {
        Ok(output) => {
            assert!(output.to_bytes().len() < 2_000_000, "{}", target.name());
            false
        }
        Err(error) => {
            let text = error.render("a.wgsl", source);
            assert!(source[error.diagnostics()[0].span().range()].starts_with(place), "{text}");
            assert!(text.contains("the limit") && !text.contains("load_"), "{text}");
            true
        }
    };
    Target::ALL.iter().copied().filter(refuses).collect()
}

/// A shader that copies between two buffers of a deeply nested type. `level` declares each of its
/// 19 levels, which holds the level below it twice.
fn nested_copy(level: impl Fn(usize) -> String) -> String {
    format!(
        "struct S0 {{ a: u32 }} {}
        @group(0) @binding(0) var<storage, read_write> a: S19;
        @group(0) @binding(1) var<storage, read_write> b: S19;
        @compute @workgroup_size(1) fn main() {{ a = b; }}",
        each(19, level)
    )
}

#[test]
fn each_level_of_calls_passes_either_of_two_buffers() {
    let params = each(20, |i| format!("p{i}: ptr<storage, u32>,"));
    let call = |level: usize, buffer: &str| {
        let args = each(20, |i| if i == level { format!("&{buffer},") } else { format!("p{i},") });
        format!("f{}({args});", level + 1)
    };
    let source = format!(
        "@group(0) @binding(0) var<storage, read_write> o: u32;
        @group(0) @binding(1) var<storage> a: u32;
        @group(0) @binding(2) var<storage> b: u32;
        {} fn f20({params}) {{ o += *p0; }}
        @compute @workgroup_size(1) fn main() {{ f0({}); }}",
        each(20, |i| format!("fn f{i}({params}) {{ {} {} }}\n", call(i, "a"), call(i, "b"))),
        "&a,".repeat(20)
    );
    let refusing = refusing(&source, "f");
    assert!(refusing.contains(&Target::Spirv) && !refusing.contains(&Target::Wgsl));
}

#[test]
fn a_copy_of_nested_structs() {
    let source = nested_copy(|i| format!("struct S{} {{ a: S{i}, b: S{i} }}\n", i + 1));
    let refusing = refusing(&source, "a = b");
    assert!(!refusing.contains(&Target::Msl) && !refusing.contains(&Target::Wgsl));
}

#[test]
fn a_copy_of_nested_arrays_shares_its_helpers() {
    let source = nested_copy(|i| format!("struct S{} {{ a: array<S{i}, 2> }}\n", i + 1));
    assert_eq!(refusing(&source, ""), []);
}

#[test]
fn constants_that_share_their_parts() {
    let levels = each(18, |i| {
        format!("struct S{n} {{ a: S{i}, b: S{i} }} const c{n} = S{n}(c{i}, c{i});\n", n = i + 1)
    });
    let source = format!(
        "struct S0 {{ a: u32 }} const c0 = S0(1); {levels}
        struct Numbered {{ tree: S18, number: u32 }}
        @group(0) @binding(0) var<storage, read_write> o: u32;
        fn take(it: Numbered) {{ o += it.number; }}
        @compute @workgroup_size(1) fn main() {{ {} }}",
        each(50, |i| format!("take(Numbered(c18, {i}));"))
    );
    assert_eq!(refusing(&source, ""), []);
}
