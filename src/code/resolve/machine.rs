//! The evaluator's state. It runs each function once with its parameters left open. Where that shows
//! that a parameter decides a path, a table or a receiver, a call that knows it runs the function
//! again in a frame of its own. That is how a wrapper's `get("/orders")` becomes a request.

use std::rc::Rc;

use compact_str::CompactString;
use foldhash::{HashMap, HashSet};

use super::classes::{ClassInfo, Classes};
use super::constants::Constants;
use super::effects::Effects;
use super::elements::TopElements;
use super::models::ModelNames;
use super::names::Packages;
use super::namesakes::Namesakes;
use super::project::{FileId, Project};
use super::refinement::Tries;
use super::rules::RuleIndex;
use super::switches::Switches;
use super::value::{Closure, FrameId, Interned, Open, Site, Value, ValueId, Values};
use crate::code::program::{ExprId, Program, Scope, ScopeId};

/// Deeper evaluations give an unknown value.
pub(super) const MAX_DEPTH: usize = 1_500;
const FUEL_PER_STEP: usize = 100_000;
/// From here on a function is run later, so that a long chain of calls never gets that deep.
const DEFERRING_DEPTH: usize = 600;

/// One scope, with what is known of its surroundings.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Frame {
    pub file: FileId,
    pub scope: ScopeId,
    pub outer: Option<FrameId>,
    pub this: ValueId,
    /// By parameter. One that is `None` or past the end is open.
    pub arguments: Rc<[Option<ValueId>]>,
    /// The marks of the block that it runs in, such as a group of routes.
    pub ambient: ValueId,
}

#[derive(Default)]
pub(super) struct FrameState {
    pub has_run: bool,
    /// The frame whose call made it, if it has arguments.
    pub caller: Option<FrameId>,
    pub wants: Vec<(Open, Want)>,
    /// The frames that it calls, renders or hands on.
    pub uses: Vec<(FrameId, ExprId)>,
}

/// What a frame would learn from an argument.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Want {
    /// Anything that is known, such as a path.
    Value,
    /// Something with methods or marks, such as a client or a router.
    Object,
}

pub(super) struct Machine<'a> {
    pub project: &'a Project<'a>,
    pub values: Values,
    pub effects: Effects,
    pub rules: RuleIndex<'a>,
    pub packages: Packages<'a>,
    pub classes: Classes<'a>,
    pub constants: Constants,
    pub namesakes: Namesakes,
    pub top_elements: TopElements,
    pub model_names: ModelNames,
    /// `None` until a route asks for one.
    pub switches: Option<Switches>,
    frames: Interned<Frame>,
    /// By frame.
    pub states: Vec<FrameState>,
    programs: Vec<&'a Program>,
    /// `None` while it is being evaluated.
    pub results: HashMap<Site, Option<ValueId>>,
    pub class_infos: HashMap<ValueId, Rc<ClassInfo>>,
    pub function_marks: HashMap<Closure, ValueId>,
    /// Also the members that are assigned to functions.
    pub module_members: HashMap<(ValueId, CompactString), Option<ValueId>>,
    /// What rules have put aside, by its key.
    pub kept: HashMap<ValueId, Vec<ValueId>>,
    /// The stacks whose files have been run to see what they keep.
    pub searched_stacks: HashSet<usize>,
    /// The keys for which the same has been done.
    pub searched_keys: HashSet<ValueId>,
    /// By function or class, the sets of arguments that it has had since it last had an effect.
    pub idle_tries: HashMap<(FileId, ScopeId), Tries>,
    started_files: HashSet<FileId>,
    has_run: HashSet<(FileId, ScopeId)>,
    deferred: Vec<FrameId>,
    pub depth: usize,
    /// The evaluations that the current step has left.
    pub fuel: usize,
    /// Past this many frames, no call gets one of its own.
    most_frames: usize,
}

impl<'a> Machine<'a> {
    pub fn new(project: &'a Project<'a>) -> Self {
        const FRAMES_PER_SCOPE: usize = 20;
        const SPARE_FRAMES: usize = 20_000;
        let scopes: usize = project.programs().map(|(_, program)| program.scopes.len()).sum();
        Self {
            project,
            values: Values::new(),
            effects: Effects::default(),
            rules: RuleIndex::new(project),
            packages: Packages::new(project),
            classes: Classes::new(project),
            constants: Constants::new(project),
            namesakes: Namesakes::new(project),
            model_names: ModelNames::new(project),
            top_elements: TopElements::default(),
            switches: None,
            frames: Interned::default(),
            states: Vec::new(),
            programs: Vec::new(),
            results: HashMap::default(),
            class_infos: HashMap::default(),
            function_marks: HashMap::default(),
            module_members: HashMap::default(),
            kept: HashMap::default(),
            searched_keys: HashSet::default(),
            searched_stacks: HashSet::default(),
            idle_tries: HashMap::default(),
            started_files: HashSet::default(),
            has_run: HashSet::default(),
            deferred: Vec::new(),
            depth: 0,
            fuel: usize::MAX,
            most_frames: SPARE_FRAMES + FRAMES_PER_SCOPE * scopes,
        }
    }

    /// Runs every scope of a file that nothing has run yet.
    pub fn run_file(&mut self, file: FileId) {
        let Some(program) = self.project.program(file) else { return };
        if !self.started_files.insert(file) {
            return;
        }
        for scope in program.scope_ids() {
            if program.scope(scope).is_type() {
                self.step(|machine| machine.run_class(file, scope));
            } else if !self.has_run.contains(&(file, scope))
                && let Some(frame) = self.open_frame(file, scope)
            {
                self.run(frame);
            }
        }
    }

    pub fn run_deferred(&mut self) {
        while let Some(frame) = self.deferred.pop() {
            self.run(frame);
        }
    }

    pub fn defer(&mut self, frame: FrameId) {
        if !self.states[frame.0 as usize].has_run {
            self.deferred.push(frame);
        }
    }

    pub fn run(&mut self, frame: FrameId) {
        if self.states[frame.0 as usize].has_run {
            return;
        }
        if self.depth > DEFERRING_DEPTH {
            return self.deferred.push(frame);
        }
        self.states[frame.0 as usize].has_run = true;
        let Frame { file, scope: id, outer, this, .. } = *self.frame(frame);
        self.has_run.insert((file, id));
        let scope = self.scope(frame);
        if let Some(outer) = outer
            && !scope.annotations.is_empty()
            && !scope.is_type()
        {
            self.marks_of_function(Closure { outer, scope: id, this });
        }
        for &expr in &scope.steps {
            self.step(|machine| {
                if machine.is_live(Site { frame, expr }) {
                    machine.value(Site { frame, expr });
                }
            });
        }
    }

    /// Does a piece of work with fuel of its own, so that one tangle costs no other its turn.
    pub fn step<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.fuel, FUEL_PER_STEP);
        let result = work(self);
        self.fuel = outer;
        result
    }

    pub fn frame(&self, frame: FrameId) -> &Frame {
        &self.frames[frame.0 as usize]
    }

    pub fn frame_ids(&self) -> impl Iterator<Item = FrameId> + use<> {
        (0..self.frames.len() as u32).map(FrameId)
    }

    pub fn file(&self, frame: FrameId) -> FileId {
        self.frame(frame).file
    }

    pub fn program(&self, frame: FrameId) -> &'a Program {
        self.programs[frame.0 as usize]
    }

    pub fn scope(&self, frame: FrameId) -> &'a Scope {
        self.program(frame).scope(self.frame(frame).scope)
    }

    pub fn scope_of(&self, closure: Closure) -> &'a Scope {
        self.program(closure.outer).scope(closure.scope)
    }

    /// A frame and those around it.
    pub fn outwards(&self, frame: FrameId) -> impl Iterator<Item = FrameId> {
        std::iter::successors(Some(frame), |it| self.frame(*it).outer)
    }

    pub fn is_exhausted(&self) -> bool {
        self.frames.len() > self.most_frames
    }

    fn intern(&mut self, frame: Frame, program: &'a Program) -> FrameId {
        let (position, is_new) = self.frames.insert_full(frame);
        if is_new {
            self.states.push(FrameState::default());
            self.programs.push(program);
        }
        FrameId(position as u32)
    }

    pub fn file_frame(&mut self, file: FileId) -> Option<FrameId> {
        let (this, ambient) = (ValueId::ABSENT, ValueId::NO_FIELDS);
        let frame = Frame {
            file,
            scope: ScopeId::FILE,
            outer: None,
            this,
            arguments: Rc::default(),
            ambient,
        };
        Some(self.intern(frame, self.project.program(file)?))
    }

    /// The frame of a closure in which all its parameters are open.
    pub fn frame_of(&mut self, closure: Closure) -> FrameId {
        let Frame { file, ambient, .. } = *self.frame(closure.outer);
        let (outer, arguments) = (Some(closure.outer), Rc::default());
        let frame =
            Frame { file, scope: closure.scope, outer, this: closure.this, arguments, ambient };
        self.intern(frame, self.program(closure.outer))
    }

    /// A frame like another, with these arguments and in this block.
    pub fn frame_with(
        &mut self,
        like: FrameId,
        mut arguments: Vec<Option<ValueId>>,
        ambient: ValueId,
    ) -> FrameId {
        while arguments.pop_if(|it| it.is_none()).is_some() {}
        self.intern(
            Frame { arguments: arguments.into(), ambient, ..self.frame(like).clone() },
            self.program(like),
        )
    }

    /// The frame of any scope when nothing is known of its surroundings.
    pub fn open_frame(&mut self, file: FileId, scope: ScopeId) -> Option<FrameId> {
        let frame = self.file_frame(file)?;
        Some(self.inner_frame(frame, scope))
    }

    /// The frame of a scope that lies within a frame's own, at any depth.
    pub fn inner_frame(&mut self, outer: FrameId, scope: ScopeId) -> FrameId {
        if scope == self.frame(outer).scope || scope == ScopeId::FILE {
            return outer;
        }
        let own = self.program(outer).scope(scope);
        let closure =
            Closure { outer: self.inner_frame(outer, own.parent), scope, this: ValueId::ABSENT };
        if !own.is_type() {
            return self.frame_of(closure);
        }
        let class = self.class_of_scope(closure);
        let this = self.instance_of(class);
        self.frame_of(Closure { this, ..closure })
    }

    /// The call outside all wrappers that led to a site.
    pub fn origin(&self, mut site: Site) -> Site {
        while let Some((frame, caller)) =
            self.outwards(site.frame).find_map(|it| Some((it, self.states[it.0 as usize].caller?)))
        {
            let Some((_, expr)) =
                self.states[caller.0 as usize].uses.iter().find(|(used, _)| *used == frame)
            else {
                break;
            };
            site = Site { frame: caller, expr: *expr };
        }
        site
    }

    pub fn link(&mut self, from: Site, to: FrameId) {
        self.states[from.frame.0 as usize].uses.push((to, from.expr));
    }

    /// Notes that the parameters on which a value depends are worth knowing.
    pub fn want(&mut self, value: ValueId, want: Want) {
        let open = match self.values.get(value) {
            Value::Foreign(foreign) => foreign.open.into_iter().collect(),
            Value::Text(_, open) => open.to_vec(),
            Value::Either(parts) | Value::List(parts) => {
                return parts
                    .iter()
                    .for_each(|it| self.deeper((), |machine| machine.want(*it, want)));
            }
            _ => return,
        };
        for open in open {
            let wants = &mut self.states[open.frame.0 as usize].wants;
            if !wants.contains(&(open, want)) {
                wants.push((open, want));
            }
        }
    }
}
