//! Shuffle networks: builds any vectors out of the lanes of any others.
//!
//! A vector that draws on more than two registers is the shuffle of two partial results, one from
//! the even sources and one from the odd. Vectors with the same sources share those, so transposing
//! `n` registers takes `n log n` shuffles, all of which are plain interleavings: of lanes within
//! 128 bits, or of whole sections of that size.

use std::rc::Rc;

use itertools::{Itertools, iproduct};
use smallvec::SmallVec;

use super::{Code, Op, Register, register_type};
use crate::{llvm::Type, support::HashMap};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lane {
    pub register: Register,
    pub index: u32,
}

/// Where each lane of a vector comes from. `None` may be any value.
pub type Lanes = Vec<Option<Lane>>;

/// x86's cheap shuffles, like all of NEON's, move lanes only within so many bits.
pub const SECTION_BITS: u32 = 128;

type Sources = SmallVec<[Register; 4]>;

fn sources(lanes: &Lanes) -> Sources {
    let mut sources = Sources::new();
    for lane in lanes.iter().flatten() {
        if !sources.contains(&lane.register) {
            sources.push(lane.register);
        }
    }
    sources
}

/// Whether `lanes` are four whole sections, each of `section` lanes.
fn is_four_sections(lanes: &Lanes, section: usize) -> bool {
    let is_whole = |part: &[Option<Lane>]| {
        let starts = part
            .iter()
            .zip(0..)
            .filter_map(|(lane, place)| lane.map(|it| (it.register, it.index as i32 - place)));
        starts
            .dedup()
            .at_most_one()
            .is_ok_and(|it| it.is_none_or(|(_, start)| start % section as i32 == 0))
    };
    lanes.len() == 4 * section && lanes.chunks(section).all(is_whole)
}

/// The start and length of the aligned run of lanes that `mask` repeats, if it does.
pub fn repeated_run(mask: &[i32]) -> Option<(u32, u32)> {
    let start = u32::try_from(mask[0]).ok()?;
    let repeats = |length: u32| {
        let mut lanes = mask.iter().zip(0..);
        lanes.all(|(&from, to)| from < 0 || from as u32 == start + to % length)
    };
    (0..mask.len().ilog2())
        .map(|power| 1 << power)
        .find(|&length| start % length == 0 && repeats(length))
        .map(|length| (start, length))
}

/// The vectors that collect what some wanted ones take from one half of their sources.
struct Partials {
    partials: Vec<Lanes>,
    /// For each wanted vector: its partial, and where in that each of its lanes is.
    homes: Vec<(usize, HashMap<Lane, u32>)>,
}

impl Partials {
    /// Each lane goes in the same `section` of a partial as it will have in the wanted vector.
    fn lay_out(takers: &[&Lanes], half: &[Register], capacity: usize, section: usize) -> Self {
        let (mut partials, mut homes) = (Vec::<Lanes>::new(), Vec::new());
        let mut filled = vec![section; capacity / section];
        for taker in takers {
            let taken = |part: &[Option<Lane>]| {
                let lanes = part.iter().flatten().filter(|lane| half.contains(&lane.register));
                lanes.copied().unique().collect_vec()
            };
            let parts = taker.chunks(section).map(taken).collect_vec();
            if parts.iter().zip(&filled).any(|(part, filled)| filled + part.len() > section) {
                partials.push(vec![None; capacity]);
                filled.fill(0);
            }
            let (home, mut places) = (partials.len() - 1, HashMap::default());
            for ((part, filled), start) in parts.iter().zip(&mut filled).zip((0..).step_by(section))
            {
                for &lane in part {
                    partials[home][start + *filled] = Some(lane);
                    places.insert(lane, (start + *filled) as u32);
                    *filled += 1;
                }
            }
            homes.push((home, places));
        }
        for lanes in &mut partials {
            let used = lanes.iter().rposition(Option::is_some).map_or(1, |last| last + 1);
            lanes.truncate(used.next_power_of_two());
        }
        Self { partials, homes }
    }
}

impl<'c> Code<'c> {
    /// The first `count` lanes of `register`.
    pub fn first_lanes(register: Register, count: u32) -> Lanes {
        (0..count).map(|index| Some(Lane { register, index })).collect()
    }

    pub fn gather_one(&mut self, element: Type<'c>, wanted: Lanes) -> Register {
        self.gather(element, &[wanted])[0]
    }

    pub fn gather(&mut self, element: Type<'c>, wanted: &[Lanes]) -> Vec<Register> {
        let mut wanted = wanted.to_vec();
        let mut groups: Vec<(Sources, Vec<usize>)> = Vec::new();
        for (index, sources) in wanted.iter().map(sources).enumerate() {
            match groups.iter_mut().find(|(shared, _)| *shared == sources) {
                Some((_, members)) => members.push(index),
                None if sources.len() > 2 => groups.push((sources, vec![index])),
                None => {}
            }
        }
        for (sources, members) in groups {
            let section = (SECTION_BITS / element.bits()).max(1) as usize;
            if sources.len() == 4
                && members.iter().all(|&member| is_four_sections(&wanted[member], section))
            {
                self.pair_sections(element, section, &members, &mut wanted);
                continue;
            }
            for parity in 0..2 {
                let half: Sources = sources.iter().copied().skip(parity).step_by(2).collect();
                self.merge_sources(element, &half, &members, &mut wanted);
            }
        }
        wanted.iter().map(|lanes| self.shuffle(element, lanes)).collect()
    }

    /// Makes each of the `members` of `wanted` take its first two sections from one register, and its
    /// last two from another. These are the shuffles of sections that need no vector of indices.
    fn pair_sections(
        &mut self,
        element: Type<'c>,
        section: usize,
        members: &[usize],
        wanted: &mut [Lanes],
    ) {
        for (takers, half) in iproduct!(members.chunks(2), 0..2) {
            let places = iproduct!(2 * half..2 * half + 2, takers, 0..section)
                .map(|(part, &taker, lane)| (taker, part * section + lane))
                .collect_vec();
            let lanes = places.iter().map(|&(taker, lane)| wanted[taker][lane]).collect();
            let register = self.shuffle(element, &lanes);
            for ((taker, lane), index) in places.into_iter().zip(0..) {
                wanted[taker][lane] = wanted[taker][lane].and(Some(Lane { register, index }));
            }
        }
    }

    /// Makes each of the `members` of `wanted` take from one register what it took from `half`.
    fn merge_sources(
        &mut self,
        element: Type<'c>,
        half: &[Register],
        members: &[usize],
        wanted: &mut [Lanes],
    ) {
        if half.len() == 1 {
            return;
        }
        let takers: Vec<_> = members.iter().map(|&member| &wanted[member]).collect();
        let capacity = takers[0].len().next_power_of_two();
        let sections = [capacity.min((SECTION_BITS / element.bits()).max(1) as usize), capacity];
        let layouts = sections.map(|section| Partials::lay_out(&takers, half, capacity, section));
        let fewest = layouts.into_iter().min_by_key(|layout| layout.partials.len());
        let Partials { partials, homes } = fewest.expect("there are two layouts");
        let registers = self.gather(element, &partials);
        for (&member, (home, places)) in members.iter().zip(homes) {
            for lane in wanted[member].iter_mut().flatten() {
                if let Some(&index) = places.get(lane) {
                    *lane = Lane { register: registers[home], index };
                }
            }
        }
    }

    /// `lanes` draws on at most two registers.
    fn shuffle(&mut self, element: Type<'c>, lanes: &Lanes) -> Register {
        let ty = register_type(element, lanes.len() as u32);
        let sources = sources(lanes);
        let Some(&first) = sources.first() else { return self.input(ty.poison()) };
        let second_start = self.lanes(first);
        let place = |lane: Lane| lane.index + if lane.register == first { 0 } else { second_start };
        let mask: Rc<[_]> =
            lanes.iter().map(|lane| lane.map_or(-1, |lane| place(lane) as i32)).collect();
        if self.ty(first) == ty && mask.iter().zip(0..).all(|(&from, to)| from < 0 || from == to) {
            return first;
        }
        self.add(Op::Shuffle(mask), ty, &sources)
    }

    /// One long vector of all the `parts`, joined by halves.
    pub fn concatenate(&mut self, element: Type<'c>, parts: &[Lanes]) -> Register {
        if parts.len() <= 2 {
            return self.gather_one(element, parts.concat());
        }
        let (first, second) = parts.split_at(parts.len().next_power_of_two() / 2);
        let halves = [first, second].map(|half| {
            let register = self.concatenate(element, half);
            Self::first_lanes(register, self.lanes(register))
        });
        self.concatenate(element, &halves)
    }

    pub fn splat(&mut self, scalar: Register, lanes: u32) -> Register {
        let lane = Lane { register: scalar, index: 0 };
        self.gather_one(self.ty(scalar), vec![Some(lane); lanes as usize])
    }
}
