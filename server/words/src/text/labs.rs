//! What the labs say.

catalogue! {
    pub enum LabText<'a>;

    // Menus and lists
    Labs => "Laboratórios", "Labs";
    Back => "Voltar", "Back";
    Ask(label: &'a str) => "{label} (Enter cancela): ", "{label} (Enter cancels): ";
    AskOptional(label: &'a str) => "{label} (opcional): ", "{label} (optional): ";
    AskCorrection(label: &'a str) => "{label} (Enter mantém): ", "{label} (Enter keeps it): ";
    AskAnother(given: &'a str) =>
        "Até agora: {given}. Mais um (Enter termina): ", "So far: {given}. One more (Enter finishes): ";
    NoneToChoose(label: &'a str) =>
        "{label}: ainda não há o que escolher. Cadastre primeiro.",
        "{label}: there is none to choose yet. Add one first.";
    KeepIt => "Manter como está", "Keep it as it is";
    SkipIt => "Deixar em branco", "Leave it blank";
    ThatIsAll => "Só isso", "That is all";
    TypeIt => "Digitar...", "Type it...";
    CannotBeUndone => "Isto não pode ser desfeito", "This cannot be undone";
    NothingYet => "Nada ainda.", "Nothing yet.";
    Saved(name: &'a str) => "Salvo: {name}.", "Saved: {name}.";
    Removed(what: &'a str) => "Removido: {what}.", "Removed: {what}.";
    ListAll => "Listar tudo", "List everything";
    Blank => "", "";
    Name => "Nome", "Name";
    Kind => "Tipo", "Kind";
    Number => "Número", "Number";
    Row => "Linha", "Row";
    Yes => "sim", "yes";
    No => "não", "no";
    Agent => "Agente", "Agent";
    Monster => "Monstro", "Monster";
    Player => "Jogador", "Player";
    Student => "Aluno", "Student";
    Behaviour => "Comportamento", "Behaviour";
    Year => "Ano", "Year";
    Region => "Região", "Region";
    Item => "Peça", "Item";
    Doll => "Boneca", "Doll";
    Look => "Look", "Look";

    // Refusals
    BadName(most: usize) =>
        "Um nome ou texto tem de 1 a {most} caracteres, sem caracteres de controle.",
        "A name or text has 1 to {most} characters, and no control characters.";
    EmptyList => "A lista precisa de ao menos um nome.", "The list needs at least one name.";
    NotWhole(typed: &'a str) => "'{typed}' não é um número inteiro.", "'{typed}' is not a whole number.";
    AmbiguousNumber(typed: &'a str) =>
        "'{typed}' é ambíguo. Escreva o número sem ponto nem vírgula.",
        "'{typed}' is ambiguous. Write the number with no point or comma.";
    Negative(typed: &'a str) => "O número não pode ser negativo: {typed}.", "The number cannot be negative: {typed}.";
    OutOfRange(typed: &'a str, least: i64, most: i64) =>
        "{typed} está fora do intervalo de {least} a {most}.", "{typed} is not between {least} and {most}.";
    NotANumber(typed: &'a str) =>
        "'{typed}' não é um número. Exemplo: 1,75.", "'{typed}' is not a number, such as 1.75.";
    NotADate(typed: &'a str) =>
        "'{typed}' não é uma data. Use 25/12/2026 ou 2026-12-25.",
        "'{typed}' is not a date. Use 2026-12-25 or 25/12/2026.";
    NotOneOf(typed: &'a str, words: &'a str) =>
        "'{typed}' não é um destes: {words}.", "'{typed}' is not one of: {words}.";
    NoSuchRow(typed: &'a str, count: usize) =>
        "Não existe a linha {typed}: a lista tem {count}.", "There is no row {typed}: the list has {count}.";
    Exists(noun: &'a str, name: &'a str) => "{noun} já existe: {name}.", "{noun} already exists: {name}.";
    Unknown(noun: &'a str, typed: &'a str) => "{noun} não existe: '{typed}'.", "{noun} not found: '{typed}'.";
    NumberTaken(number: u64, owner: &'a str) =>
        "O número {number} já é de {owner}.", "The number {number} already belongs to {owner}.";
    InUse(name: &'a str, noun: &'a str, users: &'a str) =>
        "{name} ainda está em uso. {noun}: {users}.", "{name} is still in use. {noun}: {users}.";
    NothingToChange =>
        "Nada foi alterado: informe ao menos um valor novo.", "Nothing was changed: give at least one new value.";
    Damaged(path: &'a str, place: &'a str) =>
        "O arquivo {path} está danificado{place}, e não foi alterado. Restaure uma cópia, ou tire-o da pasta.",
        "The file {path} is damaged{place}, and was left as it is. Restore a copy, or move it away.";
    LaterFormat(path: &'a str, version: u32) =>
        "O arquivo {path} tem o formato {version}, de uma versão mais nova do Batalha.",
        "The file {path} has format {version}, from a later version of Batalha.";
    CannotUse(path: &'a str, cause: &'a str) => "Não foi possível usar {path}: {cause}", "Cannot use {path}: {cause}";
    AtLine(line: usize) => " na linha {line}", " at line {line}";
    DidYouMean(name: &'a str) => " Você quis dizer '{name}'?", " Did you mean '{name}'?";

    // Mushrooms
    MushroomsLab => "Cogumelos: testes em agentes", "Mushrooms: try them on test agents";
    AddStock => "Adicionar cogumelos ao estoque", "Add mushrooms to the stock";
    AddAgent => "Cadastrar um agente", "Add an agent";
    SwitchOn => "Ligar o simulador", "Switch the simulator on";
    SwitchOff => "Desligar o simulador", "Switch the simulator off";
    TestMushroom => "Testar um cogumelo em um agente", "Test a mushroom on an agent";
    EditStock => "Corrigir o estoque", "Correct the stock";
    EditAgent => "Corrigir um agente", "Correct an agent";
    RemoveAgent => "Remover um agente", "Remove an agent";
    Count => "Quantidade", "Count";
    Height => "Altura", "Height";
    Vitality => "Vitalidade", "Vitality";
    Flies => "Voa", "Flies";
    Stock => "Estoque", "Stock";
    Agents => "Agentes", "Agents";
    SizeColumn => "Tamanho", "Size";
    EffectColumn => "Efeito", "Effect";
    AppearanceColumn => "Aparência", "Looks";
    InStock(kind: &'a str, count: u64) => "{kind}: {count} em estoque.", "{kind}: {count} in stock.";
    IsOn => "O simulador está ligado.", "The simulator is on.";
    IsOff => "O simulador está desligado.", "The simulator is off.";
    Common => "Cogumelo comum", "Common mushroom";
    OneUp => "Cogumelo 1-Up", "1-Up mushroom";
    Poison => "Cogumelo Venenoso", "Poison mushroom";
    Super => "Super Cogumelo", "Super mushroom";
    Mega => "Mega Cogumelo", "Mega mushroom";
    Mini => "Mini Cogumelo", "Mini mushroom";
    Propeller => "Cogumelo Hélice", "Propeller mushroom";
    CommonLooks => "vermelho, com bolinhas brancas", "red, with white dots";
    OneUpLooks => "verde, com 1-UP escrito em branco", "green, with 1-UP in white";
    PoisonLooks => "roxo-escuro, com bolinhas amarelas", "dark purple, with yellow dots";
    MegaLooks => "amarelo, com bolinhas vermelhas", "yellow, with red dots";
    MiniLooks => "azul, com bolinhas brancas", "blue, with white dots";
    PropellerLooks => "laranja, com bolinhas amarelas e uma hélice", "orange, with yellow dots and a propeller";
    Small => "pequeno", "small";
    Medium => "médio", "medium";
    Large => "grande", "large";
    Grow(percent: i16) => "altura {percent:+}%", "height {percent:+}%";
    Heal => "vitalidade volta a 100", "vitality back to 100";
    HalveVitality => "vitalidade cai à metade", "vitality halved";
    Fly => "passa a voar", "can fly from then on";
    SimulatorOff => "O simulador está desligado. Ligue-o primeiro (on).", "The simulator is off. Switch it on first.";
    OutOfStock => "Não há cogumelo desse tipo em estoque.", "There is no mushroom of that kind in stock.";
    StockFull => "O estoque não comporta tantos cogumelos.", "The stock cannot hold so many mushrooms.";
    BadHeight => "A altura precisa ficar finita e acima de 0.", "A height must stay finite, and above 0.";

    // Monsters
    MonstersLab => "Monstros: a agenda de encontros", "Monsters: each player's agenda";
    AddMonster => "Cadastrar um monstro", "Add a monster";
    AddPlayer => "Cadastrar um jogador", "Add a player";
    Meet => "Registrar um encontro", "Record an encounter";
    ShowAgenda => "Ver a agenda de um jogador", "Show a player's agenda";
    Unmeet => "Desfazer um encontro", "Take back an encounter";
    EditMonster => "Corrigir um monstro", "Correct a monster";
    EditPlayer => "Corrigir um jogador", "Correct a player";
    RemoveMonster => "Remover um monstro", "Remove a monster";
    RemovePlayer => "Remover um jogador e a sua agenda", "Remove a player and their agenda";
    Description => "Descrição", "Description";
    Encounters => "Encontros", "Encounters";
    Monsters => "Monstros", "Monsters";
    Players => "Jogadores", "Players";
    NewInCollection(name: &'a str) =>
        "Primeiro encontro! {name} entrou para a coleção.", "A first encounter! {name} is added to the collection.";
    NeverMet(player: &'a str, monster: &'a str) =>
        "{player} nunca encontrou {monster}.", "{player} has never met {monster}.";

    // Houses
    HousesLab => "Casas: a taça da escola", "Houses: a school's cup";
    AddStudent => "Matricular um aluno", "Enrol a student";
    AssignHouse => "Pôr um aluno em uma casa", "Put a student in a house";
    AddBehaviour => "Cadastrar um comportamento", "Add a behaviour";
    OpenYear => "Abrir um ano", "Open a year";
    AddRecord => "Registrar o comportamento de um aluno", "Record a student's behaviour";
    ShowRanking => "Ver o ranking", "Show the ranking";
    CloseYear => "Encerrar o ano, em definitivo", "Close the year, for good";
    ShowWinner => "Ver quem venceu um ano", "Show who won a year";
    EditStudent => "Corrigir um aluno", "Correct a student";
    EditBehaviour => "Corrigir um comportamento", "Correct a behaviour";
    RemoveStudent => "Remover um aluno", "Remove a student";
    RemoveBehaviour => "Remover um comportamento", "Remove a behaviour";
    RemoveRecord => "Remover um registro do ano aberto", "Remove a record of the open year";
    RemoveYear => "Desfazer a abertura do ano", "Take back the opening of the year";
    Enrolment => "Matrícula", "Enrolment number";
    HouseColumn => "Casa", "House";
    Points => "Pontos", "Points";
    Students => "Alunos", "Students";
    Behaviours => "Comportamentos", "Behaviours";
    Years => "Anos", "Years";
    OpenRecords => "Registros do ano aberto", "Records of the open year";
    Assigned(name: &'a str, house: &'a str) => "{name} é da casa {house}.", "{name} is in the {house} house.";
    YearOpened(year: u16) => "O ano {year} está aberto.", "The year {year} is open.";
    Recorded(points: i32, house: &'a str) => "{points:+} para a casa {house}.", "{points:+} for the {house} house.";
    WonBy(year: u16, houses: &'a str) => "Vitória em {year}: {houses}", "Winner of {year}: {houses}";
    NobodyWon(year: u16) =>
        "Ninguém venceu {year}: nenhuma casa ficou acima de 0.", "Nobody won {year}: no house was above 0.";
    AnOpenYear(year: u16) => "{year} (aberto)", "{year} (open)";
    AClosedYear(year: u16) => "{year} (encerrado)", "{year} (closed)";
    Blue => "Azul", "Blue";
    Yellow => "Amarela", "Yellow";
    Red => "Vermelha", "Red";
    Green => "Verde", "Green";
    NoOpenYear => "Não há ano aberto. Abra um primeiro (open).", "No year is open. Open one first.";
    NoYears => "Nenhum ano foi aberto ainda.", "No year has been opened yet.";
    YearIsOpen(year: u16) =>
        "O ano {year} ainda está aberto. Encerre-o primeiro (close).", "The year {year} is still open. Close it first.";
    NoHouse(student: &'a str) =>
        "{student} ainda não tem casa (assign).", "{student} has no house yet. Assign one first.";
    HouseIsFixed(student: &'a str, year: u16) =>
        "{student} só pode mudar de casa entre dois anos, e {year} está aberto.",
        "{student} can change house only between years, and {year} is open.";
    YearHasRecords(year: u16) => "O ano {year} já tem registros.", "The year {year} has records.";

    // Outbreak
    OutbreakLab => "Surto: boletins de uma epidemia zumbi", "Outbreak: bulletins of a zombie epidemic";
    AddRegion => "Cadastrar uma região", "Add a region";
    AddBulletin => "Registrar um boletim", "Record a bulletin";
    ShowReport => "Ver o relatório de uma região", "Show a region's report";
    ListRegions => "Listar as regiões, ou os boletins de uma", "List the regions, or the bulletins of one";
    EditRegion => "Corrigir uma região", "Correct a region";
    EditBulletin => "Corrigir um boletim", "Correct a bulletin";
    RemoveRegion => "Remover uma região", "Remove a region";
    RemoveBulletin => "Remover um boletim", "Remove a bulletin";
    Population => "População", "Population";
    Within => "Dentro da região", "Within the region";
    Date => "Data, como 25/12/2026", "Date, such as 2026-12-25";
    DateColumn => "Data", "Date";
    Until => "Até o dia", "Until the day";
    Cases => "Casos", "Cases";
    Deaths => "Mortes", "Deaths";
    Healthy => "Saudáveis", "Healthy";
    Zombies => "Zumbis", "Zombies";
    Uncovered => "fora das sub-regiões", "not covered";
    BulletinSaved(row: usize, region: &'a str, healthy: u64) =>
        "Boletim {row} de {region} salvo. Restam {healthy} saudáveis.",
        "Bulletin {row} of {region} is saved. {healthy} are still healthy.";
    Country => "país", "country";
    State => "estado", "state";
    City => "cidade", "city";
    SlashInName => "O nome de uma região não pode ter /.", "A region's name cannot hold a /.";
    AmbiguousRegion(typed: &'a str, paths: &'a str) =>
        "'{typed}' é ambíguo. Use o caminho: {paths}.", "'{typed}' is ambiguous. Use its path: {paths}.";
    KindNotSmaller(parent: &'a str) =>
        "Uma sub-região precisa ser de um tipo menor que o de {parent} (país > estado > cidade).",
        "A subregion must be of a smaller kind than {parent} (country > state > city).";
    HasBulletins(region: &'a str) =>
        "{region} tem boletins, e por isso não pode ganhar sub-regiões nem ser removida.",
        "{region} has bulletins, so it can neither gain subregions nor be removed.";
    HasSubregions(region: &'a str) =>
        "{region} tem sub-regiões. Registre o boletim em uma delas.",
        "{region} has subregions. Record the bulletin in one of them.";
    TooManyPeople(parent: &'a str, left: u64) =>
        "A população não cabe em {parent}, onde restam {left} pessoas fora das outras sub-regiões.",
        "The population does not fit in {parent}, where other subregions leave {left} people.";
    TooManyVictims(region: &'a str, left: u64) =>
        "Casos e mortes somam mais que os {left} saudáveis de {region}.",
        "Cases and deaths add up to more than the {left} healthy people of {region}.";
    TooFewPeople(region: &'a str, least: u64) =>
        "Os boletins ou sub-regiões de {region} já somam {least} pessoas.",
        "The bulletins or subregions of {region} already add up to {least} people.";

    // Wardrobe
    WardrobeLab => "Guarda-roupa: o look combina?", "Wardrobe: does the look suit?";
    AddItem => "Cadastrar uma peça", "Add an item";
    AddDoll => "Cadastrar uma boneca", "Add a doll";
    AddLook => "Montar um look", "Put a look together";
    JudgeLook => "Avaliar um look", "Judge a look";
    EditItem => "Corrigir uma peça", "Correct an item";
    EditDoll => "Corrigir uma boneca", "Correct a doll";
    EditLook => "Trocar as peças de um look", "Replace a look's items";
    RenameLook => "Renomear um look", "Rename a look";
    RemoveItem => "Remover uma peça", "Remove an item";
    RemoveDoll => "Remover uma boneca", "Remove a doll";
    RemoveLook => "Remover um look", "Remove a look";
    AskProfessions => "Profissões, separadas por vírgula", "Professions, with commas between them";
    AskPlaces => "Lugares, separados por vírgula", "Places, with commas between them";
    Profession => "Profissão", "Profession";
    Professions => "Profissões", "Professions";
    Place => "Lugar", "Place";
    Places => "Lugares", "Places";
    Items => "Peças", "Items";
    Dolls => "Bonecas", "Dolls";
    Looks => "Looks", "Looks";
    Why => "Motivo", "Why";
    NotForProfession(profession: &'a str) =>
        "não serve para a profissão {profession}", "not for the profession {profession}";
    NotForPlace(place: &'a str) => "não serve para o lugar {place}", "not for the place {place}";
    NoItemLists(typed: &'a str, meant: &'a str) =>
        "Nenhuma peça cita \"{typed}\". Você quis dizer \"{meant}\"?",
        "No item lists \"{typed}\". Did you mean \"{meant}\"?";
    Suits(look: &'a str, doll: &'a str, place: &'a str) =>
        "{look} combina com {doll} em {place}.", "{look} suits {doll} at {place}.";
    DoesNotSuit(look: &'a str, doll: &'a str, place: &'a str) =>
        "{look} não combina com {doll} em {place}:", "{look} does not suit {doll} at {place}:";
    Top => "parte de cima", "top";
    Bottom => "parte de baixo", "bottom";
    OnePiece => "peça única", "one-piece";
    Shoes => "calçado", "shoes";
    Accessory => "acessório", "accessory";
    IncompleteLook(look: &'a str) =>
        "{look} precisa de um calçado e de uma parte de cima com uma de baixo, ou uma peça única; o resto, só acessórios.",
        "{look} needs one pair of shoes, and either a top and a bottom or a one-piece; the rest must be accessories.";
    ItemTwice(item: &'a str) => "{item} aparece duas vezes no look.", "{item} is in the look twice.";
}
