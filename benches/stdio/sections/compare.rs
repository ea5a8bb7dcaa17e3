//! Our server beside the Node server and the floor. They take turns, so that noise hits all three.

use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::floor::Floor;
use crate::goals::{self, Measure, Row};
use crate::program::Program;
use crate::report::{self, Figure, figure};
use crate::server::Server;
use crate::workspace::{Files, SETTLING_TIME, Workspace};
use crate::{Result, calls};

const BYTES_AT_SIZE_ONE: f64 = 800e3;

/// `repository` has the map committed, with the code that it is drawn from.
pub(crate) fn run(
    ours: &Program,
    node: Option<&Program>,
    name: &str,
    files: &Files,
    repository: Option<&Workspace>,
    rounds: Option<u16>,
) -> Result<Vec<Row>> {
    let size = (files.size() as f64 / BYTES_AT_SIZE_ONE).max(1.0);
    // Odd, so that a median is a measured value: 51 at 1×, 17 at 10×, 5 at 100×.
    let rounds = rounds.map_or(((51.0 / size.sqrt()) as usize).max(5) | 1, usize::from);
    let node_ids = announce(name, files, rounds)?;
    let node_id = |round: usize| &node_ids[round * node_ids.len() / rounds];
    let queries: Vec<String> = (0..rounds).map(|round| query(node_id(round))).collect();

    let programs: Vec<&Program> = [ours].into_iter().chain(node).collect();
    let copy = |_| match repository {
        Some(repository) => Workspace::clone_of(repository.root()),
        None => Workspace::new(files),
    };
    let copies = programs.iter().map(copy).collect::<Result<Vec<_>>>()?;
    if repository.is_some() {
        thread::sleep(SETTLING_TIME);
    }
    let floor = Floor::new(files)?;
    let mut turns = Turns { rounds, has_node: node.is_some(), floor, rows: Vec::new() };
    let start = |i: usize| Server::start(programs[i], &copies[i]);
    let get_node = |server: &mut Server, round| -> Result<Duration> {
        Ok(server.call("get_node", json!({"node_id": node_id(round)}))?.time)
    };
    let search = |server: &mut Server, round: usize| -> Result<Duration> {
        Ok(server.call("list_nodes", json!({"query": queries[round]}))?.time)
    };

    turns.measure(goals::START, Some(Floor::start), |i, _| Ok(start(i)?.age_at_reply))?;
    turns.measure(goals::FIRST_ANSWER, Some(Floor::start_and_read), |i, round| {
        let mut server = start(i)?;
        get_node(&mut server, round)?;
        Ok(server.age_at_reply)
    })?;

    let mut servers = (0..programs.len()).map(start).collect::<Result<Vec<_>>>()?;
    for server in &mut servers {
        get_node(server, 0)?;
    }
    turns.measure(goals::PING, None, |i, _| Ok(servers[i].request("ping", json!({}))?.time))?;
    turns.measure(goals::LIST_NODES, Some(Floor::read_bundle), |i, _| {
        Ok(servers[i].call("list_nodes", json!({}))?.time)
    })?;
    turns.measure(goals::GET_NODE, Some(Floor::read_bundle_and_journal), |i, round| {
        get_node(&mut servers[i], round)
    })?;
    turns.measure(goals::SEARCH, Some(Floor::read_bundle), |i, round| {
        search(&mut servers[i], round)
    })?;
    turns.measure(goals::WRITE, Some(Floor::write), |i, round| {
        let reply = servers[i].call("update_node", calls::update(node_id(round), round))?;
        if reply.result["events"][0].is_null() {
            return Err(format!("{} wrote nothing for update_node", programs[i].name).into());
        }
        copies[i].settle()?;
        Ok(reply.time)
    })?;
    turns.measure(goals::SEARCH_AFTER_WRITE, None, |i, round| {
        servers[i].call("update_node", calls::update(node_id(round), rounds + round))?;
        copies[i].settle()?;
        search(&mut servers[i], round)
    })?;

    let peak = |i: usize| servers.get(i)?.peak_memory().map(Figure::Bytes);
    let floor = Some(Figure::Bytes(files.size()));
    turns.add(Row { measure: goals::MEMORY, ours: peak(0), node: peak(1), floor });
    servers.iter_mut().try_for_each(Server::require_valid_map)?;
    Ok(turns.rows)
}

/// The first two words of an id after its prefix, which both servers find on any map.
fn query(node_id: &str) -> String {
    node_id.split('-').skip(1).take(2).collect::<Vec<_>>().join(" ")
}

/// Starts the map's table, and gives its node ids.
fn announce(name: &str, files: &Files, rounds: usize) -> Result<Vec<String>> {
    let bundle: Value = serde_json::from_slice(files.bundle())
        .map_err(|error| format!("{name} is not plain JSON: {error}"))?;
    let list = |key: &str| bundle[key].as_array().map_or(&[][..], Vec::as_slice);
    let ids: Vec<String> =
        list("nodes").iter().filter_map(|node| node["id"].as_str()).map(str::to_owned).collect();
    if ids.is_empty() {
        return Err(format!("{name} has no nodes to ask about").into());
    }
    let lines: usize = files.journals().map(|text| memchr::memchr_iter(b'\n', text).count()).sum();
    let note = format!(
        "{} nodes, {} edges, {} events, {}. Medians of {rounds} rounds.",
        ids.len(),
        list("edges").len(),
        list("journal").len() + lines,
        figure(Some(Figure::Bytes(files.size()))),
    );
    report::table(&format!("Map: {name}"), &note, &Row::COLUMNS);
    Ok(ids)
}

struct Turns<'a> {
    rounds: usize,
    has_node: bool,
    floor: Floor<'a>,
    rows: Vec<Row>,
}

impl<'a> Turns<'a> {
    /// `time` is given the server (ours is 0, Node's 1) and the round.
    fn measure(
        &mut self,
        measure: Measure,
        floor: Option<fn(&mut Floor<'a>) -> Result<Duration>>,
        mut time: impl FnMut(usize, usize) -> Result<Duration>,
    ) -> Result<()> {
        let [mut ours, mut node, mut floors] = [Vec::new(), Vec::new(), Vec::new()];
        for round in 0..self.rounds {
            // Ours and the floor swap places, so that neither always follows the Node server.
            let mut floor_if = |is_its_turn: bool| {
                floor.filter(|_| is_its_turn).map(|floor| floor(&mut self.floor)).transpose()
            };
            floors.extend(floor_if(round % 2 == 0)?);
            ours.push(time(0, round)?);
            floors.extend(floor_if(round % 2 == 1)?);
            if self.has_node {
                let taken = time(1, round)?;
                node.push(taken);
                // It may go on collecting garbage after its reply.
                thread::sleep(taken / 10);
            }
        }
        let [ours, node, floor] = [ours, node, floors].map(Figure::median);
        self.add(Row { measure, ours, node, floor });
        Ok(())
    }

    fn add(&mut self, row: Row) {
        row.print();
        self.rows.push(row);
    }
}
