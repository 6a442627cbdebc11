//! How much memory the process may take when the user names no amount.
//!
//! Containers, Slurm and systemd limit it by a control group, or cgroup. `sysinfo` reads only the
//! topmost group in the releases that our oldest Rust can build, so the groups are read here.

use std::fs;
use std::path::{Component, Path};

/// Half of the free memory, or of what the process's cgroup allows if that is less.
pub(crate) fn memory_budget() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    // A system that does not tell is taken to have 2 GiB.
    let free = Some(system.available_memory()).filter(|&free| free > 0).unwrap_or(2 << 30);
    let limit = cfg!(target_os = "linux").then(|| cgroup_limit(Path::new("/"))).flatten();
    free.min(limit.unwrap_or(u64::MAX)) / 2
}

/// The least limit of the process's cgroups and their ancestors, in the file system at `root`.
fn cgroup_limit(root: &Path) -> Option<u64> {
    let read = |file| Some(String::from_utf8_lossy(&fs::read(root.join(file)).ok()?).into_owned());
    let (groups, mounts) = (read("proc/self/cgroup")?, read("proc/self/mountinfo")?);
    mounts.lines().filter_map(Mount::parse).filter_map(|mount| mount.limit(root, &groups)).min()
}

/// A hierarchy of cgroups that can limit memory, or a part of one, as a folder.
struct Mount {
    /// The group that the folder stands for. In a container it is often not the topmost.
    top: String,
    folder: String,
    /// Its name in `/proc/self/cgroup`, which is empty for version 2.
    controller: &'static str,
    /// The files of a group that hold limits.
    files: &'static [&'static str],
}

impl Mount {
    /// Reads a line of `mountinfo`, as `proc_pid_mountinfo(5)` defines it.
    fn parse(line: &str) -> Option<Self> {
        let (place, kind) = line.split_once(" - ")?;
        let (controller, files): (_, &[_]) = match Vec::from_iter(kind.split(' '))[..] {
            // Above `memory.high` a process lives on, but crawls.
            ["cgroup2", ..] => ("", &["memory.max", "memory.high"]),
            ["cgroup", _, options] if lists(options, "memory") => {
                ("memory", &["memory.limit_in_bytes"])
            }
            _ => return None,
        };
        let unescaped = |path: &str| path.replace(r"\040", " ").replace(r"\134", r"\");
        let mut paths = place.split(' ').skip(3).map(unescaped);
        Some(Self { top: paths.next()?, folder: paths.next()?, controller, files })
    }

    /// `groups` has a line `number:controllers:group` for each hierarchy.
    fn limit(&self, root: &Path, groups: &str) -> Option<u64> {
        let mut groups = groups.lines().filter_map(|line| line.split_once(':')?.1.split_once(':'));
        let (_, group) = groups.find(|(controllers, _)| lists(controllers, self.controller))?;
        let below = Path::new(group).strip_prefix(&self.top).ok()?;
        if below.components().any(|step| step == Component::ParentDir) {
            return None;
        }
        let folder = root.join(self.folder.trim_start_matches('/'));
        let files = below.ancestors().flat_map(|own| self.files.iter().map(|file| own.join(file)));
        // No limit is the word `max`, or a huge number.
        files.filter_map(|own| fs::read_to_string(folder.join(own)).ok()?.trim().parse().ok()).min()
    }
}

fn lists(words: &str, word: &str) -> bool {
    words.split(',').any(|own| own == word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_limit_of_the_own_group_and_its_ancestors_holds() {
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
        assert_eq!(cgroup_limit(root.path()), None);
        for (file, limit) in [
            ("c/job/memory.max", "500"),
            ("c/job/step/memory.max", "max"),
            ("c/job/small/memory.max", "200"),
            ("c/job/a:b/memory.high", "300"),
            ("c/free/memory.max", "max"),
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
            (TWO, "0::/../c/job", None),
            (BOTH, "5:cpu:/slurm\n4:blkio,memory:/slurm/task\n0::/free", Some(700)),
            (BOTH, "4:blkio,memory:/\n1:name=systemd:/free\n0::/job", Some(500)),
            (DOCKER, "4:memory:/docker/x", Some(800)),
            (DOCKER, "4:memory:/docker/other", None),
            ("nonsense - cgroup2", "nonsense", None),
        ] {
            write("proc/self/mountinfo", mounts);
            write("proc/self/cgroup", groups);
            assert_eq!(cgroup_limit(root.path()), limit, "{groups}");
        }
    }
}
