//! Rows and columns as wholes: repeating one across a matrix, and reducing each to one element.

use itertools::Itertools;

use super::{
    Planner,
    bind::natural_cells,
    code::{Cells, Cut, Lane, Op, Register, neutral},
    loops::Parts,
    memory::{Index, Stride, View, Window},
    term::{Form, Term},
};
use crate::{
    llvm::{FastMath, FloatPredicate},
    matrix::{kernel::Operation, shape::Shape},
};

/// How many vectors of partial results a reduction keeps, so that they do not wait for each other.
const PARTIAL_RESULTS: u32 = 4;
/// So many columns share the shuffles that finish their reductions.
const COLUMNS_AT_ONCE: u32 = 8;
/// The most vectors that are read without a loop.
const MOST_UNROLLED: u32 = 32;

/// How to reduce a matrix along one of its sides.
#[derive(Clone, Copy)]
struct Folding {
    operation: Operation,
    flags: FastMath,
    /// Whether each row becomes one element. If not, each column does.
    across: bool,
}

impl Folding {
    /// The shape with `kept` lines, each of `length` elements.
    fn shape(self, kept: u32, length: u32) -> Shape {
        Shape::new(length, kept).transposed_if(self.across)
    }

    /// The number of lines in `shape`, and their length.
    fn lines(self, shape: Shape) -> (u32, u32) {
        let Shape { rows, columns } = shape.transposed_if(self.across);
        (columns, rows)
    }

    fn window(self, line: Index, place: Index, shape: Shape) -> Window {
        let (row, column) = if self.across { (line, place) } else { (place, line) };
        Window { row, column, shape }
    }
}

impl<'c> Planner<'_, 'c> {
    /// A row or a column, repeated to `shape`: a matrix in memory whose stride is 0.
    pub fn repeated(&mut self, line: &Term<'c>, shape: Shape) -> Term<'c> {
        let mut view = self.contiguous(line);
        if view.may_overlap {
            // Copying the line costs no more than a check would.
            view = self.scratch(line, line.shape.rows);
            self.store_elements(line, &view);
        }
        let transposed = line.shape.rows == 1;
        let stored = shape.transposed_if(transposed);
        View { stored, transposed, stride: Stride::Fixed(0), reach: 0, ..view }.into()
    }

    /// Combines the rows of `term` if `shape` has one row, and its columns if that has one column.
    pub fn reduce_lines(
        &mut self,
        term: &Term<'c>,
        operation: Operation,
        flags: FastMath,
        shape: Shape,
    ) -> Term<'c> {
        let source = self.code.source;
        let flipped = term.transposed(term.source);
        let flips = term.reads_across() && !flipped.reads_across();
        let mut term = Term { source, ..if flips { flipped } else { term.clone() } };
        let wanted = shape.transposed_if(flips);
        if wanted.elements() == 1 {
            term = term.reshaped(Shape::column(term.shape.elements())).unwrap_or(term);
        }
        for across in [true, false] {
            let folding = Folding { operation, flags, across };
            if folding.lines(wanted).1 < folding.lines(term.shape).1 {
                term = self.fold_lines(&term, folding);
            }
        }
        self.reshape(&term, shape)
    }

    fn fold_lines(&mut self, term: &Term<'c>, folding: Folding) -> Term<'c> {
        let (count, length) = folding.lines(term.shape);
        let like = term.with(folding.shape(count, 1), Form::Product);
        let tile = self.folding_tile(term, folding);
        let vectors = term.shape.rows.div_ceil(self.lanes_for(term)) * term.shape.columns;
        let unrolled = self.unrolls(term.shape.elements().into(), vectors <= MOST_UNROLLED);
        let strategy = if unrolled { "unrolled" } else { "loops over" };
        self.note(
            term.source,
            format!("{} reduced to {}: {strategy} {tile} tiles", term.shape, like.shape),
        );
        let term = if unrolled { term.clone() } else { self.without_registers(term) };

        let result = like.shape.is_large().then(|| self.scratch(&like, like.shape.rows));
        let mut lanes = Vec::new();
        let writes_out = unrolled || result.is_none();
        self.for_each_part(count, folding.lines(tile).0, writes_out, |planner, first, lines| {
            let band = folding.window(first, Index::default(), folding.shape(lines, length));
            let band = term.window(&mut planner.code, band);
            let folded = planner.fold_band(&band, tile.within(band.shape), folding, unrolled);
            let Some(result) = result else { return lanes.extend(folded) };
            let window = folding.window(first, Index::default(), folding.shape(lines, 1));
            let to = result.window(&mut planner.code, window);
            planner.store_block(&like.with(window.shape, Form::Registers(folded.into())), &to);
        });
        result.map_or_else(|| like.with(like.shape, Form::Registers(lanes.into())), Term::from)
    }

    /// The part of `term` whose vectors are the partial results.
    fn folding_tile(&self, term: &Term<'c>, folding: Folding) -> Shape {
        let (lanes, shape) = (self.lanes_for(term), term.shape);
        if shape.elements() <= PARTIAL_RESULTS * lanes {
            return shape;
        }
        let (vectors, columns) = if folding.across {
            let vectors = shape.rows.div_ceil(lanes).min(PARTIAL_RESULTS);
            (vectors, PARTIAL_RESULTS / vectors)
        } else {
            let columns = shape.columns.min(COLUMNS_AT_ONCE);
            ((PARTIAL_RESULTS / columns).max(1), columns)
        };
        Shape::new(vectors * lanes, columns).within(shape)
    }

    /// Combines the tiles along `band` lane by lane, and then the lanes of each line.
    fn fold_band(
        &mut self,
        band: &Term<'c>,
        tile: Shape,
        folding: Folding,
        unrolled: bool,
    ) -> Vec<Lane> {
        let ((count, length), (_, step)) = (folding.lines(band.shape), folding.lines(tile));
        let lanes = self.lanes_for(band);
        let cells = if step == length {
            natural_cells(tile, lanes)
        } else {
            Cut::Columns.runs(tile, lanes).map(|run| run.cells(tile)).collect()
        };
        let add = |planner: &mut Self, start: Index, size: u32, so_far: Vec<Register>| {
            let window = folding.window(Index::default(), start, folding.shape(count, size));
            let part = band.window(&mut planner.code, window);
            planner.add_tile(&part, &cells, so_far, folding)
        };
        let first = self.evaluate(band, &cells);
        let parts = Parts { start: step, size: step, count: length / step - 1, unrolled };
        let mut partial =
            self.repeat(parts, first, |planner, start, so_far| add(planner, start, step, so_far));
        if !length.is_multiple_of(step) {
            partial = add(self, Index::at(length - length % step), length % step, partial);
        }
        let mut lines = vec![Vec::new(); count as usize];
        for (cells, register) in cells.iter().zip(partial) {
            for (&(row, column), index) in cells.iter().flatten().zip(0..) {
                lines[if folding.across { row } else { column } as usize]
                    .push(Lane { register, index });
            }
        }
        self.code.source = band.source;
        while lines[0].len() > 1 {
            lines = self.halve(&lines, lanes, folding);
        }
        lines.concat()
    }

    /// `part` may be smaller than the tile that `cells` cover.
    fn add_tile(
        &mut self,
        part: &Term<'c>,
        cells: &[Cells],
        mut sums: Vec<Register>,
        folding: Folding,
    ) -> Vec<Register> {
        let is_inside =
            |&(row, column): &(u32, u32)| row < part.shape.rows && column < part.shape.columns;
        for (whole, sum) in cells.iter().zip(&mut sums) {
            let present: Cells = whole.iter().map(|cell| cell.filter(is_inside)).collect();
            if present[0].is_some() {
                let vector = self.evaluate(part, std::slice::from_ref(&present))[0];
                let filler = neutral(folding.operation, part.element);
                let vector =
                    self.code.fill_padding(vector, |lane| present[lane] != whole[lane], filler);
                self.code.source = part.source;
                *sum = self.fold_pair(folding, *sum, vector);
            }
        }
        sums
    }

    /// Combines the second half of each line with the first. The halves of several lines share
    /// a vector, so all the lines together take about two shuffles each.
    fn halve(&mut self, lines: &[Vec<Lane>], lanes: u32, folding: Folding) -> Vec<Vec<Lane>> {
        let half = lines[0].len().next_power_of_two() / 2;
        let pairs = lines.iter().enumerate().flat_map(|(line, all)| {
            all.iter()
                .zip(&all[half..])
                .enumerate()
                .map(move |(place, (&a, &b))| (line, place, a, b))
        });
        let pairs = pairs.sorted_by_key(|&(.., a, _)| (a.register.index(), a.index)).collect_vec();
        let mut halved = lines.iter().map(|line| line[..half].to_vec()).collect_vec();
        let is_aligned = |&(.., a, b): &(usize, usize, Lane, Lane)| {
            a.index == b.index && self.code.ty(a.register) == self.code.ty(b.register)
        };
        if pairs.iter().all(is_aligned) {
            for (line, place, a, b) in pairs {
                halved[line][place].register = self.fold_pair(folding, a.register, b.register);
            }
            return halved;
        }
        // Within one register the first halves can stay where they are, which saves their shuffle.
        let stays = pairs.iter().flat_map(|&(.., a, b)| [a.register, b.register]).all_equal();
        for chunk in pairs.chunks(lanes as usize) {
            let places =
                chunk.iter().zip(0..).map(|(&(.., a, _), next)| if stays { a.index } else { next });
            let places = places.collect_vec();
            let blank = vec![None; (places[places.len() - 1] as usize + 1).next_power_of_two()];
            let mut sides = [blank.clone(), blank];
            for (&(.., a, b), &index) in chunk.iter().zip(&places) {
                (sides[0][index as usize], sides[1][index as usize]) = (Some(a), Some(b));
            }
            let sides = self.code.gather(self.code.ty(chunk[0].2.register).scalar(), &sides);
            let register = self.fold_pair(folding, sides[0], sides[1]);
            for (&(line, place, ..), index) in chunk.iter().zip(places) {
                halved[line][place] = Lane { register, index };
            }
        }
        halved
    }

    fn fold_pair(&mut self, folding: Folding, a: Register, b: Register) -> Register {
        let ty = self.code.ty(a);
        let beats = match folding.operation {
            Operation::Intrinsic("llvm.maximum", _) => FloatPredicate::Ogt,
            Operation::Intrinsic("llvm.minimum", _) => FloatPredicate::Olt,
            operation => {
                let flags = folding.flags & FastMath::CONTRACT;
                return self.code.add(Op::Apply(operation, flags), ty, &[a, b]);
            }
        };
        if self.machine.lanes(ty.scalar()) > 1 {
            return self.code.add(
                Op::Apply(folding.operation, FastMath::NO_SIGNED_ZEROS),
                ty,
                &[a, b],
            );
        }
        // Without an instruction for it, LLVM would call the C library.
        let truth = self.module.context().int(1);
        let [wins, is_nan] = [(beats, b), (FloatPredicate::Uno, a)].map(|(test, other)| {
            self.code.apply(Operation::Compare(test.into()), truth, &[a, other])
        });
        let better = self.code.apply(Operation::Select, ty, &[wins, a, b]);
        self.code.apply(Operation::Select, ty, &[is_nan, a, better])
    }
}
