//! The course's screens, to the letter, and what may be typed at them.

use crate::support::{Client, IN_ORDER, ash_and_misty, brute_force, run, server};

const LOCAL: &str = "local --names Ash,Misty --seed 1";

#[test]
fn the_opening_screens_are_the_courses() {
    run(LOCAL, "3\n3\n1\n6\n2\n4\n5\n2 1 3 4 5 6\n").shows(&[
        "=================================\n       BATALHA POKÉMON\n=================================\n\nAsh vs Misty\n",
        "Time disponível:\n\n1 - Squirtle    [Água]   HP 105  ATK 48  DEF 65\n",
        "Escolha o Pokémon para a posição 1: 3\nEscolha o Pokémon para a posição 2: 3\nEsse Pokémon já foi selecionado.\n",
        "=== ORDEM DO TIME ===\n\n1 - Charmander\n2 - Squirtle\n3 - Treecko\n",
        "=== INÍCIO DA BATALHA ===\n\nAsh\nPokémon ativo: Charmander\n",
        "Misty\nPokémon ativo: Bulbasaur\n",
        "=== TURNO DE ASH ===\n\nAtivo:\nCharmander [Fogo] [██████████] HP: 95/95\n\n\
         Adversário:\nBulbasaur [Grama] [██████████] HP: 110/110\n\n\
         Escolha uma ação:\n\n1 - Atacar\n2 - Trocar Pokémon\n\nEscolha: ",
    ]);
}

#[test]
fn both_players_see_a_critical_hit_a_faint_and_a_miss() {
    let (_server, address) = server(&[5, 4]);
    let (mut ash, mut misty) = ash_and_misty(&address, "");
    ash.types("3 1 6 2 4 5\n1\n");
    misty.types("2 1 4 3 5 6\n1\n2\n1\n");
    for player in [&mut ash, &mut misty] {
        player.sees(
            "Charmander atacou Bulbasaur!\n\nDano base: 28\nVantagem: Fogo > Grama\nMultiplicador: x2\n\n\
             ATAQUE CRÍTICO!\n\nDano final: 112\n\nBulbasaur recebeu 112 de dano.\nHP: 0/110\n\nBulbasaur foi derrotado!\n",
        );
    }
    misty.sees(
        "Misty, escolha o próximo Pokémon:\n\n2 - Squirtle      HP: 105/105\n3 - Psyduck       HP: 100/100\n",
    );
    misty.sees("Esse Pokémon foi derrotado");
    ash.sees("Aguardando a jogada de Misty").sees("Misty enviou Squirtle.");
    ash.sees("Falha crítica! O ataque não acertou.\n\nDano final: 0\n");
}

#[test]
fn english_follows_line_for_line() {
    let script = format!("{IN_ORDER}{IN_ORDER}1\n2\n3\nforfeit\n");
    let (portuguese, english) = (run(LOCAL, &script), run(&format!("{LOCAL} --lang en"), &script));
    english.shows(&[
        "Squirtle attacked Squirtle!",
        "Multiplier: x1",
        "Misty switched Squirtle for Charmander.",
    ]);
    assert!(!english.output.contains("Advantage"));
    let blanks = |output: &str| output.lines().map(str::is_empty).collect::<Vec<_>>();
    assert_eq!(blanks(&portuguese.output), blanks(&english.output));
}

#[test]
fn a_refused_line_gets_its_reason_and_costs_no_turn() {
    let finished = run(LOCAL, &format!("{IN_ORDER}{IN_ORDER}x\n\n9\n2\n1\n7\n0\n 2 \nVULPIX\n"));
    finished.shows(&[
        "Opção inválida",
        "Opção inválida",
        "Opção inválida",
        "=== SELECIONE UM POKÉMON ===\n\n1 - Squirtle      HP: 105/105  [ATIVO]\n2 - Bulbasaur     HP: 110/110\n",
        "0 - Voltar",
        "Esse Pokémon já está em batalha.",
        "Esse Pokémon não existe.",
        "1 - Atacar",
        "Ash trocou Squirtle por Vulpix.\n\n=== TURNO DE MISTY ===",
    ]);
    assert_eq!(finished.output.matches("TURNO DE").count(), 2);
}

#[test]
fn an_order_may_be_typed_in_many_ways() {
    run(&format!("{LOCAL} --roster full"), "\u{FEFF}turtwig\r\n1 2\n0\n1 1 2 3 4\n7, mudkip, 1, 2, 3\n")
        .shows(&[
            "que são 5",
            "de 1 a 12",
            "já foi selecionado",
            "1 - Turtwig\n2 - Totodile\n3 - Mudkip\n4 - Squirtle\n5 - Bulbasaur\n6 - Charmander\n",
        ]);
}

#[test]
fn escape_codes_and_endless_lines_are_only_a_wrong_answer() {
    let finished = Client::start(LOCAL).types(b"\x1b[2J\n").types("9".repeat(100_000) + "\n1\n").finish();
    finished.shows(&["não existe", "não existe", "posição 2"]);
    assert!(!finished.output.contains('\x1b'));
}

#[test]
fn the_switch_limit_is_explained() {
    run(&format!("{LOCAL} --max-switches 1"), &format!("{IN_ORDER}{IN_ORDER}2\n2\n1\n2\n1\n")).shows(&[
        "no máximo 1",
        "limite de trocas seguidas",
        "Bulbasaur atacou",
    ]);
}

#[test]
fn a_seed_repeats_a_whole_battle_against_the_computer() {
    let play = || run("solo --name Ash --seed 7 --first random", &format!("{IN_ORDER}{}", brute_force()));
    let first = play();
    first.shows(&[
        "Ash vs Computador",
        "Pelo sorteio",
        "foram derrotados.",
        "Vencedor: ",
        "Total de turnos: ",
    ]);
    assert_eq!(first.output, play().output);
}
