use batalha_protocol::Event;

/// An event that the rules could not have made at this point.
#[derive(Debug, Clone, PartialEq)]
pub struct IllegalEvent {
    /// What the rules give instead, where they leave no choice.
    pub expected: Option<Event>,
}

/// Refuses `event` unless it is the one that the rules expect.
pub(crate) fn check_event(event: &Event, expected: Option<Event>) -> Result<(), IllegalEvent> {
    if expected.as_ref() == Some(event) { Ok(()) } else { Err(IllegalEvent { expected }) }
}
