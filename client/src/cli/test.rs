//! What follows `batalha test`.

use std::path::PathBuf;

use batalha_words::command_line::whole;
use clap::Args;

use crate::connection::address::Address;

#[derive(Debug, Args)]
pub struct TestFlags {
    /// A .batalha file, a Markdown file with `batalha` blocks, or a folder to search for both
    /// pt: Um arquivo .batalha, um Markdown com blocos `batalha`, ou uma pasta onde procurar os dois
    #[arg(value_name = "PATH pt: CAMINHO")]
    pub paths: Vec<PathBuf>,
    /// Also run the built-in suite, which holds any server to the manual
    /// pt: Roda também a bateria embutida, que confere qualquer servidor com o manual
    #[arg(long)]
    pub suite: bool,
    /// Write the suite's scripts into this folder, to read and to copy
    /// pt: Grava os roteiros da bateria nesta pasta, para ler e copiar
    #[arg(long, value_name = "DIR")]
    pub suite_to: Option<PathBuf>,
    /// Test another program; each script runs `COMMAND --port 0 FLAGS`
    /// pt: Testa outro programa; cada roteiro roda `COMANDO --port 0 OPÇÕES`
    #[arg(long, value_name = "COMMAND pt: COMANDO")]
    pub server: Option<String>,
    /// Test a server that is running already
    /// pt: Testa um servidor que já está rodando
    #[arg(long, value_name = "ADDRESS pt: ENDEREÇO", conflicts_with = "server")]
    pub against: Option<Address>,
    /// Run the suite against a running server, and replace files of another kind
    /// pt: Roda a bateria num servidor que já está rodando, e substitui arquivos de outro tipo
    #[arg(long)]
    pub force: bool,
    /// Write the replies into a script that has none, and mend the `<` lines that fail
    /// pt: Escreve as respostas num roteiro que não tem nenhuma, e conserta as linhas `<` que falham
    #[arg(long)]
    pub update: bool,
    /// Save the results as JUnit XML
    /// pt: Salva os resultados em XML do JUnit
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    /// Give the results as JSON
    /// pt: Dá os resultados em JSON
    #[arg(long)]
    pub json: bool,
    /// How long an outside server may take over a step
    /// pt: Quantos segundos um servidor de fora pode levar num passo
    #[arg(long, value_name = "SECONDS pt: SEGUNDOS", default_value_t = 5, value_parser = whole(1..=3600_u64))]
    pub timeout: u64,
}
