//! A project parses each file once, and knows which roots a change makes stale.

use std::io;
use std::sync::Mutex;

use chiaro_wgsl_reader::ReadOptions;
use chiaro_wgsl_reader::wesl::{File, Memory, Project, Resolver};

/// Lists the modules that it is asked for.
struct Logged(Memory, Mutex<Vec<String>>);

impl Resolver for Logged {
    fn read(&self, module: &str) -> io::Result<File> {
        self.1.lock().unwrap().push(module.replace("package::", ""));
        self.0.read(module)
    }
}

fn project() -> Project<Logged> {
    let files = Memory::default()
        .with_file(
            "a.wesl",
            "@if(FOG) const_assert package::fog::x > 0; const_assert package::both::x == 1;",
        )
        .with_file("b.wesl", "const_assert package::both::x == 1;")
        .with_file("c.wesl", "const x = package::later::x;")
        .with_file("fog.wesl", "\u{feff}const x = 1;\r\n")
        .with_file("both.wesl", "const x = 1;")
        .with_file("both.wgsl", "hidden by the other");
    Project::new(Logged(files, Mutex::default()))
}

fn links(project: &Project<Logged>, root: &str, fog: bool) -> bool {
    project
        .link(&format!("package::{root}"), &ReadOptions::default().with_feature("FOG", fog))
        .result
        .is_ok()
}

fn reads(project: &Project<Logged>) -> String {
    let mut modules = std::mem::take(&mut *project.resolver().1.lock().unwrap());
    modules.sort();
    modules.join(" ")
}

#[test]
fn threads_and_variants_share_the_files() {
    let project = &project();
    std::thread::scope(|scope| {
        for (root, fog) in [("a", false), ("a", true), ("b", false)].repeat(4) {
            scope.spawn(move || assert!(links(project, root, fog)));
        }
    });
    assert_eq!(reads(project), "a b both fog");
    assert_eq!(project.dependencies("package::a"), ["package::a", "package::both", "package::fog"]);
}

#[test]
fn a_change_makes_its_users_stale_and_reads_nothing_else() {
    let project = project();
    assert!(links(&project, "a", true) && links(&project, "b", false));
    reads(&project);
    let replace = |module: &str, text| {
        project.replace(&format!("package::{module}"), File::new(&format!("{module}.wesl"), text))
    };
    assert_eq!(replace("both", "const x = 1;"), [""; 0]);
    assert_eq!(replace("fog", "const x = 2;"), ["package::a"]);
    assert_eq!(replace("both", "const x = 2;"), ["package::a", "package::b"]);
    assert!(!links(&project, "b", false) && !links(&project, "a", false));
    // No variant of `a` has needed `fog` since `a` went stale.
    assert_eq!(replace("fog", "const x = 3;"), [""; 0]);
    assert_eq!(reads(&project), "");
    assert_eq!(project.forget("package::both"), ["package::a", "package::b"]);
    assert!(links(&project, "b", false));
    assert_eq!(reads(&project), "both");
}

#[test]
fn a_root_waits_for_a_missing_file() {
    let project = project();
    assert!(!links(&project, "c", false) && !links(&project, "nothing", false));
    assert_eq!(
        project.replace("package::later", File::new("later.wesl", "const x = 1;")),
        ["package::c"]
    );
    assert!(links(&project, "c", false));
}

#[test]
fn a_constant_stays_one_expression() {
    let project =
        Project::new(Memory::default().with_file("a.wesl", "const_assert constants::N.y == 2;"));
    let link = |name, value| {
        project.link("package::a", &ReadOptions::default().with_constant(name, value)).result
    };
    assert!(link("N", "vec2(1, 1 + 1)").is_ok());
    for (name, value) in
        [("N", "vec2(2); const_assert true"), ("N", "vec2(2) // "), ("M = 1; const N", "vec2(2)")]
    {
        assert!(
            link(name, value).unwrap_err()[0]
                .message()
                .contains("not one name with one expression")
        );
    }
}

#[test]
fn the_number_of_files_has_a_limit() {
    struct Endless;
    impl Resolver for Endless {
        fn read(&self, module: &str) -> io::Result<File> {
            let next = module[1..].parse::<u32>().unwrap() + 1;
            Ok(File::new(module, &format!("const x = m{next}::x;")))
        }
    }
    let errors = Project::new(Endless).link("m0", &ReadOptions::default()).result.unwrap_err();
    assert_eq!(errors[0].message(), "a shader may be made of at most 65536 files");
}

#[test]
fn a_parsed_file_serves_several_projects_until_it_is_marked_as_damaged() {
    let file = File::new("a.wesl", "@if(FOG) const_assert false;").parsed();
    let links = |file: &File, fog| {
        let options = ReadOptions::default().with_feature("FOG", fog);
        let project = Project::new(Memory::default());
        project.link_file("package::a", file.clone(), &options).result.is_ok()
    };
    assert_eq!([links(&file, false), links(&file, true)], [true, false]);
    assert!(!links(&file.with_error(chiaro_ir::Diagnostic::error("damaged")), false));
}
