//! Packages in scratch folders.

use std::fs;

use chiaro_folders::Folders;
use chiaro_wgsl_reader::wesl::{File, Project, Resolver};
use tempfile::TempDir;

fn tree(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// The module of a file, and its messages with their paths from the scratch folder.
fn check(folders: Folders, tree: &TempDir, file: &str) -> (String, String) {
    let path = tree.path().join(file);
    let shown = |text: String| text.replace(&format!("{}/", tree.path().display()), "");
    let (folders, root) = match folders.around(&path) {
        Ok(found) => found,
        Err(error) => return (String::new(), shown(error.to_string())),
    };
    let file = File::new(file, &fs::read_to_string(path).unwrap());
    let linked = Project::new(folders).link_file(&root, file, &Default::default());
    let errors = linked.result.err().unwrap_or_default();
    (root, shown(errors.iter().map(|it| it.render_in(&linked.source)).collect()))
}

#[test]
fn a_package_is_given_or_described_or_the_folder_of_the_file() {
    let uses = "const_assert package::x + super::near::x == 3;";
    let tree = tree(&[
        ("given/package.wesl", "const x = 1;"),
        ("given/deep/near.wgsl", "const x = 2;"),
        ("given/deep/a.wesl", uses),
        ("app/wesl.toml", "edition = '2026_pre'"),
        ("app/shaders/package.wesl", "const x = 1;"),
        ("app/shaders/deep/near.wesl", "const x = 2;"),
        ("app/shaders/deep/near.wgsl", "const x = 0;"),
        ("app/shaders/deep/a.wesl", uses),
    ]);
    let given = || {
        Folders::default()
            .with_package("all", tree.path())
            .with_package("lib", tree.path().join("given"))
    };
    let module = |folders, file| {
        let (module, errors) = check(folders, &tree, file);
        assert_eq!(errors, "");
        module
    };
    assert_eq!(module(given(), "given/deep/a.wesl"), "lib::deep::a");
    assert_eq!(module(given(), "given/package.wesl"), "lib");
    assert_eq!(module(Folders::default(), "app/shaders/deep/a.wesl"), "package::deep::a");
    assert_eq!(
        module(Folders::default(), "app/shaders/deep/near.wgsl"),
        "package::deep::<near.wgsl>"
    );
    assert_eq!(module(Folders::default(), "given/deep/near.wgsl"), "package::near");
}

#[test]
fn each_package_has_its_own_names_for_its_dependencies() {
    let tree = tree(&[
        (
            "app/wesl.toml",
            "root = '.'\n[dependencies]\nlib = { path = '../one' }\nnoise = { package = '@a/noise' }\nhost = {}",
        ),
        ("app/main.wesl", "const y = 4; const_assert lib::x + noise::x + host::x == 36;"),
        ("app/node_modules/@a/noise/wesl.toml", "dependencies = 'auto'"),
        ("app/node_modules/@a/noise/shaders/package.wesl", "const x = hash_fast::x;"),
        ("app/node_modules/hash-fast/wesl.toml", ""),
        ("app/node_modules/hash-fast/shaders/package.wesl", "const x = 10;"),
        ("one/wesl.toml", "[dependencies]\nlib = { path = '../two' }\napp = { path = '../app' }"),
        ("one/shaders/package.wesl", "const x = lib::x + app::main::y;"),
        ("two/wesl.toml", ""),
        ("two/shaders/package.wesl", "const x = 2;"),
        ("host/package.wesl", "const x = 20;"),
    ]);
    let folders = Folders::default().with_package("host", tree.path().join("host"));
    assert_eq!(check(folders, &tree, "app/main.wesl").1, "");
    assert!(
        check(Folders::default(), &tree, "app/main.wesl").1.contains("`--package host=FOLDER`")
    );
}

#[test]
fn a_manifest_chooses_its_files() {
    let manifest = "include = ['shaders/*.wesl', 'shaders/more']\nexclude = ['**/test']";
    let files = ["a", "other/a", "more/deep/a", "more/test/a", "more/nested/a"]
        .map(|it| format!("shaders/{it}.wesl"));
    let others = [("wesl.toml", manifest), ("shaders/more/nested/wesl.toml", "")];
    let tree = tree(&files.iter().map(|it| (it.as_str(), "")).chain(others).collect::<Vec<_>>());
    let folders = Folders::default().with_manifest(tree.path().join("wesl.toml")).unwrap();
    let has = |file: &String| {
        folders
            .read(&file.replace("shaders", "package").replace('/', "::").replace(".wesl", ""))
            .is_ok()
    };
    assert_eq!(files.each_ref().map(has), [true, false, true, false, false]);
}

#[test]
fn a_wrong_manifest_is_named_with_its_line() {
    for (manifest, message) in [
        ("\nedition = '1999'", "wesl.toml:2: error: this edition"),
        ("root = '/etc'", "must be relative"),
        ("root = ", "wesl.toml:1: error"),
        ("dependencies = 'all'", "a table, or"),
        ("exclude = ['a***']", "wesl.toml:1: error: wildcards"),
        ("dependencies.a.path = 'gone'", "gone/wesl.toml:1: error: cannot read it"),
    ] {
        let errors =
            check(Folders::default(), &tree(&[("wesl.toml", manifest), ("a.wesl", "")]), "a.wesl")
                .1;
        assert!(errors.contains(message), "{errors}");
    }
}

#[test]
fn no_import_leaves_its_package() {
    let tree = tree(&[
        ("secret.wesl", "const x = 1;"),
        ("lib/a.wesl", "const x = super::super::secret::x;"),
    ]);
    assert!(check(Folders::default(), &tree, "lib/a.wesl").1.contains("leads out of its package"));
    let folders = Folders::new(tree.path().join("lib"));
    let secret = tree.path().join("secret");
    for module in
        ["package::..::secret", "package::../secret", &format!("package::{}", secret.display())]
    {
        assert!(folders.read(module).is_err(), "{module}");
    }
    #[cfg(unix)]
    {
        let link = |to: &str, name| {
            std::os::unix::fs::symlink(to, tree.path().join("lib").join(name)).unwrap()
        };
        link("../secret.wesl", "out.wesl");
        link("..", "up");
        link("a.wesl", "inside.wesl");
        assert!(folders.read("package::inside").is_ok());
        for module in ["package::out", "package::up::secret"] {
            assert!(
                folders.read(module).unwrap_err().to_string().contains("leads out"),
                "{module}"
            );
        }
    }
}

#[test]
fn an_imported_file_is_decoded_as_any_other() {
    let tree = tree(&[("a.wesl", "const_assert package::b::é == 1;")]);
    let errors = |bytes: &[u8]| {
        fs::write(tree.path().join("b.wesl"), bytes).unwrap();
        check(Folders::default(), &tree, "a.wesl").1
    };
    let text = "\u{feff}\r\nconst é = 1;\r\n";
    assert_eq!(errors(text.as_bytes()), "");
    assert_eq!(errors(&text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), "");
    assert!(
        errors(b"\nconst \xe9 = 1;").starts_with("b.wesl:2:7: error: line 2 is not valid UTF-8")
    );
}
