//! The repository as apps and packages: which files belong together, and which stacks each app uses.

use foldhash::{HashMap, HashSet};

use super::imports::bundlers;
use crate::code::extract::manifest::{Alias, Aliases, Manifest};
use crate::code::extract::{Content, Facts};
use crate::code::program::{Language, Program};
use crate::code::stack::Stack;
use crate::code::stack::pattern::SEPARATORS;

/// A position in a project's `files`.
pub(super) type FileId = usize;

pub(crate) struct Source<'a> {
    pub path: &'a str,
    pub facts: &'a Facts,
}

/// A folder with a manifest or a stack's `config`. The repository's root is one in any case.
#[derive(Default)]
pub(super) struct App<'a> {
    pub folder: &'a str,
    pub manifests: Vec<&'a Manifest>,
    /// The positions of the stacks that its manifests name.
    pub stacks: Vec<usize>,
    /// Those of its bundler's configuration.
    pub aliases: Vec<Alias>,
}

pub(super) struct Project<'a> {
    /// In the order of their paths.
    pub files: &'a [Source<'a>],
    /// All of the repository's, in order.
    paths: &'a [String],
    pub stacks: &'a [Stack],
    /// By stack, whether any manifest or import names it.
    pub is_in_use: Vec<bool>,
    pub apps: Vec<App<'a>>,
    /// By file.
    app_of: Vec<usize>,
    positions: HashMap<&'a str, FileId>,
    /// By the name in its manifest, the position of an app.
    pub named_apps: HashMap<&'a str, usize>,
    /// By folder, its `tsconfig` files.
    pub aliases: HashMap<&'a str, Vec<(FileId, &'a Aliases)>>,
}

pub(super) fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// A folder and those above it, up to the root, which is empty.
pub(super) fn upwards(folder: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder), |it| if it.is_empty() { None } else { Some(folder_of(it)) })
}

/// A path from a folder, with its `.` and `..` worked out.
pub(super) fn joined(folder: &str, path: &str) -> String {
    let mut segments = Vec::new();
    for segment in folder.split('/').chain(path.split('/')) {
        match segment {
            "" | "." => {}
            ".." => drop(segments.pop()),
            _ => segments.push(segment),
        }
    }
    segments.join("/")
}

/// Whether a dependency or an import is one of a stack's packages, or lies within it.
pub(super) fn is_package_of(stack: &Stack, name: &str) -> bool {
    stack.packages.iter().any(|package| {
        let start = package.trim_end_matches('*');
        let Some((own, rest)) = name.split_at_checked(start.len()) else { return false };
        own.eq_ignore_ascii_case(start)
            && (rest.is_empty() || start != package || rest.starts_with(SEPARATORS))
    })
}

impl<'a> Project<'a> {
    pub fn new(files: &'a [Source<'a>], paths: &'a [String], stacks: &'a [Stack]) -> Self {
        let (mut apps, mut by_folder) = (vec![App::default()], HashMap::from_iter([("", 0)]));
        let (mut named_apps, mut aliases, mut imports) =
            (HashMap::default(), HashMap::default(), HashSet::default());
        for (id, file) in files.iter().enumerate() {
            let mut folder = folder_of(file.path);
            match &file.facts.content {
                Content::Manifest(manifest) => {
                    if folder.ends_with("requirements") || folder.ends_with(".xcodeproj") {
                        folder = folder_of(folder);
                    }
                    let app = *by_folder.entry(folder).or_insert_with(|| {
                        apps.push(App { folder, ..App::default() });
                        apps.len() - 1
                    });
                    apps[app].manifests.push(manifest);
                    named_apps.extend(manifest.name.as_deref().map(|name| (name, app)));
                }
                Content::Aliases(own) => Vec::push(aliases.entry(folder).or_default(), (id, own)),
                Content::Program(program) => {
                    imports.extend(program.imports().filter(|it| !it.starts_with('.')))
                }
                Content::Sql(..) | Content::Nothing => {}
            }
        }
        let mut is_in_use: Vec<bool> = stacks
            .iter()
            .map(|it| it.packages.is_empty() || imports.iter().any(|name| is_package_of(it, name)))
            .collect();
        for app in &mut apps {
            let named = || {
                app.manifests
                    .iter()
                    .flat_map(|it| it.dependencies.iter().chain(&it.other_dependencies))
            };
            app.stacks = (0..stacks.len())
                .filter(|&it| named().any(|name| is_package_of(&stacks[it], name)))
                .collect();
            app.stacks.iter().for_each(|&stack| is_in_use[stack] = true);
        }
        for (position, stack) in stacks.iter().enumerate() {
            let Some(config) = &stack.config else { continue };
            for file in files {
                let (folder, name) = file.path.rsplit_once('/').unwrap_or(("", file.path));
                if is_in_use[position] && config.is_match(name) {
                    let app = *by_folder.entry(folder).or_insert_with(|| {
                        apps.push(App { folder, ..App::default() });
                        apps.len() - 1
                    });
                    if !apps[app].stacks.contains(&position) {
                        apps[app].stacks.push(position);
                    }
                }
            }
        }
        for file in files {
            let (folder, name) = file.path.rsplit_once('/').unwrap_or(("", file.path));
            if let Content::Program(program) = &file.facts.content
                && bundlers::is_configuration(name)
                && let Some(&app) = by_folder.get(folder)
            {
                apps[app].aliases.extend(bundlers::aliases(program));
            }
        }
        let nearest =
            |file: &Source| upwards(folder_of(file.path)).find_map(|it| by_folder.get(it).copied());
        let app_of = files.iter().map(|file| nearest(file).unwrap_or(0)).collect();
        let positions = files.iter().enumerate().map(|(id, file)| (file.path, id)).collect();
        Self { files, paths, stacks, is_in_use, apps, app_of, positions, named_apps, aliases }
    }

    pub fn path(&self, file: FileId) -> &'a str {
        self.files[file].path
    }

    pub fn find(&self, path: &str) -> Option<FileId> {
        self.positions.get(path).copied()
    }

    /// Whether the path of any file in the repository starts like this.
    pub fn has_path(&self, start: &str) -> bool {
        let next = self.paths.get(self.paths.partition_point(|it| **it < *start));
        next.is_some_and(|it| it.starts_with(start))
    }

    /// The files below a folder.
    pub fn below(&self, folder: &str) -> std::ops::Range<FileId> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let start = self.files.partition_point(|file| *file.path < *prefix);
        start..start + self.files[start..].partition_point(|file| file.path.starts_with(&prefix))
    }

    pub fn program(&self, file: FileId) -> Option<&'a Program> {
        match &self.files[file].facts.content {
            Content::Program(program) => Some(program),
            _ => None,
        }
    }

    pub fn programs(&self) -> impl Iterator<Item = (FileId, &'a Program)> {
        (0..self.files.len()).filter_map(|file| Some((file, self.program(file)?)))
    }

    pub fn app_of(&self, file: FileId) -> usize {
        self.app_of[file]
    }

    pub fn app(&self, file: FileId) -> &App<'a> {
        &self.apps[self.app_of[file]]
    }

    /// A file's path from its app's folder.
    pub fn path_in_app(&self, file: FileId) -> &'a str {
        self.path(file)[self.app(file).folder.len()..].trim_start_matches('/')
    }

    /// Whether a file imports a stack whose tables are on the device.
    pub fn has_local_tables(&self, file: FileId) -> bool {
        let Some(program) = self.program(file) else { return false };
        let mut stacks = self.stacks.iter().enumerate();
        stacks.any(|(position, stack)| {
            stack.has_local_tables
                && self.applies(position, program.language)
                && program.imports().any(|it| is_package_of(stack, it))
        })
    }

    /// Whether a stack is in use, and has rules for a language.
    pub fn applies(&self, stack: usize, language: Language) -> bool {
        self.is_in_use[stack] && self.stacks[stack].languages.iter().any(|it| it == language.name())
    }
}
