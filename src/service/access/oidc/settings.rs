//! What the operator says of the issuer.

use std::path::PathBuf;

use super::rules::Rule;

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "OpenID Connect")]
pub struct IssuerSettings {
    /// Also accept tokens that this issuer has signed, written exactly as in their `iss`
    #[arg(long, env = "SKILLHOLD_OIDC_ISSUER", value_name = "URL", requires = "oidc_audience")]
    pub(super) oidc_issuer: Option<String>,
    /// The `aud` that they must have
    #[arg(long, env = "SKILLHOLD_OIDC_AUDIENCE", value_name = "TEXT", requires = "oidc_issuer")]
    pub(super) oidc_audience: Option<String>,
    /// Gives a role by a claim, as in `groups=platform:curator@default`. The first that fits wins.
    /// May be repeated, or joined by `;`
    #[arg(
        long,
        env = "SKILLHOLD_OIDC_RULE",
        value_name = "CLAIM=VALUE:ROLE@WORKSPACE",
        value_delimiter = ';',
        requires = "oidc_issuer"
    )]
    pub(super) oidc_rule: Vec<Rule>,
    /// Where no rule fits, the claim that names the role
    #[arg(
        long,
        env = "SKILLHOLD_OIDC_ROLE_CLAIM",
        value_name = "CLAIM", requires_all = ["oidc_issuer", "oidc_workspace_claim"])]
    pub(super) oidc_role_claim: Option<String>,
    /// And the claim that names the workspace
    #[arg(
        long,
        env = "SKILLHOLD_OIDC_WORKSPACE_CLAIM",
        value_name = "CLAIM",
        requires = "oidc_role_claim"
    )]
    pub(super) oidc_workspace_claim: Option<String>,
    /// Let people sign in to the console as this client. Its redirect URI is
    /// `<public URL>/console/login/callback`
    #[arg(long, env = "SKILLHOLD_OIDC_CLIENT_ID", value_name = "ID", requires = "oidc_issuer")]
    pub(super) oidc_client_id: Option<String>,
    /// A file that holds that client's secret, unless it is a public client
    #[arg(
        long,
        env = "SKILLHOLD_OIDC_CLIENT_SECRET_FILE",
        value_name = "FILE",
        requires = "oidc_client_id"
    )]
    pub(super) oidc_client_secret_file: Option<PathBuf>,
    /// Let people use `skillhold login` as this public client, by the device flow
    #[arg(long, env = "SKILLHOLD_OIDC_CLI_CLIENT_ID", value_name = "ID", requires = "oidc_issuer")]
    pub(super) oidc_cli_client_id: Option<String>,
    /// A further scope to ask for at sign-in. May be repeated, or joined by `,`
    #[arg(
        long,
        env = "SKILLHOLD_OIDC_SCOPE",
        value_name = "SCOPE",
        value_delimiter = ',',
        requires = "oidc_issuer"
    )]
    pub(super) oidc_scope: Vec<String>,
    /// The claim that names a caller in the record [default: with sign-in, `email` or else
    /// `preferred_username`; without it, `sub`]
    #[arg(long, env = "SKILLHOLD_OIDC_NAME_CLAIM", value_name = "CLAIM", requires = "oidc_issuer")]
    pub(super) oidc_name_claim: Option<String>,
    /// Whom to ask for a role, as in `#platform on Slack`. Shown to those who fit no rule
    #[arg(long, env = "SKILLHOLD_OIDC_CONTACT", value_name = "TEXT", requires = "oidc_issuer")]
    pub(super) oidc_contact: Option<String>,
}
