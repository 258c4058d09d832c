//! Programs that use the engine as any other client would. They know the protocol and no rules.

#[cfg(feature = "arena")]
pub mod arena;
#[cfg(feature = "clients")]
pub mod prompt;
#[cfg(feature = "clients")]
pub mod tui;
#[cfg(feature = "clients")]
pub mod web;
