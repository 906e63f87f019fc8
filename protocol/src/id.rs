/// A match's number on its server, from 1.
pub type MatchId = i64;
/// Counts one seat's requests in one match, from 1.
pub type RequestId = i64;
/// A tournament's number on its server, from 1.
pub type TournamentId = i64;
