//! How sure a measured rate is.

/// The standard errors on each side of a 95% interval.
pub(crate) const Z: f64 = 1.96;

/// The 95% Wilson interval of a rate that was seen in this many independent trials.
pub(crate) fn wilson(rate: f64, trials: f64) -> (f64, f64) {
    let (center, reach) =
        (rate * trials + Z * Z / 2.0, Z * (rate * (1.0 - rate) * trials + Z * Z / 4.0).sqrt());
    (
        ((center - reach) / (trials + Z * Z)).clamp(0.0, rate),
        ((center + reach) / (trials + Z * Z)).clamp(rate, 1.0),
    )
}
