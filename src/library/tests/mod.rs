mod collections;
mod saving;
mod support;
