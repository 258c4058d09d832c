//! One route of the beam, and how each step changes its prospects.

use super::guide::{Estimate, Guide};
use super::network::{Network, Node, Streets, Way};
use super::sheet::{OBSTACLE, Sheet};
use super::split::{AHEAD, LEFT, RIGHT, Scene};
use super::tuning::{
    BODY_REWARD, DISTANCE_COST, LANES_FROM_LENGTH, MOST_STRAYING, STRAYING_COST, WALL_REWARD,
    WRONG_WAY_COST, WRONG_WAY_SHARE,
};

/// What to search for, and how hard.
pub struct Errand<'a> {
    pub network: &'a Network,
    pub streets: &'a Streets,
    pub sheet: &'a Sheet,
    pub head: Node,
    pub apple: Node,
    pub length: u32,
    /// The first and last steps on which the apple may be eaten.
    pub earliest: u32,
    pub latest: u32,
    pub width: usize,
    pub routes_a_cell: u8,
}

/// A route so far.
#[derive(Clone, Copy)]
pub struct Probe {
    pub head: Node,
    pub estimate: Estimate,
    pub on_wall_until: u32,
    pub reward: f32,
    pub wrong_way_cost: f32,
    /// Steps in a row that the guide advised against.
    straying: u8,
    straying_cost: u32,
    /// Its last step in `Beam::trails`.
    pub trail: usize,
}

impl Probe {
    pub fn start(scene: Scene<'_>, earliest: u32) -> Self {
        Self {
            head: scene.head,
            estimate: Estimate { meal: earliest, steps: 0 },
            on_wall_until: scene.on_wall_until,
            reward: 0.0,
            wrong_way_cost: 0.0,
            straying: 0,
            straying_cost: 0,
            trail: 0,
        }
    }

    /// A whole number that sorts as the probe's cost does: the least is the best.
    pub fn rank(&self) -> i64 {
        const STEP: f32 = 1024.0;
        let Estimate { meal, steps } = self.estimate;
        let style = DISTANCE_COST * steps as f32 + self.wrong_way_cost - self.reward;
        i64::from(meal + self.straying_cost) * STEP as i64 + (style * STEP) as i64
    }
}

impl Errand<'_> {
    /// The probe after taking `way` as step `now`, unless that is fatal or leads to no meal in time.
    pub fn step(
        &self,
        scene: Scene<'_>,
        guide: &Guide,
        from: &Probe,
        way: Way,
        now: u32,
    ) -> Option<Probe> {
        let network = self.network;
        let head = network.next(from.head, way);
        let eats = head == self.apple;
        if scene.sheet.opens(head) + network.tail_gap.max(u32::from(eats)) > now {
            return None;
        }
        let advised = guide.estimate(network, head, now, from.estimate.meal);
        let mut probe = self.aim(scene, from, (way, now), advised)?;
        if probe.estimate.meal > if eats { now } else { self.latest } {
            return None;
        }
        if network.is_by_wall(head) {
            probe.on_wall_until = now + self.length;
        }
        if network.lanes.exits[from.head] & way.bit() == 0 {
            let full_at = (WRONG_WAY_SHARE * network.size as f32).min(LANES_FROM_LENGTH as f32);
            probe.wrong_way_cost += WRONG_WAY_COST * (self.length as f32 / full_at).min(1.0);
        }
        // Touching keeps the free cells together, if this part of the body is still there to do so.
        if now + self.length >= probe.estimate.meal {
            for side in [LEFT, AHEAD, RIGHT] {
                probe.reward += match scene.sheet.opens(network.around(head, way, side)) {
                    OBSTACLE.. => WALL_REWARD,
                    opens => BODY_REWARD * opens.saturating_sub(now) as f32 / self.length as f32,
                };
            }
        }
        Some(probe)
    }

    /// Moves the probe's head, and estimates its meal anew.
    fn aim(
        &self,
        scene: Scene<'_>,
        from: &Probe,
        (way, now): (Way, u32),
        advised: Option<Estimate>,
    ) -> Option<Probe> {
        let head = self.network.next(from.head, way);
        let before = from.estimate;
        // A step in the wrong direction costs two, and anything more comes of a cut ahead.
        if advised.is_none_or(|advised| advised.meal > before.meal + 2)
            && now > 1
            && from.straying < MOST_STRAYING
        {
            let meal = before.meal.max(now + self.network.distance(head, self.apple));
            if scene.uncut(head, way, meal) == meal {
                let doubt = advised.map_or(u32::MAX, |advised| advised.meal.saturating_sub(meal));
                return Some(Probe {
                    head,
                    estimate: Estimate { meal, steps: before.steps + 1 },
                    straying: from.straying + 1,
                    straying_cost: doubt.min(STRAYING_COST),
                    ..*from
                });
            }
        }
        let mut estimate = advised?;
        estimate.meal = self.network.in_step(scene.uncut(head, way, estimate.meal), estimate.meal);
        Some(Probe { head, estimate, straying: 0, straying_cost: 0, ..*from })
    }
}
