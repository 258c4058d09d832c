mod collections;
mod laws;
mod ordinary;
mod reading;
mod saving;
mod support;
