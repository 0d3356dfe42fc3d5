//! A binary that is cut short or damaged gets an error with a place, and never a panic.

use chiaro_spirv_reader::{Error, Options};

fn read(bytes: &[u8]) -> Result<(), Error> {
    chiaro_spirv_reader::read(bytes, &Options::default())
        .map(|parsed| parsed.module.verify().unwrap())
}

#[track_caller]
fn assert_has_word(error: &Error) {
    let notes = error.diagnostic.notes();
    assert!(notes.iter().any(|note| note.starts_with("at word ")), "{error:?}");
    assert!(!error.diagnostic.message().contains("invalid IR"), "{error:?}");
}

#[test]
fn every_truncation_is_refused_at_a_word() {
    let cases = crate::cases::all();
    let whole = crate::binary(&cases.iter().find(|case| case.0 == "textures").unwrap().1);
    (0..whole.len()).for_each(|length| assert_has_word(&read(&whole[..length]).unwrap_err()));
}

#[test]
fn a_changed_word_gives_a_valid_module_or_an_error_at_a_word() {
    let (mut random, mut refused) = (fastrand::Rng::with_seed(18), 0);
    for (_, text) in crate::cases::all() {
        let whole = crate::binary(&text);
        for _ in 0..300 {
            let mut bytes = whole.clone();
            let words = bytes.as_chunks_mut::<4>().0;
            let (at, other) = (random.usize(..words.len()), random.usize(..words.len()));
            words[at] = match random.u8(..3) {
                0 => words[other],
                1 => random.u32(..40).to_le_bytes(),
                _ => (u32::from_le_bytes(words[at]) ^ 1 << random.u8(..32)).to_le_bytes(),
            };
            refused += read(&bytes).inspect_err(assert_has_word).map_or(1, |()| 0);
        }
    }
    assert!(refused > 1000);
}

#[test]
fn what_is_no_binary_says_so() {
    let message = |bytes: &[u8]| read(bytes).unwrap_err().diagnostic.message().to_owned();
    assert_eq!(
        message(b"; SPIR-V\nOpCapability Shader"),
        "this is no SPIR-V binary, as it lacks the magic number"
    );
    let header = |version: u32, bound: u32| {
        [0x0723_0203, version, 0, bound, 0].map(u32::to_le_bytes).concat()
    };
    assert_eq!(message(&header(0x0001_0700, 9)), "Chiaro does not take SPIR-V 1.7");
    assert_eq!(message(&header(0x0001_0000, 9)), "invalid SPIR-V: there is no entry point");
    assert!(message(&header(0x0001_0000, u32::MAX)).contains("the limit is 4194303"));
}

const WITH_LINES: &str = r#"
%file = OpString "shade.comp"
SOURCE
Main
OpLine %file 2 0
%x = OpIsFinite %bool %f32_1
OpReturn
OpFunctionEnd"#;

#[test]
fn an_error_shows_the_line_that_the_binary_names() {
    let error =
        crate::read_with(&WITH_LINES.replace("SOURCE", ""), &Options::default()).unwrap_err();
    assert!(
        error.diagnostic.notes()[0].ends_with("in `OpIsFinite`, which comes from shade.comp:2")
    );

    let text = r#"OpSource 2 450 %file "void main() {\n  finite"
        OpSourceContinued "(1.0)\n}""#;
    let error =
        crate::read_with(&WITH_LINES.replace("SOURCE", text), &Options::default()).unwrap_err();
    let source = error.source.unwrap();
    assert_eq!(
        (source.name(), &source.text()[error.diagnostic.span().range()]),
        ("shade.comp", "finite(1.0)")
    );
}

#[test]
fn the_lines_of_debug_info_count_too() {
    let text = r#"
        %info = OpExtInstImport "NonSemantic.Shader.DebugInfo.100"
        %file = OpString "shade.slang"
        %text = OpString "first\nsecond"
        Main
        %source = OpExtInst %void %info 35 %file %text
        %line = OpExtInst %void %info 103 %source %u32_2 %u32_2 %u32_0 %u32_0
        Put 3 %u32_7
        OpReturn
        OpFunctionEnd"#;
    let parsed = crate::read(text);
    let store =
        parsed.module.values().find(|it| matches!(it.1, chiaro_ir::Op::Store { .. })).unwrap().0;
    assert_eq!(&parsed.source.unwrap().text()[parsed.module.span(store).range()], "second");
}
