//! Behaviour, tested through the real binary. One test program, so that it is linked once.

mod arguments;
mod bundle_discovery;
mod canonical_form;
mod damaged_maps;
mod diagrams;
mod doctor;
mod examples;
mod gate;
mod graph_properties;
mod graph_reads;
mod graph_writes;
mod hosted;
mod jobs;
mod journal_reads;
mod kritik;
mod library;
mod merge;
mod notes;
mod odd_definitions;
mod plugin;
mod protocol;
mod reliability;
mod support;
mod validator;
mod write_path;
