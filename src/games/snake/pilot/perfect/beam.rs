//! A beam search for a short route to the apple that ends with the body on a tour.
//!
//! Each route carries the earliest step at which it may eat, its `meal`, and loops that hold all
//! of the body that will be left by then. A step that the loops cannot take puts the meal off.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::guide::{Estimate, Guide};
use super::network::{Node, Way, ways};
use super::outlook::Outlook;
use super::probe::{Errand, Probe};
use super::relink::{Change, Relinker};
use super::sheet::Sheet;
use super::split::Scene;
use super::tour;
use super::tuning::{ARRIVALS_A_ROUTE, BEAM_CELLS, DETOUR, FINAL_REWARD_SHARE, ROUTE_SWEEPS};
use crate::search::Meter;

/// A route, and the tour that the body lies on at its end.
pub struct Found {
    pub steps: Vec<Node>,
    pub tour: Sheet,
    cost: f32,
}

/// A probe's next step, which has no sheet until it is chosen.
struct Sprout {
    probe: Probe,
    parent: usize,
    way: Way,
    /// Its part of `Beam::changes`, once that has been worked out.
    changes: Option<Range<usize>>,
}

/// Scratch space that lasts from one search to the next.
#[derive(Default)]
pub struct Beam {
    pub relinker: Relinker,
    guide: Guide,
    outlook: Outlook,
    probes: Vec<(Probe, Sheet)>,
    sprouts: Vec<Sprout>,
    ranking: BinaryHeap<Reverse<(i64, usize)>>,
    chosen: Vec<usize>,
    changes: Vec<Change>,
    /// How many of the chosen sprouts end on each cell, and how many each probe has.
    crowds: Vec<u8>,
    heirs: Vec<u8>,
    /// A node, and the entry for the step before it. Entry 0 is the start.
    trails: Vec<(Node, usize)>,
    spare_sheets: Vec<Sheet>,
}

impl Beam {
    pub fn search(&mut self, mut errand: Errand<'_>, meter: &mut Meter<'_>) -> Option<Found> {
        self.begin(&errand, meter);
        let (mut best, mut arrivals) = (None, 0);
        let mut parents = Vec::new();
        for now in 1.. {
            if self.probes.is_empty()
                || arrivals >= ARRIVALS_A_ROUTE * errand.width
                || meter.is_halted()
            {
                break;
            }
            // Copying large sheets takes too long to wait for the meter's own next look.
            if errand.network.area() * errand.width > BEAM_CELLS {
                meter.look();
            }
            self.sprout(&errand, now);
            self.choose(&errand, now, meter);
            std::mem::swap(&mut parents, &mut self.probes);
            for index in 0..self.chosen.len() {
                let (probe, sheet) = self.grow(&errand, now, self.chosen[index], &mut parents);
                arrivals += usize::from(probe.head == errand.apple);
                if probe.head != errand.apple {
                    self.probes.push((probe, sheet));
                } else if let Some(found) = self.finish(&errand, probe, sheet, best.as_ref(), meter)
                {
                    errand.latest = errand.latest.min(now + DETOUR);
                    best = Some(found);
                }
            }
            self.spare_sheets
                .extend(parents.drain(..).map(|(_, sheet)| sheet).filter(Sheet::is_allocated));
        }
        best
    }

    fn begin(&mut self, errand: &Errand<'_>, meter: &mut Meter<'_>) {
        let &Errand { network, sheet, head, .. } = errand;
        let by_wall = (0..network.area()).filter(|&node| network.is_by_wall(node));
        let on_wall_until = by_wall.map(|node| sheet.opens(node)).max().unwrap_or(0);
        let scene = Scene { network, sheet, head, on_wall_until };
        self.guide.survey(scene, errand.streets, (errand.apple, errand.latest), meter);
        let probe = Probe::start(scene, errand.earliest);
        let sheet = self.copy(sheet);
        self.probes.clear();
        self.probes.push((probe, sheet));
        self.trails.clear();
        self.trails.push((head, 0));
        self.crowds.resize(network.area(), 0);
    }

    fn copy(&mut self, sheet: &Sheet) -> Sheet {
        let mut copy = self.spare_sheets.pop().unwrap_or_default();
        copy.copy_from(sheet);
        copy
    }

    /// Ranks every step that each probe could take as step `now`.
    fn sprout(&mut self, errand: &Errand<'_>, now: u32) {
        self.sprouts.clear();
        self.ranking.clear();
        for (parent, (probe, sheet)) in self.probes.iter().enumerate() {
            let Probe { head, on_wall_until, .. } = *probe;
            let scene = Scene { network: errand.network, sheet, head, on_wall_until };
            for way in ways(errand.streets.exits[head]) {
                if let Some(probe) = errand.step(scene, &self.guide, probe, way, now) {
                    self.ranking.push(Reverse((probe.rank(), self.sprouts.len())));
                    self.sprouts.push(Sprout { probe, parent, way, changes: None });
                }
            }
        }
    }

    /// Picks the best sprouts. Relinking costs the most, so it waits until a sprout is in reach.
    fn choose(&mut self, errand: &Errand<'_>, now: u32, meter: &mut Meter<'_>) {
        self.chosen.clear();
        self.changes.clear();
        self.heirs.clear();
        self.heirs.resize(self.probes.len(), 0);
        let mut room = errand.width;
        while let Some(Reverse((rank, index))) = self.ranking.pop() {
            if room == 0 || meter.tick() {
                break;
            }
            let head = self.sprouts[index].probe.head;
            if self.crowds[head] == errand.routes_a_cell
                || self.relink(errand, now, index, meter).is_none()
            {
                continue;
            }
            let Sprout { probe, parent, .. } = self.sprouts[index];
            if probe.rank() > rank {
                self.ranking.push(Reverse((probe.rank(), index)));
                continue;
            }
            if head != errand.apple {
                self.crowds[head] += 1;
                room -= 1;
            }
            self.heirs[parent] += 1;
            self.chosen.push(index);
        }
    }

    /// Works out how the loops take a sprout's step, and puts its meal off if they need that.
    fn relink(
        &mut self,
        errand: &Errand<'_>,
        now: u32,
        index: usize,
        meter: &mut Meter<'_>,
    ) -> Option<()> {
        let sprout = &mut self.sprouts[index];
        if sprout.changes.is_some() {
            return Some(());
        }
        let (parent, sheet) = &self.probes[sprout.parent];
        let (first, meal) = (self.changes.len(), &mut sprout.probe.estimate.meal);
        // A link that the tail will have passed by the meal need not be on the tour.
        if sheet.opens(parent.head) >= *meal {
            let latest = if sprout.probe.head == errand.apple { now } else { errand.latest };
            let (board, link) = ((errand.network, sheet), (parent.head, sprout.way));
            let later =
                self.relinker.link(board, link, *meal..=latest, &mut self.changes, meter)?;
            *meal = errand.network.in_step(later, *meal);
        }
        sprout.changes = Some(first..self.changes.len());
        (*meal <= errand.latest).then_some(())
    }

    /// Gives a chosen sprout its sheet. A parent's last heir takes the parent's own.
    fn grow(
        &mut self,
        errand: &Errand<'_>,
        now: u32,
        index: usize,
        parents: &mut [(Probe, Sheet)],
    ) -> (Probe, Sheet) {
        let Sprout { mut probe, parent, .. } = self.sprouts[index];
        self.crowds[probe.head] = 0;
        self.heirs[parent] -= 1;
        let inherited = &mut parents[parent].1;
        let mut sheet =
            if self.heirs[parent] == 0 { std::mem::take(inherited) } else { self.copy(inherited) };
        for &(node, way) in &self.changes[self.sprouts[index].changes.clone().unwrap_or_default()] {
            sheet.toggle(errand.network, node, way);
        }
        sheet.set_opens(probe.head, now + errand.length);
        self.trails.push((probe.head, probe.trail));
        probe.trail = self.trails.len() - 1;
        (probe, sheet)
    }

    /// A route that has reached the apple, if it beats the `best` and its loops make a tour.
    fn finish(
        &mut self,
        errand: &Errand<'_>,
        probe: Probe,
        mut sheet: Sheet,
        best: Option<&Found>,
        meter: &mut Meter<'_>,
    ) -> Option<Found> {
        let Probe { head, on_wall_until, estimate: Estimate { meal, .. }, .. } = probe;
        let network = errand.network;
        let free = (network.size as u32).saturating_sub(errand.length + 1);
        let scene = Scene { network, sheet: &sheet, head, on_wall_until };
        let outlook = self.outlook.mean_steps(scene, errand.streets, (meal, free), meter);
        let cost = meal as f32 + outlook + probe.wrong_way_cost - FINAL_REWARD_SHARE * probe.reward;
        let wanted = !meter.is_halted() && best.is_none_or(|best| cost < best.cost);
        if !(wanted
            && tour::join((network, &mut sheet), meal, ROUTE_SWEEPS, &mut self.relinker, meter))
        {
            self.spare_sheets.push(sheet);
            return None;
        }
        let entries = std::iter::successors(Some(probe.trail), |&entry| Some(self.trails[entry].1));
        let mut steps: Vec<Node> =
            entries.take(meal as usize).map(|entry| self.trails[entry].0).collect();
        steps.reverse();
        Some(Found { steps, tour: sheet, cost })
    }
}
