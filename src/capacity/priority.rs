//! Lets heavy work give way to workers' requests.

/// Lowers this thread's priority for good, and that of any that it starts. Only on Linux is a
/// priority a thread's own, so elsewhere it does nothing.
pub fn yield_to_requests() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(5);
}

/// Does work that uses rayon, at that lower priority. Its threads end with it, and so give back the
/// memory that the allocator keeps for each.
pub fn beside_requests<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    match rayon::ThreadPoolBuilder::new().start_handler(|_| yield_to_requests()).build() {
        Ok(threads) => threads.install(work),
        Err(_) => work(),
    }
}
