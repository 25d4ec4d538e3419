//! CPU affinity. A worker pins its own thread, and the engines that it starts inherit that.

pub(super) use platform::pin_thread;
pub(crate) use platform::usable_cpus;

#[cfg(target_os = "linux")]
mod platform {
    use std::{fs, io, mem};

    /// The CPUs that this process may use: one of each core first, and then their siblings.
    pub(crate) fn usable_cpus() -> io::Result<Vec<usize>> {
        // SAFETY: the set is plain bits, its own size is given, and every index is inside it.
        let allowed: Vec<usize> = unsafe {
            let mut set: libc::cpu_set_t = mem::zeroed();
            if libc::sched_getaffinity(0, size_of_val(&set), &mut set) != 0 {
                return Err(io::Error::last_os_error());
            }
            (0..8 * size_of_val(&set)).filter(|&cpu| libc::CPU_ISSET(cpu, &set)).collect()
        };
        let mut cores = std::collections::HashSet::new();
        let (firsts, siblings): (Vec<usize>, Vec<usize>) = allowed.into_iter().partition(|cpu| {
            let path = format!("/sys/devices/system/cpu/cpu{cpu}/topology/thread_siblings_list");
            fs::read_to_string(path).map_or(true, |core| cores.insert(core))
        });
        Ok([firsts, siblings].concat())
    }

    /// `cpus` must be among the usable ones.
    pub(in crate::arena) fn pin_thread(cpus: &[usize]) -> io::Result<()> {
        // SAFETY: the set is plain bits, its own size is given, and `CPU_SET` checks its index.
        let status = unsafe {
            let mut set: libc::cpu_set_t = mem::zeroed();
            cpus.iter().for_each(|&cpu| libc::CPU_SET(cpu, &mut set));
            libc::sched_setaffinity(0, size_of_val(&set), &set)
        };
        if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
    }
}

#[cfg(not(target_os = "linux"))]
mod platform {
    use std::io;

    pub(crate) fn usable_cpus() -> io::Result<Vec<usize>> {
        Err(io::Error::other("engines can be pinned only on Linux"))
    }

    pub(in crate::arena) fn pin_thread(_cpus: &[usize]) -> io::Result<()> {
        usable_cpus().map(drop)
    }
}
