code: SEC
name: Security
description: Whether accounts, data and the build hold up against someone who tries to get in.
criteria:
  - id: SEC-01
    subcategory: authn
    name: Session lifecycle
    weight: 3
    default_impact: 4
    applies_to: [web, ios, android, admin, supabase]
    question: Does the server verify every session, and does a session stop working when it expires or is revoked?
    level_anchors:
      l0: At least one protected operation trusts an identity that the client merely states, or accepts a token without verifying it.
      l1: Protected operations verify a token, but some sessions never expire or signing out only clears the client's copy.
      l2: Sign-in and refresh go through one module, access tokens have a configured lifetime, and signing out revokes the session on the server.
      l3: Refresh tokens rotate or server sessions have an idle limit, a password reset ends the other sessions, and a failed refresh returns the user to sign-in.
      l4: CI presents expired, tampered and revoked credentials to protected operations and fails if any is accepted beyond its documented lifetime.
    signals:
      - Server code decodes a token or reads a session cookie and uses the user id in it with no signature check or session lookup.
      - The sign-out handler removes local state and makes no call that revokes the session.
      - A token is issued with no expiry, or expiry checking is switched off in the verifier's options.
    remediation: List the protected entry points and put one session check in front of them all. Set token lifetimes, then make sign-out and password reset revoke sessions on the server.
  - id: SEC-02
    subcategory: authz
    name: Rows closed by default
    weight: 3
    default_impact: 5
    applies_to: [supabase]
    question: Is every row that a client can reach denied to it unless an explicit policy grants that operation?
    level_anchors:
      l0: A client-reachable table of private data has no row-level rules, or has a rule that admits every caller.
      l1: The tables of private data have row rules, but some other exposed table has none or some write rule does not tie the row to the caller.
      l2: Every exposed table has row rules enabled in a migration, and its write policies constrain both the existing row and the new values.
      l3: Views and file buckets apply the caller's permissions too, and clients cannot update columns such as owner, role or balance on their own rows.
      l4: CI builds the schema and queries its catalogue, failing on any exposed table without row rules or any always-true policy outside an allowlist.
    signals:
      - A table is created in a migration with no statement that enables row-level access rules on it.
      - A policy on user data has a condition that is always true or only asks whether the caller is signed in.
      - A view granted to client roles reads protected tables with its owner's rights instead of the caller's.
    remediation: Query the catalogue for exposed tables with row rules off and enable them in one migration. Add a policy for each operation that clients need, starting with the most private table.
  - id: SEC-03
    subcategory: authz
    name: Privileged functions and roles
    weight: 3
    default_impact: 5
    applies_to: [admin, supabase]
    question: Does code that runs with elevated database rights check its caller and hold no more rights than it needs?
    level_anchors:
      l0: An ordinary or anonymous caller can run an elevated function or admin action on other people's data with no permission check.
      l1: Elevated code checks its caller in differing ways, and at least one check relies on a caller-supplied id or a role field that users can edit.
      l2: Every elevated entry point takes the caller from the verified session and checks ownership or a role that only the server can assign.
      l3: Execution is revoked by default and granted role by role, elevated functions pin their name resolution, and each has a written reason for its rights.
      l4: CI compares the elevated functions and their grants with an approved list and fails on a new entry, a wider grant or an unpinned search path.
    signals:
      - A function that runs with its owner's rights, such as SECURITY DEFINER, accepts a user id and never compares it with the authenticated caller.
      - An elevated function has no fixed search path, or keeps the default grant that lets every role execute it.
      - An admin handler uses a client that bypasses row rules before any server-side role check.
    remediation: List every function and key that bypasses row rules, and drop the elevation where it is not needed. For the rest, check the caller first, pin the search path and revoke public execution.
  - id: SEC-04
    subcategory: secrets
    name: Secret handling
    weight: 3
    default_impact: 5
    applies_to: [web, ios, android, admin, supabase]
    question: Are private credentials kept out of source control, shipped clients and log output?
    level_anchors:
      l0: A private credential is in tracked files or a client build, or is in git history with no record of its rotation.
      l1: No unrotated secret is committed, but local secret files are not all ignored or nothing says which variables are safe to ship to clients.
      l2: Secrets come from the environment or a secret store, local copies are ignored by git, and an example file marks each variable as public or private.
      l3: Each environment has its own credentials, only server modules read them, and a rotation procedure names every secret and where it is used.
      l4: A secret scanner blocks merges, and the pipeline also fails when a private key or its variable name appears in a built artefact.
    signals:
      - Tracked files or git history contain a private key block, a connection string with a real password, or a provider's secret token.
      - A variable with a prefix that the bundler exposes to clients holds a service, admin or signing key.
      - A log call or CI step prints the whole environment or an authorization header.
    remediation: Rotate any exposed credential first, since deleting it leaves it in history. Move calls that need it to the server, ignore local secret files and add a scanner to the merge checks.
  - id: SEC-05
    subcategory: input-validation
    name: Untrusted input
    weight: 2
    default_impact: 4
    applies_to: [web, ios, android, admin, supabase]
    question: Is outside input validated on arrival and kept from being interpreted as a query, markup, path or command?
    level_anchors:
      l0: Outside input reaches a query, HTML output, file path or shell command by concatenation, with no escaping.
      l1: The dangerous calls are escaped or parameterised one by one, but some entry point accepts input with no check of type or length.
      l2: Every request handler checks type and length on the trusted side, queries bind their parameters, and raw markup passes through a maintained sanitiser.
      l3: Uploads, deep links, redirect targets and fetched URLs are restricted by allowlists too, and tests feed hostile values to each kind of input.
      l4: Static analysis blocks new uses of raw query, markup and shell calls, and the hostile-input tests are required for a merge.
    signals:
      - A SQL statement, filter expression or shell command is built by interpolating a request value.
      - A raw HTML call such as innerHTML, or a web view's script evaluation, receives user content that was not sanitised.
      - A redirect target, file path or server-fetched URL comes from a parameter and is not checked against an allowlist.
    remediation: Search for raw query, HTML and shell calls and trace each argument to its source. Replace concatenation with bound parameters or an encoder, then add a schema at each entry point.
  - id: SEC-06
    subcategory: transport-storage
    name: TLS and protected storage
    weight: 2
    default_impact: 4
    applies_to: [web, ios, android, admin, supabase]
    question: Does traffic travel over verified TLS, and are credentials on the device held in protected storage?
    level_anchors:
      l0: A production path sends credentials or personal data in cleartext, or turns certificate verification off.
      l1: Production URLs use TLS, but a blanket cleartext exception remains or a long-lived token sits in plain preferences or script-readable storage.
      l2: Release configuration allows no cleartext, and long-lived tokens are kept in the platform's key store or in Secure, HttpOnly cookies.
      l3: Database and service links verify certificates too, web origins send HSTS, and sensitive local files have an explicit encryption or protection setting.
      l4: A pipeline check inspects the release configuration and fails on a cleartext exception, disabled verification or a session cookie missing its flags.
    signals:
      - Release configuration permits cleartext, for example through NSAllowsArbitraryLoads, usesCleartextTraffic or a non-local http URL.
      - A TLS client accepts any certificate or host name outside test code.
      - A refresh token or password is written to localStorage, UserDefaults or unencrypted SharedPreferences.
    remediation: Confine cleartext and certificate exceptions to debug builds. Move stored tokens to the key store or to protected cookies, and erase the old copies on upgrade.
  - id: SEC-07
    subcategory: supply-chain
    name: Dependency and build trust
    weight: 1
    default_impact: 3
    applies_to: [web, ios, android, admin, supabase]
    question: Can the project tell exactly which outside code goes into a release, and does it react when that code is vulnerable?
    level_anchors:
      l0: Dependency versions float, with no lockfile or exact pins committed.
      l1: Versions are locked for some package managers only, or the build is allowed to resolve newer ones than the lock records.
      l2: Every package manager has a committed lock or exact pins, and the build installs from them without updating.
      l3: Build actions and base images are pinned by digest or commit, and an update bot or scheduled audit reports vulnerable packages.
      l4: A required check rejects dependencies with advisories above a set severity, and each exception carries a reason and an expiry date.
    signals:
      - A dependency manifest has no matching lockfile, or CI installs with a command that may rewrite the lock.
      - A workflow runs a third-party action from a movable tag or branch, or pipes an unverified download into a shell.
    remediation: Commit the lockfiles and switch CI to frozen installs. Pin third-party build steps, run the ecosystem's audit command and fix its most severe reports first.
  - id: SEC-08
    subcategory: api-hardening
    name: Endpoint and webhook protection
    weight: 2
    default_impact: 4
    applies_to: [web, admin, supabase]
    question: Does each endpoint establish who is calling and limit what one caller can make it do?
    level_anchors:
      l0: An endpoint that changes data or spends money is open to anyone by accident, or a webhook is acted on with no proof of its sender.
      l1: Handlers authenticate individually with no default, so a new route is public until someone adds a check.
      l2: Routes are closed by default with a list of public ones, webhooks verify their sender, and cookie-authenticated writes resist cross-site requests.
      l3: Costly and guessable operations have rate and size limits, webhooks reject replays, and error responses reveal no internals.
      l4: A CI test enumerates the routes and fails when an unlisted one answers without credentials, a forged webhook passes or a rate limit does not apply.
    signals:
      - A webhook handler acts on the body before verifying its signature or shared secret.
      - The cross-origin configuration echoes any origin while allowing credentials.
      - A route that sends mail, checks a code or calls a paid service has no rate limit in code or gateway configuration.
    remediation: Make a table of routes with their authentication and limits. Close the open ones in shared middleware, verify webhook signatures over the raw body and throttle the costliest routes.
