//! How large a table Linux could give without swapping. It would promise more than that, and then
//! end the process for using it.

/// What a container must keep for the stacks, the histories and the map of the table's pages.
const MARGIN_BYTES: usize = 32 << 20;
const MARGIN_ONE_PART_IN: usize = 256;

/// The room once `freed` bytes are given back, if the system says.
pub(super) fn available_bytes(freed: usize) -> Option<usize> {
    let read = |path: &str| std::fs::read_to_string(path).unwrap_or_default();
    let [limit, used, details] =
        ["max", "current", "stat"].map(|name| read(&format!("/sys/fs/cgroup/memory.{name}")));
    // In a container, the system's report is still of the whole machine.
    [in_machine(&read("/proc/meminfo"), freed), in_container(&limit, &used, &details, freed)]
        .into_iter()
        .flatten()
        .min()
}

fn in_machine(report: &str, freed: usize) -> Option<usize> {
    figure(report, "MemAvailable:")?.checked_mul(1024)?.checked_add(freed)
}

fn in_container(limit: &str, used: &str, details: &str, freed: usize) -> Option<usize> {
    let limit: usize = limit.trim().parse().ok()?;
    // Cached files, such as tablebases, count as used but give way.
    let cached = ["active_file", "inactive_file"].map(|name| figure(details, name).unwrap_or(0));
    let used: usize = used.trim().parse().unwrap_or(0);
    let kept = cached.into_iter().chain([freed]).fold(used, usize::saturating_sub);
    Some(limit.saturating_sub(kept).saturating_sub(MARGIN_BYTES + limit / MARGIN_ONE_PART_IN))
}

/// The number that follows a name.
fn figure(report: &str, name: &str) -> Option<usize> {
    report.split_whitespace().skip_while(|&word| word != name).nth(1)?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_room_in_a_machine_counts_the_old_table() {
        assert_eq!(in_machine("MemTotal: 9000 kB\nMemAvailable:    100 kB\n", 600), Some(103_000));
        assert_eq!(in_machine("", 600), None);
    }

    #[test]
    fn the_room_in_a_container_is_what_others_leave_less_a_margin() {
        let megabytes = |used: usize, cached: usize, freed: usize| {
            let details = format!("anon 1\ninactive_file {0}\nactive_file {0}\n", cached << 19);
            in_container("1073741824\n", &format!("{}\n", used << 20), &details, freed << 20)
                .map(|bytes| bytes >> 20)
        };
        assert_eq!(megabytes(0, 0, 0), Some(988));
        assert_eq!(megabytes(600, 0, 0), Some(388));
        assert_eq!(megabytes(600, 200, 100), Some(688));
        assert_eq!(megabytes(1020, 0, 0), Some(0));
        assert_eq!(in_container("max\n", "5\n", "", 0), None);
    }
}
