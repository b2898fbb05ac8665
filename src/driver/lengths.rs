//! `--run -msve-vector-bits=all`: runs a program at each vector length, and compares what it does.
//!
//! Each run is another mcc with one length in place of `all`, so that a crash ends only that run.

use std::{
    env,
    ffi::OsString,
    io::{self, Read, Write},
    iter,
    process::{self, ChildStdin, Command, Output, Stdio},
    sync::{Mutex, MutexGuard, PoisonError},
    thread,
};

use itertools::Itertools;

use super::{console, options::words};
use crate::{
    diagnostics::{Message, Severity},
    dialect::ScalableLength,
};

const FLAG: &str = "-msve-vector-bits=";

/// The lengths at which a program did one and the same thing.
struct Behaviour {
    lengths: Vec<u32>,
    output: Output,
}

/// Prints the first run's output. Ends the process with its status if all runs agree, or else with 1.
pub fn compare(arguments: Vec<OsString>, colour: Option<bool>) -> Result<(), Message> {
    let (flags, program_arguments) = words::expand(arguments)?;
    let mut behaviours: Vec<Behaviour> = Vec::new();
    for bits in ScalableLength::BITS {
        let output = run(&flags, bits, &program_arguments).map_err(|error| {
            Message::error(format!("cannot run the program at {bits} bits: {error}"))
        })?;
        match behaviours.iter_mut().find(|known| known.output == output) {
            Some(known) => known.lengths.push(bits),
            None => behaviours.push(Behaviour { lengths: vec![bits], output }),
        }
    }
    let first = &behaviours[0];
    let printed = io::stdout().write_all(&first.output.stdout).and_then(|()| io::stdout().flush());
    printed.map_err(|error| Message::error(format!("cannot write the output: {error}")))?;
    console::log(&first.output.stderr);
    let Some(second) = behaviours.get(1) else {
        let text = format!("at {}: the same output, and {}", first.place(), first.output.status);
        console::show(&Message::new(Severity::Note, text), colour);
        process::exit(first.output.status.code().unwrap_or(1))
    };
    let mut message = Message::error("what the program does depends on the vector length");
    let rivals = iter::once(second).chain(iter::repeat(first));
    message.help = behaviours.iter().zip(rivals).map(|(it, rival)| it.contrast(rival)).collect();
    let example = format!("to see one run in full, use '{FLAG}{}'", second.lengths[0]);
    Err(message.with_help(example))
}

fn run(flags: &[OsString], bits: u32, program_arguments: &[OsString]) -> io::Result<Output> {
    let mut command = Command::new(env::current_exe()?);
    command.args(flags).arg(format!("{FLAG}{bits}")).arg("--").args(program_arguments);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    if let Some(pipe) = child.stdin.take() {
        // Nothing waits for it, since the input may never end.
        thread::spawn(|| replay_input(pipe));
    }
    child.wait_with_output()
}

/// Feeds a run what earlier runs were given, and then more, until it or the input ends.
fn replay_input(mut pipe: ChildStdin) -> io::Result<()> {
    fn history() -> MutexGuard<'static, Vec<u8>> {
        static HISTORY: Mutex<Vec<u8>> = Mutex::new(Vec::new());
        HISTORY.lock().unwrap_or_else(PoisonError::into_inner)
    }
    let (mut sent, mut chunk) = (0, [0; 4096]);
    loop {
        let unsent = history()[sent..].to_vec();
        pipe.write_all(&unsent)?;
        sent += unsent.len();
        let mut input = io::stdin().lock();
        // An earlier run's thread may have read more while this one waited.
        if history().len() == sent {
            match input.read(&mut chunk)? {
                0 => return Ok(()),
                count => history().extend(&chunk[..count]),
            }
        }
    }
}

impl Behaviour {
    fn place(&self) -> String {
        match &self.lengths[..] {
            [leading @ .., last] if !leading.is_empty() => {
                format!("{} and {last} bits", leading.iter().join(", "))
            }
            only => format!("{} bits", only.iter().join("")),
        }
    }

    fn contrast(&self, rival: &Self) -> String {
        let (own, other) = (&self.output, &rival.output);
        let differences = [
            (own.status != other.status).then(|| own.status.to_string()),
            first_difference("the output", &own.stdout, &other.stdout),
            first_difference("standard error", &own.stderr, &other.stderr),
        ];
        format!("at {}: {}", self.place(), differences.into_iter().flatten().join("; "))
    }
}

fn first_difference(stream: &str, own: &[u8], other: &[u8]) -> Option<String> {
    let lines = |text| <[u8]>::split_inclusive(text, |&byte| byte == b'\n');
    let pairs = lines(own).zip_longest(lines(other)).map(|pair| pair.left_and_right());
    let (number, (line, _)) = (1..).zip(pairs).find(|(_, (own, other))| own != other)?;
    Some(match line.map(String::from_utf8_lossy) {
        Some(line) => format!("line {number} of {stream} is {:?}", line.trim_end_matches('\n')),
        None => format!("{stream} ends before line {number}"),
    })
}
