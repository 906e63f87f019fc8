//! What a trainer may choose on a turn. The rules say which choices are refused, and why.

use batalha_protocol::battle::{Slot, TEAM_SIZE};
use batalha_protocol::{EndReason, ErrorCode, Move, Options, Seat};
use batalha_rules::battle::{Action, BatalhaPokemon};

use super::text::BattleText;
use crate::games::menu::{Choice, Menu};
use crate::text::{ErrorText, Lang, Text};
use crate::view::View;

/// The limit offered after a draw: enough to dodge, too little to run for ever.
const SUGGESTED_SWITCH_LIMIT: u8 = 2;

pub fn menu(lang: Lang, battle: &BatalhaPokemon, seat: Seat, is_submenu: bool) -> Menu {
    let name = battle.trainer(seat).name();
    if battle.is_replacing() {
        team_menu(lang, battle, seat, lang.text(BattleText::ChooseNext(name)))
    } else if is_submenu {
        let mut menu = team_menu(lang, battle, seat, lang.text(BattleText::Switch));
        menu.add_zero(lang.text(Text::Back), Choice::Back);
        menu
    } else {
        let mut menu = Menu::new(lang.text(Text::YourTurn(name)));
        menu.add(lang.text(BattleText::Attack), Ok(Choice::Play(Move::Attack)));
        menu.add(lang.text(BattleText::Switch), open_switches(lang, battle, seat));
        menu
    }
}

fn team_menu(lang: Lang, battle: &BatalhaPokemon, seat: Seat, title: String) -> Menu {
    let mut menu = Menu::new(title);
    menu.no_such_item = Some(lang.text(BattleText::NoSuchPokemon(TEAM_SIZE)));
    for (slot, pokemon) in battle.trainer(seat).team().members() {
        let choice = match battle.check(seat, Action::Switch(slot)) {
            Ok(()) => Ok(Choice::Play(Move::Switch { slot: slot.into() })),
            Err(code) => Err(lang.text(ErrorText::refusal(code, ""))),
        };
        menu.add(pokemon.name().to_string(), choice);
    }
    menu
}

fn open_switches(lang: Lang, battle: &BatalhaPokemon, seat: Seat) -> Result<Choice, String> {
    let verdicts = Slot::ALL.map(|slot| battle.check(seat, Action::Switch(slot)));
    if verdicts.contains(&Ok(())) {
        Ok(Choice::OpenSubmenu)
    } else if verdicts.contains(&Err(ErrorCode::MustAttack)) {
        Err(lang.text(ErrorText::MustAttack))
    } else {
        Err(lang.text(BattleText::NobodyToSwitch))
    }
}

/// After a draw that nobody fought for, the same battle with a limit on switches.
pub fn suggestion(lang: Lang, view: &View) -> Option<(String, Options)> {
    let Options::Pokemon(mut options) = view.info().table.options else { return None };
    if !matches!(view.ending()?.reason, EndReason::EndlessSwitching | EndReason::TurnLimit) {
        return None;
    }
    options.max_switches = Some(SUGGESTED_SWITCH_LIMIT);
    Some((lang.text(BattleText::PlayWithLimit(SUGGESTED_SWITCH_LIMIT)), Options::Pokemon(options)))
}
