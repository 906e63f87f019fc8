//! What a match's outcome does to the ranking, the ratings and the history, and how that is undone.

use batalha_protocol::{ErrorCode, GameKind, MatchId, Name, Refusal, Seat};
use batalha_rules::{Game, Score};

use super::one::{Match, MatchOutcome};
use super::state::{MatchNews, Matches};
use crate::hub::context::Context;
use crate::store::{Finished, Store, Summary};

impl Matches {
    pub(super) fn record_outcome(&mut self, id: MatchId, outcome: MatchOutcome, context: &mut Context) {
        let Some(ended) = self.loaded.get(&id) else { return };
        let table = &ended.info().table;
        let winners: Vec<_> =
            outcome.ending.winners.iter().map(|seat| table.players[seat.index()].as_str()).collect();
        let players: Vec<_> = table.players.iter().map(Name::as_str).collect();
        tracing::info!("match" = id, ?players, ?winners, reason = ?outcome.ending.reason, "match ended");

        let ranked = if outcome.is_void { Vec::new() } else { self.ranked_seats(ended) };
        let scores: Vec<_> =
            ranked.iter().filter_map(|seat| Some((seat, *outcome.scores.get(seat.index())?))).collect();
        let store = &mut context.store;
        for &(seat, score) in &scores {
            store.add_score(table.options.game(), &table.players[seat.index()], score);
        }
        let log = ended.log();
        store.finish_match(id, table, &log, &outcome.steps, !scores.is_empty());
        ended.offer().into_iter().for_each(|offer| store.keep_rematch_offer(id, offer));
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
            if !scores.is_empty() {
                store.add_to_versus(&summary);
            }
            store.add_result(id, &summary, context.date, outcome.is_void);
        }
        context.tally.matches_finished += 1;
        self.playing.remove(&id);
        self.news.push_back(MatchNews::Ended { id, code: ended.code().cloned(), outcome });
    }

    /// The seats whose results count. The computer has no record, and beating it alone earns nothing.
    pub(super) fn ranked_seats(&self, the_match: &Match) -> Vec<Seat> {
        let all = Seat::all(the_match.info().table.players.len());
        let ranked: Vec<Seat> =
            all.filter(|&seat| self.ranks_computer || !the_match.is_computer(seat)).collect();
        if ranked.len() > 1 { ranked } else { Vec::new() }
    }
}

/// Undoes what a finished match did to the ranking and the ratings.
pub fn take_result_back(id: MatchId, store: &mut Store) -> Result<(), Refusal> {
    let (summary, is_void) = store.result(id).ok_or(ErrorCode::NoSuchMatch)?;
    if is_void {
        return Err(ErrorCode::OutOfPlace.because("that match is void already"));
    }
    // Scores are not stored, since the rules give them again.
    let scores = store.finished(id).and_then(|finished| scores_of(&finished));
    let scores = scores.ok_or_else(|| ErrorCode::NoSuchMatch.because("its record is damaged"))?;
    if store.mark_void(id) {
        store.remove_from_versus(&summary);
        for ((seat, name), score) in Seat::all(scores.len()).zip(&summary.players).zip(scores) {
            if !summary.unranked.contains(&seat) {
                store.remove_score(summary.game, name, score);
            }
        }
    }
    store.give_ratings_back(&summary);
    Ok(())
}

/// Gives `None` for a log that breaks the rules.
fn scores_of(Finished { table, log }: &Finished) -> Option<Vec<Score>> {
    let mut game = Game::new(table, None)?;
    for line in log.lines() {
        game.follow(&serde_json::from_str(line).ok()?).ok()?;
    }
    Some(game.scores().unwrap_or_default())
}
