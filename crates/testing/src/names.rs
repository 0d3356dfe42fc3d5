//! Checks that a C-like back end renames what its language reserves.

/// Panics unless a variable keeps an ordinary name, and loses each name in `definition`.
///
/// `definition` is the text of a `reserved.def`. The words that WGSL itself does not allow as a name
/// are left out. `compile` turns WGSL into the target's text.
#[track_caller]
pub fn assert_reserved_words_are_renamed(definition: &str, compile: impl Fn(&str) -> String) {
    let is_kept = |name: &str| {
        let shader = format!("@fragment fn f() {{ var {name} = 0.5; {name} += 1; }}");
        let is_valid = chiaro_wgsl_reader::parse(&shader).is_ok();
        is_valid.then(|| compile(&shader).contains(&format!("float {name} = ")))
    };
    assert_eq!(is_kept("ordinary"), Some(true));

    let lines = definition.lines().filter(|line| !line.starts_with('#'));
    let words = lines.flat_map(str::split_whitespace).flat_map(examples);
    let (kept, renamed): (Vec<_>, Vec<_>) =
        words.filter_map(|word| Some((is_kept(&word)?, word))).partition(|&(is_kept, _)| is_kept);
    assert!(kept.is_empty(), "these keep their names: {kept:?}");
    assert!(!renamed.is_empty(), "the definition has no words");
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
