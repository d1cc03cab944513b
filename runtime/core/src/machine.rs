//! The memory and the processors that this process may use, within the limits of its control groups.

use std::ffi::CString;
use std::sync::OnceLock;

const GROUPS: &[u8] = b"/sys/fs/cgroup";

pub fn physical_memory() -> usize {
    // SAFETY: it only asks.
    unsafe { (libc::sysconf(libc::_SC_PHYS_PAGES) * libc::sysconf(libc::_SC_PAGESIZE)) as usize }
}

pub fn memory() -> usize {
    static MEMORY: OnceLock<usize> = OnceLock::new();
    *MEMORY.get_or_init(|| {
        let limit = |group: &[u8]| {
            let text = read(&[group, b"/memory.max"]).or_else(|| read(&[group, b"/memory.limit_in_bytes"]))?;
            numbers(&text).next()?
        };
        tightest(b"memory", &limit).min(physical_memory())
    })
}

pub fn processors() -> usize {
    static PROCESSORS: OnceLock<usize> = OnceLock::new();
    *PROCESSORS.get_or_init(|| {
        let limit = |group: &[u8]| {
            let separate =
                || Some([read(&[group, b"/cpu.cfs_quota_us"])?, read(&[group, b"/cpu.cfs_period_us"])?].concat());
            share_of_processors(&read(&[group, b"/cpu.max"]).or_else(separate)?)
        };
        tightest(b"cpu", &limit).min(allowed_processors()).max(1)
    })
}

fn allowed_processors() -> usize {
    let mut mask = [0u64; 128];
    // SAFETY: the size is that of the mask.
    unsafe { libc::sched_getaffinity(0, size_of_val(&mask), mask.as_mut_ptr().cast()) };
    mask.iter().map(|word| word.count_ones() as usize).sum()
}

/// From a quota and its period.
fn share_of_processors(text: &[u8]) -> Option<usize> {
    let mut numbers = numbers(text);
    Some(numbers.next()??.div_ceil(numbers.next()??.max(1)))
}

/// The least limit of this process's group and of those above it.
fn tightest(controller: &[u8], limit: &dyn Fn(&[u8]) -> Option<usize>) -> usize {
    let membership = read(&[b"/proc/self/cgroup"]).unwrap_or_default();
    let groups = folders(&membership, controller);
    groups.iter().filter_map(|group| limit(group)).min().unwrap_or(usize::MAX)
}

/// In a container the first few may not exist, since its own group is mounted as the root.
fn folders(membership: &[u8], controller: &[u8]) -> Vec<Vec<u8>> {
    let mut folders = Vec::new();
    for line in membership.split(|byte| *byte == b'\n') {
        let mut parts = line.splitn(3, |byte| *byte == b':').skip(1);
        let (Some(controllers), Some(path)) = (parts.next(), parts.next()) else { continue };
        if controllers.is_empty() || controllers.split(|byte| *byte == b',').any(|name| name == controller) {
            let mount: &[u8] = if controllers.is_empty() { b"" } else { b"/" };
            let ends = (0..=path.len()).rev().filter(|end| path.get(*end).map_or(*end > 1, |byte| *byte == b'/'));
            folders.extend(ends.map(|end| [GROUPS, mount, controllers, &path[..end]].concat()));
        }
    }
    folders
}

/// A word that is no number, such as `max` or `-1`, means that there is no limit.
fn numbers(text: &[u8]) -> impl Iterator<Item = Option<usize>> {
    text.split(u8::is_ascii_whitespace).map(|word| str::from_utf8(word).ok()?.parse().ok())
}

/// The first page of a file.
fn read(path: &[&[u8]]) -> Option<Vec<u8>> {
    let (path, mut text) = (CString::new(path.concat()).ok()?, vec![0; 4096]);
    // SAFETY: the path ends with a NUL, the length is that of the buffer, and the descriptor is this function's own.
    let length = unsafe {
        let file = Some(libc::open(path.as_ptr(), libc::O_RDONLY | libc::O_CLOEXEC)).filter(|file| *file >= 0)?;
        let length = libc::read(file, text.as_mut_ptr().cast(), text.len());
        libc::close(file);
        length
    };
    text.truncate(length.try_into().ok()?);
    Some(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folders_of(membership: &str, controller: &str) -> Vec<String> {
        folders(membership.as_bytes(), controller.as_bytes()).into_iter().flat_map(String::from_utf8).collect()
    }

    #[test]
    fn a_group_is_limited_by_its_ancestors() {
        assert_eq!(folders_of("0::/a/b\n", "cpu"), ["/sys/fs/cgroup/a/b", "/sys/fs/cgroup/a", "/sys/fs/cgroup"]);
        assert_eq!(folders_of("0::/\n", "memory"), ["/sys/fs/cgroup"]);
        assert_eq!(
            folders_of("5:cpuset:/x\n4:cpu,cpuacct:/y\n", "cpu"),
            ["/sys/fs/cgroup/cpu,cpuacct/y", "/sys/fs/cgroup/cpu,cpuacct"]
        );
    }

    #[test]
    fn a_part_of_a_processor_counts_as_one() {
        let shares =
            ["150000 100000\n", "max 100000\n", "-1\n100000\n"].map(|text| share_of_processors(text.as_bytes()));
        assert_eq!(shares, [Some(2), None, None]);
    }
}
