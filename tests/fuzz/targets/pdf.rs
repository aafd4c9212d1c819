#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| asp_mcp_inspector::internal::fuzzing::pdf(data));
