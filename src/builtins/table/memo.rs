//! A cache for a handful of values, which lends them out for as long as it lives.

use std::sync::OnceLock;

#[derive(Debug)]
pub struct Memo<K, V>(OnceLock<Box<(K, V, Self)>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

impl<K: PartialEq, V> Memo<K, V> {
    /// The value for `key`. `make` may itself use the cache, and a failure is not kept.
    pub fn get<E>(&self, key: K, make: impl FnOnce(&K) -> Result<V, E>) -> Result<&V, E> {
        let (mut link, mut key) = (self, key);
        while let Some((known, value, rest)) = link.0.get().map(|node| &**node) {
            if *known == key {
                return Ok(value);
            }
            link = rest;
        }
        let mut value = make(&key)?;
        // Another thread, or `make`, may have taken the last place in the meantime.
        loop {
            let outcome = link.0.set(Box::new((key, value, Self::default())));
            let (_, stored, rest) = &**link.0.get().expect("it has just been set");
            let Err(refused) = outcome else { return Ok(stored) };
            (key, value, link) = (refused.0, refused.1, rest);
        }
    }
}
