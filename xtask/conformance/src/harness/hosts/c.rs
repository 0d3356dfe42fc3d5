//! clang, for C11 and for C++17.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::tools;

const LANGUAGES: [(&str, [&str; 3]); 2] =
    [("clang-19", ["-x", "c", "-std=c11"]), ("clang++-19", ["-x", "c++", "-std=c++17"])];
const WARNINGS: [&str; 4] = ["-Wall", "-Wextra", "-pedantic", "-Werror"];

/// For each header, clang's first error or warning in either language.
pub fn check(headers: &[&str]) -> Result<Vec<Option<String>>> {
    let folder = tempfile::tempdir()?;
    let files = super::write_cases(folder.path(), "h", headers)?;
    let mut found = vec![None; headers.len()];
    for (clang, flags) in LANGUAGES {
        let mut clang = Command::new(clang);
        clang.args(flags).args(WARNINGS).arg("-fsyntax-only").args(&files);
        let blamed = super::blame(&tools::output(&mut clang, &[])?, "h", headers.len())?;
        found = found.into_iter().zip(blamed).map(|(first, second)| first.or(second)).collect();
    }
    Ok(found)
}

/// Runs a program that includes all headers, with a function body for each. Each body prints one line.
/// The program must print the same as C and as C++.
pub fn run(cases: &[(&str, &str)]) -> Result<Vec<String>> {
    let folder = tempfile::tempdir()?;
    let headers: Vec<_> = cases.iter().map(|case| case.0).collect();
    super::write_cases(folder.path(), "h", &headers)?;
    let mut program = String::from("#include <stdio.h>\n#include <stdlib.h>\n");
    for (at, (_, body)) in cases.iter().enumerate() {
        program += &format!("#include \"case{at}.h\"\nstatic void run{at}(void) {{ {body} }}\n");
    }
    let calls: String = (0..cases.len()).map(|at| format!("run{at}();")).collect();
    program += &format!("int main(void) {{ {calls} }}\n");

    let (executable, mut printed) = (folder.path().join("main"), Vec::new());
    for (clang, flags) in LANGUAGES {
        let mut clang = Command::new(clang);
        clang.args(flags).args(WARNINGS).arg("-I").arg(folder.path()).args(["-", "-o"]);
        tools::succeed(clang.arg(&executable), program.as_bytes())?;
        printed.push(tools::succeed(&mut Command::new(&executable), &[])?);
    }
    ensure!(printed[0] == printed[1], "C and C++ print different bytes");
    super::answers(printed.pop().context("no language")?, cases.len())
}
