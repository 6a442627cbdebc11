//! How much memory the process may take when the user names no amount.
//!
//! Containers, Slurm and systemd limit it by a control group, or cgroup. `sysinfo` reads only the
//! topmost group in the releases that our oldest Rust can build, so the groups are read here.

use std::fs;
use std::path::{Component, Path};

/// The free memory, or what the process's cgroups have left if that is less.
pub(super) fn free_memory() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    // A system that does not tell is taken to have 2 GiB.
    let free = Some(system.available_memory()).filter(|&free| free > 0).unwrap_or(2 << 30);
    free.min(cgroup_room(Path::new("/")).unwrap_or(u64::MAX))
}

/// What `ulimit -v` and `ulimit -d` leave, if Linux tells of either.
pub(super) fn free_address_space() -> Option<u64> {
    let read = |file| fs::read_to_string(file).ok();
    address_room(&read("/proc/self/limits")?, &read("/proc/self/status")?)
}

fn address_room(limits: &str, status: &str) -> Option<u64> {
    let room =
        |(limit, used)| Some(number(limits, limit)?.saturating_sub(number(status, used)? << 10));
    [("Max address space", "VmSize:"), ("Max data size", "VmData:")]
        .into_iter()
        .filter_map(room)
        .min()
}

/// The number that follows `key` at the start of a line.
fn number(text: &str, key: &str) -> Option<u64> {
    text.lines().find_map(|line| line.strip_prefix(key)?.split_whitespace().next()?.parse().ok())
}

/// The least that any of the process's cgroups or their ancestors has left, in the file system at
/// `root`.
fn cgroup_room(root: &Path) -> Option<u64> {
    let read = |file| Some(String::from_utf8_lossy(&fs::read(root.join(file)).ok()?).into_owned());
    let (groups, mounts) = (read("proc/self/cgroup")?, read("proc/self/mountinfo")?);
    mounts.lines().filter_map(Mount::parse).filter_map(|mount| mount.room(root, &groups)).min()
}

/// A hierarchy of cgroups that can limit memory, or a part of one, as a folder.
struct Mount {
    /// The group that the folder stands for. In a container it is often not the topmost.
    top: String,
    folder: String,
    /// Its name in `/proc/self/cgroup`, which is empty for version 2.
    controller: &'static str,
    /// The files of a group that hold limits.
    limits: &'static [&'static str],
    /// The file that tells what a group uses.
    usage: &'static str,
    /// The keys in `memory.stat` for cached files, which count as used but make way.
    caches: [&'static str; 2],
}

impl Mount {
    /// Reads a line of `mountinfo`, as `proc_pid_mountinfo(5)` defines it.
    fn parse(line: &str) -> Option<Self> {
        let (place, kind) = line.split_once(" - ")?;
        let (controller, limits, usage, caches): (_, &[_], _, _) =
            match Vec::from_iter(kind.split(' '))[..] {
                // Above `memory.high` a process lives on, but crawls.
                ["cgroup2", ..] => (
                    "",
                    &["memory.max", "memory.high"],
                    "memory.current",
                    ["active_file", "inactive_file"],
                ),
                ["cgroup", _, options] if lists(options, "memory") => {
                    let caches = ["total_active_file", "total_inactive_file"];
                    ("memory", &["memory.limit_in_bytes"], "memory.usage_in_bytes", caches)
                }
                _ => return None,
            };
        let unescaped = |path: &str| path.replace(r"\040", " ").replace(r"\134", r"\");
        let mut paths = place.split(' ').skip(3).map(unescaped);
        Some(Self { top: paths.next()?, folder: paths.next()?, controller, limits, usage, caches })
    }

    /// `groups` has a line `number:controllers:group` for each hierarchy.
    fn room(&self, root: &Path, groups: &str) -> Option<u64> {
        let mut groups = groups.lines().filter_map(|line| line.split_once(':')?.1.split_once(':'));
        let (_, group) = groups.find(|(controllers, _)| lists(controllers, self.controller))?;
        let below = Path::new(group).strip_prefix(&self.top).ok()?;
        if below.components().any(|step| step == Component::ParentDir) {
            return None;
        }
        let folder = root.join(self.folder.trim_start_matches('/'));
        below.ancestors().filter_map(|own| self.room_in(&folder.join(own))).min()
    }

    fn room_in(&self, group: &Path) -> Option<u64> {
        let read = |file: &str| fs::read_to_string(group.join(file)).unwrap_or_default();
        // No limit is the word `max`, or a huge number.
        let limit = self.limits.iter().filter_map(|file| number(&read(file), "")).min()?;
        let (used, stat) = (number(&read(self.usage), "").unwrap_or(0), read("memory.stat"));
        let cached = self.caches.iter().filter_map(|key| number(&stat, key)).sum();
        Some(limit.saturating_sub(used.saturating_sub(cached)))
    }
}

fn lists(words: &str, word: &str) -> bool {
    words.split(',').any(|own| own == word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ulimit_leaves_what_the_process_has_not_taken() {
        let status = "VmPeak:\t 9 kB\nVmSize:\t 4 kB\nVmData:\t 1 kB\n";
        for (data, space, room) in [
            ("unlimited", "unlimited", None),
            ("unlimited", "5000", Some(904)),
            ("1500", "5000", Some(476)),
        ] {
            let limits =
                format!("Max data size  {data}  7  bytes\nMax address space  {space}  7  bytes");
            assert_eq!(address_room(&limits, status), room);
        }
    }

    #[test]
    fn the_least_room_in_the_own_group_and_its_ancestors_holds() {
        const TWO: &str = "30 20 0:26 / /c rw shared:4 - cgroup2 cgroup2 rw";
        const BOTH: &str = "29 20 0:25 / /cpu rw - cgroup cgroup rw,cpu\n\
            31 20 0:27 / /one rw - cgroup cgroup rw,blkio,memory\n\
            30 20 0:26 / /c rw - cgroup2 cgroup2 rw";
        const DOCKER: &str = r"31 20 0:27 /docker/x /in\040box ro - cgroup cgroup rw,memory";
        let root = tempfile::tempdir().unwrap();
        let write = |file: &str, text: &str| {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, format!("{text}\n")).unwrap();
        };
        assert_eq!(cgroup_room(root.path()), None);
        for (file, limit) in [
            ("c/job/memory.max", "500"),
            ("c/job/step/memory.max", "max"),
            ("c/job/small/memory.max", "200"),
            ("c/job/a:b/memory.high", "300"),
            ("c/free/memory.max", "max"),
            ("c/busy/memory.max", "900"),
            ("c/busy/memory.current", "800"),
            ("c/busy/memory.stat", "anon 500\ninactive_file 200\nactive_file 100"),
            ("one/busy/memory.limit_in_bytes", "900"),
            ("one/busy/memory.usage_in_bytes", "800"),
            ("one/busy/memory.stat", "inactive_file 1\ntotal_inactive_file 50"),
            ("cpu/slurm/memory.limit_in_bytes", "1"),
            ("one/memory.limit_in_bytes", "9223372036854771712"),
            ("one/slurm/memory.limit_in_bytes", "700"),
            ("one/slurm/task/memory.limit_in_bytes", "900"),
            ("in box/memory.limit_in_bytes", "800"),
        ] {
            write(file, limit);
        }
        for (mounts, groups, limit) in [
            (TWO, "0::/job/step", Some(500)),
            (TWO, "0::/job/small", Some(200)),
            (TWO, "0::/job/a:b", Some(300)),
            (TWO, "0::/free", None),
            (TWO, "0::/busy/step", Some(400)),
            (BOTH, "4:memory:/busy", Some(150)),
            (TWO, "0::/../c/job", None),
            (BOTH, "5:cpu:/slurm\n4:blkio,memory:/slurm/task\n0::/free", Some(700)),
            (BOTH, "4:blkio,memory:/\n1:name=systemd:/free\n0::/job", Some(500)),
            (DOCKER, "4:memory:/docker/x", Some(800)),
            (DOCKER, "4:memory:/docker/other", None),
            ("nonsense - cgroup2", "nonsense", None),
        ] {
            write("proc/self/mountinfo", mounts);
            write("proc/self/cgroup", groups);
            assert_eq!(cgroup_room(root.path()), limit, "{groups}");
        }
    }
}
