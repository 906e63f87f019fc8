//! All that a session has heard from its server, for whichever screen is up.

use std::collections::VecDeque;
use std::mem::discriminant;

use batalha_protocol::hosting::{Asker, ClassRoll, Desk, Player};
use batalha_protocol::records::Record;
use batalha_protocol::subscription::Topic;
use batalha_protocol::viewer::{Challenger, Participation, Viewer};
use batalha_protocol::{Event, GameKind, Listing, Mirror, Numbered, ServerMessage, TournamentId, printable};

use super::login::Login;
use super::update::{Received, Update};
use crate::failure::Outage;
use crate::tournament::Board;

pub struct Status {
    /// As the server last welcomed it.
    pub login: Login,
    pub outage: Option<Outage>,
    /// What the screen of a match has yet to take.
    pub inbox: VecDeque<Update>,
    /// What it subscribes to, on this connection and on the next.
    pub topics: Option<Vec<Topic>>,
    /// The host's latest announcement.
    pub notice: Option<String>,
    /// The latest tournament to have opened.
    pub opened: Option<(TournamentId, String)>,
    /// Whether the server has given way to another at its address.
    pub is_another_server: bool,
    /// Whether the host has changed the player's name since their last match began.
    pub was_renamed: bool,
    /// Those who wait for this host to let them in.
    pub asking: Vec<Asker>,
    pub is_paused: bool,
    pub is_playing: bool,
    mirror: Mirror,
    viewer: Option<Viewer>,
}

impl Status {
    pub fn new(login: Login) -> Status {
        Status {
            login,
            outage: None,
            inbox: VecDeque::new(),
            topics: None,
            notice: None,
            opened: None,
            is_another_server: false,
            was_renamed: false,
            asking: Vec::new(),
            is_paused: false,
            is_playing: false,
            mirror: Mirror::default(),
            viewer: None,
        }
    }

    /// Takes a message that is no reply.
    pub fn take(&mut self, received: Received) {
        match &received.message {
            ServerMessage::State(_) | ServerMessage::Changes(_) => {
                self.mirror.apply(&received.message);
                return self.note_askers();
            }
            ServerMessage::Renamed { name } => {
                self.login.rename(name.clone());
                self.was_renamed = true;
            }
            ServerMessage::Viewer(viewer) => self.viewer = Some(*viewer.clone()),
            ServerMessage::Notice { text } => self.notice = Some(printable(text)),
            ServerMessage::TournamentOpened { id, name } => self.opened = Some((*id, printable(name))),
            ServerMessage::Paused { on } => self.is_paused = *on,
            ServerMessage::Matched { .. } => (self.is_playing, self.was_renamed) = (true, false),
            ServerMessage::Waiting(_)
            | ServerMessage::Watching { .. }
            | ServerMessage::Event(Numbered { event: Event::Ended(_), .. }) => self.is_playing = false,
            _ => {}
        }
        // Anybody can cause these, and no match may be on the screen to take them, so only the latest is kept.
        if matches!(received.message, ServerMessage::Viewer(_) | ServerMessage::Challenged { .. }) {
            let kind = Some(discriminant(&received.message));
            self.inbox.retain(|update| update.message().map(discriminant) != kind);
        }
        self.inbox.push_back(Update::Message(received));
    }

    /// The screen of a match hears of the newest, for as long as they wait.
    fn note_askers(&mut self) {
        let asking = self.desk().map(|desk| desk.asking).unwrap_or_default();
        if asking != self.asking {
            self.inbox.retain(|update| !matches!(update, Update::Asking(_)));
            let newest = asking.iter().rfind(|asker| !self.asking.contains(asker));
            self.inbox.extend(newest.cloned().map(Update::Asking));
            self.asking = asking;
        }
    }

    /// Takes the `backlog` of a new connection.
    pub fn reconnected(&mut self, login: Login, backlog: Vec<Received>) {
        self.is_another_server = login.server.id != self.login.server.id;
        let token = login.token.clone().unwrap_or_default();
        if login.name != self.login.name {
            let message = ServerMessage::Renamed { name: login.name.clone() };
            self.take(Received { message, line: String::new() });
        }
        // The server says again which of these still hold.
        (self.login, self.outage, self.is_paused, self.is_playing) = (login, None, false, false);
        self.inbox.push_back(Update::Back { token, is_another: self.is_another_server });
        backlog.into_iter().for_each(|received| self.take(received));
        self.inbox.push_back(Update::CaughtUp);
    }

    /// Where the inbox has a match that is still being played, and that no screen has taken up. It starts at its
    /// `paired`, if it has one.
    pub fn new_match(&self) -> Option<usize> {
        let mut messages = self.inbox.iter().map(Update::message).enumerate().rev().filter(|(_, message)| {
            matches!(
                message,
                Some(ServerMessage::Matched { .. } | ServerMessage::Paired { opponent: Some(_), .. })
            )
        });
        match (messages.next().filter(|_| self.is_playing)?, messages.next()) {
            ((_, Some(ServerMessage::Paired { .. })), _) => None,
            (_, Some((start, Some(ServerMessage::Paired { .. })))) | ((start, _), _) => Some(start),
        }
    }

    /// Whether each of these has come, though maybe some time ago.
    pub fn has(&self, topics: &[Topic]) -> bool {
        self.viewer.is_some() && topics.iter().all(|&topic| self.mirror.reply(topic).is_some())
    }

    pub fn challenges(&self) -> &[Challenger] {
        self.viewer.as_ref().map_or(&[], |viewer| &viewer.challenges)
    }

    pub fn tournament(&self) -> Option<&Participation> {
        self.viewer.as_ref()?.tournament.as_ref()
    }

    pub fn is_in_tournament(&self) -> bool {
        self.tournament().is_some_and(|tournament| tournament.part.is_in)
    }

    pub fn is_due_to_register(&self) -> bool {
        self.login.registers
            && self.viewer.as_ref().is_some_and(|viewer| !viewer.registered)
            && (self.is_playing || self.is_in_tournament())
    }

    /// It needs [`Board::TOPICS`].
    pub fn board(&self) -> Option<Board> {
        let ServerMessage::Tournament(report) = self.mirror.reply(Topic::Tournament)? else { return None };
        let ServerMessage::Progress(progress) = self.mirror.reply(Topic::Progress)? else { return None };
        Some(Board { report: *report, progress, own: self.tournament()?.part.clone() })
    }

    pub fn desk(&self) -> Option<Desk> {
        if let ServerMessage::Desk(desk) = self.mirror.reply(Topic::Desk)? { Some(desk) } else { None }
    }

    pub fn class(&self) -> Option<ClassRoll> {
        if let ServerMessage::Class(roll) = self.mirror.reply(Topic::Class)? { Some(roll) } else { None }
    }

    pub fn players(&self) -> Vec<Player> {
        let Some(ServerMessage::Players { rows }) = self.mirror.reply(Topic::Players) else {
            return Vec::new();
        };
        rows
    }

    pub fn listing(&self) -> Listing {
        let Some(ServerMessage::Matches(listing)) = self.mirror.reply(Topic::Matches) else {
            return Listing::default();
        };
        listing
    }

    pub fn standings(&self, game: GameKind) -> Vec<Record> {
        let topic = if game == GameKind::Glori { Topic::GloriStandings } else { Topic::Standings };
        let Some(ServerMessage::Standings { rows }) = self.mirror.reply(topic) else { return Vec::new() };
        rows
    }
}
