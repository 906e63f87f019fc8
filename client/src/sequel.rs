//! What a player can do once a match has ended.

use batalha_protocol::{EndReason, Options};

use crate::games::battle::text::BattleText;
use crate::party::{Party, wish_for};
use crate::replay;
use crate::text::{Lang, Text};

/// The limit offered after a draw: enough to dodge, too little to run for ever.
const SUGGESTED_SWITCH_LIMIT: u8 = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sequel {
    History,
    Rematch,
    WithSwitchLimit,
    NewOpponent,
    SaveReplay,
    Analyse,
}

impl Sequel {
    /// The choices after the party's match. They keep their numbers while they are on screen.
    pub fn offered(party: &Party) -> Vec<Sequel> {
        let reason = party.view().and_then(|view| view.ending()).map(|ending| ending.reason);
        let played = !party.is_watching();
        let offers = [
            (Sequel::History, true),
            (Sequel::Rematch, played),
            (
                Sequel::WithSwitchLimit,
                played && matches!(reason, Some(EndReason::EndlessSwitching | EndReason::TurnLimit)),
            ),
            (Sequel::NewOpponent, played && !party.fills_table()),
            (Sequel::SaveReplay, true),
            (
                Sequel::Analyse,
                party
                    .view()
                    .is_some_and(|view| view.game().battle().is_some_and(|battle| battle.turns_taken() > 0)),
            ),
        ];
        offers.into_iter().filter_map(|(offer, applies)| applies.then_some(offer)).collect()
    }

    pub fn label(self, lang: Lang) -> String {
        match self {
            Sequel::History => lang.text(Text::ShowHistory),
            Sequel::Rematch => lang.text(Text::PlayAgain),
            Sequel::WithSwitchLimit => lang.text(BattleText::PlayWithLimit(SUGGESTED_SWITCH_LIMIT)),
            Sequel::NewOpponent => lang.text(Text::NewOpponent),
            Sequel::SaveReplay => lang.text(Text::SaveReplay),
            Sequel::Analyse => lang.text(BattleText::AnalyseBattle),
        }
    }

    /// Does all of it that is the same on every screen, and returns anything that there is to say.
    pub fn begin(self, party: &mut Party, lang: Lang) -> Option<String> {
        let view = party.view()?;
        match self {
            Sequel::History => {}
            Sequel::Rematch => party.rematch(),
            Sequel::Analyse => {
                party.analyse();
                return Some(lang.text(BattleText::Analysing(0)));
            }
            Sequel::WithSwitchLimit => {
                let Options::Pokemon(mut options) = view.info().table.options else { return None };
                options.max_switches = Some(SUGGESTED_SWITCH_LIMIT);
                let mut wish = wish_for(Options::Pokemon(options));
                wish.room.clone_from(&party.wish().room);
                party.join(wish);
            }
            Sequel::NewOpponent => party.join(party.wish().clone()),
            Sequel::SaveReplay => {
                return Some(match replay::save_here(view) {
                    Ok(path) => lang.text(Text::ReplaySaved(&path.to_string_lossy())),
                    Err(error) => lang.text(Text::ReplayNotSaved(&error.to_string())),
                });
            }
        }
        None
    }
}
