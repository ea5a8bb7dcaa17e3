code: AGT
name: Readiness for coding agents
description: Whether a coding agent can understand the repository, prove its changes and work without causing damage.
criteria:
  - id: AGT-01
    subcategory: instruction-docs
    name: Instruction files
    weight: 3
    default_impact: 3
    applies_to: [web, ios, android, admin, supabase]
    question: Does an agent find short, accurate instructions for working on this part of the repository?
    level_anchors:
      l0: There is no instruction file for agents, such as AGENTS.md, and no equivalent guide.
      l1: An instruction file exists, but it omits how to build and test, or names a command or path that is gone.
      l2: The root file gives layout, commands and the rules that are not obvious from the code, and everything it names exists.
      l3: The always-loaded file is under about 200 lines, detail sits in linked or per-folder files, and variants for different tools share one source.
      l4: CI checks the paths, links and commands in the instruction files and enforces their size limit.
    signals:
      - An instruction file mentions a script, path or dependency that is not in the checkout.
      - Two instruction files give conflicting rules for the same folder.
      - The root instruction file exceeds 200 lines or repeats long passages from other docs.
    remediation: Write or trim the root file to the layout, the verified commands and the mistakes that newcomers make. Move surface detail next to its code and link to it.
  - id: AGT-02
    subcategory: map-freshness
    name: A current product map
    weight: 2
    default_impact: 2
    applies_to: [web, ios, android, admin, supabase]
    question: Does the product map describe the screens, flows, data and endpoints that the code has today?
    level_anchors:
      l0: The repository neither contains nor points to a product map.
      l1: A map exists, but more than one in ten of the surface's screens, models or endpoints is missing from it or no longer exists.
      l2: At least nine in ten of those items match the map, and the contribution rules say when to update it.
      l3: Each of the last ten changes that altered the product's structure updated the map with it, and statuses and links agree with what has shipped.
      l4: CI validates the map and fails when routes, models or endpoints in the code diverge from it.
    signals:
      - A route, screen, table or endpoint in the code has no node in the map.
      - A node marked as live describes something that was removed from the code.
      - Commits since the map's last change have added or deleted routes or tables.
    remediation: Compare the route and schema lists with the map and correct the differences. Make the map update part of the same change as the code from then on.
  - id: AGT-03
    subcategory: verifiability
    name: Fast proof of a change
    weight: 3
    default_impact: 3
    applies_to: [web, ios, android, admin, supabase]
    question: Can an agent verify a change with a quick, documented command that needs no human help?
    level_anchors:
      l0: No documented command builds or checks this surface.
      l1: Commands exist, but they need undocumented set-up, private credentials, a graphical tool or answers to prompts.
      l2: One documented, non-interactive command runs the static checks and tests from a fresh checkout and exits non-zero on failure.
      l3: A documented subset checks a single package or file in about two minutes or less, with local stand-ins for outside services.
      l4: CI runs that same entry point in a clean environment under a time limit, so a broken set-up or slow check fails the build.
    signals:
      - The documented test command starts in watch mode, prompts for input or needs a production secret.
      - CI performs a check that no local script or documented command reproduces.
      - A verification script exits with zero after one of its steps has failed.
    remediation: Add one check command that chains lint, types and tests and stops on failure. Try it in a fresh clone, supply local defaults for what it lacks and document a faster scoped form.
  - id: AGT-04
    subcategory: guardrails
    name: Warnings where the risk is
    weight: 3
    default_impact: 4
    applies_to: [web, ios, android, admin, supabase]
    question: Will an agent meet a warning and a safe alternative before it runs a dangerous command or edits a fragile file?
    level_anchors:
      l0: Destructive commands and files that must not be edited carry no warning anywhere.
      l1: Some hazards are described, but only in places that an agent does not load or open on the way to them.
      l2: The instruction file lists the dangerous operations, each with its consequence and the safe alternative.
      l3: The warnings also appear at the point of use, in generated-file headers and in scripts that default to a dry run or a local target.
      l4: Hooks, deny rules or the scripts themselves block the listed operations without explicit approval, and a test shows that the block works.
    signals:
      - A script can reset, delete or deploy to a remote environment with no confirmation flag or check of its target.
      - A generated file has no header saying that it is generated and how to regenerate it.
      - A hazard described in an incident note or code comment is absent from the agent instructions.
    remediation: List the commands and edits that cannot be undone and put each in the instruction file with what to do instead. Make the scripts refuse remote targets unless a flag is given.
  - id: AGT-05
    subcategory: determinism
    name: Workflows as scripts
    weight: 2
    default_impact: 2
    applies_to: [web, ios, android, admin, supabase]
    question: Are recurring procedures kept as scripts that give the same result whoever runs them?
    level_anchors:
      l0: Set-up, code generation, seeding and release are neither scripted nor written down.
      l1: Those procedures exist as prose steps, or as scripts that depend on one person's machine.
      l2: Each recurring procedure has a committed script, reachable from one task list, and the docs call the script.
      l3: The scripts pin their tools, check their prerequisites and can be run twice without changing the result.
      l4: CI reruns the generators and set-up scripts and fails if they break or leave a difference in tracked files.
    signals:
      - A document or agent prompt lists four or more commands to be run in order and no script wraps them.
      - A script contains a path in someone's home directory or fetches the latest version of a tool.
      - A generated file is committed with no command that reproduces it, or regenerating it changes only timestamps or ordering.
    remediation: Turn the most often repeated checklist into a script and replace the prose with its name. Pin the tools that it uses and confirm that a second run changes nothing.
  - id: AGT-06
    subcategory: conventions
    name: Checkable contribution rules
    weight: 1
    default_impact: 2
    applies_to: [web, ios, android, admin, supabase]
    question: Are the rules for commits, branches and pull requests precise enough for a tool to check?
    level_anchors:
      l0: No rules for commits, branches or pull requests are written down.
      l1: Rules exist, but they are matters of taste with no testable form, or fewer than sixteen of the last twenty commits follow them.
      l2: The rules give exact formats with examples, and at least sixteen of the last twenty commits conform.
      l3: A committed validator and pull request template encode the rules, and a contributor can run the validator before pushing.
      l4: The validator is a required check for people and bots alike, and its failure message names the rule that was broken.
    signals:
      - More than four of the last twenty commit subjects break the documented format.
      - The contribution guide requires something, such as a changelog entry or label, that no hook or workflow checks.
      - The types or scopes allowed by the commit linter differ from those in the guide.
    remediation: Restate each rule as a pattern or a required field and drop those that nobody follows. Encode the rest in a linter that runs both locally and on pull requests.
  - id: AGT-07
    subcategory: automation-safety
    name: Least privilege for automation
    weight: 3
    default_impact: 5
    applies_to: [web, ios, android, admin, supabase]
    question: Are agents, bots and pipelines limited to the access that their task needs, even if their input is hostile?
    level_anchors:
      l0: An agent or bot holds production or administrator credentials and acts on untrusted input or without review.
      l1: Automation has its own credentials, but their scope is broad or left at defaults, or an agent may run any command unprompted outside a sandbox.
      l2: Every workflow and agent configuration declares its permissions, read-only by default, and each write grant has a reason.
      l3: Jobs that read untrusted text or code get no secrets, production credentials are short-lived or need approval, and bots cannot approve their own changes.
      l4: A required policy check rejects wider permissions and unsafe triggers, and changes to automation settings need a designated owner's review.
    signals:
      - A workflow has no permissions declaration or grants write access to everything.
      - A job with secrets checks out a fork's code, or puts issue or comment text into a shell command or an agent's prompt.
      - Committed agent settings skip permission prompts or connect a tool to production with write access.
    remediation: List each automation's tokens and tools and reduce them to read-only, adding back single grants as needed. Separate jobs that read outside input from jobs that hold secrets.
  - id: AGT-08
    subcategory: decision-memory
    name: Decision record
    weight: 2
    default_impact: 2
    applies_to: [web, ios, android, admin, supabase]
    question: Can someone find out why a significant choice was made and whether it still stands?
    level_anchors:
      l0: The reasons for design choices are recorded nowhere in the repository.
      l1: Reasons are scattered through commits, comments and plans, with no single place to look.
      l2: One log or folder holds dated decisions with their context and the rejected options, and the instruction file links to it.
      l3: Each entry has a status, replaced ones point to their successors, and the three latest major changes of design each have an entry.
      l4: CI validates the entries' fields and links, and asks for an entry or an explicit waiver when designated architectural paths change.
    signals:
      - A framework, data store or authentication method was introduced or replaced with no decision entry.
      - A decision marked as current contradicts the code or a later entry.
      - The decision log is not linked from the README or any agent instruction file.
    remediation: Start a log with the five choices that a newcomer is most likely to undo, giving the date, reason and alternatives. Mark old entries as replaced instead of deleting them.
