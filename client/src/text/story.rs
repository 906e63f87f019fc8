//! A match in sentences, for every screen.

use batalha_protocol::battle::{BattleOptions, First, Outcome, RosterKind, Slot};
use batalha_protocol::glori::Mode;
use batalha_protocol::{EndReason, Ending, ErrorCode, Event, GameKind, ListedMatch, Options, Seat, Table};
use batalha_rules::battle::{Action, BatalhaPokemon, ENDLESS_SWITCHES, ENDLESS_SWITCHES_WARNING, TURN_LIMIT};

use super::{Lang, Text, join_names, race};
use crate::view::View;

/// A line for each option that is not the usual one.
pub fn options(lang: Lang, options: Options) -> Vec<String> {
    let BattleOptions { roster, first, max_switches, .. } = match options {
        Options::Pokemon(options) => options,
        Options::Glori(options) => {
            return vec![format!(
                "{}: {}",
                lang.text(Text::Glori),
                lang.text(Text::RaceTable(options.mode, options.players))
            )];
        }
        _ => return Vec::new(),
    };
    let texts = [
        (roster != RosterKind::default()).then_some(Text::OptionRoster(roster)),
        (first != First::default()).then_some(Text::OptionFirst(first)),
        max_switches.is_some().then_some(Text::OptionMaxSwitches(max_switches)),
    ];
    texts.into_iter().flatten().map(|text| lang.text(text)).collect()
}

/// The view's latest event in one line, if it is worth one.
pub fn brief(lang: Lang, view: &View) -> Option<String> {
    let member = |seat, slot| view.battle().map(|battle| battle.trainer(seat).team().get(slot).name());
    let active = |seat| view.battle().map(|battle| battle.trainer(seat).active().name());
    Some(lang.text(match *view.events().last()? {
        Event::Attacked(attack) => {
            let (attacker, target) = (active(attack.seat)?, active(attack.seat.opponent())?);
            match attack.outcome {
                Outcome::Normal => Text::BriefHit(attacker, target, attack.damage),
                Outcome::Critical => Text::BriefCritical(attacker, target, attack.damage),
                Outcome::Miss => Text::BriefMiss(attacker, target),
            }
        }
        Event::Switched { seat, slot, forced: true } => Text::SentOut(view.name(seat), member(seat, slot)?),
        Event::Switched { seat, slot, forced: false } => {
            Text::Switched(view.name(seat), member(seat, view.withdrawn(seat))?, member(seat, slot)?)
        }
        Event::Fainted { seat, slot } => Text::Fainted(member(seat, slot)?),
        Event::Ended(ref ending) => return Some(result(lang, view, ending).join(" ")),
        _ => return race::brief(lang, view),
    }))
}

/// The whole match, an event a line, each turn under its number.
pub fn history(lang: Lang, view: &View) -> Vec<String> {
    let mut lines = Vec::new();
    let mut turn = 0;
    view.retrace(|past| {
        let label = match past.events().last() {
            Some(Event::Turn { number, .. }) => return turn = *number,
            Some(Event::Attacked(attack)) => format!("{turn:>3}. {}: ", past.name(attack.seat)),
            Some(Event::Switched { forced: false, .. }) => format!("{turn:>3}. "),
            Some(Event::Switched { .. } | Event::Fainted { .. }) => " ".repeat(5),
            _ => String::new(),
        };
        lines.extend(brief(lang, past).map(|line| label + &line));
    });
    lines
}

/// Why the match ended, and who won.
pub fn result(lang: Lang, view: &View, ending: &Ending) -> [String; 2] {
    let winners = view.names(ending.winners.iter().copied());
    let losers = view.names(view.seats().filter(|seat| !ending.winners.contains(seat)));
    let why = match ending.reason {
        reason if view.game().race().is_some() => Text::RaceEnded(reason),
        EndReason::Knockout => Text::AllFainted(&losers),
        EndReason::Forfeit => Text::Forfeited(&losers),
        EndReason::Timeout => Text::TimedOut(&losers),
        EndReason::EndlessSwitching => Text::EndlessSwitching(ENDLESS_SWITCHES),
        EndReason::TurnLimit => Text::TurnLimit(TURN_LIMIT),
        _ => Text::Abandoned(&losers),
    };
    let who = match (ending.winners.is_empty(), ending.reason.is_drop_out()) {
        (false, _) if ending.winners.len() > 1 => Text::Winners(&winners),
        (false, _) => Text::Winner(&winners),
        (true, false) => Text::Draw,
        (true, true) => Text::NoWinner,
    };
    [lang.text(why), lang.text(who)]
}

/// The figures of a match that has ended.
pub fn statistics(lang: Lang, view: &View) -> Vec<String> {
    let Some((battle, stats)) = view.battle().zip(view.battle_stats()) else {
        return race::statistics(lang, view).unwrap_or_default();
    };
    let top = stats.top_damage.iter().map(|top| {
        let trainer = battle.trainer(top.seat);
        format!("{} ({}), {}", trainer.team().get(top.slot).name(), trainer.name(), top.damage)
    });
    let top = top.reduce(|all, next| format!("{all}; {next}")).unwrap_or_else(|| lang.text(Text::Nobody));
    [
        Text::TotalTurns(stats.turns),
        Text::Criticals(stats.criticals),
        Text::Misses(stats.misses),
        Text::TopDamage(&top),
    ]
    .map(|text| lang.text(text))
    .into()
}

/// A warning, once the draw for endless switching is near.
pub fn switch_warning(lang: Lang, battle: &BatalhaPokemon) -> Option<String> {
    let count = battle.switches_in_a_row();
    (ENDLESS_SWITCHES_WARNING..ENDLESS_SWITCHES)
        .contains(&count)
        .then(|| lang.text(Text::SwitchWarning(count, ENDLESS_SWITCHES)))
}

/// Why `seat` can switch to no Pokémon at all, if that is so.
pub fn why_no_switch(battle: &BatalhaPokemon, seat: Seat) -> Option<Text<'static>> {
    let verdicts = Slot::ALL.map(|slot| battle.check(seat, Action::Switch(slot)));
    let at_limit = verdicts.contains(&Err(ErrorCode::MustAttack));
    (!verdicts.contains(&Ok(()))).then_some(if at_limit {
        Text::Refused(ErrorCode::MustAttack, "")
    } else {
        Text::NobodyToSwitch
    })
}

pub fn end_title(lang: Lang, view: &View) -> String {
    lang.text(if view.game().race().is_some() { Text::RaceOver } else { Text::BattleOver })
}

/// The players, with partners together.
pub fn versus(table: &Table) -> String {
    let side =
        if matches!(table.options, Options::Glori(options) if options.mode == Mode::Pairs) { 2 } else { 1 };
    table.players.chunks(side).map(|side| join_names(side, " + ")).collect::<Vec<_>>().join(" vs ")
}

pub fn listed_match(listed: &ListedMatch) -> String {
    match listed.game {
        GameKind::Glori => format!("#{} GLORI: {}", listed.id, join_names(&listed.players, ", ")),
        _ => format!("#{} {}", listed.id, join_names(&listed.players, " vs ")),
    }
}

/// Who is waiting at a table, and for what.
pub fn open_table(lang: Lang, table: &Table) -> String {
    let names = join_names(&table.players, ", ");
    let waiting = lang.text(Text::IsWaiting(&names));
    match options(lang, table.options).join("; ") {
        options if options.is_empty() => waiting,
        options => format!("{waiting} ({options})"),
    }
}
