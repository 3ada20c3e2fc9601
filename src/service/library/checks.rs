//! Taking in what the team's scanners say of a version.

use std::collections::BTreeSet;
use std::io::Read;

use serde::Deserialize;
use serde::de::IgnoredAny;
use url::Url;
use uuid::Uuid;

use super::LibraryService;
use super::activation::stop_unchecked_trial;
use super::pack_rows::{find_version, own_pack};
use crate::base::{ByteSize, ErrorCode};
use crate::domain::review::{CheckResult, SarifLog};
use crate::domain::skill::Encoding;
use crate::service::access::{ForChange, Principal, can};
use crate::service::change::{Change, OnBreak};
use crate::service::common::{Written, now, parse_json, parse_name, remark};
use crate::service::error::{Error, Result};
use crate::service::events::{ChangeEvent, CheckSummary};
use crate::service::jobs::{Job, JudgeVersion};
use crate::service::uploads::IncomingBody;
use crate::store::content;
use crate::store::reviews::{self, CheckRow};
use crate::store::versions::VersionRow;
use crate::wire::{Check, CheckRequest, WithEffect};

/// For one version, and among a pack's required ones.
pub(super) const MOST_CHECKS: usize = 32;
const LARGEST_BODY: ByteSize = ByteSize(32 << 20);
const LONGEST_URL: usize = 2048;

impl LibraryService {
    /// `body` is a `CheckRequest` or a SARIF log.
    pub async fn put_check(
        &self,
        scope: &ForChange<can::Publish>,
        (pack, version, name): (&str, &str, &str),
        body: impl IncomingBody,
    ) -> Result<Written<WithEffect<Check>>> {
        let (name, caller) = (parse_name(name)?, &scope.principal);
        let (body, slot) = self.uploads.receive_report(&scope.share, body, LARGEST_BODY).await?;
        let result = slot.run(move || read_check(body)).await??;
        if result.waived {
            caller.require_to::<can::Curate>("waive a check")?;
        }
        let work = async |mut change: Change| {
            let stored = own_pack(&mut change, pack).await?;
            let checked = find_version(change.conn(), &stored, version).await?;
            let old = reviews::checks(change.conn(), checked.id, Some(&name)).await?.pop();
            require_sender(caller, &checked, old.as_ref())?;
            let count = reviews::count_checks(change.conn(), checked.id).await?;
            // What is required always has room, or a publisher could crowd it out.
            let has_room = count < MOST_CHECKS as i64 || stored.required_checks.contains(&name);
            if old.is_none() && !has_room {
                let advice = format!("A version has {MOST_CHECKS} checks at most. Replace one.");
                return Err(Error::invalid_field("name", advice));
            }

            let mut result = self.with_places(&mut change, checked.id, result.clone()).await?;
            // Whoever approves the version should still see what was waived.
            if let Some(CheckRow { result: found, .. }) = old.as_ref().filter(|_| result.waived) {
                (result.findings, result.finding_count) =
                    (found.findings.clone(), found.finding_count);
                result.url = result.url.or(found.url.clone());
            }
            let new = CheckRow {
                name: name.clone(),
                result: result.into(),
                first_sender: caller.key(),
                sent_by: caller.actor().to_owned(),
                sent_at: now(),
            };
            reviews::put_check(change.conn(), checked.id, &new).await?;
            let (before, after) = (old.as_ref().map(summary_of), summary_of(&new));
            change.emit(ChangeEvent::CheckPut { pack, version, name: &name, before, after });
            stop_unchecked_trial(&mut change, &stored).await?;
            JudgeVersion { pack: stored.id }.enqueue(change.conn()).await?;
            let effect = change.finish(scope, OnBreak::Report).await?;
            let is_new = old.is_none() && !scope.is_dry_run();
            Ok(Written { is_new, reply: WithEffect { value: new.into(), effect } })
        };
        self.writer.change(scope, work).await
    }

    async fn with_places(
        &self,
        change: &mut Change<'_>,
        version_id: Uuid,
        result: CheckResult,
    ) -> Result<CheckResult> {
        let version = self.views.version(change.conn(), version_id).await?;
        let search = move || (result.possible_places(&version), result);
        let (places, mut result) = change.compute(search).await?;
        let digests = BTreeSet::from_iter(places.iter().flatten().map(|place| place.revision));
        let revisions = content::revisions(change.conn(), &Vec::from_iter(digests)).await?;
        result.place_findings(places, &revisions);
        Ok(result)
    }
}

fn require_sender(caller: &Principal, version: &VersionRow, old: Option<&CheckRow>) -> Result<()> {
    let is_uploader = match version.creator {
        Some(creator) => creator == caller.key(),
        None => version.created_by == caller.actor(),
    };
    if is_uploader {
        caller.require_to::<can::Curate>("check a version that it has uploaded itself")?;
    }
    if old.is_some_and(|old| old.first_sender != caller.key()) {
        caller.require_to::<can::Curate>("replace a check that another has sent")?;
    }
    Ok(())
}

fn summary_of(CheckRow { result, .. }: &CheckRow) -> CheckSummary<'_> {
    let (summary, url) = (result.summary.as_deref(), result.url.as_deref());
    CheckSummary { state: result.state(), summary, url, finding_count: result.finding_count }
}

fn read_check(body: impl Read) -> Result<CheckResult> {
    #[derive(Deserialize)]
    struct Form {
        runs: Option<IgnoredAny>,
        version: Option<IgnoredAny>,
    }

    let mut bytes = Vec::new();
    body.take(LARGEST_BODY.0 + 1).read_to_end(&mut bytes).map_err(Error::broken_body)?;
    if bytes.len() as u64 > LARGEST_BODY.0 {
        let detail = format!(
            "The log is over the limit of {LARGEST_BODY}. Have the scanner leave out its notes, or \
             send `passed` with a `url`."
        );
        return Err(Error::new(ErrorCode::BodyTooLarge, detail));
    }
    let json = Encoding::detect(&bytes).decode(&bytes);
    let Form { runs, version } = parse_json(json.as_bytes())?;
    if runs.or(version).is_none() {
        return checked_request(parse_json(json.as_bytes())?);
    }
    let log: SarifLog = parse_json(json.as_bytes())?;
    log.check().map_err(|advice| Error::invalid_field("version", advice))
}

fn checked_request(request: CheckRequest) -> Result<CheckResult> {
    let CheckRequest { passed, waived, summary, url } = request;
    let summary = remark("summary", summary.as_deref())?.map(str::to_owned);
    if waived && summary.is_none() {
        return Err(Error::invalid_field("summary", "Say why the check is waived."));
    }
    if waived == passed.is_some() {
        let advice = "Send either `passed`, or `waived` and a `summary`, or a SARIF log.";
        return Err(Error::invalid_field("passed", advice));
    }
    let url = url.as_deref().map(web_address).transpose()?;
    Ok(CheckResult { passed: passed == Some(true), waived, summary, url, ..CheckResult::default() })
}

/// It becomes a link in the console, so no other scheme will do.
fn web_address(text: &str) -> Result<String> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    url.map(String::from).filter(|url| url.len() <= LONGEST_URL).ok_or_else(|| {
        let advice = format!("Give an `http` or `https` URL of {LONGEST_URL} bytes at most.");
        Error::invalid_field("url", advice)
    })
}

impl From<CheckRow> for Check {
    fn from(CheckRow { name, result, sent_by, sent_at, .. }: CheckRow) -> Self {
        Self { name, result: result.0, by: sent_by, at: sent_at }
    }
}
