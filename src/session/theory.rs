//! Working on a tree as a whole: `next`, `merge` and `transform`.

use strum::{EnumString, IntoStaticStr, VariantNames};

use super::context::{Context, Sink};
use super::event::{Event, Next};
use super::game::{Ply, Session, notate};
use super::problem::{Feature, Problem, Warning};
use crate::library::{self, Filter, Library};
use crate::model::{NodeId, Symmetry};
use crate::records::Recorded;

/// What `transform` does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Transformation {
    /// From left to right.
    Mirror,
    /// A quarter turn clockwise.
    Rotate,
}

impl<G: Recorded> Session<G> {
    fn check_symmetric(&self) -> Result<(), Problem> {
        if self.game.symmetries().is_empty() {
            return Err(Problem::Lacks(G::KIND, Feature::Theory));
        }
        Ok(())
    }

    pub fn list_next(&mut self, context: &mut Context) -> Result<(), Problem> {
        self.check_symmetric()?;
        for next in self.record.continuations(&self.game) {
            context.sink.send(Event::Next(Box::new(Next {
                mv: notate(&self.game, next.mv, context.notation),
                node: next.node,
                lines: next.lines,
                label: next.label.map(String::from),
                mark: next.mark,
            })));
        }
        Ok(())
    }

    pub fn merge(
        &mut self,
        games: Library,
        filter: &Filter,
        context: &mut Context,
    ) -> Result<(), Problem> {
        self.check_symmetric()?;
        let end = self.record.end();
        let (counts, warnings) = library::merge(&mut self.record, games, filter, context.signals)?;
        // Other people's moves must not prolong a game that is being played.
        if self.is_played() {
            self.keep_end_at(end);
        }
        self.record.tree.count_lines(NodeId::ROOT);
        context.sink.send(Event::Merged(counts));
        for warning in warnings {
            context.sink.send(Warning::File(warning).into());
        }
        Ok(())
    }

    pub fn transform(&mut self, how: Transformation, sink: &mut dyn Sink) -> Result<(), Problem> {
        self.check_symmetric()?;
        let symmetry = match how {
            Transformation::Mirror => Symmetry::MIRROR,
            Transformation::Rotate => Symmetry::ROTATE,
        };
        // A board that can be turned upside down can be turned on its side, too.
        if how == Transformation::Rotate
            && !self.game.symmetries().contains(&symmetry.then(symmetry))
        {
            return Err(Problem::Lacks(G::KIND, Feature::Rotation));
        }
        if !self.record.start.keeps_rules(symmetry) {
            return Err(Problem::OffCentre);
        }
        let config = self.game.config();
        self.record.transform(symmetry);
        self.game = self.record.game_at(self.record.cursor);
        for ply in &mut self.taken_back.plies {
            if let Ply::Move(mv) = ply {
                *mv = self.game.map_move(*mv, symmetry);
            }
        }
        self.forget();
        if self.game.config() != config {
            sink.send(Event::Game(self.saved().settings()));
        }
        Ok(())
    }
}
