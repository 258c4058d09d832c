//! `boardline match`, with boardline and with faulty mocks as its engines.
#![cfg(feature = "arena")]

#[cfg(unix)]
mod faults;
mod folder;
mod matches;
mod mock;
mod openings;
mod snake;
#[cfg(unix)]
mod swap2;
