use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use crate::server::ServerMessage;
use crate::subscription::{Changes, Edit, Topic, TopicState};

/// A client's copy of the topics that it subscribes to.
#[derive(Debug, Default)]
pub struct Mirror(BTreeMap<Topic, Value>);

impl Mirror {
    /// Takes in a `state` or a `changes`, and says which topic that was. Any other message gives `None`, and so do
    /// changes that do not fit, which also drop their topic.
    pub fn apply(&mut self, message: &ServerMessage) -> Option<Topic> {
        let (topic, reply) = match message {
            ServerMessage::State(TopicState { topic, reply }) => (*topic, reply.clone()),
            ServerMessage::Changes(Changes { topic, patch }) => {
                let mut reply = self.0.remove(topic)?;
                patch.iter().try_for_each(|edit| apply(edit, &mut reply))?;
                (*topic, reply)
            }
            _ => return None,
        };
        self.0.insert(topic, reply);
        Some(topic)
    }

    /// The reply that the topic's query would get now, if it has come and there is one.
    pub fn reply(&self, topic: Topic) -> Option<ServerMessage> {
        ServerMessage::deserialize(self.0.get(&topic)?).ok()
    }
}

fn apply(edit: &Edit, reply: &mut Value) -> Option<()> {
    match edit {
        Edit::Replace { path, value } => *reply.pointer_mut(path)? = value.clone(),
        Edit::Add { path, value } => {
            let (list, index) = list_at(path, reply).filter(|(list, index)| *index <= list.len())?;
            list.insert(index, value.clone());
        }
        Edit::Remove { path } => {
            let (list, index) = list_at(path, reply).filter(|(list, index)| *index < list.len())?;
            list.remove(index);
        }
    }
    Some(())
}

fn list_at<'a>(path: &str, reply: &'a mut Value) -> Option<(&'a mut Vec<Value>, usize)> {
    let (list, index) = path.rsplit_once('/')?;
    Some((reply.pointer_mut(list)?.as_array_mut()?, index.parse().ok()?))
}
