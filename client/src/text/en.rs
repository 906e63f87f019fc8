//! English, line for line with the Portuguese.

use batalha_protocol::battle::{Element, First, RosterKind};
use batalha_protocol::{BadText, ErrorCode};

use super::Text;
use crate::bot::Level;

pub fn translate(text: Text<'_>) -> String {
    match text {
        // Menus
        Text::MenuLocalRanking => "This computer's ranking",
        Text::MenuServerRanking => "A server's ranking",
        Text::MenuRegister => "Register my name on a server",
        Text::Title => "POKÉMON BATTLE",
        Text::MenuSolo => "Play against the computer",
        Text::MenuLocal => "Play with someone at this terminal",
        Text::MenuJoin => "Join a server",
        Text::MenuMore => "More",
        Text::MenuOptions => "Battle options",
        Text::MenuOtherLanguage => "Português",
        Text::Quit => "Leave",
        Text::Back => "Back",
        Text::Choice => "Choice: ",
        Text::ChooseFrom(numbers) => return format!("Invalid choice. Type one of these numbers: {numbers}."),
        Text::OptionLevel(Level::Easy) => "Computer: easy",
        Text::OptionLevel(Level::Normal) => "Computer: normal",
        Text::OptionRoster(RosterKind::Full) => "Pokémon: choose 6 of 12",
        Text::OptionRoster(_) => "Pokémon: the classic 6",
        Text::OptionFirst(First::Seat1) => "Who starts: the first player",
        Text::OptionFirst(First::Random) => "Who starts: a coin decides",
        Text::OptionMaxSwitches(None) => "Switches in a row: no limit",
        Text::OptionMaxSwitches(Some(limit)) => return format!("Switches in a row: at most {limit}"),

        // Sitting down
        Text::StillWaiting => "Still waiting: that line was dropped. To leave, type forfeit.",
        Text::AskName => "Your name: ",
        Text::AskNameOfSeat(seat) => return format!("Name of player {seat}: "),
        Text::BadName(fault) => return format!("Invalid name: {}.", text_fault(fault)),
        Text::NameInUse(name) => return format!("The name {name} is in use, perhaps in another terminal. Choose another."),
        Text::ComputerName => "Computer",
        Text::AskAddress => "The server's address (Enter for localhost): ",
        Text::BadAddress => "Invalid address. Examples: localhost, 192.168.0.7, 192.168.0.7:7151.",
        Text::AskRoom => "Room code (Enter to play anyone): ",
        Text::BadRoom(fault) => return format!("Invalid code: {}.", text_fault(fault)),
        Text::Connected(address, name) => return format!("Connected to {address} as {name}."),
        Text::WaitingForPlayers(1) => "Waiting for an opponent...",
        Text::WaitingForPlayers(count) => return format!("Waiting for {count} more players..."),
        Text::WaitingInRoom(code) => return format!("You are in room {code}. Give that code to whoever will play."),
        Text::WaitingFor(names) => return format!("Waiting for {names} to move..."),
        Text::WaitingForOrder(names) => return format!("Waiting for {names} to choose a team order..."),
        Text::WaitingForRematch => "Waiting for an answer to your offer to play again...",
        Text::NotAsked => "It is not your turn yet: that line was dropped. To give up, type forfeit.",
        Text::ForfeitHint => "To give up, type forfeit at any time.",

        // Choosing a team
        Text::Roster => "Available team:",
        Text::OrderHint => "Type a number, a name, or the whole order (3 1 6 2 4 5).",
        Text::ChoosesOrder(name) => return format!("{name} chooses a team order."),
        Text::HandOver(name) => return format!("Press Enter to hide your order, and then pass the keyboard to {name}. "),
        Text::AskPosition(position) => return format!("Choose the Pokémon for position {position}: "),
        Text::AlreadyPicked => "That Pokémon has already been selected.",
        Text::NoSuchPokemon(count) => return format!("There is no such Pokémon. Type a number from 1 to {count}, or a name from the list."),
        Text::WrongCount(count) => return format!("Type one Pokémon at a time, or fill the {count} remaining positions at once."),
        Text::OrderTitle => "TEAM ORDER",

        // The battle
        Text::Element(Element::Water) => "Water",
        Text::Element(Element::Fire) => "Fire",
        Text::Element(Element::Grass) => "Grass",
        Text::BattleBegins => "START OF THE BATTLE",
        Text::ActivePokemon(name) => return format!("Active Pokémon: {name}"),
        Text::CoinChose(name) => return format!("By the coin, {name} starts."),
        Text::TurnOf(name) => return format!("{name}'S TURN"),
        Text::Active => "Active:",
        Text::Opponent => "Opponent:",
        Text::ChooseAction => "Choose an action:",
        Text::Attack => "Attack",
        Text::Switch => "Switch Pokémon",
        Text::NobodyToSwitch => "No other Pokémon can fight.",
        Text::SelectPokemon => "SELECT A POKÉMON",
        Text::TagActive => "ACTIVE",
        Text::TagFainted => "FAINTED",
        Text::ChooseNext(name) => return format!("{name}, choose the next Pokémon:"),
        Text::Attacked(attacker, target) => return format!("{attacker} attacked {target}!"),
        Text::BaseDamage(damage) => return format!("Base damage: {damage}"),
        Text::Advantage(strong, weak) => return format!("Advantage: {strong} > {weak}"),
        Text::Multiplier(factor) => return format!("Multiplier: x{factor}"),
        Text::Critical => "CRITICAL HIT!",
        Text::Missed => "Critical miss! The attack did not land.",
        Text::FinalDamage(damage) => return format!("Final damage: {damage}"),
        Text::TookDamage(name, damage) => return format!("{name} took {damage} damage."),
        Text::Fainted(name) => return format!("{name} fainted!"),
        Text::Switched(trainer, old, new) => return format!("{trainer} switched {old} for {new}."),
        Text::SentOut(trainer, new) => return format!("{trainer} sent out {new}."),
        Text::SwitchWarning(count, limit) => return format!("Warning: {count} switches in a row with no attack. At {limit}, the battle is a draw."),
        Text::BriefHit(attacker, target, damage) => return format!("{attacker} dealt {damage} damage to {target}."),
        Text::BriefCritical(attacker, target, damage) => return format!("Critical! {attacker} dealt {damage} damage to {target}."),
        Text::BriefMiss(attacker, target) => return format!("{attacker} missed {target}."),

        // The end
        Text::BattleOver => "END OF THE BATTLE",
        Text::AllFainted(name) => return format!("All of {name}'s Pokémon have fainted."),
        Text::Forfeited(names) => return format!("{names} gave up."),
        Text::TimedOut(names) => return format!("{names} ran out of time."),
        Text::Abandoned(names) => return format!("{names} left the match."),
        Text::EndlessSwitching(count) => return format!("The endless switching rule: {count} switches in a row with no attack end the battle."),
        Text::TurnLimit(count) => return format!("The turn limit rule: {count} turns with no winner end the battle."),
        Text::Winner(names) => return format!("Winner: {names}!"),
        Text::Draw => "It is a draw!",
        Text::NoWinner => "There is no winner.",
        Text::TotalTurns(count) => return format!("Total turns: {count}"),
        Text::Criticals(count) => return format!("Critical hits: {count}"),
        Text::Misses(count) => return format!("Critical misses: {count}"),
        Text::TopDamage(who) => return format!("Pokémon that dealt the most damage: {who}"),
        Text::Nobody => "none",
        Text::WhatNext => "What next?",
        Text::ShowHistory => "Read the history",
        Text::HistoryTitle => "HISTORY",
        Text::PlayAgain => "Play again",
        Text::NewOpponent => "Find another opponent",
        Text::PlayWithLimit(limit) => return format!("New battle with at most {limit} switches in a row (max_switches {limit})"),
        Text::RematchOffered(name) => return format!("{name} wants to play again."),
        Text::OpponentLeft => "There will be no rematch: your opponent left, or a connection dropped.",
        Text::MatchNumber(id) => return format!("Match {id}"),

        // Coming back
        Text::Away(name, Some(seconds)) => return format!("{name} has lost the connection, and has {seconds} s to come back."),
        Text::Away(name, None) => return format!("{name} has lost the connection."),
        Text::LinkLost(false) => "The connection dropped. Trying to reconnect... (Ctrl-C leaves, keeping your seat)",
Text::LinkLost(true) => "The server shut down. Trying to reconnect... (Ctrl-C leaves, keeping your seat)",
        Text::LinkBack => "The connection is back.",
        Text::Returned(name) => return format!("{name} is back."),
        Text::SecondsLeft(seconds) => return format!("{seconds} s are left for your move."),
        Text::InterruptedGame => "INTERRUPTED MATCH",
        Text::ContinueAs(names) => return format!("Continue as {names}?"),
        Text::SomeoneElse => "No, join under another name",
        Text::ContinueGame(names) => return format!("Continue: {names}"),
        Text::GiveUpAndStartAnother => "Give it up and start another",
        Text::Resumed => "The match is resumed.",
        Text::InterruptedGameKept(names) => return format!("There is an interrupted match ({names}), which is still kept."),
        Text::OtherGameRunning => "Another game is running on this computer.",
        Text::CannotKeep(cause) => return format!("Matches cannot be kept: {cause}"),
        Text::PlayingInMemory => "This match is played in memory: it will not be kept or ranked.",
        Text::SeatNotSaved(cause) => return format!("Your seat was not saved ({cause}): if this program closes, there is no way back."),

        // Records
        Text::NoRanking => "Nobody has finished a match yet.",
        Text::ColumnName => "Name",
        Text::ColumnPoints => "Points",
        Text::ColumnWins => "Wins",
        Text::ColumnPlayed => "Played",
        Text::NameRegistered(name) => return format!("The name {name} is registered. Choose another, or join with --key."),
        Text::Registered(name, key) => return format!("The name {name} is now yours. On another machine, use: --key {key}"),
        Text::KeySaved => "The key is saved on this computer, and will not be shown again.",
        Text::KeyNotSaved(cause) => return format!("The key could not be saved ({cause}). Write it down now."),

        // Failures
        Text::MatchGone => "The server no longer has that match.",
        Text::AlreadyRegistered(name) => return format!("The name {name} is registered already, and the key is yours."),
        Text::RepeatedName(name) => return format!("--names repeats the name {name}. Give each player a different one."),
        Text::Refused(code, message) => return refusal(code, message),
        Text::UnknownHost(host) => return format!("The name {host} was not found. Check its spelling, or use the server's IP."),
        Text::NothingListens(address) => return format!("There is no server at {address}. Check the address and port, or start one with batalha-server."),
        Text::NoAnswer(address) => return format!("{address} did not answer. Check the address, the network and the server's firewall."),
        Text::NotBatalha(address) => return format!("The program at {address} does not answer as a Batalha server. Check the port."),
        Text::ConnectionLost(address) => return format!("The connection to {address} was lost. Once it is back, join again under the same name."),
        Text::BrokenRules => "The server sent something that the rules don't allow. Use the same version on both machines.",
        Text::TooManyNames(seats) => return format!("--names has too many names: the table has {seats} seats."),
    }
    .to_owned()
}

fn text_fault(fault: BadText) -> String {
    match fault {
        BadText::TooLong(limit) => format!("use at most {limit} characters"),
        BadText::Forbidden(_) => "use no control or invisible characters".to_owned(),
        _ => "type at least one visible character".to_owned(),
    }
}

fn refusal(code: ErrorCode, message: &str) -> String {
    match code {
        ErrorCode::Fainted => "That Pokémon has fainted and cannot fight. Choose another from the list.",
        ErrorCode::AlreadyActive => "That Pokémon is already in battle.",
        ErrorCode::MustAttack => "You have reached the limit of switches in a row: now you must attack.",
        ErrorCode::NameTaken => "That name is in use on this server. Choose another with --name.",
        ErrorCode::RoomFull => "A match is being played in that room. Wait for its end, or use another code.",
        ErrorCode::BadKey => {
            "That name is registered. Give the right key with --key, or choose another with --name."
        }
        ErrorCode::ServerFull => "The server is full. Try again in a while.",
        ErrorCode::Replaced => "Another connection has taken your seat, and the match goes on there.",
        ErrorCode::SlowDown => "Too many messages in a short time. Wait a moment.",
        ErrorCode::ShuttingDown => "The server was shut down.",
        ErrorCode::BadProtocol => {
            "The server is of another version of Batalha. Use the same on both machines."
        }
        _ => return format!("The server refused: {message}"),
    }
    .to_owned()
}
