//! A test to copy: it needs only `batalha-server`, `batalha-protocol` and `tokio`.

use batalha_protocol::{
    ClientMessage, Connection, Event, Hello, Join, Move, Numbered, Question, ServerMessage,
};
use batalha_server::{Config, Server};

/// Plays one battle, and says whether it won.
async fn play(server: &Server, name: &str) -> std::io::Result<bool> {
    let mut connection = Connection::open(server.address()).await?;
    connection.send(&ClientMessage::Hello(Hello::new(name))).await?;
    connection.send(&ClientMessage::Join(Join::default())).await?;
    let mut my_seat = None;
    loop {
        match connection.receive().await? {
            ServerMessage::Matched { seat, .. } => my_seat = Some(seat),
            ServerMessage::Request(request) => {
                let play = match request.question {
                    Question::Order { .. } => Move::Order { slots: vec![1, 2, 3, 4, 5, 6] },
                    Question::Replace { switch } => Move::Switch { slot: switch[0].into() },
                    _ => Move::Attack,
                };
                connection.send(&play.answering(Some(request.id))).await?;
            }
            ServerMessage::Event(Numbered { event: Event::Ended(ending), .. }) => {
                return Ok(ending.winners.first().copied() == my_seat);
            }
            ServerMessage::Error(refusal) => panic!("{refusal}"),
            _ => {}
        }
    }
}

#[tokio::test]
async fn one_of_two_players_wins() {
    let server = Server::start(Config::default()).unwrap();
    let (ash, misty) = tokio::try_join!(play(&server, "Ash"), play(&server, "Misty")).unwrap();
    assert_ne!(ash, misty);
}
