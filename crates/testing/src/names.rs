//! Checks that a C-like back end renames what its language reserves.

use chiaro_ir::Module;

/// Panics unless a variable keeps an ordinary name, and loses each name in `definition`.
///
/// `definition` is the text of a `.def` file of words. `compile` turns a module into the target's text.
#[track_caller]
pub fn assert_reserved_words_are_renamed(definition: &str, compile: impl Fn(Module) -> String) {
    let is_kept = |name: &str| {
        // The name is set in the IR, since other languages allow names that WGSL does not.
        let mut module = crate::parse("var<private> v = 0.5; @fragment fn f() { v = 0.25; }");
        let variable = module[module.globals().next().expect("there is a variable")].value;
        let interned = module.names.intern(name);
        module.set_name(variable, Some(interned));
        let text = compile(module);
        [" ", "."].iter().any(|before| text.contains(&format!("{before}{name} = 0.25")))
    };
    assert!(is_kept("ordinary"));

    let lines = definition.lines().filter(|line| !line.starts_with(['#', '[']));
    let words: Vec<_> = lines.flat_map(str::split_whitespace).flat_map(examples).collect();
    assert!(!words.is_empty(), "the definition has no words");
    let kept: Vec<_> = words.iter().filter(|word| is_kept(word)).collect();
    assert!(kept.is_empty(), "these keep their names: {kept:?}");
}

/// A name for each choice in a pattern such as `int{2,3}*`, with `x` as the ending that `*` allows.
fn examples(pattern: &str) -> Vec<String> {
    let mut names = vec![String::new()];
    for part in pattern.replace('*', "x").split(['{', '}']) {
        let longer = |name: &String| Vec::from_iter(part.split(',').map(|it| name.clone() + it));
        names = names.iter().flat_map(longer).collect();
    }
    names
}
