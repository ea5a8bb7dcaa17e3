code: REL
name: Reliability
description: Whether the product keeps data correct and recovers when something fails.
criteria:
  - id: REL-01
    subcategory: error-surfacing
    name: Visible failures
    weight: 3
    default_impact: 3
    applies_to: [web, ios, android, admin]
    question: Can a user tell a failed load or save from an empty result or a success?
    level_anchors:
      l0: Failed loads appear as empty content or an endless spinner, or failed saves appear to succeed, throughout the main screens.
      l1: Some screens show errors, but at least one load or save still fails without telling the user.
      l2: Every data screen has separate loading, empty and error states, and every failed save is reported.
      l3: Errors say what to do and offer a retry, input survives a failed save, optimistic changes roll back, and a rendering fault is contained.
      l4: CI forces the requests of each main screen to fail and asserts the error state and a successful retry.
    signals:
      - An error handler returns an empty list or default value that the screen renders as having no data.
      - A success message or navigation happens before the write's result is known, with no rollback.
      - A loading flag is cleared only on the success path.
    remediation: Model each load as loading, loaded or failed and add a shared error view with a retry. Start with saves, keeping the user's input when they fail.
  - id: REL-02
    subcategory: timeouts-retries
    name: Timeouts and retries
    weight: 2
    default_impact: 3
    applies_to: [web, ios, android, admin, supabase]
    question: Does each remote call end within a chosen time, and is it retried only when that is safe?
    level_anchors:
      l0: No remote call sets a time limit, or a failed call is retried without end.
      l1: Some calls set limits or retry, each in its own way, while others rely on library defaults.
      l2: A shared client gives every remote call an explicit timeout and a maximum number of attempts.
      l3: Retries use backoff with jitter, apply only to transient failures of repeatable operations and honour Retry-After, and cancellation reaches the request.
      l4: CI simulates hung, throttled and failing dependencies and asserts the elapsed time and number of attempts.
    signals:
      - An HTTP or database call is made with no timeout or cancellation signal, either its own or from a shared client.
      - A retry loop has no attempt limit or no growing delay.
      - A retry wrapper repeats validation failures, or repeats a non-idempotent write that has no idempotency key.
    remediation: Send remote calls through one client with a default deadline. Allow a few jittered retries for transient errors on safe operations and delete the private retry loops.
  - id: REL-03
    subcategory: integrity
    name: All-or-nothing writes
    weight: 3
    default_impact: 4
    applies_to: [web, ios, android, admin, supabase]
    question: Does an operation that fails midway leave the data as it was, or in a state that gets repaired?
    level_anchors:
      l0: Related writes run one after another with no transaction or clean-up anywhere.
      l1: Some operations are transactional, but at least one can leave half its records behind.
      l2: Every set of related database writes commits in one transaction.
      l3: Work that spans the database and files, payments or messages uses an outbox, compensation or reconciliation, with the order of steps documented.
      l4: CI injects a failure between the steps of each compound write and checks the invariants, and a scheduled job reports orphaned records.
    signals:
      - A parent record and its children are written by separate calls outside a transaction.
      - A collection is replaced by deleting its rows and inserting new ones in separate commits.
      - A file upload or external charge is followed by a database write whose failure triggers no clean-up.
    remediation: For each compound write, work out what remains if it stops after each step. Wrap the database steps in a transaction, and add compensation or a sweeper for the outside effects.
  - id: REL-04
    subcategory: concurrency
    name: Repeated and concurrent writes
    weight: 2
    default_impact: 3
    applies_to: [web, ios, android, admin, supabase]
    question: Is the result still correct when a request arrives twice or two writers act at once?
    level_anchors:
      l0: A double tap or repeated request creates duplicates, and nothing guards against it.
      l1: The interface disables controls while saving, but the server would still apply a repeated request twice.
      l2: The server deduplicates creations and payments by key or unique constraint, and counters change atomically.
      l3: Concurrent edits are detected by version or merged by a stated rule, and jobs and webhooks tolerate duplicate and out-of-order delivery.
      l4: CI sends parallel and replayed requests to a real store and asserts a single effect and no lost update.
    signals:
      - Code checks that a row does not exist and then inserts it, with no unique constraint behind the check.
      - A counter or balance is read, changed in application code and written back without a lock or version condition.
      - A webhook or queue consumer does not record which event ids it has handled.
    remediation: Add unique constraints or client-generated keys to the writes where a duplicate costs most. Turn read-then-write updates into atomic statements and add a version to shared records.
  - id: REL-05
    subcategory: offline-degradation
    name: Working through outages
    weight: 2
    default_impact: 3
    applies_to: [web, ios, android]
    question: Does the product stay usable, and keep the user's work, when the network or a dependency is unavailable?
    level_anchors:
      l0: Losing the connection crashes the product, blanks it or signs the user out.
      l1: The product stays open, but work entered offline is lost or an optional service's failure blocks a main task.
      l2: The user is told when they are offline, actions that need the network are disabled or queued, and input is kept.
      l3: Drafts or queued writes survive a restart and resume on reconnection, and each outside dependency has a documented, implemented fallback.
      l4: CI cuts the network and each dependency in the middle of a task and checks that the work is intact after recovery.
    signals:
      - A network error during session refresh is treated as invalid credentials and clears the session.
      - Start-up waits for analytics, remote flags or another optional service with no fallback value.
      - Pending writes or long drafts are held only in memory.
    remediation: Try the main task with the connection cut and fix any lost input first by saving drafts locally. Separate network errors from authentication errors and give optional services defaults.
  - id: REL-06
    subcategory: migration-safety
    name: Compatible, reversible migrations
    weight: 3
    default_impact: 4
    applies_to: [supabase]
    question: Can a schema change be deployed while older clients are still running, and be recovered from if it goes wrong?
    level_anchors:
      l0: Migrations drop or rename things that released clients use, with no transition.
      l1: Some changes are staged for compatibility, but no rule says so or names the oldest supported client.
      l2: A written rule requires adding before removing and names the supported client versions, and recent migrations follow it.
      l3: Each risky migration has a rollback or forward-repair plan and a recorded rehearsal, with batched backfills and bounded lock times.
      l4: CI rejects unapproved destructive or blocking statements and runs the oldest supported client's contract against the migrated schema.
    signals:
      - A migration drops or renames a column or function that a supported client release still refers to.
      - A required column is added to a populated table with no default or earlier backfill.
      - A migration rewrites or indexes a large table under a blocking lock with no lock timeout.
    remediation: Record the oldest client version that must keep working. Split breaking changes into add, backfill, switch and remove steps, and write the recovery plan before each deploy.
  - id: REL-07
    subcategory: backup-restore
    name: Backups that restore
    weight: 3
    default_impact: 5
    applies_to: [supabase]
    question: Is all durable data backed up, and has a restore been shown to work?
    level_anchors:
      l0: Nothing in the repository shows that backups exist.
      l1: Backups are mentioned or left to the provider's default, with no stated schedule or restore steps.
      l2: Schedule, retention, tolerable data loss and recovery time are stated for the database and stored files, with a restore runbook.
      l3: A restore within the last year is recorded with its duration and checks, and one copy is kept outside the production account.
      l4: A scheduled job restores the latest backup into an isolated environment, verifies its contents and alerts on failure or excessive age.
    signals:
      - The product stores uploads, but the backup configuration covers only the database.
      - No dated record of a successful restore exists from the last twelve months.
      - Backups are written only to a location that the production credentials can delete.
    remediation: Confirm what the provider really backs up and add whatever it leaves out, often files. Restore into a scratch environment, time it and write down the steps as you go.
  - id: REL-08
    subcategory: crash-reporting
    name: Crash reports and alerts
    weight: 3
    default_impact: 3
    applies_to: [web, ios, android, admin, supabase]
    question: Would a named person learn of a production crash or error spike, with enough detail to find its cause?
    level_anchors:
      l0: Production errors are collected nowhere beyond a local console.
      l1: Errors reach logs or a reporting service, but some runtime is not covered or reports carry no release version.
      l2: Unhandled errors from every runtime of this surface are reported with release and environment, and their stack traces are readable.
      l3: Alert rules for new errors, spikes and failed jobs go to a named owner, and a triage routine is documented with evidence of its use.
      l4: The release pipeline uploads symbols and verifies that a test event arrives, and a breached error threshold halts the rollout or pages someone.
    signals:
      - A crash reporting SDK is a dependency but is never initialised in the production configuration.
      - Release builds are minified or stripped and no step uploads or keeps their source maps or symbols.
      - A scheduled job or background function has no failure notification, or no alert rule names a recipient.
    remediation: Initialise error reporting at each entry point with the release version and upload symbols during the build. Send one test error and make sure that the alert reaches someone who will act.
