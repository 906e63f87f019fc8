//! The host's page of people: who is here and who is missing, and the orders about any one of them.

use batalha_protocol::hosting::{ClassRoll, HostOrder, Presence};
use batalha_protocol::subscription::Topic;
use batalha_protocol::{GameKind, Name, printable};

use super::{admin, wording};
use crate::app::lobby::live::{self, Printing};
use crate::connection::session::Session;
use crate::connection::status::Status;
use crate::failure::Failure;
use crate::screen::Screen;
use crate::screen::page::Page;
use crate::text::{PeopleText, RoomText, Text};

const MARKS: [(Presence, char); 3] =
    [(Presence::Here, '✓'), (Presence::WasHere, '~'), (Presence::Missing, '·')];

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Code,
    NewCard,
    Rename,
    Merge,
    Forget,
}

/// The list has only playing names, since the desk may be on a projector.
pub async fn browse(screen: &mut Screen, session: &Session) -> Result<(), Failure> {
    let title = match session.login().server.class {
        Some(_) => screen.lang().text(PeopleText::ClassCalled(&printable(&session.class().await?.name))),
        None => screen.lang().text(PeopleText::People),
    };
    while let Some(name) = choose_person(screen, session, &title).await? {
        let outcome = give_order_about(screen, session, name).await;
        screen.fail_unless_fatal(outcome)?;
    }
    Ok(())
}

/// Any class's students in the order of its list, then whoever else is here, and then those who are ranked.
pub fn everyone(status: &Status, class: Option<&ClassRoll>) -> Vec<(Name, Presence)> {
    let students = class.into_iter().flat_map(|class| &class.students);
    let here = status.players().into_iter().map(|player| (player.name, Presence::Here));
    let ranked = GameKind::ALL.into_iter().flat_map(|game| status.standings(game));
    let mut people: Vec<_> = students.map(|row| (row.name.clone(), row.presence)).collect();
    for person in here.chain(ranked.map(|row| (row.name, Presence::Missing))) {
        if people.iter().all(|(name, _)| *name != person.0) {
            people.push(person);
        }
    }
    people
}

/// What is typed may also be a student's full name or number.
async fn choose_person(
    screen: &mut Screen,
    session: &Session,
    title: &str,
) -> Result<Option<String>, Failure> {
    let lang = screen.lang();
    let look = |status: &Status| {
        let class = status.class();
        let (names, presences): (Vec<_>, Vec<_>) = everyone(status, class.as_ref()).into_iter().unzip();
        let items = names.iter().map(Name::to_string).chain([lang.text(RoomText::TypeName)]).collect();
        let mut page = Page::new(lang, PeopleText::People, items, Text::Back);
        (page.title, page.lists_names) = (title.to_owned(), true);
        let mark_of = |presence| MARKS.iter().find(|(marked, _)| *marked == presence).map(|&(_, mark)| mark);
        page.marks = presences.into_iter().filter_map(mark_of).collect();
        let legend =
            MARKS.map(|(presence, mark)| format!("{mark} {}", lang.text(wording::presence(presence))));
        page.notes.extend(
            class.map(|class| format!("{}    {}", wording::attendance(lang, &class), legend.join("   "))),
        );
        Some((page, names.into_iter().map(Some).chain([None]).collect()))
    };
    let topics = [Topic::Class, Topic::Players, Topic::Standings, Topic::GloriStandings];
    Ok(match live::choose(screen, session, &topics, Printing::Once, look).await? {
        Some(None) => screen.ask_unlisted_name().await,
        chosen => chosen.flatten().map(|name| name.to_string()),
    })
}

async fn give_order_about(screen: &mut Screen, session: &Session, name: String) -> Result<(), Failure> {
    let (lang, shown, class) = (screen.lang(), Name::sanitized(&name), session.status().class());
    let mut actions = vec![
        (Action::Code, lang.text(RoomText::GiveCode)),
        (Action::NewCard, lang.text(PeopleText::NewCard)),
        (Action::Rename, lang.text(PeopleText::Rename)),
        (Action::Merge, lang.text(PeopleText::Merge)),
        (Action::Forget, lang.text(PeopleText::Forget)),
    ];
    actions.retain(|(action, _)| *action != Action::NewCard || class.is_some());
    let (actions, items): (Vec<_>, _) = actions.into_iter().unzip();
    let mut page =
        Page { title: shown.to_string(), ..Page::new(lang, PeopleText::People, items, Text::Back) };
    let students = class.iter().flat_map(|class| &class.students);
    page.notes.extend(students.filter(|row| row.name == shown).map(|row| wording::student(lang, row)));
    let order = match screen.choose(&page).await.map(|index| actions[index]) {
        Some(Action::Code) => Some(HostOrder::Reseat { name }),
        Some(Action::NewCard) => Some(HostOrder::NewCard { name }),
        Some(Action::Rename) => {
            screen.ask_for(PeopleText::NewNameOf(&shown)).await.map(|to| HostOrder::Rename { name, to })
        }
        Some(Action::Merge) => {
            let into = choose_person(screen, session, &lang.text(PeopleText::MergeInto(&shown))).await?;
            into.map(|into| HostOrder::Merge { name, into })
        }
        Some(Action::Forget) => Some(HostOrder::Forget { name }),
        None => None,
    };
    if let Some(order) = order
        && admin::is_meant(screen, &order).await
    {
        screen.tell(admin::give_and_describe(session, &order, lang).await?);
    }
    Ok(())
}
