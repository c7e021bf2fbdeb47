//! The bound on a question's memory, and the account of what its methods hold.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::Control;

/// Less than this saves nothing beside the program itself, and would only make counts slow.
const LEAST: u64 = 1 << 20;

/// The default where the system does not say how much it has.
const FALLBACK: u64 = 1 << 31;

#[derive(Debug)]
pub(crate) struct Memory {
    bound: Option<u64>,
    /// Asking the system takes longer than many questions do, so it waits until it is needed.
    limit: OnceLock<usize>,
    reserved: AtomicUsize,
}

impl Memory {
    pub(super) fn new(bound: Option<u64>, threads: usize, _size: usize) -> (Self, usize) {
        (
            Self {
                bound,
                limit: OnceLock::new(),
                reserved: 0.into(),
            },
            threads.max(1),
        )
    }

    #[cfg(test)]
    pub(super) fn exactly(bytes: usize) -> Self {
        Self {
            bound: Some(bytes as u64),
            limit: bytes.into(),
            reserved: 0.into(),
        }
    }

    pub fn bound(&self) -> Option<u64> {
        self.bound
    }

    /// By default, half of what the machine and the process's container have free.
    pub fn limit(&self) -> usize {
        *self.limit.get_or_init(|| {
            let bytes = self
                .bound
                .unwrap_or_else(|| free_bytes().map_or(FALLBACK, |free| free / 2));
            bytes.clamp(LEAST, isize::MAX as u64) as usize
        })
    }

    /// What no reservation holds.
    pub fn free(&self) -> usize {
        self.limit().saturating_sub(self.reserved.load(Relaxed))
    }
}

/// The bytes that some tables hold. They are free again when this is dropped.
#[derive(Debug)]
pub(crate) struct Reservation {
    memory: Arc<Memory>,
    bytes: AtomicUsize,
}

impl Reservation {
    pub fn new(control: &Control) -> Self {
        Self {
            memory: Arc::clone(&control.memory),
            bytes: 0.into(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.bytes.load(Relaxed)
    }

    pub fn grow(&self, bytes: usize) {
        self.bytes.fetch_add(bytes, Relaxed);
        self.memory.reserved.fetch_add(bytes, Relaxed);
    }

    pub fn shrink(&self, bytes: usize) {
        self.bytes.fetch_sub(bytes, Relaxed);
        self.memory.reserved.fetch_sub(bytes, Relaxed);
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.shrink(self.bytes());
    }
}

fn free_bytes() -> Option<u64> {
    let read = |path: &Path| std::fs::read_to_string(path).ok();
    let machine = number_after(&read("/proc/meminfo".as_ref())?, "MemAvailable:")? << 10;
    let address_space = read("/proc/self/limits".as_ref())
        .and_then(|limits| number_after(&limits, "Max address space"));
    let groups = read("/proc/self/cgroup".as_ref()).unwrap_or_default();
    let limits = groups
        .lines()
        .filter_map(limit_file)
        .flat_map(|(root, group, file)| {
            let ancestors = Path::new(group.trim_start_matches('/')).ancestors();
            ancestors.filter_map(move |group| read(&Path::new(root).join(group).join(file)))
        });
    let limits = limits.filter_map(|text| text.trim().parse().ok());
    limits.chain(address_space).chain([machine]).min()
}

/// Where the memory limit of a line of `/proc/self/cgroup` is: a root, a group and a file name.
fn limit_file(line: &str) -> Option<(&'static str, &str, &'static str)> {
    match line.split_once(':')?.1.split_once(':')? {
        ("", group) => Some(("/sys/fs/cgroup", group, "memory.max")),
        ("memory", group) => Some(("/sys/fs/cgroup/memory", group, "memory.limit_in_bytes")),
        _ => None,
    }
}

fn number_after(text: &str, label: &str) -> Option<u64> {
    text.split_once(label)?
        .1
        .split_whitespace()
        .next()?
        .parse()
        .ok()
}
