//! How a battle ends, and what comes after.

use std::time::Duration;

use crate::support::{IN_ORDER, ash_and_misty, run, server, server_with};

const LOCAL: &str = "local --names Ash,Misty --seed 1";

#[test]
fn a_knockout_shows_the_winner_and_the_statistics() {
    // Ash's attacks are all critical, and Misty's all miss.
    let (_server, address) = server(&[5, 0]);
    let (mut ash, mut misty) = ash_and_misty(&address, "");
    ash.types(format!("3 1 2 4 5 6\n{}", "1\n".repeat(11)));
    misty.types("2 6 3 5 4 1\n2\n1\n3\n1\n1\n4\n1\n1\n5\n1\n1\n6\n1\n1\n1\n");
    ash.sees(
        "================================\n         FIM DA BATALHA\n================================\n\n\
         Todos os Pokémon de Misty foram derrotados.\n\nVencedor: Ash!\n\n\
         Total de turnos: 21\nQuantidade de críticos: 11\nQuantidade de falhas críticas: 10\n\
         Pokémon que mais causou dano: Charmander (Ash), 603\n",
    );
    assert!(!ash.finish().output.contains("Misty...\n\n====="), "nobody is awaited after the last faint");
}

#[test]
fn an_endless_battle_warns_names_the_rule_and_offers_a_limit() {
    let switches = "2\n2\n2\n2\n2\n1\n2\n1\n".repeat(10);
    let finished = run(LOCAL, &format!("{IN_ORDER}{IN_ORDER}{switches}3\n"));
    finished.shows(&[
        "Atenção: 30 trocas seguidas",
        "Regra das trocas sem fim: 40 trocas seguidas",
        "Empate!",
        "causou dano: nenhum",
        "3 - Nova batalha, com até 2 trocas seguidas",
        "Ash vs Misty\n\nTrocas seguidas: no máximo 2",
    ]);
    assert!(!finished.output.contains("Atenção: 29") && !finished.output.contains("Vencedor"));
}

#[test]
fn the_turn_limit_is_named_too() {
    let (_server, address) = server(&[0]);
    let (mut ash, mut misty) = ash_and_misty(&address, "");
    for player in [&mut ash, &mut misty] {
        player.types(IN_ORDER).types("1\n".repeat(500));
    }
    ash.sees("Regra do limite de turnos: 1000 turnos").sees("Empate!").sees("com até 2 trocas seguidas");
}

#[test]
fn the_history_can_be_read_and_another_battle_played() {
    run(LOCAL, &format!("{IN_ORDER}{IN_ORDER}2\n3\n2\n2\n2\n4\nDesistir\n1\n2\n{IN_ORDER}")).shows(&[
        "Misty desistiu.\n\nVencedor: Ash!",
        "=== HISTÓRICO ===\n\n  1. Ash trocou Squirtle por Charmander.\n",
        "  3. Ash trocou Charmander por Psyduck.\nMisty desistiu. Vitória de Ash!",
        "Misty vs Ash",
        "Misty escolhe a ordem",
        "Ash escolhe a ordem",
    ]);
}

#[test]
fn an_opponent_who_leaves_is_shown_at_once_with_no_key_pressed() {
    let (_server, address) = server_with(|config| config.grace_time = Some(Duration::ZERO));
    let (mut ash, mut misty) = ash_and_misty(&address, "");
    misty.types(IN_ORDER).sees("Aguardando Ash escolher");
    ash.types(IN_ORDER).sees("Escolha: ");
    drop(misty);
    ash.sees("Partida abandonada por Misty.").sees("Vencedor: Ash!");
    ash.types("2\n").sees("o adversário saiu").types("0\n").exits().shows(&[]);
}

#[test]
fn a_player_can_give_up_out_of_turn_and_both_can_agree_to_a_rematch() {
    let (_server, address) = server(&[50]);
    let (mut ash, mut misty) = ash_and_misty(&address, "");
    ash.types(IN_ORDER);
    misty.types(IN_ORDER).sees("Aguardando a jogada de Ash").types("forfeit\n");
    ash.sees("Misty desistiu.").types("2\n").sees("Aguardando a resposta");
    misty.sees("Ash quer jogar novamente.").types("2\n").sees("Misty vs Ash");
    ash.sees("Misty vs Ash").sees("posição 1");
}

#[test]
fn giving_up_while_ordering_asks_nobody_else() {
    let finished = run(LOCAL, "desistir\nsair\n");
    finished.shows(&["Ash desistiu.", "Vencedor: Misty!", "Escolha: sair"]);
    assert!(!finished.output.contains("Misty escolhe") && !finished.output.contains("inválida"));
}
