//! Bringing a stored class up to date with its list.

use std::path::Path;

use batalha_words::{ClassListText, Sentence};

use super::folder::{ChosenClass, names_in};
use super::list::{self, List};
use super::matching::count_in_common;
use super::student::{Class, Student};
use super::update::{Update, update};
use crate::error::ServerError;
use crate::store::{Access, DataFolder, Store};

/// A class whose list, if it was given one, has been read and found good.
pub(crate) struct Enrolment<'a> {
    class: &'a ChosenClass,
    list: Option<(&'a Path, List)>,
}

/// A class's students, and what to tell the host of them.
pub struct Roll {
    /// Those on the list, in its order.
    pub students: Vec<Student>,
    pub notices: Vec<Sentence>,
}

impl<'a> Enrolment<'a> {
    /// Changes nothing, so that a list that is refused leaves not even a folder.
    pub fn read(class: &'a ChosenClass) -> Result<Enrolment<'a>, ServerError> {
        let Some(path) = class.list.as_deref() else { return Ok(Enrolment { class, list: None }) };
        let list = list::read(path)?;
        if !class.accepts_any_list
            && let Some(doubt) = doubt_of_a_new_class(class, &list)?
        {
            return Err(list::refusal(path, &doubt));
        }
        Ok(Enrolment { class, list: Some((path, list)) })
    }

    /// Writes to the class's `store`, whose folder is locked. Gives what to tell the host.
    pub fn apply(&self, store: &mut Store) -> Result<Vec<Sentence>, ServerError> {
        let Some((path, list)) = &self.list else {
            // With no class in its database, the server would be open to all.
            return store.class()?.map(|_| Vec::new()).ok_or_else(|| self.class.is_not_made_yet());
        };
        let Update { students, notices, to_check, doubt } = plan(self.class, list, Some(store))?;
        if let Some(doubt) = doubt.filter(|_| !self.class.accepts_any_list) {
            return Err(list::refusal(path, &doubt));
        }
        store.save_class(&Class { name: self.class.name.clone(), students });
        store.commit()?;
        Ok(list.notices.iter().cloned().chain(notices).chain(to_check).collect())
    }
}

/// The class as it is stored, whether or not a server has it.
pub fn stored(class: &ChosenClass) -> Result<Roll, ServerError> {
    let students = students_in(&class.folder())?.ok_or_else(|| class.is_not_made_yet())?;
    Ok(Roll::of(students, Vec::new()))
}

/// The class as its list would leave it. Any doubt about the list is only a notice here.
pub fn preview(class: &ChosenClass) -> Result<Roll, ServerError> {
    let Some(path) = &class.list else { return stored(class) };
    let list = list::read(path)?;
    let update = plan(class, &list, Store::open_shared(&class.folder(), Access::Read)?.as_mut())?;
    let doubt = update.doubt.or(doubt_of_a_new_class(class, &list)?);
    let warning =
        doubt.map(|doubt| Sentence::by(|lang| lang.text(ClassListText::Warning(&lang.text(&doubt)))));
    Ok(Roll::of(update.students, list.notices.into_iter().chain(update.to_check).chain(warning).collect()))
}

/// The class once its list has been applied, with no server started.
pub fn enrol(class: &ChosenClass) -> Result<Roll, ServerError> {
    let enrolment = Enrolment::read(class)?;
    let Some((_, list)) = &enrolment.list else { return stored(class) };
    let folder = match DataFolder::lock(&class.folder()) {
        Err(ServerError::DataInUse(_)) => return unless_changed_by(list, class),
        folder => folder?,
    };
    let mut store = Store::open(Some(folder), u32::MAX)?;
    let notices = enrolment.apply(&mut store)?;
    store.allow_checkpoint_on_close()?;
    Ok(Roll::of(store.class()?.map(|class| class.students).unwrap_or_default(), notices))
}

/// A running server would not learn of a change, so its class is given only if the `list` makes none.
fn unless_changed_by(list: &List, class: &ChosenClass) -> Result<Roll, ServerError> {
    let students = students_in(&class.folder())?.unwrap_or_default();
    if update(&class.name, &students, list, &mut |_| false)?.students != students {
        return Err(ServerError::Usage(ClassListText::ServerIsRunning(&class.name).into()));
    }
    Ok(Roll::of(students, Vec::new()))
}

fn plan(class: &ChosenClass, list: &List, store: Option<&mut Store>) -> Result<Update, ServerError> {
    let Some(store) = store else { return update(&class.name, &[], list, &mut |_| false) };
    let stored = store.class()?.map(|class| class.students).unwrap_or_default();
    update(&class.name, &stored, list, &mut |name| store.knows(&name.folded()))
}

/// A second download of a list has another file name, and would otherwise begin the class again from nothing.
fn doubt_of_a_new_class(class: &ChosenClass, list: &List) -> Result<Option<Sentence>, ServerError> {
    if students_in(&class.folder())?.is_some() {
        return Ok(None);
    }
    let size = list.students.len();
    Ok(names_in(&class.data_folder).into_iter().find_map(|other| {
        // A class that cannot be read is no reason to refuse another.
        let students = stored(&ChosenClass::named(&class.data_folder, other.clone())).ok()?.students;
        let common = count_in_common(&list.students, &students);
        (2 * common > size).then(|| ClassListText::MostlyAnother(common, size, &other).into())
    }))
}

fn students_in(folder: &Path) -> Result<Option<Vec<Student>>, ServerError> {
    let Some(store) = Store::open_shared(folder, Access::Read)? else { return Ok(None) };
    Ok(store.class()?.map(|class| class.students))
}

impl Roll {
    fn of(mut students: Vec<Student>, notices: Vec<Sentence>) -> Roll {
        students.retain(|student| student.is_listed);
        Roll { students, notices }
    }
}
