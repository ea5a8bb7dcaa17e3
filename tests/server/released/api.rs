//! Each released item of the library, with its signature. Removing or changing one stops this file
//! from compiling.

use std::fmt::Debug;

use arkaik_mcp::{Error, Finding, Plan, ProductMap, Repository, Result, Verdict};
use serde::Serialize;
use serde_json::Value;

const _: fn(Result<u8>) -> std::result::Result<u8, Error> = |result| result;
const _: fn(Result<u8, ()>) -> std::result::Result<u8, ()> = |result| result;
const _: fn(&Error) -> &str = Error::message;
const _: for<'a> fn(&'a Error, &str) -> Option<&'a Value> = Error::detail;

const _: fn(&'static str) -> Repository = Repository::open;
const _: fn(std::path::PathBuf) -> Repository = Repository::open;
const _: fn(&mut Repository) -> Result<ProductMap> = Repository::load;
const _: fn(&mut Repository, &str) -> Result<Plan> = Repository::plan;
const _: fn(&mut Repository, Plan) -> Result<Vec<Value>> = Repository::save;
const _: fn(&mut Repository, &str, Value) -> Result<Value> = Repository::call;

const _: fn(&mut Plan, &str, Value) -> Result<Value> = Plan::apply;
const _: fn(&Plan) -> ProductMap = Plan::preview;

const _: fn(&str) -> Result<ProductMap> = ProductMap::from_json;
const _: fn(&ProductMap) -> String = ProductMap::to_json;
const _: fn(&ProductMap) -> Verdict = ProductMap::validate;
const _: fn(&ProductMap) -> Value = ProductMap::project;
const _: fn(&ProductMap, &str) -> Option<Value> = ProductMap::node;
const _: fn(&ProductMap) -> Option<Value> = |map| map.nodes().next();
const _: fn(&ProductMap) -> Option<Value> = |map| map.edges().next();
const _: fn(&ProductMap) -> Option<Value> = |map| map.events().next();

const _: fn(&Verdict) -> bool = Verdict::is_valid;
const _: fn(&Verdict) -> &[Finding] = Verdict::errors;
const _: fn(&Verdict) -> &[Finding] = Verdict::warnings;

const _: fn(&Finding) -> &str = Finding::path;
const _: fn(&Finding) -> &str = Finding::rule;
const _: fn(&Finding) -> &str = Finding::message;
const _: fn(&Finding) -> bool = Finding::is_error;

// The traits are API too, also those that a type gets from its private fields.
const _: () = {
    const fn is_sendable<T: Send + Unpin + 'static>() {}
    is_sendable::<(Error, Finding, Plan, ProductMap, Repository, Verdict)>();
    const fn is_shareable<T: Sync>() {}
    is_shareable::<(Error, Finding, ProductMap, Repository, Verdict)>();
    const fn is_cloneable<T: Clone + Debug>() {}
    is_cloneable::<(Error, Finding, ProductMap)>();
    const fn is_printable<T: Debug + Serialize>() {}
    is_printable::<(Error, Finding, Verdict)>();
    const fn is_error<T: std::error::Error>() {}
    is_error::<Error>();
};
