//! A battle in sentences, for every screen.

use batalha_protocol::battle::{First, Outcome, RosterKind, Slot};
use batalha_protocol::{EndReason, Ending, Event, ListedMatch, Options, Seat};
use batalha_rules::battle::{ENDLESS_SWITCHES, ENDLESS_SWITCHES_WARNING, TURN_LIMIT};

use super::BattleUi;
use crate::games::ui::Sentences;
use crate::play::view::View;
use crate::text::{BattleText, Lang, RosterName, SeriesText, Text, WhoStarts, join_names};

impl Sentences for BattleUi {
    fn title(&self, lang: Lang) -> String {
        lang.text(Text::Title)
    }

    fn end_title(&self, lang: Lang) -> String {
        lang.text(BattleText::BattleOver)
    }

    /// A line for each option that is not the usual one.
    fn options(&self, lang: Lang, options: Options) -> Vec<String> {
        let Options::Pokemon(options) = options else { return Vec::new() };
        let mut lines = Vec::new();
        if options.roster != RosterKind::default() {
            lines.push(lang.text(RosterName(options.roster)));
        }
        if options.first != First::default() {
            lines.push(lang.text(WhoStarts(options.first)));
        }
        if let Some(limit) = options.max_switches {
            lines.push(lang.text(BattleText::SwitchLimit(limit)));
        }
        lines
    }

    fn side_size(&self, _: Options) -> usize {
        1
    }

    fn next_in_series(&self, lang: Lang) -> String {
        lang.text(SeriesText::NextBattle)
    }

    fn listed_match(&self, listed: &ListedMatch) -> String {
        format!("#{} {}", listed.id, join_names(&listed.players, " vs "))
    }

    fn turn_label(&self, lang: Lang, view: &View) -> Option<String> {
        let turns = view.game().battle()?.turns_taken();
        Some(lang.text(Text::TurnNumber(if view.ending().is_some() { turns } else { turns + 1 })))
    }

    fn event_line(&self, lang: Lang, view: &View) -> Option<String> {
        let battle = view.game().battle()?;
        let member = |seat, slot| battle.trainer(seat).team().get(slot).name();
        let whose = |seat, slot| match view.name(seat) {
            name if name.as_str() == lang.text(Text::ComputerName) => {
                lang.text(BattleText::Computers(member(seat, slot)))
            }
            name => lang.text(BattleText::Whose(member(seat, slot), name)),
        };
        Some(match *view.events().last()? {
            Event::Attacked(attack) => {
                let seats = [attack.seat, attack.seat.opponent()];
                let [attacker, target] = seats.map(|seat| whose(seat, battle.trainer(seat).active_slot()));
                lang.text(match attack.outcome {
                    Outcome::Normal => BattleText::BriefHit(&attacker, &target, attack.damage),
                    Outcome::Critical => BattleText::BriefCritical(&attacker, &target, attack.damage),
                    Outcome::Miss => BattleText::BriefMiss(&attacker, &target),
                })
            }
            Event::Switched { seat, slot, forced: true } => {
                lang.text(BattleText::SentOut(view.name(seat), member(seat, slot)))
            }
            Event::Switched { seat, slot, forced: false } => {
                let old = member(seat, withdrawn(view, seat));
                lang.text(BattleText::Switched(view.name(seat), old, member(seat, slot)))
            }
            Event::Fainted { seat, slot } => lang.text(BattleText::Fainted(&whose(seat, slot))),
            _ => return None,
        })
    }

    /// A move goes under its turn's number, and what follows from it is indented.
    fn history_label(&self, view: &View) -> String {
        let turn =
            view.latest(|event| if let Event::Turn { number, .. } = event { Some(*number) } else { None });
        let turn = turn.unwrap_or(0);
        match view.events().last() {
            Some(Event::Attacked(_) | Event::Switched { forced: false, .. }) => format!("{turn:>3}. "),
            Some(Event::Switched { .. } | Event::Fainted { .. }) => " ".repeat(5),
            _ => String::new(),
        }
    }

    /// A warning, once the draw for endless switching is near.
    fn warning(&self, lang: Lang, view: &View) -> Option<String> {
        let count = view.game().battle()?.switches_in_a_row();
        let is_near = (ENDLESS_SWITCHES_WARNING..ENDLESS_SWITCHES).contains(&count);
        if is_near { Some(lang.text(BattleText::SwitchWarning(count, ENDLESS_SWITCHES))) } else { None }
    }

    fn why_it_ended(&self, lang: Lang, view: &View, ending: &Ending) -> String {
        let losers = view.names(view.seats().filter(|seat| !ending.winners.contains(seat)));
        lang.text(match ending.reason {
            EndReason::Knockout => BattleText::AllFainted(&losers),
            EndReason::Forfeit => BattleText::Forfeited(&losers),
            EndReason::Timeout => BattleText::TimedOut(&losers),
            EndReason::EndlessSwitching => BattleText::EndlessSwitching(ENDLESS_SWITCHES),
            EndReason::TurnLimit => BattleText::TurnLimit(TURN_LIMIT),
            _ => BattleText::Abandoned(&losers),
        })
    }

    fn statistics(&self, lang: Lang, view: &View) -> Option<Vec<String>> {
        let battle = view.game().battle()?;
        let stats = view.latest(|event| if let Event::Stats(stats) = event { Some(stats) } else { None })?;
        let mut top = Vec::new();
        for entry in &stats.top_damage {
            let trainer = battle.trainer(entry.seat);
            top.push(format!(
                "{} ({}), {}",
                trainer.team().get(entry.slot).name(),
                trainer.name(),
                entry.damage
            ));
        }
        let top = if top.is_empty() { lang.text(BattleText::Nobody) } else { top.join("; ") };
        Some(vec![
            lang.text(BattleText::TotalTurns(stats.turns)),
            lang.text(BattleText::Criticals(stats.criticals)),
            lang.text(BattleText::Misses(stats.misses)),
            lang.text(BattleText::TopDamage(&top)),
        ])
    }
}

/// The slot that `seat`'s latest switch took out: the one that the switch before it brought in.
fn withdrawn(view: &View, seat: Seat) -> Slot {
    let mut brought_in = view.events().iter().rev().filter_map(|event| match event {
        Event::Switched { seat: mover, slot, .. } if *mover == seat => Some(*slot),
        _ => None,
    });
    brought_in.nth(1).unwrap_or(Slot::FIRST)
}
