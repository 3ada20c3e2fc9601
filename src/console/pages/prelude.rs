//! What every page needs.

pub use axum::extract::Path;
pub use axum::response::{IntoResponse, Redirect};
pub use maud::{Markup, html};

pub use crate::base::{ErrorCode, ErrorKind};
pub use crate::console::fields::{Fields, with_query};
pub use crate::console::form::{Draft, Form};
pub use crate::console::glosses::Glosses;
pub use crate::console::layout::address_in;
pub use crate::console::links::*;
pub use crate::console::list::{Folded, List};
pub use crate::console::notes::{diagnostics, field_error, refusal};
pub use crate::console::page_error::{Page, refused};
pub use crate::console::paged::{Paged, paging};
pub use crate::console::parts::*;
pub use crate::console::visit::{Submission, Visit, read_all};
pub use crate::service::{Error, Result, can};
