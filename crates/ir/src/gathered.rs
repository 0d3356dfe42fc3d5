//! What each function reaches through its calls, worked out once for all entry points.

use std::ops::Range;

use crate::Function;

/// How many items may be copied or compared for each function, call and item that is added.
const WORK_PER_INPUT: usize = 64;

/// For each function, the set of its own items and those of all that it calls.
///
/// A function that adds nothing shares the set of a callee. Even so, all sets together can grow with
/// the square of the module, so the work is capped. A set past the cap is unknown, and the user
/// must then follow the calls instead.
#[derive(Clone, Debug)]
pub struct Gathered<T> {
    /// The sets, each in order.
    items: Vec<T>,
    sets: Vec<Option<Range<usize>>>,
    work_left: usize,
}

impl<T: Copy + Ord> Gathered<T> {
    /// Sets for this many functions, all unknown so far.
    pub fn new(function_count: usize) -> Self {
        let work_left = WORK_PER_INPUT * function_count;
        Self { items: Vec::new(), sets: vec![None; function_count], work_left }
    }

    /// Records the set of a function. Its callees must have been added before it.
    pub fn add(&mut self, function: Function, own: &[T], callees: &[Function]) {
        self.work_left += WORK_PER_INPUT * (own.len() + callees.len());
        self.sets[function.index()] = self.merge(own, callees);
    }

    /// The given items and all that the callees reach, sorted and each once. `None` if the set of a
    /// callee is unknown.
    pub fn union(&self, own: &[T], callees: &[Function]) -> Option<Vec<T>> {
        let mut all = own.to_vec();
        for set in self.distinct_sets(callees)? {
            all.extend_from_slice(&self.items[set]);
        }
        all.sort_unstable();
        all.dedup();
        Some(all)
    }

    /// The callees' sets, each once, from the smallest to the largest.
    fn distinct_sets(&self, callees: &[Function]) -> Option<Vec<Range<usize>>> {
        let sets = callees.iter().map(|callee| self.sets[callee.index()].clone());
        let mut sets = sets.collect::<Option<Vec<_>>>()?;
        sets.sort_unstable_by_key(|set| (set.len(), set.start));
        sets.dedup();
        Some(sets)
    }

    /// Stores the union, unless the largest set of a callee already is the union.
    fn merge(&mut self, own: &[T], callees: &[Function]) -> Option<Range<usize>> {
        let mut sets = self.distinct_sets(callees)?;
        let largest = sets.pop().unwrap_or_default();
        self.work_left = self.work_left.checked_sub(sets.iter().map(Range::len).sum())?;
        let mut others = sets.into_iter().flat_map(|set| &self.items[set]).chain(own);
        if others.all(|item| self.items[largest.clone()].binary_search(item).is_ok()) {
            return Some(largest);
        }
        self.work_left = self.work_left.checked_sub(largest.len())?;
        let (start, set) = (self.items.len(), self.union(own, callees)?);
        self.items.extend(set);
        Some(start..self.items.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each function calls the one before it.
    fn chain(length: u32, own: impl Fn(u32) -> u32) -> Gathered<u32> {
        let mut gathered = Gathered::new(length as usize);
        for at in 0..length {
            gathered.add(Function(at), &[own(at)], at.checked_sub(1).map(Function).as_slice());
        }
        gathered
    }

    #[test]
    fn a_chain_that_adds_nothing_shares_one_set() {
        let gathered = chain(5000, |at| 9 - at % 3);
        assert_eq!(gathered.union(&[8, 1], &[Function(4999), Function(0)]).unwrap(), [1, 7, 8, 9]);
        assert_eq!(gathered.union(&[], &[Function(1)]).unwrap(), [8, 9]);
        assert_eq!(gathered.items.len(), 1 + 2 + 3);
    }

    #[test]
    fn sets_that_would_fill_memory_are_unknown() {
        let gathered = chain(5000, |at| at);
        assert_eq!(gathered.union(&[], &[Function(2)]).unwrap(), [0, 1, 2]);
        assert_eq!(gathered.union(&[], &[Function(4999)]), None);
        assert!(gathered.items.len() <= 4 * WORK_PER_INPUT * 5000);
    }
}
