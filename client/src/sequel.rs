//! What a player can do once a match has ended.

use batalha_protocol::{EndReason, Options};
use serde_json::{Value, json};

use crate::party::Party;
use crate::text::{Lang, Text};

/// The limit offered after a draw: enough to dodge, too little to run for ever.
const SUGGESTED_SWITCH_LIMIT: u8 = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sequel {
    History,
    Rematch,
    NewOpponent,
    WithSwitchLimit,
}

impl Sequel {
    /// The choices after the party's match. They keep their numbers while they are on screen.
    pub fn offered(party: &Party) -> Vec<Sequel> {
        let reason = party.view().and_then(|view| view.ending()).map(|ending| ending.reason);
        let mut offers = vec![Sequel::History, Sequel::Rematch];
        if matches!(reason, Some(EndReason::EndlessSwitching | EndReason::TurnLimit)) {
            offers.push(Sequel::WithSwitchLimit);
        }
        if !party.fills_table() {
            offers.push(Sequel::NewOpponent);
        }
        offers
    }

    pub fn labels(offers: &[Sequel], lang: Lang) -> Vec<String> {
        offers.iter().map(|offer| lang.text(offer.label())).collect()
    }

    fn label(self) -> Text<'static> {
        match self {
            Sequel::History => Text::ShowHistory,
            Sequel::Rematch => Text::PlayAgain,
            Sequel::NewOpponent => Text::NewOpponent,
            Sequel::WithSwitchLimit => Text::PlayWithLimit(SUGGESTED_SWITCH_LIMIT),
        }
    }

    /// Asks the server for the next match, if this choice leads to one.
    pub fn begin(self, party: &mut Party) {
        let mut wish = party.wish().clone();
        match self {
            Sequel::History => {}
            Sequel::Rematch => party.rematch(),
            Sequel::NewOpponent => party.join(wish),
            Sequel::WithSwitchLimit => {
                if let Some(Options::Pokemon(mut options)) =
                    party.view().map(|view| view.info().table.options)
                {
                    options.max_switches = Some(SUGGESTED_SWITCH_LIMIT);
                    wish.options =
                        if let Value::Object(options) = json!(options) { Some(options) } else { None };
                }
                party.join(wish);
            }
        }
    }
}
