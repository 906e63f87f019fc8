//! The numbered choices of a match. Their digits are the plain client's.

use batalha_protocol::battle::{Outcome, Slot};
use batalha_protocol::{Move, Name, Seat};
use batalha_rules::battle::{Action, BatalhaPokemon, Damage, Pokemon};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use crate::games::battle::text::BattleText;
use crate::games::battle::{full as battle, story};
use crate::games::glori::text::GloriText;
use crate::party::Party;
use crate::sequel::Sequel;
use crate::text::{ErrorText, Lang, Text, fit};
use crate::widgets::keys::Key;
use crate::widgets::{self, theme};

const NAME_WIDTH: usize = 13;

#[derive(Clone)]
pub enum Act {
    Play(Move),
    OpenSwitch,
    /// Closes the switch list, or the question about leaving.
    Back,
    Refuse(String),
    Sequel(Sequel),
    Forfeit,
    Leave,
}

#[derive(Default)]
pub struct Choices {
    pub title: String,
    header: Vec<Line<'static>>,
    rows: Vec<(u32, Vec<Span<'static>>, Act)>,
    footer: Vec<Line<'static>>,
}

impl Choices {
    pub fn action(lang: Lang, battle: &BatalhaPokemon, seat: Seat) -> Choices {
        let (trainer, foe) = (battle.trainer(seat), battle.trainer(seat.opponent()).active());
        let mut attack = vec![fit(&lang.text(BattleText::Attack), NAME_WIDTH + 2).into()];
        attack.extend(exchange(trainer.active(), foe));
        let switch = match story::why_no_switch(lang, battle, seat) {
            Some(reason) => (2, vec![lang.text(BattleText::Switch).fg(theme::MUTED)], Act::Refuse(reason)),
            None => (2, vec![lang.text(BattleText::Switch).into()], Act::OpenSwitch),
        };
        let preview =
            |slot| ["    ".into()].into_iter().chain(match_up(trainer.team().get(slot), foe)).collect();
        Choices {
            title: lang.text(Text::YourTurn(trainer.name())),
            header: exchange_header(lang),
            rows: vec![(1, attack, Act::Play(Move::Attack)), switch],
            footer: battle.switches(seat).map(preview).collect(),
        }
    }

    /// The whole team, to switch to or to replace a fainted Pokémon from.
    pub fn team(lang: Lang, battle: &BatalhaPokemon, seat: Seat) -> Choices {
        let (trainer, foe) = (battle.trainer(seat), battle.trainer(seat.opponent()).active());
        let row = |(slot, pokemon): (Slot, &Pokemon)| {
            let (spans, act) =
                match battle.check(seat, Action::Switch(slot)) {
                    Ok(()) => (match_up(pokemon, foe), Act::Play(Move::Switch { slot: slot.into() })),
                    Err(code) => {
                        let tag = lang.text(if pokemon.has_fainted() {
                            BattleText::TagFainted
                        } else {
                            BattleText::TagActive
                        });
                        let spans = battle::label(pokemon.species(), NAME_WIDTH)
                            .into_iter()
                            .chain([format!("  {}", tag.to_lowercase()).into()]);
                        (
                            spans.map(|span| span.fg(theme::MUTED)).collect(),
                            Act::Refuse(lang.text(ErrorText::refusal(code, ""))),
                        )
                    }
                };
            (slot.index() as u32 + 1, spans, act)
        };
        let mut rows: Vec<_> = trainer.team().members().map(row).collect();
        if !battle.is_replacing() {
            rows.push((0, vec![lang.text(Text::Back).into()], Act::Back));
        }
        let title = lang.text(if battle.is_replacing() {
            BattleText::ChooseNext(trainer.name())
        } else {
            BattleText::Switch
        });
        Choices { title, header: exchange_header(lang), rows, footer: Vec::new() }
    }

    pub fn roll(lang: Lang, name: &Name) -> Choices {
        Choices::of(name.to_string(), [(lang.text(GloriText::RollDie), Act::Play(Move::Roll))])
    }

    pub fn sequel(lang: Lang, party: &Party) -> Choices {
        let offers = Sequel::offered(party).into_iter().map(|offer| (offer.label(lang), Act::Sequel(offer)));
        let mut choices = Choices::of(lang.text(Text::WhatNext), offers);
        choices.rows.push((0, vec![lang.text(Text::Quit).into()], Act::Leave));
        choices
    }

    /// Giving up is not 2, which a player who meant to switch might press.
    pub fn leave(lang: Lang, on_turn: Option<&Name>) -> Choices {
        let rows = [
            (Text::KeepPlaying, Act::Back),
            (Text::LeaveKeepingSeat, Act::Leave),
            (on_turn.map_or(Text::GiveUp, Text::GiveUpAs), Act::Forfeit),
        ];
        Choices::of(lang.text(Text::LeaveMatch), rows.map(|(text, act)| (lang.text(text), act)))
    }

    fn of(title: String, rows: impl IntoIterator<Item = (String, Act)>) -> Choices {
        let rows = (1..).zip(rows).map(|(digit, (label, act))| (digit, vec![label.into()], act)).collect();
        Choices { title, rows, ..Choices::default() }
    }

    /// Where the cursor starts: on the first row that would not be refused.
    pub fn first_allowed(&self) -> usize {
        self.rows.iter().position(|(_, _, act)| !matches!(act, Act::Refuse(_))).unwrap_or(0)
    }

    /// Moves `cursor`, or gives the act chosen.
    pub fn press(&self, cursor: &mut usize, key: Key) -> Option<Act> {
        *cursor = widgets::moved(*cursor, self.rows.len(), key);
        let row = match key {
            Key::Enter => self.rows.get(*cursor),
            Key::Char(c) => self.rows.iter().find(|(digit, ..)| c.to_digit(10) == Some(*digit)),
            _ => None,
        };
        row.map(|(_, _, act)| act.clone())
    }

    pub fn draw(self, frame: &mut Frame<'_>, area: Rect, cursor: usize) {
        let inside = widgets::panel(frame, area, &self.title, true);
        let inside = widgets::lines(frame, inside, self.header);
        let height = inside.height.min(self.rows.len() as u16);
        let rows = self.rows.into_iter().map(|(digit, spans, _)| {
            Line::from_iter([widgets::digit(digit)].into_iter().chain(spans)).into()
        });
        widgets::list(frame, Rect { height, ..inside }, rows, cursor);
        widgets::lines(
            frame,
            Rect { y: inside.y + height, height: inside.height - height, ..inside },
            self.footer,
        );
    }
}

fn exchange_header(lang: Lang) -> Vec<Line<'static>> {
    let header = format!(
        "{:width$} {:<8}{}",
        "",
        lang.text(BattleText::Deals),
        lang.text(BattleText::Takes),
        width = NAME_WIDTH + 7
    );
    vec![Line::from(header).fg(theme::MUTED)]
}

fn match_up(mine: &Pokemon, foe: &Pokemon) -> Vec<Span<'static>> {
    battle::label(mine.species(), NAME_WIDTH).into_iter().chain(exchange(mine, foe)).collect()
}

/// The damage of a normal hit each way, marked where it has the advantage or knocks out.
fn exchange(mine: &Pokemon, foe: &Pokemon) -> [Span<'static>; 2] {
    [(mine, foe, theme::GOOD), (foe, mine, theme::BAD)].map(|(attacker, target, colour)| {
        let damage = Damage::between(attacker.species(), target.species());
        let normal = damage.on(Outcome::Normal);
        let mark = if target.hp_after(normal) == 0 {
            "KO"
        } else if damage.has_advantage() {
            "↑"
        } else {
            ""
        };
        let figure = Span::from(format!(" {normal:>4} {mark:<2}"));
        if mark.is_empty() { figure } else { figure.fg(colour) }
    })
}
