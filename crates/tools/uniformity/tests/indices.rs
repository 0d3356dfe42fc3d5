//! Which indices may vary. The front end's tests cover the rule for control flow.

/// The source text of each index that may vary. `i` varies, and `same` does not.
fn varying(functions: &str, body: &str) -> Vec<String> {
    let source = format!(
        "// dialect: wgpu
        enable wgpu_binding_array;
        struct Row {{ cell: u32 }}
        @group(0) @binding(0) var<storage> rows: binding_array<Row, 4>;
        @group(0) @binding(1) var<uniform> same: u32;
        @group(0) @binding(2) var<storage, read_write> out: u32;
        var<private> own: u32;
        {functions}
        @compute @workgroup_size(2) fn main(@builtin(local_invocation_index) i: u32) {{ {body} }}"
    );
    let module = chiaro_testing::parse(&source);
    let found = chiaro_uniformity::varying_indices(&module);
    found.into_iter().map(|inst| source[module.span(inst).range()].to_owned()).collect()
}

#[test]
fn an_index_varies_with_what_it_is_made_of() {
    for (index, varies) in [
        ("same + 1", false),
        ("rows[same].cell", false),
        ("i / 2", true),
        ("own", true),
        ("out", true),
        ("subgroupBroadcastFirst(i)", true),
    ] {
        let found = varying("", &format!("out = rows[{index}].cell;"));
        assert_eq!(found.len(), usize::from(varies), "{index}");
    }
}

#[test]
fn a_variable_varies_with_the_control_flow_that_sets_it() {
    for (before, varies) in [
        ("if same > 0 { at = 1; }", false),
        ("if i > 0 { at = 1; }", true),
        ("at = i; at = same;", false),
        ("while at < same { at++; }", false),
        ("while at < i { at++; }", true),
    ] {
        let found = varying("", &format!("var at = 0u; {before} out = rows[at].cell;"));
        assert_eq!(found.len(), usize::from(varies), "{before}");
    }
    let later = "var at = 0u; for (var n = 0; n < 2; n++) { out = rows[at].cell; at = i; }";
    assert_eq!(varying("", later), ["rows[at]"]);
}

#[test]
fn a_parameter_varies_if_any_caller_makes_it() {
    let functions = "fn pair(a: u32, b: u32) { out = rows[a].cell + rows[b].cell; }
        fn swapped(a: u32, b: u32) { pair(b, a); }
        fn behind(p: ptr<function, u32>) { out = rows[*p].cell; }
        fn set_to(p: ptr<function, u32>, value: u32) { *p = value; }";
    for (body, expected) in [
        ("pair(same, 1);", &[][..]),
        ("pair(same, 1); pair(i, 1);", &["rows[a]"]),
        ("swapped(i, 1);", &["rows[b]"]),
        ("var at = i; set_to(&at, same); behind(&at);", &[]),
        ("var at = 0u; set_to(&at, i); behind(&at);", &["rows[*p]"]),
    ] {
        assert_eq!(varying(functions, body), expected, "{body}");
    }
}
