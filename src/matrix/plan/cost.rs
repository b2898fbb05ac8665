//! The cost model: about how many cycles some steps take, on a core that each cycle does two loads,
//! one store and two vector operations, of which one can be a shuffle.

use std::ops::Range;

use super::{
    code::{Code, Op, Step, Transfer},
    machine::Machine,
    shuffle::repeated_run,
};
use crate::support::HashSet;

/// Cycles from one multiply-add to the next that needs its result.
pub const LATENCY: f64 = 4.0;
/// What any instruction costs, even if its unit is not the busiest. It settles near ties.
const ISSUE: f64 = 0.125;
/// Counting and branching, in instructions.
const LOOP_OVERHEAD: f64 = 3.0;

/// Numbers of instructions.
#[derive(Clone, Copy, Debug, Default)]
pub struct Work {
    pub loads: f64,
    pub stores: f64,
    pub shuffles: f64,
    pub arithmetic: f64,
    pub scalar: f64,
}

impl Work {
    /// The cycles that this takes, if it cannot take fewer than `latency`.
    pub fn cycles(self, latency: f64) -> f64 {
        let Self { loads, stores, shuffles, arithmetic, scalar } = self;
        let units = [loads / 2.0, stores, shuffles, (arithmetic + shuffles) / 2.0];
        let busiest = units.into_iter().fold(latency, f64::max);
        busiest + ISSUE * (loads + stores + shuffles + arithmetic + scalar)
    }
}

pub fn cycles(machine: &Machine, code: &Code, steps: Range<usize>) -> f64 {
    let (mut work, mut runs) = (Work::default(), vec![1.0]);
    let mut constants = HashSet::default();
    for step in &code.steps[steps] {
        let times = runs[runs.len() - 1];
        match &step.op {
            Op::Loop(count) => {
                runs.push(times * f64::from(*count));
                work.scalar += LOOP_OVERHEAD * times * f64::from(*count);
            }
            // Only the check for overlap has a condition, and it is seldom true.
            Op::If => runs.push(0.0),
            Op::Repeat | Op::EndIf => _ = runs.pop(),
            Op::Load(transfer, _) | Op::Store(transfer) => {
                let unit =
                    if let Op::Store(_) = step.op { &mut work.stores } else { &mut work.loads };
                *unit += times * pieces(*transfer);
                work.shuffles += times * (pieces(*transfer) - 1.0);
                work.scalar += f64::from(u8::from(transfer.masked));
            }
            Op::Shuffle(mask) => {
                let (instructions, needs_constant) = shuffle(machine, code, step, mask);
                work.shuffles += times * instructions;
                work.loads += f64::from(u8::from(needs_constant && constants.insert(mask)));
            }
            Op::Apply(..) if step.ty == code.index_type => work.scalar += times,
            Op::Apply(..) => work.arithmetic += times,
            _ => {}
        }
    }
    work.cycles(0.0)
}

/// How many accesses a transfer takes.
fn pieces(transfer: Transfer) -> f64 {
    if transfer.masked { 1.0 } else { transfer.lanes.count_ones().into() }
}

/// The instructions that a shuffle takes, and whether it loads its indices.
fn shuffle(machine: &Machine, code: &Code, step: &Step, mask: &[i32]) -> (f64, bool) {
    const LANE_BITS: u32 = 128;
    let (element, source) = (step.ty.scalar(), code.step(step.operands[0]));
    let is_single = step.operands.len() == 1;
    let lanes = || mask.iter().zip(0..).filter(|&(&from, _)| from >= 0);
    if is_single && lanes().all(|(&from, to)| from == to) {
        return (0.0, false);
    }
    if let Some((start, length)) = repeated_run(mask).filter(|_| is_single) {
        let is_loaded = matches!(source.op, Op::Load(transfer, _) if !transfer.masked)
            && source.ty.lanes() == length;
        let is_one_lane = length == 1 || length * element.bits() <= 32;
        let is_free = machine.broadcasts_loads && is_loaded
            || machine.multiplies_by_lane && is_one_lane
            || matches!(source.op, Op::Input(_));
        return (f64::from(u8::from(!is_free)), start > 0 && step.ty.bits() > LANE_BITS);
    }
    let per_lane = (LANE_BITS / element.bits()).max(1) as i32;
    let stays_in_lanes = is_single && lanes().all(|(&from, to)| from / per_lane == to / per_lane);
    match () {
        _ if stays_in_lanes && !machine.multiplies_by_lane => (1.0, false),
        _ if machine.permutes_freely(element) => (1.0, true),
        _ if is_single => (1.5, true),
        _ if step.ty.bits() > LANE_BITS => (2.5, true),
        _ => (1.5, false),
    }
}
