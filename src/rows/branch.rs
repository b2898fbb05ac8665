//! The blocks of a row's `likely(test) ? a : b`.

use crate::llvm::{Block, Builder, Value};

/// The metadata of a branch whose likely way gives a constant.
pub const USUALLY_CONSTANT: &str = "mcc.usually_constant";

/// A branch whose two ways are being filled.
pub(super) struct Fork<'c> {
    start: Value<'c>,
    /// Where the likely way has ended, once it has.
    likely_end: Block<'c>,
    unlikely: Block<'c>,
    joined: Block<'c>,
}

impl<'c> Fork<'c> {
    /// Leaves the builder in the likely way, and also gives the branch instruction.
    pub(super) fn open(builder: &Builder<'c>, test: Value<'c>) -> (Self, Value<'c>) {
        let test = builder.uniform_intrinsic("llvm.expect", &[test, test.ty().const_int(1)]);
        // The portable stage writes into the middle of a finished block.
        let joined = match test.named("is_likely").next() {
            Some(next) => {
                builder.split_before(next, "joined");
                next.block()
            }
            None => {
                let block = builder.function().append_block("joined");
                block.move_after(builder.block());
                block
            }
        };
        let [likely, unlikely] = ["likely", "unlikely"].map(|name| joined.insert_before(name));
        let branch = builder.branch_if(test, likely, unlikely);
        builder.position_at_end(likely);
        (Self { start: branch, likely_end: likely, unlikely, joined }, branch)
    }

    /// Ends the likely way, and starts the other.
    pub(super) fn switch(&mut self, builder: &Builder<'c>) -> Value<'c> {
        self.likely_end = builder.block();
        let branch = builder.branch(self.joined);
        builder.position_at_end(self.unlikely);
        branch
    }

    /// Ends the other way, and gives the result of the one that was taken.
    pub(super) fn close(self, builder: &Builder<'c>, [likely, other]: [Value<'c>; 2]) -> Value<'c> {
        let (other_end, location) = (builder.block(), builder.location());
        let branch = builder.branch(self.joined);
        match self.joined.first() {
            Some(first) => builder.position_before(first),
            None => builder.position_at_end(self.joined),
        }
        builder.set_location(location);
        if likely.ty().is_void() {
            return branch;
        }
        if likely.is_constant() {
            self.start.set_metadata(USUALLY_CONSTANT, builder.context().metadata_node(&[]));
        }
        builder.phi(likely.ty(), &[(likely, self.likely_end), (other, other_end)])
    }
}
