//! The facts of the rules that the page shows, as a module, so that it needs no copy of them.

use batalha_protocol::battle::BattleOptions;
use batalha_protocol::tournament::Format;
use batalha_rules::battle::{ENDLESS_SWITCHES, ENDLESS_SWITCHES_WARNING};
use batalha_rules::glori::board;
use serde_json::json;

pub const PATH: &str = "games/rules.js";

/// `games/rules.d.ts` describes it.
pub fn module() -> String {
    let squares = board::START..=board::FINISH;
    let rules = json!({
        "endlessSwitches": ENDLESS_SWITCHES,
        "manySwitches": ENDLESS_SWITCHES_WARNING,
        "usualSwitchLimit": BattleOptions::USUAL_SWITCH_LIMIT,
        "leadsTo": squares.map(|square| board::leads_to(square).map_or(0, |(to, _)| to)).collect::<Vec<_>>(),
        "figures": { "swiss": Format::Swiss.figures(), "round_robin": Format::RoundRobin.figures(), "knockout": [] },
    });
    format!("export const RULES = {rules};\n")
}
