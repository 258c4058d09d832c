//! The pilots. Each is given a `Position`, which holds no seed.

mod autopilot;
mod depth_first;
mod flood_fill;
mod greedy;
mod obstacles;
mod path;
mod perfect;
mod rescue;
mod route;
#[cfg(test)]
mod tests;

pub use autopilot::Autopilot;
pub use rescue::{PostMortem, Rescue, post_mortem};
