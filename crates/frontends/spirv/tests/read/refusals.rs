//! What the IR cannot say, and what SPIR-V does not allow, is refused by name.

/// Each part of the file starts with a line `; refuses: MESSAGE`. Its `Main` needs no end.
#[test]
fn each_refusal_names_its_cause() {
    for case in include_str!("refusals.spvasm").split("; refuses: ").skip(1) {
        let (expected, text) = case.split_once('\n').unwrap();
        let error =
            crate::read_with(&format!("{text}\nOpReturn\nOpFunctionEnd"), &Default::default());
        let message = error.map(|parsed| parsed.module.to_string()).expect_err(expected).diagnostic;
        assert_eq!(
            message.message().trim_start_matches("Chiaro does not take "),
            expected.trim_end()
        );
    }
}
