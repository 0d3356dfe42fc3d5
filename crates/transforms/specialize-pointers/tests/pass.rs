//! Which functions are copied.

use chiaro_specialize_pointers::{Passing, SpecializePointers, Transform};
use chiaro_testing::{assert_pass, parse, refusal};

const SHADER: &str = "
    @group(0) @binding(0) var<storage, read_write> rows: array<array<u32, 2>>;
    @group(0) @binding(1) var t: texture_2d<f32>;
    var<private> total: u32;
    fn add(to: ptr<storage, u32, read_write>, n: ptr<function, u32>) { *to += *n; }
    fn row(p: ptr<storage, array<u32, 2>, read_write>, sum: ptr<private, u32>, image: texture_2d<f32>) {
        var local = array(textureDimensions(image).x, 5);
        for (var i = 0; i < 2; i++) { add(&p[i], &local[1 - i]); *sum += p[i]; }
    }
    @compute @workgroup_size(1) fn main() {
        row(&rows[rows[0][0]], &total, t);
        row(&rows[rows[0][1]], &total, t);
        rows[3][0] = total;
    }";

#[test]
fn nothing_is_passed() {
    assert_pass!(SpecializePointers::default(), SHADER);
}

#[test]
fn only_buffers() {
    let any = Passing::Anything;
    assert_pass!(
        SpecializePointers::default()
            .with_function(any)
            .with_private(Passing::Variables)
            .with_handles(any),
        SHADER
    );
}

#[test]
fn a_deep_chain_of_calls_needs_no_stack() {
    let chain: String = (0..5000)
        .map(|at| format!("fn f{}(p: ptr<private, u32>) {{ f{at}(p); }}", at + 1))
        .collect();
    let shader = format!(
        "var<private> v: u32; fn f0(p: ptr<private, u32>) {{ *p = 1; }} {chain} @fragment fn main() {{ f5000(&v); }}"
    );
    let mut module = parse(&shader);
    SpecializePointers::default().run(&mut module).unwrap();
    module.verify().unwrap();
    assert!(module.functions().all(|function| module[function].params.is_empty()));
}

#[test]
fn the_elements_of_an_array_share_a_copy() {
    let mut module = parse(
        "var<private> v: array<u32, 3>;
        fn f(p: ptr<private, u32>) { *p = 1; }
        @fragment fn main() { f(&v[0]); f(&v[1]); f(&v[2]); }",
    );
    SpecializePointers::default().run(&mut module).unwrap();
    assert_eq!(module.functions().count(), 2);
}

#[test]
fn too_many_copies_are_refused_before_any_is_made() {
    let levels: String = (0..20)
        .map(|at| {
            format!(
                "struct S{next} {{ a: S{at}, b: S{at} }}
                fn f{next}(p: ptr<private, S{next}>) {{ f{at}(&p.a); f{at}(&p.b); }}",
                next = at + 1
            )
        })
        .collect();
    let shader = format!(
        "alias S0 = u32; fn f0(p: ptr<private, S0>) {{ *p = 1; }} {levels}
        var<private> v: S20; @fragment fn main() {{ f20(&v); }}"
    );
    let mut module = parse(&shader);
    let before = module.to_string();
    let refusal = refusal(&shader, SpecializePointers::default().run(&mut module));
    assert!(refusal.contains("is called with too many different pointers at `f"), "{refusal}");
    assert_eq!(module.to_string(), before);
}

#[test]
fn each_option_rules_its_own_address_space() {
    let shader = "
        var<workgroup> w: u32;
        @group(0) @binding(0) var<uniform> u: u32;
        fn f(p: ptr<workgroup, u32>, q: ptr<uniform, u32>) { *p = *q; }
        @compute @workgroup_size(1) fn main() { f(&w, &u); }";
    let signature = |pass: SpecializePointers| {
        let ir = chiaro_testing::Check::from(shader).run(&pass);
        ir.lines().find(|line| line.starts_with("fn $f")).unwrap().to_owned()
    };
    let (none, any) = (SpecializePointers::default, Passing::Anything);
    assert!(signature(none().with_workgroup(any)).ends_with("(%p: ptr<workgroup, u32>) {"));
    assert!(signature(none().with_buffers(any)).ends_with("(%q: ptr<uniform, u32>) {"));
}

#[test]
fn a_binding_array_is_named_even_where_variables_can_be_passed() {
    let shader = "// dialect: wgpu
        enable wgpu_binding_array;
        struct Cell { width: u32 }
        @group(0) @binding(0) var<storage, read_write> cells: binding_array<Cell, 2>;
        @group(0) @binding(1) var layers: binding_array<texture_2d<f32>, 2>;
        fn measure(cell: ptr<storage, Cell, read_write>, layer: texture_2d<f32>) { cell.width = textureDimensions(layer).x; }
        @compute @workgroup_size(2) fn main(@builtin(local_invocation_index) i: u32) { measure(&cells[i], layers[1]); }";
    let pass = SpecializePointers::default()
        .with_buffers(Passing::Variables)
        .with_handles(Passing::Variables);
    assert_pass!(pass, shader);
}
