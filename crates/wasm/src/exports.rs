//! What JavaScript sees. `npm/src/engine.ts` is its only caller.

use wasm_bindgen::prelude::*;

use crate::{Given, answer};

#[wasm_bindgen]
extern "C" {
    /// The modules of WESL. No method throws: that would leave Rust's frames half done.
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
    fn text(this: &Answer) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn problem(this: &Answer) -> Option<String>;
}

impl crate::Modules for Host {
    fn file(&self, module: &str) -> Result<Option<(String, String)>, String> {
        let answer = self.read(module);
        answer.problem().map_or_else(|| Ok(answer.name().zip(answer.text())), Err)
    }

    fn names_below(&self, parent: &str) -> Vec<String> {
        self.children(parent)
    }
}

/// Makes a panic an exception with its message. It would else be a trap with none.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|info| wasm_bindgen::throw_str(&info.to_string())));
}

#[wasm_bindgen(js_name = answerText)]
pub fn answer_text(call: &str, request: &str, text: &str) -> String {
    answer(call, request, Given::Text(text))
}

#[wasm_bindgen(js_name = answerBinary)]
pub fn answer_binary(call: &str, request: &str, bytes: &[u8]) -> String {
    answer(call, request, Given::Binary(bytes))
}

#[wasm_bindgen(js_name = answerModules)]
pub fn answer_modules(call: &str, request: &str, root: &str, aliases: &str, host: &Host) -> String {
    answer(call, request, Given::Modules { root, aliases, modules: host })
}
