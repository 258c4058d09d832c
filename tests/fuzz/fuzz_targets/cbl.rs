//! CCBridge's libraries: the capacity and the first entry are the input's first bytes.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((index, nodes)) = bytes.split_first_chunk::<20>() else { return };
    let mut library = boardline_fuzz::padded(b"CCBridgeLibrary", 66_624 + 276);
    library[60..64].copy_from_slice(&index[..4]);
    library[66_624..][..16].copy_from_slice(&index[4..]);
    library.extend(boardline_fuzz::cbr_header());
    boardline_fuzz::check_file(&library, nodes);
});
