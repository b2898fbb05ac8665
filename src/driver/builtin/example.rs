//! The worked example of `--explain`: one call, made on this machine.

use super::{
    lane::{self, Table},
    probe::{Probe, Site},
    record::{Field, Role},
};
use crate::{
    builtins::{Catalog, Element, Entry, float_format},
    driver::options::Options,
    target::Platform,
};

/// Nothing if the builtin cannot run here, or if its arguments do not decide what it gives.
pub fn work_out(entry: Entry, catalog: &Catalog, options: &Options) -> Option<Table> {
    let options = options.for_probes(128);
    let site = Site::all(entry, Platform::host(), &options).pop()?;
    let variants = [site.builtin.sample_immediates()];
    let layout = &site.layout().ok()?;
    let probe = Probe { site: &site, layout, variants: &variants, catalog };
    layout.inputs().next().and(layout.outputs().next())?;
    let before = layout.record(0, value);
    let after = probe.run(None, &before.repeat(2)).ok()?;
    let (after, _) =
        after.split_at_checked(before.len()).filter(|(first, second)| first == second)?;
    let mut table = layout.arguments(site.builtin, &variants[0], &before);
    for field in layout.outputs() {
        let title = if field.role == Role::Result {
            field.name.clone()
        } else {
            format!("{} after", field.name)
        };
        table.rows.push((title, field.cells(after, layout.shown_lanes(field))));
    }
    Some(table)
}

/// Lanes differ, so that moves show. Most are small enough to follow by eye, and the last two are
/// large enough to overflow.
fn value(index: usize, field: &Field, lane: u32) -> u128 {
    let (element, lanes) = (field.element, field.lanes);
    if element == Element::BOOL {
        return u128::from(lane % 4 != 2);
    }
    let small = match index as u32 {
        0 if element.bits > 8 => 10 * (lane + 1),
        0 => 20 + lane,
        // These also serve as indices and as counts.
        1 => (3 * lane + 2) % lanes.max(4) + 1,
        later => 25 * later + lane,
    };
    let is_negative = index == 0 && lane == 1 && (element.is_signed() || element.is_float());
    let small = if is_negative { -i128::from(small) } else { small.into() };
    if let Some(format) = float_format(element) {
        return lane::of_real(small as f64 / if index == 0 { 8.0 } else { 2.0 }, format);
    }
    let max = (u128::MAX >> (u128::BITS - element.bits + u32::from(element.is_signed()))) as i128;
    match lanes - lane {
        _ if field.role != Role::Argument || element.bits > 64 => small as u128,
        1 if lanes > 1 => (max - index as i128) as u128,
        2 if lanes > 2 => (max / 2 + 1 + index as i128) as u128,
        _ => small as u128,
    }
}
