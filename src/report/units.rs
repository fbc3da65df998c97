//! Amounts as people read them.

/// Three significant digits.
pub fn significant(value: f64) -> String {
    match value {
        ..9.995 => format!("{value:.2}"),
        ..99.95 => format!("{value:.1}"),
        _ => crate::text::grouped(value.round() as u64),
    }
}

pub fn time(ms: f64) -> String {
    match ms {
        ..0.0009995 => format!("{:.0} ns", ms * 1e6),
        ..0.9995 => format!("{} µs", significant(ms * 1e3)),
        ..999.5 => format!("{} ms", significant(ms)),
        _ => format!("{} s", significant(ms / 1e3)),
    }
}

pub fn memory(kib: u64) -> String {
    format!("{:.0} MiB", (kib as f64 / 1024.0).max(1.0))
}

/// Such as "12.3 M", for an axis.
pub fn short_count(count: f64) -> String {
    match count {
        ..9_995.0 => format!("{count:.0}"),
        ..999.5e3 => format!("{} k", significant(count / 1e3)),
        ..999.5e6 => format!("{} M", significant(count / 1e6)),
        _ => format!("{} G", significant(count / 1e9)),
    }
}
