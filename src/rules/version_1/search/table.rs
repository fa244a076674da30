//! An amount of mana for each *lane*. A lane is a union of needs, which is all that Hall's theorem has to check.

#[derive(Clone, Default)]
pub(super) struct Table(pub(super) Vec<i32>);

impl Table {
    fn zip(&self, other: &Self, combine: impl Fn(i32, i32) -> i32) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(&mine, &theirs)| combine(mine, theirs)).collect())
    }

    pub(super) fn plus(&self, other: &Self, times: u32) -> Self {
        self.zip(other, |mine, theirs| mine + theirs * times as i32)
    }

    pub(super) fn minus(&self, other: &Self, times: u32) -> Self {
        self.zip(other, |mine, theirs| mine - theirs * times as i32)
    }

    pub(super) fn max(&self, other: &Self) -> Self {
        self.zip(other, i32::max)
    }

    /// Whether no lane is negative.
    pub(super) fn holds(&self) -> bool {
        self.0.iter().all(|&amount| amount >= 0)
    }

    pub(super) fn covers(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(mine, theirs)| mine >= theirs)
    }
}
