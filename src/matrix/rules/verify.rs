//! Looks for loops as tables are loaded, by rewriting a sample of each left side.
//!
//! A loop that only other sizes or a larger expression would start is found when a program does.

use itertools::{Itertools, iproduct};

use super::{
    Rewriter, Rule,
    matching::{Match, Matcher, constant},
};
use crate::{
    builtins::{
        Catalog,
        rewrite::{Action, Rewrite, Variable},
    },
    diagnostics::Diagnostics,
    llvm::{Context, FastMath, Module, Type},
    matrix::{
        kernel::{Expression, Kind},
        shape::Shape,
    },
    target::FloatFormat,
};

/// Square matrices fit every pattern.
const SAMPLE_SHAPE: Shape = Shape { rows: 4, columns: 4 };

/// Reports the first loop, since any other rewrite may lead into the same one.
pub fn verify(catalog: &Catalog, diagnostics: &mut Diagnostics) {
    if catalog.user_rewrites().next().is_none() {
        return;
    }
    let rules: Vec<Rule> = catalog.rewrites().collect();
    let context = Context::default();
    let module = Module::new(&context, "samples");
    let float = context.float(FloatFormat::Single);
    let elements = [
        (context.int(32), FastMath::empty()),
        (float, FastMath::all()),
        (float, FastMath::empty()),
    ];
    for (&(rewrite, _), (element, flags)) in iproduct!(rules.iter().filter(|it| it.1), elements) {
        let Some(mut sample) = sample(&module, rewrite, element, flags) else { continue };
        if let Err(runaway) = Rewriter::new(&module, false).run(&rules, &mut sample) {
            let subject = format!("the left side of '{}'", rewrite.name);
            diagnostics.report(runaway.diagnostic(&subject));
            return;
        }
    }
}

/// The left side of `rewrite`, with a value of its own for each variable.
fn sample<'c>(
    module: &Module<'c>,
    rewrite: &Rewrite,
    element: Type<'c>,
    flags: FastMath,
) -> Option<Expression<'c>> {
    /// Far from the numbers that patterns usually have.
    const FIRST_VALUE: f64 = 1000.0;
    let (source, shape) = (element.zero(), SAMPLE_SHAPE);
    let bind = |(position, variable): (usize, &Variable)| {
        let source = constant(element, FIRST_VALUE + position as f64)?;
        let kind = if variable.sizes.is_some() { Kind::Flat } else { Kind::Splat(source) };
        Some((position, Expression { source, shape, element, kind, operands: Vec::new() }.into()))
    };
    let bound = rewrite.variables.iter().enumerate().filter_map(bind).collect_vec();
    let operations = vec![(Action::Add, source, Some(flags))];
    let found = Match { source, shape, element, bound, operations };
    Matcher { module, rewrite, is_mirrored: false }.build(&rewrite.from, &found)
}
