//! Up to each limit a binary is read on a small stack, and past it the error names the limit.

use std::fmt::Write;

use chiaro_spirv_reader::Options;

/// The promise is 1 MiB. An unoptimised build has far larger frames.
const STACK: usize = if cfg!(debug_assertions) { 4 << 20 } else { 1 << 20 };

/// The message, if the text is refused.
fn on_small_stack(text: String) -> Option<String> {
    let binary = crate::binary(&text);
    let read = move || chiaro_spirv_reader::read(&binary, &Options::default()).err();
    let error = std::thread::Builder::new().stack_size(STACK).spawn(read).unwrap().join().unwrap();
    error.map(|error| error.diagnostic.message().to_owned())
}

/// Constructs inside each other. In both texts, `N` stands for the depth.
fn nested(depth: usize, open: &str, close: &str) -> String {
    let at = |text: &str, depth: usize| text.replace('N', &depth.to_string()) + "\n";
    let opens: String = (0..depth).map(|depth| at(open, depth)).collect();
    let closes: String = (0..depth).rev().map(|depth| at(close, depth)).collect();
    format!(
        "Main\n%x = Get 1\n%c = OpIEqual %bool %x %u32_1\n{opens}Put 2 %x\n{closes}OpReturn\nOpFunctionEnd"
    )
}

#[test]
fn control_flow_nests_800_deep() {
    let shapes = [
        (
            "OpSelectionMerge %mN 0\nOpBranchConditional %c %tN %mN\n%tN = OpLabel",
            "OpBranch %mN\n%mN = OpLabel",
        ),
        (
            "OpSelectionMerge %mN 0\nOpSwitch %x %mN 1 %tN\n%tN = OpLabel",
            "OpBranch %mN\n%mN = OpLabel",
        ),
        (
            "OpBranch %hN\n%hN = OpLabel\nOpLoopMerge %mN %kN 0\nOpBranch %tN\n%tN = OpLabel",
            "OpBranch %kN\n%kN = OpLabel\nOpBranchConditional %c %mN %hN\n%mN = OpLabel",
        ),
    ];
    for (open, close) in shapes {
        assert_eq!(on_small_stack(nested(800, open, close)), None);
        let message = on_small_stack(nested(801, open, close)).unwrap();
        assert_eq!(message, "Chiaro does not take control flow that nests over 800 deep");
    }
}

/// A buffer of structs that each hold the one below `count` times, with a row-major matrix at the bottom.
/// It is copied whole.
fn nested_structs(depth: usize, count: usize) -> String {
    let mut text = "%s0 = OpTypeStruct %m2x2\nOpMemberDecorate %s0 0 RowMajor\n".to_owned();
    for level in 1..=depth {
        writeln!(text, "%s{level} = OpTypeStruct{}", format!(" %s{}", level - 1).repeat(count))
            .unwrap();
    }
    text + &format!(
        "OpDecorate %big DescriptorSet 0\nOpDecorate %big Binding 1
        %big = OpVariable %ptr_StorageBuffer_s{depth} StorageBuffer
        Main\n%x = OpLoad %s{depth} %big\nOpStore %big %x\nOpReturn\nOpFunctionEnd"
    )
}

#[test]
fn types_nest_as_deep_as_they_may_in_the_ir() {
    assert_eq!(on_small_stack(nested_structs(250, 1)), None);
    assert!(on_small_stack(nested_structs(256, 1)).unwrap().contains("nest over 255 deep"));
}

#[test]
fn a_huge_value_is_copied_by_few_instructions_or_refused() {
    assert!(crate::read(&nested_structs(17, 2)).module.value_count() < 2000);
    assert!(on_small_stack(nested_structs(19, 2)).unwrap().contains("a value of over 4 MiB"));
    assert!(on_small_stack(nested_structs(60, 2)).unwrap().contains("4 GiB or more"));
}

#[test]
fn a_shared_operand_does_not_make_an_override_explode() {
    let mut text = "OpDecorate %k0 SpecId 0\n%k0 = OpSpecConstant %u32 1\n".to_owned();
    (1..60).for_each(|at| {
        writeln!(text, "%k{at} = OpSpecConstantOp %u32 IAdd %k{0} %k{0}", at - 1).unwrap()
    });
    let message = on_small_stack(text + "Main\nPut 0 %k59\nOpReturn\nOpFunctionEnd").unwrap();
    assert!(message.contains("takes over 1000 operations"), "{message}");
}

#[test]
fn a_long_chain_of_calls_takes_no_stack() {
    let function = |at: usize, body: &str| {
        format!(
            "%g{at} = OpFunction %void 0 %fn\n%l{at} = OpLabel\n{body}\nOpReturn\nOpFunctionEnd\n"
        )
    };
    let call = |at: usize| format!("%r{at} = OpFunctionCall %void %g{at}");
    let chain: String = (0..5000).map(|at| function(at, &call(at + 1))).collect();
    let text = format!(
        "Main\n{}\nOpReturn\nOpFunctionEnd\n{chain}{}",
        call(0),
        function(5000, "Put 0 %u32_9")
    );
    assert_eq!(on_small_stack(text), None);
}
