//! Just enough HTTP/1.1, so that a test can also get it wrong on purpose.

use std::collections::HashMap;
use std::io::{BufRead, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::Value;

#[derive(Clone, Debug)]
pub struct Request {
    pub method: String,
    pub path: String,
    headers: HashMap<String, String>,
    pub body: Vec<u8>,
    /// Which of the stub's connections it came on.
    pub connection: usize,
}

impl Request {
    pub fn read(stream: &mut impl BufRead, connection: usize) -> Option<Self> {
        let mut lines = stream.lines().map_while(Result::ok).take_while(|line| !line.is_empty());
        let first = lines.next()?;
        let mut words = first.split(' ').map(str::to_owned);
        let headers: HashMap<_, _> = lines
            .filter_map(|line| {
                let (name, value) = line.split_once(':')?;
                Some((name.to_lowercase(), value.trim().to_owned()))
            })
            .collect();
        let mut body = vec![0; headers.get("content-length").map_or(0, |n| n.parse().unwrap())];
        stream.read_exact(&mut body).ok()?;
        Some(Self { method: words.next()?, path: words.next()?, headers, body, connection })
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(String::as_str)
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_default()
    }

    /// The method and what follows the project's id, as in `POST /mutations` or `GET`.
    pub fn route(&self) -> String {
        match self.path.splitn(6, '/').nth(5) {
            Some(rest) => format!("{} /{rest}", self.method),
            None => self.method.clone(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Response {
    pub status: u16,
    headers: Vec<(&'static str, String)>,
    pub body: Vec<u8>,
}

impl Response {
    pub fn text(status: u16, body: &str) -> Self {
        Self { status, headers: vec![], body: body.into() }
    }

    pub fn json(status: u16, body: Value) -> Self {
        Self::text(status, &body.to_string()).with("content-type", "application/json")
    }

    pub fn with(mut self, name: &'static str, value: impl ToString) -> Self {
        self.headers.push((name, value.to_string()));
        self
    }

    pub fn gzipped(self) -> Self {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(&self.body).unwrap();
        Self { body: encoder.finish().unwrap(), ..self }.with("content-encoding", "gzip")
    }

    /// Announces `length` bytes of body, whether or not there are that many.
    pub fn write(&self, stream: &mut impl Write, length: usize) {
        let mut head = format!("HTTP/1.1 {} Stub\r\ncontent-length: {length}\r\n", self.status);
        head.extend(self.headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")));
        // A client that has hung up is some test's subject, not the stub's failure.
        let _ = stream.write_all(&[head.as_bytes(), b"\r\n", &self.body].concat());
        let _ = stream.flush();
    }
}
