//! The memory that Linux could give without swapping. It would promise more than that, and then
//! kill the process for using it.

use std::path::{Path, PathBuf};

use procfs_core::process::MountInfos;
use procfs_core::{FromRead, ProcessCGroups};

/// What a cgroup must keep for the stacks, the histories and the page tables.
const MARGIN_BYTES: usize = 32 << 20;
const MARGIN_ONE_PART_IN: usize = 256;

/// The bytes available once `freed` are given back, if the system says.
pub(super) fn available_bytes(freed: usize) -> Option<usize> {
    available_by(Path::new("/proc"), freed)
}

/// The least that the machine, the process's cgroup or any ancestor of that has left.
fn available_by(proc: &Path, freed: usize) -> Option<usize> {
    let in_machine = field(&read(proc, "meminfo"), "MemAvailable:")
        .map(|kilobytes| kilobytes.saturating_mul(1024).saturating_add(freed));
    let groups = memory_cgroups(proc).unwrap_or_default();
    groups.iter().filter_map(|group| left_in_cgroup(group, freed)).chain(in_machine).min()
}

/// The folders of the process's memory cgroup and of its ancestors, in cgroup v1 or v2.
fn memory_cgroups(proc: &Path) -> Option<Vec<PathBuf>> {
    let groups = ProcessCGroups::from_file(proc.join("self/cgroup")).ok()?;
    let mut folders = Vec::new();
    for mount in MountInfos::from_file(proc.join("self/mountinfo")).ok()? {
        let own = groups.0.iter().find(|group| match mount.fs_type.as_str() {
            "cgroup2" => group.controllers.is_empty(),
            "cgroup" => {
                mount.super_options.contains_key("memory")
                    && group.controllers.iter().any(|name| name == "memory")
            }
            _ => false,
        });
        if let Some(Ok(own)) = own.map(|group| Path::new(&group.pathname).strip_prefix(&mount.root))
        {
            folders.extend(own.ancestors().map(|group| mount.mount_point.join(group)));
        }
    }
    Some(folders)
}

/// `None` for a group without a limit. Of each pair of names, the first is v2's and the second v1's.
fn left_in_cgroup(group: &Path, freed: usize) -> Option<usize> {
    let number =
        |names: [&str; 2]| names.iter().find_map(|name| read(group, name).trim().parse().ok());
    let limit: usize = number(["memory.max", "memory.limit_in_bytes"])?;
    let used = number(["memory.current", "memory.usage_in_bytes"]).unwrap_or(0);
    // The page cache, tablebases included, counts as used but gives way.
    let statistics = read(group, "memory.stat");
    let cached = ["active_file", "inactive_file"].map(|name| {
        field(&statistics, &format!("total_{name}")).or(field(&statistics, name)).unwrap_or(0)
    });
    let kept = cached.into_iter().chain([freed]).fold(used, usize::saturating_sub);
    Some(limit.saturating_sub(kept).saturating_sub(MARGIN_BYTES + limit / MARGIN_ONE_PART_IN))
}

fn read(folder: &Path, name: &str) -> String {
    std::fs::read_to_string(folder.join(name)).unwrap_or_default()
}

/// The number that follows a name.
fn field(report: &str, name: &str) -> Option<usize> {
    report.split_whitespace().skip_while(|&word| word != name).nth(1)?.parse().ok()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    const MB: usize = 1 << 20;
    const V2: &str = "/ @/groups rw - cgroup2 cgroup2 rw";

    /// The megabytes available on a mock machine with 8,000 free, once 100 are given back.
    fn megabytes(cgroup: &str, mount: &str, files: &[(&str, String)]) -> usize {
        let root = tempfile::tempdir().unwrap();
        let mount = mount.replace('@', root.path().to_str().unwrap());
        let proc = [
            ("meminfo", format!("MemTotal: 9999999 kB\nMemAvailable: {} kB\n", 8000 << 10)),
            ("self/cgroup", cgroup.to_owned()),
            ("self/mountinfo", format!("40 36 0:36 {mount}\n")),
        ];
        for (name, text) in proc.iter().chain(files) {
            let path = root.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        available_by(root.path(), 100 * MB).unwrap() / MB
    }

    fn bytes(megabytes: usize) -> String {
        format!("{}\n", megabytes * MB)
    }

    #[test]
    fn without_a_limit_the_machine_decides_and_without_a_report_nothing_does() {
        assert_eq!(megabytes("0::/\n", V2, &[("groups/memory.max", "max\n".into())]), 8100);
        assert_eq!(available_by(tempfile::tempdir().unwrap().path(), 0), None);
    }

    #[test]
    fn the_tightest_of_nested_v2_groups_decides_and_its_page_cache_gives_way() {
        let files = [
            ("groups/outer/memory.max", bytes(1024)),
            ("groups/outer/memory.current", bytes(600)),
            ("groups/outer/memory.stat", format!("inactive_file {0}active_file {0}", bytes(100))),
            ("groups/outer/inner/memory.max", bytes(2048)),
            ("groups/other/memory.max", bytes(256)),
        ];
        assert_eq!(megabytes("0::/outer/inner/leaf\n", V2, &files), 688);
        assert_eq!(megabytes("0::/other\n", V2, &files), 223);
    }

    #[test]
    fn a_v1_group_is_found_on_the_host_and_inside_a_container() {
        let cgroup = "5:cpu:/elsewhere\n4:memory:/docker/one\n0::/\n";
        let files = [
            ("groups/docker/one/memory.limit_in_bytes", bytes(1024)),
            ("groups/docker/one/memory.usage_in_bytes", bytes(600)),
            (
                "groups/docker/one/memory.stat",
                format!("active_file 0\ntotal_active_file {}", bytes(200)),
            ),
            ("groups/memory.limit_in_bytes", "9223372036854771712\n".into()),
        ];
        for mount in ["/ @/groups", "/docker/one @/groups/docker/one"] {
            let mount = format!("{mount} rw - cgroup cgroup rw,memory");
            assert_eq!(megabytes(cgroup, &mount, &files), 688);
        }
    }
}
