code: ARC
name: Architecture
description: Whether the code and schema are arranged so that a change stays small and safe.
criteria:
  - id: ARC-01
    subcategory: layering
    name: Separated layers
    weight: 3
    default_impact: 3
    applies_to: [web, ios, android, admin]
    question: Are presentation, business rules and data access kept apart, with dependencies running one way?
    level_anchors:
      l0: Views issue queries and apply business rules themselves, and there is no data access layer.
      l1: A service or repository layer exists, but more than a tenth of the views that need data go around it.
      l2: The layers and their allowed dependencies are written down, and at least nine in ten views get data through them.
      l3: No view bypasses the layers outside a listed exception, modules have no import cycles, and business rules run in tests without a UI or network.
      l4: Module boundaries or an import rule make the build fail on a dependency in the forbidden direction.
    signals:
      - A view or component file imports the database or HTTP client directly.
      - A domain module imports a UI framework, or two feature modules import each other.
    remediation: State which layer may import which. Move the queries and rules out of the most frequently changed screen as a model, then forbid new violations with an import rule.
  - id: ARC-02
    subcategory: rpc-convention
    name: One route for compound writes
    weight: 3
    default_impact: 4
    applies_to: [web, ios, android, admin, supabase]
    question: Are writes that span several records performed by a server operation that every client calls in the same way?
    level_anchors:
      l0: Clients carry out multi-record changes as a series of separate writes, and no server operation exists for them.
      l1: Some compound writes have a server operation, while others are still sequenced in a client or implemented in both places.
      l2: Every compound write has one server operation, and a written convention says when one is required.
      l3: The operations share rules for naming, arguments, results and errors, and clients lack permission to write the underlying tables around them.
      l4: Client bindings are generated from the operations' definitions, and CI rejects stale bindings or a direct write to a table that they own.
    signals:
      - A client function writes to two or more tables or resources in sequence for a single user action.
      - One client calls a server operation for an action that another client performs with direct writes.
      - Server operations report failure in different forms, some raising and others returning a flag or null.
    remediation: Find the client functions with more than one write and move the riskiest into a single server operation. Switch every client to it and then revoke the direct writes.
  - id: ARC-03
    subcategory: typing
    name: Strict types
    weight: 2
    default_impact: 3
    applies_to: [web, ios, android, admin, supabase]
    question: Does the type checker catch missing values, wrong shapes and unhandled cases?
    level_anchors:
      l0: Type checking is absent or switched off, or the build ignores its errors.
      l1: Types are checked, but strict or null checking is off, or data from outside is routinely cast without decoding.
      l2: Strict checking is on for all production code, and API and database records have declared types.
      l3: Outside data is decoded at the boundary, matches over closed sets are exhaustive, and every unchecked cast or suppression has a stated reason.
      l4: CI fails on type errors, non-exhaustive matches, unexplained escape hatches and generated types that differ from their schema.
    signals:
      - Compiler configuration disables strict or null checks, or the build is set to continue after type errors.
      - Production code uses an any type, forced unwrap or type-check suppression with no explanation.
      - A match over the project's own enumeration has a default branch that would silently absorb a new case.
    remediation: Turn on strict mode and record the existing errors as a baseline that may only shrink. Replace casts at network and database boundaries with decoders first.
  - id: ARC-04
    subcategory: conventions
    name: Predictable names and layout
    weight: 1
    default_impact: 2
    applies_to: [web, ios, android, admin, supabase]
    question: Can a newcomer predict what a thing is called and where its file lives?
    level_anchors:
      l0: Files of the same kind follow no prevailing pattern of name or location.
      l1: A pattern prevails, but it is unwritten or more than one file in ten departs from it.
      l2: A document sets naming and folder rules, and at least nine in ten files follow them.
      l3: Each domain concept has one name across schema, API and clients, recorded in a glossary, and remaining layout exceptions are listed.
      l4: A formatter and naming or path rules run in CI and reject a misnamed or misplaced file.
    signals:
      - Sibling files of the same kind mix casing styles or suffixes.
      - One entity goes by different names in the schema and the client with no documented mapping.
      - The folder layout described in the docs differs from the tracked directories.
    remediation: Write down the pattern that most of the code already follows. Rename the outliers in a commit that changes no behaviour, and add a file-name lint rule.
  - id: ARC-05
    subcategory: duplication
    name: Duplicate and dead code
    weight: 2
    default_impact: 2
    applies_to: [web, ios, android, admin, supabase]
    question: Does each rule live in one place, and is code removed once nothing uses it?
    level_anchors:
      l0: Copies of the same business rule have drifted apart and give different results.
      l1: Copies agree for now, but a rule is still repeated within one codebase or whole modules have no callers.
      l2: Each business rule has one implementation per codebase, and no module is unreferenced or kept as a commented-out block.
      l3: A committed command reports clones and unused exports and dependencies, and its output is empty or matches an explained baseline.
      l4: CI fails when unused code appears or duplication rises above the committed threshold.
    signals:
      - A block of about twenty lines or more appears in several files with only names or literals changed.
      - An exported symbol, file or declared dependency has no reference outside its own definition.
      - A feature flag has a constant value and the branch that it disables is still present.
    remediation: Run an unused-code detector and delete what it confirms. Merge duplicated business rules next, starting with copies that already disagree.
  - id: ARC-06
    subcategory: idioms
    name: Platform idioms
    weight: 2
    default_impact: 3
    applies_to: [web, ios, android, admin]
    question: Does the code use its platform's own mechanisms for state, navigation, lifecycle and concurrency?
    level_anchors:
      l0: Core mechanisms such as navigation or state updates are home-made or work against the framework, with no reason given.
      l1: The framework's mechanisms are used, but rival patterns serve the same purpose and nothing says which is preferred.
      l2: One approach each to state, navigation and asynchronous work is documented, and recently added screens use it.
      l3: Tasks and subscriptions are tied to a lifecycle throughout, and each remaining legacy pattern or deprecated call is on a migration list.
      l4: The platform's own lint rules and deprecation warnings are treated as errors in CI.
    signals:
      - A task or subscription started by a screen runs in a global scope or has no clean-up when the screen goes away.
      - Code manipulates the view tree or navigation history directly where the framework manages it.
      - A framework lint rule or deprecation warning is disabled for the whole project.
    remediation: Enable the platform's recommended linter and group its reports by pattern. Choose one approach for each concern and convert the lifecycle violations before the cosmetic ones.
  - id: ARC-07
    subcategory: error-handling
    name: Errors that propagate
    weight: 2
    default_impact: 3
    applies_to: [web, ios, android, admin, supabase]
    question: Does a failure travel, with its cause, to code that can decide what to do about it?
    level_anchors:
      l0: Failures on write paths are caught and dropped, or their error results are never read.
      l1: Write failures are noticed, but some handlers only print them, or callers tell errors apart by message text.
      l2: The project has a defined set of error types and a rule for where they are handled, and every ignored error has a comment saying why.
      l3: Boundaries translate errors while keeping the cause, expected failures are distinct from bugs, and tests assert what callers receive.
      l4: The compiler or linter fails the build on an empty catch, an unread result or an asynchronous call whose failure nobody observes.
    signals:
      - A catch block is empty, or only logs and then continues as though the call had succeeded.
      - A call returns both data and an error, and only the data is read.
      - An error is replaced by a new one without attaching the original, or is identified by matching its message.
    remediation: Search for empty catches and discarded results, beginning with writes. Return or rethrow each with its cause, and handle them at one boundary per request or screen.
  - id: ARC-08
    subcategory: schema-quality
    name: Sound schema
    weight: 3
    default_impact: 4
    applies_to: [supabase]
    question: Does the schema state the data's rules, and can it be rebuilt from its migrations alone?
    level_anchors:
      l0: The schema is changed by hand and has no migration history in the repository.
      l1: Migrations exist, but they refer to objects that none of them creates, or applied ones have been edited.
      l2: Ordered, append-only migrations create the whole schema, with a primary key on every table and foreign keys for its relations.
      l3: Required values, uniqueness, ranges and delete behaviour are declared as constraints, and times and money use types that keep their meaning.
      l4: CI rebuilds the database from nothing, lints the schema and fails if it differs from the committed snapshot.
    signals:
      - A column holds another table's id and has no foreign key.
      - Git history shows a migration modified after later ones were released, or two migrations share a version.
      - Money is stored as floating point, an instant has no time zone convention, or a status is unconstrained text.
    remediation: Replay the migrations into an empty database and capture whatever is missing in a new one. Then add constraints for the rules that application code currently assumes.
