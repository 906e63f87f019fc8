//! What a contest's results say: to the teacher, and to each student on a page of their own.

use batalha_protocol::Name;

catalogue! {
    pub enum ReportText<'a>;

    // For the teacher
    Played => "Jogou", "Played";
    WasLeftOut(reason: &'a str) => "Ficou de fora: {reason}", "Left out: {reason}";
    HandedInNothing => "Não entregou", "Handed in nothing";
    WereLeftOut(count: usize) => "Ficaram de fora: {count}", "Left out: {count}";
    AreMissing(count: usize) => "Não entregaram: {count}", "Handed in nothing: {count}";
    ManyTooClose(count: usize) =>
        "Em {count} casos, não dá para dizer se um bot é mais forte que o seguinte.",
        "In {count} places, a bot cannot be told apart from the next.";
    AboutPages =>
        "O nome de um bot abre a página dele, na pasta students. Cada página é um arquivo só, que pode ser entregue a quem fez o bot.",
        "A bot's name opens its page, in the students folder. Each page is one file, which can be handed to the bot's author.";
    Analysing(losses: usize) => "Analisando {losses} derrotas…", "Analysing {losses} losses…";

    // A student's page
    YourBotWasLeftOut => "O seu bot ficou de fora", "Your bot was left out";
    Place(rank: usize, bots: usize) => "{rank}º de {bots}", "{rank} of {bots}";
    ByOpponent => "Contra cada adversário", "Against each opponent";
    ColumnOpponent => "Adversário", "Opponent";
    AboutFaults(count: u32) =>
        "Cada falha perde uma batalha, então comece por elas. Falhas do seu bot: {count}.",
        "Each fault loses a battle, so begin with these. Your bot's faults: {count}.";
    SeeFault => "Ver o turno da falha", "See the turn of the fault";
    LossesToStudy => "Derrotas que mais ensinam", "Losses to learn from";
    FromTheStart => "Ver desde o começo", "See it from the start";
    NoMistake => "A análise não achou erro grande nesta batalha.", "The analysis found no big mistake in this battle.";
    NotAnalysed =>
        "O campeonato foi interrompido antes da análise das derrotas. O mesmo comando o termina.",
        "The contest was stopped before the losses were analysed. The same command finishes it.";

    // Its habit
    CostliestHabit => "O hábito que mais custa", "The habit that costs most";
    NoHabit(losses: usize) =>
        "Nenhum tipo de erro se repete o bastante para ser um hábito. Derrotas analisadas: {losses}.",
        "No kind of mistake comes often enough to be a habit. Losses analysed: {losses}.";
    HowOften(losses: usize, times: usize, occasions: usize) =>
        "Em {losses} derrotas analisadas, fez isso {times} das {occasions} vezes em que podia.",
        "In {losses} losses that were analysed, it did so {times} of the {occasions} times that it could.";
    WhatItCost(mistakes: usize, points: i32) =>
        "Em {mistakes} delas foi um erro grande, que tirou em média {points}% da chance de vencer.",
        "{mistakes} of those were big mistakes, which took {points}% off the chance to win on average.";
    WhereToLook => "Onde procurar:", "Where to look:";
    Example => "Um exemplo:", "An example:";
    BringsInTheBeaten =>
        "O seu bot põe em campo um Pokémon que perde para o elemento do adversário, mesmo tendo um que ganha dele.",
        "Your bot brings in a Pokémon that the foe's element beats, when it has one that beats the foe's.";
    CheckTheComparison =>
        "a linha, ou a tabela, que compara os elementos ao escolher quem entra. Ela pode estar ao contrário: é o seu elemento que tem de vencer o do adversário. Água vence fogo, fogo vence grama, e grama vence água.",
        "the line, or the table, that compares elements to pick who comes in. It may be the wrong way round: it is your element that must beat the foe's. Water beats fire, fire beats grass, and grass beats water.";
    OverlooksElements =>
        "Ao escolher quem entra, o seu bot deixa no banco o Pokémon que tem o melhor elemento.",
        "When it picks who comes in, your bot passes over the Pokémon with the best element.";
    CheckThePick =>
        "o código que escolhe uma posição da lista switch. Ele olha o elemento do Pokémon ativo do adversário? As posições contam a partir de 1, e as listas a partir de 0. Água vence fogo, fogo vence grama, e grama vence água.",
        "the code that picks a slot from the switch list. Does it look at the element of the foe's active Pokémon? Slots count from 1, and lists from 0. Water beats fire, fire beats grass, and grass beats water.";
    StaysWhenBeaten =>
        "O seu bot continua atacando com um Pokémon que perde para o elemento do adversário, quando podia trocar.",
        "Your bot goes on attacking with a Pokémon that the foe's element beats, when it could switch.";
    CheckTheAttack =>
        "a resposta a um pedido action. Antes de atacar, veja se o elemento do adversário vence o seu, e se a lista switch tem um melhor.",
        "the answer to an action request. Before it attacks, check whether the foe's element beats yours, and whether the switch list has a better one.";
    LeavesWhenWinning =>
        "O seu bot tira de campo um Pokémon que ganha do elemento do adversário.",
        "Your bot switches away from a Pokémon whose element beats the foe's.";
    CheckTheSwitch =>
        "a condição para trocar em um pedido action. Ela pode estar ao contrário, ou não olhar o Pokémon que já está em campo. Com a vantagem, o ataque causa o dobro.",
        "the condition for switching on an action request. It may be the wrong way round, or not look at the Pokémon that is already in. With the advantage, an attack deals double.";
    SkipsKnockouts =>
        "O seu bot troca de Pokémon quando um ataque derrotaria o do adversário.",
        "Your bot switches when one attack would knock the foe out.";
    CheckTheHp =>
        "a condição para trocar em um pedido action. Antes de trocar, compare o hp do adversário com o dano do seu ataque.",
        "the condition for switching on an action request. Before it switches, compare the foe's hp with the damage of your attack.";
    SwitchesForNothing =>
        "O seu bot gasta a vez em trocas que não trazem vantagem de elemento.",
        "Your bot spends its turn on switches that bring no better element.";
    CheckTheGain =>
        "a condição para trocar em um pedido action. Cada troca dá um ataque de graça ao adversário, então só troque se quem entra for melhor.",
        "the condition for switching on an action request. Each switch gives the foe a free attack, so switch only if the one that comes in is better.";

    // The viewer
    BackToResults => "Voltar aos resultados", "Back to the results";
    TheTeams => "Escolha do time", "Picking a team";
    TheEnd => "Fim", "The end";
    TurnOf(number: u32, name: &'a Name) => "Turno {number}: {name}", "Turn {number}: {name}";
    WhatHappened => "O que aconteceu", "What happened";
    ItPrinted => "O que o seu bot imprimiu", "What your bot printed";
    ItAnswered => "O que o seu bot respondeu", "What your bot answered";
    ItWasSent => "O pedido que o seu bot recebeu", "The request that your bot was sent";
    SlotIs(slot: i64, name: &'a Name, element: &'a str) => "A posição {slot} é {name}, de {element}.", "Slot {slot} is {name} ({element}).";
    Steps => "Passos", "Steps";
    HowToStep =>
        "Enter repete Próximo ou Anterior. Os passos com ! têm um erro ou uma falha.",
        "Enter repeats Next or Previous. A step with a ! has a mistake or a fault.";
    StepsLeftOut => "A batalha é longa, e só aparecem os piores erros e o final.", "The battle is long, so only its worst mistakes and its end are shown.";
}
