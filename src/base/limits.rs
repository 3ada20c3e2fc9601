//! The bounds on input. Each is a setting, and each refusal names its flag.

use std::fmt;
use std::str::FromStr;

const KIB: u64 = 1 << 10;
const MIB: u64 = 1 << 20;
const GIB: u64 = 1 << 30;
const UNITS: [(&str, u64); 3] = [("GiB", GIB), ("MiB", MIB), ("KiB", KIB)];

const DEFAULT: Limits = Limits {
    max_skill_md: ByteSize(MIB),
    max_frontmatter: ByteSize(64 * KIB),
    max_skill: ByteSize(32 * MIB),
    max_custom_skill: ByteSize(10 * MIB),
    max_skill_files: 2_000,
    max_upload: ByteSize(256 * MIB),
    max_unpacked: ByteSize(GIB),
    max_entries: 200_000,
    max_depth: 32,
    max_json: ByteSize(4 * MIB),
    max_log: ByteSize(256 * MIB),
    max_snapshot_skills: 10_000,
    max_preflight_skills: 100_000,
    max_nesting: 16,
};

#[derive(Clone, Copy, Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Size of one SKILL.md
    #[arg(
        long,
        env = "SKILLHOLD_MAX_SKILL_MD",
        value_name = "SIZE",
        default_value_t = DEFAULT.max_skill_md
    )]
    pub max_skill_md: ByteSize,
    /// Size of its frontmatter
    #[arg(
        long,
        env = "SKILLHOLD_MAX_FRONTMATTER",
        value_name = "SIZE",
        default_value_t = DEFAULT.max_frontmatter
    )]
    pub max_frontmatter: ByteSize,
    /// Size of one skill in a pack
    #[arg(
        long,
        env = "SKILLHOLD_MAX_SKILL",
        value_name = "SIZE",
        default_value_t = DEFAULT.max_skill
    )]
    pub max_skill: ByteSize,
    /// Size of a custom skill
    #[arg(
        long,
        env = "SKILLHOLD_MAX_CUSTOM_SKILL",
        value_name = "SIZE",
        default_value_t = DEFAULT.max_custom_skill
    )]
    pub max_custom_skill: ByteSize,
    /// Files in one skill
    #[arg(
        long,
        env = "SKILLHOLD_MAX_SKILL_FILES",
        value_name = "N",
        default_value_t = DEFAULT.max_skill_files
    )]
    pub max_skill_files: usize,
    /// Size of an upload as sent
    #[arg(
        long,
        env = "SKILLHOLD_MAX_UPLOAD",
        value_name = "SIZE",
        default_value_t = DEFAULT.max_upload
    )]
    pub max_upload: ByteSize,
    /// Size of an upload once unpacked
    #[arg(
        long,
        env = "SKILLHOLD_MAX_UNPACKED",
        value_name = "SIZE",
        default_value_t = DEFAULT.max_unpacked
    )]
    pub max_unpacked: ByteSize,
    /// Entries in an upload; a file counts once for each skill that holds it
    #[arg(
        long,
        env = "SKILLHOLD_MAX_ENTRIES",
        value_name = "N",
        default_value_t = DEFAULT.max_entries
    )]
    pub max_entries: usize,
    /// Depth of folders in an upload
    #[arg(long, env = "SKILLHOLD_MAX_DEPTH", value_name = "N", default_value_t = DEFAULT.max_depth)]
    pub max_depth: usize,
    /// Size of a JSON request
    #[arg(
        long,
        env = "SKILLHOLD_MAX_JSON",
        value_name = "SIZE",
        default_value_t = DEFAULT.max_json
    )]
    pub max_json: ByteSize,
    /// Size of a harness's log once unpacked, in one request
    #[arg(long, env = "SKILLHOLD_MAX_LOG", value_name = "SIZE", default_value_t = DEFAULT.max_log)]
    pub max_log: ByteSize,
    /// Skills in one snapshot
    #[arg(
        long,
        env = "SKILLHOLD_MAX_SNAPSHOT_SKILLS",
        value_name = "N",
        default_value_t = DEFAULT.max_snapshot_skills
    )]
    pub max_snapshot_skills: usize,
    /// Skills in one preflight, over all its assignments
    #[arg(
        long,
        env = "SKILLHOLD_MAX_PREFLIGHT_SKILLS",
        value_name = "N",
        default_value_t = DEFAULT.max_preflight_skills
    )]
    pub max_preflight_skills: usize,
    /// Nesting of bundles, and of agents (256 at most)
    #[arg(
        long,
        env = "SKILLHOLD_MAX_NESTING",
        value_name = "N",
        default_value_t = DEFAULT.max_nesting,
        value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(1..=256)
    )]
    pub max_nesting: usize,
}

impl Default for Limits {
    fn default() -> Self {
        DEFAULT
    }
}

/// A number of bytes, written as `1048576` or `1MiB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ByteSize(pub u64);

impl FromStr for ByteSize {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (digits, unit) = UNITS
            .iter()
            .find_map(|(suffix, unit)| Some((text.strip_suffix(suffix)?, *unit)))
            .unwrap_or((text.trim_end_matches("bytes"), 1));
        let bytes = digits.trim().parse::<u64>().ok().and_then(|count| count.checked_mul(unit));
        bytes.map(Self).ok_or("give a number of bytes, or a whole number of KiB, MiB or GiB")
    }
}

impl fmt::Display for ByteSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match UNITS.iter().find(|(_, unit)| self.0 > 0 && self.0.is_multiple_of(*unit)) {
            Some((suffix, unit)) => write!(f, "{} {suffix}", self.0 / unit),
            None => write!(f, "{} bytes", self.0),
        }
    }
}
