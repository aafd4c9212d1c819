//! MCP on stdin and stdout: a message a line.

use std::io::{self, BufRead, BufReader, ErrorKind, IsTerminal, Read, Write};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;

use super::dispatch::{Client, Dispatcher};
use super::log;
use super::pool::{Job, Source};
use super::reply::{Reply, Sink};
use super::rpc::{self, Error, Incoming, MAX_MESSAGE};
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
    let mut reader = Reader { input: BufReader::new(input), line: Vec::new(), dispatcher, client, failed };
    // Until a call is under way only this thread writes, so a server starts with no other.
    loop {
        let line = reader.read_line();
        if let Ok(error) = failure.try_recv() {
            return unless_closed(error);
        }
        match line {
            Line::Done => {}
            Line::Batch => break,
            Line::Call(job) => {
                pool.submit(job);
                break;
            }
            Line::End => return Ok(()),
        }
    }
    // A read cannot be interrupted, so it gets a thread that can be left behind when the output closes.
    spawn_or_run(move || pool.submit_all(Box::new(reader)));
    // The channel closes when the reader and the last call have let go of the sink.
    failure.recv().map_or(Ok(()), unless_closed)
}

/// A client that goes away is no failure.
fn unless_closed(error: io::Error) -> io::Result<()> {
    if matches!(error.kind(), ErrorKind::BrokenPipe | ErrorKind::ConnectionReset) { Ok(()) } else { Err(error) }
}

/// Does the work on this thread if the system has no other to give. A server then outlives its output, until its input ends.
fn spawn_or_run<F: FnOnce() + Send + 'static>(work: F) {
    let (hand_over, handed) = mpsc::channel::<F>();
    match thread::Builder::new().spawn(move || handed.recv().map(|work| work())) {
        Ok(_) => _ = hand_over.send(work),
        Err(_) => work(),
    }
}

/// What became of a line of the input.
enum Line {
    /// It needs nothing more.
    Done,
    /// Any calls in it have been submitted.
    Batch,
    Call(Job),
    /// There was none left, or it could not be read.
    End,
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
        loop {
            match self.read_line() {
                Line::Done | Line::Batch => {}
                Line::Call(job) => return Some(job),
                Line::End => return None,
            }
        }
    }

    fn has_more(&self) -> bool {
        !self.input.buffer().is_empty()
    }
}

impl<R: Read> Reader<R> {
    fn read_line(&mut self) -> Line {
        self.try_to_read_line().unwrap_or_else(|error| {
            _ = self.failed.send(error);
            Line::End
        })
    }

    fn try_to_read_line(&mut self) -> io::Result<Line> {
        let Self { input, line, dispatcher, client, .. } = self;
        line.clear();
        line.shrink_to(USUAL_LINE_BYTES);
        if input.by_ref().take((MAX_MESSAGE + "\r\n".len()) as u64).read_until(b'\n', line)? == 0 {
            return Ok(Line::End);
        }
        let ([message @ .., b'\r', b'\n'] | [message @ .., b'\n'] | message) = line.as_slice();
        if message.len() > MAX_MESSAGE {
            if !line.ends_with(b"\n") {
                input.skip_until(b'\n')?;
            }
            client.refuse(None, Error::too_large());
        } else if !rpc::is_blank(message) {
            let incoming = rpc::parse(message);
            let otherwise = if matches!(incoming, Incoming::Batch(_)) { Line::Batch } else { Line::Done };
            return Ok(dispatcher.prepare(incoming, client).map_or(otherwise, Line::Call));
        }
        Ok(Line::Done)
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
