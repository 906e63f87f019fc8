//! What only the spreadsheets and `export` say.

catalogue! {
    pub enum SheetText<'a>;

    // Headings. An earlier export is known by them, so a change leaves it to `--force`.
    ColumnDeviation => "Desvio", "Deviation";
    ColumnEnded => "Fim", "Ended";
    ColumnRound => "Rodada", "Round";
    ColumnByes => "Folgas", "Byes";
    ColumnWithdrawn => "Desistiu", "Withdrawn";
    ColumnDate => "Data", "Date";
    ColumnState => "Situação", "State";
    ColumnRounds => "Rodadas", "Rounds";
    ColumnEntrants => "Inscritos", "Entrants";
    ColumnNumber => "Matrícula", "ID number";
    ColumnFullName => "Nome completo", "Full name";
    ColumnDaysPresent => "Dias de presença", "Days present";
    ColumnBattles => "Batalhas", "Battles";
    ColumnPlace(tournament: &'a str) => "Posição em {tournament}", "Place in {tournament}";
    UnderWay => "em andamento", "under way";

    // Refusals
    OtherFormat(file: &'a str) =>
        "{file}: esse formato não é gravado. Use .xlsx, que o Excel e o LibreOffice abrem, ou .csv.",
        "{file}: that format is not written. Use .xlsx, which Excel and LibreOffice open, or .csv.";
    NoMarksWithoutClass =>
        "Só uma turma tem notas, e aqui não há nenhuma. Diga qual com --class, ou exporte o ranking.",
        "Only a class has marks, and there is none here. Say which with --class, or export the ranking.";
    WorkbookForHosts(rows: usize) =>
        "Só o anfitrião recebe um .xlsx de mais de {rows} linhas. Salve como .csv, ou dê a chave dele com --data ou em BATALHA_HOST_KEY.",
        "Only the host gets an .xlsx of more than {rows} rows. Save it as .csv, or give the host key with --data or in BATALHA_HOST_KEY.";
    WorkbookBrokeOff =>
        "A conexão caiu antes do fim da planilha. Tente de novo.",
        "The connection dropped before the end of the workbook. Try again.";
}
