//! What every page needs.

pub use axum::extract::Path;
pub use maud::{Markup, html};

pub use crate::base::{ErrorCode, ErrorKind};
pub use crate::console::fields::{Fields, with_query};
pub use crate::console::links::*;
pub use crate::console::page_error::{Page, refused};
pub use crate::console::parts::*;
pub use crate::console::visit::{Submission, Visit};
pub use crate::service::{Error, Result, can};
