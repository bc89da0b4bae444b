#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    rulepress_fuzz::with_packet(text, rulepress::fuzzing::site)
});
