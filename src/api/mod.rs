//! What a Rust program can use of the games, besides the protocol.
