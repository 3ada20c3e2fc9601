//! Tells a secret by the name of its file.

const FOLDERS: [&str; 8] =
    [".aws", ".docker", ".gnupg", ".kube", ".secrets", ".ssh", "credentials", "secrets"];
const FILES: [&str; 13] = [
    ".dev.vars",
    ".envrc",
    ".git-credentials",
    ".htpasswd",
    ".mcp.json",
    ".npmrc",
    ".pgpass",
    ".pypirc",
    "_netrc",
    "auth.json",
    "kubeconfig",
    "settings.local.json",
    "token.json",
];
const BEGINNINGS: [&str; 7] =
    [".env-", ".env_", "id_dsa", "id_ecdsa", "id_ed25519", "id_rsa", "kubeconfig."];
const ENDINGS: [&str; 7] = ["env", "jks", "keystore", "pem", "ppk", "tfstate", "tfvars"];
/// These count in the name of a file of data. A document or a script is only about them.
const WORDS: [&str; 6] = ["apikey", "credential", "passwd", "password", "secret", "serviceaccount"];
const DATA_ENDINGS: [&str; 11] =
    ["bak", "cfg", "conf", "csv", "ini", "json", "properties", "toml", "txt", "yaml", "yml"];

/// Whether a file of this lowercase name is worth a risk finding.
pub fn looks_secret(name: &str) -> bool {
    let is_template =
        [".example", ".sample", ".template"].iter().any(|ending| name.ends_with(ending));
    let is_key = [".key", ".p12", ".pfx"].iter().any(|ending| name.ends_with(ending));
    is_key
        || (name.starts_with(".env.") && !is_template)
        || matches!(
            name,
            ".env" | ".netrc" | "id_rsa" | "id_ecdsa" | "id_ed25519" | "credentials.json"
        )
}

/// Whether a file or a folder of this name is never to be copied into a skill. It errs further on
/// the safe side than a risk finding does, since an author can still put the file there.
pub fn is_private(name: &str) -> bool {
    let name = name.to_lowercase();
    let (stem, ending) = name.rsplit_once('.').unwrap_or((&name, ""));
    let has_word = || WORDS.iter().any(|word| stem.replace(['-', '_'], "").contains(word));
    looks_secret(&name)
        || FOLDERS.iter().chain(&FILES).any(|known| *known == name)
        || BEGINNINGS.iter().any(|beginning| name.starts_with(beginning))
        || ENDINGS.contains(&ending)
        || (DATA_ENDINGS.contains(&ending) && has_word())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_secret_is_told_from_a_text_about_secrets() {
        let secrets = ".env.local .ENV-prod .credentials.json secrets.prod.yaml \
                       client_secret_1.json service-account.json id_rsa.bak \
                       api_key.txt server.pem .ssh";
        let others = ".env.example secrets.md secret_scanner.py secrets-management tokens.json";
        assert_eq!(secrets.split(' ').find(|name| !super::is_private(name)), None);
        assert_eq!(others.split(' ').find(|name| super::is_private(name)), None);
    }
}
