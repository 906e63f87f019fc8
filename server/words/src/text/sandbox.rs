//! What the client says of confining bots.

catalogue! {
    pub enum SandboxText;

    // How far bots were confined
    Confined =>
        "Os bots rodaram isolados: cada um só com os seus arquivos, sem rede, e com limites de memória, disco e processos.",
        "The bots ran confined: each with only its own files, no network, and limits on memory, disk and processes.";
    NotConfined =>
        "Os bots rodaram sem isolamento: cada um podia fazer tudo o que o usuário pode.",
        "The bots ran unconfined: each could do whatever the user can.";
}
