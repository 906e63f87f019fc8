//! What the client says of homework as it is handed in, and of the starters.

catalogue! {
    pub enum SubmissionText<'a>;

    // Why a submission is left out
    HasLink(file: &'a str) =>
        "{file} é um link, e não um arquivo. Ponha o próprio arquivo no lugar dele.",
        "{file} is a link, and not a file. Put the file itself in its place.";
    LeavesItsFolder(path: &'a str) =>
        "O caminho {path} sai da pasta da entrega. Faça o .zip de novo, só com o que está dentro dela.",
        "The path {path} leaves the submission's folder. Make the .zip again, of only what is inside that.";
    Unreadable(file: &'a str) =>
        "{file} não pôde ser lido. Veja as permissões dele.", "{file} could not be read. Check its permissions.";
    TooBig(mib: u64, files: u64) =>
        "É grande demais: um .zip pode conter {mib} MiB, em {files} arquivos, com tudo o que há nele. Entregue só o que o bot usa.",
        "It is too big: a .zip may unpack to {mib} MiB, in {files} files, with all that is in it. Hand in only what the bot uses.";
    TooManyArchives(deepest: usize, most: usize) =>
        "Há mais de {deepest} arquivos .zip um dentro do outro, ou mais de {most} ao todo. Compacte a pasta do bot uma vez só.",
        "There are more than {deepest} .zip files inside one another, or more than {most} in all. Zip the bot's folder just once.";
    TooDeep(most: usize) =>
        "Há mais de {most} pastas, uma dentro da outra. Entregue só o que o bot usa.",
        "There are more than {most} folders inside one another. Hand in only what the bot uses.";
    TooMuchCode(mib: u64) =>
        "Há mais de {mib} MiB de código para compilar. Entregue só o que o bot usa, e ponha os dados em um arquivo à parte.",
        "There is over {mib} MiB of code to compile. Hand in only what the bot uses, and keep data in a file of its own.";
    BadArchive(file: &'a str) =>
        "{file} está danificado, ou não é um .zip de verdade. Faça o .zip ou baixe-o de novo.",
        "{file} is damaged, or is not really a .zip. Make it or download it again.";
    Damaged(file: &'a str) =>
        "{file} não pôde ser descompactado: está danificado, tem senha, ou é maior do que o .zip diz. Faça um .zip comum, sem senha.",
        "{file} could not be unpacked: it is damaged, has a password, or is larger than the .zip says. Make an ordinary .zip, with no password.";
    Empty => "Não há programa: a entrega está vazia.", "There is no program: the submission is empty.";
    NoProgram(files: &'a str) =>
        "Não há programa, apenas {files}. Entregue um arquivo .py, .js, .java, .c, .cpp, .jar ou executável, solto ou em um .zip.",
        "There is no program, only {files}. Hand in a .py, .js, .java, .c, .cpp, .jar or executable file, by itself or in a .zip.";
    NoMain(files: &'a str) =>
        "Não há programa: falta uma função main em {files}.", "There is no program: there is no main function in {files}.";
    SeveralPrograms(files: &'a str) =>
        "Há vários programas: {files}. Dê o nome main ou bot ao arquivo em que o bot começa, e só a ele.",
        "There are several programs: {files}. Call the file that the bot starts at main or bot, and no other.";
    DoesNotCompile(message: &'a str) => "Não compila:\n{message}", "It does not compile:\n{message}";
    SlowToCompile(seconds: u64) =>
        "A compilação levou mais de {seconds} segundos.", "It took over {seconds} seconds to compile.";
    FirstRequest(why: &'a str) => "Falhou no primeiro pedido. {why}", "It failed at its first request. {why}";
    NeedsAFolder(mib: u64) =>
        "Um arquivo sozinho só leva os módulos ao lado dele, até {mib} MiB, que não estejam no campeonato. Para levar mais, dê uma pasta a ele: NOME=PASTA.",
        "A file by itself has only the modules beside it, up to {mib} MiB, that are not in the contest. For more, give it a folder: NAME=FOLDER.";

    // Gathering them
    TooMany(download: &'a str, most: usize) =>
        "{download}: há mais de {most} entregas aí. Se é uma entrega só, escreva NOME={download}.",
        "{download}: it has over {most} submissions. If it is just one, write NAME={download}.";
    FitsNobody(name: &'a str) =>
        "{name} não corresponde a ninguém da turma. Ponha o nome completo ou a matrícula no nome da entrega.",
        "{name} fits nobody in the class. Put the student's full name or number in the submission's name.";
    FitsSeveral(name: &'a str, students: &'a str) =>
        "{name} pode ser de mais de uma pessoa: {students}. Ponha o nome completo ou a matrícula no nome da entrega.",
        "{name} fits several students: {students}. Put the student's full name or number in the submission's name.";
    HandedInTwice(student: &'a str, name: &'a str) =>
        "{student} tem mais uma entrega, {name}, que joga com um número depois do nome.",
        "{student} has another submission, {name}, which plays with a number after the name.";

    // --check
    Ready(count: usize) => "Prontos para jogar: {count}", "Ready to play: {count}";
    NotReady(count: usize) => "Ficam de fora: {count}", "Left out: {count}";
    WithNothing(count: usize) => "Sem entrega: {count}", "Handed in nothing: {count}";

    // batalha starter
    Myself => "Eu", "Me";
    AlreadyThere(file: &'a str) =>
        "{file} já existe, e nada foi alterado. Escolha outra pasta.",
        "{file} is there already, and nothing was changed. Choose another folder.";
    StarterWritten(file: &'a str, word: &'a str) =>
        "O seu bot está em {file}. Mude a função choose, e veja como ele se sai:\n  batalha contest {word} easy normal --out resultados",
        "Your bot is in {file}. Change its function choose, and see how it does:\n  batalha contest {word} easy normal --out results";
}
