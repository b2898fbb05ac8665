//! The C library's functions that read strings, where the strings are constants.

use super::{address::displace, contents::fixed_initializer};
use crate::{
    sema::{Sema, Value},
    tree::{AddressBase, Constant, Global},
};

impl<'t> Sema<'_, 't> {
    pub(super) fn static_string_call(
        &self,
        function: &Global<'t>,
        arguments: &[Value<'t>],
    ) -> Option<Constant<'t>> {
        if !self.is_library_function(function) {
            return None;
        }
        let count = |count| usize::try_from(self.static_integer(count)?).ok();
        let order = |a: &[u8], b: &[u8]| Some(Constant::Int(a.cmp(b) as i128));
        let search = |start, bytes: &[u8], wanted| match memchr::memchr(
            self.static_integer(wanted)? as u8,
            bytes,
        ) {
            Some(at) => displace(self.static_value(start)?, at as i128, 1),
            None => Some(Constant::Int(0)),
        };
        match (&*function.name, arguments) {
            ("strlen", &[string]) => {
                Some(Constant::Int(self.string_at(string, usize::MAX)?.len() as i128 - 1))
            }
            ("strcmp", &[a, b]) => {
                order(&self.string_at(a, usize::MAX)?, &self.string_at(b, usize::MAX)?)
            }
            ("strncmp", &[a, b, most]) => {
                order(&self.string_at(a, count(most)?)?, &self.string_at(b, count(most)?)?)
            }
            ("memcmp" | "bcmp", &[a, b, size]) => order(
                self.bytes_at(a)?.get(..count(size)?)?,
                self.bytes_at(b)?.get(..count(size)?)?,
            ),
            ("strchr", &[string, wanted]) => {
                search(string, &self.string_at(string, usize::MAX)?, wanted)
            }
            ("memchr", &[start, wanted, size]) => {
                search(start, self.bytes_at(start)?.get(..count(size)?)?, wanted)
            }
            _ => None,
        }
    }

    /// A string with its final zero, or its first `most` bytes.
    fn string_at(&self, pointer: Value<'t>, most: usize) -> Option<Vec<u8>> {
        let mut bytes = self.bytes_at(pointer)?;
        let length = memchr::memchr(0, &bytes).map_or(most, |zero| most.min(zero + 1));
        bytes.truncate(length);
        (bytes.len() == length).then_some(bytes)
    }

    /// The bytes from where `pointer` points to the end of its object, or the first of them.
    fn bytes_at(&self, pointer: Value<'t>) -> Option<Vec<u8>> {
        const MOST_BYTES: u64 = 1 << 20;
        let Constant::Address(AddressBase::Global(global), offset) = self.static_value(pointer)?
        else {
            return None;
        };
        let initializer = fixed_initializer(global)?;
        let start = u64::try_from(offset).ok().filter(|&start| start <= initializer.size)?;
        self.bytes_in(initializer, start..initializer.size.min(start + MOST_BYTES))
    }
}
