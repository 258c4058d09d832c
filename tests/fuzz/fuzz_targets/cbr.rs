//! CCBridge's records.

#![no_main]

libfuzzer_sys::fuzz_target!(|nodes: &[u8]| boardline_fuzz::check_file(
    &boardline_fuzz::cbr_header(),
    nodes
));
