//! A game's settings.

use crate::locale::shared::Entry;

#[rustfmt::skip]
pub const ENTRIES: &[Entry] = &[
    ("game-heading", "Game", "对局"),
    ("new-game", "New game…", "新对局…"),
    ("new-game-of", "New game of {game}", "{game}：新对局"),
    ("more-settings", "More settings", "更多设置"),
    ("switch-sides", "Switch sides", "交换先后"),
    ("play-engine", "Play the engine", "与引擎对弈"),
    ("neither", "Neither side", "不参与"),
    ("time-control", "{base} + {increment} s", "{base}，每步加 {increment} 秒"),
    ("minutes", "{minutes} min", "{minutes} 分钟"),
    ("seconds", "{seconds} s", "{seconds} 秒"),
    ("other-clock", "Another…", "自定…"),
    ("clock.minutes", "Minutes each", "每方分钟数"),
    ("clock.seconds", "And seconds", "另加秒数"),
    ("clock.increment", "Increment (s)", "每步加秒"),
    ("free-set-up", "Free set-up", "自由摆棋"),
    ("level.1", "1 · beginner", "1 · 入门"),
    ("level.10", "10 · strongest", "10 · 最强"),
    ("opening.pro", "Black starts in the centre, and its second stone goes outside the central 5×5.", "黑方第一手下在天元，第三手须下在中心 5×5 之外。"),
    ("opening.longpro", "Black starts in the centre, and its second stone goes outside the central 7×7.", "黑方第一手下在天元，第三手须下在中心 7×7 之外。"),
    ("opening.swap1", "One player places a stone, and the other chooses a colour.", "一方下第一手，另一方选择执黑或执白。"),
    ("opening.swap", "One player places three stones, and the other chooses a colour.", "一方摆前三手，另一方选择执黑或执白。"),
    ("opening.swap2", "One player places three stones. The other chooses a colour, or places two more and hands the choice back.", "一方摆前三手；另一方选色，或再摆两子，把选择权交还对方。"),
    ("opening.rif", "After three stones the second player may swap. Black offers two fifth moves, and White picks one.", "前三手之后对方可以交换；黑方第五手打两个点，由白方选定一个。"),
    ("opening.yamaguchi", "One player places three stones and names a number; the other may swap. Black offers that many fifth moves, and White picks one.", "一方摆前三手并报出打点数，对方可以交换；黑方第五手按此数打点，由白方选定一个。"),
    ("opening.soosorv8", "After three stones the second player may swap. White plays the fourth and names up to 8 offers; Black may swap, then offers that many fifth moves.", "前三手之后对方可以交换；白方下第四手并报出打点数（至多 8），对方可再交换，然后黑方按此数打点。"),
    ("opening.taraguchi10", "After each of the first five stones the other player may swap. Black may instead offer ten fifth moves.", "前五手每下一手，对方都可以交换；黑方也可以不换，改为第五手打十个点。"),
];
