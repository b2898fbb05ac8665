//! Works out which of a rewrite's rows and columns must be equal.

/// A variable's rows or columns, or a number that a condition names.
pub type Size = usize;

#[derive(Default)]
pub struct Sizes {
    /// For each size, how a condition writes it, and a label that it shares with its equals.
    all: Vec<(String, usize)>,
}

impl Sizes {
    /// The size that is written as `text`.
    pub fn named(&mut self, text: String) -> Size {
        self.all.iter().position(|(known, _)| *known == text).unwrap_or_else(|| {
            self.all.push((text, self.all.len()));
            self.all.len() - 1
        })
    }

    pub fn text(&self, size: Size) -> &str {
        &self.all[size].0
    }

    pub fn label(&self, size: Size) -> usize {
        self.all[size].1
    }

    pub fn equate(&mut self, first: Size, second: Size) {
        let (kept, replaced) = (self.label(first), self.label(second));
        self.all.iter_mut().filter(|it| it.1 == replaced).for_each(|it| it.1 = kept);
    }
}
