//! MCP on stdin and stdout: a message a line.

use std::io::{self, BufRead, BufReader, ErrorKind, IsTerminal, Read, Write};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;

use super::dispatch::{Client, Dispatcher};
use super::log;
use super::pool::{Job, Source};
use super::reply::{Reply, Sink};
use super::rpc::{self, Error, MAX_MESSAGE};
use super::tool::Server;
use crate::util::blocking::Blocking;
use crate::util::locks::lock;

/// What the buffer for a line shrinks to after a long one.
const USUAL_LINE_BYTES: usize = 16 * 1024;

/// Serves until the input has ended and every call is answered, or until the output is closed.
pub fn serve_stdio(server: Server) -> io::Result<()> {
    if io::stdin().is_terminal() {
        let name = server.name;
        log::announce(&format!(
            "{name} is waiting for an MCP client on stdin. Press Ctrl-C to stop; see `{name} --help`."
        ));
    }
    let served = serve(server, Blocking(io::stdin()), Blocking(io::stdout()));
    log::flush();
    served
}

pub fn serve(server: Server, input: impl Read + Send + 'static, output: impl Write + Send + 'static) -> io::Result<()> {
    let (failed, failure) = mpsc::channel();
    let sink = Arc::new(LineSink { writer: Mutex::new(output), failed: failed.clone() });
    let client = Client { revision: None, session: String::new(), sink };
    let dispatcher = Dispatcher::new(server);
    let pool = Arc::clone(&dispatcher.calls.pool);
    let reader = Reader { input: BufReader::new(input), line: Vec::new(), dispatcher, client, failed };
    // A read cannot be interrupted, so it gets a thread that can be left behind when the output closes.
    spawn_or_run(move || pool.submit_all(Box::new(reader)));
    // The channel closes when the reader and the last call have let go of the sink.
    match failure.recv() {
        Ok(error) if !matches!(error.kind(), ErrorKind::BrokenPipe | ErrorKind::ConnectionReset) => Err(error),
        _ => Ok(()),
    }
}

/// Does the work on this thread if the system has no other to give.
fn spawn_or_run<F: FnOnce() + Send + 'static>(work: F) {
    let (hand_over, handed) = mpsc::channel::<F>();
    match thread::Builder::new().spawn(move || handed.recv().map(|work| work())) {
        Ok(_) => _ = hand_over.send(work),
        Err(_) => work(),
    }
}

struct Reader<R> {
    input: BufReader<R>,
    line: Vec<u8>,
    dispatcher: Dispatcher,
    client: Client,
    failed: mpsc::Sender<io::Error>,
}

impl<R: Read + Send> Source for Reader<R> {
    fn next_job(&mut self) -> Option<Job> {
        self.read_to_job().unwrap_or_else(|error| {
            _ = self.failed.send(error);
            None
        })
    }

    fn has_more(&self) -> bool {
        !self.input.buffer().is_empty()
    }
}

impl<R: Read> Reader<R> {
    /// Answers each message up to the next call that needs a worker. `None` at the end of the input.
    fn read_to_job(&mut self) -> io::Result<Option<Job>> {
        let Self { input, line, dispatcher, client, .. } = self;
        loop {
            line.clear();
            line.shrink_to(USUAL_LINE_BYTES);
            if input.by_ref().take((MAX_MESSAGE + "\r\n".len()) as u64).read_until(b'\n', line)? == 0 {
                return Ok(None);
            }
            let ([message @ .., b'\r', b'\n'] | [message @ .., b'\n'] | message) = line.as_slice();
            if message.len() > MAX_MESSAGE {
                if !line.ends_with(b"\n") {
                    input.skip_until(b'\n')?;
                }
                client.refuse(None, Error::too_large());
            } else if !rpc::is_blank(message)
                && let Some(job) = dispatcher.prepare(rpc::parse(message), client)
            {
                return Ok(Some(job));
            }
        }
    }
}

/// Whichever thread has a reply writes it, whole. A client that stops reading thus stops the server's work too.
struct LineSink<W> {
    writer: Mutex<W>,
    failed: mpsc::Sender<io::Error>,
}

impl<W: Write + Send> Sink for LineSink<W> {
    fn send(&self, mut reply: Reply) {
        reply.json.push('\n');
        let mut writer = lock(&self.writer);
        if let Err(error) = writer.write_all(reply.json.as_bytes()).and_then(|()| writer.flush()) {
            _ = self.failed.send(error);
        }
    }
}
