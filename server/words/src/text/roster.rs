//! What is wrong with a roster file, in words that are safe to print.

use batalha_protocol::battle::TEAM_SIZE;

catalogue! {
    pub enum RosterText<'a>;

    // The file
    TooBig(most: u64) => "o arquivo tem mais de {most} MiB", "it is larger than {most} MiB";
    Workbook =>
        "é uma pasta de trabalho (.xlsx, .ods, .xls) ou um arquivo compactado; abra-o e salve a planilha como CSV",
        "it is a workbook (.xlsx, .ods, .xls) or an archive; open it and save the sheet as CSV";
    Json =>
        "o arquivo é JSON, e não uma tabela; baixe a versão em CSV, ou salve como CSV de uma planilha",
        "it is JSON, not a table; download it as CSV, or save it as CSV from a spreadsheet";
    NotText =>
        "não é texto em UTF-8, UTF-16 com BOM ou Windows-1252; salve-o como CSV",
        "it is not text in UTF-8, UTF-16 with a BOM, or Windows-1252; save it as CSV";
    Empty => "o arquivo está vazio", "it is empty";
    NoHeader =>
        "nenhuma linha é um cabeçalho; uma precisa ter nome, tipo, vida, ataque e defesa, separados por vírgula, ponto e vírgula ou tabulação",
        "no row is a header; one must have name, element, hp, attack and defense, separated by commas, semicolons or tabs";
    TooFew(count: usize) =>
        "há {count} espécies de água, fogo ou grama, e um time precisa de {TEAM_SIZE}",
        "it has {count} species of water, fire or grass, and a team needs {TEAM_SIZE}";
    MoreFaults(count: usize) => "e mais {count}", "and {count} more";
    ManyMoreFaults => "e muitos outros", "and many more";

    // A row
    MissingColumn(row: usize, column: &'a str) =>
        "linha {row}: falta a coluna {column} no cabeçalho; se ela tem outro nome, troque-o por {column}",
        "row {row}: the header has no {column} column; if it has another name, change that to {column}";
    TooMany(row: usize, most: usize) =>
        "linha {row}: uma lista tem no máximo {most} espécies",
        "row {row}: a roster has at most {most} species";
    ColumnTwice(row: usize, letter: &'a str, column: &'a str, first: &'a str) =>
        "linha {row}, coluna {letter}: {column} já está na coluna {first}; renomeie ou apague uma das duas",
        "row {row}, column {letter}: {column} is in column {first} already; rename or remove one of them";
    OpenQuote(row: usize, letter: &'a str) =>
        "linha {row}, coluna {letter}: aqui abrem-se aspas que nunca se fecham",
        "row {row}, column {letter}: a quotation mark opens here and is never closed";
    ExtraCells(row: usize, letter: &'a str, delimiter: char) =>
        "linha {row}, coluna {letter}: a linha tem mais células que o cabeçalho; ponha entre aspas todo valor que tenha {delimiter:?}, e escreva os números sem casas decimais",
        "row {row}, column {letter}: the row has more cells than the header; put quotes around any value that holds a {delimiter:?}, and write stats with no decimal places";
    InCell(row: usize, letter: &'a str, column: &'a str, cause: &'a str) =>
        "linha {row}, coluna {letter} ({column}): {cause}", "row {row}, column {letter} ({column}): {cause}";

    // The columns
    NameColumn => "nome", "name";
    ElementColumn => "tipo", "element";
    HpColumn => "vida", "hp";
    AttackColumn => "ataque", "attack";
    DefenseColumn => "defesa", "defense";

    // A cell
    EmptyCell => "a célula está vazia", "the cell is empty";
    BadName(text: &'a str, why: &'a str) =>
        "{text} não pode ser um nome: {why}", "{text} cannot be a name: {why}";
    Damaged(text: &'a str) =>
        "{text} tem um caractere corrompido; digite-o de novo e salve o arquivo em UTF-8",
        "{text} has a damaged character; type it again and save the file as UTF-8";
    NotAType(text: &'a str) =>
        "{text} não é água, fogo nem grama, nem outro tipo de Pokémon",
        "{text} is not water, fire or grass, nor any other type of Pokémon";
    NotAStat(text: &'a str) =>
        "{text} não é um número inteiro de 1 a 999", "{text} is not a whole number from 1 to 999";
    Ambiguous(text: &'a str) =>
        "{text} é ambíguo, pois os zeros podem ser milhares ou decimais; escreva um número simples de 1 a 999",
        "{text} is ambiguous, as its zeros could be thousands or decimals; write a plain number from 1 to 999";

    // Rows that are left out
    Count(row: usize) =>
        "A linha {row} ficou de fora, por ser só uma contagem.", "Row {row} was left out, as it is only a count.";
    OneOfAnotherType =>
        "1 linha ficou de fora, por não ser de água, fogo nem grama.",
        "1 row was left out, as it is not water, fire or grass.";
    OfOtherTypes(count: usize) =>
        "{count} linhas ficaram de fora, por não serem de água, fogo nem grama.",
        "{count} rows were left out, as they are not water, fire or grass.";
    LongNames(names: &'a str) =>
        "Ficou de fora quem tem mais de 24 caracteres no nome: {names}.",
        "Left out for a name of over 24 characters: {names}.";
    RepeatedNames(names: &'a str) => "Ficou de fora quem repete um nome: {names}.", "Left out for repeating a name: {names}.";
}
