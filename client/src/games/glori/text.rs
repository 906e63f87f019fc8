//! GLORI's sentences.

use batalha_protocol::Name;
use batalha_protocol::glori::{Colour, Effect, Mode, Roll};

use crate::text::{catalogue, translate};

catalogue! {
    pub enum GloriText<'a>;

    // Setting up
    Singles(players: u8) => "Individual, {players} jogadores", "Singles, {players} players";
    Pairs => "Duplas, 2 contra 2", "Pairs, 2 against 2";
    Glori => "GLORI", "GLORI";
    WhoPlays => "Quem joga?", "Who plays?";
    SeatsHint => "Escolha um peão para mudar quem joga com ele.", "Choose a pawn to change who plays it.";
    PairsHint => "A e B jogam contra C e D.", "A and B play against C and D.";
    PersonHere => "Uma pessoa neste terminal", "A person at this terminal";
    PersonOnNetwork => "Uma pessoa pela rede", "A person on the network";
    Begin => "Começar", "Start";

    // The board
    Players => "Jogadores", "Players";
    StartSquare => "INÍCIO", "START";
    FinishSquare => "FIM", "FINISH";
    LegendBack => "roxo: volta", "purple: back";
    LegendForward => "marrom: avança", "brown: on";
    LegendRestart => "rosa: início", "pink: to the start";
    LegendColours =>
        "Sua cor: joga de novo. De rival: perde a vez.", "Your colour: roll again. A rival's: lose a turn.";
    OnSquare(square: u8) => "casa {square}", "square {square}";
    OnSquareLosingTurn(square: u8) => "{square}, sem a vez", "{square}, sits out";

    // The race
    RollsForOrder => "Dados para decidir a ordem:", "Rolls for the order:";
    RaceOrder(names: &'a str) => "Ordem de jogo: {names}.", "Order of play: {names}.";
    RollDie => "Rolar o dado", "Roll the die";
    RollOrEnter => "Rolar o dado (ou só Enter)", "Roll the die (or just Enter)";
    Rolled(name: &'a Name, die: u8) => "{name} tirou {die}.", "{name} rolled {die}.";
    NeedsExactly(die: u8) => "Precisa tirar {die} para chegar.", "It takes a {die} to finish.";
    Skipped(name: &'a Name) => "{name} perde esta vez.", "{name} loses this turn.";

    // The end
    NotRanked => "Esta corrida não conta para o ranking.", "This race does not count for the ranking.";
    FirstPlace => "1º", "1st";
    SecondPlace => "2º", "2nd";
    ThirdPlace => "3º", "3rd";
    LaterPlace(place: u8) => "{place}º", "{place}th";
    Forfeited => "A corrida acabou por uma desistência.", "The race ended because a player gave up.";
    TimedOut =>
        "A corrida acabou porque o tempo de alguém se esgotou.",
        "The race ended because a player ran out of time.";
    Abandoned => "A corrida acabou por abandono.", "The race ended because it was abandoned.";
    RunToTheEnd => "A corrida chegou ao fim.", "The race was run to its end.";
    Arrived(name: &'a Name, place: &'a str) =>
        "{name} chegou ao FIM em {place} lugar!", "{name} reached the FINISH in {place} place!";
    LeftRace(name: &'a Name, place: &'a str) =>
        "{name} saiu da corrida e fica em {place} lugar.", "{name} left the race, and takes {place} place.";
    TakesPlace(name: &'a Name, place: &'a str) =>
        "{name} fica em {place} lugar.", "{name} takes {place} place.";
    RaceOver => "FIM DA CORRIDA", "END OF THE RACE";
    RaceRow(name: &'a Name, points: u32, speed: &'a str) =>
        "{name}: {points} pt, {speed} casas por jogada", "{name}: {points} pt, {speed} squares a roll";
    MeanRolls(mean: &'a str) => "Média de jogadas por jogador: {mean}", "Mean rolls per player: {mean}";
}

translate! {
    for Colour;
    Colour::White => "branco", "white";
    Colour::Purple => "roxo", "purple";
    Colour::Brown => "marrom", "brown";
    Colour::Pink => "rosa", "pink";
    Colour::Red => "vermelho", "red";
    Colour::Blue => "azul", "blue";
    Colour::Yellow => "amarelo", "yellow";
    Colour::Green => "verde", "green";
}

translate! {
    for Roll;
    Roll { effect: Effect::None, to, .. } => "Vai para a casa {to}.", "Goes to square {to}.";
    Roll { effect: Effect::Overshoot, to, .. } =>
        "Passou do FIM: fica na casa {to}.", "Too much: stays on square {to}.";
    Roll { effect: Effect::Back, to, .. } =>
        "Casa roxa: volta para a {to}.", "A purple square: back to {to}.";
    Roll { effect: Effect::Forward, to, .. } =>
        "Casa marrom: avança para a {to}.", "A brown square: on to {to}.";
    Roll { effect: Effect::Restart, .. } =>
        "Casa rosa: volta ao INÍCIO!", "The pink square: back to the START!";
    Roll { effect: Effect::Again, to, .. } =>
        "A casa {to} é da sua cor, ou da dupla: joga de novo!",
        "Square {to} has their side's colour: they roll again!";
    Roll { effect: Effect::LoseTurn, to, .. } =>
        "A casa {to} é da cor de um rival: perde a próxima vez.",
        "Square {to} has a rival's colour: the next turn is lost.";
}

impl GloriText<'_> {
    pub fn mode(mode: Mode, players: u8) -> Self {
        match mode {
            Mode::Singles => GloriText::Singles(players),
            Mode::Pairs => GloriText::Pairs,
        }
    }

    pub fn place(place: u8) -> Self {
        match place {
            1 => GloriText::FirstPlace,
            2 => GloriText::SecondPlace,
            3 => GloriText::ThirdPlace,
            _ => GloriText::LaterPlace(place),
        }
    }
}
