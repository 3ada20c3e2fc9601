//! What to do about one name in a synced folder.

use crate::base::Digest;

/// What the folder has under a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Found {
    Nothing,
    /// As a sync wrote it.
    Synced(Digest),
    /// A sync wrote it, and someone has changed it.
    Edited,
    /// No sync wrote it.
    Personal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Add,
    Update,
    Remove,
    /// It is as it should be.
    Keep,
    /// It is not ours, and not wanted.
    Forget,
    LeaveEdited,
    LeavePersonal,
}

impl Found {
    /// Whether it holds anything that the server could not give again.
    pub fn has_users_work(self) -> bool {
        matches!(self, Self::Edited | Self::Personal)
    }
}

impl Step {
    pub fn of(found: Found, wanted: Option<Digest>, force: bool) -> Self {
        match (found, wanted) {
            (Found::Nothing | Found::Personal, None) => Self::Forget,
            (Found::Nothing, Some(_)) => Self::Add,
            (Found::Synced(held), Some(wanted)) if held == wanted => Self::Keep,
            (Found::Edited, _) if !force => Self::LeaveEdited,
            (Found::Personal, _) if !force => Self::LeavePersonal,
            (_, Some(_)) => Self::Update,
            (_, None) => Self::Remove,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn users_work_is_touched_only_by_force_and_a_personal_skill_never_removed() {
        for wanted in [None, Some(Digest::of("new"))] {
            for found in [Found::Edited, Found::Personal] {
                let step = Step::of(found, wanted, false);
                assert!(![Step::Add, Step::Update, Step::Remove].contains(&step), "{found:?}");
            }
            assert_ne!(Step::of(Found::Personal, wanted, true), Step::Remove);
        }
    }
}
