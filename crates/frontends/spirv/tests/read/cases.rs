//! Each file in `cases/` is read, and its WGSL is compared with a snapshot.
//!
//! One with a line `; words: 32=5 33=7` is also run, before and after it is WGSL. The buffer starts with
//! the numbers 0 to 63, and the line lists every word that changes.

use std::path::Path;

use chiaro_interpreter::{Program, Resources};
use chiaro_ir::{Binding, Module};

/// The words that a compute shader changes.
pub(crate) fn run(module: &Module) -> String {
    let (mut resources, binding) = (Resources::default(), Binding::new(0, 0));
    resources.buffers.insert(binding, (0..64).flat_map(u32::to_le_bytes).collect());
    let program = Program::new(module, None, &Default::default()).unwrap();
    program.dispatch(&mut resources, [1, 1, 1]).unwrap();
    let words = resources.buffers[&binding].as_chunks().0.iter().map(|&it| u32::from_le_bytes(it));
    let changed = (0..).zip(words).filter(|(at, word)| at != word);
    changed.map(|(at, word)| format!("{at}={}", word as i32)).collect::<Vec<_>>().join(" ")
}

/// The name and the text of each case.
pub(crate) fn all() -> Vec<(String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/read/cases");
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let case = |path: std::path::PathBuf| {
        (path.file_stem().unwrap().to_str().unwrap().into(), std::fs::read_to_string(path).unwrap())
    };
    let mut cases: Vec<_> = paths.map(case).collect();
    cases.sort();
    cases
}

#[test]
fn each_case_gives_its_words_and_its_wgsl() {
    for (name, text) in all() {
        println!("{name}");
        let module = crate::read(&text).module;
        let wgsl = crate::wgsl(module.clone());
        if let Some(words) = text.lines().find_map(|line| line.strip_prefix("; words: ")) {
            assert_eq!(run(&module), words, "{name}\n{wgsl}");
            assert_eq!(run(&chiaro_testing::parse(&wgsl)), words, "{name}\n{wgsl}");
        }
        insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
            insta::assert_snapshot!(name, wgsl);
        });
    }
}

#[test]
fn the_byte_order_makes_no_difference() {
    for (name, text) in all() {
        let mut swapped = crate::binary(&text);
        swapped.as_chunks_mut::<4>().0.iter_mut().for_each(|word| word.reverse());
        let module = chiaro_spirv_reader::read(&swapped, &Default::default()).unwrap().module;
        assert_eq!(module.to_string(), crate::read(&text).module.to_string(), "{name}");
    }
}
