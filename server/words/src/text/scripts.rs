//! What `batalha test` says.

catalogue! {
    pub enum ScriptText<'a>;

    // A script that cannot be read
    NotUtf8 => "esta linha não está em UTF-8; salve o arquivo como UTF-8", "this line is not UTF-8; save the file as UTF-8";
    ScriptTooLong => "um roteiro pode ter até 1 MiB", "a script may have at most 1 MiB";
    TooManyConnections(most: usize) =>
        "um roteiro pode ter até {most} conexões", "a script may have at most {most} connections";
    NoSuchStep =>
        "isto não é um passo. Use `QUEM > TEXTO`, `QUEM < JSON`, `QUEM << JSON`, `QUEM quiet`, `QUEM drops`, `QUEM closed`, `wait N`, `restart` ou `server OPÇÕES`, em que QUEM é uma só palavra",
        "this is no step. Use `WHO > TEXT`, `WHO < JSON`, `WHO << JSON`, `WHO quiet`, `WHO drops`, `WHO closed`, `wait N`, `restart` or `server FLAGS`, where WHO is one word";
    PatternIsNotJson(column: usize, cause: &'a str) =>
        "a mensagem esperada não é JSON, a partir do caractere {column} ({cause})",
        "the expected message is not JSON, from its character {column} on ({cause})";
    PatternIsNoObject => "a mensagem esperada tem de ser um objeto JSON", "the expected message must be a JSON object";
    CurlyQuotes =>
        "a mensagem esperada tem aspas curvas, e o JSON pede aspas retas",
        "the expected message has curly quotes, and JSON needs straight ones";
    HasNotSpoken(who: &'a str) =>
        "{who} ainda não enviou nada, e só se conecta no primeiro `>`. O nome está escrito igual?",
        "{who} has sent nothing yet, and connects only at its first `>`. Is the name spelt the same?";
    BadWait(most: u64) =>
        "`wait` pede um número de segundos, de 0 a {most}, como 60 ou 0.5",
        "`wait` takes a number of seconds from 0 to {most}, such as 60 or 0.5";
    ServerComesFirst =>
        "`server` vem uma só vez, antes de qualquer outro passo", "`server` comes only once, before any other step";
    UnclosedQuote => "falta fechar umas aspas", "a quote is not closed";
    BadFlags(cause: &'a str) =>
        "o servidor não aceita essas opções: {cause}", "the server does not take these flags: {cause}";
    ForbiddenFlag(flag: &'a str) =>
        "um roteiro não pode usar {flag}, pois o servidor dele tem pasta e endereço próprios, e só serve",
        "a script cannot use {flag}, because its server has a folder and an address of its own, and only serves";
    ExpectsNothing =>
        "este roteiro não espera nada. Acrescente uma linha com `<`, ou deixe que --update as escreva",
        "this script expects nothing. Add a line with `<`, or have --update write them";
    NoSuchStage(typed: &'a str, stages: &'a str) =>
        "{typed} não é um arquivo nem uma parte da suíte. As partes são: {stages}",
        "{typed} is neither a file nor a part of the suite. Its stages are: {stages}";
    NoScripts =>
        "nenhum roteiro foi encontrado. Indique arquivos .batalha, Markdown com blocos `batalha`, uma pasta, ou --suite",
        "no script was found. Give .batalha files, Markdown with `batalha` blocks, a folder, or --suite";
    SuiteNeedsForce =>
        "a bateria deixaria partidas no ranking desse servidor. Use --force para rodar mesmo assim",
        "the suite would leave matches in that server's ranking. Give --force to run it anyway";
    EmptyCommand =>
        "--server precisa de um comando, com as aspas fechadas", "--server needs a command, with its quotes closed";

    // A step that fails
    Differs(field: &'a str, expected: &'a str, came: &'a str) =>
        "`{field}` devia ser {expected}, mas é {came}", "`{field}` should be {expected}, but is {came}";
    FieldMissing(field: &'a str, expected: &'a str) =>
        "falta `{field}`, que devia ser {expected}", "`{field}` is missing, and should be {expected}";
    OtherLength(field: &'a str, expected: usize, came: usize) =>
        "o tamanho de `{field}` devia ser {expected}, mas é {came}",
        "the length of `{field}` should be {expected}, but is {came}";
    NoJsonObject =>
        "a linha que chegou não é um objeto JSON. Cada mensagem é um objeto, numa só linha",
        "the line that came is not a JSON object. Each message is one object, on one line";
    NothingCame(who: &'a str) => "{who} não recebeu mais nenhuma mensagem", "{who} got no more messages";
    NothingCameAtAll(who: &'a str, seconds: f64) =>
        "{who} não recebeu nenhuma mensagem em {seconds} s. Se o servidor enviou uma, ela termina em \\n e teve flush?",
        "{who} got no message in {seconds} s. If the server sent one, does it end in \\n, and was it flushed?";
    NothingMoreCame(who: &'a str, seconds: f64) =>
        "{who} não recebeu mais nenhuma mensagem em {seconds} s. O servidor já trata as últimas linhas enviadas, sem dar erro?",
        "{who} got no more messages in {seconds} s. Does the server handle the last lines that were sent, without crashing?";
    OnlyOthersAnswered(who: &'a str, seconds: f64) =>
        "{who} não recebeu nenhuma mensagem em {seconds} s, mas outra conexão sim. O servidor atende várias ao mesmo tempo?",
        "{who} got no message in {seconds} s, though another connection did. Does the server serve several at the same time?";
    NoneMatched(who: &'a str, count: usize) =>
        "{who} não recebeu mensagem desse tipo, só outras ({count})", "{who} got no message of that type, only others ({count})";
    WasClosed(who: &'a str) => "o servidor fechou a conexão de {who}", "the server closed the connection of {who}";
    HasDropped(who: &'a str) =>
        "a conexão de {who} já caiu, e só volta no próximo `>`",
        "the connection of {who} has dropped, and comes back only at its next `>`";
    NotQuiet(who: &'a str) =>
        "{who} tem uma mensagem que não devia ter chegado", "{who} has a message that should not have come";
    NotClosed(who: &'a str) =>
        "o servidor devia ter fechado a conexão de {who}", "the server should have closed the connection of {who}";
    LineGrowsTooLong =>
        "com os valores no lugar, esta linha passa de 1 MiB", "with its values filled in, this line is over 1 MiB";
    LabelWhy => "regra:", "rule:";
    LabelFlags => "opções:", "flags:";
    LabelExpected => "esperado:", "expected:";
    LabelCame => "chegou:", "came:";
    LabelBefore => "logo antes:", "just before:";

    // Another program
    CannotStartCommand(command: &'a str, cause: &'a str) =>
        "não foi possível rodar {command}: {cause}. --server pede um só comando entre aspas, como \"python3 server.py\", e não usa shell",
        "cannot run {command}: {cause}. --server takes one command in quotes, such as \"python3 server.py\", and uses no shell";
    NoPort(seconds: f64) =>
        "o servidor não disse sua porta em {seconds} s. Com `--port 0`, ele escolhe uma porta livre e escreve uma linha como `127.0.0.1:40123` na saída padrão (não na de erros), com flush",
        "the server did not say its port in {seconds} s. Given `--port 0`, it takes a free port, prints a line such as `127.0.0.1:40123` on standard output (not standard error), and flushes it";
    ServerEnded(status: &'a str, flags: &'a str) =>
        "o servidor terminou ({status}). Ele recebeu: {flags}", "the server ended ({status}). It was given: {flags}";
    CannotConnectTo(address: &'a str, cause: &'a str) =>
        "não foi possível conectar a {address}: {cause}", "cannot connect to {address}: {cause}";
    ServerHangs(who: &'a str, seconds: f64) =>
        "o servidor parou de responder a {who}: um `ping` ficou {seconds} s sem `pong`. Ele atende todas as conexões ao mesmo tempo?",
        "the server has stopped answering {who}: a `ping` had no `pong` in {seconds} s. Does it serve all its connections at the same time?";
    Floods(who: &'a str) => "o servidor não para de enviar a {who}", "the server does not stop sending to {who}";
    LabelOutput => "o fim do que o servidor escreveu:", "the end of what the server printed:";

    // Skipping
    WaitsTooLong(seconds: f64, most: u64) =>
        "espera {seconds} s, e num servidor de fora o limite é {most} s",
        "it waits for {seconds} s, and the limit for an outside server is {most} s";
    NeedsOwnServer =>
        "tem `server` ou `restart`, e este servidor já está rodando",
        "it has `server` or `restart`, and this server is running already";
    NeedsHostKey =>
        "usa $host_key, e BATALHA_HOST_KEY não foi dada", "it uses $host_key, and BATALHA_HOST_KEY is not set";

    // The report
    MarkFailed => "FALHOU", "FAILED";
    MarkSkipped => "pulado", "skipped";
    ScriptUpdated(file: &'a str) => "{file} foi atualizado.", "{file} has been updated.";
    Counts(passed: usize, failed: usize, skipped: usize) =>
        "passaram: {passed}, falharam: {failed}, pulados: {skipped}", "{passed} passed, {failed} failed, {skipped} skipped";
    StartWith(failure: &'a str) => "Comece por {failure}", "Start with {failure}";
    LaterStages =>
        "As próximas etapas dependem dessa, e suas falhas vêm numa linha só. Ctrl-C para aqui e mostra o resumo.",
        "The later stages build on that one, so their failures get one line each. Ctrl-C stops here, with a summary.";
    ReadTheSuite =>
        "`--suite ETAPA` roda só uma pasta ou um roteiro. `--suite-to PASTA` grava os roteiros, para ler.",
        "`--suite STAGE` runs just one folder or script. `--suite-to DIR` writes the scripts out, to read.";
    NothingToUpdate =>
        "Nada foi atualizado. Para acrescentar uma resposta a um roteiro que já tem outras, escreva `QUEM < {{\"type\":\"?\"}}` no lugar dela. Os roteiros da bateria nunca mudam.",
        "Nothing was updated. To add a reply to a script that has others, write `WHO < {{\"type\":\"?\"}}` in its place. The suite's scripts never change.";
    CannotUpdate(file: &'a str) =>
        "{file} não foi atualizado, pois mudou durante o teste ou não está todo em UTF-8",
        "{file} was not updated, because it changed during the run or is not all UTF-8";
    SuiteWritten(count: usize, folder: &'a str) => "{count} roteiros estão em {folder}.", "{count} scripts are in {folder}.";
}
