//! `skillhold whoami`.

use anyhow::Result;
use reqwest::Method;

use crate::cli::Session;
use crate::cli::output::{fields, or_blank, time};
use crate::client::address_of;
use crate::wire::Caller;

pub async fn run(session: &Session) -> Result<()> {
    let caller: Caller = session.client.v1(Method::GET, &["me"]).read().await?;
    let chosen = Some(&session.client.workspace).filter(|chosen| **chosen != caller.workspace);
    session.show(&caller, |caller| {
        fields([
            ("Name", caller.actor.clone()),
            ("Role", caller.role.clone()),
            ("Workspace", caller.workspace.to_string()),
            ("Working in", or_blank(chosen.filter(|_| session.own_delegation.is_none()))),
            ("Server", address_of(session.client.base())),
            ("Context", or_blank(session.context.as_ref())),
            ("Token expires", or_blank(caller.expires_at.map(time))),
        ])
    })
}
