code: TST
name: Testing
description: Whether automated tests would catch the failures that matter before users meet them.
criteria:
  - id: TST-01
    subcategory: core-coverage
    name: Main journeys under test
    weight: 3
    default_impact: 4
    applies_to: [web, ios, android, admin, supabase]
    question: Does an automated test exercise each journey that the product cannot do without?
    level_anchors:
      l0: No automated test exercises a main user journey or the logic behind it.
      l1: Some main journeys have tests, but at least one has none or there is no list of them.
      l2: The main journeys are listed, and each has a test of its successful path that a documented command runs.
      l3: Each listed journey also has a failure case and a test through the real storage or API boundary.
      l4: The journey tests block merges, and CI fails when a listed journey has no test or its coverage falls below a set floor.
    signals:
      - Sign-in, payment or the product's main create-and-read flow is referred to by no test.
      - The only test for a main journey is skipped or lies outside the runner's file pattern.
      - Every test of a journey replaces its persistence layer with a mock.
    remediation: Name the handful of journeys whose failure would stop users. Write one test for each from entry point to stored result, and add its likeliest failure next.
  - id: TST-02
    subcategory: contract-tests
    name: Shared data contracts
    weight: 3
    default_impact: 4
    applies_to: [web, ios, android, admin, supabase]
    question: Would a test fail if one surface changed a data shape that another relies on?
    level_anchors:
      l0: Each surface declares shared payloads for itself and nothing compares them.
      l1: Some payloads have decoding tests, but their samples are written separately for each surface.
      l2: One schema or fixture set defines each shared payload, and every consumer has a test that reads it.
      l3: The producer's real output is checked against that contract, including nulls, unknown enumeration values, date formats and payloads of older clients.
      l4: Any change to the contract runs the producer's and all consumers' tests in CI, and an incompatible change blocks the merge.
    signals:
      - The same payload has different field names, optionality or enumeration values in two surfaces.
      - Copies of a shared fixture in different surfaces differ in content.
      - CI path filters skip a client's tests when the API schema changes.
    remediation: Pick the payload that the most surfaces share and commit canonical samples of it in one place. Make the producer verify them and each client decode them.
  - id: TST-03
    subcategory: regression
    name: A test with each fix
    weight: 2
    default_impact: 3
    applies_to: [web, ios, android, admin, supabase]
    question: Does each bug fix come with a test that would have caught the bug?
    level_anchors:
      l0: None of the last ten bug-fix commits, or of all of them if fewer, adds or changes a test.
      l1: Some of the last ten bug fixes include a test, but fewer than seven do or no written rule asks for one.
      l2: The contribution rules ask for a reproducing test, and at least seven of the last ten fixes include one.
      l3: Each of the last ten fixes has a test that names the faulty behaviour, or a recorded reason why it cannot have one.
      l4: A merge check rejects a change marked as a fix unless it alters a test or carries an explicit exemption.
    signals:
      - A commit described as a fix changes production logic and no test file.
      - The same function has been fixed twice in recent history and still has no test.
      - A test introduced with a fix was later skipped or deleted while the code it covered remains.
    remediation: Go through the latest fixes and add a test for each, confirming that it fails with the fix reverted. Add the expectation to the pull request template.
  - id: TST-04
    subcategory: harnesses
    name: Rehearsal of destructive operations
    weight: 3
    default_impact: 5
    applies_to: [supabase, admin]
    question: Can purges, merges, backfills and bulk deletions be rehearsed on disposable data before they touch real data?
    level_anchors:
      l0: Destructive operations have no test, dry run or rehearsal script.
      l1: Some have a manual checklist or one-off script, but at least one has nothing or the check needs live data.
      l2: Each destructive operation has a committed harness that seeds a disposable database, runs it and asserts what was removed.
      l3: The harnesses also assert that unrelated records survive, cover interruption and a second run, and refuse to start against production.
      l4: CI runs the harnesses on the current schema whenever it or an operation changes, and a failure blocks deployment.
    signals:
      - A function or script that deletes or rewrites many rows is called by no test or harness.
      - A deletion test seeds only one account, so it cannot show that others are untouched.
      - A verification script takes its database address from the environment and has no guard against production.
    remediation: Take the operation that could destroy the most and seed a local database with a target and a bystander account. Run it, compare both before and after, and commit that as one command.
  - id: TST-05
    subcategory: test-quality
    name: Tests that can fail
    weight: 2
    default_impact: 2
    applies_to: [web, ios, android, admin, supabase]
    question: Do the tests fail when behaviour is wrong, and only then?
    level_anchors:
      l0: There are no tests, or most assert nothing beyond the code running.
      l1: Tests make assertions, but in a sample of twenty more than two only check their mocks, mere existence or an unreviewed snapshot.
      l2: At least eighteen of twenty sampled tests compare an observable result with an independently stated expectation.
      l3: Tests also control time, randomness and shared state, use no fixed sleeps, and give a reason for every skip.
      l4: CI runs mutation testing or seeded faults against core logic with a failing threshold, and rejects focused or assertion-free tests.
    signals:
      - A test has no assertion, or its assertion sits in a branch or catch block that may never run.
      - An expected value is computed by the function under test or is simply what a mock was told to return.
      - A test depends on a fixed sleep, the current date or another test having run first.
    remediation: Break a few core functions on purpose and see which tests stay green. Rewrite those to assert concrete outcomes, and inject the clock where timing matters.
  - id: TST-06
    subcategory: ci-gates
    name: Merge gates
    weight: 3
    default_impact: 4
    applies_to: [web, ios, android, admin, supabase]
    question: Must the build, static checks and tests pass before a change reaches the main branch?
    level_anchors:
      l0: No pipeline runs on proposed changes.
      l1: A pipeline runs, but omits the build, static checks or tests for this surface, or tolerates their failure.
      l2: Every proposed change to this surface triggers its build, static checks and tests, and any failure turns the run red.
      l3: Changes to shared code and lockfiles trigger them too, the required jobs are documented, and releases depend on their success.
      l4: A committed or exported branch rule makes those jobs mandatory on up-to-date code, with direct pushes closed and any bypass restricted to named roles.
    signals:
      - A test or lint step is allowed to fail, through continue-on-error or a command that discards its exit status.
      - A surface has a test command that no pull request workflow invokes.
      - A required check names a job that no longer exists, or the deploy job does not depend on the tests.
    remediation: Run build, lint and tests for each surface on every pull request and remove the failure suppressions. Mark the jobs as required and keep an export of that rule in the repository.
  - id: TST-07
    subcategory: platform-idioms
    name: One testing style
    weight: 1
    default_impact: 2
    applies_to: [web, ios, android, admin, supabase]
    question: Does each surface have one recognisable way to write, place and run a test?
    level_anchors:
      l0: The surface has no configured test runner.
      l1: Tests of the same kind use rival frameworks or locations, or no document says which to follow.
      l2: One runner and file pattern is documented for each kind of test, with an example to copy.
      l3: All tests follow it and take their data and fakes from shared builders instead of private set-up copies.
      l4: Lint rules reject other test frameworks, and CI fails on a test file that the runner does not discover.
    signals:
      - Two runners or assertion libraries are declared for the same kind of test on one surface.
      - A file containing tests does not match the runner's discovery pattern or belongs to no test target.
      - The same fake client or record builder is defined in three or more test files.
    remediation: Keep the framework that most tests already use and point to one model test in the docs. Extract repeated set-up into helpers and port the remaining tests.
  - id: TST-08
    subcategory: authz-tests
    name: Tests of denied access
    weight: 3
    default_impact: 5
    applies_to: [supabase]
    question: Do tests prove that the wrong caller cannot read or change protected data?
    level_anchors:
      l0: No test attempts an access that should be refused.
      l1: A few denial tests exist, but some protected table has none or they run under a role that bypasses the rules.
      l2: Every protected table has a test on a real database in which its owner gets a row and another user does not.
      l3: The tests cover read, insert, update and delete for anonymous, other-user and privileged callers, along with callable functions and file storage.
      l4: The denial suite blocks merges, and CI fails when the catalogue holds a protected object with no case in it.
    signals:
      - A table or function named in an access policy appears in no test that expects refusal.
      - Access tests make their assertions while connected as the database owner or service role.
      - A denial test expects an empty result without first creating a row that could have leaked.
    remediation: Create two users and an anonymous client in a local database. For the most private table, try each operation on the other user's row and verify that it is unchanged, then extend the matrix.
