//! Everyone meets everyone, by the circle method: the last seed stays put while the others go round.

use super::meeting::Meeting;
use super::state::Tournament;

pub fn pair(tournament: &Tournament) -> Vec<Meeting> {
    let count = tournament.entrants.len();
    // In an odd field the one who stays put is nobody, and meeting them is a bye.
    let circle = count.next_multiple_of(2) - 1;
    let turn = tournament.rounds.len() % circle;
    let mut pairs: Vec<_> =
        (1..=circle / 2).map(|step| ((turn + step) % circle, (turn + circle - step) % circle)).collect();
    pairs.push((turn, circle));

    let mut meetings = Vec::new();
    for (one, other) in pairs {
        let (better, worse) = (one.min(other), one.max(other));
        if worse == count {
            meetings.extend(tournament.is_playing(better).then_some(Meeting::new(better, None)));
        } else if (better + worse) % 2 == 1 {
            // Down the list of anyone's opponents, this gives them seat 1 and seat 2 by turns.
            meetings.push(Meeting::new(better, Some(worse)));
        } else {
            meetings.push(Meeting::new(worse, Some(better)));
        }
    }
    meetings
}
