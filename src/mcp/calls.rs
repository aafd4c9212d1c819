//! Running tool calls: each on a worker, within its time, and answered at most once.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::arguments::Arguments;
use super::output::{Output, ToolError};
use super::pending::{CallNumber, PendingCall, PendingCalls};
use super::pool::{Job, Limits, Pool};
use super::reply::{Reply, Sink};
use super::revision::Revision;
use super::rpc::Id;
use super::tool::{Server, Tool};
use super::{log, results};
use crate::json::Raw;
use crate::util::budget::WORK;
use crate::util::cancel::Cancel;
use crate::util::heap;

/// A queued call counts as at least this many bytes, so that 1,024 small calls may wait, or 16 of the largest.
const LEAST_CALL_BYTES: usize = 16 * 1024;
const LIMITS: Limits = Limits {
    workers: 128,
    workers_per_group: 32,
    queued_bytes: 1024 * LEAST_CALL_BYTES,
    linger: Duration::from_secs(1),
};
const PANICKED: &str = "The tool failed with an internal error. Other calls are not affected.";

pub struct Call {
    /// An index into the server's tools.
    pub tool: usize,
    pub arguments: Arguments,
    pub revision: Revision,
    pub received: Instant,
}

pub struct Calls {
    server: Arc<Server>,
    pub pool: Arc<Pool>,
    pending: PendingCalls,
}

impl Calls {
    pub fn new(server: Arc<Server>) -> Arc<Self> {
        Arc::new(Self { server, pool: Pool::new(LIMITS), pending: PendingCalls::default() })
    }

    /// Answers a call at once if its tool can. Otherwise gives its job for the pool, whose id is the call's number.
    pub fn prepare(self: &Arc<Self>, call: Call, id: Id, session: &str, sink: &Arc<dyn Sink>) -> Option<Job> {
        let tool = self.tool(&call);
        if let Some(result) = contain(|| Ok(tool.handler.at_once(&call.arguments))).transpose() {
            sink.send(self.reply(&call, &id, result));
            return None;
        }
        let host = contain(|| Ok(tool.handler.host(&call.arguments))).unwrap_or_default();
        let group = host.unwrap_or_else(|| tool.name.to_owned());
        let bytes = LEAST_CALL_BYTES.max(call.arguments.bytes() + id.text().len() + session.len());
        let cancel = Cancel::default().with_deadline(call.received + self.server.time_limit);
        let pending = PendingCall { session: session.to_owned(), id, cancel: cancel.clone(), sink: Arc::clone(sink) };
        let number = self.pending.add(pending);
        let this = Arc::clone(self);
        Some(Job { id: number, group, bytes, run: Box::new(move || this.run(&call, &cancel, number)) })
    }

    pub fn cancel(&self, number: CallNumber) {
        self.pending.cancel(number);
        // Running a cancelled job only logs it. Doing that here frees its place in the queue at once.
        if let Some(job) = self.pool.withdraw(number) {
            (job.run)();
        }
    }

    pub fn cancel_by_id(&self, session: &str, id: Raw) {
        if let Some(number) = self.pending.find(session, id) {
            self.cancel(number);
        }
    }

    fn tool(&self, call: &Call) -> &Tool {
        &self.server.tools[call.tool]
    }

    fn run(&self, call: &Call, cancel: &Cancel, number: CallNumber) {
        if cancel.is_cancelled() {
            return self.log(call, "cancelled");
        }
        heap::keep_for_reuse();
        let mut memory = WORK.empty();
        let result = if call.received.elapsed() < self.server.time_limit {
            contain(|| self.tool(call).handler.call(&call.arguments, cancel, &mut memory))
        } else {
            Err(never_started(self.server.time_limit))
        };
        if cancel.is_cancelled() {
            return self.log(call, "cancelled");
        }
        self.pending.answer(number, |id| {
            let reply = self.reply(call, id, result);
            // A large reply now counts by itself, and sending it may take long.
            drop(memory);
            reply
        });
    }

    fn reply(&self, call: &Call, id: &Id, result: Result<Output, ToolError>) -> Reply {
        match &result {
            Ok(_) => self.log(call, "ok"),
            Err(error) => self.log(call, &error.message()),
        }
        results::call(&self.server, call.revision, id, result)
    }

    fn log(&self, call: &Call, ending: &str) {
        if self.server.verbose {
            let tool = self.tool(call).name;
            let millis = call.received.elapsed().as_millis();
            let line = format!("{}: {tool} {} {millis} ms: {ending}", self.server.name, call.arguments.summary());
            log::line(&line.replace(char::is_control, " "));
        }
    }
}

fn never_started(time_limit: Duration) -> ToolError {
    let seconds = time_limit.as_secs();
    format!("The call was not started: it waited {seconds} s behind other calls. Send fewer at once to a slow host.")
        .into()
}

/// Turns a panic into the failure of one call.
fn contain<T>(work: impl FnOnce() -> Result<T, ToolError>) -> Result<T, ToolError> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(PANICKED.into()))
}
