mod laws;
mod reading;
mod saving;
mod support;
