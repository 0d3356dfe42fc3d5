fn branches(n: i32) -> i32 {
    if n < 0 { return -1; } else if n == 0 { return 0; } else { discard; }
    switch n {
        case 1, 2 { break; }
        case 3, default { return 3; }
    }
    return select(0, 1, (n > 4 && n < 8) || n == 9);
}

fn loops(n: u32) {
    for (var i = 0u; i < n; i++) {
        if i == 2 { continue; }
    }
    var left = n;
    while left > 0 { left--; }
    loop {
        let done = left > 3;
        { left += 2; }
        continuing { break if done; }
    }
}
