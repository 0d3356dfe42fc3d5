//! The modules of WESL, from JavaScript.
//!
//! Every call asks for each file that it needs, so none is ever stale. A file is copied and parsed only if
//! its text is not the one that it had last time.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;

use chiaro::wesl::{File, Resolver};
use wasm_bindgen::prelude::*;

/// The cache is emptied when its texts have more bytes than this.
const MAX_CACHED: usize = 16 << 20;

#[wasm_bindgen]
extern "C" {
    /// `hostOf` in `npm/src/modules.ts` makes one.
    pub type Host;
    #[wasm_bindgen(method)]
    fn read(this: &Host, module: &str) -> Answer;
    #[wasm_bindgen(method)]
    fn children(this: &Host, parent: &str) -> Vec<String>;

    /// A file with its `name` and `text`, or a `problem`, or neither if there is no such module.
    type Answer;
    #[wasm_bindgen(method, getter)]
    fn name(this: &Answer) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn text(this: &Answer) -> JsValue;
    #[wasm_bindgen(method, getter)]
    fn problem(this: &Answer) -> Option<String>;
}

pub(crate) struct Modules<'a> {
    pub(crate) host: &'a Host,
    /// A package, a name that it uses for another, and the name under which the host knows that one.
    pub(crate) aliases: &'a [[&'a str; 3]],
}

impl Resolver for Modules<'_> {
    fn read(&self, module: &str) -> io::Result<File> {
        let answer = self.host.read(module);
        match answer.name() {
            Some(name) => Ok(CACHE.with_borrow_mut(|cache| cache.file(name, answer.text()))),
            None => Err(answer.problem().map_or_else(
                || io::Error::new(io::ErrorKind::NotFound, "there is no file for it"),
                io::Error::other,
            )),
        }
    }

    fn package<'s>(&'s self, from: &str, name: &'s str) -> &'s str {
        let alias = self.aliases.iter().find(|[user, alias, _]| *user == from && *alias == name);
        alias.map_or(name, |[.., known]| known)
    }

    fn children(&self, parent: &str) -> Vec<String> {
        self.host.children(parent)
    }
}

thread_local! {
    static CACHE: RefCell<Cache> = RefCell::default();
}

#[derive(Default)]
struct Cache {
    /// By name. The text stays JavaScript's string, which JavaScript can compare without a copy.
    files: BTreeMap<String, (JsValue, File)>,
    /// The bytes of all texts that have been added since the cache was last emptied.
    bytes: usize,
}

impl Cache {
    fn file(&mut self, name: String, text: JsValue) -> File {
        if let Some((_, file)) = self.files.get(&name).filter(|known| known.0 == text) {
            return file.clone();
        }
        if self.bytes > MAX_CACHED {
            *self = Self::default();
        }
        let copy = text.as_string().unwrap_or_default();
        let file = File::new(&name, &copy).parsed();
        self.bytes += name.len() + copy.len();
        self.files.insert(name, (text, file.clone()));
        file
    }
}
