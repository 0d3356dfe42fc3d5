//! Keeps a table of the manual in step with the code.

use std::path::Path;

/// Compares the rows of a table in `docs/PAGE` with `rows`. `INSTA_UPDATE=always` rewrites them.
///
/// `head` is the table's first line, by which it is found.
#[track_caller]
pub fn assert_table(page: &str, head: &str, rows: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs").join(page);
    let table = format!("{head}\n|{}\n{rows}", "---|".repeat(head.matches(" |").count()));
    let text = std::fs::read_to_string(&path).unwrap();
    let (before, rest) = text.split_at(text.find(head).expect("the page has the table"));
    let (old, after) = rest.split_at(rest.find("\n\n").expect("text follows the table") + 1);
    if std::env::var_os("INSTA_UPDATE").is_some_and(|mode| mode == "always") {
        std::fs::write(path, [before, &table, after].concat()).unwrap();
    } else {
        assert!(old == table, "the table is stale: set INSTA_UPDATE=always to write this\n{table}");
    }
}
