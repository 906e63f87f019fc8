//! The course's screens for a battle.

use batalha_protocol::battle::{Attack, First, Outcome, Slot, Species};
use batalha_protocol::{Event, Name, Options, Seat};
use batalha_rules::battle::{BatalhaPokemon, Damage, Pokemon, Treinador};
use unicode_width::UnicodeWidthStr;

use super::BattleUi;
use crate::games::ui::{PlainDrawing, Sentences};
use crate::play::view::View;
use crate::screen::plain::console::{Console, layout};
use crate::text::{BattleText, ElementName, Lang, Text, filled_cells, pad};

const BAR_CELLS: usize = 10;
/// The course's columns fit a name of this many cells. Longer names widen them.
const NAME_WIDTH: usize = 10;

impl PlainDrawing for BattleUi {
    fn narrate(&self, console: &mut Console, view: &View) {
        let lang = console.lang;
        match (view.events().last(), view.game().battle()) {
            (Some(Event::Started { first, .. }), Some(battle)) => {
                console.paragraph(layout::heading(&lang.text(BattleText::BattleBegins)));
                for trainer in view.seats().map(|seat| battle.trainer(seat)) {
                    let team: Vec<_> =
                        trainer.team().members().map(|(_, pokemon)| pokemon.name().as_str()).collect();
                    let active = lang.text(BattleText::ActivePokemon(trainer.active().name()));
                    console.paragraph([trainer.name().to_string(), active, format!("({})", team.join(", "))]);
                }
                if matches!(view.info().table.options, Options::Pokemon(options) if options.first == First::Random)
                {
                    console.announce(BattleText::CoinChose(view.name(*first)));
                }
            }
            (Some(Event::Turn { seat, .. }), _) => {
                let name = view.name(*seat).as_str().to_uppercase();
                console.paragraph(layout::heading(&lang.text(Text::TurnOf(&name))));
            }
            (Some(Event::Attacked(attack)), Some(battle)) => narrate_attack(console, battle, attack),
            (Some(&Event::Fainted { seat, slot }), Some(battle)) => {
                console.announce(BattleText::Fainted(battle.trainer(seat).team().get(slot).name().as_str()))
            }
            (Some(Event::Switched { .. }), _) => {
                let warning = self.warning(lang, view);
                console.paragraph(self.event_line(lang, view).into_iter().chain(warning));
            }
            _ => {}
        }
    }

    fn print_turn_menu(&self, console: &mut Console, view: &View, seat: Seat, is_submenu: bool) {
        let Some(battle) = view.game().battle() else { return };
        let (lang, trainer) = (console.lang, battle.trainer(seat));
        if battle.is_replacing() {
            let foe = battle.trainer(seat.opponent()).active();
            console.paragraph([lang.text(BattleText::Opponent), status(lang, foe)]);
            console.announce(BattleText::ChooseNext(trainer.name()));
            console.paragraph(team_rows(lang, trainer, battle.switches(seat)));
        } else if is_submenu {
            console.paragraph(layout::heading(&lang.text(BattleText::SelectPokemon)));
            let back = format!("0 - {}", lang.text(Text::Back));
            console.paragraph(team_rows(lang, trainer, Slot::ALL).into_iter().chain([back]));
        } else {
            for (label, seat) in [(BattleText::Active, seat), (BattleText::Opponent, seat.opponent())] {
                console.paragraph([lang.text(label), status(lang, battle.trainer(seat).active())]);
            }
            console.announce(BattleText::ChooseAction);
            console.paragraph([
                format!("1 - {}", lang.text(BattleText::Attack)),
                format!("2 - {}", lang.text(BattleText::Switch)),
            ]);
        }
    }
}

fn narrate_attack(console: &mut Console, battle: &BatalhaPokemon, attack: &Attack) {
    let lang = console.lang;
    let (attacker, target) =
        (battle.trainer(attack.seat).active(), battle.trainer(attack.seat.opponent()).active());
    console.announce(BattleText::Attacked(attacker.name(), target.name()));
    console.say(BattleText::BaseDamage(attack.base));
    if Damage::between(attacker.species(), target.species()).has_advantage() {
        let [strong, weak] = [attacker, target].map(|pokemon| lang.text(ElementName(pokemon.element())));
        console.say(BattleText::Advantage(&strong, &weak));
    }
    console.say(BattleText::Multiplier(attack.multiplier));
    match attack.outcome {
        Outcome::Critical => console.announce(BattleText::Critical),
        Outcome::Miss => console.announce(BattleText::Missed),
        Outcome::Normal => {}
    }
    console.announce(BattleText::FinalDamage(attack.damage));
    if attack.outcome != Outcome::Miss {
        console.paragraph([lang.text(BattleText::TookDamage(target.name(), attack.damage)), hp(target)]);
    }
}

/// The rows of the numbered roster that have these indices.
pub fn roster_rows(lang: Lang, roster: &[Species], indices: impl IntoIterator<Item = usize>) -> Vec<String> {
    let digits = roster.len().to_string().len();
    let width = name_width(roster.iter().map(|species| &species.name)) + 2;
    let row = |(number, species): (usize, &Species)| {
        let Species { name, element, hp, attack, defense } = species;
        let name = pad(name.as_str(), width);
        let element = pad(&format!("[{}]", lang.text(ElementName(*element))), 9);
        format!("{number:>digits$} - {name}{element}HP {hp:<3}  ATK {attack}  DEF {defense}")
    };
    indices.into_iter().map(|index| row((index + 1, &roster[index]))).collect()
}

/// A row for each of these members of a team.
fn team_rows(lang: Lang, trainer: &Treinador, slots: impl IntoIterator<Item = Slot>) -> Vec<String> {
    let width = name_width(trainer.team().members().map(|(_, pokemon)| pokemon.name())) + 4;
    let row = |slot| {
        let pokemon = trainer.team().get(slot);
        let tag = match (pokemon.has_fainted(), slot == trainer.active_slot()) {
            (true, _) => format!("[{}]", lang.text(BattleText::TagFainted)),
            (false, true) => format!("[{}]", lang.text(BattleText::TagActive)),
            (false, false) => String::new(),
        };
        format!("{slot} - {}{:<13}{tag}", pad(pokemon.name().as_str(), width), hp(pokemon))
            .trim_end()
            .to_owned()
    };
    slots.into_iter().map(row).collect()
}

fn status(lang: Lang, pokemon: &Pokemon) -> String {
    let element = lang.text(ElementName(pokemon.element()));
    format!("{} [{element}] [{}] {}", pokemon.name(), bar(pokemon.hp(), pokemon.max_hp()), hp(pokemon))
}

fn hp(pokemon: &Pokemon) -> String {
    format!("HP: {}/{}", pokemon.hp(), pokemon.max_hp())
}

fn bar(hp: u16, max_hp: u16) -> String {
    let full = filled_cells(hp, max_hp, BAR_CELLS);
    "█".repeat(full) + &"-".repeat(BAR_CELLS - full)
}

fn name_width<'a>(names: impl Iterator<Item = &'a Name>) -> usize {
    names.map(|name| name.as_str().width()).fold(NAME_WIDTH, usize::max)
}

#[cfg(test)]
mod tests {
    use super::bar;

    #[test]
    fn a_bar_is_empty_only_at_zero_and_full_only_unhurt() {
        let bars = [0, 1, 60, 94, 95].map(|hp| bar(hp, 95));
        assert_eq!(bars, ["----------", "█---------", "██████----", "█████████-", "██████████"]);
    }
}
