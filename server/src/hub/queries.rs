//! What the hub knows, as replies. A subscriber is kept up to date on the same replies.

use std::cmp::Reverse;

use batalha_protocol::hosting::{Activity, ClassRoll, Desk, Player, Presence, RollRow};
use batalha_protocol::subscription::Topic;
use batalha_protocol::viewer::{Rematch, Score, Viewer};
use batalha_protocol::{
    ErrorCode, Folded, GameKind, ListedMatch, Listing, MatchId, Name, ServerMessage, TournamentId,
};

use super::context::PeerId;
use super::matches::Match;
use super::people::{Identity, Place};
use super::state::Hub;
use crate::class::Student;
use crate::store::Sanction;

const LISTED_MATCHES: usize = 200;
const LISTED_PLAYERS: usize = 500;

impl Hub {
    pub(super) fn publish(&mut self) {
        // A subscriber may be watching a match, and must hear of its end before the lists do.
        self.context.mail.slow.hand_out_all();
        let (topics, peers) = self.subscriptions.due();
        let replies = topics.into_iter().map(|topic| (topic, self.reply_about(topic).ok())).collect();
        let viewers = peers.into_iter().filter_map(|peer| Some((peer, self.viewer(peer)?))).collect();
        let is_playing =
            |peer| self.people.behind(peer).is_ok_and(|holder| self.matches.playing_seat(holder).is_some());
        self.subscriptions.publish(replies, viewers, is_playing, &mut self.context);
    }

    pub(super) fn reply_about(&mut self, topic: Topic) -> Result<ServerMessage, ErrorCode> {
        let store = &mut self.context.store;
        Ok(match topic {
            Topic::Standings => ServerMessage::Standings { rows: store.standings(GameKind::Pokemon, 0) },
            Topic::GloriStandings => ServerMessage::Standings { rows: store.standings(GameKind::Glori, 0) },
            Topic::Players => ServerMessage::Players { rows: self.players() },
            Topic::Matches => ServerMessage::Matches(self.listing()),
            Topic::About => ServerMessage::About(self.about()),
            Topic::Desk => ServerMessage::Desk(self.desk()),
            Topic::Class => ServerMessage::Class(self.class_roll().ok_or(ErrorCode::OutOfPlace)?),
            Topic::History => self.history(None, None),
            Topic::Tournament => {
                self.tournament.as_mut().ok_or(ErrorCode::NoTournament)?.report(&mut self.context)
            }
            Topic::Progress => {
                let director = self.tournament.as_ref().ok_or(ErrorCode::NoTournament)?;
                ServerMessage::Progress(director.progress(&self.people, &self.matches, &self.context))
            }
        })
    }

    pub(super) fn numbered_tournament(&mut self, id: TournamentId) -> Result<ServerMessage, ErrorCode> {
        if self.context.store.latest_tournament() == Some(id) {
            return self.reply_about(Topic::Tournament);
        }
        let earlier = self.context.store.tournament(id).ok_or(ErrorCode::NoTournament)?;
        Ok(ServerMessage::Tournament(Box::new(earlier.report(
            id,
            &[],
            &self.context.store.banned_entrants(&earlier),
        ))))
    }

    pub(super) fn history(&mut self, name: Option<&str>, before: Option<MatchId>) -> ServerMessage {
        let (mut rows, more) = self.context.store.history(name.map(Folded::new).as_ref(), before);
        for row in rows.iter_mut().filter(|row| !row.void) {
            row.voidable |=
                self.tournament.as_ref().is_some_and(|latest| latest.get().check_replay(row.id).is_ok());
        }
        ServerMessage::History { rows, more }
    }

    /// Gives `None` for those who are not listed: a visitor who does nothing, and a host who has not come to play.
    pub(super) fn activity(&self, identity: &Identity) -> Option<Activity> {
        match identity.place {
            _ if identity.peer.is_none() => Some(Activity::Away),
            _ if self.matches.playing_seat(identity).is_some() => Some(Activity::Playing),
            _ if identity.is_host && identity.is_visitor => None,
            Place::Waiting(_) | Place::Challenging => Some(Activity::Waiting),
            Place::Watching(_) => Some(Activity::Watching),
            Place::Nowhere if identity.is_visitor => None,
            Place::Nowhere | Place::Seated(..) => Some(Activity::Idle),
        }
    }

    fn players(&mut self) -> Vec<Player> {
        let listed = self.people.in_order().filter_map(|identity| Some((identity, self.activity(identity)?)));
        let mut listed: Vec<_> =
            first_of(listed, LISTED_PLAYERS, |&(_, state)| state != Activity::Away).collect();
        listed.sort_by_key(|(identity, _)| &identity.folded);
        let link_of = |identity: &Identity| self.context.connections.get(identity.peer?)?.route;
        let listed: Vec<_> = listed
            .into_iter()
            .map(|(identity, state)| (identity.id, identity.name.clone(), state, link_of(identity)))
            .collect();
        let row = |(id, name, state, link)| Player {
            name,
            link,
            state,
            available: state != Activity::Away && self.why_unable_to_play(id).is_none(),
        };
        listed.into_iter().map(row).collect()
    }

    fn listing(&mut self) -> Listing {
        let newest = first_of(self.matches.being_played().rev(), LISTED_MATCHES, |found| {
            found.players().next().is_some()
        });
        let mut matches = Vec::new();
        for info in newest.map(Match::info) {
            let players = &info.table.players;
            // A race may go on without a player who has been banned.
            if players.len() == 2 || !players.iter().any(|name| self.context.store.is_banned(&name.folded()))
            {
                matches.push(ListedMatch {
                    id: info.id,
                    game: info.table.options.game(),
                    players: players.clone(),
                });
            }
        }
        matches.sort_by_key(|listed| Reverse(listed.id));
        Listing { matches, open: self.lobby.listing() }
    }

    fn desk(&mut self) -> Desk {
        let absent = self.tournament.as_ref().filter(|director| !director.is_finished());
        Desk {
            chat: self.allows_chat,
            locked: self.door.is_locked(),
            paused: self.context.is_paused(),
            banned: self.context.store.names_under(Sanction::Ban),
            muted: self.context.store.names_under(Sanction::Mute),
            password: self.door.has_password(),
            guessing: self.door.guesses.guessers(self.context.now),
            absent: absent
                .map(|director| director.absent_entrants(&self.people, &self.context))
                .unwrap_or_default(),
            roll_call: self.door.roll_call.is_some(),
            guests: self.door.takes_guests,
            invites: self.door.invitation.is_some(),
            address_changed: self.door.has_moved,
            asking: self.door.askers.list(&self.people),
            not_looking: self.not_looking(),
        }
    }

    fn not_looking(&self) -> Vec<Name> {
        let is_hidden = |peer| self.context.connections.get(peer).is_some_and(|state| !state.is_looking);
        let hidden = self.people.in_order().filter(|it| !it.is_visitor && it.peer.is_some_and(is_hidden));
        hidden.take(LISTED_PLAYERS).map(|identity| identity.name.clone()).collect()
    }

    fn class_roll(&mut self) -> Option<ClassRoll> {
        let class = self.door.students.as_ref()?.class();
        let present_today = self.context.store.present_on(self.context.date);
        let row = |student: &Student| {
            let name = student.name.folded();
            let presence = match self.people.named(&name) {
                Some(holder) if holder.peer.is_some() => Presence::Here,
                _ if present_today.contains(&name) => Presence::WasHere,
                _ => Presence::Missing,
            };
            RollRow {
                id: student.id.clone(),
                full_name: student.full_name.clone(),
                name: student.name.clone(),
                presence,
                may_answer: self.door.roll_call.as_ref().is_some_and(|roll_call| roll_call.awaits(&name)),
            }
        };
        let students = class.students.iter().filter(|student| student.is_listed).map(row).collect();
        Some(ClassRoll { name: class.name.clone(), students })
    }

    fn viewer(&mut self, peer: PeerId) -> Option<Viewer> {
        let identity = self.people.behind(peer).ok()?;
        let tournament =
            self.tournament.as_mut().map(|director| director.participation(identity, &mut self.context));
        let is_needed = tournament.as_ref().is_some_and(|tournament| tournament.part.is_busy);
        let (mut rematch, mut score) = (None, None);
        if let Place::Seated(id, seat) = identity.place
            && let Some(ended) = self.matches.get(id).filter(|found| found.is_over())
        {
            rematch = Some(if is_needed { Rematch::Off } else { ended.rematch(seat) });
        }
        if let Place::Seated(id, _) | Place::Watching(id) = identity.place
            && let Some(ended) = self.matches.get(id).filter(|found| found.is_over())
        {
            let series = ended.score(&mut self.context.store);
            let void = ended.is_void(&mut self.context.store);
            score = Some(Score { id, winner: series.winner(), series, void });
        }
        Some(Viewer {
            registered: identity.is_registered,
            challenges: self.challenges.challengers_of(identity.id, &self.people),
            rematch,
            score,
            tournament,
        })
    }
}

/// As many `items` as a list holds. Those that have gone come last, so that they cannot crowd the others out.
fn first_of<T>(
    items: impl Iterator<Item = T> + Clone,
    count: usize,
    is_here: impl Fn(&T) -> bool + Copy,
) -> impl Iterator<Item = T> {
    items.clone().filter(is_here).chain(items.filter(move |item| !is_here(item))).take(count)
}
