//! Runs the programs in the folder `wesl`, whose files are laid out as `cases.rs` describes.
//!
//! In a case, `|| PATH:` starts the file of another module, and what comes before the first is the
//! root, `package::main`. The feature `ON` is true, and the package `constants` has `N = 4`.

use chiaro_wgsl_reader::ReadOptions;
use chiaro_wgsl_reader::wesl::{File, Linked, Memory, Project};

use crate::cases::{cases, snapshot};

fn link(case: &str) -> Linked {
    let mut files = Memory::default();
    for (at, part) in case.split(" || ").enumerate() {
        let (path, text) =
            if at == 0 { ("package::main", part) } else { part.split_once(": ").unwrap() };
        let name = format!("{}.wesl", path.trim_start_matches("package::").replace("::", "/"));
        files = files.with_module(path, File::new(&name, text));
    }
    let options = ReadOptions::default().with_feature("ON", true).with_constant("N", 4);
    Project::new(files).link("package::main", &options)
}

/// The messages of a case, and its IR if it is valid.
fn run(case: &str) -> (String, Option<String>) {
    let Linked { result, source, .. } = link(case);
    let (diagnostics, ir) = match result {
        Ok(parsed) => {
            parsed.module.verify().unwrap_or_else(|error| panic!("{error}\n{case}"));
            (parsed.warnings, Some(parsed.module.to_string()))
        }
        Err(errors) => (errors, None),
    };
    (diagnostics.iter().map(|it| it.render_in(&source)).collect(), ir)
}

fn snapshot_each(
    name: &str,
    file: &str,
    outcome: impl Fn(String, Option<String>) -> Option<String>,
) {
    let texts = cases(file).into_iter().map(|case| {
        let (messages, ir) = run(&case);
        let text = outcome(messages.clone(), ir).unwrap_or_else(|| panic!("{case}\n{messages}"));
        format!("// {case}\n{text}")
    });
    snapshot(name, &texts.collect::<Vec<_>>().join("\n"));
}

#[test]
fn accepted() {
    for case in cases(include_str!("wesl/accepted.txt")) {
        assert_eq!(run(&case).0, "", "{case}");
    }
}

#[test]
fn linked() {
    snapshot_each("wesl-linked", include_str!("wesl/linked.txt"), |messages, ir| {
        ir.filter(|_| messages.is_empty())
    });
}

#[test]
fn warned() {
    snapshot_each("wesl-warned", include_str!("wesl/warned.txt"), |messages, ir| {
        ir.and(Some(messages).filter(|it| !it.is_empty()))
    });
}

#[test]
fn refused() {
    snapshot_each("wesl-refused", include_str!("wesl/refused.txt"), |messages, ir| {
        ir.is_none().then_some(messages)
    });
}

/// The linker has its own copy of every kind of node, and must resolve locals as the parser does.
#[test]
fn plain_wgsl_means_the_same_as_wesl() {
    let sources = [
        include_str!("ir/control.wgsl"),
        include_str!("ir/expressions.wgsl"),
        include_str!("ir/memory.wgsl"),
    ];
    for source in sources {
        let functions = |ir: String| {
            let mut all: Vec<_> =
                ir.split("\nfn ").skip(1).map(|it| it.trim().to_owned()).collect();
            all.sort();
            all
        };
        let project = Project::new(Memory::default().with_file("main.wesl", source));
        let linked = project.link("package::main", &ReadOptions::default()).result.unwrap().module;
        let plain = chiaro_wgsl_reader::parse(source).unwrap().module;
        let (linked, plain) = (functions(format!("\n{linked}")), functions(format!("\n{plain}")));
        assert!(!linked.is_empty() && linked.iter().all(|it| plain.contains(it)), "{linked:#?}");
    }
}

#[test]
fn long_chains_take_no_stack() {
    let terms = " || OFF".repeat(50_000).replace(" || ", "||");
    let sum = "+1".repeat(50_000);
    let branches = "@elif(OFF) const a = 0;".repeat(20_000);
    let case = format!(
        "@if(OFF{terms}) const a = 0; {branches} @else const a = 0{sum}; const_assert a == 50000;"
    );
    assert_eq!(run(&case).0, "");
    let files =
        (0..20_000).map(|at| format!(" || package::m{at}: const c = super::m{}::c + 1;", at + 1));
    let chain = format!(
        "const_assert package::m0::c == 20000;{} || package::m20000: const c = 0;",
        files.collect::<String>()
    );
    assert_eq!(run(&chain).0, "");
}

#[test]
fn past_a_limit_is_refused() {
    let deep = [
        (
            format!("{}const a = 1;{}", "@if(ON){".repeat(5000), "}".repeat(5000)),
            "nest more than 160",
        ),
        (
            format!("fn f() {{ {}{} }}", "@if(ON){".repeat(5000), "}".repeat(5000)),
            "nest more than 160",
        ),
        (format!("import {}b{};", "a::{".repeat(5000), "}".repeat(5000)), "at most 128 names"),
        (format!("@if({}ON) const a = 1;", "!".repeat(5000)), "nests more than 256"),
    ];
    for (case, limit) in deep {
        assert!(run(&case).0.contains(limit), "{limit}");
    }
}
