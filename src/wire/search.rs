//! What is asked of search. Its replies are the rules' own types.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::domain::search::Mode;

#[derive(Debug, Default, Serialize, Deserialize, IntoParams)]
#[serde(rename_all = "camelCase")]
#[into_params(parameter_in = Query)]
pub struct SearchOptions {
    /// Keywords, in 1,000 characters at most. No character is syntax, and the text is never
    /// stored. If the server has an embeddings endpoint, it is sent there.
    #[param(example = "failing test")]
    pub q: String,
    /// The default is 12.
    #[param(minimum = 1, maximum = 40)]
    pub limit: Option<usize>,
    /// Search this pack alone. In a library, that reaches its skills that other packs hide.
    pub pack: Option<String>,
    /// Leave the descriptions out.
    #[serde(default)]
    pub names_only: bool,
    /// Add `score` and `why` to each hit.
    #[serde(default)]
    pub explain: bool,
    /// `ranked`, the default, ranks over all fields. `strict` gives full matches, or failing that
    /// those that lack one keyword.
    #[param(inline)]
    pub mode: Option<Mode>,
    /// Signals to switch on, or with `-` off, as in `links,-meaning`.
    pub signals: Option<String>,
}

#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RecommendationRequest {
    /// What is to be done, in prose. It is never stored. If the server has an embeddings endpoint,
    /// its start is sent there.
    pub task: String,
    /// The default is 5.
    #[schema(minimum = 1, maximum = 40)]
    pub limit: Option<usize>,
    /// From 0, the default, to 1: how much to prefer skills unlike those already chosen.
    #[schema(minimum = 0, maximum = 1)]
    pub diversity: Option<f32>,
    /// Signals to switch on, or with `-` off, as in `links,-meaning`.
    pub signals: Option<String>,
}
