//! Ends the process with a message and a status when memory runs out, where Rust would abort it.
#![expect(unsafe_code, reason = "an allocator has no safe interface")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Write;

use crate::failure::Status;

pub struct Allocator;

#[inline]
fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        // Neither of these allocates.
        let _ = std::io::stderr().write_all(b"error: out of memory\n");
        signal_hook::low_level::exit(Status::BadInput as i32);
    }
    block
}

// SAFETY: each call goes to the system's allocator as it came, and each block comes back unchanged.
#[expect(unsafe_op_in_unsafe_fn, reason = "the callers make the same promises")]
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(System.alloc(layout))
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(System.alloc_zeroed(layout))
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        granted(System.realloc(block, layout, size))
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        System.dealloc(block, layout);
    }
}
