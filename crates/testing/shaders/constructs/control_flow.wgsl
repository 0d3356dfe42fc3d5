// Branches and loops of every shape.
@group(0) @binding(0) var<storage, read_write> total: u32;

fn classify(x: u32) -> u32 {
    if x == 0 { return 1; } else if x == 1 { return 2; } else { return 3; }
}

fn next() -> u32 {
    total++;
    return total;
}

@compute @workgroup_size(1)
fn main(@builtin(local_invocation_index) at: u32) {
    if at > 1 {} else { total = classify(at); }
    switch at {
        case 0, 1 { return; }
        case 2, default { total = 2; }
        case 3 { if total > 0 { break; } next(); }
    }
    for (var i = 0u; i < 4; i++) {
        if i == at { continue; }
        total += i;
    }
    while total > 9 { total /= 2; }
    loop {
        let step = next();
        if step == 1 { continue; }
        total += 1;
        continuing {
            total += step;
            break if total > 20;
        }
    }
    loop {
        if next() > 30 { break; }
    }
    _ = total;
}
