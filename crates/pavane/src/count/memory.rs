//! The bound on a count's tables, and how it is shared out.

use std::path::Path;

/// Less than this saves nothing beside the program itself, and would only make counts slow.
const LEAST: u64 = 1 << 20;

/// The default where the system does not say how much it has.
const FALLBACK: u64 = 1 << 31;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Memory(pub(super) usize);

impl Memory {
    /// By default, half of what the machine and the process's container have free.
    pub fn new(bytes: Option<u64>) -> Self {
        let bytes = bytes.unwrap_or_else(|| free_bytes().map_or(FALLBACK, |free| free / 2));
        Self(bytes.clamp(LEAST, isize::MAX as u64) as usize)
    }

    pub(super) fn for_cache(self) -> usize {
        self.0 / 4
    }

    /// For the matrices of a search's open nodes, and as much again for the small sweeps below them.
    pub(super) fn for_nodes(self) -> usize {
        self.0 / 16
    }

    /// For the main sweep, which also gets what the cache does not use yet.
    pub(super) fn for_sweep(self, in_cache: usize) -> usize {
        (self.0 / 8 * 7).saturating_sub(in_cache)
    }

    /// For what sampling and per-option counts keep beside the tables of a count.
    pub fn halved(self) -> Self {
        Self(self.0 / 2)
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
