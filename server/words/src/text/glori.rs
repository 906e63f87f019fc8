//! GLORI's sentences.

use batalha_protocol::Name;
use batalha_protocol::glori::{Colour, Effect, Mode};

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
    LegendForward => "marrom: avança", "brown: ahead";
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
    PairAgain(to: u8) =>
        "A casa {to} é de uma cor da dupla: joga de novo!", "The pair's colour on square {to}: roll again!";
    NeedsExactly(die: u8) => "Precisa tirar {die} para chegar.", "It takes a {die} to finish.";
    Skipped(name: &'a Name) => "{name} perde esta vez.", "{name} misses this turn.";

    // The end
    NotRanked => "Esta corrida não conta para o ranking.", "This race does not count for the ranking.";
    FirstPlace => "1º", "1st";
    SecondPlace => "2º", "2nd";
    ThirdPlace => "3º", "3rd";
    LaterPlace(place: u8) => "{place}º", "{place}th";
    RaceForfeited => "A corrida acabou porque alguém desistiu.", "The race ended because a player gave up.";
    RaceTimedOut =>
        "A corrida acabou porque o tempo de alguém se esgotou.",
        "The race ended because a player ran out of time.";
    RaceAbandoned => "A corrida acabou porque alguém saiu.", "The race ended because a player left.";
    RunToTheEnd => "A corrida chegou ao fim.", "The race is over.";
    Arrived(name: &'a Name, place: &'a str) =>
        "{name} chegou ao FIM em {place} lugar!", "{name} reached the FINISH in {place} place!";
    LeftRace(name: &'a Name, place: &'a str) =>
        "{name} saiu da corrida e fica em {place} lugar.", "{name} left the race, and takes {place} place.";
    TakesPlace(name: &'a Name, place: &'a str) =>
        "{name} fica em {place} lugar.", "{name} takes {place} place.";
    RaceOver => "FIM DA CORRIDA", "END OF THE RACE";
    RaceRow(name: &'a Name, points: u32, speed: &'a str) =>
        "{name}: {points} pt, {speed} casas por jogada", "{name}: {points} pt, {speed} squares a roll";
    MeanRolls(mean: &'a str) => "Média de jogadas por jogador: {mean}", "Average rolls per player: {mean}";

    // On the page
    GloriFor(players: u8) => "GLORI para {players}", "GLORI for {players}";
    GloriPairs => "GLORI em duplas", "GLORI in pairs";
    Board => "O tabuleiro, de 36 casas", "The board, of 36 squares";
    PawnAway => "sem conexão", "offline";
    RollsNow(name: &'a Name) => "Vez de {name}", "{name}'s turn";
    RacePoints(points: u32) => "{points} pt", "{points} pt";
    SquaresARoll(speed: &'a str) => "{speed} casas por jogada", "{speed} squares a roll";
    PawnHome => "chegou", "home";
    WhatSquaresDo => "O que as casas fazem", "What the squares do";
    LegendPurple => "Roxa: volta à roxa anterior.", "Purple: back to the purple before.";
    LegendBrown => "Marrom: avança à próxima marrom.", "Brown: on to the next brown.";
    LegendPink => "Rosa: volta ao início.", "Pink: back to the start.";
    LegendOwn =>
        "Com a sua letra, joga de novo. Com a de um rival, perde a vez.",
        "On your own letter, roll again. On a rival's, miss a turn.";
    LegendFinish => "É preciso tirar o número exato para chegar.", "It takes the exact number to finish.";
}

catalogue! {
    pub struct ColourName(Colour);

    White => "branco", "white";
    Purple => "roxo", "purple";
    Brown => "marrom", "brown";
    Pink => "rosa", "pink";
    Red => "vermelho", "red";
    Blue => "azul", "blue";
    Yellow => "amarelo", "yellow";
    Green => "verde", "green";
}

catalogue! {
    /// What a roll led to.
    pub struct Landing(Effect, to: u8);

    Overshoot => "Passou do FIM: fica na casa {to}.", "Too high: stays on square {to}.";
    Back => "Casa roxa: volta para a {to}.", "A purple square: back to {to}.";
    Forward => "Casa marrom: avança para a {to}.", "A brown square: on to {to}.";
    Restart => "Casa rosa: volta ao INÍCIO!", "The pink square: back to the START!";
    Again => "A casa {to} é da sua cor: joga de novo!", "Own colour on square {to}: roll again!";
    LoseTurn => "A casa {to} é da cor de um rival: perde a próxima vez.", "A rival's square, {to}: miss a turn.";
    None => "Vai para a casa {to}.", "On to square {to}.";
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
