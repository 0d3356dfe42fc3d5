//! The table of `--layout`, in columns that line up on a terminal.

use unicode_width::UnicodeWidthStr;

/// The offset, size, alignment, type and name.
pub(super) type Row = [String; 5];

const HEADINGS: [&str; 5] = ["offset", "size", "align", "type", "name"];

/// How many of the first columns hold numbers, which stand at the right.
const NUMBERS: usize = 3;

pub(super) fn draw(rows: Vec<Row>) -> String {
    let rows = [vec![HEADINGS.map(String::from)], rows].concat();
    let widths: [usize; 5] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0));
    let mut text = String::new();
    for row in &rows {
        let cells = row.iter().zip(widths).enumerate().map(|(column, (cell, width))| {
            let blank = " ".repeat(width - cell.width());
            if column < NUMBERS { format!("  {blank}{cell}") } else { format!("  {cell}{blank}") }
        });
        text.extend([cells.collect::<String>().trim_end(), "\n"]);
    }
    text
}
