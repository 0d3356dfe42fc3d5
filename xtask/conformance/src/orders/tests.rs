//! Any order of passes must give the right results or be refused. The conformance suite
//! `pass-orders` tries more seeds, and also gives each output to its checker.

use std::collections::BTreeSet;

use rayon::prelude::*;

use crate::orders;

const SEEDS: u64 = 288;

#[test]
fn any_order_is_right_or_refused() {
    let outcomes: Vec<_> = (0..SEEDS)
        .into_par_iter()
        .map(|seed| orders::run(seed).unwrap_or_else(|error| panic!("seed {seed}: {error:#}")))
        .collect();
    let changed: BTreeSet<_> = outcomes.iter().flat_map(|it| it.changed.iter().copied()).collect();
    assert_eq!(changed, orders::pass_names().collect(), "every pass must have had work");
    assert!(outcomes.iter().any(|it| it.refusals > 0));
    assert!(outcomes.iter().filter(|it| it.spirv.is_some()).count() > outcomes.len() / 2);
}
