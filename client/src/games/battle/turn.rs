//! What a trainer may choose. The rules say which choices are refused, and why.

use batalha_protocol::battle::{BattleOptions, Slot, TEAM_SIZE};
use batalha_protocol::{EndReason, ErrorCode, Move, Options, Seat};
use batalha_rules::battle::{Action, BatalhaPokemon};

use super::{BattleUi, analysis};
use crate::games::menu::{Choice, Menu};
use crate::games::report::Report;
use crate::games::ui::Menus;
use crate::play::view::View;
use crate::text::{BattleText, Lang, Refused, Text};

impl Menus for BattleUi {
    fn turn_menu(&self, lang: Lang, view: &View, seat: Seat, is_submenu: bool) -> Option<Menu> {
        let (battle, name) = (view.game().battle()?, view.name(seat));
        if battle.is_replacing() {
            Some(team_menu(lang, battle, seat, lang.text(BattleText::ChooseNext(name))))
        } else if is_submenu {
            let mut menu = team_menu(lang, battle, seat, lang.text(BattleText::Switch));
            menu.add_zero(lang.text(Text::Back), Choice::Back);
            Some(menu)
        } else {
            let mut menu = Menu::new(lang.text(Text::YourTurn(name)));
            menu.add(lang.text(BattleText::Attack), Ok(Choice::Play(Move::Attack)));
            menu.add(lang.text(BattleText::Switch), open_switches(lang, battle, seat));
            Some(menu)
        }
    }

    /// After a draw that nobody fought for, the same battle with a limit on switches.
    fn suggestion(&self, lang: Lang, view: &View) -> Option<(String, Options)> {
        let Options::Pokemon(mut options) = view.info().table.options else { return None };
        if !matches!(view.ending()?.reason, EndReason::EndlessSwitching | EndReason::TurnLimit) {
            return None;
        }
        options.max_switches = Some(BattleOptions::USUAL_SWITCH_LIMIT);
        Some((
            lang.text(BattleText::AgainWithLimit(BattleOptions::USUAL_SWITCH_LIMIT)),
            Options::Pokemon(options),
        ))
    }

    fn analysis_offer(&self, lang: Lang, view: &View) -> Option<String> {
        if view.game().battle()?.turns_taken() > 0 {
            Some(lang.text(BattleText::AnalyseBattle))
        } else {
            None
        }
    }

    fn analyse(&self, lang: Lang, view: &View, reader: Option<Seat>) -> Option<Report> {
        let found = batalha_computer::analysis::analyse(view.info(), view.events())?;
        Some(analysis::report(lang, view, found, reader))
    }
}

fn team_menu(lang: Lang, battle: &BatalhaPokemon, seat: Seat, title: String) -> Menu {
    let mut menu = Menu::new(title);
    menu.no_such_item = Some(lang.text(BattleText::NoSuchPokemon(TEAM_SIZE)));
    for (slot, pokemon) in battle.trainer(seat).team().members() {
        let choice = match battle.check(seat, Action::Switch(slot)) {
            Ok(()) => Ok(Choice::Play(Move::Switch { slot: slot.into() })),
            Err(code) => Err(lang.text(Refused(code, ""))),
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
        Err(lang.text(Refused(ErrorCode::MustAttack, "")))
    } else {
        Err(lang.text(BattleText::NobodyToSwitch))
    }
}
