//! Why a file is not replaced.

catalogue! {
    pub enum FileText<'a>;

    OfAnotherKind(file: &'a str) =>
        "{file}: esse arquivo já existe, e tem algo que este comando não grava. Dê outro nome, ou use --force para substituí-lo.",
        "{file}: that file exists, and holds something that this command does not write. Give another name, or use --force to replace it.";
    Database(file: &'a str) =>
        "{file}: esse arquivo pertence a um banco de dados, e nunca é substituído. Dê outro nome.",
        "{file}: that file belongs to a database, and is never replaced. Give another name.";
    InUse(file: &'a str) =>
        "{file}: outro programa, ou o sistema, está usando esse arquivo. Dê outro nome.",
        "{file}: another program, or the system, is using that file. Give another name.";
}
