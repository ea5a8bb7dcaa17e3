# Every fact about a tool or a word of the format lives here, once. src/codegen/manifest.rs explains the keys.
# `description` is sent to the model and counts against the catalog's size; `doc` is for people only.
# In a text, $PREFIXES, $EDGE_RULES and $WITHOUT_PLATFORMS are filled in from `species` and `edge_types`.

server:
  name: arkaik
  author: The arkaik-mcp maintainers
  command: arkaik-mcp
  args: []
  instructions: |
    This server holds the Arkaik product map: a graph of flows, views, API endpoints, data models, acceptances and decisions, with its history and quality audits. Ask it instead of reading or editing docs/arkaik. Start a task with get_brief, or find one with get_overview; find nodes with list_nodes, read one with get_node, see what a change would break with trace_node. Use apply_changes for several edits. A refused write changes nothing and says what to mend.

    Keep it true to the code: change the code, call sync_map with create, and settle what it lists. It draws the screens, endpoints, tables and their edges, so write only what code can't say: flows, acceptances, decisions and statuses. list_nodes with paths names a file's nodes.

    Ids are a prefix and the title's slug: $PREFIXES. An edge is e-SOURCE-TARGET. Blocked is not a status: set metadata.blocked_by. A status on one platform goes in metadata.platformStatuses. A flow's playlist adds the composes edges that it needs. Read a result's note. If you can't send an object's own keys, put them in its _json as JSON text.

    A result with next_offset is one page: repeat the call with that offset, or narrow the question. Findings marked preexisting were in the map before your call: do what their messages say.

    To audit quality: get_criteria for a surface, kritik_score each criterion with evidence from the code, kritik_open_finding for each defect, then kritik_matrix with record and kritik_regressions.
  short_instructions: >-
    The product map. Ask it; never edit docs/arkaik. After you change code, call sync_map
    with create. next_offset means there is more. Read notes.

toolsets:
  graph: Read and change the map and its history.
  kritik: Audit the product's quality against a pack of criteria.

species:
  flow: {label: Flow, what: Steps toward one goal, prefix: F-, platforms: required, picture: pill}
  view: {label: View, what: "A screen, page or dialog", prefix: V-, platforms: required, picture: box}
  data-model: {label: Data model, what: A stored entity, prefix: DM-, platforms: required, picture: cylinder}
  api-endpoint: {label: Endpoint, what: "A route, RPC or webhook", prefix: API-, platforms: required, picture: frame}
  acceptance: {label: Acceptance, what: One testable promise, prefix: AC-, platforms: required, picture: slant}
  decision: {label: Decision, what: "A choice, and why", prefix: DEC-, platforms: optional, picture: hexagon}
  stake: {label: Stake, what: A problem or need, prefix: STK-, platforms: optional, picture: flag, planning: true, newer: true}
  option: {label: Option, what: A way to meet a stake, prefix: OPT-, platforms: optional, picture: funnel, planning: true, newer: true}

edge_types:
  composes: [{from: [flow, view], to: [flow, view]}]
  calls: [{from: [flow, view, api-endpoint], to: [api-endpoint]}, {from: [api-endpoint], to: [view]}]
  displays: [{from: [view], to: [data-model]}]
  queries: [{from: [api-endpoint], to: [data-model]}]
  covers: [{from: [acceptance], to: [flow, view]}]
  supersedes: [{from: [decision], to: [decision]}]
  generates: [{from: [decision], to: [acceptance, option]}]
  impacts: [{from: [decision], to: [flow, view, data-model, api-endpoint, stake]}]
  concerns: [{from: [stake], to: [flow, view, data-model, api-endpoint]}]
  addresses: [{from: [option], to: [stake]}, {from: [acceptance], to: [stake, option]}]

vocabularies:
  Picture: # the outlines that a species can be drawn with
    words: [pill, box, cylinder, frame, slant, hexagon, flag, funnel]
  Status: # weakest first
    words: [idea, discovery, backlog, development, releasing, live, archived]
    renamed: {prioritized: backlog}
    refused:
      blocked: >-
        Blocked is not a status. Find blocked nodes with `blocked: true` on list_nodes, and block
        one by setting `metadata.blocked_by`.
  DecisionStatus:
    words: [proposed, approved, enacted, rejected, deprecated, superseded]
  Platform:
    words: [web, ios, android]
  Stage:
    words: [beta, monitoring, deprecated]
  HealthKey: # the keys of the overview's `health`
    words: [unreachable, without_edges, without_description, without_screenshot, covering_nothing, unused_endpoint, unused_table, untested]
  ProofState: # of an acceptance's tests on one platform, the last that any has counts
    words: [untested, skipped, linked, passed, failed]
  UnprovenReason:
    words: [failed, lost, untested, skipped, unknown_tag, unknown_test, no_result]
  MapKind:
    words: [journey, system]
  ValueElement:
    groups:
      functional: [saves-time, simplifies, makes-money, reduces-risk, organizes, integrates, connects,
        reduces-effort, avoids-hassles, reduces-cost, quality, variety, sensory-appeal, informs]
      emotional: [reduces-anxiety, rewards-me, nostalgia, design-aesthetics, badge-value, wellness,
        therapeutic-value, fun-entertainment, attractiveness, provides-access]
      life-changing: [provides-hope, self-actualization, motivation, heirloom, affiliation-belonging]
      social-impact: [self-transcendence]
  EventType: # a journal may hold others
    words: [node.created, node.updated, node.status_changed, node.deleted, decision.status_changed,
      edge.added, edge.removed, ref.added, ref.removed, ref.status_changed, idea.proposed, request.filed,
      backlog.resolved, journal.baseline, release.tagged, deliverable.shipped, project.updated,
      quality.audit.completed, quality.finding.opened, quality.finding.updated, quality.finding.resolved,
      quality.finding.accepted, quality.signal.tripped]
  FindingStatus:
    words: [open, resolved, refuted, accepted-risk]
  FindingVerdict:
    words: [CONFIRMED, REFUTED, DOWNGRADED]
  Severity: # worst first
    words: [critical, high, medium, low, info]
  Priority:
    words: [P0, P1, P2, P3]
  Cost:
    words: [S, M, L, XL]
  Grade: # best first
    words: [A, B, C, D, E]
  EdgeDirection:
    words: [in, out]
  RegressionKind:
    words: [level-drop, new-severe-finding, reopened-finding]

paging:
  offset: {type: integer, minimum: 0, doc: "Where the page starts: the previous page's `next_offset`."}
  limit: {type: integer, minimum: 1, doc: The most items in a page.}

# The programs that agents run in. A new host is one entry; docs/hosts.md explains the keys.
# In an `entry`, $COMMAND and $ARGS come from `server`, and $EDIT_TOOLS from the host's `edit_tools`.
# In a hook's reply, $EVENT and $TEXT are filled in when the hook runs.
hosts:
  claude:
    title: Claude Code
    clients: [claude-code]
    max_result_bytes: 48000 # It cuts a result near 25,000 tokens.
    setup:
      signs: [.claude, CLAUDE.md]
      skills: .claude/skills
      then: Start `claude` here, and approve the server when it asks.
      server: &claude_server
        file: .mcp.json
        key: mcpServers
        entry: {command: $COMMAND, args: $ARGS}
      hooks:
        file: .claude/settings.json
        plugin: true
        events: {start: SessionStart, edit: PostToolUse, stop: Stop}
        edit_tools: &claude_edits [Edit, Write, MultiEdit, NotebookEdit]
        # A plugin can be newer than the program, and the exit code 2 of an unknown command would block the agent.
        # This form suits both sh and PowerShell 5.1.
        entry: &claude_hook {matcher: $EDIT_TOOLS, hooks: [{type: command, command: $COMMAND hook; exit 0, timeout: 30}]}
        replaces: &claude_replaces [{matcher: $EDIT_TOOLS, hooks: [{type: command, command: $COMMAND hook || true, timeout: 30}]}]
        context: &context {hookSpecificOutput: {hookEventName: $EVENT, additionalContext: $TEXT}}
        reminder: {decision: block, reason: $TEXT}

  codex:
    title: Codex
    clients: [codex-mcp-client]
    max_result_bytes: 32000 # It cuts the middle out of a result past about 40,000 bytes.
    short_instructions: true # It repeats the instructions in every tool's description.
    setup:
      signs: [.codex]
      skills: .agents/skills
      then: Start `codex` here, trust the folder, and approve the hooks with `/hooks`.
      server:
        file: .codex/config.toml
        key: mcp_servers
        entry:
          command: $COMMAND
          args: $ARGS
          # Codex passes on no other variable of ours.
          env_vars: [ARKAIK_TOKEN, ARKAIK_URL, ARKAIK_PROJECT, ARKAIK_BUNDLE, ARKAIK_QUALITY_ROOT, ARKAIK_ACTOR,
            HTTPS_PROXY, https_proxy, HTTP_PROXY, http_proxy, ALL_PROXY, all_proxy, NO_PROXY, no_proxy,
            SSL_CERT_FILE, SSL_CERT_DIR, XDG_CONFIG_HOME]
        replaces:
          - command: $COMMAND
            args: $ARGS
            env_vars: [ARKAIK_TOKEN, ARKAIK_URL, ARKAIK_PROJECT, ARKAIK_BUNDLE, ARKAIK_QUALITY_ROOT, ARKAIK_ACTOR,
              HTTPS_PROXY, https_proxy, HTTP_PROXY, http_proxy, ALL_PROXY, all_proxy, NO_PROXY, no_proxy,
              SSL_CERT_FILE, SSL_CERT_DIR]
      hooks:
        file: .codex/hooks.json
        events: {start: SessionStart, edit: PostToolUse, stop: Stop}
        edit_tools: [apply_patch]
        entry: {matcher: $EDIT_TOOLS, hooks: [{type: command, command: $COMMAND hook, timeout: 30}]}
        context: *context
        reminder: {decision: block, reason: $TEXT}

  gemini:
    title: Gemini CLI
    clients: [gemini-cli-mcp-client]
    max_result_bytes: 32000 # It cuts the middle out of a result past 40,000 characters.
    added_arguments: [wait_for_previous]
    setup:
      signs: [.gemini, GEMINI.md]
      skills: .agents/skills
      then: Start `gemini` here, and trust the folder.
      server:
        file: .gemini/settings.json
        key: mcpServers
        # It hides a variable that looks like a secret, unless the entry names it.
        entry: {command: $COMMAND, args: $ARGS, env: {ARKAIK_TOKEN: $ARKAIK_TOKEN}}
      hooks:
        file: .gemini/settings.json
        events: {start: SessionStart, edit: AfterTool, stop: AfterAgent}
        edit_tools: [write_file, replace]
        entry: {matcher: $EDIT_TOOLS, hooks: [{type: command, command: $COMMAND hook, timeout: 30000}]} # milliseconds
        context: *context
        reminder: {decision: deny, reason: $TEXT}

  cursor:
    title: Cursor
    clients: [cursor-vscode]
    max_result_bytes: 32000
    setup:
      signs: [.cursor, .cursorrules]
      skills: .agents/skills
      then: Open this folder in Cursor, and switch the server on in its MCP settings.
      server:
        file: .cursor/mcp.json
        key: mcpServers
        # It may start a server outside the project.
        entry: {type: stdio, command: $COMMAND, args: [--bundle, "${workspaceFolder}/docs/arkaik/bundle.json"]}
        hosted_entry:
          type: stdio
          command: $COMMAND
          env: {CLAUDE_PROJECT_DIR: "${workspaceFolder}", ARKAIK_TOKEN: "${env:ARKAIK_TOKEN}"}
      hooks:
        file: .cursor/hooks.json
        header: {version: 1}
        events: {start: sessionStart, edit: postToolUse, stop: stop}
        edit_tools: [Write]
        entry: {command: $COMMAND hook, matcher: $EDIT_TOOLS, timeout: 30}
        context: {additional_context: $TEXT}
        reminder: {followup_message: $TEXT}

  copilot:
    title: Copilot CLI
    clients: [copilot-cli]
    max_result_bytes: 20000 # It moves a result past 20 KB into a file.
    setup: # It reads Claude Code's files, so files of its own would register everything twice.
      signs: [.github/copilot]
      skills: .claude/skills
      then: Start `copilot` here, and trust the folder.
      server: *claude_server
      hooks:
        file: .claude/settings.json
        events: {start: SessionStart, edit: PostToolUse, stop: Stop}
        edit_tools: *claude_edits
        entry: *claude_hook
        replaces: *claude_replaces
        # VS Code runs the same file and sends this key too, so the replies suit both.
        known_by: timestamp
        context: &copilot_context {additionalContext: $TEXT, hookSpecificOutput: {hookEventName: $EVENT, additionalContext: $TEXT}}
        reminder: &copilot_reminder {decision: block, reason: $TEXT, hookSpecificOutput: {hookEventName: $EVENT, decision: block, reason: $TEXT}}

  vscode:
    title: VS Code
    clients: [Visual Studio Code, Visual Studio Code - Insiders]
    max_result_bytes: 32000 # It moves a result past 8 KB into a file, and loses nothing.
    setup:
      signs: [.vscode, .github/copilot-instructions.md]
      skills: .agents/skills
      then: Open this folder in VS Code, and trust the server when it asks.
      server:
        file: .vscode/mcp.json
        key: servers
        entry: {type: stdio, command: $COMMAND, args: $ARGS, cwd: "${workspaceFolder}"}
      hooks:
        file: .github/hooks/arkaik.json
        events: {start: SessionStart, edit: PostToolUse, stop: Stop}
        # It has no matchers, so the hook itself passes over the other tools.
        edit_tools: [create_file, replace_string_in_file, multi_replace_string_in_file, insert_edit_into_file,
          apply_patch, editFiles]
        # Its events have Claude Code's names, but its reminder has another shape.
        entry: {type: command, command: $COMMAND hook --host vscode, timeout: 30}
        context: *copilot_context # Copilot CLI runs this file too.
        reminder: *copilot_reminder

  cline:
    title: Cline
    clients: [Cline]
    max_result_bytes: 32000
    added_arguments: [task_progress]

  other:
    title: Any other host
    max_result_bytes: 32000

# A key is `name: TYPE Description.`, with `name?` if it may be absent. docs/contributing.md has the types.
shapes:
  Result:
    doc: What any result may have.
    keys:
      note?: string Something that the caller should hear, such as that a write changed nothing.
  Page:
    doc: What a result has if its lists were cut.
    keys:
      next_offset?: integer The `offset` of the next page, if there is one.
      totals?: integer{} The full length of each list.
  Receipt:
    doc: What the result of every write has.
    keys:
      event_count?: integer How many events there were, if a host's cap has cut them.
      events: Event[] The events, as they were stored.
      warnings?: Finding[] Up to 20 that the write brought, if it went through the validator.
      warning_count?: integer How many the map has now. validate_bundle lists them.
      repaired?: string[] Up to 20 sentences on the stored faults that the write mended.
      repaired_count?: integer
      bundle?: string The file that was written, where the repository has several worktrees.
  Refusal:
    doc: A call that failed, with `isError`.
    rust: crate::Error
    keys:
      message: string What was wrong, where, and what to do.
      faults?: Fault[] Up to 50 arguments that don't fit the schema.
      nearest?: string[] The known ids that are most like an unknown one.
      versions?: string[] The known versions, for an unknown one.
      findings?: Finding[] Up to 20 errors that the map would have, with at least one of each rule.
      finding_count?: integer
      warnings?: Finding[]
      warning_count?: integer
      index?: integer In a batch, the change to look at.
      node_id?: string The node that a batch would leave on a cycle.
      path?: string Where the text is that the hosted service can't store.
      status?: integer The hosted service's HTTP status.
      service?: any The hosted service's own reply.
      body?: string The start of a reply that was not the service's.
      retry_after_seconds?: integer
      outcome?: string It is `unknown` if a hosted write may have been stored.
      stored?: integer{} By type, the events that a hosted call stored before one of its writes failed.
  Fault:
    doc: An argument that doesn't fit the schema.
    keys: {path: string, message: string}
  Finding:
    doc: Something that the validator found.
    rust: Finding
    keys:
      path: string
      rule: string
      message: string
      severity: string Either `error` or `warning`.
      fix?: any A change for `apply_changes` that mends it, ready but for the values to choose.
      preexisting?: boolean In a refusal, that the map had this error before the call.
      index?: integer In a batch, the last change that touched what is at fault.
  LineFinding:
    doc: A journal line that can't be read.
    keys: {"file?": string The archive that it is in., line: integer, rule: string, message: string, severity: string}
  Node:
    doc: A node.
    rust: Node
    stored: true
    keys: {id: string, project_id: string, species: string, title: string, "description?": string, status: string, platforms: "string[]", "metadata?": any}
  Edge:
    doc: An edge.
    rust: Edge
    stored: true
    keys: {id: string, project_id: string, source_id: string, target_id: string, edge_type: string}
  Project:
    doc: The project.
    rust: Project
    stored: true
    keys: {id: string, title: string, "description?": string, "version?": string, "root_node_id?": string, "metadata?": any}
  Event:
    doc: An event of the journal. [Format](format.md#the-journal) lists each type's payload.
    rust: Event
    stored: true
    keys: {id: string, ts: string, actor: string, type: string}
  MapDefinition:
    doc: What a built-in or saved map selects. It has the keys that `update_project` takes.
    rust: Value
    stored: true
    keys: {id: string, title: string, kind: string}
  Summary:
    doc: A node in brief.
    keys:
      id: string
      title: string
      species: string
      status: string
      platforms: any[]
      platform_statuses?: string{} The status on each platform, for an acceptance or a node whose platforms differ.
      effective_statuses?: string{} For a covered view, the statuses that its acceptances give it, if they differ from its own.
      values?: string[] What an acceptance gives the user.
      proof?: ProofState{Platform} In get_node's `covered_by`.
      blocked_by?: string
      decision_status?: DecisionStatus
      decided_at?: string
      partial?: boolean In a search, that it matches only some of the words.
      match?: Match In a search, a hit outside the id and the title.
  Match:
    doc: Where a search found a node.
    keys: {field: string, text: string A short excerpt.}
  Name:
    doc: A node's name. The far end of a dangling edge has only its id.
    keys: {id: string, "title?": string, "species?": string}
  Neighbour:
    doc: An edge as seen from one of its ends.
    keys: {id: string, edge_type: string, direction: EdgeDirection Either `in` or `out`., other: Name, "via?": "Hop[] With `evidence`, if the code has the edge: the shortest chain from its source to its target."}
  Reached:
    doc: A node that a trace reached.
    keys:
      id: string
      title: string
      species: string
      depth: integer How many edges away it is.
      via: string The node from which it was reached.
      edge_type: string
      navigation?: boolean That it is reached only through a view's link to another, and so doesn't break.
  Sample:
    doc: Some nodes, by their number and the first five ids.
    keys: {count: integer, ids: "string[]"}
  Outline:
    doc: The project's own fields, each cut short, and its first ten products.
    keys: {"id?": string, "title?": string, "description?": string, "version?": string, "root_node_id?": string, product_count: integer, products: "Product[]"}
  Product:
    doc: A declared product.
    keys: {id: string, title: string, platforms: "Platform[]"}
  Delivery:
    doc: Counts by platform and status. A covered view counts with its effective status.
    keys: {views: "integer{Status}{Platform}", acceptances: "integer{Status}{Platform}"}
  Health:
    doc: The nodes that the map says too little about.
    keys:
      unreachable: Sample Flows and views that no `composes` edges reach from a root.
      without_edges: Sample
      without_description: Sample
      without_screenshot: Sample Views only.
      covering_nothing: Sample Acceptances only.
      unused_endpoint: Sample Built endpoints that nothing on the map calls. Callers outside the product are unknown.
      unused_table: Sample Built data models that nothing on the map queries or displays.
      untested?: Sample The acceptances that no test proves on any platform. It is absent on a map without any.
  ProvingTest:
    doc: A test that proves an acceptance.
    keys:
      path: string
      line: integer
      name: string With its suites before it.
      platforms: Platform[] Those that it counts for.
      state: ProofState
  SuggestedTests:
    doc: The tests that are likeliest to prove an acceptance. Read one before you tie it.
    keys: {node_id: string, tests: "SuggestedTest[] Up to three, best first."}
  SuggestedTest:
    doc: A test that may prove an acceptance.
    keys: {test_name: string The entry for `test_names`., line: integer}
  Unproven:
    doc: A shipped acceptance whose proof fails on a platform, or a tie that names nothing.
    keys:
      reason: UnprovenReason
      node_id?: string
      platform?: Platform
      path?: string Where the test is.
      line?: integer
      test?: string The test's name, or the entry of `test_names`.
      what: string
      advice: string
  BacklogSize:
    doc: How many entries of the backlog are open.
    keys: {ideas: integer, requests: integer}
  NextStep:
    doc: Something to do next. One without an `id` stands for all the things that have its reason.
    keys: {"id?": string A node's or a finding's., "title?": string, reason: string, call: Call It opens the thing.}
  Call:
    doc: A call of a tool that reads.
    keys: {tool: string, arguments: any}
  Unrecorded:
    doc: Commits that touched the same nodes, none of which a shipment names.
    keys:
      node_ids: string[] Up to 20.
      node_count: integer
      indirect?: boolean That the commits changed only code which these nodes reach.
      commits: CommitLine[] Up to 10, oldest first.
      commit_count: integer
      fix: Fix The `record_shipment` for them, with a commit's subject as its title.
  CommitLine:
    doc: A git commit.
    keys: {id: string Shortened., subject: string}
  Release:
    doc: A `release.tagged`.
    keys: {version: string, ts: string, "platform?": string, "notes?": string, eventCount: integer}
  Deliverable:
    doc: Something that was shipped. It reads as its last event does, and `releaseVersion` is the first stable release that holds it.
    keys: {deliverable_id: string, title: string, "summary?": string, "url?": string, node_ids: "string[]", "platform?": string, ts: string, releaseVersion: "string?"}
  Announcement:
    doc: A node that release notes name, with the title that it had then.
    keys: {node_id: string, title: string, platforms: "string[] It is empty if the news holds for all of the node's platforms."}
  MapSize:
    doc: A map, and how much it selects.
    keys: {definition: MapDefinition, nodeCount: integer, edgeCount: integer}
  Change:
    doc: What one change of a batch touched.
    keys: {tool: BatchTool, "node_ids?": "string[]", "edge_ids?": "string[]", "note?": string}
  Fix:
    doc: A change for `apply_changes`.
    rust: args::Fix
    keys: {tool: string, arguments: any}
  Location:
    doc: A place in the code.
    keys: {path: string From the repository's root., "line?": integer, "last_line?": integer}
  Hop:
    doc: A line on the way from one node's code to another's.
    keys: {path: string, line: integer, symbol: string The function that it is in.}
  BlindSpot:
    doc: Something that could not be read, and may hide items or edges.
    keys: {what: string, path: string Its first place., "count?": integer, advice: string}
  UnservedRequest:
    doc: A request to the product's own API that fits no endpoint.
    keys: {request: string Its method and path., path: string, line: integer}
  FoundStack:
    doc: What one stack finds of one species in one app.
    keys: {id: string, name: string, app: string The folder of its manifest., species: Species, count: integer}
  CodeStack:
    doc: A stack as the project stores it, and as `update_project` takes it.
    rust: super::code_link::CodeStack
    stored: true
    keys: {id: string, apps: "string[]", "ignore?": "string[] The names that need no node, and the apps to leave out."}
  Unmapped:
    doc: Something in the code that has no node.
    keys:
      species: Species
      name: string
      rule: string The id of the stack or the rule that found it.
      path: string
      line?: integer
      nearest?: string[] The ids of the nodes that are most like it.
      candidates?: Candidate[] The nodes that it may be. If it is one of them, send that change instead of the fix.
      advice: string
      fix: Fix The change that gives it a node.
      renamed?: boolean That it is an old node's, and was renamed with its file.
      if_renamed?: Fix The change to send instead if it is an old node's under a new name. That node's own entries then need no fix.
  Candidate:
    doc: A node that an item may be.
    keys: {node_id: string, title: string, change: Fix The change that gives it the item.}
  Undecided:
    doc: Something in the code that may have a node already, so none is created for it.
    keys: {species: Species, name: string, path: string, "line?": integer, candidates: "Candidate[] Best first.", if_new: Fix The change that gives it a node of its own.}
  Gone:
    doc: A built node whose code, or a part of it, is gone.
    keys: {node_id: string, what: string The name or the path., advice: string, fix: Fix}
  ScannedItem:
    doc: Something in the code that has no node, or whose node doesn't store its name.
    keys: {species: Species, name: string, rule: string, path: string, "line?": integer, "nearest?": "string[] The ids of nodes that it may be.", change: Fix}
  Broken:
    doc: An entry of a built node's `code_paths` that covers no file.
    keys:
      node_id: string
      path: string
      moved_to?: string Where its code went, if that is certain.
      advice: string
      fix: Fix
      if_renamed?: Fix The change to send instead if its code became the partly similar code that git pairs it with.
  Missing:
    doc: A name of a built node that no stack or rule finds, or its last code on one platform.
    keys: {node_id: string, name: string, "platform?": Platform The one that its fix changes., advice: string, fix: Fix}
  Rerouted:
    doc: A route whose path changed while its code stayed, or all those of one changed prefix. sync_map follows it.
    keys:
      species: Species
      from: string The old name or, if `count` is over 1, the old prefix.
      to: string
      count: integer How many nodes it concerns.
      node_ids: string[] The first ten.
      path: string Where the first one's code is.
      line?: integer
  Unwired:
    doc: An edge that the code has and the map lacks. sync_map draws it.
    keys: {source_id: string, target_id: string, edge_type: EdgeType, via: "Hop[]"}
  Stale:
    doc: An edge that came from the code, and that the code no longer has. sync_map removes it.
    keys: {edge_id: string, source_id: string, target_id: string, edge_type: EdgeType}
  Unconfirmed:
    doc: An edge between two nodes with code that is not found there. A person drew it, or a blind spot may hide it.
    keys: {edge_id: string, source_id: string, target_id: string, edge_type: EdgeType, "hidden_by?": string The place of that blind spot.}
  Ahead:
    doc: A node that has code, although its status says that it has none.
    keys: {node_id: string, status: string, "platform?": Platform The one that its fix changes., path: string, advice: string, fix: Fix}
  Touched:
    doc: A node whose code changed.
    keys:
      node_id: string
      paths: string[] Up to 20 of its files that changed.
      indirect?: boolean That only a function which its code uses has changed.
      updated: boolean That the node or its edges changed too.
      covered_by: string[] The acceptances to reread.
  CodeCoverage:
    doc: How much of one species is tied to the code.
    keys: {items: integer, mapped: integer The items that have a node., nodes: integer, linked: integer The nodes that have code.}
  CodeRule:
    doc: A rule that found something. It has the keys that `update_project` takes.
    rust: super::code_link::CountedRule
    stored: true
    keys: {id: string, species: string, paths: "string[]", count: integer}
  ChangedNode:
    doc: A node that differs between two revisions.
    keys: {id: string, title: string, species: string, changes: "FieldChange[]"}
  EventLine:
    doc: One event as a terminal shows it.
    keys: {when: string In UTC., actor: string, sentence: string}
  DiffLine:
    doc: One change as a terminal shows it.
    keys: {sign: string, text: string}
  FieldChange:
    doc: One field that differs. A value past 200 characters is given as text, cut to where it differs.
    keys: {field: string, "from?": any, "to?": any}
  Criterion:
    doc: A criterion of the pack.
    rust: Value
    stored: true
    keys: {id: string, domain: string, name: string, question: string, level_anchors: "string{}", signals: "string[]", remediation: string}
  CriterionLevel:
    doc: A criterion in brief.
    keys: {id: string, domain: string, name: string, "level?": "integer? With `surface`: its latest level there, or null until it is scored.", "audit_id?": string The audit of that level.}
  Assessment:
    doc: A criterion's level on a surface.
    rust: Value
    stored: true
    keys: {criterion_id: string, surface: string, level: integer, evidence: string, audit_id: string, "commit?": string, ts: string}
  AuditFinding:
    doc: A defect that an audit found. A listing adds `audit_id`, `severity` and `priority`.
    rust: Value
    stored: true
    keys: {id: string, criterion_id: string, surface: string, title: string, detail: string, evidence: string, impact: integer, likelihood: integer, cost: string, status: string}
  UrgentFinding:
    doc: An open P0 finding.
    keys: {id: string, surface: string, criterion_id: string, title: string, severity: Severity}
  Cell:
    doc: One domain on one surface. In a matrix, it is null where nothing is scored.
    keys:
      score: signed From 0 to 100.
      grade: Grade
      capped: boolean That an open finding lowered the grade.
      criteria: integer How many were scored.
      findings: integer{Severity} The open ones, by severity.
  Coverage:
    doc: How many of a surface's criteria were scored.
    keys: {scored: integer, applicable: integer}
  Regression:
    doc: Something that got worse.
    keys: {kind: "RegressionKind One of `level-drop`, `new-severe-finding` and `reopened-finding`.", criterion_id: string, surface: string, signal: string, detail: string}
  Signal:
    doc: A quick check to run on the code.
    keys: {criterion_id: string, surface: string, index: integer, signal: string}
  TrendRow:
    doc: One recorded audit's scores, beside those of the audit before it.
    keys:
      audit_id: string
      ts: string
      commit?: string
      framework_version?: string
      comparable: boolean That the pack's major version is that of the row above.
      cells: TrendCell{} By surface.
      open_findings: integer{Severity} Those of all audits that were open when it was recorded.
      coverage?: any By surface, where it was recorded.
      note?: string That it covers other criteria than the row above.
  TrendCell:
    doc: A score, and its change since the row above.
    keys: {score: "signed?", delta: "signed?"}
  TrendSnapshot:
    doc: All that one audit recorded.
    keys:
      audit_id: string
      ts: string
      commit?: string
      framework_version?: string
      comparable: boolean
      scores: signed{}{} By surface and domain.
      overall: signed?{} By surface.
      counts: integer{Severity} The open findings, by severity.

tools:
  get_overview:
    title: Product overview
    description: >-
      Where the product stands: what to do next, counts, delivery per platform, gaps, health, releases
      and backlog.
    toolset: graph
    effect: read
    reads: [verdict, findings, workspace]
    always_load: true
    backends: [repo, hosted]
    input:
      type: object
      properties:
        product: {type: string, doc: Count only the nodes of this product.}
        results: {type: array, items: {type: string}, doc: "As for check_map."}
    returns:
      project: Outline
      next: NextStep[] Up to ten. Open P0 findings and failed tests come first, then what is blocked, lagging platforms, and work under way.
      inventory: integer{Status}{Species} Counts by species and status.
      delivery: Delivery
      proof?: integer{ProofState}{Platform} Counts of acceptances, if the map has any.
      failed?: Sample With `results`, the acceptances with a test that failed.
      parity_gaps: Sample Acceptances that are live on only some of their platforms.
      blocked: Sample
      values: integer{ValueElement}{} Counts of acceptances, by tier and value.
      health: Health
      releases: Release[] The latest five. They and the backlog are the whole project's, whatever `product` is.
      unreleased_events: integer
      backlog: BacklogSize
      valid: boolean
      quality?: integer{Priority} The open findings of all audits, by lane. It is absent without an audit.
      unused_note?: string What the counts of unused endpoints and tables leave out.
      note?: string That the open findings are unknown, because a quality file can't be read.
    example: {}

  get_brief:
    title: Brief for a task
    description: >-
      Start a task here. For its words, nodes or files: the nodes meant, their code and tests,
      acceptances to keep true, dependents, decisions and findings.
    toolset: graph
    effect: read
    reads: [journal, findings, workspace]
    always_load: true
    backends: [repo, hosted]
    input:
      type: object
      properties:
        query: {type: string, doc: "The task, in plain words."}
        node_ids: {type: array, node: true, items: {type: string}, doc: Nodes that it changes.}
        paths: {type: array, items: {type: string}, doc: Files or folders that it changes.}
    returns:
      markdown: string At most 6,000 bytes.
    example: {query: top up the wallet}

  list_nodes:
    title: Find nodes
    description: >-
      Find nodes by words and filters. value, anchor and parity_gap select
      acceptances.
    toolset: graph
    effect: read
    reads: [workspace]
    always_load: true
    backends: [repo, hosted]
    pages: [nodes]
    default_limit: 50
    input:
      type: object
      properties:
        species: {vocabulary: Species, doc: Only this species.}
        status: {vocabulary: Status, description: "With platform, the status there."}
        platform: {vocabulary: Platform, doc: Only nodes that list this platform.}
        value: {vocabulary: ValueElement, doc: Only acceptances tagged with this value.}
        anchor: {type: string, node: true, description: Id of the view or flow covered.}
        parity_gap: {type: boolean, default: false, description: "Live on only some platforms; with platform, not there."}
        blocked: {type: boolean, doc: "Only nodes that have a `blocked_by` and are not archived or, if false, the others."}
        health: {vocabulary: HealthKey, doc: "Only the nodes that the overview counts under this key of `health`."}
        product: {type: string, doc: Only the nodes of this product.}
        query: {type: string, description: "Plain words; best match first."}
        paths: {type: array, items: {type: string}, description: Files or folders of their code.}
    returns:
      total: integer
      nodes: Summary[] In stored order or, with `query`, best first.
      note?: string That `paths` was given, but no node is linked to code, or what "unused" leaves out.
    example: {blocked: true, platform: ios}

  get_node:
    title: Read a node
    description: >-
      One node with its edges, flows, acceptances, code, open findings and timeline. mermaid draws a
      flow in order.
    toolset: graph
    effect: read
    reads: [journal, findings, workspace]
    always_load: true
    backends: [repo, hosted]
    pages: [edges, whereUsedFlows, covered_by, tests, open_findings, timeline]
    too_large:
      mermaid: Use trace_node with `edge_types` instead.
    input:
      type: object
      required: [node_id]
      properties:
        node_id: {type: string, node: true, doc: The node's id.}
        format: {type: string, enum: [full, mermaid], default: full, doc: "`mermaid` draws a flow as its playlist, and any other node among its neighbours."}
        evidence: {type: boolean, default: false, description: Add the lines that prove each edge.}
        results: {type: array, items: {type: string}, doc: "As for check_map."}
    returns:
      node?: Node
      edges?: Neighbour[]
      whereUsedFlows?: Name[] The flows that compose it, or whose playlists name it.
      timeline?: Event[] The events about it and its edges, oldest first.
      covered_by?: Summary[] For a view or a flow, the acceptances that cover it.
      effective_statuses?: string{} For a covered view, the weakest status of its acceptances on each platform, or its own where none applies.
      proof?: ProofState{Platform} For an acceptance.
      tests?: ProvingTest[] For an acceptance.
      open_findings?: AuditFinding[] In brief, worst first. It is absent without an audit.
      mermaid?: string With that format, a flowchart in place of the other keys.
      node_count?: integer
      edge_count?: integer
      code?: Location[] Up to 20 places of its code, if it has `code_paths` or a stack or a rule looks for its species.
      code_total?: integer
      note?: string Why its code could not be looked up, or its findings could not be read.
    example: {node_id: V-scan-code}

  trace_node:
    title: Trace impact
    description: >-
      What breaks if a node changes (dependents; views that only link there are just counted) or
      what it needs. With to, a shortest path.
    toolset: graph
    effect: read
    reads: [workspace]
    backends: [repo, hosted]
    pages: [nodes, path, edges]
    too_large:
      mermaid: Narrow it with `depth` or `edge_types`, or use the `list` format, which is paged.
    input:
      type: object
      required: [node_id]
      properties:
        node_id: {type: string, node: true, doc: Where the walk starts.}
        direction:
          type: string
          enum: [dependents, dependencies, both]
          default: dependents
          doc: Against the edges, along them, or the two walks together.
        depth: {type: integer, minimum: 0, doc: The most edges to walk.}
        edge_types: {type: array, items: {vocabulary: EdgeType}, doc: Walk only these edges.}
        skip_navigation: {type: boolean, doc: "Don't walk the `composes` edges that start at a view. Default: true, unless `to` is given."}
        to: {type: string, node: true, doc: "Give a shortest path to this node, ignoring direction."}
        format: {type: string, enum: [list, mermaid], default: list, doc: A list or a flowchart.}
    returns:
      total?: integer
      nodes?: Reached[] Nearest first.
      navigation_count?: integer How many nodes were left out, if any, because only navigation reaches them.
      path?: Summary[] With `to`, the nodes from the start to it. It is empty if there is no path.
      edges?: Edge[] With `to`, the edges of the path.
      mermaid?: string With the format `mermaid`, a flowchart in place of the other keys.
      node_count?: integer
      edge_count?: integer
      note?: string Why the answer is empty or may be short, such as a blind spot on the way.
    example: {node_id: DM-ride}

  get_history:
    title: Search the journal
    description: >-
      Journal events, newest first: what is unreleased or new since a date, who changed a
      node.
    toolset: graph
    effect: read
    reads: [journal]
    backends: [repo, hosted]
    pages: [events]
    default_limit: 50
    input: &history_filter
      type: object
      properties:
        since: {type: string, description: "Date or timestamp, inclusive."}
        until: {type: string, doc: "Date or timestamp, inclusive. A date is a whole day in UTC."}
        type: {type: string, description: "A type (node.created) or family (node)."}
        node_id: {type: string, node: true, doc: "Only events about this node, which may be a deleted one."}
        actor: {type: string, doc: Only events by this actor.}
        unreleased: {type: boolean, default: false, doc: Only events that no stable release holds.}
    returns:
      total: integer
      events: Event[] Newest first. `node_id` also matches the node's edges, and the deliverables and findings that list it.
    example: {unreleased: true}

  get_changelog:
    title: Read releases
    description: The releases, newest first; with version or unreleased, its events and deliverables. markdown gives notes to publish.
    toolset: graph
    effect: read
    reads: [journal, workspace]
    backends: [repo, hosted]
    pages: [releases, deliverables, unrecorded, now_live, removed, events]
    too_large:
      markdown: Name one `version`, or run `arkaik-mcp changelog`.
    input:
      type: object
      properties:
        version: {type: string, doc: "A released version. If it has several releases, the lists join them."}
        unreleased: {type: boolean, default: false, doc: What no stable release holds yet.}
        platform: {vocabulary: Platform, doc: Leaves out what is only for other platforms' releases.}
        format: {type: string, enum: [list, markdown], default: list, doc: "Lists, or release notes."}
    returns:
      releases?: Release[] Without `version`, newest first.
      fromVersion?: string? The release before this one.
      toVersion?: string? It is null for what is unreleased.
      notes?: string
      markdown?: string With that format, in place of the other keys.
      platform?: string
      events?: Event[] Those that it holds, and that the journal still has.
      deliverables?: Deliverable[]
      unrecorded?: Unrecorded[] With `unreleased`, in either format, the commits that the notes would miss.
      now_live?: Announcement[] The flows, views and acceptances that went live.
      removed?: Announcement[] Those that went from live to archived.
    example: {version: 1.1.0}

  get_backlog:
    title: Read the backlog
    description: The open ideas and requests, oldest first.
    toolset: graph
    effect: read
    reads: [journal]
    backends: [repo, hosted]
    pages: [ideas, requests, items]
    input:
      type: object
      properties:
        query: {type: string, doc: "Words in the title, the description or the source."}
        resolved: {type: boolean, default: false, doc: "The resolved entries instead, each with its `outcome`."}
        brief: {type: boolean, default: false, doc: "Only `items`, without long text."}
    returns:
      ideas?: Event[]
      requests?: Event[]
      items: Event[] Both together.
    example: {}

  list_maps:
    title: List maps
    description: >-
      The built-in and saved maps (named subgraphs).
    toolset: graph
    effect: read
    backends: [repo, hosted]
    pages: [maps]
    input: {type: object, properties: {}}
    returns:
      maps: MapSize[] The built-in ones first.
    example: {}

  get_map:
    title: Read a map
    description: >-
      The nodes and edges of journey, system or a saved map. Prefer format summary.
    toolset: graph
    effect: read
    backends: [repo, hosted]
    pages: [nodes, edges]
    too_large:
      mermaid: >-
        Draw part of it with trace_node and `depth`, or save a narrower map (a root and a depth, or
        one product) with update_project.
    input:
      type: object
      required: [map_id]
      properties:
        map_id: {type: string, doc: An id from list_maps.}
        format:
          type: string
          enum: [full, summary, mermaid]
          default: full
          doc: "Whole entities; node summaries and `[source, type, target]` edges; or a flowchart."
    returns:
      definition?: MapDefinition
      nodes?: (Node|Summary)[]
      edges?: (Edge|string[])[] In a summary, each is `[source, type, target]`.
      mermaid?: string With the format `mermaid`, a flowchart in place of the other keys.
      node_count?: integer
      edge_count?: integer
    example: {map_id: unlocking, format: summary}

  validate_bundle:
    title: Validate the map
    description: >-
      Check the map and journal after a merge or manual edit. Writes are checked already.
    toolset: graph
    effect: read
    reads: [verdict]
    backends: [repo, hosted]
    pages: [errors, sidecarFindings, archiveFindings, warnings]
    input: {type: object, properties: {}}
    returns:
      valid: boolean That there is no error and no unreadable line.
      errors: Finding[]
      warnings: Finding[]
      sidecarFindings: LineFinding[]
      archiveFindings: LineFinding[]
    example: {}

  sync_map:
    title: Bring the map up to the code
    description: >-
      Call after changing code. Links it to nodes, redraws edges, and lists what needs a decision. create adds new nodes.
    toolset: graph
    effect: overwrite
    idempotent: true
    reads: [journal, findings, workspace]
    always_load: true
    backends: [repo, hosted]
    runs_changes: true
    input:
      type: object
      properties:
        create: {type: boolean, default: false, doc: "Give a node to each screen, endpoint and table that is surely new."}
        status: {vocabulary: Status, doc: "That of the new nodes, and of a view on a platform that it gains. It is `development` if left out."}
        base: {type: string, doc: A git revision. The items that had no node there are left as they are.}
        dry_run: {type: boolean, default: false, doc: "Answer the same, but write nothing."}
    returns:
      found: FoundStack[] Only if a stack is stored anew.
      stored_stacks: string[] The ids of those that are new, or have a new app.
      retired_rules?: string[] The ids of the rules from version 0.2 that the stacks have replaced.
      created: integer
      linked: integer The items that went to nodes which were there.
      followed: integer The changes that made nodes follow their code, or store its real name.
      edges_added: integer
      edges_removed: integer Those that came from the code, and that it no longer has.
      unmapped: integer The items that are left without a node.
      undecided_count: integer Those of them that may have a node already.
      undecided: Undecided[] The first few. scan_code and check_map list them all.
      gone_count: integer
      gone: Gone[] The first few. check_map lists them all.
      unserved?: UnservedRequest[] The first few that are new since `base`, or else since the map's last commit.
      sample: string[] The ids of a few new nodes.
      blind_spots: BlindSpot[]
      warning?: string What could not be read.
      dry_run?: boolean
    example: {dry_run: true}

  check_map:
    title: Check for drift
    description: >-
      Code without a node, and built nodes whose code is gone. Call it before you finish; pass
      each right fix to apply_changes.
    toolset: graph
    effect: read
    reads: [verdict, workspace]
    always_load: true
    backends: [repo, hosted]
    pages: [unmapped, broken, missing, rerouted, unwired, stale, unproven, ahead, touched, unconfirmed, unserved]
    input:
      type: object
      properties:
        base: {type: string, description: "Only what is new since this git revision."}
        unconfirmed: {type: boolean, default: false, doc: "List the edges that `unconfirmed_count` counts."}
        results: {type: array, items: {type: string}, description: "JUnit XML files or folders, or ios=FILE."}
        require_tests: {type: boolean, default: false, doc: "Also fail where a shipped acceptance has no test, only skipped ones, or none of the `results`."}
    returns:
      in_step: boolean That there is no `fault`, and nothing is unmapped, broken, missing, rerouted, unwired, stale or unproven.
      valid: boolean
      fault?: string That the map is invalid, or that a rule can't be used.
      unmapped: Unmapped[]
      broken: Broken[]
      missing: Missing[]
      rerouted: Rerouted[]
      unwired: Unwired[] Edges are checked only on a map that stores its stacks.
      stale: Stale[]
      unproven: Unproven[]
      proof?: integer{ProofState}{Platform} Counts of acceptances, if the map has any.
      proof_warnings?: string[] What keeps those from being the whole truth, such as results that match no test.
      ahead: Ahead[] These don't fail a check.
      touched?: Touched[] With `base`. These don't fail it either.
      unconfirmed_count?: integer How many edges are not found in the code, and fail nothing.
      unconfirmed?: Unconfirmed[] With `unconfirmed`.
      without_code?: Sample The shipped nodes of a scanned species for which no code is found. They fail nothing.
      unserved: UnservedRequest[] Usually bugs in the product. They fail nothing.
      coverage: CodeCoverage{Species} For each species that has a stack, a rule or a link.
      blind_spots: BlindSpot[] These fail nothing.
      not_checked?: integer How many files and submodules could not be read whole.
      note?: string What was not checked, and the rules that find nothing.
    example: {}

  scan_code:
    title: Scan the code
    description: >-
      List the screens, endpoints and tables that lack a node, and likely tests of acceptances.
    toolset: graph
    effect: read
    reads: [workspace]
    backends: [repo, hosted]
    pages: [rules, items, undecided, suggested_tests]
    input: {type: object, properties: {}}
    returns:
      found: FoundStack[]
      rules: CodeRule[] The project's own.
      items: ScannedItem[]
      undecided: Undecided[]
      suggested_tests?: SuggestedTests[] For the acceptances that are untested on a platform which has tests.
      new_edges: integer How many edges the code has and the map lacks.
      code_stacks: CodeStack[] Those that are not stored yet, or have a new app.
      new_rules: string[] Their ids.
      stacks: string{} By a stack's id, its name.
      blind_spots: BlindSpot[]
      warning?: string What could not be read.
      note: string What to do next.
    example: {}

  diff_map:
    title: Compare revisions
    description: What changed in the map between two git revisions. markdown suits a pull request.
    toolset: graph
    effect: read
    reads: [journal, workspace]
    backends: [repo]
    hosted_refusal: A hosted project has no revisions. get_history tells what changed in it, and since when.
    pages: [added, removed, changed, edges_added, edges_removed, project, events]
    input:
      type: object
      properties:
        from: {type: string, default: HEAD, doc: "The earlier revision, or a range as for `git diff`: `A..B`, or `A...B` to start where B parted from A."}
        to: {type: string, description: "Default: the working tree."}
        format: {type: string, enum: [list, markdown], default: list, doc: "Lists, or a comment with tables and a picture."}
    returns:
      wiring?: string[] What now calls, queries or displays what, or no longer does, in up to 40 sentences.
      added?: Summary[]
      removed?: Summary[]
      changed?: ChangedNode[]
      edges_added?: string[][] Each is its source, its type and its target.
      edges_removed?: string[][]
      project?: FieldChange[]
      events?: Event[] The new shipments, releases, backlog entries and quality events.
      markdown?: string With that format, in place of the other keys.
    example: {from: HEAD, format: markdown}

  create_node:
    title: Create a node
    description: >-
      Add a node. A flow needs metadata.playlist, which adds its composes edges.
    toolset: graph
    effect: append
    backends: [repo, hosted]
    batch: true
    input:
      type: object
      required: [species, title]
      properties:
        species: {vocabulary: Species, doc: What kind of node it is.}
        title: {type: string, doc: Its name.}
        platforms: {type: array, items: {vocabulary: Platform}, description: "Required except on $WITHOUT_PLATFORMS."}
        description: {type: string, clears: true, doc: What it is for.}
        status: {vocabulary: Status, doc: "`idea` if not given; on a decision, what `decision_status` implies."}
        metadata:
          type: object
          description: >-
            product, blocked_by, code_paths, platformStatuses {ios:"live"}, gherkin, values, decision_status,
            refs [{id,type,url}], playlist {entries:[{type:"view",view_id} | {type:"flow",flow_id} |
            {type:"condition",label,if_true,if_false} | {type:"junction",label,cases:[{label,entries}]}]}.
        id: {type: string, description: "Default: from the title, as V-my-title."}
    returns:
      node: Node
      edges: Edge[] The `composes` edges that its playlist needed.
    example: {species: view, title: Ride receipts, platforms: [web, ios], metadata: {product: rider}}

  update_node:
    title: Update a node
    description: >-
      Change a node. patch.metadata is merged: null deletes a key, an array is replaced whole. To
      edit a list, prefer add and remove.
    toolset: graph
    effect: overwrite
    backends: [repo, hosted]
    batch: true
    input:
      type: object
      required: [node_id]
      properties:
        node_id: {type: string, node: true, doc: The node's id.}
        patch:
          type: object
          doc: The fields to change.
          properties:
            title: {type: string, doc: The new title. The id stays.}
            description: {type: string, clears: true, doc: The new description. An empty one clears it.}
            status: {vocabulary: Status, doc: The new status.}
            platforms: {type: array, clears: true, items: {vocabulary: Platform}, doc: The new platforms.}
            metadata: {type: object, doc: A JSON merge patch (RFC 7396).}
            species: {vocabulary: Species, doc: Corrects a species that doesn't fit the id's prefix.}
        add:
          type: object
          doc: Items for the end of the node's lists. One that is there already changes nothing, except that a step is always appended.
          properties:
            platforms: {type: array, items: {vocabulary: Platform}, doc: Platforms to add.}
            values: {type: array, items: {type: string}, doc: "Values to add, from those that list_nodes takes."}
            refs: {type: array, items: {type: object}, description: "Each is {id,type,url}."}
            steps: {type: array, items: {type: object}, description: Playlist entries.}
            code_paths: {type: array, items: {type: string}, doc: "Files, folders or globs to add."}
            code_names: {type: array, items: {type: string}, doc: Names to add.}
            test_names: {type: array, items: {type: string}, doc: "Tests to add, each as `FILE::NAME` or `FILE`."}
        remove:
          type: object
          doc: Items to take out of the node's lists, before any are added. One that isn't there changes nothing.
          properties:
            platforms: {type: array, items: {vocabulary: Platform}, doc: Platforms to remove.}
            values: {type: array, items: {type: string}, doc: Values to remove.}
            refs: {type: array, items: {type: string}, description: Ref ids.}
            steps: {type: array, items: {type: string}, description: Node ids.}
            code_paths: {type: array, items: {type: string}, doc: Entries to remove.}
            code_names: {type: array, items: {type: string}, doc: Names to remove.}
            test_names: {type: array, items: {type: string}, doc: Tests to remove.}
        replace_metadata: {type: boolean, default: false, doc: Swap the whole of `metadata` instead of merging.}
    returns:
      node: Node
      edges: Edge[] The `composes` edges that its playlist needed.
    example: {node_id: V-wallet, patch: {metadata: {blocked_by: null, platformStatuses: {ios: live}}}}

  delete_node:
    title: Delete a node
    description: >-
      Delete a node and its edges. detach takes it out of playlists. To retire a node, archive it
      instead.
    toolset: graph
    effect: overwrite
    idempotent: true
    reads: [findings]
    backends: [repo, hosted]
    batch: true
    input:
      type: object
      required: [node_id]
      properties:
        node_id: {type: string, node: true, doc: The node's id.}
        detach: {type: boolean, default: false, doc: "Also take it out of every playlist, in the same write."}
    returns:
      removed: Node
      cascadedEdgeIds: string[] The edges that went with it.
      detached_from?: string[] The flows whose playlists named it.
      uncovered: string[] The acceptances that now cover nothing.
      open_findings?: AuditFinding[] The open findings that name it, in brief.
    example: {node_id: V-scan-code, detach: true}

  rename_node:
    title: Rename or merge
    description: >-
      Give a node another id or, with merge, fold it into an existing node. Edges, playlists and
      history follow.
    toolset: graph
    effect: overwrite
    reads: [findings]
    backends: [repo, hosted]
    batch: true
    input:
      type: object
      required: [node_id, new_id]
      properties:
        node_id: {type: string, node: true, doc: The id that goes.}
        new_id: {type: string, doc: "A free id of the same species or, with `merge`, the survivor's."}
        merge: {type: boolean, default: false, doc: "The survivor's own fields win, and lists are joined."}
    returns:
      node: Node It lists the old id in `metadata.previous_ids`.
      finding_ids?: string[] The findings that now name the new id.
    example: {node_id: V-wallet, new_id: V-payment-methods}

  add_edge:
    title: Link two nodes
    description: >-
      Add an edge: $EDGE_RULES.
    toolset: graph
    effect: append
    idempotent: true
    backends: [repo, hosted]
    batch: true
    input:
      type: object
      required: [source_id, target_id, edge_type]
      properties:
        source_id: {type: string, node: true, doc: Where the edge starts.}
        target_id: {type: string, node: true, doc: Where it ends.}
        edge_type: {vocabulary: EdgeType, doc: The relationship.}
        replace: {type: boolean, default: false, doc: "If the two nodes have an edge already, change its type."}
    returns:
      edge: Edge
    example: {source_id: V-wallet, target_id: DM-station, edge_type: displays}

  remove_edge:
    title: Remove an edge
    description: >-
      Remove an edge by its id, e-SOURCE-TARGET.
    toolset: graph
    effect: overwrite
    idempotent: true
    backends: [repo, hosted]
    batch: true
    input:
      type: object
      required: [edge_id]
      properties:
        edge_id: {type: string, doc: The edge's id.}
    returns:
      removed: Edge
    example: {edge_id: e-API-post-rides-DM-ride}

  apply_changes:
    title: Apply a batch
    description: >-
      Make several changes, all or nothing. Each has that tool's arguments and may name ids that
      earlier ones create. repair first mends stored errors.
    toolset: graph
    effect: overwrite
    always_load: true
    reads: [findings]
    backends: [repo, hosted]
    runs_changes: true
    input:
      type: object
      properties:
        changes:
          type: array
          maxItems: 500
          doc: "The changes, in order. They may be left out with `repair`."
          items:
            type: object
            required: [tool, arguments]
            properties:
              tool: {vocabulary: BatchTool, doc: Which change.}
              arguments: {type: object, doc: That tool's arguments.}
        dry_run: {type: boolean, default: false, doc: "Answer the same, but write nothing."}
        repair:
          type: boolean
          default: false
          doc: "First mend what `arkaik-mcp doctor --fix` would, in the same write."
          hosted_refusal: >-
            The service keeps a hosted project's graph valid, and its history can't be mended.
            Nothing was stored. Leave `repair` out.
    returns:
      results: Change[] One for each change. Only the final graph has to be valid.
      result_count?: integer How many results there were, if a host's cap has cut them.
      dry_run?: boolean
    example:
      changes:
        - {tool: create_node, arguments: {species: data-model, title: Receipt, platforms: [web]}}
        - {tool: add_edge, arguments: {source_id: V-wallet, target_id: DM-receipt, edge_type: displays}}

  update_project:
    title: Update the project
    description: >-
      Change the project's fields, or save a map, a product or a code rule, by id.
    toolset: graph
    effect: overwrite
    idempotent: true
    backends: [repo, hosted]
    batch: true
    input:
      type: object
      properties:
        title: {type: string, doc: The project's title.}
        description: {type: string, clears: true, doc: Its description. An empty one removes it.}
        version: {type: string, clears: true, doc: Its current version. An empty one removes it.}
        root_node_id: {type: string, clears: true, node: true, doc: Where its journey starts. An empty one removes it.}
        maps:
          type: array
          doc: Maps to add or replace.
          items:
            type: object
            required: [id, title, kind]
            properties:
              id: {type: string, doc: The id for get_map.}
              title: {type: string, doc: Its title.}
              description: {type: string, doc: What it shows.}
              kind: {vocabulary: MapKind, doc: Gives the default species and edge types.}
              species: {type: array, items: {vocabulary: Species}, doc: The species to keep.}
              edge_types: {type: array, items: {vocabulary: EdgeType}, doc: The edges to keep.}
              root_node_id: {type: string, doc: Keep what is connected to this node.}
              product: {type: string, doc: Keep this product's nodes.}
              depth: {type: integer, minimum: 0, doc: How many edges from the root.}
              layout: {type: object, doc: Layout settings for the Arkaik app.}
              display: {type: object, doc: Display settings for the Arkaik app.}
        products:
          type: array
          doc: Products to add or replace.
          items:
            type: object
            required: [id, title, platforms]
            properties:
              id: {type: string, doc: "The id for `metadata.product`, in kebab-case."}
              title: {type: string, doc: Its title.}
              description: {type: string, doc: What it is.}
              platforms: {type: array, items: {vocabulary: Platform}, doc: Where it ships.}
              root_node_id: {type: string, doc: Where its journey starts.}
        code_rules:
          type: array
          maxItems: 100
          description: For what no stack finds. Without pattern, each file is an item.
          items:
            type: object
            required: [id, species, paths]
            properties:
              id: {type: string, doc: The rule's name.}
              species: {vocabulary: Species, doc: What it finds.}
              paths: {type: array, items: {type: string}, maxItems: 1000, doc: "The files, folders or globs to look in."}
              exclude: {type: array, items: {type: string}, maxItems: 1000, doc: Those to leave out.}
              pattern: {type: string, description: A regex whose groups are the name.}
              per_file: {type: boolean, doc: "Each file's names are items of their own, as in routers under a prefix."}
              ignore: {type: array, items: {type: string}, doc: Names that need no node.}
              count: {type: integer, minimum: 0, doc: "Not stored. It is accepted so that `scan_code`'s rules can be passed as they are."}
        code_stacks: {type: array, items: {type: object}, maxItems: 200, description: "Each has id, apps and ignore."}
        remove_code_stacks: {type: array, items: {type: string}, doc: Ids of stacks to remove.}
        remove_code_rules: {type: array, items: {type: string}, doc: Ids of rules to remove.}
        remove_maps: {type: array, items: {type: string}, doc: Ids of maps to remove.}
        remove_products: {type: array, items: {type: string}, doc: Ids of products to remove.}
    returns:
      project: Project
    example:
      maps: [{id: wallet, title: Around the wallet, kind: system, root_node_id: V-wallet, depth: 2}]

  propose_idea:
    title: Propose an idea
    description: >-
      Note an idea in the backlog.
    toolset: graph
    effect: append
    backends: [repo]
    hosted_refusal: >-
      A hosted project can't record an idea: the service has no journal-only write. Nothing was
      stored. Create a node with the status idea instead.
    input:
      type: object
      required: [title]
      properties:
        title: {type: string, doc: The idea in a line.}
        description: {type: string, clears: true, doc: The idea in full.}
        node_id: &realized_by {type: string, node: true, description: A node that realizes it already.}
    returns: &filed
      entry_id?: string The open entry that says the same, if there is one. Nothing is stored then.
    example: {title: Reserve a bike for ten minutes}

  file_request:
    title: File a request
    description: >-
      Note in the backlog what a user asked for.
    toolset: graph
    effect: append
    backends: [repo]
    hosted_refusal: >-
      A hosted project can't record a request: the service has no journal-only write. Nothing was
      stored. Create a node with the status idea, and name who asked in its description.
    input:
      type: object
      required: [title]
      properties:
        title: {type: string, doc: The request in a line.}
        description: {type: string, clears: true, doc: The request in full.}
        source: {type: string, doc: Where it came from.}
        node_id: *realized_by
    returns: *filed
    example: {title: Export rides as CSV, source: support}

  resolve_backlog:
    title: Close an entry
    description: Take an idea or request out of the backlog.
    toolset: graph
    effect: append
    idempotent: true
    backends: [repo]
    batch: true
    hosted_refusal: >-
      A hosted project can't resolve a backlog entry: the service has no journal-only write. Nothing
      was stored.
    input:
      type: object
      required: [entry_id, outcome]
      properties:
        entry_id: {type: string, doc: The entry's `id` in get_backlog.}
        outcome: {type: string, enum: [done, declined, duplicate], doc: What became of it.}
        reason: {type: string, doc: Why.}
        node_id: {type: string, node: true, doc: The node that realizes it.}
    returns: {}
    example: {entry_id: 01KVG5928FFCQJXX077TWH70JC, outcome: declined, reason: Riders asked for it only twice.}

  record_shipment:
    title: Record a shipment
    description: Note what users got, for the next release's notes. A known deliverable_id edits it.
    toolset: graph
    effect: append
    backends: [repo]
    batch: true
    hosted_refusal: >-
      A hosted project can't record a shipment: the service has no journal-only write. Nothing was
      stored. Set the nodes' status to live instead.
    input:
      type: object
      required: [title]
      properties:
        title: {type: string, doc: "What users got, in a line."}
        deliverable_id: {type: string, doc: "Default: the title's slug with a random suffix. An edit keeps the fields that it doesn't give."}
        summary: {type: string, doc: A sentence or two for the release notes.}
        url: {type: string, doc: The pull request or the announcement.}
        node_ids: {type: array, node: true, items: {type: string}, doc: The nodes that it delivers.}
        platform: {vocabulary: Platform, doc: "The one platform that got it, if not all did."}
    returns:
      deliverable_id: string
    example: {title: Pay with a saved card, node_ids: [V-wallet]}

  get_criteria:
    title: Read the rubric
    description: >-
      The audit criteria. With criterion_id, its question, five level anchors and signals; with
      surface, the levels so far.
    toolset: kritik
    effect: read
    reads: [quality]
    backends: [repo, hosted]
    pages: [criteria]
    input:
      type: object
      properties:
        criterion_id: {type: string, doc: "Give this criterion whole, instead of a list."}
        domain: &domain {type: string, doc: "Only this domain, by its code, such as SEC."}
        surface: {type: string, doc: "Only the criteria that apply here, each with its latest level."}
    returns:
      library_version: string
      audit_id?: string With `surface`, the newest audit.
      criterion?: Criterion With `criterion_id`.
      assessment?: Assessment With `criterion_id` and `surface`, if it is scored.
      surfaces?: string[]
      domains?: string{} Each domain's name, by its code.
      total?: integer
      unscored?: integer
      criteria?: CriterionLevel[]
    example: {domain: SEC, surface: api}

  kritik_score:
    title: Score a criterion
    description: >-
      Set a criterion's level on a surface, by its anchors in get_criteria, citing files. Goes to
      the newest audit; a new audit_id (YYYY-MM) starts another.
    toolset: kritik
    effect: overwrite
    reads: [quality]
    backends: [repo]
    hosted_refusal: >-
      Scoring a criterion means reading the code, and a hosted project has no checkout. Nothing was
      stored. Score it in the repository, with the server started on its bundle.
    input:
      type: object
      required: [criterion_id, surface, level, evidence]
      properties:
        criterion_id: &criterion {type: string, doc: An id from get_criteria.}
        surface: &surface {type: string, doc: One of the profile's surfaces.}
        level: {type: integer, minimum: 0, maximum: 4, doc: The highest level whose anchor the code meets.}
        evidence: &evidence {type: string, doc: "What shows it, with files and lines."}
        audit_id: &audit_to_write
          type: string
          doc: "The audit's folder name. Default: the newest audit, else the current `YYYY-MM`."
        commit: {type: string, doc: The commit that was read.}
    returns:
      assessment: Assessment
      audit_id: string
      assessment_count: integer
      replaced_level?: integer
      anchor: string? What the level means for this criterion.
    example: {criterion_id: SEC-08, surface: api, level: 3, evidence: "api/webhooks.ts:18 checks the signature"}

  kritik_open_finding:
    title: Open a finding
    description: >-
      Record a defect found in the code; gives its id, severity (impact x likelihood) and priority.
      surface may be cross-surface.
    toolset: kritik
    effect: append
    reads: [quality]
    backends: [repo]
    hosted_refusal: >-
      A finding must cite code, and a hosted project has no checkout to cite. Nothing was stored.
      Open it in the repository; existing findings can be resolved or accepted from here.
    input:
      type: object
      required: [criterion_id, surface, title, evidence, impact, likelihood, cost]
      properties:
        criterion_id: *criterion
        surface: &any_surface {type: string, doc: "One of the profile's surfaces, or `cross-surface`."}
        title: {type: string, doc: The defect in a line.}
        evidence: *evidence
        impact: {type: integer, minimum: 1, maximum: 5, doc: How much harm it would do.}
        likelihood: {type: integer, minimum: 1, maximum: 5, doc: How likely that is.}
        cost: {vocabulary: Cost, description: Of the fix.}
        detail: {type: string, doc: "The defect in full. Default: the title."}
        remediation: {type: string, doc: How to mend it.}
        node_ids: {type: array, node: true, items: {type: string}, doc: The map's nodes that it affects.}
        issue_url: {type: string, doc: Where it is tracked.}
        verification:
          type: object
          doc: The outcome of a second look.
          required: [verdict]
          properties:
            verdict: {vocabulary: FindingVerdict, doc: "`REFUTED` stores it as refuted, with no event."}
            note: {type: string, doc: What the second look showed.}
        audit_id: *audit_to_write
        finding_id: {type: string, doc: "Default: the next free id. Give an earlier audit's id to reopen that finding."}
    returns:
      finding: AuditFinding
      audit_id: string
      severity: Severity
      priority: Priority
      finding_count: integer
    example:
      {criterion_id: SEC-01, surface: web, title: Signing out leaves the session valid,
       evidence: "web/auth.ts:42", impact: 4, likelihood: 2, cost: S}

  kritik_resolve_finding:
    title: Resolve a finding
    description: Close a finding that was fixed; resolved_by is the pull request or commit.
    toolset: kritik
    effect: overwrite
    idempotent: true
    reads: [quality]
    backends: [repo, hosted]
    input:
      type: object
      required: [finding_id]
      properties:
        finding_id: &finding {type: string, doc: An id from kritik_findings.}
        resolved_by: {type: string, doc: The pull request or commit that fixed it.}
    returns:
      finding: AuditFinding
      audit_id?: string
    example: {finding_id: F-2026-06-SEC-api-01, resolved_by: "https://example.com/spoke/pull/141"}

  kritik_accept_finding:
    title: Accept a risk
    description: Close an open finding as a risk that its owner accepts; note says why.
    toolset: kritik
    effect: overwrite
    idempotent: true
    reads: [quality]
    backends: [repo, hosted]
    input:
      type: object
      required: [finding_id, note]
      properties:
        finding_id: *finding
        note: {type: string, doc: Why the risk is acceptable.}
    returns:
      finding: AuditFinding
      audit_id?: string
    example: {finding_id: F-2026-06-REL-web-01, note: The receipt by email shows the right fare.}

  update_finding:
    title: Edit a finding
    description: Correct a finding, or reopen a closed one.
    toolset: kritik
    effect: overwrite
    idempotent: true
    reads: [quality]
    backends: [repo]
    hosted_refusal: >-
      The service can only resolve or accept a finding. Nothing was stored. Edit it in the
      repository, and upload the audit again.
    input:
      type: object
      required: [finding_id]
      properties:
        finding_id: *finding
        title: {type: string, doc: The defect in a line.}
        detail: {type: string, doc: The defect in full.}
        evidence: *evidence
        impact: {type: integer, minimum: 1, maximum: 5, doc: How much harm it would do.}
        likelihood: {type: integer, minimum: 1, maximum: 5, doc: How likely that is.}
        cost: {vocabulary: Cost, doc: What the fix takes.}
        remediation: {type: string, doc: How to mend it.}
        node_ids: {type: array, node: true, items: {type: string}, doc: "The nodes that it affects, in place of those that it had."}
        issue_url: {type: string, doc: Where it is tracked.}
        reopen: {type: boolean, default: false, doc: Make a closed finding open again.}
    returns:
      finding: AuditFinding
      audit_id?: string
    example: {finding_id: F-2026-06-SEC-api-01, likelihood: 2}

  kritik_findings:
    title: List findings
    description: The findings of every audit, with severity and priority. brief leaves out the long text.
    toolset: kritik
    effect: read
    reads: [graph, quality]
    backends: [repo, hosted]
    pages: [findings]
    input:
      type: object
      properties:
        surface: &on_surface {type: string, doc: Only this surface.}
        status: {vocabulary: FindingStatus, doc: Only this status.}
        priority: {vocabulary: Priority, doc: Only this lane.}
        criterion_id: &of_criterion {type: string, doc: Only this criterion.}
        finding_id: {type: string, doc: Only this finding.}
        audit_id:
          type: string
          doc: Only this audit.
          hosted_refusal: >-
            A hosted project's findings are one pool that is not split by audit. Leave `audit_id`
            out, and filter by status, surface or criterion.
        node_id: {type: string, node: true, doc: Only the findings that name this node.}
        brief: {type: boolean, default: false, doc: "Leave out detail, evidence and other long text."}
    returns:
      total: integer
      findings: AuditFinding[]
    example: {status: open, brief: true}

  kritik_matrix:
    title: Grade the product
    description: >-
      The product's grades by domain and surface, from the latest scores, and every open P0. record
      ends the newest audit, adding it to the trend.
    toolset: kritik
    effect: append
    reads: [quality]
    backends: [repo, hosted]
    pages: [p0]
    input:
      type: object
      properties:
        audit_id:
          type: string
          doc: Grade only this audit.
          hosted_refusal: >-
            A hosted project has one current matrix, not one for each audit. Leave `audit_id` out,
            or see earlier scores with kritik_trend.
        current: {type: boolean, doc: "If false, grade only the newest audit. Default: true, unless `audit_id` or `record` is given."}
        record:
          type: boolean
          default: false
          writes: true
          doc: "Grade one audit, and append `quality.audit.completed` to the journal."
          hosted_refusal: >-
            An audit is recorded where it was run, and a hosted project has no checkout. Nothing
            was stored. Leave `record` out to read the matrix.
    returns:
      audit_id?: string The audit that was graded, or the newest of them.
      commit?: string The commit that it read.
      audit_count: integer How many audits were graded together.
      oldest_score?: string When the oldest of the scores was given.
      framework_version: string
      matrix: Cell?{}{} By domain and surface.
      overall: signed?{} By surface, the weighted mean of its cells.
      coverage: Coverage{} By surface.
      finding_counts: integer{Severity} The open findings, by severity.
      assessment_count: integer
      open_findings: integer
      lanes: integer{Priority} The open findings, by priority.
      open_in_other_audits: integer{Priority} By priority.
      p0: UrgentFinding[]
    example: {}

  kritik_regressions:
    title: Compare two audits
    description: >-
      What got worse between two audits (default: the last two): level drops, new severe and
      reopened findings. record trips a signal for each.
    toolset: kritik
    effect: append
    idempotent: true
    reads: [quality]
    backends: [repo, hosted]
    pages: [regressions]
    input:
      type: object
      properties:
        from: {type: string, doc: "The older audit. Default: the latest levels and findings before `to`."}
        to: {type: string, doc: "The newer audit. Default: the newest."}
        record:
          type: boolean
          default: false
          writes: true
          doc: Append `quality.signal.tripped` for each regression that has none yet.
          hosted_refusal: >-
            Recording a regression trips a signal, which a hosted project doesn't take from here.
            Nothing was stored. Leave `record` out to read the level drops.
    returns:
      from: string
      to: string
      compared: integer How many pairs of a criterion and a surface both audits scored.
      total: integer
      regressions: Regression[]
    example: {}

  kritik_trend:
    title: Quality trend
    description: Each recorded audit's score by surface, and its change; overall, or for one domain.
    toolset: kritik
    effect: read
    reads: [journal, quality]
    backends: [repo, hosted]
    pages: [rows, snapshots]
    input:
      type: object
      properties:
        surface: *on_surface
        domain: {type: string, doc: "This domain's score, instead of the overall one."}
    returns:
      total: integer
      surfaces: string[]
      lanes?: integer{Priority} The findings that are open today, by priority.
      rows: TrendRow[] Oldest first.
      snapshots: TrendSnapshot[]
    example: {surface: api}

  kritik_signals:
    title: List signals
    description: Quick checks to run on the code between audits, and those tripped since the last.
    toolset: kritik
    effect: read
    reads: [journal, quality]
    backends: [repo]
    hosted_refusal: >-
      Signals are checks to run on the code, and a hosted project has no checkout to run them on.
      List them in the repository, or read a criterion's with get_criteria.
    pages: [tripped_since_last_audit, signals]
    input:
      type: object
      properties:
        surface: *on_surface
        criterion_id: *of_criterion
        domain: *domain
    returns:
      library_version: string
      total: integer
      signals: Signal[]
      tripped_since_last_audit: Event[]
    example: {surface: api, domain: TST}

  kritik_trip_signal:
    title: Trip a signal
    description: Note that a check failed. signal is its index as text, or your own words.
    toolset: kritik
    effect: append
    reads: [quality]
    backends: [repo]
    hosted_refusal: >-
      A signal trips when a check on the code fails, and a hosted project has no checkout to check.
      Nothing was stored. Trip it in the repository.
    input:
      type: object
      required: [criterion_id, surface, signal]
      properties:
        criterion_id: *criterion
        surface: *surface
        signal: {type: string, doc: "An index from kritik_signals, or a text."}
        detail: {type: string, doc: "What was seen, and where."}
    returns:
      criterion_id: string
      surface: string
      signal: string
    example: {criterion_id: SEC-01, surface: web, signal: "1", detail: "web/auth.ts:42"}

  kritik_issue:
    title: Draft an issue
    description: A title, labels and body for a tracker issue on a finding, or on a criterion and surface. Files nothing.
    toolset: kritik
    effect: read
    reads: [quality]
    backends: [repo, hosted]
    input:
      type: object
      properties:
        criterion_id: *criterion
        surface: *any_surface
        level: {type: integer, minimum: 0, maximum: 4, doc: "The observed level. Default: the one last scored."}
        finding_id: {type: string, doc: A finding whose risk and evidence go into the body.}
    returns:
      title: string
      labels: string[]
      body: string
      remediation?: string
    example: {finding_id: F-2026-06-SEC-api-01}

# Entries that the server doesn't offer. Commands and hooks call them as they do tools.
commands:
  get_briefing:
    description: What the hooks tell an agent about the map as a whole.
    effect: read
    reads: [verdict, findings]
    backends: [repo, hosted]
    input: {type: object, properties: {}}
    returns:
      title: string
      description: string
      node_count: integer
      linked: boolean That the map says anything about the code.
      has_stacks: boolean
      next: NextStep[] As in get_overview.
      under_way: string{} Each node's title, by its id.
      blocked: string{} What blocks each node, by its id.
      errors: string[] Their messages name entities by id, so they stay the same across other edits.
      rule_faults: string[] Why some code rules can't be used.

  store_stacks:
    description: Stores the stacks that find something, and changes no node and no edge.
    effect: overwrite
    reads: [workspace]
    backends: [repo, hosted]
    input: {type: object, properties: {}}
    returns:
      stored_stacks: string[] The ids of those that are new, or have a new app.

  get_file_nodes:
    description: What one file implements. No other file is read.
    effect: read
    reads: [workspace]
    backends: [repo, hosted]
    input:
      type: object
      required: [path]
      properties:
        path: {type: string, doc: From the repository's root.}
    returns:
      nodes: string{} Each node's title, by its id.
      screens: string{} The same for the other screens that reach its code, as that was last read.
      endpoints: string{}
      acceptances: string[] The ids of those that cover the nodes.

  mend_map:
    description: What sync_map does to nodes and edges that are there. It stores no new stack, and joins and creates nothing.
    effect: overwrite
    reads: [journal, findings, workspace]
    backends: [repo, hosted]
    runs_changes: true
    input:
      type: object
      properties:
        base: {type: string, doc: Follow only what is new since this revision.}
    returns:
      stored_stacks: string[] The ids of those that have a new app.
      followed: integer The changes of links and names.
      edges_added: integer
      edges_removed: integer

  tag_release:
    description: Tags a release, and gives its notes. Releasing is a person's decision, so no tool does it.
    effect: append
    backends: [repo]
    hosted_refusal: >-
      A hosted project can't be released from here: the service has no journal-only write. Nothing
      was stored.
    input:
      type: object
      required: [version]
      properties:
        version: {type: string, doc: The new version.}
        notes: {type: string, doc: A few words to open the release's notes.}
        platform: {vocabulary: Platform, doc: "The one platform that gets it, if not all do."}
        dry_run: {type: boolean, default: false, doc: "Give the notes, but write nothing."}
    returns:
      markdown: string
      empty: boolean That the notes say nothing.

  describe_diff:
    description: What diff_map finds, as lines for a terminal.
    effect: read
    reads: [journal, workspace]
    backends: [repo]
    hosted_refusal: A hosted project has no revisions. get_history tells what changed in it, and since when.
    input:
      type: object
      required: [from]
      properties:
        from: {type: string, doc: The earlier revision or a range.}
        to: {type: string, doc: The later revision.}
    returns:
      wiring: string[]
      lines: DiffLine[]
      summary: string

  find_one_node:
    description: The node that an id or some words mean, with what a terminal shows beside get_node's result.
    effect: read
    reads: [journal]
    backends: [repo, hosted]
    input:
      type: object
      required: [words]
      properties:
        words: {type: string, doc: "A node's id, or words to find it by."}
    returns:
      summary: Summary
      neighbours: Summary{} By id.
      recent: EventLine[] Newest first.
      others: Summary[] A few more nodes that the words match.

  draw_diagram:
    description: A Mermaid flowchart of a map, of a flow in its order, or of a node's surroundings.
    effect: read
    backends: [repo, hosted]
    input:
      type: object
      required: [id, depth]
      properties:
        id: {type: string, doc: A map's id or a node's.}
        depth: {type: integer, minimum: 0, doc: "How many levels of sub-flows to open, or how many edges away to go."}
        trace: {type: boolean, default: false, doc: Leave out the links between screens.}
    returns:
      mermaid: string
      navigation_count?: integer How many nodes were left out because only navigation reaches them.

  render_report:
    description: The whole map as one HTML page. An unreadable quality file costs it only the grades.
    effect: read
    reads: [verdict, findings, workspace]
    backends: [repo, hosted]
    input:
      type: object
      properties:
        base: {type: string, clears: true, doc: Also show what has changed since the work parted from this revision.}
        revision: {type: string, doc: "The revision that the map is from, unless it is today's."}
        results: {type: array, items: {type: string}, doc: "As for check_map."}
        online:
          type: object
          doc: Where the code can be read on the web.
          required: [root, before_line]
          properties:
            root: {type: string, doc: What a file's address has before its path.}
            before_line: {type: string, doc: What it has between the path and a line's number.}
    returns:
      html: string

  get_profile:
    description: The surfaces and weights of quality audits.
    effect: read
    reads: [quality]
    backends: [repo, hosted]
    input: {type: object, properties: {}}
    returns:
      profile: any As it is stored.

  set_profile:
    description: Changes the profile. It holds an audit's terms, so a person sets it and no tool does.
    effect: overwrite
    reads: [quality]
    backends: [repo]
    hosted_refusal: A hosted project's profile is uploaded with its audit. Choose it in the repository, with --bundle.
    input:
      type: object
      properties:
        surfaces: {type: array, items: {type: string}, doc: "The surfaces' ids, in place of those that it had."}
        titles: {type: object, doc: "Each surface's name, by its id. An empty text removes it, here and in the next two."}
        platforms: {type: object, doc: The platform whose criteria each surface gets.}
        paths: {type: object, doc: Where each surface's code is.}
        weights: {type: object, doc: "How much each domain counts, by its code."}
    returns: {}

  describe_history:
    description: What get_history finds, as lines for a terminal.
    effect: read
    reads: [journal]
    backends: [repo, hosted]
    pages: [lines]
    default_limit: 50
    input: *history_filter
    returns:
      total: integer
      lines: EventLine[] Newest first.

  pack_bundle:
    description: One bundle with its journal and its quality files embedded, as the Arkaik app imports it.
    effect: read
    reads: [verdict, quality]
    backends: [repo, hosted]
    input: {type: object, properties: {}}
    returns:
      text: string In canonical form.
      valid: boolean

  examine_map:
    description: All that `doctor` needs to know about the map and its quality files.
    effect: read
    reads: [verdict, findings]
    backends: [repo, hosted]
    input: {type: object, properties: {}}
    returns:
      node_count: integer
      edge_count: integer
      event_count: integer
      archived: boolean
      errors: Finding[]
      warnings: Finding[]
      unreadable_lines: string[] What is wrong with each journal line that can't be read.
      has_conflict: boolean That one of them is git's conflict marker.
      quality_fault?: string Why a quality file can't be read.
      strays: string[] A sentence for each word of an audit that matches nothing.

  repair_map:
    description: The same write as apply_changes with `repair`, except that it may leave errors.
    effect: overwrite
    reads: [verdict]
    backends: [repo]
    hosted_refusal: A hosted project has no files to repair. Nothing was stored.
    input:
      type: object
      properties:
        dry_run: {type: boolean, default: false, doc: "Say what it would mend, but write nothing."}
    returns: {}
