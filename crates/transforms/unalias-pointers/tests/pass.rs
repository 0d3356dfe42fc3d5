//! Calls that WGSL's alias analysis refuses.

use chiaro_testing::{Check, assert_pass, parse, refusal};
use chiaro_unalias_pointers::{Transform, UnaliasPointers};

const OUT: &str = "var %out: ptr<storage, u32, read_write> @binding(0, 0)";

/// `$twice` adds what `%from` points to twice, so it shows whether that is `%to`.
fn twice(name: &str, space: &str) -> String {
    format!(
        "fn ${name}(%to: ptr<{space}, u32>, %from: ptr<{space}, u32>) {{
          %1: u32 = load %from
          %2: u32 = add %1, 5u
          store %to, %2
          %3: u32 = load %from
          %4: u32 = add %2, %3
          store %to, %4
        }}"
    )
}

#[test]
fn a_variable_that_is_passed_and_named() {
    let source = format!(
        "{OUT}
        fn $add(%to: ptr<storage, u32, read_write>, %by: ptr<function, u32>) {{
          %1: u32 = load %by
          store %to, %1
          %2: u32 = load %out
          %3: u32 = add %2, 1u
          store %to, %3
        }}
        fn $main() @compute(1u, 1u, 1u) {{
          %by: ptr<function, u32> = var 4u
          call $add, %out, %by
        }}"
    );
    assert_pass!(UnaliasPointers::default(), &*source);
}

#[test]
fn parts_of_one_local_variable_through_two_calls() {
    let source = format!(
        "{OUT}\n{}
        fn $relay(%a: ptr<function, u32>, %b: ptr<function, u32>) {{
          call $twice, %b, %a
        }}
        fn $main(%i: u32 @builtin(local_invocation_index)) @compute(1u, 1u, 1u) {{
          %pair: ptr<function, array<u32, 2>> = var array<u32, 2>(3u, 4u)
          %1: ptr<function, u32> = index %pair, %i
          %2: ptr<function, u32> = member %pair, 0
          call $relay, %1, %2
          %3: u32 = load %2
          store %out, %3
        }}",
        twice("twice", "function")
    );
    assert_pass!(UnaliasPointers::default(), &*source);
}

#[test]
fn no_conflict_is_left_in_any_address_space() {
    let source = format!(
        "{OUT}\nvar %own: ptr<private, u32>\nvar %shared: ptr<workgroup, u32>\n{}\n{}\n{}
        fn $main() @compute(1u, 1u, 1u) {{
          %local: ptr<function, u32> = var 1u
          %other: ptr<function, u32> = var 2u
          call $a, %local, %local
          call $a, %local, %other
          call $b, %own, %own
          call $c, %shared, %shared
          %1: u32 = load %local
          %2: u32 = load %own
          %3: u32 = load %shared
          %4: u32 = add %1, %2
          %5: u32 = mul %4, %3
          store %out, %5
        }}",
        twice("a", "function"),
        twice("b", "private"),
        twice("c", "workgroup")
    );
    let after = Check::from(&*source).run_with(|module| UnaliasPointers::default().run(module));
    let after = parse(&after.to_string());
    assert!(chiaro_aliasing::conflicts(&after, after.functions()).is_empty());
}

#[test]
fn too_many_copies_are_refused_before_any_edit() {
    // Each function calls the one before it twice, once with a pair of its pointers made equal.
    const PAIRS: usize = 20;
    let list =
        |item: &dyn Fn(usize) -> String| (0..2 * PAIRS).map(item).collect::<Vec<_>>().join(", ");
    let params = list(&|at| format!("%p{at}: ptr<function, u32>"));
    let mut source = format!("fn $f0({params}) {{\n store %p0, 1u\n store %p1, 2u\n}}\n");
    for pair in 0..PAIRS {
        let all = list(&|at| format!("%p{at}"));
        let joined = list(&|at| format!("%p{}", at - usize::from(at == 2 * pair + 1)));
        let next = pair + 1;
        source += &format!(
            "fn $f{next}({params}) {{\n call $f{pair}, {all}\n call $f{pair}, {joined}\n}}\n"
        );
    }
    let mut module = parse(&source);
    let before = module.to_string();
    assert!(
        refusal(&source, UnaliasPointers::default().run(&mut module)).contains("too many copies")
    );
    assert_eq!(module.to_string(), before);
}
