#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let ours = asp_mcp_inspector::internal::fuzzing::gzip(data);
    // miniz_oxide also takes a few codes that zlib refuses, so try a finding with zlib first.
    // A stream that starts like a zlib header is read as one.
    if data.first().is_some_and(|first| first & 0x0f != 8)
        && let Ok(theirs) = miniz_oxide::inflate::decompress_to_vec_with_limit(data, 1 << 15)
    {
        assert_eq!(ours, Some(theirs));
    }
});
