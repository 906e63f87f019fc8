//! What the client says of confining bots.

catalogue! {
    pub enum SandboxText;

    // How far bots were confined
    Confined =>
        "Os bots rodaram isolados: cada um só com os seus arquivos, sem rede, e com limites de memória, disco e processos.",
        "The bots ran confined: each with only its own files, no network, and limits on memory, disk and processes.";
    PartlyConfined =>
        "Os bots rodaram isolados em parte: cada um só com os seus arquivos e sem rede, mas sem limite total de memória e de processos.",
        "The bots ran partly confined: each with only its own files and no network, but with no overall limit on memory and processes.";
    NotConfined =>
        "Os bots rodaram sem isolamento: cada um podia fazer tudo o que o usuário pode.",
        "The bots ran unconfined: each could do whatever the user can.";

    // Where they cannot be
    CannotConfine(programs: usize) =>
        "Este computador não consegue isolar os bots, e cada um destes {programs} programas poderia ler e apagar os seus arquivos.",
        "This computer cannot confine bots, so each of these {programs} programs could read and delete your files.";
    NeedsLandlock =>
        "Para isolá-los, é preciso um Linux 5.13 ou mais novo, de 64 bits, com o Landlock e o seccomp ligados.",
        "Confining them takes a 64-bit Linux 5.13 or later, with Landlock and seccomp turned on.";
    NeedsSandboxExec =>
        "O sandbox-exec do macOS não funcionou aqui. Para isolá-los, rode o campeonato no Linux.",
        "macOS's sandbox-exec did not work here. To confine them, run the contest on Linux.";
    NeedsAnotherSystem =>
        "O Batalha só os isola no Linux e no macOS. No Windows, rode o campeonato dentro do WSL 2.",
        "Batalha confines them only on Linux and macOS. On Windows, run the contest inside WSL 2.";
    RunAnyway => "Rodar mesmo assim? (s/N)", "Run them anyway? (y/N)";
    OrNoSandbox => "Se você confia em todos eles, use --no-sandbox.", "If you trust them all, add --no-sandbox.";

    // The limits
    TooMuchMemory(mib: u64) =>
        "O programa passou do limite de memória. Um bot tem {mib} MiB ao todo.",
        "The program went over the limit on memory. A bot has {mib} MiB in all.";
    TooMuchDisk(each: u64, all: u64, files: u64) =>
        "O programa passou do limite de disco. Um bot pode escrever {each} MiB por arquivo, e {all} MiB ao todo, em até {files} arquivos.",
        "The program went over the limit on disk. A bot may write {each} MiB a file, and {all} MiB in all, in up to {files} files.";
    TooManyProcesses(most: u64) =>
        "O programa passou do limite de processos. Um bot pode ter {most}, contando as threads.",
        "The program went over the limit on processes. A bot may have {most}, counting its threads.";
    OutOfReach =>
        "O programa parou com um erro, ao tentar algo fora do seu alcance. Um bot só usa os seus próprios arquivos, e não tem rede. Um NOME=COMANDO também lê a pasta atual, se ela não for a pasta pessoal.",
        "The program stopped with an error, on trying something out of its reach. A bot has only its own files, and no network. A NAME=COMMAND may also read the current folder, unless that is the home folder.";
}
