//! Lets heavy work give way to workers' requests.

/// Lowers this thread's priority for good, and that of any that it starts. Only on Linux is a
/// priority a thread's own, so elsewhere it does nothing.
pub fn yield_to_requests() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(5);
}
