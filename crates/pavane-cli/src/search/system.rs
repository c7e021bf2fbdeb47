//! What has to be asked of the operating system, and that the standard library cannot ask.

/// Whether the process was started with a signal ignored, as a script's background jobs are.
#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe call reads a signal's disposition")]
pub fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
pub fn is_ignored(_signal: i32) -> bool {
    false
}

/// How many bytes of standard output its reader has yet to take, if that can be known.
pub fn unread_output() -> Option<u64> {
    #[cfg(target_os = "linux")]
    return rustix::io::ioctl_fionread(std::io::stdout()).ok();
    #[cfg(not(target_os = "linux"))]
    None
}

/// Lets standard output hold 1 MiB, the most that any user may ask for, if it is a pipe and the
/// system allows that. Says whether it does.
pub fn enlarge_output_pipe() -> bool {
    #[cfg(target_os = "linux")]
    return rustix::pipe::fcntl_setpipe_size(std::io::stdout(), 1 << 20).is_ok();
    #[cfg(not(target_os = "linux"))]
    false
}
