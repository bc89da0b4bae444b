#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| rulepress_site::fuzzing::random_table(text));
