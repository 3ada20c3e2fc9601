//! Starting an experiment. A version's page leads here with `pack` and `version` in the query.

use super::experiment::{share_field, share_in};
use super::prelude::*;
use crate::base::{Name, text};
use crate::console::effect;
use crate::domain::experiment::{Metric, OnBetter, OnWorse};
use crate::domain::grant::Grant;
use crate::domain::library::ExperimentCandidate;
use crate::wire::ExperimentRequest;

pub async fn show(visit: Visit) -> Page {
    visit.scope::<can::Curate>().await?;
    let (pack, version) = (visit.query.get("pack"), visit.query.get("version"));
    let (mut id, mut versions, mut share) = (String::new(), String::new(), "50");
    if let Ok(pack) = pack.parse::<Name>() {
        let taken = super::experiments::read(&visit).await?;
        let mut ids = (1..).map(|it| ExperimentCandidate::id_for_version(&pack, version, it));
        id = ids.find(|id| taken.iter().all(|it| it.id.as_str() != id)).unwrap_or_default();
        (versions, share) = (format!("{pack}@{version}"), "10");
    }
    let defaults = [("id", &*id), ("packs", &versions), ("share", share), ("window", "1h")];
    let defaults = Fields::parse(with_query("", &defaults).trim_start_matches('?').as_bytes());
    Ok(page(&visit, &defaults, None))
}

pub async fn start(Submission(visit, sent): Submission) -> Page {
    let (experiments, scope) = (&visit.service().experiments, visit.scope().await?);
    let started =
        async { experiments.put_experiment(&scope, sent.get("id"), request(&sent)?).await };
    Ok(match started.await {
        Ok(started) => visit.go_to(format!("experiments/{}", started.reply.id)),
        Err(error) => page(&visit, &sent, Some(&error)),
    })
}

fn request(sent: &Fields) -> Result<ExperimentRequest> {
    let words = |field| sent.get(field).split([',', ' ']).filter(|word| !word.is_empty());
    let name = |field, word: &str| {
        word.parse::<Name>().map_err(|error| Error::invalid_field(field, format!("{error}.")))
    };
    let names = |field| words(field).map(|word| name(field, word)).collect::<Result<Vec<_>>>();
    let version = |word: &str| match word.split_once('@') {
        Some((pack, version)) => Ok((name("packs", pack)?, version.to_owned())),
        None => {
            let advice = format!("{} is not like `team@2`.", text::quote(word));
            Err(Error::invalid_field("packs", advice))
        }
    };
    let window = humantime::parse_duration(sent.get("window").trim())
        .map_err(|_| Error::invalid_field("window", "Give a time with its unit, as in `30m`."))?;
    let [min, max] = ["min", "max"].map(|field| sent.get(field).parse().ok());
    let is_set = |field| sent.given(field).is_some();
    Ok(ExperimentRequest {
        candidate: ExperimentCandidate {
            packs: words("packs").map(version).collect::<Result<_>>()?,
            add: words("add").map(Grant::from).collect(),
            remove: names("remove")?,
            hint: is_set("hint"),
        },
        agents: Some(names("agents")?).filter(|agents| !agents.is_empty()),
        share: Some(share_in(sent)?),
        window_seconds: Some(window.as_secs().try_into().unwrap_or(u32::MAX)),
        metric: Some(Metric {
            name: sent.given("metric").unwrap_or(Metric::default().name),
            min,
            max,
            lower_is_better: is_set("lower"),
        }),
        on_worse: is_set("hold").then_some(OnWorse::Hold),
        on_better: is_set("promote").then_some(OnBetter::Promote),
    })
}

fn page(visit: &Visit, sent: &Fields, error: Option<&Error>) -> axum::response::Response {
    let text = |name: &str, label: &str, example: &str| {
        html! { label { (label) input name=(name) value=(sent.get(name)) placeholder=(example); } }
    };
    let number = |name: &str, label: &str| {
        let value = sent.get(name);
        html! { label { (label) input type="number" step="any" name=(name) value=(value); } }
    };
    let check = |name: &str, label: &str| {
        let is_set = sent.given(name).is_some();
        html! { label.check { input type="checkbox" name=(name) checked[is_set]; (label) } }
    };
    let draft = if error.is_some() { Draft::Unsaved } else { Draft::Untouched };
    let form = Form::new(visit, "start").class("card stack narrow").editing(draft).render(html! {
        (text("id", "Name", "shorter-review"))
        h2 { "The candidate" }
        (text("packs", "Other versions of this workspace’s packs", "team@2"))
        .pairs {
            (text("add", "More skills", "debugging, bundle:backend"))
            (text("remove", "Skills to go without", "code-review"))
        }
        (check("hint", "Hint: point the worker to the skill that fits its objective"))
        h2 { "The runs" }
        (share_field(sent.get("share")))
        .pairs {
            (text("agents", "Agents", "All"))
            (text("window", "Window: count a run this long after its first dispatch", "1h"))
        }
        h2 { "The verdict" }
        (text("metric", "Metric: success, loaded, or the name of a score", "success"))
        .pairs { (number("min", "A score’s lowest value")) (number("max", "Its highest value")) }
        (check("lower", "A lower score is better"))
        (check("hold", "Go on, even if the candidate is found worse"))
        (check("promote", "Activate its versions, if it is found better"))
        @if let Some(error) = error {
            @match &error.effect {
                Some(effect) => {
                    p.note.bad role="alert" { (prose(&error.detail)) }
                    (effect::broken(&effect.broken_agents))
                }
                None => (refusal(error)),
            }
        }
        .actions {
            button.primary { "Start" }
            a.button href=(visit.at("experiments")) { "Cancel" }
            (draft.status())
        }
    });
    let about = "The other runs get the library as it is. Running workers keep what they have.";
    let content = html! { (heading("Try on a share of runs", about, html! {})) (form) };
    refused(error, visit.page("experiments", "Start an experiment", content))
}
