//! What each Pokémon would deal and take, on the full screen.

use batalha_protocol::Seat;
use batalha_protocol::battle::{Outcome, Slot, TEAM_SIZE};
use batalha_rules::battle::{BatalhaPokemon, Damage, Pokemon};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};

use super::look::label;
use crate::games::menu::Menu;
use crate::games::ui::MenuLook;
use crate::play::view::View;
use crate::screen::widgets::theme;
use crate::text::{BattleText, Lang, fit};

const MENU_NAME_WIDTH: usize = 13;

/// Each choice comes with the damage that it would deal and take.
pub fn menu_look(lang: Lang, view: &View, seat: Seat, is_submenu: bool, menu: &Menu) -> MenuLook {
    let mut look = MenuLook::of_labels(menu);
    let Some(battle) = view.game().battle() else { return look };
    let (trainer, foe) = (battle.trainer(seat), battle.trainer(seat.opponent()).active());
    let (deals, takes) = (lang.text(BattleText::Deals), lang.text(BattleText::Takes));
    look.header =
        vec![Line::from(format!("{} {deals:<8}{takes}", " ".repeat(MENU_NAME_WIDTH + 7))).fg(theme::MUTED)];
    if is_submenu || battle.is_replacing() {
        for slot in Slot::ALL {
            let pokemon = trainer.team().get(slot);
            let can_come_in = menu.items[slot.index()].choice.is_ok();
            look.rows[slot.index()] =
                if can_come_in { match_up(pokemon, foe) } else { ruled_out(lang, pokemon) };
        }
    } else {
        look.rows[0] = vec![fit(&menu.items[0].label, MENU_NAME_WIDTH + 2).into()];
        look.rows[0].extend(exchange(trainer.active(), foe));
        for slot in battle.switches(seat) {
            look.footer.push([vec!["    ".into()], match_up(trainer.team().get(slot), foe)].concat().into());
        }
    }
    look
}

/// Each of `seat`'s Pokémon in a row, against each of the opponent's in a column.
pub fn table(battle: &BatalhaPokemon, seat: Seat, width: usize) -> Vec<Line<'static>> {
    let (mine, theirs) = (battle.trainer(seat), battle.trainer(seat.opponent()));
    let column = width.saturating_sub(MENU_NAME_WIDTH) / TEAM_SIZE;
    let mut header = Line::from(" ".repeat(MENU_NAME_WIDTH));
    for (_, foe) in theirs.team().members() {
        let [mark, name] = label(foe.species(), column.saturating_sub(1));
        header.extend([name.style(mark.style), " ".into()]);
    }
    let mut rows = vec![header];
    for (slot, pokemon) in mine.team().members() {
        let mut row = Line::from(label(pokemon.species(), MENU_NAME_WIDTH - 3).to_vec()) + Span::from(" ");
        for (foes_slot, foe) in theirs.team().members() {
            let [deals, takes] = [(pokemon, foe), (foe, pokemon)]
                .map(|(one, other)| Damage::between(one.species(), other.species()));
            let mut style = match (deals.has_advantage(), takes.has_advantage()) {
                (true, _) => Style::from(theme::GOOD),
                (_, true) => Style::from(theme::BAD),
                _ => Style::new(),
            };
            if (slot, foes_slot) == (mine.active_slot(), theirs.active_slot()) {
                style = style.reversed();
            }
            let figures = format!("{:>3}/{:<3}", deals.on(Outcome::Normal), takes.on(Outcome::Normal));
            let is_out = pokemon.has_fainted() || foe.has_fainted();
            row.push_span(if is_out { "   ·   ".fg(theme::MUTED) } else { Span::styled(figures, style) });
            row.push_span(" ".repeat(column.saturating_sub(7)));
        }
        rows.push(row);
    }
    rows
}

fn ruled_out(lang: Lang, pokemon: &Pokemon) -> Vec<Span<'static>> {
    let tag = lang.text(if pokemon.has_fainted() { BattleText::TagFainted } else { BattleText::TagActive });
    let spans =
        label(pokemon.species(), MENU_NAME_WIDTH)
            .into_iter()
            .chain([format!("  {}", tag.to_lowercase()).into()]);
    spans.map(|span| span.fg(theme::MUTED)).collect()
}

fn match_up(mine: &Pokemon, foe: &Pokemon) -> Vec<Span<'static>> {
    [label(mine.species(), MENU_NAME_WIDTH), exchange(mine, foe)].concat()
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
