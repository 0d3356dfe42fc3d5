//! Checks that a C-like back end renames what its language reserves.

/// Panics unless a variable keeps an ordinary name, and loses each name in `definition`.
///
/// `definition` is the text of a `reserved.def`. Its patterns are left out, and so are the words that
/// WGSL itself does not allow as a name. `compile` turns WGSL into the target's text.
#[track_caller]
pub fn assert_reserved_words_are_renamed(definition: &str, compile: impl Fn(&str) -> String) {
    let is_kept = |name: &str| {
        let shader = format!("@fragment fn f() {{ var {name} = 0.5; {name} += 1; }}");
        let is_valid = chiaro_wgsl_reader::parse(&shader).is_ok();
        is_valid.then(|| compile(&shader).contains(&format!("float {name} = ")))
    };
    assert_eq!(is_kept("ordinary"), Some(true));

    let lines = definition.lines().filter(|line| !line.starts_with('#'));
    let words = lines.flat_map(str::split_whitespace).filter(|word| !word.contains(['{', '*']));
    let (kept, renamed): (Vec<_>, Vec<_>) =
        words.filter_map(|word| Some((word, is_kept(word)?))).partition(|&(_, is_kept)| is_kept);
    assert!(kept.is_empty(), "run `cargo xtask codegen`: {kept:?}");
    assert!(!renamed.is_empty(), "the definition has no words");
}
