//! Which machines can load and store some of a vector's lanes.

use super::{Feature::*, Target};

impl Target {
    /// Whether it has masked loads and stores for lanes of `bits`.
    pub fn masks(self, bits: u32) -> bool {
        self.has(Sve) || self.has(Mve) || self.has(if bits < 32 { Avx512bw } else { Avx })
    }
}
