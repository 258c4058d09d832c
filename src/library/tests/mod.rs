mod collections;
mod saving;
