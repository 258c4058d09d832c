//! RenLib's libraries.

#![no_main]

libfuzzer_sys::fuzz_target!(|nodes: &[u8]| boardline_fuzz::check_file(
    &boardline_fuzz::padded(b"\xffRenLib\xff", 20),
    nodes
));
