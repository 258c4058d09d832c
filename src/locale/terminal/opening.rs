//! Gomoku's opening rules, as the full screen asks for their decisions and both clients list them.

use crate::games::gomoku::rules::stage::{Extension, OpeningViolation};
use crate::games::gomoku::text::notation::point_name;
use crate::games::gomoku::{Move, Opening, OpeningStep, OpeningView, Rules, TextError};
use crate::games::{AnyMove, GameError};
use crate::locale::games::gomoku_opening;
use crate::locale::shared::Phrases;
use crate::locale::words::{Language, one_of, say};
use crate::model::GameKind;
use crate::session::{NotatedMove, Problem};

/// The most that one key can declare.
const HIGHEST_DIGIT: u8 = 9;

/// The step that was due, if a move was refused for being another.
fn due_step(problem: &Problem) -> Option<(&OpeningStep, &Rules)> {
    match problem.game_error()? {
        GameError::Gomoku(TextError::Opening {
            violation: OpeningViolation::Undue(step),
            rules,
            ..
        }) => Some((step, rules)),
        _ => None,
    }
}

impl Phrases {
    /// The full screen's refusal of a move, when a decision is due.
    pub fn decide_first(self, problem: &Problem) -> Option<String> {
        Some(match due_step(problem)?.0 {
            OpeningStep::Stone { .. } => return None,
            OpeningStep::Choose { .. } => say!(
                self.0,
                "Choose a colour first: 1 swaps; 2 stays.",
                "请先选择黑白：1 交换，2 不换。"
            ),
            OpeningStep::Declare { most } => say!(
                self.0,
                "Say first how many fifth moves Black is to offer: 1 to {most}.",
                "请先声明第五手几打：1 到 {most}。"
            ),
            OpeningStep::Offer { .. } => {
                say!(self.0, "Offer a point for the fifth move first.", "请先给出第五手的打点。")
            }
            OpeningStep::Pick { .. } => {
                say!(self.0, "Pick a point marked + first.", "请先从标有 + 的打点中留下一个。")
            }
        })
    }

    /// The prompt's refusal of a move, when an opening rule asks for another.
    pub fn type_first(self, problem: &Problem) -> Option<String> {
        let (step, rules) = due_step(problem)?;
        let step = self.step_to_type(step, rules);
        Some(say!(self.0, "now you must {step}", "现在应当{step}"))
    }

    /// Who is to type what at the prompt; `None` once play is free.
    pub(super) fn decision_to_type(self, view: &OpeningView) -> Option<String> {
        let step = self.step_to_type(view.step.as_ref()?, &view.rules);
        Some(gomoku_opening::who_must(view, &step, self.0))
    }

    /// It starts with a verb.
    fn step_to_type(self, step: &OpeningStep, rules: &Rules) -> String {
        match step {
            OpeningStep::Choose { extension, declared } if self.0.language == Language::Chinese => {
                let declared = declared.map(|count| format!("（第五手 {count} 打）"));
                let third = match extension {
                    None => String::new(),
                    Some(Extension::TwoStones) => "，或输入“加摆”再摆两子让对方选".into(),
                    Some(Extension::Offers(count)) => {
                        format!("，或输入“加摆”执黑并给出 {count} 个打点")
                    }
                };
                format!("选择黑白{}：输入“交换”或“不换”{third}", declared.unwrap_or_default())
            }
            OpeningStep::Stone { .. } | OpeningStep::Choose { .. } => {
                gomoku_opening::step(step, rules, self.0)
            }
            OpeningStep::Declare { most } => say!(
                self.0,
                "say how many fifth moves Black will offer: type 1 to {most}",
                "声明第五手的打点数：输入 1 到 {most}"
            ),
            OpeningStep::Offer { count, offers } => {
                let number = offers.len() + 1;
                say!(
                    self.0,
                    "offer a fifth move ({number} of {count}): type its point",
                    "给出第五手的第 {number} 个打点（共 {count} 个）：输入落点"
                )
            }
            OpeningStep::Pick { offers } => {
                let points: Vec<String> =
                    offers.iter().map(|&offer| point_name(offer, rules, self.0.notation)).collect();
                let points = one_of(&points, self.0);
                say!(
                    self.0,
                    "pick Black's fifth move: type {points}",
                    "选定黑棋的第五手：输入 {points}"
                )
            }
        }
    }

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
            OpeningStep::Declare { most } if *most > HIGHEST_DIGIT => say!(
                self.0,
                "How many fifth moves is Black to offer? Type the number, and Enter.",
                "第五手几打？请输入数字，再按回车。",
            ),
            OpeningStep::Declare { most } => {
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
