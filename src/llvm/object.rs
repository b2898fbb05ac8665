//! Looking into object files.

use std::{ffi::CStr, ptr};

use inkwell::llvm_sys::{core::*, object::*};

use super::UNNAMED;

/// Whether `bytes` are an ELF file that has a section of this name.
pub fn has_section(bytes: &[u8], name: &str) -> bool {
    if !bytes.starts_with(b"\x7fELF") {
        return false;
    }
    let (mut error, mut is_found) = (ptr::null_mut(), false);
    // SAFETY: each object is freed before the one that it borrows from, and no name outlives them.
    // An ELF file's names end in NUL.
    unsafe {
        let (start, name_of_buffer) = (bytes.as_ptr().cast(), UNNAMED.as_ptr());
        let buffer = LLVMCreateMemoryBufferWithMemoryRange(start, bytes.len(), name_of_buffer, 0);
        let file = LLVMCreateBinary(buffer, ptr::null_mut(), &mut error);
        if file.is_null() {
            LLVMDisposeMessage(error);
        } else {
            let sections = LLVMObjectFileCopySectionIterator(file);
            while !sections.is_null() && LLVMObjectFileIsSectionIteratorAtEnd(file, sections) == 0 {
                let own = LLVMGetSectionName(sections);
                is_found |= !own.is_null() && CStr::from_ptr(own).to_bytes() == name.as_bytes();
                LLVMMoveToNextSection(sections);
            }
            LLVMDisposeSectionIterator(sections);
            LLVMDisposeBinary(file);
        }
        LLVMDisposeMemoryBuffer(buffer);
    }
    is_found
}
