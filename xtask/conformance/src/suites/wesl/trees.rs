//! Compares linked trees whose items have other names, and stand in another order.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::LazyLock;

use chiaro_wgsl_reader::wesl::Outline;
use regex_lite::{Captures, Regex};

static SPAN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"Span \{[^}]*\}").expect("it is valid"));
static NAME: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"Name\((\d+)\)").expect("it is valid"));
/// The first name that is declared in an item, which is the item's own unless it is an alias.
static OWN_NAME: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"Ident \{ name: Name\(\d+\)").expect("it is valid"));

/// The directives and the items, sorted. An item has no name, and a use of one is a hash of its tree.
pub(super) fn without_names(outline: &Outline) -> Vec<String> {
    let spell = |tree: &str, hashes: &HashMap<usize, u64>| {
        let name = |found: &Captures| {
            let number = found[1].parse().expect("it is all digits");
            hashes.get(&number).map_or_else(|| outline.names[number - 1].clone(), u64::to_string)
        };
        NAME.replace_all(&SPAN.replace_all(tree, ""), name).into_owned()
    };
    let items: Vec<_> =
        outline.items.iter().map(|(key, tree)| (*key, OWN_NAME.replace(tree, ""))).collect();
    let mut hashes: HashMap<_, _> =
        items.iter().filter_map(|(key, _)| Some(((*key)?, 0))).collect();
    // After as many rounds as there are items, each hash covers all that its item reaches.
    for _ in &items {
        let hash = |tree| BuildHasherDefault::<DefaultHasher>::new().hash_one(spell(tree, &hashes));
        hashes = items.iter().filter_map(|(key, tree)| Some(((*key)?, hash(tree)))).collect();
    }
    let trees =
        items.iter().map(|(_, tree)| &**tree).chain(outline.directives.iter().map(String::as_str));
    let mut all: Vec<_> = trees.map(|tree| spell(tree, &hashes)).collect();
    all.sort_unstable();
    all
}
