// Which form each loop takes.
var<private> state: u32;

fn advance() -> u32 {
    state += 1;
    return state;
}

@fragment
fn main() {
    // `continuing` fits the head, even with two statements and no condition.
    loop {
        if state > 1 { break; }
        continuing { state += 2; advance(); }
    }
    // The counter is used after the loop, so it is declared before it.
    var kept = 0u;
    for (; kept < 3; kept++) {}
    state = kept;
    // With no `continue`, `continuing` follows the body.
    loop {
        let twice = state * 2;
        if twice > 4 { return; }
        continuing { state = twice; }
    }
    // With one, it comes first, and the indices of a pointer that it takes from the body get names.
    loop {
        var cells: array<u32, 2>;
        let cell = &cells[advance()];
        switch state { case 5 { continue; } default {} }
        continuing { *cell = 6; break if state > 7; }
    }
}
