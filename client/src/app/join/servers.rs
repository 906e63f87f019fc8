//! Choosing a server when no address was given.

use batalha_protocol::invitation;

use super::finder::{Finder, Offer};
use crate::connection::address::Address;
use crate::connection::known_server::KnownServer;
use crate::games::story;
use crate::saved::{invitations, last_server};
use crate::screen::Screen;
use crate::screen::page::Page;
use crate::text::{ErrorText, InvitationText, Lang, PeopleText, RoomText, Text};

/// What each number of the page stands for: a server's identity, or with `None` an address to type.
///
/// No number is given twice, since somebody may be typing it just as the list changes.
#[derive(Default)]
struct Numbers(Vec<Option<String>>);

/// A person chooses again if the server cannot be reached. A script has no line ready for that.
pub async fn choose(screen: &mut Screen) -> Option<KnownServer> {
    let (mut finder, mut numbers, mut failed) = (Finder::start(), Numbers::default(), None);
    if !screen.is_live() {
        let first_look = async {
            while !finder.has_looked() {
                finder.learn_more().await;
            }
        };
        screen.say(Text::Searching);
        screen.busy(Text::Searching, first_look).await?;
    }
    loop {
        let server = pick(screen, &mut finder, &mut numbers, failed.take()).await?;
        if !screen.is_interactive() {
            return Some(server);
        }
        match screen.connecting(&server, server.identify()).await {
            Ok(Some(server)) => return Some(server),
            Ok(None) => {}
            Err(failure) => screen.fail(&failure),
        }
        failed = Some(server.address);
    }
}

async fn pick(
    screen: &mut Screen,
    finder: &mut Finder,
    numbers: &mut Numbers,
    failed: Option<Address>,
) -> Option<KnownServer> {
    let (lang, is_live) = (screen.lang(), screen.is_live());
    // Nothing outside the local network is contacted until one of these is chosen.
    let invited: Vec<_> = invitations::load()
        .into_iter()
        .map(|(name, id, address)| KnownServer { name: Some(name), id, ..KnownServer::at(address) })
        .collect();
    let last_id = last_server::id();
    loop {
        let (mut rows, mut invited) = (Vec::new(), invited.clone());
        for offer in finder.offers() {
            // A server that is known both ways is listed once: by its invitation, unless its address is the better bet.
            if let Some(twin) = invited.iter().position(|server| server.label() == offer.identity()) {
                let has_worked =
                    finder.is_last_used(&offer.server) && failed.as_ref() != Some(&offer.server.address);
                if offer.listing.is_none() || !(has_worked || failed.as_ref() == Some(&invited[twin].address))
                {
                    continue;
                }
                invited.remove(twin);
            }
            let number = numbers.of(Some(offer.identity()));
            rows.push((number, describe(lang, finder, &offer), Some(offer.server)));
        }
        for server in &invited {
            let last_used = (last_id.is_some() && server.id == last_id).then(|| lang.text(Text::LastUsed));
            let title = last_used.into_iter().chain(server.name.clone()).collect::<Vec<_>>().join(": ");
            let item = format!("{title} ({})\n{}", server.address, lang.text(InvitationText::Invited));
            rows.push((numbers.of(Some(server.label())), item, Some(server.clone())));
        }
        // It waits a moment for its number, so that the usual lone server is 1.
        if !finder.is_empty() || finder.has_had_a_round() {
            rows.push((numbers.of(None), lang.text(Text::TypeAddress), None));
        }
        rows.sort_by_key(|(number, _, server)| (server.is_none(), *number));

        let items = rows.iter().map(|(_, item, _)| item.clone()).collect();
        let mut page = Page::new(lang, Text::Servers, items, Text::Back);
        page.numbers = rows.iter().map(|(number, ..)| *number).collect();
        page.takes_paste = true;
        if invited.is_empty() && finder.is_empty() {
            page.notes.push(lang.text(if finder.has_looked() {
                Text::NothingFound
            } else {
                Text::Searching
            }));
        }
        tokio::select! {
            choice = screen.choose(&page) => {
                if let Some((_, _, Some(server))) = rows.get(choice?) {
                    return Some(server.clone());
                } else if let Some(typed) = ask_address(screen).await {
                    return Some(typed);
                }
            }
            () = news(finder, is_live) => {}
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
