//! Puts results in place so that a failure or an interrupt leaves nothing half done.

use std::{
    ffi::c_int,
    fs::{self, OpenOptions, Permissions},
    io::{self, Write},
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    },
};

use signal_hook::{
    consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ},
    flag, low_level,
};
use tempfile::TempPath;

use super::{
    console,
    input::{cannot, is_standard_stream},
};
use crate::diagnostics::Message;

/// The contents of one output file.
pub struct Artifact {
    /// `-` for standard output.
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    pub is_executable: bool,
}

impl Artifact {
    pub fn new(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), bytes: bytes.into(), is_executable: false }
    }

    /// The regular file to replace, or nothing if the path is a device, a pipe or the like.
    fn replaceable_file(&self) -> Option<PathBuf> {
        let is_stream = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"];
        if is_standard_stream(&self.path) || is_stream.iter().any(|it| self.path.starts_with(it)) {
            return None;
        }
        match fs::metadata(&self.path) {
            Ok(metadata) if !metadata.is_file() => None,
            // A symbolic link stays, and the file behind it changes.
            _ => Some(fs::canonicalize(&self.path).unwrap_or_else(|_| self.path.clone())),
        }
    }

    fn write_through(&self) -> io::Result<()> {
        if !is_standard_stream(&self.path) {
            return OpenOptions::new().append(true).open(&self.path)?.write_all(&self.bytes);
        }
        let mut stdout = io::stdout().lock();
        let written = stdout.write_all(&self.bytes).and_then(|()| stdout.flush());
        if written.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            // The reader has seen enough, as `head` does. That is not worth a message.
            console::exit(false);
        }
        written
    }

    fn write_beside(&self, file: &Path) -> io::Result<TempPath> {
        let mode = Permissions::from_mode(if self.is_executable { 0o777 } else { 0o666 });
        let folder = file.parent().unwrap_or(Path::new(""));
        let mut temporary =
            tempfile::Builder::new().prefix(".mcc-").permissions(mode).tempfile_in(folder)?;
        temporary.as_file_mut().write_all(&self.bytes)?;
        Ok(temporary.into_temp_path())
    }

    fn failure(&self, error: &io::Error) -> Message {
        let is_stdout = is_standard_stream(&self.path);
        cannot("write", if is_stdout { Path::new("<stdout>") } else { &self.path }, error)
    }
}

/// Writes the artifacts. No existing file is touched until all of them have been written.
pub fn write(artifacts: &[Artifact]) -> Result<(), Message> {
    let mut files = Vec::new();
    for artifact in artifacts {
        match artifact.replaceable_file() {
            Some(file) => files.push((artifact, file)),
            None => artifact.write_through().map_err(|error| artifact.failure(&error))?,
        }
    }
    if files.is_empty() {
        return Ok(());
    }
    deferring_interrupts(|| {
        let stage = |(artifact, file): &(&Artifact, PathBuf)| {
            artifact.write_beside(file).map_err(|error| artifact.failure(&error))
        };
        let staged: Vec<TempPath> = files.iter().map(stage).collect::<Result<_, _>>()?;
        staged.into_iter().zip(&files).try_for_each(|(temporary, (artifact, file))| {
            temporary.persist(file).map_err(|failure| artifact.failure(&failure.error))
        })
    })
}

struct Interrupts {
    is_immediate: Arc<AtomicBool>,
    /// The signal that has arrived meanwhile, or 0.
    pending: Arc<AtomicUsize>,
    /// How many calls of [`deferring_interrupts`] are under way.
    depth: AtomicUsize,
}

static INTERRUPTS: LazyLock<Interrupts> = LazyLock::new(|| {
    let (is_immediate, pending) = (Arc::new(AtomicBool::new(true)), Arc::default());
    // Without a handler, passing `ulimit -f` would kill the process instead of failing a write.
    flag::register(SIGXFSZ, Arc::default()).expect("the signal can be caught");
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        flag::register_conditional_default(signal, Arc::clone(&is_immediate))
            .and_then(|_| flag::register_usize(signal, Arc::clone(&pending), signal as usize))
            .expect("the signal can be caught");
    }
    Interrupts { is_immediate, pending, depth: AtomicUsize::new(0) }
});

/// Runs `work`, which owns temporary files. An interrupt takes effect once they are gone.
pub fn deferring_interrupts<T>(work: impl FnOnce() -> T) -> T {
    let Interrupts { is_immediate, pending, depth } = &*INTERRUPTS;
    depth.fetch_add(1, SeqCst);
    is_immediate.store(false, SeqCst);
    let result = work();
    if depth.fetch_sub(1, SeqCst) == 1 {
        is_immediate.store(true, SeqCst);
        if let signal @ 1.. = pending.load(SeqCst) {
            let _ = low_level::emulate_default_handler(signal as c_int);
        }
    }
    result
}

/// Whether an interrupt is waiting, so that long work should give up.
pub fn is_interrupted() -> bool {
    INTERRUPTS.pending.load(SeqCst) != 0
}
