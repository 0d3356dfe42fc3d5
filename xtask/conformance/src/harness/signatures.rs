//! The signatures in DXC's or FXC's listing of a shader, and Direct3D's rule for linking them.

use anyhow::{Context, Result, ensure};

/// The system values that come from the rasterizer, and so need no output of the vertex shader.
const GENERATED: [&str; 4] = ["FFACE", "SAMPLE", "COVERAGE", "PRIMID"];

/// A row of a signature.
#[derive(Debug)]
struct Element<'l> {
    /// The name and index of the semantic.
    semantic: [&'l str; 2],
    /// The register, the components in it, and their format.
    place: [&'l str; 3],
    system_value: &'l str,
}

/// Takes DXC's listings of two shaders. Fails unless the vertex shader writes each input of the
/// fragment shader to the register and components from which it is read.
pub fn link(vertex: &str, fragment: &str) -> Result<()> {
    let outputs = signature(vertex, "Output")?;
    for input in signature(fragment, "Input")? {
        if GENERATED.contains(&input.system_value) {
            continue;
        }
        let (semantic, read) = (input.semantic.concat(), input.place.join(" "));
        let output = outputs.iter().find(|output| output.semantic == input.semantic);
        let output = output.with_context(|| format!("the vertex shader has no {semantic}"))?;
        ensure!(
            output.place == input.place,
            "{semantic} is written to register {}, and read from register {read}",
            output.place.join(" ")
        );
    }
    Ok(())
}

fn signature<'l>(listing: &'l str, direction: &str) -> Result<Vec<Element<'l>>> {
    let (_, rest) = listing
        .split_once(&format!("; {direction} signature:"))
        .with_context(|| format!("DXC's listing has no signature\n{listing}"))?;
    let lines = rest.lines().map(|line| line.trim_start_matches(';').trim());
    let rows = lines.skip_while(|line| !line.starts_with("---")).skip(1);
    let rows = rows.take_while(|&line| !line.is_empty() && !line.starts_with("no "));
    rows.map(|row| match row.split_whitespace().collect::<Vec<_>>()[..] {
        [name, index, mask, register, system_value, format, ..] => {
            Ok(Element { semantic: [name, index], place: [register, mask, format], system_value })
        }
        _ => anyhow::bail!("`{row}` is no row of a signature"),
    })
    .collect()
}

#[test]
fn an_input_must_lie_where_its_output_does() {
    let listing = |direction: &str, rows: &str| {
        format!("; {direction} signature:\n;\n; Name Index\n; ---- -----\n{rows};\n; shader hash")
    };
    let rows = "; SV_Position 0 xyzw 0 POS float xyzw\n; TEXCOORD 4   z  1 NONE float z\n";
    let links = |inputs| link(&listing("Output", rows), &listing("Input", inputs)).is_ok();
    assert!(links(rows));
    assert!(links("; no parameters\n"));
    assert!(links("; TEXCOORD 4 z 1 NONE float\n; SV_IsFrontFace 0 x 2 FFACE uint x\n"));
    assert!(!links("; TEXCOORD 4 z 0 NONE float z\n"));
    assert!(!links("; TEXCOORD 4 x 1 NONE float x\n"));
    assert!(!links("; TEXCOORD 4 z 1 NONE uint z\n"));
    assert!(!links("; TEXCOORD 3 z 1 NONE float z\n"));
}
