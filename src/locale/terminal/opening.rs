//! Gomoku's opening rules, as the full screen asks for their decisions and both clients list them.

use crate::games::AnyMove;
use crate::games::gomoku::rules::stage::Extension;
use crate::games::gomoku::{Move, Opening, OpeningStep, OpeningView};
use crate::locale::games::gomoku_opening;
use crate::locale::shared::Phrases;
use crate::locale::words::say;
use crate::model::GameKind;
use crate::session::NotatedMove;

/// The most that one key can declare.
const HIGHEST_DIGIT: u8 = 9;

impl Phrases {
    /// A move as a list of moves has it.
    pub fn listed(self, notated: &NotatedMove) -> String {
        let text = notated.to_string();
        let AnyMove::Gomoku(mv) = notated.mv else { return text };
        let point = text.trim_start_matches(mv.prefix());
        match mv {
            Move::Stone(_) | Move::Foul(_) => text,
            Move::Pass | Move::Swap => self.translated("move", &mv.to_string()),
            Move::Extend => say!(self.0, "adds more", "加摆"),
            Move::Stay => say!(self.0, "no swap", "不换"),
            Move::Declare(1) => say!(self.0, "1 offer", "1打"),
            Move::Declare(count) => say!(self.0, "{count} offers", "{count}打"),
            Move::Offer(_) => say!(self.0, "offer {point}", "打{point}"),
            Move::Pick(_) => say!(self.0, "pick {point}", "留{point}"),
        }
    }

    /// What the player of `side` has done, if the move is no plain stone.
    pub(super) fn decided(self, side: &str, notated: &NotatedMove) -> Option<String> {
        let AnyMove::Gomoku(mv) = notated.mv else { return None };
        let text = notated.to_string();
        let point = text.trim_start_matches(mv.prefix());
        Some(match mv {
            Move::Stone(_) | Move::Foul(_) => return None,
            Move::Pass => say!(self.0, "{side} passes.", "{side}停一手。"),
            Move::Swap => say!(
                self.0,
                "{side} swaps: the players change colours.",
                "{side}选择交换，双方互换黑白。"
            ),
            Move::Stay => say!(self.0, "{side} does not swap.", "{side}不交换。"),
            Move::Extend => say!(
                self.0,
                "{side} puts off the choice, and places more.",
                "{side}暂不选择，继续摆子。"
            ),
            Move::Declare(count) => say!(
                self.0,
                "{side} sets the number of offers at {count}.",
                "{side}声明第五手 {count} 打。"
            ),
            Move::Offer(_) => say!(self.0, "{side} offers {point}.", "{side}给出打点 {point}。"),
            Move::Pick(_) => say!(self.0, "{side} picks {point}.", "{side}留下 {point}。"),
        })
    }

    /// What the player who acts is to do, and by which keys; `None` once play is free.
    pub fn next_decision(self, view: &OpeningView) -> Option<String> {
        let own = self.side(GameKind::Gomoku, view.acting_side());
        let other = self.side(GameKind::Gomoku, !view.acting_side());
        let step = view.step.as_ref()?;
        Some(match step {
            OpeningStep::Stone { .. } => {
                let step = gomoku_opening::step(step, &view.rules, self.0);
                say!(self.0, "{own} is to {step}.", "请{own}{step}。")
            }
            OpeningStep::Choose { extension, declared } => {
                let third = match extension {
                    None => String::new(),
                    Some(Extension::TwoStones) => {
                        say!(self.0, "; 3 adds two stones", "，3 再摆两子让对方选")
                    }
                    Some(Extension::Offers(count)) => {
                        say!(
                            self.0,
                            "; 3 offers {count} fifth moves",
                            "，3 执黑给出 {count} 个打点"
                        )
                    }
                };
                let declared = match declared {
                    Some(count) => {
                        say!(self.0, " Black will offer {count}.", "第五手 {count} 打。")
                    }
                    None => String::new(),
                };
                say!(
                    self.0,
                    "Choose a colour: 1 swaps to {other}; 2 stays {own}{third}.{declared}",
                    "请选择：1 交换，改执{other}；2 不换，仍执{own}{third}。{declared}",
                )
            }
            OpeningStep::Declare { most } => {
                let most = HIGHEST_DIGIT.min(*most);
                say!(
                    self.0,
                    "How many fifth moves is Black to offer? Press 1 to {most}.",
                    "第五手几打？请按 1 到 {most}。",
                )
            }
            OpeningStep::Offer { count, offers } => {
                let number = offers.len() + 1;
                say!(
                    self.0,
                    "Offer a point for Black's fifth move ({number} of {count}).",
                    "请给出第五手的第 {number} 个打点（共 {count} 个）。",
                )
            }
            OpeningStep::Pick { .. } => say!(
                self.0,
                "Pick the point marked + that becomes Black's fifth move.",
                "请从标有 + 的打点中留下一个，作为黑棋的第五手。",
            ),
        })
    }

    /// Whose turn it is, while an opening rule has a say.
    pub fn to_act(self, view: &OpeningView) -> Option<String> {
        let side = self.side(GameKind::Gomoku, view.acting_side());
        Some(match view.step.as_ref()? {
            OpeningStep::Stone { .. } => say!(self.0, "{side} to place", "{side}摆子"),
            OpeningStep::Choose { .. } | OpeningStep::Declare { .. } => {
                say!(self.0, "{side} to decide", "{side}选择")
            }
            OpeningStep::Offer { .. } => say!(self.0, "{side} to offer", "{side}打点"),
            OpeningStep::Pick { .. } => say!(self.0, "{side} to pick", "{side}选点"),
        })
    }

    pub fn about_opening(self, opening: Opening) -> String {
        let locale = self.0;
        match opening {
            Opening::None => {
                say!(locale, "Black opens anywhere, and nobody swaps", "自由开局，不交换")
            }
            Opening::Pro => say!(
                locale,
                "Black's second stone is outside the central 5x5",
                "黑棋第二子须在中央 5x5 之外"
            ),
            Opening::LongPro => say!(
                locale,
                "Black's second stone is outside the central 7x7",
                "黑棋第二子须在中央 7x7 之外"
            ),
            Opening::Swap1 => say!(
                locale,
                "After one stone, the other player may swap",
                "第一手之后，对方可以交换"
            ),
            Opening::Swap => say!(
                locale,
                "One places three stones; the other picks a colour",
                "一方摆三子，另一方选黑白"
            ),
            Opening::Swap2 => say!(
                locale,
                "As swap, or add two stones and let the other pick",
                "摆三子后，对方可选黑白，或再摆两子"
            ),
            Opening::Rif => {
                say!(locale, "Three stones, a swap, and two fifth moves", "三手交换，五手两打")
            }
            Opening::Yamaguchi => say!(
                locale,
                "As RIF; the opener says how many fifth moves",
                "三手交换，开局方声明五手几打"
            ),
            Opening::Soosorv8 => say!(
                locale,
                "Two chances to swap, and up to eight fifth moves",
                "两次交换机会，五手最多八打"
            ),
            Opening::Taraguchi10 => say!(
                locale,
                "A swap after each stone, or ten fifth moves",
                "每手之后都可交换，或五手十打"
            ),
        }
    }
}
