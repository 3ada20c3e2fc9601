//! A pack's source: how it stands, and the form that sets it.

use std::time::Duration;

use super::packs::is_own;
use super::prelude::*;
use super::upload::import_fields;
use crate::base::Name;
use crate::console::form::unless_gone;
use crate::domain::pack::{ImportOptions, PackSource, Updates};
use crate::service::Precondition;
use crate::source::repository_name;
use crate::wire::{ChangeOptions, Pack, StoredSource};

/// For a new pack, or with `pack` in the query for that one.
pub async fn show(visit: Visit) -> Page {
    let (library, scope) = (&visit.service().library, visit.scope().await?);
    visit.scope::<can::Curate>().await?;
    let stored = match visit.query.given("pack") {
        Some(pack) => library.get_pack(&scope, &pack).await?.value.source,
        None => None,
    };
    page(&visit, &stored.as_ref().map(fields_of).unwrap_or_default(), None)
}

pub async fn save(Submission(visit, form): Submission) -> Page {
    let (library, chosen) = (&visit.service().library, visit.query.given("pack"));
    let named = chosen.clone().or(form.given("pack"));
    let pack = named.unwrap_or_else(|| repository_name(form.get("url").trim()));
    let scope = visit.changing(ChangeOptions::default()).await?;
    let save = async {
        let source = source_of(&form)?;
        // Many repositories are called `skills`, and one must not take another's pack unasked.
        if let (None, Ok(found)) = (chosen, library.get_pack(&visit.scope().await?, &pack).await)
            && is_own(&visit, &found.value)
            && found.value.source.is_none_or(|followed| followed.url != source.url)
        {
            let advice =
                format!("There is a pack `{pack}`. Choose another name, or open that one.");
            return Err(Error::invalid_field("pack", advice));
        }
        library.put_source(&scope, &pack, source, &Precondition::default()).await
    };
    match save.await {
        Ok(_) => sync_and_show(&visit, &pack).await,
        Err(error) => page(&visit, &form, Some(&error)),
    }
}

/// Syncs it, or deletes it.
pub async fn act(
    Path((_, pack)): Path<(String, String)>,
    Submission(visit, form): Submission,
) -> Page {
    if form.get("action") != "delete" {
        return sync_and_show(&visit, &pack).await;
    }
    let scope = visit.changing(ChangeOptions::default()).await?;
    let deleted =
        visit.service().library.delete_source(&scope, &pack, &Precondition::default()).await;
    unless_gone(deleted, &[ErrorCode::SourceNotFound])?;
    Ok(visit.go_to(format!("packs/{pack}")))
}

async fn sync_and_show(visit: &Visit, pack: &str) -> Page {
    let scope = visit.changing(ChangeOptions::default()).await?;
    match visit.service().sources.sync_source(&scope, pack).await {
        // The pack's page says why a sync has failed.
        Err(error) if error.kind != ErrorKind::Invalid => Err(error.into()),
        _ => Ok(visit.go_to(format!("packs/{pack}?synced=yes"))),
    }
}

fn source_of(form: &Fields) -> Result<PackSource> {
    let interval = form.given("interval").map(|text| {
        let seconds = humantime::parse_duration(&text).map(|time| time.as_secs().try_into());
        let refuse = || Error::invalid_field("interval", "Give a time with its unit, as in `5m`.");
        seconds.ok().and_then(Result::ok).ok_or_else(refuse)
    });
    let encoding = form.given("encoding").map(|label| label.parse());
    let is_on = |name| form.given(name).is_some();
    Ok(PackSource {
        url: form.get("url").trim().to_owned(),
        reference: form.given("ref"),
        updates: is_on("auto").then_some(Updates::Auto),
        interval_seconds: interval.transpose()?,
        options: ImportOptions {
            subdir: form.given("subdir"),
            include: form.lines("include"),
            exclude: form.lines("exclude"),
            encoding: encoding.transpose().map_err(|it| Error::invalid_field("encoding", it))?,
            tidy_names: is_on("tidyNames"),
            gather: is_on("gather"),
            agents: is_on("agents"),
            shallow: is_on("shallow"),
        },
    })
}

fn fields_of(source: &StoredSource) -> Fields {
    let (options, switch) = (&source.options, |is_on: bool| if is_on { "on" } else { "" }.into());
    Fields::from_iter([
        ("url", source.url.clone()),
        ("ref", source.reference.clone().unwrap_or_default()),
        ("auto", switch(source.updates == Updates::Auto)),
        ("interval", interval_of(source)),
        ("subdir", options.subdir.clone().unwrap_or_default()),
        ("include", options.include.join("\n")),
        ("exclude", options.exclude.join("\n")),
        ("encoding", options.encoding.map(|it| it.label().to_owned()).unwrap_or_default()),
        ("tidyNames", switch(options.tidy_names)),
        ("gather", switch(options.gather)),
        ("agents", switch(options.agents)),
        ("shallow", switch(options.shallow)),
    ])
}

fn interval_of(source: &StoredSource) -> String {
    humantime::format_duration(Duration::from_secs(source.interval_seconds.into())).to_string()
}

fn page(visit: &Visit, form: &Fields, error: Option<&Error>) -> Page {
    let text = |label: &str, name: &str, hint: &str| {
        html! { label { (label) input name=(name) value=(form.get(name)) placeholder=(hint); } }
    };
    let (title, back) = match visit.query.given("pack").and_then(|pack| pack.parse::<Name>().ok()) {
        Some(pack) => (format!("The source of {pack}"), visit.at(format!("packs/{pack}"))),
        None => ("Follow a repository".to_owned(), visit.at("packs")),
    };
    let fields = html! {
        @if let Some(error) = error { (refusal(error)) }
        (text("Repository", "url", "https://github.com/team/skills"))
        .pairs {
            @if visit.query.given("pack").is_none() { (text("Pack", "pack", "Its own name")) }
            (text("Branch, tag or commit", "ref", "Its own default"))
            (text("Time between polls", "interval", "5m"))
        }
        label.check {
            input type="checkbox" name="auto" checked[form.given("auto").is_some()];
            "Activate a new version by itself, if it raises no concern"
        }
        (import_fields(form))
        (hidden("shallow", form.get("shallow")))
        .actions { button.primary { "Save and sync" } a.button href=(back) { "Cancel" } }
    };
    let about = "The server fetches each new commit, and stores it as a version for review. Its \
                 operator decides which addresses it may call.";
    let content = html! {
        (heading(&title, about, html! {}))
        (Form::new(visit, "following").class("card stack narrow").render(fields))
    };
    Ok(refused(error, visit.page("packs", &title, content)))
}

/// For the pack's page.
pub fn panel(visit: &Visit, pack: &Pack, source: &StoredSource, may_change: bool) -> Markup {
    let updates = match source.updates {
        Updates::Review => "Each waits for review",
        Updates::Auto => "Activated unless they raise a concern",
    };
    let or_nothing = |text: Option<&str>| html! { @if let Some(text) = text { code { (text) } } };
    let flags = Some(source.options.as_flags().join(" ")).filter(|flags| !flags.is_empty());
    let synced = visit.query.given("synced").and(source.version.as_ref());
    let last =
        if source.last_sync_at == source.last_success_at { "Last sync" } else { "Last tried" };
    let address = visit.at(format!("packs/{}/source", pack.name));
    html! {
        section #source {
            h2 { "Source" }
            .card.stack {
                @if let Some(failure) = &source.failure {
                    p.note.bad { (prose(failure)) }
                } @else if let Some(latest) = synced {
                    p.note.good role="status" {
                        "Synced. The repository holds the version "
                        a href=(version_address(visit, pack, latest)) { (latest) } "."
                    }
                }
                p { code { (source.url) } }
                (facts(&[
                    ("Ref", or_nothing(source.reference.as_deref())),
                    ("Commit", or_nothing(source.commit.as_deref().and_then(|it| it.get(..12)))),
                    (last, source.last_sync_at.map_or(html! { "None yet" }, time)),
                    ("Polled every", html! { (interval_of(source)) }),
                    ("New versions", html! { (updates) }),
                    ("Import options", or_nothing(flags.as_deref())),
                ]))
                @if may_change {
                    (Form::new(visit, "sync").to(address).class("actions").render(html! {
                        button { "Sync now" }
                        a.button href=(form_address(visit, &pack.name)) { "Edit" }
                        button.danger name="action" value="delete"
                            data-confirm="Stop following it? The pack keeps its versions." {
                            "Stop following"
                        }
                    }))
                }
            }
        }
    }
}

pub fn form_address(visit: &Visit, pack: &str) -> String {
    with_query(&visit.at("source"), &[("pack", pack)])
}
