code: PLT
name: Platform and store rules
description: Whether the product meets the requirements of the app stores, browsers and hosting services it depends on.
criteria:
  - id: PLT-01
    subcategory: store-accounts
    name: Account deletion in the app
    weight: 3
    default_impact: 5
    applies_to: [ios, android, web]
    question: Can someone who created an account start its deletion from inside the product, as the app stores require?
    level_anchors:
      l0: Accounts can be created, but the product has no deletion entry point.
      l1: The entry point only deactivates the account, tells the user to contact support or is missing for some sign-in method.
      l2: Account settings offer a confirmed action that starts real deletion for every kind of account.
      l3: The flow explains timing, retained data and subscriptions, revokes Sign in with Apple tokens where used, and has a web request page if the app is on Google Play.
      l4: A UI test that gates releases creates an account, deletes it from settings and verifies that it can no longer sign in.
    signals:
      - The app has a registration screen and no settings action that reaches an account deletion call.
      - The delete button only opens an email, signs the user out or sets an inactive flag.
      - Sign in with Apple is offered and deletion never revokes its token, or a Google Play app has no web route for deletion requests.
    remediation: Add a delete action to account settings and connect it to the server's erasure procedure. Say what happens to data and billing, and publish a web page for requests made without the app.
  - id: PLT-02
    subcategory: store-privacy
    name: Store privacy declarations
    weight: 3
    default_impact: 4
    applies_to: [ios, android]
    question: Do the store privacy forms, manifests and permission prompts match what the app and its SDKs do?
    level_anchors:
      l0: A required privacy manifest or purpose string is missing, or the app tracks across companies on iOS without asking permission.
      l1: The required platform files exist, but the store form answers are not in the repository or omit something the app collects.
      l2: The App Store privacy or Play Data safety answers are committed and cover the app's own collection, and each permission has a specific purpose.
      l3: The answers also account for every bundled SDK, required-reason APIs and advertising identifiers, and were reviewed after the last SDK was added.
      l4: The release pipeline compares the built app's merged permissions and privacy manifests with the committed declarations and stops on a difference.
    signals:
      - iOS code uses a required-reason API, such as UserDefaults, with no matching entry in PrivacyInfo.xcprivacy.
      - An SDK that tracks across other companies' apps starts before App Tracking Transparency permission is granted.
      - A permission or data-collecting SDK in the build is not accounted for in the committed store answers.
    remediation: List permissions and SDKs from a release build and remove the unneeded ones. Update the manifest and store forms from that list, and commit the answers beside the code.
  - id: PLT-03
    subcategory: store-accounts
    name: Permitted sign-in choices
    weight: 2
    default_impact: 3
    applies_to: [ios, android, web, supabase]
    question: Do the sign-in options meet each store's rules and let a user reach the same account on every surface?
    level_anchors:
      l0: An iOS app uses third-party sign-in for the main account with no equivalent privacy-preserving option and no exemption, or a provider is used in a way it forbids.
      l1: The required options are shown, but one is unconfigured for production or an account made on one surface cannot sign in on another.
      l2: Every offered provider is configured on all surfaces, and iOS has an option meeting App Review Guideline 4.8, such as Sign in with Apple, or a recorded exemption.
      l3: Relay email addresses, account linking and revoked grants are handled, features that need no account work without one, and reviewer access is documented.
      l4: A release check compares providers, entitlements and redirect addresses across surfaces and exercises each provider's callback.
    signals:
      - The iOS sign-in screen offers a social provider and no alternative that limits data to name and email and lets the email stay private.
      - A provider shown in a client is disabled in the backend configuration or lacks its entitlement or redirect address.
      - An OAuth page opens in an embedded web view instead of the system browser session or the provider's SDK.
    remediation: Tabulate the providers by surface and compare them with the current store rules. Add the missing equivalent option, and link identities by the provider's stable id instead of by email alone.
  - id: PLT-04
    subcategory: store-ugc
    name: Store rules for user content
    weight: 3
    default_impact: 5
    applies_to: [ios, android, web, admin, supabase]
    question: Does a product that shows user content have the filtering, reporting, blocking and contact details that the stores ask for?
    level_anchors:
      l0: Users see one another's content, with no filtering, in-app reporting or blocking.
      l1: At least one of filtering, reporting, blocking, published contact details and acceptance of content terms is present, but not all five.
      l2: Users accept terms that forbid objectionable content before posting, posts are filtered, and reporting, blocking and contact details are available in the app.
      l3: Report and block are reachable from every kind of content and profile, reports have an owner and response target, and review notes show where each control is.
      l4: Release-gating tests check that a prohibited post is stopped and that report and block work for every content type.
    signals:
      - A view displays another user's text or media and offers no report action.
      - Content can be published before the terms are accepted, or without passing any filter or review.
      - The app displays user content but has no block action or no published support contact.
    remediation: Check each content screen against App Review Guideline 1.2 and Google Play's user-generated content policy. Add a shared report-and-block menu, a posting filter and a terms step.
  - id: PLT-05
    subcategory: store-currency
    name: Current SDK and toolchain
    weight: 1
    default_impact: 3
    applies_to: [ios, android]
    question: Does the app build with the SDK and target versions that the stores currently accept, and is the next deadline known?
    level_anchors:
      l0: The target API level or build SDK is below what the store now accepts for updates.
      l1: The versions are acceptable, but the toolchain is unpinned or differs between local and release builds.
      l2: Target, minimum and toolchain versions are pinned, consistent and acceptable to the store today.
      l3: A dated note gives the next store deadline, its source and an owner, and records the behaviour changes reviewed at the last upgrade.
      l4: A scheduled job builds with the upcoming toolchain and fails ahead of the recorded deadline if the target is still too low.
    signals:
      - The Android target SDK or the Xcode version used for releases is lower than the store's currently published minimum.
      - CI selects its Xcode or JDK through a floating label, or pins a version that the project files contradict.
      - A lint warning about an outdated target SDK is suppressed.
    remediation: Look up the current minimums in Apple's and Google's developer documentation and raise the pinned versions. Test the behaviour changes and record the next deadline.
  - id: PLT-06
    subcategory: pwa-standards
    name: Installable web app
    weight: 2
    default_impact: 3
    applies_to: [web]
    question: Does the web app install properly, and does its service worker update and cache without stranding users?
    level_anchors:
      l0: The product is meant to be installable but links no valid web app manifest.
      l1: A manifest exists, but it lacks a name, start URL, display mode or working icons, or a service worker keeps old assets indefinitely.
      l2: The manifest is complete with 192 and 512 pixel icons, and a service worker with versioned caches serves an offline page.
      l3: Updates activate through a deliberate flow, old caches are removed, authenticated responses are excluded, and a maskable icon is provided.
      l4: Browser tests in CI validate the manifest, load the app offline and upgrade from the previous worker version.
    signals:
      - The manifest refers to an icon that is missing or has another size, or its start URL lies outside its scope.
      - The service worker serves HTML cache-first from a cache whose name never changes.
      - A catch-all service worker rule stores responses from sign-in or authenticated API routes.
    remediation: Complete the manifest and verify its icons. Tie cache names to the build, delete old caches on activation and prompt for a reload when a new worker is waiting.
  - id: PLT-07
    subcategory: deploy-platform
    name: Headers and deployment protection
    weight: 2
    default_impact: 4
    applies_to: [web, admin]
    question: Do deployed sites send protective headers, and are previews and admin deployments closed to the public?
    level_anchors:
      l0: No security headers are configured in the app or its hosting files.
      l1: Some headers are set, but HSTS, content-type protection, a framing rule or a referrer policy is missing on some page.
      l2: Those four headers and a content security policy, at least in report-only mode, are configured for every page.
      l3: The policy is enforced without arbitrary inline script, and previews and admin sites require authentication, with previews kept off production data.
      l4: A check after each deployment requests the site and blocks promotion if a header is missing or a protected deployment answers anonymously.
    signals:
      - Hosting and middleware configuration sets no Content-Security-Policy, or permits inline scripts with no nonce or hash.
      - Neither frame-ancestors nor X-Frame-Options is set for signed-in pages.
      - Preview deployments receive production database credentials or have no access protection on record.
    remediation: Set the basic headers in one place and trial a content security policy in report-only mode before enforcing it. Put previews behind sign-in and give them their own backend.
  - id: PLT-08
    subcategory: db-platform
    name: Managed database settings
    weight: 3
    default_impact: 5
    applies_to: [supabase]
    question: Are the hosted database's security-relevant settings deliberate, versioned and the same as what is deployed?
    level_anchors:
      l0: Settings exist only in the provider's console, with no record in the repository.
      l1: A configuration file is committed, but it describes only local development or leaves production differences unexplained.
      l2: Production values for exposed schemas, sign-in, redirect addresses, storage limits and connections are committed or documented.
      l3: Environments use separate projects, direct connections are restricted and need TLS, and a dated review resolves or accepts each of the provider's security warnings.
      l4: The pipeline applies the settings from the repository, and a scheduled comparison alerts on drift or a new security warning.
    signals:
      - The production redirect allowlist has a broad wildcard or a localhost entry, or email confirmation is off without explanation.
      - An internal schema is exposed through the generated API, or the API has no maximum row count.
      - Development, CI and production configuration refer to the same database project.
    remediation: Export the production settings and commit them without secrets. Narrow exposed schemas and redirects, then work through the provider's security report.
