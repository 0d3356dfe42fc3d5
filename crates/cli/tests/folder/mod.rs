//! A scratch folder in which the binary runs.

use std::process::Command;

pub(crate) const DOUBLE: &str = "override gain = 2u;
@group(0) @binding(0) var<storage, read_write> data: array<vec3u>;
@compute @workgroup_size(2)
fn main(@builtin(global_invocation_id) id: vec3u) {
\tdata[id.x] = vec3(id.x + 1) * gain; // größer
}
";
pub(crate) const WRONG: &str = "fn f() {\n  let a: u32 = 1.5;\n}\n";

pub(crate) struct Folder(pub(crate) tempfile::TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("a.wgsl", DOUBLE);
        folder.write("wrong.wgsl", WRONG);
        folder
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), bytes).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> Option<Vec<u8>> {
        std::fs::read(self.0.path().join(name)).ok()
    }

    pub(crate) fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_chiaro"));
        // With an empty path, no result depends on which LLVM the machine has.
        command.args(args.split(' ')).current_dir(&self.0).env("PATH", "");
        command
    }

    /// Runs the binary, and asserts that it exits with `status`. Returns its standard output if
    /// that is 0, and otherwise its standard error.
    #[track_caller]
    pub(crate) fn run(&self, args: &str, status: i32) -> String {
        let output = self.command(args).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr).into_owned();
        assert_eq!(output.status.code(), Some(status), "{errors}");
        if status == 0 { String::from_utf8_lossy(&output.stdout).into_owned() } else { errors }
    }
}
