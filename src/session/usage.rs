//! The forms of the commands, which `help` and syntax errors quote.

use super::names::CommandName;

impl CommandName {
    pub fn usage(self) -> String {
        match arguments(self) {
            Some((arguments, _)) => format!("{} {arguments}", self.name()),
            None => self.name().into(),
        }
    }

    pub fn example(self) -> &'static str {
        arguments(self).map_or(self.name(), |(_, example)| example)
    }
}

/// A command's arguments, and an example; `None` if it takes none.
fn arguments(command: CommandName) -> Option<(&'static str, &'static str)> {
    use CommandName as C;
    Some(match command {
        C::NewGame => ("<game> [key=value...]", "newgame gomoku opponent=white level=3"),
        C::Move => ("<move>...", "move h2e2"),
        C::Place => ("<row> <col>", "place 7 8"),
        C::Auto => ("[n|all] [limits]", "auto 2 movetime 100"),
        C::Go => ("[limits]", "go depth 8"),
        C::Undo => ("[n|all]", "undo 2"),
        C::Redo => ("[n|all]", "redo"),
        C::Resign => ("[side]", "resign"),
        C::Clocks => ("<ms> <ms>|stop|start|spend <ms>", "clocks 60000 45000"),
        C::Forfeit => ("<side>", "forfeit black"),
        C::Legal => ("[square]", "legal h2"),
        C::Position => ("startpos|fen <text> [moves <move>...]", "position startpos moves h2e2"),
        C::Goto => ("start|end|N|+N|-N|node=ID", "goto 12"),
        C::Tree => ("[node=ID] [depth=N]", "tree node=12 depth=2"),
        C::MoveList => ("[nodes=N]", "movelist nodes=100"),
        C::Try => ("<move>...", "try h9g7 h0g2"),
        C::Variation => ("<move>...", "variation h9g7 h0g2"),
        C::Comment => ("[text]", "comment Red has the initiative"),
        C::Mark => ("!|?|!!|??|!?|?!|none", "mark !?"),
        C::Label => ("<point> [text]", "label h9 a"),
        C::Merge => ("<path> [filter...] [encoding=NAME]", "merge games.pgn result=red-wins"),
        C::Mode => ("play|look|study|open|none", "mode study"),
        C::Transform => ("mirror|rotate", "transform mirror"),
        C::Tag => ("<name> [value]", "tag Event \"Club final\""),
        C::Use => ("<name>", "use second"),
        C::Review => ("[annotate] [limits]", "review annotate"),
        C::Solve => ("[checks|vcf|vct] [annotate] [limits]", "solve vcf"),
        C::Guess => ("<move>", "guess b4e4"),
        C::Perft => ("<depth> [divide]", "perft 4"),
        C::Set => ("<name> <value>", "set threads 2"),
        C::SetOption => ("name <name> value <value>", "setoption name hash value 64"),
        C::Settings => ("[game]", "settings snake"),
        C::Save => ("<file> [format=NAME] [append=on|replace=on]", "save game.pgn"),
        C::Load => ("<file> [key=value...]", "load games.pgn game=2"),
        C::List => {
            ("<path> [filter...] [from=N] [count=N] [encoding=NAME]", "list games.pgn count=20")
        }
        C::Book => ("[filter...]", "book red=许银川 since=2010"),
        C::Find => ("[material] [filter...] [from=N] [count=N]", "find result=black-wins count=20"),
        C::Export => ("<format>", "export native"),
        C::Import => ("<JSON string> [key=value...]", "import \"h8 i9 h9\""),
        C::Expect => (
            "<keyword> [word...] [key=value...] [from <command>]",
            "expect bestmove b4e4 from go mate 1",
        ),
        C::Help => ("[command|game]", "help gomoku"),
        _ => return None,
    })
}
