//! Checks and compiles a shader while the Rust builds.
//!
//! A wrong shader fails the build, with its file, line and text. Cargo builds again when any file
//! changes that the shader was read from.
//!
//! Both macros take the path of a `.wgsl` or `.wesl` file, from the folder of `Cargo.toml`, and then any
//! of these:
//!
//! | Argument | Meaning |
//! |---|---|
//! | `dialect = "wgpu"` | Takes wgpu's extensions too |
//! | `features = ["FOG"]` | The features of WESL that are on |
//! | `constants = { STEPS = 8, SUN = "vec3f(0, 1, 0)" }` | The members of WESL's package `constants` |
//! | `packages = { engine = "../engine/shaders" }` | The folders of packages |
//! | `entry = "main"` | Only this entry point |
//! | `overrides = { radius = 4, 7 = true }` | Fixes overrides, by name or `@id` |
//! | `options = "chiaro.toml"` | An options file. The other arguments win over it |

mod arguments;
mod job;

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use self::arguments::Arguments;
use self::job::Job;

/// The compiled shader, as a `&'static [u32]` for `to = "spirv"`, and as a `&'static str` for `"wgsl"`,
/// `"msl"`, `"hlsl"` and `"glsl"`. Without `to` it is WGSL.
///
/// ```
/// const WORDS: &[u32] = chiaro_macros::include_shader!("../../examples/packed.wgsl", to = "spirv");
/// assert_eq!(WORDS[0], 0x0723_0203);
///
/// let gray = chiaro_macros::include_shader!(
///     "../../examples/build-script/shaders/triangle.wesl",
///     features = ["GRAY"],
/// );
/// assert!(gray.contains("@fragment") && !gray.contains("import"));
/// ```
#[proc_macro]
pub fn include_shader(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let arguments = syn::parse_macro_input!(input as Arguments);
    let code = expand(&arguments, |job| {
        let output = job.compile(arguments.target()?)?;
        Ok(match output.words() {
            Some(words) => {
                let words = words.iter().copied().map(Literal::u32_suffixed);
                quote!(const CODE: &[u32] = &[#(#words),*]; CODE)
            }
            None => {
                let text = output.text().unwrap_or_default();
                quote!(#text)
            }
        })
    });
    quote!({ #code }).into()
}

/// The items that `chiaro bindings --to rust` writes, and the linked shader as `pub const WGSL: &str`.
///
/// They need the crates `wgpu` and `bytemuck`. For an `f16` they need `half` with its feature `bytemuck`.
///
/// ```ignore
/// mod scene {
///     chiaro_macros::include_bindings!("shaders/scene.wesl");
/// }
/// ```
#[proc_macro]
pub fn include_bindings(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let mut arguments = syn::parse_macro_input!(input as Arguments);
    arguments.reading.declarations = true;
    let items = expand(&arguments, |job| {
        if let Some(to) = &arguments.to {
            let message = "bindings come with WGSL; `include_shader!` compiles to other targets";
            return Err(syn::Error::new(to.span(), message));
        }
        let output = job.compile(chiaro::Target::Wgsl)?;
        let (text, bindings) = (output.text().unwrap_or_default(), job.bindings()?);
        Ok(quote! {
            /// The shader, with all that it imports.
            #[allow(dead_code)]
            pub const WGSL: &str = #text;
            #bindings
        })
    });
    items.into()
}

/// Reads the shader, and puts before the tokens that `make` gives those that tie the build to it.
fn expand(
    arguments: &Arguments,
    make: impl FnOnce(&Job) -> syn::Result<TokenStream>,
) -> TokenStream {
    let tokens = Job::load(arguments).and_then(|job| {
        let (ties, made) = (job.ties(), make(&job)?);
        Ok(quote!(#ties #made))
    });
    tokens.unwrap_or_else(syn::Error::into_compile_error)
}
