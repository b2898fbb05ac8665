//! The `mcc` command.

fn main() {
    mcc::main()
}
