//! Memory on huge pages, for tables that are read at random. With small pages, nearly every read of
//! one would miss the TLB too.

use std::io;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;
#[cfg(not(target_family = "wasm"))]
use memmap2::MmapMut;

#[cfg(target_family = "wasm")]
use self::heap::MmapMut;

/// WebAssembly has no huge pages, so there a cache line is alignment enough.
const HUGE_PAGE_BYTES: usize = if cfg!(target_family = "wasm") { 64 } else { 2 << 20 };

/// A slice of plain numbers, which are never dropped. It has huge pages where the system gives them.
pub(crate) struct HugePages<T> {
    map: MmapMut,
    /// Of the first item, which is at the start of a huge page.
    offset: usize,
    length: usize,
    items: PhantomData<T>,
}

impl<T: Zeroable> HugePages<T> {
    /// The system supplies each page only when it is first touched.
    pub fn try_zeroed(length: usize) -> io::Result<Self> {
        const { assert!(align_of::<T>() <= HUGE_PAGE_BYTES && !std::mem::needs_drop::<T>()) };
        // One page more, so that the items can start on a page's edge.
        let pages = length.saturating_mul(size_of::<T>()).div_ceil(HUGE_PAGE_BYTES) + 1;
        let map = MmapMut::map_anon(pages.saturating_mul(HUGE_PAGE_BYTES))?;
        #[cfg(target_os = "linux")]
        if let Err(error) = map.advise(memmap2::Advice::HugePage) {
            log::debug!("there are no huge pages: {error}");
        }
        let offset = map.as_ptr().addr().wrapping_neg() % HUGE_PAGE_BYTES;
        Ok(Self { map, offset, length, items: PhantomData })
    }

    /// For a table of a few megabytes, which fails only as any allocation might.
    pub fn zeroed(length: usize) -> Self {
        Self::try_zeroed(length).expect("a few megabytes are to be had")
    }
}

impl<T> Deref for HugePages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the map has room for `length` aligned items from `offset` on, which began as zeros,
        // and zeros make a `T`.
        unsafe {
            std::slice::from_raw_parts(self.map.as_ptr().add(self.offset).cast(), self.length)
        }
    }
}

impl<T> DerefMut for HugePages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `deref`, and the map is borrowed exclusively.
        unsafe {
            std::slice::from_raw_parts_mut(
                self.map.as_mut_ptr().add(self.offset).cast(),
                self.length,
            )
        }
    }
}

/// WebAssembly maps no memory, so the heap stands in.
#[cfg(target_family = "wasm")]
mod heap {
    use std::io;

    pub(super) struct MmapMut(Box<[u8]>);

    impl MmapMut {
        pub fn map_anon(bytes: usize) -> io::Result<Self> {
            let zeros = bytemuck::try_zeroed_slice_box(bytes);
            zeros.map(Self).map_err(|()| io::ErrorKind::OutOfMemory.into())
        }

        pub fn as_ptr(&self) -> *const u8 {
            self.0.as_ptr()
        }

        pub fn as_mut_ptr(&mut self) -> *mut u8 {
            self.0.as_mut_ptr()
        }
    }
}
