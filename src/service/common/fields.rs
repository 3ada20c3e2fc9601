//! Checks on the names and the text in a request.

use crate::base::{ErrorCode, Name};
use crate::service::error::{Error, Result};

/// Parses the name of something that is about to be created.
pub fn parse_name(name: &str) -> Result<Name> {
    name.parse().map_err(|error| Error::new(ErrorCode::NameInvalid, format!("{error}.")))
}

/// Refuses a label that is empty, too long, or not on one line.
pub fn check_label(field: &str, value: &str, longest: usize) -> Result<()> {
    if value.trim().is_empty()
        || value.chars().count() > longest
        || value.contains(char::is_control)
    {
        return Err(Error::invalid_field(
            field,
            format!("Give 1 to {longest} characters, none of them a control character."),
        ));
    }
    Ok(())
}

/// Refuses free text that PostgreSQL cannot store.
pub fn check_text(field: &str, value: Option<&str>) -> Result<()> {
    if value.is_some_and(|value| value.contains('\0')) {
        return Err(Error::invalid_field(field, "The text holds a NUL character. Remove it."));
    }
    Ok(())
}

/// A note or a summary, trimmed. One that is blank is none.
pub fn remark<'a>(field: &str, value: Option<&'a str>) -> Result<Option<&'a str>> {
    const LONGEST: usize = 2000;
    check_text(field, value)?;
    if value.is_some_and(|value| value.chars().count() > LONGEST) {
        return Err(Error::invalid_field(field, format!("Give {LONGEST} characters at most.")));
    }
    Ok(value.map(str::trim).filter(|value| !value.is_empty()))
}
