//! What a player can do with their own name: take it to another device, or take it off this one.

use batalha_protocol::{ClientMessage, ServerMessage, printable};

use crate::connection::queries::wrong_reply;
use crate::connection::session::Session;
use crate::connection::status::Status;
use crate::failure::Failure;
use crate::saved::person;
use crate::screen::Screen;
use crate::text::{Lang, PeopleText};

#[derive(Clone, Copy)]
pub enum Action {
    Link,
    SignOut,
}

/// Each with its letter and its label. A host's program is everyone's server, and is handed to nobody.
pub fn on_offer(lang: Lang, status: &Status) -> Vec<((char, String), Action)> {
    let all =
        [('d', PeopleText::KeyOtherDevice, Action::Link), ('s', PeopleText::KeySignOut, Action::SignOut)];
    let offered = all.into_iter().filter(|_| !status.login.is_host());
    offered.map(|(letter, label, action)| ((letter, lang.text(label)), action)).collect()
}

/// Signing out fails with [`Failure::SignedOut`], which leaves every page on the way back to the door.
pub async fn carry_out(screen: &mut Screen, session: &Session, action: Action) -> Result<(), Failure> {
    match action {
        Action::Link => {
            let ServerMessage::Code { name, code } = session.ask(ClientMessage::Link).await? else {
                return wrong_reply();
            };
            screen.say(PeopleText::LinkCode(&name, &printable(&code)));
            Ok(())
        }
        Action::SignOut => sign_out(screen, session).await,
    }
}

async fn sign_out(screen: &mut Screen, session: &Session) -> Result<(), Failure> {
    if session.status().is_in_tournament() {
        let question = screen.lang().text(PeopleText::ConfirmSignOut);
        if !screen
            .confirm(PeopleText::SignOut, &question, [PeopleText::StaySignedIn, PeopleText::SignOut])
            .await
        {
            return Ok(());
        }
        // In an outage, the tournament drops them when they fail to come back.
        let _ = session.ask(ClientMessage::Withdraw).await;
    }
    let login = session.login();
    login.entry.iter().for_each(|file| file.clear());
    person::erase(&login.server, &login.name).map_err(Failure::System)?;
    screen.clear();
    Err(Failure::SignedOut)
}
