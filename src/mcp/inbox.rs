//! Reads ahead of the call that is being served, on a thread of its own, so that a cancellation is
//! seen, a ping is answered and a response arrives while that call waits.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::{Output, methods, rpc};
use crate::model::Json;

pub(super) const MAX_LINE_BYTES: usize = 16 << 20;
/// How much of each end of an overlong line is kept, to look for its id.
const END_BYTES: usize = 4 << 10;
/// The most lines that wait in memory.
const MOST_WAITING: usize = 64;
/// A ping keeps its place in the order, unless the call ahead of it has run for this long.
const PING_PATIENCE: Duration = Duration::from_millis(500);
/// A longer line is neither a ping nor a cancellation.
const MAX_CONTROL_BYTES: usize = 16 << 10;

pub(super) enum Line {
    Whole(Vec<u8>),
    TooLong { head: Vec<u8>, tail: Vec<u8> },
}

pub(super) struct Inbox {
    requests: mpsc::Receiver<io::Result<Request>>,
    unfinished: Arc<Unfinished>,
}

pub(super) struct Request {
    pub line: Line,
    cancelled: Arc<AtomicBool>,
}

/// The requests that have been read and not yet answered, oldest first.
struct Unfinished {
    queue: Mutex<Queue>,
    progress: Condvar,
    responses: mpsc::SyncSender<Value>,
}

struct Queue {
    requests: VecDeque<(Option<Value>, Arc<AtomicBool>)>,
    /// When the oldest one's turn began.
    since: Instant,
}

/// All that is read of a line ahead of its turn.
#[derive(Default, Deserialize)]
struct Envelope {
    id: Option<Value>,
    method: Option<String>,
    result: Option<IgnoredAny>,
    error: Option<IgnoredAny>,
}

impl Inbox {
    /// The client's responses to our own requests go to `responses`.
    pub fn open(
        mut input: impl BufRead + Send + 'static,
        output: Output,
        responses: mpsc::SyncSender<Value>,
    ) -> io::Result<Self> {
        let queue = Mutex::new(Queue { requests: VecDeque::new(), since: Instant::now() });
        let unfinished = Arc::new(Unfinished { queue, progress: Condvar::new(), responses });
        let (sender, requests) = mpsc::sync_channel(MOST_WAITING);
        let shared = unfinished.clone();
        thread::Builder::new().spawn(move || {
            while let Some(line) = next_line(&mut input).transpose() {
                let Some(request) = line.and_then(|line| shared.take(line, &output)).transpose()
                else {
                    continue;
                };
                let has_failed = request.is_err();
                if sender.send(request).is_err() || has_failed {
                    break;
                }
            }
        })?;
        Ok(Self { requests, unfinished })
    }

    /// `None` at the end of the input.
    pub fn next(&self) -> io::Result<Option<Request>> {
        self.requests.recv().ok().transpose()
    }

    /// The request that `next` gave has been dealt with.
    pub fn finish(&self) {
        let mut queue = self.unfinished.lock();
        queue.requests.pop_front();
        queue.since = Instant::now();
        self.unfinished.progress.notify_one();
    }
}

impl Request {
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::SeqCst)
    }
}

impl Unfinished {
    /// Deals with a ping, a cancellation or a response at once, and gives any other line back to be served.
    fn take(&self, line: Line, output: &Output) -> io::Result<Option<Request>> {
        let bytes = if let Line::Whole(bytes) = &line { bytes.as_slice() } else { &[] };
        let is_short_object = bytes.len() <= MAX_CONTROL_BYTES && bytes.starts_with(b"{");
        let Envelope { id, method, result, error } =
            serde_json::from_slice(bytes).unwrap_or_default();
        match method.as_deref() {
            None if result.or(error).is_some() => {
                // Only responses that nobody asked for can fill the channel.
                let _ = self.responses.try_send(serde_json::from_slice(bytes).unwrap_or_default());
            }
            Some("notifications/cancelled") if is_short_object && id.is_none() => {
                self.cancel(bytes)
            }
            Some("ping") if is_short_object => {
                self.wait_for_turn();
                let reply = rpc::answer(bytes, &mut |_, params| methods::ping(&params).map(Some));
                return reply.map_or(Ok(()), |reply| output.send(reply)).map(|()| None);
            }
            _ => {}
        }
        let (mut queue, cancelled) = (self.lock(), Arc::new(AtomicBool::new(false)));
        if queue.requests.is_empty() {
            queue.since = Instant::now();
        }
        queue.requests.push_back((id, cancelled.clone()));
        Ok(Some(Request { line, cancelled }))
    }

    fn cancel(&self, notification: &[u8]) {
        let notification: Value = serde_json::from_slice(notification).unwrap_or_default();
        let params = notification.field("params");
        for (id, cancelled) in &self.lock().requests {
            if id.is_some() && id.as_ref() == params.field("requestId") {
                cancelled.store(true, Ordering::SeqCst);
            }
        }
    }

    fn wait_for_turn(&self) {
        let mut queue = self.lock();
        while !queue.requests.is_empty()
            && let Some(left) = PING_PATIENCE.checked_sub(queue.since.elapsed())
        {
            queue =
                self.progress.wait_timeout(queue, left).unwrap_or_else(PoisonError::into_inner).0;
        }
    }

    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Never holds more of a line than the limit.
fn next_line(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    let mut read =
        |line: &mut Vec<u8>, most: usize| input.by_ref().take(most as u64).read_until(b'\n', line);
    let mut line = Vec::new();
    if read(&mut line, MAX_LINE_BYTES + "\r\n".len())? == 0 {
        return Ok(None);
    }
    let content =
        line.strip_suffix(b"\n").map_or(&line[..], |rest| rest.strip_suffix(b"\r").unwrap_or(rest));
    if content.len() <= MAX_LINE_BYTES {
        return Ok(Some(Line::Whole(line)));
    }
    let head = line[..END_BYTES].to_vec();
    loop {
        line.drain(..line.len().saturating_sub(END_BYTES));
        if line.ends_with(b"\n") || read(&mut line, MAX_LINE_BYTES)? == 0 {
            return Ok(Some(Line::TooLong { head, tail: line }));
        }
    }
}
