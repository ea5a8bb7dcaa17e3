//! A CONNECT proxy that leads to one stub and nowhere else.

use std::io::{self, BufReader, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use super::Request;

pub struct Proxy {
    pub url: String,
    pub tunnels: Arc<Mutex<Vec<Request>>>,
}

impl Proxy {
    pub fn to(stub: SocketAddr) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let tunnels = Arc::new(Mutex::new(Vec::new()));
        let log = Arc::clone(&tunnels);
        thread::spawn(move || {
            for mut client in listener.incoming().flatten() {
                log.lock().unwrap().extend(Request::read(&mut BufReader::new(&client), 0));
                let server = TcpStream::connect(stub).unwrap();
                client.write_all(b"HTTP/1.1 200 Connected\r\n\r\n").unwrap();
                pipe(client.try_clone().unwrap(), server.try_clone().unwrap());
                pipe(server, client);
            }
        });
        Self { url, tunnels }
    }
}

fn pipe(mut from: TcpStream, mut to: TcpStream) {
    thread::spawn(move || {
        let _ = io::copy(&mut from, &mut to);
        let _ = to.shutdown(Shutdown::Both);
    });
}
