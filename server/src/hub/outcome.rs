//! The one place where a match's outcome lands. All of it is in one commit, so a result counts exactly once.

use std::time::Duration;

use batalha_protocol::{EndReason, ErrorCode, GameKind, MatchId, Name, Refusal, Seat};
use batalha_rules::{Game, Score};
use batalha_standings::tournament::{Outcome, Status};

use super::alarms::Alarm;
use super::matches::{Match, MatchOutcome};
use super::state::Hub;
use crate::store::{Finished, Summary};

const PAUSE_IN_PRUNING: Duration = Duration::from_millis(50);

impl Hub {
    pub(super) fn record_outcome(&mut self, id: MatchId, outcome: MatchOutcome) {
        let Some(ended) = self.matches.get(&id) else { return };
        let table = &ended.info().table;
        let winners: Vec<_> =
            outcome.ending.winners.iter().map(|seat| table.players[seat.index()].as_str()).collect();
        let players: Vec<_> = table.players.iter().map(Name::as_str).collect();
        tracing::info!("match" = id, ?players, ?winners, reason = ?outcome.ending.reason, "match ended");

        let ranked = if outcome.is_void { Vec::new() } else { self.ranked_seats(ended) };
        let scores: Vec<_> =
            ranked.iter().filter_map(|seat| Some((seat, *outcome.scores.get(seat.index())?))).collect();
        let store = &mut self.context.store;
        for &(seat, score) in &scores {
            store.add_score(table.options.game(), &table.players[seat.index()], score);
        }
        let log = ended.log();
        store.finish_match(id, table, &log, &outcome.steps, !scores.is_empty());
        if let Some(mut summary) = Summary::of(table, str::from_utf8(&log).unwrap_or_default()) {
            let computers: Vec<Seat> =
                Seat::all(table.players.len()).filter(|&seat| ended.is_computer(seat)).collect();
            let is_open_battle =
                summary.game == GameKind::Pokemon && !ended.is_private && computers.is_empty();
            // Turns alternate, so after two both sides have taken one.
            if let [one, other] = &table.players[..]
                && is_open_battle
                && !scores.is_empty()
                && summary.turns >= 2
            {
                summary.rated =
                    Some(store.rate([one, other], summary.winners.first().map(|seat| seat.index())));
            }
            summary.unranked = if self.ranks_computer { Vec::new() } else { computers };
            summary.in_tournament = ended.in_tournament;
            store.add_result(id, &summary, self.context.date, outcome.is_void);
        }
        self.playing.remove(&id);
        self.game_alarms.cancel(Alarm::Match(id));
        if let Some(code) = ended.code() {
            self.lobby.free_code(code);
        }
        if ended.in_tournament {
            self.score_meeting(id, &outcome);
        }
        self.prune();
    }

    /// Voids a finished match. A tournament's battle is played again.
    pub(super) fn undo_outcome(&mut self, id: MatchId) -> Result<(), Refusal> {
        let table = match (self.context.store.result(id), &self.latest) {
            (Some((summary, false)), Some(latest)) if summary.in_tournament => {
                Some(latest.get().check_replay(id)?)
            }
            _ => None,
        };
        self.take_result_back(id)?;
        if let (Some(table), Some(latest)) = (table, &mut self.latest) {
            latest.change().replay(table);
        }
        Ok(())
    }

    /// Undoes what a finished match did to the ranking and the ratings.
    pub(super) fn take_result_back(&mut self, id: MatchId) -> Result<(), Refusal> {
        let store = &mut self.context.store;
        let (summary, is_void) = store.result(id).ok_or(ErrorCode::NoSuchMatch)?;
        if is_void {
            return Err(ErrorCode::OutOfPlace.because("that match is void already"));
        }
        // Scores are not stored, since the rules give them again.
        let scores = store.finished(id).and_then(|finished| scores_of(&finished));
        let scores = scores.ok_or_else(|| ErrorCode::NoSuchMatch.because("its record is damaged"))?;
        if store.mark_void(id) {
            for ((seat, name), score) in Seat::all(scores.len()).zip(&summary.players).zip(scores) {
                if !summary.unranked.contains(&seat) {
                    store.remove_score(summary.game, name, score);
                }
            }
        }
        for (name, change) in summary.players.iter().zip(summary.rated.into_iter().flatten()) {
            store.give_rating_back(name, change);
        }
        Ok(())
    }

    fn score_meeting(
        &mut self,
        id: MatchId,
        MatchOutcome { ending, is_void, unanswered, .. }: &MatchOutcome,
    ) {
        let Some(latest) = &mut self.latest else { return };
        // It has its outcome already if the tournament was closed on it.
        let is_open = |&table: &usize| latest.get().meetings()[table].outcome.is_none();
        let Some(table) = latest.get().table_of(id).filter(is_open) else { return };
        let tournament = latest.change();
        if *is_void {
            return tournament.replay(table);
        }
        let has_drop_out = ending.reason.is_drop_out();
        let outcome = match ending.winners.first() {
            Some(&Seat::FIRST) => Outcome::FirstWon,
            Some(_) => Outcome::SecondWon,
            None if has_drop_out => Outcome::BothDroppedOut,
            None => Outcome::Draw,
        };
        tournament.score(table, outcome);
        for (seat, seed) in Seat::all(2).zip(tournament.meetings()[table].players()) {
            let holder = self.identities.named(&tournament.entrants()[seed].name.folded());
            let is_offline = holder.is_none_or(|holder| holder.peer.is_none());
            let has_dropped_out = has_drop_out && !ending.winners.contains(&seat);
            let is_no_show =
                has_dropped_out && ending.reason != EndReason::Forfeit && unanswered.contains(&seat);
            if is_no_show {
                tournament.note_no_show(table, seat);
            }
            if has_dropped_out && (is_offline || is_no_show) && tournament.is_playing(seed) {
                tournament.withdraw(seed, Status::Absent);
            }
        }
    }

    /// Forgets a few of the finished matches that are too many, and comes back for more.
    pub(super) fn prune(&mut self) {
        self.context.store.prune();
        if self.context.store.has_too_many() {
            self.alarms.set(Alarm::Prune, self.context.now + PAUSE_IN_PRUNING);
        }
    }

    /// The seats whose results count. The computer has no record, and beating it alone earns nothing.
    pub(super) fn ranked_seats(&self, the_match: &Match) -> Vec<Seat> {
        let all = Seat::all(the_match.info().table.players.len());
        let ranked: Vec<Seat> =
            all.filter(|&seat| self.ranks_computer || !the_match.is_computer(seat)).collect();
        if ranked.len() > 1 { ranked } else { Vec::new() }
    }
}

/// Gives `None` for a log that breaks the rules.
fn scores_of(Finished { table, log }: &Finished) -> Option<Vec<Score>> {
    let mut game = Game::new(table, None)?;
    for line in log.lines() {
        game.follow(&serde_json::from_str(line).ok()?).ok()?;
    }
    Some(game.scores().unwrap_or_default())
}
