//! Cuts a random program down to what makes a target go wrong.

use std::ops::Range;

use super::with_results;
use crate::cases::Execution;

/// A range of the text, and the part of that range with which it is replaced.
type Cut = (Range<usize>, Range<usize>);

impl Execution {
    /// Tries one cut after another until none helps. A cut is kept if the program is still valid,
    /// still terminates, and still satisfies `is_wrong`.
    #[must_use]
    pub fn shrunk(mut self, is_wrong: impl Fn(&Self) -> bool) -> Self {
        loop {
            let length = self.wgsl.len();
            for cuts in [statements, operands] {
                let mut at = 0;
                while let Some((piece, kept)) = cuts(&self.wgsl).into_iter().nth(at) {
                    let mut wgsl = self.wgsl.clone();
                    wgsl.replace_range(piece, &self.wgsl[kept]);
                    match with_results(Self { wgsl, ..self.clone() }) {
                        Ok(smaller) if is_wrong(&smaller) => self = smaller,
                        _ => at += 1,
                    }
                }
            }
            if self.wgsl.len() == length {
                return self;
            }
        }
    }
}

/// Lists the cuts that remove a line together with any block that it opens, and those that keep
/// only the contents of such a block. Later lines come first, as they use what earlier ones
/// declare.
fn statements(text: &str) -> Vec<Cut> {
    let (mut cuts, mut open, mut end) = (Vec::new(), Vec::new(), 0);
    for line in text.split_inclusive('\n') {
        let own = end..end + line.len();
        end = own.end;
        match (line.trim().starts_with('}'), line.trim().ends_with('{')) {
            (false, true) => open.push(own),
            (true, true) => {}
            (true, false) => {
                let Some(head): Option<Range<_>> = open.pop() else { continue };
                cuts.extend([(head.start..end, head.end..own.start), (head.start..end, 0..0)]);
            }
            (false, false) => cuts.push((own, 0..0)),
        }
    }
    cuts.reverse();
    cuts
}

/// Lists the cuts that replace a call by one of its arguments, or an operation in parentheses by
/// one of its operands.
fn operands(text: &str) -> Vec<Cut> {
    let (mut cuts, mut open) = (Vec::new(), Vec::<Vec<usize>>::new());
    for (at, letter) in text.char_indices() {
        match (letter, open.last_mut()) {
            ('(', _) => open.push(vec![at]),
            (' ', Some(marks)) => marks.push(at),
            (')', Some(marks)) => {
                let name = text[..marks[0]].trim_end_matches(|c: char| c.is_alphanumeric());
                marks.push(at);
                for pair in marks.windows(2) {
                    let word = text[pair[0] + 1..pair[1]].trim_end_matches(',');
                    cuts.push((name.len()..at + 1, pair[0] + 1..pair[0] + 1 + word.len()));
                }
                open.pop();
            }
            _ => {}
        }
    }
    cuts.reverse();
    cuts
}

#[test]
fn only_what_matters_stays() {
    let wgsl = "\
@group(0) @binding(0) var<storage, read_write> out: array<u32, 2>;
fn unused() {
}
@compute @workgroup_size(1) fn main() {
  out[1] = 5;
  if out[1] > 0 {
    out[0] = max(out[1], (2 + 7));
  }
}
";
    let case = Execution { wgsl: wgsl.into(), ..super::program(0) };
    let small = case.shrunk(|case| case.buffers[0].after[0] > 6).wgsl;
    assert!(small.ends_with(" fn main() {\n    out[0] = 7;\n}\n"), "{small}");
    assert!(!small.contains("unused"), "{small}");
}
