//! A class's list and its cards. What a server may log quotes no cell, since full names and numbers are private.

catalogue! {
    pub enum ClassListText<'a>;

    // Finding a class
    NoFileOrClass(given: &'a str) =>
        "não há arquivo nem turma com o nome {given}", "there is no file or class called {given}";
    NotMadeYet(class: &'a str) =>
        "a turma {class} ainda não foi criada; dê a lista dela a `batalha host --class` ou a `batalha cards --class`",
        "the class {class} has not been made yet; give its list to `batalha host --class` or to `batalha cards --class`";
    TheClasses(names: &'a str) => "As turmas são: {names}", "The classes are: {names}";
    NoClasses =>
        "Ainda não há turmas. Crie uma com `batalha host --class ARQUIVO`, em que o arquivo é a lista de alunos.",
        "There are no classes yet. Make one with `batalha host --class FILE`, where the file lists its students.";
    WhichClass => "diga qual é a turma, com --class", "say which class, with --class";

    // The file
    BadList(file: &'a str, fault: &'a str) =>
        "não é possível usar a lista de alunos {file}: {fault}", "cannot use the class list {file}: {fault}";
    OldWorkbook =>
        "é uma planilha no antigo formato .xls, ou tem senha; abra-a no Excel ou no LibreOffice e salve-a como .xlsx, .ods ou CSV, sem senha",
        "it is in the old .xls format, or has a password; open it in Excel or LibreOffice, and save it as .xlsx, .ods or CSV, with no password";
    WebPage =>
        "é uma página HTML ou XML, mesmo que o nome termine em .xls; abra-a no Excel ou no LibreOffice e salve-a como .xlsx, .ods ou CSV",
        "it is HTML or XML, even if its name ends in .xls; open it in Excel or LibreOffice, and save it as .xlsx, .ods or CSV";
    NotAList =>
        "o arquivo não é .xlsx, .ods, CSV nem texto simples; copie os nomes para uma planilha, ou para um arquivo de texto com um por linha",
        "it is not .xlsx, .ods, CSV or plain text; copy the names into a spreadsheet, or into a text file with one on each line";
    DamagedWorkbook =>
        "a planilha está danificada, ou tem senha; baixe-a de novo, ou abra-a e salve-a como CSV",
        "the workbook is damaged, or has a password; download it again, or open it and save it as CSV";
    UnpacksTooBig(most: usize) =>
        "descompactada, a planilha passa de {most} MiB; copie os nomes e as matrículas para uma nova",
        "the workbook unpacks to more than {most} MiB; copy the names and numbers into a new one";
    SheetTooBig(row: usize) =>
        "linha {row}: a planilha é grande demais para uma lista de alunos; copie os nomes e as matrículas para uma nova",
        "row {row}: the sheet is too large for a class list; copy the names and numbers into a new workbook";
    NoStudents => "não há nenhum aluno nela", "it has no students";

    // A row
    NoHeader(row: usize) =>
        "linha {row}: há mais de uma coluna, mas nenhum cabeçalho; escreva Nome acima dos nomes, ou deixe só um nome por linha",
        "row {row}: it has more than one column, but there is no header; write Name above the names, or leave only one name on each line";
    NoNameColumn(row: usize) =>
        "linha {row}: falta a coluna dos nomes no cabeçalho; troque o título dela por Nome",
        "row {row}: the header has no column of names; change its heading to Name";
    HeadingTwice(row: usize, first: &'a str, second: &'a str) =>
        "linha {row}: as colunas {first} e {second} têm o mesmo título; renomeie ou apague uma das duas",
        "row {row}: columns {first} and {second} have the same heading; rename or remove one of them";
    ExtraCells(row: usize) =>
        "linha {row}: há mais células que no cabeçalho; ponha entre aspas todo valor que tenha vírgula ou ponto e vírgula",
        "row {row}: it has more cells than the header; put quotes around any value that holds a comma or a semicolon";
    TooMany(row: usize, most: usize) =>
        "linha {row}: uma turma tem no máximo {most} alunos", "row {row}: a class has at most {most} students";
    SameNumber(first: usize, second: usize) =>
        "as linhas {first} e {second} têm a mesma matrícula; corrija ou apague uma delas",
        "rows {first} and {second} have the same number; correct or remove one of them";
    SameName(first: usize, second: usize) =>
        "as linhas {first} e {second} têm o mesmo nome, e nenhuma matrícula; apague uma delas, ou dê a cada uma a sua numa coluna Matrícula",
        "rows {first} and {second} have the same name, and no number; remove one of them, or give each its own in a column headed ID";

    // A cell
    InCell(row: usize, letter: &'a str, fault: &'a str) =>
        "linha {row}, coluna {letter}: {fault}", "row {row}, column {letter}: {fault}";
    NotAName =>
        "isto não é um nome; escreva-o como Ana Silva, ou Silva, Ana",
        "this is not a name; write it as Ana Silva, or as Silva, Ana";
    TooLong(most: usize) => "a célula tem mais de {most} caracteres", "the cell has more than {most} characters";
    ControlCharacter =>
        "a célula tem uma quebra de linha ou outro caractere de controle; digite-a de novo",
        "the cell holds a line break or another control character; type it again";
    DamagedCharacter =>
        "a célula tem um caractere corrompido; digite-a de novo e salve o arquivo em UTF-8",
        "the cell holds a damaged character; type it again and save the file as UTF-8";
    RoundedNumber =>
        "uma planilha arredondou esta matrícula, como em 2,03E+11; baixe a lista de novo, ou formate a coluna como texto",
        "a spreadsheet has rounded this number, as in 2.03E+11; download the list again, or format the column as text";

    // A list that may be the wrong one
    DropsMost(lost: usize, size: usize, class: &'a str) =>
        "faltam nela {lost} dos {size} alunos de {class}, então deve ser de outra turma; se for, dê outro nome ao arquivo, e se não for, acrescente --accept-list",
        "it lacks {lost} of the {size} students of {class}, so it may be another class's; if it is, give the file another name, and if not, add --accept-list";
    MostlyAnother(common: usize, size: usize, class: &'a str) =>
        "{common} dos {size} alunos dela já estão na turma {class}; para atualizar essa turma, chame o arquivo de {class}, e para criar outra, acrescente --accept-list",
        "{common} of its {size} students are in the class {class} already; to update that class, call the file {class}, and to make another, add --accept-list";
    Namesakes(row: usize) =>
        "linha {row}: mais de um aluno tem este nome, e não dá para saber quem é quem; dê a cada um a sua matrícula, ou acrescente --accept-list para seguir a ordem da lista",
        "row {row}: more than one student has this name, and there is no telling who is who; give each their number, or add --accept-list to go by the list's order";
    Warning(doubt: &'a str) => "Esta lista seria recusada: {doubt}.", "This list would be refused: {doubt}.";
    ServerIsRunning(class: &'a str) =>
        "a lista mudou, mas um servidor está usando a turma {class}; inicie-o de novo com a lista, ou dê a --class o nome da turma para imprimir os cartões como estão",
        "the list has changed, but a server is using the class {class}; start it again with the list, or give --class the class's name to print the cards as they are";

    // What a list has done
    OnlyThisSheet(name: &'a str) => "Só a aba {name} foi lida.", "Only the sheet {name} was read.";
    Remarks(rows: &'a str) =>
        "Linhas que ficaram de fora, por não serem nomes: {rows}.", "Rows left out, as they are not names: {rows}.";
    NewClass(class: &'a str, size: usize) =>
        "A turma {class} foi criada. Alunos: {size}.", "The class {class} has been made. Students: {size}.";
    Added(names: &'a str) => "Entraram na turma: {names}.", "Added to the class: {names}.";
    Dropped(count: usize) =>
        "Alunos que saíram da lista: {count}. Os resultados deles ficam guardados.",
        "Students no longer on the list: {count}. Their records are kept.";
    Replaced(names: &'a str) =>
        "A matrícula destes jogadores agora tem outro nome na lista; confira se é a mesma pessoa: {names}.",
        "These players' numbers now have another name on the list; check that it is the same person: {names}.";

    // `class` and `cards`
    NameColumn => "Nome", "Name";
    CardColumn => "Cartão", "Card";
    PlaysAsColumn => "Joga como", "Plays as";
    ClassColumn => "Turma", "Class";
    StudentsColumn => "Alunos", "Students";
    ClassSize(class: &'a str, size: usize) => "Alunos de {class}: {size}", "Students in {class}: {size}";
    CardsTitle => "Cartões do Batalha", "Batalha cards";
    YouPlayAs => "Você joga como", "You play as";
    HowToUseACard =>
        "Digite este cartão para entrar. Não o mostre a ninguém.", "Type this card to come in. Show it to nobody.";
    CardsSaved(file: &'a str, count: usize) =>
        "Cartões salvos em {file}: {count}. Guarde bem o arquivo, pois cada cartão vale como a senha de um aluno.",
        "Cards saved in {file}: {count}. Keep the file safe, since each card is a student's password.";
    CardsEnding =>
        "dê a --output um arquivo .html, para imprimir ou salvar em PDF pelo navegador, ou um .csv",
        "give --output a .html file, to print or to save as a PDF from a browser, or a .csv file";
}
