//! Choosing a server when no address was given.

use batalha_protocol::invitation;

use super::finder::{Finder, Offer};
use crate::connection::known_server::KnownServer;
use crate::games::story;
use crate::saved::invitations;
use crate::screen::Screen;
use crate::screen::page::Page;
use crate::text::{ErrorText, InvitationText, Lang, PeopleText, RoomText, Text};

/// What each number of the page stands for: a server's identity, or with `None` an address to type.
///
/// No number is given twice, since somebody may be typing it just as the list changes.
#[derive(Default)]
struct Numbers(Vec<Option<String>>);

pub async fn choose(screen: &mut Screen) -> Option<KnownServer> {
    let (lang, is_live) = (screen.lang(), screen.is_live());
    let (mut finder, mut numbers) = (Finder::start(), Numbers::default());
    if !is_live {
        let first_look = async {
            while !finder.has_looked() {
                finder.learn_more().await;
            }
        };
        screen.say(Text::Searching);
        screen.busy(Text::Searching, first_look).await?;
    }
    // Nothing outside the local network is contacted until one of these is chosen.
    let invited = invitations::load();
    loop {
        let mut rows = Vec::new();
        for offer in finder.offers() {
            let number = numbers.of(Some(offer.identity()));
            rows.push((number, describe(lang, &finder, &offer), Some(offer.server)));
        }
        for (name, address) in &invited {
            let item = format!("{name} ({address})\n{}", lang.text(InvitationText::Invited));
            rows.push((numbers.of(Some(address.identity())), item, Some(KnownServer::at(address.clone()))));
        }
        // It waits a moment for its number, so that the usual lone server is 1.
        if !rows.is_empty() || finder.has_had_a_round() {
            rows.push((numbers.of(None), lang.text(Text::TypeAddress), None));
        }
        rows.sort_by_key(|(number, _, server)| (server.is_none(), *number));

        let items = rows.iter().map(|(_, item, _)| item.clone()).collect();
        let mut page = Page::new(lang, Text::Servers, items, Text::Back);
        page.numbers = rows.iter().map(|(number, ..)| *number).collect();
        if finder.is_empty() && invited.is_empty() {
            page.notes.push(lang.text(if finder.has_looked() {
                Text::NothingFound
            } else {
                Text::Searching
            }));
        }
        tokio::select! {
            choice = screen.choose(&page) => {
                let (_, _, server) = rows.swap_remove(choice?);
                if server.is_some() {
                    return server;
                } else if let Some(typed) = ask_address(screen).await {
                    return Some(typed);
                }
            }
            () = news(&mut finder, is_live) => {}
        }
    }
}

/// Ends when the page should be shown anew. A printed one is not printed again for a mere change of tables.
async fn news(finder: &mut Finder, is_live: bool) {
    let outline = |finder: &Finder| -> Vec<_> {
        let line = |Offer { server, listing, .. }| {
            (server.address, server.id, server.name, server.needs_password, listing.is_some())
        };
        finder.offers().into_iter().map(line).collect()
    };
    let shown = outline(finder);
    finder.learn_more().await;
    while !is_live && outline(finder) == shown {
        finder.learn_more().await;
    }
}

async fn ask_address(screen: &mut Screen) -> Option<KnownServer> {
    loop {
        let typed = screen.ask(Text::AskAddress).await?;
        match if typed.is_empty() { "localhost" } else { &typed }.parse() {
            Ok(address) => return Some(KnownServer::at(address)),
            Err(fault) if invitation::is_meant(&typed) => screen.say(&fault),
            Err(_) => screen.say(ErrorText::BadAddress),
        }
    }
}

fn describe(lang: Lang, finder: &Finder, offer: &Offer) -> String {
    let mut titles = Vec::new();
    if offer.is_this_machine() {
        titles.push(lang.text(Text::ThisMachine));
    } else if finder.is_last_used(&offer.server) {
        titles.push(lang.text(Text::LastUsed));
    }
    titles.extend(offer.server.name.clone());
    let mut details = Vec::new();
    match &offer.listing {
        Some(_) if offer.server.class.is_some() => details.push(lang.text(PeopleText::OfAClass)),
        Some(_) if offer.server.needs_password => details.push(lang.text(RoomText::NeedsPassword)),
        Some(listing) => {
            details.push(lang.text(Text::MatchCount(listing.matches.len())));
            details.extend(listing.open.iter().map(|table| story::open_table(lang, table)));
        }
        None => details.push(lang.text(Text::NoAnswerYet)),
    }
    format!("{} ({})\n{}", titles.join(": "), offer.server.address, details.join(" · "))
        .trim_start()
        .to_owned()
}

impl Numbers {
    fn of(&mut self, row: Option<String>) -> usize {
        if let Some(position) = self.0.iter().position(|known| *known == row) {
            return position + 1;
        }
        self.0.push(row);
        self.0.len()
    }
}
