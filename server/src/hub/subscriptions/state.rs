use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use batalha_protocol::subscription::{Changes, Topic, TopicState};
use batalha_protocol::viewer::Viewer;
use batalha_protocol::{ServerMessage, to_line};
use serde_json::{Value, json};
use tokio_util::bytes::Bytes;

use super::diff::diff;
use crate::hub::context::{Alarm, Context, PeerId};

/// Changes that come faster than this are told together.
const GATHER_FOR: Duration = Duration::from_millis(40);
/// These change with the time alone, so they are looked at this often even when nothing happens.
const WITH_A_CLOCK: [Topic; 2] = [Topic::Progress, Topic::Desk];
const CLOCK_TICK: Duration = Duration::from_millis(250);
/// A patch of more edits than this may be longer than the whole state, which is then sent instead.
const FEW_EDITS: usize = 20;

#[derive(Default)]
pub struct Subscriptions {
    subscribers: BTreeMap<PeerId, Subscriber>,
    /// Each topic that somebody wants, as it was last told.
    feeds: BTreeMap<Topic, Feed>,
    /// Whether anything but the time may have changed since then.
    has_news: bool,
    last_told: Option<Instant>,
}

#[derive(Default)]
struct Subscriber {
    /// Each with whether they have its latest state, and so can be sent just the changes.
    topics: BTreeMap<Topic, bool>,
    /// `None` until their `subscribe` has been answered.
    viewer: Option<Viewer>,
    /// Whether their connection has yet to take what it was sent. They are then told nothing, so nothing piles up.
    is_behind: bool,
}

#[derive(Default)]
struct Feed {
    reply: Option<ServerMessage>,
    json: Value,
    /// The `state` message, once somebody has needed it.
    whole: Option<Bytes>,
    /// What a subscriber who had the state before needs now.
    changes: Option<Bytes>,
}

impl Subscriptions {
    pub fn subscribe(&mut self, peer: PeerId, topics: &[Topic], context: &mut Context) {
        let subscriber = self.subscribers.entry(peer).or_default();
        (subscriber.topics, subscriber.viewer) = (topics.iter().map(|&topic| (topic, false)).collect(), None);
        self.note_news(context);
    }

    pub fn remove(&mut self, peer: PeerId) {
        self.subscribers.remove(&peer);
    }

    pub fn owes_reply(&self, peer: PeerId) -> bool {
        self.subscribers.get(&peer).is_some_and(|subscriber| subscriber.viewer.is_none())
    }

    pub fn set_behind(&mut self, peer: PeerId, is_behind: bool, context: &mut Context) {
        if let Some(subscriber) = self.subscribers.get_mut(&peer) {
            subscriber.is_behind = is_behind;
            self.note_news(context);
        }
    }

    /// Call it whenever anything may have changed.
    pub fn note_news(&mut self, context: &mut Context) {
        if !self.has_news && !self.subscribers.is_empty() {
            self.has_news = true;
            context.alarms.set(Alarm::Publish, self.last_told.map_or(context.now, |last| last + GATHER_FOR));
        }
    }

    /// The topics to work out again, and the subscribers whose `viewer` must be too.
    pub fn due(&mut self) -> (BTreeSet<Topic>, Vec<PeerId>) {
        let mut topics = BTreeSet::new();
        if !self.has_news {
            topics.extend(WITH_A_CLOCK.into_iter().filter(|topic| self.feeds.contains_key(topic)));
            return (topics, Vec::new());
        }
        self.subscribers.values().for_each(|subscriber| topics.extend(subscriber.topics.keys()));
        self.feeds.retain(|topic, _| topics.contains(topic));
        (topics, self.subscribers.keys().copied().collect())
    }

    /// Takes what `due` asked for, and tells each subscriber what is new to them.
    pub fn publish(
        &mut self,
        replies: Vec<(Topic, Option<ServerMessage>)>,
        viewers: Vec<(PeerId, Viewer)>,
        is_playing: impl Fn(PeerId) -> bool,
        context: &mut Context,
    ) {
        replies
            .into_iter()
            .for_each(|(topic, reply)| self.feeds.entry(topic).or_default().update(topic, reply));
        let has_changes = self.has_news || self.feeds.values().any(|feed| feed.changes.is_some());
        let mut viewers = viewers.into_iter().peekable();
        for (&peer, subscriber) in self.subscribers.iter_mut().filter(|_| has_changes) {
            let viewer = viewers.next_if(|&(whose, _)| whose == peer).map(|(_, viewer)| viewer);
            for line in subscriber.news(&mut self.feeds, viewer) {
                // A crowd is written to a few at a time, and a player's own mail must not wait in that queue.
                if is_playing(peer) {
                    context.mail.send_shared(peer, line)
                } else {
                    context.mail.send_slowly(peer, line)
                }
            }
        }
        self.feeds.values_mut().for_each(|feed| feed.changes = None);
        if has_changes {
            (self.has_news, self.last_told) = (false, Some(context.now));
        }
        if self.subscribers.is_empty() {
            self.feeds.clear();
        } else if WITH_A_CLOCK.iter().any(|topic| self.feeds.contains_key(topic)) {
            context.alarms.set(Alarm::Publish, context.now + CLOCK_TICK);
        }
    }
}

impl Subscriber {
    fn news(&mut self, feeds: &mut BTreeMap<Topic, Feed>, viewer: Option<Viewer>) -> Vec<Bytes> {
        let (mut lines, takes_news) = (Vec::new(), !self.is_behind || self.viewer.is_none());
        for (&topic, is_current) in &mut self.topics {
            let Some(feed) = feeds.get_mut(&topic) else { continue };
            if takes_news {
                lines.extend(if *is_current { feed.changes.clone() } else { Some(feed.whole(topic)) });
            }
            *is_current = takes_news || (*is_current && feed.changes.is_none());
        }
        if let Some(viewer) = viewer.filter(|viewer| takes_news && self.viewer.as_ref() != Some(viewer)) {
            lines.push(to_line(&ServerMessage::Viewer(Box::new(viewer.clone()))).into());
            self.viewer = Some(viewer);
        }
        lines
    }
}

impl Feed {
    fn update(&mut self, topic: Topic, reply: Option<ServerMessage>) {
        if reply == self.reply {
            return;
        }
        let old = std::mem::replace(&mut self.json, json!(reply));
        (self.reply, self.whole) = (reply, None);
        let patch = diff(&old, &self.json);
        let is_long = patch.len() > FEW_EDITS;
        let changes = Bytes::from(to_line(&ServerMessage::Changes(Changes { topic, patch })));
        self.changes = Some(if is_long && self.whole(topic).len() < changes.len() {
            self.whole(topic)
        } else {
            changes
        });
    }

    fn whole(&mut self, topic: Topic) -> Bytes {
        let line = || to_line(&ServerMessage::State(TopicState { topic, reply: self.json.clone() })).into();
        self.whole.get_or_insert_with(line).clone()
    }
}
