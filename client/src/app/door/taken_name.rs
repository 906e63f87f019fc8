//! What a person can do when the name that they typed is somebody's.

use batalha_protocol::{ErrorCode, Name};

use super::login;
use crate::connection::known_server::KnownServer;
use crate::connection::login::Login;
use crate::connection::session::Session;
use crate::failure::Failure;
use crate::saved::keys;
use crate::screen::Screen;
use crate::screen::page::Page;
use crate::text::{PeopleText, Text};

enum Way {
    /// With this computer's key, in place of their other device.
    PlayHere,
    PlayAs(Name),
    Code,
    AskHost,
    AnotherName,
}

/// Gives `None` if they would rather type another.
pub async fn offer_ways(
    screen: &mut Screen,
    server: &KnownServer,
    name: &Name,
    mut free_name: Option<Name>,
) -> Result<Option<Session>, Failure> {
    let (lang, mut has_key) = (screen.lang(), !keys::load(server, name).is_empty());
    loop {
        let ways = [
            has_key.then(|| (lang.text(PeopleText::PlayHere), Way::PlayHere)),
            free_name.clone().map(|free| (lang.text(PeopleText::PlayAs(&free)), Way::PlayAs(free))),
            Some((lang.text(PeopleText::HaveCode), Way::Code)),
            server.host_key.is_none().then(|| (lang.text(PeopleText::ItIsMe), Way::AskHost)),
            Some((lang.text(Text::AnotherName), Way::AnotherName)),
        ];
        let (items, ways): (_, Vec<_>) = ways.into_iter().flatten().unzip();
        let mut page = Page::new(lang, Text::AskName, items, Text::Back);
        page.notes.push(lang.text(PeopleText::NameIsSomebodys(name.as_str())));
        // The last item is the way back.
        page.zero.clear();
        let outcome = match screen.choose(&page).await.map(|index| &ways[index]) {
            Some(Way::PlayHere) => {
                has_key = false;
                login::on_screen(screen, Login { takes_over: true, ..Login::new(server, name) }, None).await
            }
            Some(Way::PlayAs(free)) => login::on_screen(screen, Login::new(server, free), None).await,
            Some(Way::Code) => login::with_code(screen, Login::new(server, name)).await,
            Some(Way::AskHost) => login::by_asking(screen, Login::new(server, name)).await,
            Some(Way::AnotherName) | None => return Ok(None),
        };
        match outcome {
            Ok(None) => {}
            Err(Failure::Refused(refusal)) if refusal.code != ErrorCode::BadPassword => {
                // Somebody else may have taken the free name meanwhile.
                free_name = refusal.free_name.clone().or(free_name);
                login::say_refused(screen, refusal);
            }
            outcome => return outcome,
        }
    }
}
