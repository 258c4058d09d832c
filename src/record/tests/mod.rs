mod collections;
mod editors;
mod laws;
mod ordinary;
mod reading;
mod saving;
mod support;
