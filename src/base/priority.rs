//! Lets heavy work give way to workers' requests.

/// Lowers this thread's priority for good, and that of any that it starts. Only on Linux is a
/// priority a thread's own, so elsewhere it does nothing.
pub fn yield_to_requests() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(5);
}

/// Whether a temporary file that has grown from one length to another should be synced now.
///
/// Left alone, the kernel writes a large one out all at once. A database on the same disk then
/// commits nothing for some tenths of a second.
pub fn is_due_for_disk(before: u64, after: u64) -> bool {
    const HARMLESS: u64 = 32 << 20;
    const STEP: u64 = 2 << 20;
    after > HARMLESS && before / STEP != after / STEP
}
