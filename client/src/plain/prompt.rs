//! The questions that lead to one move.

use std::sync::Arc;

use batalha_computer::order;
use batalha_protocol::battle::{Slot, Species, TEAM_SIZE};
use batalha_protocol::{Folded, Move, Name, Question, Seat};
use batalha_rules::battle::{Action, BatalhaPokemon};

use crate::console::{Console, layout};
use crate::games::battle::search::search;
use crate::games::battle::text::BattleText;
use crate::games::battle::{plain as battle, story};
use crate::games::glori::plain as race;
use crate::games::glori::text::GloriText;
use crate::party::Turn;
use crate::text::{ErrorText, Lang, Text};
use crate::view::View;

/// In a roster longer than this, part of a name lists those that have it.
const LONG_ROSTER: usize = 12;
const MOST_LISTED: usize = 40;

pub struct Prompt {
    pub turn: Turn,
    step: Step,
}

enum Step {
    /// `picked` holds indices of the roster.
    Order {
        roster: Arc<[Species]>,
        picked: Vec<usize>,
    },
    Action,
    Switch,
    Replace,
    Roll,
}

/// A move, or `None` while more is to be asked; or why the line was refused.
type Reply = Result<Option<Move>, String>;

impl Prompt {
    /// Shows the screen for `turn`.
    pub fn open(console: &mut Console, view: &View, turn: Turn) -> Prompt {
        let step = match &turn.question {
            Question::Order { roster } => Step::Order { roster: roster.clone(), picked: Vec::new() },
            Question::Replace { .. } => Step::Replace,
            Question::Roll => Step::Roll,
            _ => Step::Action,
        };
        let prompt = Prompt { turn, step };
        prompt.show(console, view);
        prompt
    }

    pub fn ask(&self, console: &mut Console) {
        match &self.step {
            Step::Order { picked, .. } => console.prompt(BattleText::AskPosition(picked.len() + 1)),
            _ => console.prompt(Text::Choice),
        }
    }

    /// Takes a line, and returns the move once it is complete. A line that does not fit gets its reason.
    pub fn feed(&mut self, console: &mut Console, view: &View, line: &str) -> Option<Move> {
        let (lang, seat) = (console.lang, self.turn.seat);
        let means = |number: u8, label: String| line.parse() == Ok(number) || layout::is_named(&label, line);
        let reply = match (&mut self.step, view.game().battle()) {
            (Step::Order { roster, picked }, _) => pick_order(console, roster, picked, line),
            (Step::Roll, _) if line.is_empty() || means(1, lang.text(GloriText::RollDie)) => {
                Ok(Some(Move::Roll))
            }
            (Step::Roll, _) => Err(lang.text(Text::ChooseFrom("1"))),
            (_, None) => Ok(None),
            (Step::Action, _) if means(1, lang.text(BattleText::Attack)) => Ok(Some(Move::Attack)),
            (Step::Action, Some(battle)) if means(2, lang.text(BattleText::Switch)) => {
                story::why_no_switch(lang, battle, seat)
                    .map_or_else(|| Ok(self.go_to(Step::Switch, console, view)), Err)
            }
            (Step::Action, _) => Err(lang.text(Text::ChooseFrom("1, 2"))),
            (Step::Switch, _) if means(0, lang.text(Text::Back)) => {
                Ok(self.go_to(Step::Action, console, view))
            }
            (Step::Switch | Step::Replace, Some(battle)) => pick_switch(lang, battle, seat, line),
        };
        reply.unwrap_or_else(|reason| {
            console.print(&reason);
            None
        })
    }

    fn go_to(&mut self, step: Step, console: &mut Console, view: &View) -> Option<Move> {
        self.step = step;
        self.show(console, view);
        None
    }

    fn show(&self, console: &mut Console, view: &View) {
        let (lang, seat) = (console.lang, self.turn.seat);
        match (&self.step, view.game().battle()) {
            (Step::Order { roster, .. }, _) => {
                console.announce(BattleText::Roster);
                show_species(console, roster, (0..roster.len()).collect());
                console.say(BattleText::OrderHint);
            }
            (Step::Roll, _) => {
                if let Some(race) = view.game().race() {
                    race::show_roll_menu(
                        console,
                        view,
                        race,
                        &lang.text(Text::TurnOf(&view.name(seat).as_str().to_uppercase())),
                    );
                }
            }
            (_, None) => {}
            (Step::Action, Some(battle)) => battle::show_action_menu(console, battle, seat),
            (Step::Switch, Some(battle)) => {
                console.paragraph(layout::heading(&lang.text(BattleText::SelectPokemon)));
                let rows = battle::team_rows(lang, battle.trainer(seat), Slot::ALL);
                console.paragraph(rows.into_iter().chain([format!("0 - {}", lang.text(Text::Back))]));
            }
            (Step::Replace, Some(battle)) => {
                let foe = battle.trainer(seat.opponent()).active();
                console.paragraph([lang.text(BattleText::Opponent), battle::status(lang, foe)]);
                console.announce(BattleText::ChooseNext(view.name(seat)));
                console.paragraph(battle::team_rows(lang, battle.trainer(seat), battle.switches(seat)));
            }
        }
    }
}

fn show_species(console: &mut Console, roster: &[Species], indices: Vec<usize>) {
    console.paragraph(battle::roster_rows(console.lang, roster, indices.iter().copied().take(MOST_LISTED)));
    if roster.len() > LONG_ROSTER {
        console.say(BattleText::SearchHint(indices.len().min(MOST_LISTED), roster.len()));
    }
}

/// Takes one Pokémon, all that are left, or the whole order afresh. A refused line picks nothing.
fn pick_order(console: &mut Console, roster: &[Species], picked: &mut Vec<usize>, line: &str) -> Reply {
    let names: Vec<_> = roster.iter().map(|species| &species.name).collect();
    let words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    // A name may hold spaces, so the whole line comes first.
    let typed =
        find(&names, line).map(|one| vec![one]).or_else(|| words.map(|word| find(&names, word)).collect());
    let Some(typed) = typed.filter(|typed| !typed.is_empty()) else {
        let found = search(roster, line);
        if roster.len() <= LONG_ROSTER || found.is_empty() {
            return Err(console.lang.text(BattleText::NoSuchPokemon(roster.len())));
        }
        show_species(console, roster, found);
        return Ok(None);
    };
    let left = TEAM_SIZE - picked.len();
    let mut team = match typed.len() {
        TEAM_SIZE => Vec::new(),
        count if count == 1 || count == left => picked.clone(),
        _ => return Err(console.lang.text(BattleText::WrongCount(left))),
    };
    for index in typed {
        if team.contains(&index) {
            return Err(console.lang.text(BattleText::AlreadyPicked));
        }
        team.push(index);
    }
    if team.len() < TEAM_SIZE {
        *picked = team;
        return Ok(None);
    }
    console.paragraph(layout::heading(&console.lang.text(BattleText::OrderTitle)));
    console.paragraph((1..).zip(&team).map(|(position, &index)| format!("{position} - {}", names[index])));
    Ok(Some(order(team)))
}

fn pick_switch(lang: Lang, battle: &BatalhaPokemon, seat: Seat, line: &str) -> Reply {
    let names: Vec<_> = battle.trainer(seat).team().members().map(|(_, pokemon)| pokemon.name()).collect();
    let slot =
        Slot::ALL[find(&names, line).ok_or_else(|| lang.text(BattleText::NoSuchPokemon(TEAM_SIZE)))?];
    battle.check(seat, Action::Switch(slot)).map_err(|code| lang.text(ErrorText::refusal(code, "")))?;
    Ok(Some(Move::Switch { slot: slot.into() }))
}

/// The index of the Pokémon that `typed` means, by number or by name.
fn find(names: &[&Name], typed: &str) -> Option<usize> {
    let by_number = typed.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    let folded = Folded::new(typed);
    by_number
        .filter(|&index| index < names.len())
        .or_else(|| names.iter().position(|name| name.folded() == folded))
}
