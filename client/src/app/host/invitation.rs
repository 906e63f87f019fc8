//! The host's side of an invitation: the line to send, and news of the links that it makes.

use batalha_protocol::hosting::HostOrder;
use batalha_protocol::subscription::Topic;
use batalha_protocol::{ServerMessage, printable};
use batalha_server::Server;

use super::admin;
use crate::app::door::login;
use crate::cli::Who;
use crate::connection::known_server::KnownServer;
use crate::connection::routes;
use crate::connection::session::Session;
use crate::failure::Failure;
use crate::screen::Screen;
use crate::text::{InvitationText, Text};

pub async fn show(screen: &mut Screen, word: &str) {
    let line = format!("batalha join {}", printable(word));
    if routes::follow().borrow().lacks_relay {
        screen.say(InvitationText::NoRelayForHost);
    }
    screen.show_to_copy(InvitationText::TheInvitation, InvitationText::SendThisLine, &line).await;
}

/// Shows the invitation, and offers to replace it.
pub async fn show_or_replace(screen: &mut Screen, session: &Session) -> Result<(), Failure> {
    let choices = [(false, InvitationText::KeepInvitation), (true, InvitationText::ReplaceInvitation)];
    show_reply(screen, session, HostOrder::Invitation).await?;
    if screen.pick(InvitationText::TheInvitation, &choices, Text::Back).await == Some(true) {
        show_reply(screen, session, HostOrder::NewInvitation).await?;
    }
    Ok(())
}

async fn show_reply(screen: &mut Screen, session: &Session, order: HostOrder) -> Result<(), Failure> {
    let ServerMessage::Invitation { invitation } = admin::give(session, &order).await? else {
        return Err(Failure::BrokenRules);
    };
    if matches!(order, HostOrder::NewInvitation) {
        screen.say(InvitationText::OldInvitationIsVoid);
    }
    show(screen, &invitation).await;
    Ok(())
}

/// Tells the host when the relay is lost, and when it is back. It never ends.
pub fn report_relay(screen: &Screen, server: &Server) -> impl Future<Output = ()> + use<> {
    let (lang, news) = (screen.lang(), screen.news_banner());
    let lost = if screen.is_live() { InvitationText::NoRelayInBrief } else { InvitationText::NoRelayForHost };
    server.watch_relay(move |is_lacking| {
        routes::note_relay(is_lacking);
        news.change(lang.text(if is_lacking { lost } else { InvitationText::RelayIsBack }))
    })
}

/// Keeps the guests' links up to date. It has a connection of its own, since a host at a match follows no list.
pub async fn follow_guests(server: &KnownServer) -> Result<(), Failure> {
    let session = login::visitor(server, &Who::default()).await?;
    session.subscribe(&[Topic::Players]).await?;
    let mut players = Vec::new();
    loop {
        players = session.wait_for(|status| Some(status.players()).filter(|now| *now != players)).await?;
        session.forget_old_updates();
        routes::note_guests(players.clone());
    }
}
