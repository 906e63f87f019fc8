//! Playing every battle of a contest that has not been played yet.

use std::cell::RefCell;
use std::collections::HashMap;
use std::time::Instant;

use futures_util::{StreamExt, TryStreamExt, stream};

use super::battle::Rules;
use super::journal::Journal;
use super::pair::{Entrant, Game, Pair, Played, mix};
use super::progress::Progress;
use super::results::Results;
use crate::bots::Brain;
use crate::failure::Failure;
use crate::text::Lang;

/// A program may remember its earlier battles. So when a pair goes on, it is first led through them again, unless they
/// are more than these.
const MOST_REHEARSED: usize = 100;

/// Dropping it stops every bot, and leaves the battles so far in `results` and the `journal`.
pub async fn play(
    results: &mut Results,
    journal: Option<&mut Journal>,
    rules: &Rules,
    jobs: usize,
    lang: Lang,
) -> Result<(), Failure> {
    let (pairs, seed) = (unfinished_pairs(results), results.seed);
    let progress = Progress::new(results.games.len(), results.planned(), Instant::now(), lang);
    let shared = RefCell::new((results, journal, progress));
    let keep = |mut played: Played| {
        let (results, journal, progress) = &mut *shared.borrow_mut();
        results.add(&mut played, rules);
        results.played += 1;
        progress.show(results.games.len(), Instant::now());
        let Some(journal) = journal else { return Ok(()) };
        journal.add(played).and_then(|()| journal.add_prints(results))
    };
    let play_pair = |(entrants, earlier)| play_pair(entrants, earlier, seed, rules, &keep, lang);
    stream::iter(pairs).map(Ok).try_for_each_concurrent(jobs, play_pair).await
}

/// Each with the battles that it has had.
fn unfinished_pairs(results: &Results) -> Vec<([Entrant; 2], Vec<Game>)> {
    let mut earlier: HashMap<[usize; 2], Vec<Game>> = HashMap::new();
    for &game @ Game { seats: [one, other], .. } in &results.games {
        earlier.entry([one.min(other), one.max(other)]).or_default().push(game);
    }
    let mut pairs = Vec::new();
    for (index, one) in results.entrants.iter().enumerate() {
        for other in &results.entrants[index + 1..] {
            pairs.push((
                [one.clone(), other.clone()],
                earlier.remove(&[one.index, other.index]).unwrap_or_default(),
            ));
        }
    }
    pairs.retain(|(_, earlier)| earlier.len() < results.games_a_pair as usize);
    pairs
}

async fn play_pair(
    mut entrants: [Entrant; 2],
    earlier: Vec<Game>,
    seed: u64,
    rules: &Rules,
    keep: impl Fn(Played) -> Result<(), Failure>,
    lang: Lang,
) -> Result<(), Failure> {
    // Seats and dice go by the names, so that a late submission changes nobody else's battles.
    entrants.sort_by_key(|entrant| entrant.spec.name.folded());
    let seed = mix(&[&seed.to_string(), entrants[0].spec.name.as_str(), entrants[1].spec.name.as_str()]);
    let has_a_program = entrants.iter().any(|entrant| matches!(entrant.spec.brain, Brain::Piped(_)));
    let (mut pair, no_room) = (Pair::new(entrants, seed), |text| Failure::Explained(lang.text(text)));
    for game in &earlier {
        if has_a_program && earlier.len() <= MOST_REHEARSED {
            pair.play(game.number, rules).await.map_err(no_room)?;
        }
        pair.count(game);
    }
    for number in earlier.len() as u32 + 1..=rules.games {
        let played = pair.play(number, rules).await.map_err(no_room)?;
        pair.count(&played.game);
        keep(played)?;
    }
    pair.finish().await;
    Ok(())
}
