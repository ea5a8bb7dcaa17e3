//! MCP over newline-delimited JSON-RPC 2.0. No other layer knows about either.

mod inbox;
mod methods;
mod roots;
mod rpc;

use std::io::{self, BufRead, Write};
use std::sync::{Arc, Mutex, PoisonError, mpsc};

use self::inbox::{Inbox, Line};
use self::methods::Session;
use self::roots::Roots;
pub(crate) use self::roots::Workplace;

/// Serves requests in order until the input ends. No line ends it sooner.
pub(crate) fn serve(
    workplace: &mut Workplace,
    input: impl BufRead + Send + 'static,
    output: impl Write + Send + 'static,
) -> io::Result<()> {
    let output = Output(Arc::new(Mutex::new(output)));
    let (sender, responses) = mpsc::sync_channel(16);
    let inbox = Inbox::open(input, output.clone(), sender)?;
    let mut session = Session::new(workplace, Roots::new(output.clone(), responses));
    while let Some(request) = inbox.next()? {
        let reply = match &request.line {
            _ if request.is_cancelled() => None,
            Line::Whole(bytes) => rpc::answer(bytes, &mut |method, params| {
                session.serve(method, params, &|| request.is_cancelled())
            }),
            Line::TooLong { head, tail } => Some(rpc::refuse_too_long(head, tail)),
        };
        reply.map_or(Ok(()), |reply| output.send(reply))?;
        inbox.finish();
    }
    Ok(())
}

/// Shared with the thread that answers a ping.
#[derive(Clone)]
struct Output(Arc<Mutex<dyn Write + Send>>);

impl Output {
    fn send(&self, mut reply: String) -> io::Result<()> {
        // JSON allows these two in a string, but some clients take them for the end of a line.
        for (separator, escape) in [("\u{2028}", "\\u2028"), ("\u{2029}", "\\u2029")] {
            if memchr::memmem::find(reply.as_bytes(), separator.as_bytes()).is_some() {
                reply = reply.replace(separator, escape);
            }
        }
        reply.push('\n');
        let mut output = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        output.write_all(reply.as_bytes())?;
        output.flush()
    }
}
