//! What JavaScript sees. `npm/src/engine.ts` is its only caller.
//!
//! Options and aliases each come as one string: see `npm/src/request.ts`.

use wasm_bindgen::prelude::*;

use crate::host::{Host, Modules};
use crate::{Given, Reply, answer};

/// Makes a panic an exception with its message. It would else be a trap with none.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|info| wasm_bindgen::throw_str(&info.to_string())));
}

#[wasm_bindgen(js_name = answerText)]
pub fn answer_text(call: &str, options: &str, text: &str) -> Vec<String> {
    reply(call, options, Given::Text(text))
}

#[wasm_bindgen(js_name = answerBinary)]
pub fn answer_binary(call: &str, options: &str, bytes: &[u8]) -> Vec<String> {
    reply(call, options, Given::Binary(bytes))
}

#[wasm_bindgen(js_name = answerModules)]
pub fn answer_modules(
    call: &str,
    options: &str,
    root: &str,
    aliases: &str,
    host: &Host,
) -> Vec<String> {
    let modules = Modules { host, aliases: &threes(aliases) };
    reply(call, options, Given::Modules(root, &modules))
}

/// The reply's JSON, and then its text if it has one.
fn reply(call: &str, options: &str, given: Given) -> Vec<String> {
    let Reply { json, text } = answer(call, &threes(options), given);
    [json].into_iter().chain(text).collect()
}

fn threes(joined: &str) -> Vec<[&str; 3]> {
    let mut parts = joined.split_terminator('\0');
    std::iter::from_fn(|| Some([parts.next()?, parts.next()?, parts.next()?])).collect()
}
