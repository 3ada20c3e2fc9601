//! Keeps the build from ever connecting to a user's `DATABASE_URL`.

fn main() {
    println!("cargo::rerun-if-changed=migrations");
    println!("cargo::rerun-if-env-changed=SKILLHOLD_PREPARE_QUERIES");
    // Only scripts/prepare-queries checks the SQL against a live database, which it makes itself.
    let offline = std::env::var_os("SKILLHOLD_PREPARE_QUERIES").is_none();
    println!("cargo::rustc-env=SQLX_OFFLINE={offline}");
}
