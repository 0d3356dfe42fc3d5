//! The macros, as Cargo runs them. The program is this crate's binary `generated`.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

struct Project {
    folder: PathBuf,
}

impl Project {
    fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::write(self.folder.join(name), text).unwrap();
    }

    /// Writes a program that prints an expression, in which `DIR` stands for the folder.
    fn print(&self, expression: &str) {
        let expression = expression.replace("DIR", self.folder.to_str().unwrap());
        let main =
            format!("fn main() {{ use chiaro_macros::*; print!(\"{{:?}}\", {expression}); }}");
        self.write("main.rs", main);
    }

    /// What the program prints if it builds, and what Cargo says.
    fn run(&self) -> (Option<String>, String) {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["run", "--color=never", "--features", "generated", "--bin", "generated"]);
        let output = cargo.env("CHIARO_GENERATED", self.folder.join("main.rs")).output().unwrap();
        let [printed, said] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        (output.status.success().then_some(printed), said)
    }

    #[track_caller]
    fn fails_with(&self, parts: &[&str]) {
        let (printed, said) = self.run();
        assert!(printed.is_none() && parts.iter().all(|part| said.contains(part)), "{said}");
    }
}

/// One test, as all its steps build the same binary.
#[test]
fn a_build_follows_every_file_and_shows_its_errors() {
    let project = Project { folder: PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("macros") };
    _ = fs::remove_dir_all(&project.folder);
    fs::create_dir_all(project.folder.join("engine")).unwrap();
    project.write(
        "main.wesl",
        "const total = package::near::first + constants::EXTRA; override fixed: u32;
        @compute @workgroup_size(total, fixed) fn main() {}",
    );
    project
        .write("near.wesl", "@if(MORE) const first = engine::far::second; @else const first = 0;");
    project.write("engine/far.wgsl", "const second = 2;");
    project.write("options.toml", "[shared]\noverrides = { fixed = 3 }");
    project.print(
        r#"{ mod shader { chiaro_macros::include_bindings!("DIR/main.wesl", features = ["MORE"],
            constants = { EXTRA = -1 }, packages = { engine = "DIR/engine" }, options = "DIR/options.toml"); }
        (shader::main::WORKGROUP_SIZE, shader::WGSL.contains("@compute")) }"#,
    );
    assert_eq!(project.run().0.as_deref(), Some("([1, 3, 1], true)"));
    assert!(!project.run().1.contains("Compiling"));

    // An import of an import, saved as Notepad would.
    project.write("engine/far.wgsl", "\u{feff}const second = 9;\r\n");
    assert_eq!(project.run().0.as_deref(), Some("([8, 3, 1], true)"));
    project.write("options.toml", "[shared]\noverrides = { fixed = 4 }");
    assert_eq!(project.run().0.as_deref(), Some("([8, 4, 1], true)"));

    project.write("engine/far.wgsl", "\n\nconst second = 1u + 1i;");
    project.fails_with(&["far.wgsl:3:16", "const second = 1u + 1i;", "`+` cannot be applied"]);
    project.write("options.toml", "[shared]\noverides = {}");
    project.fails_with(&["options.toml:2:1", "did you mean `overrides`?"]);

    project.write(
        "warned.wgsl",
        "diagnostic(off, no_such_rule);\noverride scale: f32;\n@fragment fn main() { _ = scale; }",
    );
    project.print(
        r#"include_shader!("DIR/warned.wgsl", overrides = { scale = -2.5 }).contains("-2.5")"#,
    );
    let (printed, said) = project.run();
    assert!(printed.as_deref() == Some("true") && said.contains("warned.wgsl:1:"), "{said}");

    project.print(r#"include_shader!("DIR/missing.wgsl")"#);
    project.fails_with(&["cannot read", "missing.wgsl"]);
    project.print(r#"include_shader!("DIR/warned.wgsl", to = "dxil")"#);
    project.fails_with(&["the targets are \"wgsl\""]);
    project.print(r#"include_shader!("DIR/warned.wgsl", entry = "other")"#);
    project.fails_with(&["`other`"]);
}
