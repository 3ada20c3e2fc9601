//! The account that PostgreSQL runs as: ours, unless we are root, which it refuses.

use std::fs::{self, Permissions};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::path::Path;

use anyhow::{Context, Result, bail};
use nix::unistd::{Uid, User, geteuid};
use tokio::process::Command;

/// `None` stands for this process's own account.
pub struct Account(Option<User>);

impl Account {
    /// A cluster that exists keeps its owner, even if a better account has appeared since.
    pub fn choose(cluster: &Path) -> Result<Self> {
        if !geteuid().is_root() {
            return Ok(Self(None));
        }
        let owner = fs::metadata(cluster)
            .ok()
            .map(|metadata| Uid::from_raw(metadata.uid()))
            .filter(|uid| !uid.is_root());
        let owner = owner.and_then(|uid| User::from_uid(uid).ok().flatten());
        let user = owner.or_else(|| {
            ["postgres", "nobody"].iter().find_map(|name| User::from_name(name).ok().flatten())
        });
        let advice = "PostgreSQL does not run as root, and there is no `postgres` or `nobody` \
                      account; run as another user, or set DATABASE_URL";
        Ok(Self(Some(user.context(advice)?)))
    }

    /// Lets the account pass through the data directory, though not list it.
    pub fn let_in(&self, data_dir: &Path) -> Result<()> {
        if self.0.is_some() {
            let mode = fs::metadata(data_dir)?.mode();
            fs::set_permissions(data_dir, Permissions::from_mode(mode | 0o011))?;
        }
        self.check_reach(data_dir, "--data-dir")
    }

    pub fn check_reach(&self, folder: &Path, flag: &str) -> Result<()> {
        let Some(user) = &self.0 else { return Ok(()) };
        for step in folder.ancestors() {
            let metadata =
                fs::metadata(step).with_context(|| format!("cannot read {}", step.display()))?;
            let may_enter =
                match (metadata.uid() == user.uid.as_raw(), metadata.gid() == user.gid.as_raw()) {
                    (true, _) => 0o100,
                    (_, true) => 0o010,
                    _ => 0o001,
                };
            if metadata.mode() & may_enter == 0 {
                bail!(
                    "PostgreSQL runs as `{}`, which cannot enter {} to reach {}; run `chmod o+x` \
                     on that folder, or choose another {flag}",
                    user.name,
                    step.display(),
                    folder.display()
                );
            }
        }
        Ok(())
    }

    /// Makes a folder that only the account can use, or takes over one that exists.
    pub fn own_folder(&self, folder: &Path) -> Result<()> {
        fs::DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
        fs::set_permissions(folder, Permissions::from_mode(0o700))?;
        if let Some(user) = &self.0 {
            std::os::unix::fs::chown(folder, Some(user.uid.as_raw()), Some(user.gid.as_raw()))?;
        }
        Ok(())
    }

    /// A command that runs as the account, and is told none of our secrets or `PG*` settings.
    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        let kept = ["PATH", "LD_LIBRARY_PATH"]
            .into_iter()
            .filter_map(|name| Some((name, std::env::var_os(name)?)));
        command.current_dir("/").env_clear().envs(kept).env("LC_ALL", "C");
        if let Some(user) = &self.0 {
            command.uid(user.uid.as_raw()).gid(user.gid.as_raw());
        }
        command
    }
}
