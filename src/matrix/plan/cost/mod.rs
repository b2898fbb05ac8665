//! The cost model: about how many cycles some steps take, which is what their busiest unit needs.

mod machine;

use std::ops::Range;

use itertools::Itertools;

use self::machine::Core;
pub use self::machine::{Machine, is_loose};
use super::code::{Code, Op, Register, SECTION_BITS, Step, Transfer, repeated_run};
use crate::{
    llvm::Type,
    support::{HashMap, HashSet},
};

/// Cycles from one multiply-add to the next that needs its result.
pub const LATENCY: f64 = 4.0;
/// What any instruction costs, even if its unit is not the busiest. It settles near ties.
const ISSUE: f64 = 1.0 / 6.0;
/// Counting and branching, in instructions.
const LOOP_OVERHEAD: f64 = 3.0;

/// Every core that the planner knows has two units of each of these kinds.
const LOADS_PER_CYCLE: f64 = 2.0;
const ARITHMETIC_PER_CYCLE: f64 = 2.0;

/// Passes through each kind of unit. A vector that is wider than its unit takes several.
#[derive(Clone, Copy, Debug, Default)]
pub struct Work {
    pub loads: f64,
    /// The loads that fill a register, as opposed to being an operand of another instruction.
    pub fills: f64,
    pub stores: f64,
    pub shuffles: f64,
    pub arithmetic: f64,
    pub instructions: f64,
}

impl Work {
    /// The cycles that this takes, if it cannot take fewer than `latency`.
    pub fn cycles(self, core: Core, latency: f64) -> f64 {
        let Self { loads, fills, stores, shuffles, arithmetic, instructions } = self;
        let results = arithmetic + shuffles + if core.fills_compete { fills } else { 0.0 };
        let units = [
            loads / LOADS_PER_CYCLE,
            stores,
            arithmetic / ARITHMETIC_PER_CYCLE,
            shuffles / core.shuffles,
            results / core.results,
        ];
        units.into_iter().fold(latency, f64::max) + ISSUE * instructions
    }
}

pub fn cycles(machine: &Machine, code: &Code, steps: Range<usize>) -> f64 {
    let mut tally = Tally {
        machine,
        code,
        users: HashMap::default(),
        constants: HashSet::default(),
        work: Work::default(),
    };
    for (index, step) in code.steps.iter().enumerate().skip(steps.start) {
        for &operand in &step.operands {
            tally.users.entry(operand).or_default().push(Register::new(index));
        }
    }
    let mut runs = vec![1.0];
    for register in steps.map(Register::new) {
        let times = runs[runs.len() - 1];
        match code.step(register).op {
            Op::Loop(count) => {
                runs.push(times * f64::from(count));
                tally.work.instructions += LOOP_OVERHEAD * times * f64::from(count);
            }
            // Only the check for overlap has a condition, and it is seldom true.
            Op::If => runs.push(0.0),
            Op::Repeat | Op::EndIf => _ = runs.pop(),
            _ => tally.add(register, times),
        }
    }
    tally.work.cycles(machine.core, 0.0)
}

struct Tally<'a, 'c> {
    machine: &'a Machine,
    code: &'a Code<'c>,
    users: HashMap<Register, Vec<Register>>,
    /// The masks whose indices have been loaded.
    constants: HashSet<&'a [i32]>,
    work: Work,
}

impl<'a> Tally<'a, '_> {
    fn add(&mut self, register: Register, times: f64) {
        let step = self.code.step(register);
        let passes = self.passes(step.ty);
        match &step.op {
            Op::Load(transfer, _) => self.load(register, *transfer, times),
            Op::Store(transfer) => {
                let pieces = pieces(*transfer);
                self.work.stores += times * pieces.max(self.passes(self.code.ty(step.operands[0])));
                self.work.shuffles += times * (pieces - 1.0);
                self.work.instructions += times * pieces + f64::from(u8::from(transfer.masked));
            }
            Op::Shuffle(mask) => {
                let shuffle = self.shuffle(step, mask);
                let (instructions, share) = match shuffle {
                    Shuffle::Free => (0.0, 0.0),
                    Shuffle::WithinSections => (1.0, self.machine.core.sectional_shuffle),
                    Shuffle::Plain(count) | Shuffle::Indexed(count) => (count, count),
                };
                self.work.shuffles += times * share * passes;
                self.work.instructions += times * instructions;
                if matches!(shuffle, Shuffle::Indexed(_)) && self.constants.insert(mask) {
                    self.work.loads += passes;
                    self.work.fills += passes;
                    self.work.instructions += 1.0;
                }
            }
            Op::Apply(..) => {
                self.work.arithmetic +=
                    if step.ty == self.code.index_type { 0.0 } else { times * passes };
                self.work.instructions += times;
            }
            _ => {}
        }
    }

    fn passes(&self, ty: Type) -> f64 {
        self.machine.core.passes(ty.bits())
    }

    fn users(&self, register: Register) -> &[Register] {
        self.users.get(&register).map_or(&[], Vec::as_slice)
    }

    fn load(&mut self, register: Register, transfer: Transfer, times: f64) {
        let is_broadcast = |&user: &Register| self.is_broadcast_load(self.code.step(user));
        let broadcast = self.users(register).iter().copied().find(is_broadcast);
        let delivered = broadcast.unwrap_or(register);
        let can_fold = !self.machine.multiplies_by_lane
            && (broadcast.is_none() || self.machine.folds_broadcast_of(self.code.ty(register)));
        let is_folded = can_fold
            && matches!(*self.users(delivered), [user] if matches!(self.code.step(user).op, Op::Apply(..)));
        let (pieces, passes) = (pieces(transfer), self.passes(self.code.ty(delivered)));
        self.work.loads += times * pieces.max(passes);
        self.work.shuffles += times * (pieces - 1.0);
        self.work.instructions += f64::from(u8::from(transfer.masked));
        if !is_folded {
            self.work.fills += times * passes;
            self.work.instructions += times * pieces;
        }
    }

    /// Whether `step` repeats all that a load reads, which the load then does itself.
    fn is_broadcast_load(&self, step: &Step) -> bool {
        let (Op::Shuffle(mask), [source]) = (&step.op, &step.operands[..]) else { return false };
        self.machine.broadcasts_loads
            && matches!(self.code.step(*source).op, Op::Load(transfer, _) if !transfer.masked)
            && repeated_run(mask).is_some_and(|(_, length)| length == self.code.lanes(*source))
    }

    fn shuffle(&self, step: &Step, mask: &[i32]) -> Shuffle {
        let (machine, element) = (self.machine, step.ty.scalar());
        let (is_single, width) =
            (step.operands.len() == 1, self.code.lanes(step.operands[0]) as i32);
        let lanes = || mask.iter().copied().zip(0..).filter(|&(from, _)| from >= 0);
        if is_single && lanes().all(|(from, to)| from == to) {
            return Shuffle::Free;
        }
        if let Some((start, length)) = repeated_run(mask).filter(|_| is_single) {
            let is_one_lane = length == 1 || length * element.bits() <= 32;
            let is_free = self.is_broadcast_load(step)
                || machine.multiplies_by_lane && is_one_lane
                || matches!(self.code.step(step.operands[0]).op, Op::Input(_));
            return match () {
                _ if is_free => Shuffle::Free,
                _ if start > 0 && step.ty.bits() > SECTION_BITS => Shuffle::Indexed(1.0),
                _ => Shuffle::Plain(1.0),
            };
        }
        let section = (SECTION_BITS / element.bits()).max(1) as i32;
        let repeats_within = |group: i32| {
            lanes().all(|(from, to)| {
                let model = mask[(to % group) as usize];
                from % width / group == to / group
                    && (model < 0 || from == model + to / group * group)
            })
        };
        let moves_sections = lanes().all(|(from, to)| from % section == to % section)
            && mask.chunks(section as usize).all(|part| {
                part.iter().filter(|&&from| from >= 0).map(|from| from / section).all_equal()
            });
        let is_wide = step.ty.bits() > SECTION_BITS;
        let is_half_result = |&operand: &Register| {
            matches!(self.code.step(operand).op, Op::Apply(..))
                && 2 * self.code.lanes(operand) as usize == mask.len()
        };
        match () {
            // LLVM joins the operands of two such results instead, all the way back to the loads.
            _ if is_wide && moves_sections && step.operands.iter().all(is_half_result) => {
                Shuffle::Plain(4.0)
            }
            _ if repeats_within(section)
                && (is_wide || is_single && !machine.multiplies_by_lane) =>
            {
                Shuffle::WithinSections
            }
            // One immediate also serves four 64-bit lanes.
            _ if is_wide && (moves_sections || is_single && section == 2 && repeats_within(4)) => {
                Shuffle::Plain(1.0)
            }
            _ if machine.permutes_freely(element) => Shuffle::Indexed(1.0),
            _ if is_single => Shuffle::Indexed(1.5),
            _ if is_wide => Shuffle::Indexed(2.5),
            _ => Shuffle::Plain(1.5),
        }
    }
}

/// What a shuffle takes. The numbers are of instructions.
enum Shuffle {
    Free,
    WithinSections,
    Plain(f64),
    /// It also loads its indices.
    Indexed(f64),
}

/// How many accesses a transfer takes.
fn pieces(transfer: Transfer) -> f64 {
    if transfer.masked { 1.0 } else { transfer.lanes.count_ones().into() }
}
