//! The battle's sentences. The Portuguese of its plain screens is the course's, and is fixed.

use batalha_protocol::Name;
use batalha_protocol::battle::{Element, First, RosterKind};

catalogue! {
    pub enum BattleText<'a>;

    // Options
    NoSwitchLimit => "Trocas seguidas: sem limite", "Switches in a row: no limit";
    SwitchLimit(limit: u8) => "Trocas seguidas: no máximo {limit}", "Switches in a row: at most {limit}";

    EasyComputer => "Computador: fácil", "Computer: easy";
    NormalComputer => "Computador: normal", "Computer: normal";
    HardComputer => "Computador: difícil", "Computer: hard";

    ChooseLevel => "Contra qual nível?", "Which level?";
    EasyLevel => "Fácil\nJoga quase ao acaso.", "Easy\nPlays almost at random.";
    NormalLevel => "Normal\nProcura a vantagem de tipo.", "Normal\nLooks for a good match-up.";
    HardLevel => "Difícil\nAprende como você joga e pensa à frente.", "Hard\nLearns how you play, and thinks ahead.";

    // Choosing a team
    WaitingForOrder(names: &'a str) =>
        "Aguardando {names} escolher a ordem do time...", "Waiting for {names} to choose a team order...";
    NothingMatches => "Nenhum Pokémon com esse nome.", "No Pokémon has that name.";
    SearchHint(shown: usize, all: usize) =>
        "Mostrando {shown} de {all}. Digite parte de um nome para procurar.",
        "Showing {shown} of {all}. Type part of a name to search.";
    TakeKeyboard(name: &'a Name) =>
        "Passe o teclado para {name}, que vai escolher o time em segredo, e pressione Enter.",
        "It is {name}'s turn to choose a team, in secret. Take the keyboard, and press Enter.";
    TeamOf(name: &'a Name) => "Time de {name}", "{name}'s team";
    ConfirmOrder => "Time completo. Enter confirma.", "The team is complete. Enter confirms it.";
    TeamIsSecret => "Os times aparecem em seguida.", "The teams will show here.";
    SpeciesCount(count: usize) => "A lista tem {count} espécies.", "The roster has {count} species.";
    ToChooseFrom => "Pokémon disponíveis", "Pokémon to choose from";
    Roster => "Time disponível:", "Available team:";
    OrderHint =>
        "Digite um número, um nome ou a ordem toda (3 1 6 2 4 5).",
        "Type a number, a name, or the whole order (3 1 6 2 4 5).";
    ChoosesOrder(name: &'a Name) => "{name} escolhe a ordem do time.", "{name} chooses a team order.";
    HandOver(name: &'a Name) =>
        "Pressione Enter para esconder a sua ordem e depois passe o teclado para {name}. ",
        "Press Enter to hide your order, and then pass the keyboard to {name}. ";
    AskPosition(position: usize) =>
        "Escolha o Pokémon para a posição {position}: ", "Choose the Pokémon for position {position}: ";
    AlreadyPicked => "Esse Pokémon já foi selecionado.", "That Pokémon has already been selected.";
    NoSuchPokemon(count: usize) =>
        "Esse Pokémon não existe. Digite um número de 1 a {count} ou um nome da lista.",
        "There is no such Pokémon. Type a number from 1 to {count}, or a name from the list.";
    WrongCount(count: usize) =>
        "Digite um Pokémon por vez, ou preencha de uma vez as posições restantes, que são {count}.",
        "Type one Pokémon at a time, or fill the {count} remaining positions at once.";
    OrderTitle => "ORDEM DO TIME", "TEAM ORDER";

    // The battle
    BattleBegins => "INÍCIO DA BATALHA", "START OF THE BATTLE";
    ActivePokemon(name: &'a Name) => "Pokémon ativo: {name}", "Active Pokémon: {name}";
    CoinChose(name: &'a Name) => "Pelo sorteio, {name} começa.", "By the coin, {name} starts.";
    Active => "Ativo:", "Active:";
    Opponent => "Adversário:", "Opponent:";
    ChooseAction => "Escolha uma ação:", "Choose an action:";
    Attack => "Atacar", "Attack";
    Switch => "Trocar Pokémon", "Switch Pokémon";
    NobodyToSwitch => "Não há outro Pokémon em condições de lutar.", "No other Pokémon can fight.";
    SelectPokemon => "SELECIONE UM POKÉMON", "SELECT A POKÉMON";
    TagActive => "ATIVO", "ACTIVE";
    TagFainted => "DERROTADO", "FAINTED";
    ChooseNext(name: &'a Name) => "{name}, escolha o próximo Pokémon:", "{name}, choose the next Pokémon:";
    Attacked(attacker: &'a Name, target: &'a Name) =>
        "{attacker} atacou {target}!", "{attacker} attacked {target}!";
    BaseDamage(damage: u32) => "Dano base: {damage}", "Base damage: {damage}";
    Advantage(strong: &'a str, weak: &'a str) =>
        "Vantagem: {strong} > {weak}", "Advantage: {strong} > {weak}";
    Multiplier(factor: u32) => "Multiplicador: x{factor}", "Multiplier: x{factor}";
    Critical => "ATAQUE CRÍTICO!", "CRITICAL HIT!";
    Missed => "Falha crítica! O ataque não acertou.", "Critical miss! The attack did not land.";
    FinalDamage(damage: u32) => "Dano final: {damage}", "Final damage: {damage}";
    TookDamage(name: &'a Name, damage: u32) =>
        "{name} recebeu {damage} de dano.", "{name} took {damage} damage.";
    Fainted(name: &'a str) => "{name} foi derrotado!", "{name} fainted!";
    Switched(trainer: &'a Name, old: &'a Name, new: &'a Name) =>
        "{trainer} trocou {old} por {new}.", "{trainer} switched {old} for {new}.";
    SentOut(trainer: &'a Name, new: &'a Name) => "{trainer} enviou {new}.", "{trainer} sent out {new}.";
    SwitchWarning(count: u32, limit: u32) =>
        "Atenção: {count} trocas seguidas sem ataque. Com {limit}, a batalha empata.",
        "Warning: {count} switches in a row with no attack. At {limit}, the battle is a draw.";
    Whose(pokemon: &'a Name, trainer: &'a Name) => "{pokemon} de {trainer}", "{trainer}'s {pokemon}";
    Computers(pokemon: &'a Name) => "{pokemon} do Computador", "Computer's {pokemon}";
    BriefHit(attacker: &'a str, target: &'a str, damage: u32) =>
        "{attacker} causou {damage} de dano a {target}.", "{attacker} hit {target} for {damage}.";
    BriefCritical(attacker: &'a str, target: &'a str, damage: u32) =>
        "Crítico! {attacker} causou {damage} de dano a {target}.",
        "Critical! {attacker} hit {target} for {damage}.";
    BriefMiss(attacker: &'a str, target: &'a str) =>
        "{attacker} errou o ataque a {target}.", "{attacker} missed {target}.";
    MatchUps(name: &'a Name) => "Dano que {name} causa/recebe", "Damage that {name} deals/takes";
    Deals => "causa", "deals";
    Takes => "recebe", "takes";
    FlashMiss => "errou!", "missed!";
    FlashCritical => "CRÍTICO", "CRITICAL";

    // The end
    BattleOver => "FIM DA BATALHA", "END OF THE BATTLE";
    AllFainted(name: &'a str) =>
        "Todos os Pokémon de {name} foram derrotados.", "All of {name}'s Pokémon have fainted.";
    Forfeited(names: &'a str) => "{names} desistiu.", "{names} gave up.";
    TimedOut(names: &'a str) => "Acabou o tempo de {names}.", "{names} ran out of time.";
    Abandoned(names: &'a str) => "Partida abandonada por {names}.", "{names} left the match.";
    EndlessSwitching(count: u32) =>
        "Regra das trocas sem fim: {count} trocas seguidas sem ataque encerram a batalha.",
        "The endless switching rule: {count} switches in a row with no attack end the battle.";
    TurnLimit(count: u32) =>
        "Regra do limite de turnos: {count} turnos sem vencedor encerram a batalha.",
        "The turn limit rule: {count} turns with no winner end the battle.";
    TotalTurns(count: u32) => "Total de turnos: {count}", "Total turns: {count}";
    Criticals(count: u32) => "Quantidade de críticos: {count}", "Critical hits: {count}";
    Misses(count: u32) => "Quantidade de falhas críticas: {count}", "Critical misses: {count}";
    TopDamage(who: &'a str) =>
        "Pokémon que mais causou dano: {who}", "Pokémon that dealt the most damage: {who}";
    Nobody => "nenhum", "none";

    // Analysis
    AnalyseBattle => "Analisar a batalha", "Analyse the battle";
    ChartTitle(below: &'a Name, above: &'a Name) =>
        "Chances estimadas: █ {below}, ░ {above}, · empate",
        "Estimated chances: █ {below}, ░ {above}, · draw";
    ChancesAt(turn: usize, one: &'a Name, first: i32, other: &'a Name, second: i32) =>
        "Turno {turn}: {one} {first}%, {other} {second}%",
        "Turn {turn}: {one} {first}%, {other} {second}%";
    Mistake(turn: u32, name: &'a Name, played: &'a str) => "Turno {turn}: {name} {played}.", "Turn {turn}: {name} {played}.";
    AttackedWith(name: &'a Name, foe: &'a Name) => "atacou {foe} com {name}", "attacked {foe} with {name}";
    SwitchedTo(name: &'a Name, foe: &'a Name) => "pôs {name} contra {foe}", "sent {name} against {foe}";
    BetterForYou(better: &'a str, points: i32) =>
        "{better} teria somado {points}% à sua chance.",
        "{better} would have added {points}% to your chance.";
    BetterForThem(better: &'a str, points: i32) =>
        "{better} teria somado {points}% à chance.",
        "{better} would have added {points}% to their chance.";
    AttackingWith(name: &'a Name) => "Atacar com {name}", "Attacking with {name}";
    SwitchingTo(name: &'a Name) => "Trocar para {name}", "Switching to {name}";
    GoodLuck(name: &'a Name, points: i32) =>
        "{name} teve sorte: os dados somaram {points}% à sua chance.", "{name} was lucky: the dice added {points}% to their chance.";
    BadLuck(name: &'a Name, points: i32) =>
        "{name} teve azar: os dados tiraram {points}% da sua chance.", "{name} was unlucky: the dice took {points}% off their chance.";
    NoLuck(name: &'a Name) => "{name} não teve sorte nem azar.", "{name} was neither lucky nor unlucky.";

    // On the page
    BattleName => "Batalha Pokémon", "Pokémon battle";
    FullRoster => "12 espécies", "12 species";
    ChoosingTeams => "Os times estão sendo escolhidos…", "The teams are being chosen…";
    ChooseTeam => "Monte o seu time", "Choose your team";
    TeamHint => "Toque em seis, na ordem em que vão lutar.", "Tap six, in the order in which they will fight.";
    Beats(strong: &'a str, weak: &'a str) => "{strong} vence {weak}.", "{strong} beats {weak}.";
    YouDealDouble => "Você causa o dobro!", "You deal double!";
    YouTakeDouble => "Você recebe o dobro!", "You take double!";
    TrySending(name: &'a Name) => "Que tal {name}?", "How about {name}?";
    SwitchesLeft(count: u8) => "Trocas restantes: {count}", "Switches left: {count}";
    WhoBeatsWhom => "Quem vence quem", "Who beats whom";
    TakeOut(name: &'a Name) => "Tirar {name}", "Take {name} out";
    TeamPosition(position: usize) => "posição {position}", "position {position}";
    AtRandom => "Sortear", "At random";
    Ready(count: usize) => "Pronto! ({count}/6)", "Ready! ({count}/6)";
    OrSwitch => "Trocar de Pokémon gasta a sua vez", "Switching Pokémon takes your turn";
    ChooseReplacement => "Escolha o próximo Pokémon", "Choose the next Pokémon";
    MustAttack => "Agora é preciso atacar", "Now you must attack";
    IsFainted => "derrotado", "fainted";
    StartsFirst(name: &'a Name) =>
        "A batalha começou. {name} joga primeiro.", "The battle has begun. {name} goes first.";
    HitLeaving(attacker: &'a str, target: &'a Name, damage: u32, hp: u32) =>
        "{attacker} causou {damage} de dano a {target}, que fica com {hp}.",
        "{attacker} hit {target} for {damage}, leaving {hp}.";
    CriticalLeaving(attacker: &'a str, target: &'a Name, damage: u32, hp: u32) =>
        "Crítico! {attacker} causou {damage} de dano a {target}, que fica com {hp}.",
        "Critical! {attacker} hit {target} for {damage}, leaving {hp}.";
    BriefSwitch(trainer: &'a Name, new: &'a Name) =>
        "{trainer} trocou para {new}.", "{trainer} switched to {new}.";
    Chances => "Chance de vencer, turno a turno", "The chance to win, turn by turn";
    DrawChance(percent: i32) => "empate {percent}%", "draw {percent}%";
    AgainWithLimit(limit: u8) =>
        "Nova batalha, com até {limit} trocas seguidas", "New battle, with at most {limit} switches in a row";
    ReplayFile => "Arquivo do replay (.jsonl)", "The replay's file (.jsonl)";
    BadReplayLine(line: usize) =>
        "Este arquivo não é um replay, ou a linha {line} está danificada.",
        "This file is not a replay, or its line {line} is damaged.";
    ReplayTooNew => "Este replay é de uma versão mais nova do Batalha.", "This replay is from a later version of Batalha.";
    Analysing => "Analisando a batalha…", "Analysing the battle…";
    Sound => "Som", "Sound";
}

catalogue! {
    pub struct RosterName(RosterKind);

    Full => "Pokémon: escolher 6 entre 12", "Pokémon: choose 6 of 12";
    Host => "Com a lista do anfitrião", "With the host's roster";
    _ => "Pokémon: os 6 clássicos", "Pokémon: the classic 6";
}

catalogue! {
    pub struct WhoStarts(First);

    Random => "Quem começa: sorteio", "Who starts: a coin decides";
    _ => "Quem começa: jogador 1", "Who starts: player 1";
}

catalogue! {
    pub struct ElementName(Element);

    Water => "Água", "Water";
    Fire => "Fogo", "Fire";
    Grass => "Grama", "Grass";
}
