//! A turn's menu on the full screen, with the damage that each choice would deal and take.

use batalha_protocol::Seat;
use batalha_protocol::battle::{Outcome, Slot};
use batalha_rules::battle::{BatalhaPokemon, Damage, Pokemon};
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};

use super::full::label;
use super::text::BattleText;
use crate::games::menu::Menu;
use crate::games::ui::MenuLook;
use crate::text::{Lang, fit};
use crate::widgets::theme;

const NAME_WIDTH: usize = 13;

pub fn look(lang: Lang, battle: &BatalhaPokemon, seat: Seat, is_submenu: bool, menu: &Menu) -> MenuLook {
    let (trainer, foe) = (battle.trainer(seat), battle.trainer(seat.opponent()).active());
    let (deals, takes) = (lang.text(BattleText::Deals), lang.text(BattleText::Takes));
    let mut look = MenuLook::of_labels(menu);
    look.header =
        vec![Line::from(format!("{} {deals:<8}{takes}", " ".repeat(NAME_WIDTH + 7))).fg(theme::MUTED)];
    if is_submenu || battle.is_replacing() {
        for slot in Slot::ALL {
            let pokemon = trainer.team().get(slot);
            let can_come_in = menu.items[slot.index()].choice.is_ok();
            look.rows[slot.index()] =
                if can_come_in { match_up(pokemon, foe) } else { ruled_out(lang, pokemon) };
        }
    } else {
        look.rows[0] = vec![fit(&menu.items[0].label, NAME_WIDTH + 2).into()];
        look.rows[0].extend(exchange(trainer.active(), foe));
        for slot in battle.switches(seat) {
            look.footer.push([vec!["    ".into()], match_up(trainer.team().get(slot), foe)].concat().into());
        }
    }
    look
}

fn ruled_out(lang: Lang, pokemon: &Pokemon) -> Vec<Span<'static>> {
    let tag = lang.text(if pokemon.has_fainted() { BattleText::TagFainted } else { BattleText::TagActive });
    let spans =
        label(pokemon.species(), NAME_WIDTH).into_iter().chain([format!("  {}", tag.to_lowercase()).into()]);
    spans.map(|span| span.fg(theme::MUTED)).collect()
}

fn match_up(mine: &Pokemon, foe: &Pokemon) -> Vec<Span<'static>> {
    [label(mine.species(), NAME_WIDTH), exchange(mine, foe)].concat()
}

fn exchange(mine: &Pokemon, foe: &Pokemon) -> [Span<'static>; 2] {
    [normal_hit(mine, foe, theme::GOOD), normal_hit(foe, mine, theme::BAD)]
}

/// The damage of a normal hit, marked where it knocks out or has the advantage.
fn normal_hit(attacker: &Pokemon, target: &Pokemon, colour: Color) -> Span<'static> {
    let damage = Damage::between(attacker.species(), target.species());
    let normal = damage.on(Outcome::Normal);
    if target.hp_after(normal) == 0 {
        format!(" {normal:>4} KO").fg(colour)
    } else if damage.has_advantage() {
        format!(" {normal:>4} ↑ ").fg(colour)
    } else {
        format!(" {normal:>4}   ").into()
    }
}
