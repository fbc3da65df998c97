//! Finds the memory that a process holds outside its resident size.
//!
//! A shared mapping is a file in memory. Its pages leave the resident size when they are unmapped,
//! or after `MADV_DONTNEED`, and still hold their data. Swapped pages and page tables are left out
//! of the resident size too.

use std::collections::HashMap;
use std::fs;
use std::os::unix::fs::MetadataExt;

use super::procfs::{self, ProcessStat};
use crate::process::files::memfile;
use crate::text::MIB;

/// Memory has to be touched to be held, so a search is due only once this much more has been.
/// A small program is then never searched.
const TOUCHED_BETWEEN_SEARCHES: u64 = 4 * MIB;
/// How the kernel's names for files in memory begin. The first is a shared anonymous mapping.
const IN_MEMORY: &[&str] = &["/dev/zero", "[anon_shmem:", "/memfd:", "/dev/shm/"];
const BYTES_PER_BLOCK: u64 = 512;

/// One process's files in memory. They are remembered from search to search, because a mapping that has
/// been partly unmapped no longer shows how large its file is.
#[derive(Default)]
pub struct HiddenMemory {
    touched_at_last_search: u64,
    /// The furthest into each mapped file that a mapping has been seen to reach.
    reaches: HashMap<FileId, u64>,
    has_unmapped_a_part: bool,
}

/// A file's name and inode number. Files in memory are on several devices, so it takes both.
type FileId = (String, u64);

/// One line of a process's `maps` file.
struct Mapping<'a> {
    addresses: &'a str,
    file: FileId,
    /// The offset in the file at which the mapping ends.
    reach: u64,
}

impl HiddenMemory {
    pub fn is_search_due(&self, process: &ProcessStat) -> bool {
        process.touched >= self.touched_at_last_search + TOUCHED_BETWEEN_SEARCHES
    }

    /// All the bytes that the process holds, resident or not, or `None` if it has ended.
    /// `is_filtered` says that the sandbox refuses it every way to such a file but `mmap`.
    pub fn search(&mut self, process: &ProcessStat, is_filtered: bool) -> Option<u64> {
        self.touched_at_last_search = process.touched;
        let folder = format!("/proc/{}", process.live_thread);
        let mut sizes = HashMap::new();
        let mut in_files = 0;
        if !is_filtered {
            sizes = open_files(&folder);
            in_files += system_v_segments(process.pid);
        }
        let maps = fs::read(format!("{folder}/maps")).ok()?;
        let maps = String::from_utf8_lossy(&maps);
        let mut unmeasured = Vec::new();
        for mapping in maps.lines().filter_map(shared_mapping) {
            // The kernel gives the true size of a mapped file to root alone.
            match fs::metadata(format!("{folder}/map_files/{}", mapping.addresses)) {
                Ok(file) => drop(sizes.insert(mapping.file, file.blocks() * BYTES_PER_BLOCK)),
                Err(error) if error.kind() == std::io::ErrorKind::NotFound => {}
                Err(_) if sizes.contains_key(&mapping.file) => {}
                Err(_) => unmeasured.push(mapping),
            }
        }
        let status = fs::read(format!("{folder}/status")).ok()?;
        let status = String::from_utf8_lossy(&status);
        let bytes = |name| Some(procfs::number_named(&status, name)? * 1024);
        let touched_elsewhere = process.touched.saturating_sub(bytes("RssAnon:")?);
        in_files += sizes.values().sum::<u64>() + self.estimate(unmeasured, touched_elsewhere);
        let not_resident = in_files.saturating_sub(bytes("RssShmem:")?);
        let held = bytes("VmRSS:")? + not_resident + bytes("VmSwap:")?;
        // Every program needs some page tables, and those must not tip it over its limit.
        let usual_tables = MIB + held / 100;
        Some(held + bytes("VmPTE:")?.saturating_sub(usual_tables))
    }

    /// The mapped files hold no more than their lengths, and no more than the process has touched.
    /// The smaller bound is taken, so that a vast mapping that is barely used costs little.
    fn estimate(&mut self, mappings: Vec<Mapping>, touched: u64) -> u64 {
        let mut reaches: HashMap<FileId, u64> = HashMap::new();
        for mapping in mappings {
            let reach = reaches.entry(mapping.file).or_default();
            *reach = mapping.reach.max(*reach);
        }
        for (file, reach) in &mut reaches {
            if let Some(&before) = self.reaches.get(file)
                && before > *reach
            {
                *reach = before;
                self.has_unmapped_a_part = true;
            }
        }
        self.reaches = reaches;
        let lengths = self.reaches.values();
        let bound = match lengths.clone().max() {
            // Other files may have been cut between two searches, and never seen at full length.
            Some(longest) if self.has_unmapped_a_part => {
                longest.saturating_mul(self.reaches.len() as u64)
            }
            _ => lengths.sum(),
        };
        bound.min(touched)
    }
}

/// The harness's own buffers are left out, since it fills some and limits the others.
fn is_in_memory(name: &str) -> bool {
    let is_buffer = name
        .strip_prefix("/memfd:")
        .is_some_and(|rest| rest.starts_with(memfile::NAME));
    !is_buffer && IN_MEMORY.iter().any(|start| name.starts_with(start))
}

/// Reads a line of `maps`, if it is a shared mapping of a file in memory.
fn shared_mapping(line: &str) -> Option<Mapping<'_>> {
    let mut words = line.split_ascii_whitespace();
    let addresses = words.next()?;
    words.next().filter(|access| access.ends_with('s'))?;
    let offset = u64::from_str_radix(words.next()?, 16).ok()?;
    let inode = words.nth(1)?.parse().ok()?;
    let name = words.next().filter(|name| is_in_memory(name))?;
    let (start, end) = addresses.split_once('-')?;
    let length = u64::from_str_radix(end, 16).ok()? - u64::from_str_radix(start, 16).ok()?;
    Some(Mapping {
        addresses,
        file: (name.into(), inode),
        reach: offset.saturating_add(length),
    })
}

/// The bytes in each file in memory that the process has open.
fn open_files(folder: &str) -> HashMap<FileId, u64> {
    let descriptors = fs::read_dir(format!("{folder}/fd")).into_iter().flatten();
    let sizes = descriptors.flatten().filter_map(|descriptor| {
        let target = fs::read_link(descriptor.path()).ok()?;
        let first_word = target.to_str()?.split(' ').next();
        let name = first_word.filter(|name| is_in_memory(name))?;
        let file = fs::metadata(descriptor.path()).ok()?;
        Some(((name.into(), file.ino()), file.blocks() * BYTES_PER_BLOCK))
    });
    sizes.collect()
}

/// The bytes in the segments that the process made with `shmget`, whether or not they are attached.
fn system_v_segments(pid: i32) -> u64 {
    const CREATOR_COLUMN: usize = 4;
    const RESIDENT_COLUMN: usize = 14;
    // A kernel with no such segments has no such file.
    let Ok(table) = fs::read_to_string("/proc/sysvipc/shm") else {
        return 0;
    };
    let sizes = table.lines().filter_map(|line| {
        let columns: Vec<&str> = line.split_whitespace().collect();
        let creator: i32 = columns.get(CREATOR_COLUMN)?.parse().ok()?;
        let resident: u64 = columns.get(RESIDENT_COLUMN)?.parse().ok()?;
        (creator == pid).then_some(resident)
    });
    sizes.sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn estimate(hidden: &mut HiddenMemory, maps: &str, touched: u64) -> u64 {
        hidden.estimate(maps.lines().filter_map(shared_mapping).collect(), touched)
    }

    #[test]
    fn a_mapping_counts_for_its_length_or_for_what_was_touched() {
        let maps = "100000-200000 rw-s 00000000 00:01 7   /dev/zero (deleted)\n\
                    200000-300000 rw-p 00000000 00:00 0\n\
                    300000-400000 r--s 00000000 00:01 8   /memfd:ladder (deleted)\n\
                    400000-500000 r--s 00000000 fe:00 9   /usr/lib/modules";
        let mut hidden = HiddenMemory::default();
        assert_eq!(estimate(&mut hidden, maps, 100 * MIB), MIB);
        assert_eq!(estimate(&mut hidden, maps, 8192), 8192);
    }

    #[test]
    fn a_file_counts_in_full_until_all_of_it_is_unmapped() {
        let whole = "100000-200000 rw-s 00000000 00:01 7 /dev/zero (deleted)";
        let part = "100000-101000 rw-s 00000000 00:01 7 /dev/zero (deleted)";
        let mut hidden = HiddenMemory::default();
        for (maps, held) in [(whole, MIB), (part, MIB), ("", 0)] {
            assert_eq!(estimate(&mut hidden, maps, 100 * MIB), held, "{maps}");
        }
    }
}
