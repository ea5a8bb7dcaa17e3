code: PRV
name: Privacy
description: Whether personal data is collected sparingly, shown only to the right people and removed completely.
criteria:
  - id: PRV-01
    subcategory: minimization
    name: Personal data inventory
    weight: 2
    default_impact: 3
    applies_to: [web, ios, android, admin, supabase]
    question: Is every stored piece of personal data known, and does a feature need it at that precision?
    level_anchors:
      l0: Personal data is stored and no document or schema annotation says which fields hold it.
      l1: Some personal fields are described, but at least one table or store holding them is left out.
      l2: One inventory covers every store of personal data and gives a purpose for each field.
      l3: The inventory matches the current schema, every listed field has a reader, and precise values such as birth date or location are coarsened or justified.
      l4: CI fails when a column or collected field is added without being classified in the inventory.
    signals:
      - A column for a name, contact detail, birth date, location or IP address is missing from the data inventory.
      - A personal field is written by a form or import and never read by any feature.
      - A whole identity-provider profile or device payload is saved although only a few of its fields are used.
    remediation: Go through the schema and local stores and write down each personal field with the feature that reads it. Stop collecting the fields with no reader and drop their stored values.
  - id: PRV-02
    subcategory: telemetry
    name: Analytics consent and restraint
    weight: 2
    default_impact: 4
    applies_to: [web, ios, android, supabase]
    question: Does analytics respect the user's choice and send only the properties needed to answer a stated question?
    level_anchors:
      l0: Analytics that identifies a user or device starts at launch with no way to refuse.
      l1: A consent prompt or opt-out exists, but some tracker starts before the choice or ignores it.
      l2: All optional tracking passes through one gate that stays shut until the user agrees and shuts again on withdrawal; any exempt measurement has a written reason.
      l3: An event catalogue lists the allowed properties, none holds user content or contact details, and automatic capture and replay are off or masked.
      l4: Automated tests fail if a tracking request leaves before consent or after withdrawal, or if an event has a property outside the catalogue.
    signals:
      - An analytics SDK is initialised on a path that has not read the stored consent.
      - A tracking call passes an email address, text the user wrote or a full URL with its query string.
      - Session replay or automatic capture is enabled with no masking of input fields.
    remediation: Put SDK start-up and all event calls behind one wrapper that defaults to off. Add a withdrawal switch in settings and strip properties that no report uses.
  - id: PRV-03
    subcategory: third-parties
    name: Outside recipients
    weight: 2
    default_impact: 4
    applies_to: [web, ios, android, admin, supabase]
    question: Is every outside host and SDK that receives user data known and limited to what it needs?
    level_anchors:
      l0: The product contacts third parties and the repository has no list of them.
      l1: A list of third parties exists but omits a host or SDK that the code uses, counting fonts, embeds and CDNs.
      l2: Every contacted host and bundled SDK is listed with the data it gets and the reason.
      l3: Each SDK's optional collection is explicitly configured, static assets are self-hosted or justified, and embeds load only when their feature is used.
      l4: An enforced outbound allowlist or a CI traffic test rejects any host that is not on the list.
    signals:
      - An external host name in source, markup or configuration does not appear in the list of recipients.
      - A font, script or embed loads from a third party on every page, including pages that do not use it.
      - User content is sent to a translation, search or language-model service together with identifiers that the request does not need.
    remediation: Extract host names and network-capable SDKs from the source and manifests, and note what each receives. Remove the unused ones, self-host static assets and turn off optional SDK collection.
  - id: PRV-04
    subcategory: logs-hygiene
    name: Personal data in logs
    weight: 2
    default_impact: 4
    applies_to: [web, ios, android, admin, supabase]
    question: Do logs, error reports and internal dashboards keep out personal data that their readers do not need?
    level_anchors:
      l0: Production code logs whole request bodies, user records or private content.
      l1: Whole records are not logged, but individual calls still emit contact details, or redaction is left to each caller.
      l2: Logging goes through one layer that redacts named personal fields, and debug output is off in release builds.
      l3: Error reports and breadcrumbs are scrubbed as well, and internal dashboards show aggregates or masked values unless a recorded access reveals more.
      l4: CI passes marked personal values through the main flows and fails if they appear in captured logs or error payloads.
    signals:
      - A log statement serialises a request body, a user object or an email address.
      - The error reporter is set to attach personal data, or captures request data with no scrubbing hook.
      - A dashboard query returns private text or contact details where it only displays counts or status.
    remediation: Replace logged objects with opaque ids and error codes. Add a redaction step to the logger and the error reporter, and purge stored logs that hold private content.
  - id: PRV-05
    subcategory: media
    name: Private media
    weight: 3
    default_impact: 5
    applies_to: [web, ios, android, admin, supabase]
    question: Are uploaded files stripped of hidden metadata and reachable only by their intended audience, for a limited time?
    level_anchors:
      l0: Private uploads can be fetched without authorisation from a public bucket or a permanent URL.
      l1: Private uploads need authorisation, but some path keeps location metadata or issues links that last longer than a day.
      l2: Every upload path removes location and device metadata, and private files are served after an access check or by links that expire within a day.
      l3: Thumbnails and transcodes follow the original's access rules, shared caches cannot serve them without authorisation, and deleting the file purges them.
      l4: CI uploads a geotagged fixture and fails if its metadata survives, or if an anonymous request or expired link retrieves it.
    signals:
      - A bucket that holds private uploads is declared public, or code builds a public URL for its objects.
      - An upload path stores the original image or video bytes with no step that removes location metadata.
      - A signed link lasts longer than a day or is saved in the database, or a private file is served with a public cache directive.
    remediation: Make the buckets private and issue short-lived links after an ownership check. Strip metadata in the shared upload path, then reprocess files already stored.
  - id: PRV-06
    subcategory: local-data
    name: Data left on the device
    weight: 2
    default_impact: 3
    applies_to: [web, ios, android, admin]
    question: Is personal data on the device limited, protected and cleared when its owner signs out?
    level_anchors:
      l0: After sign-out, the next person to use the app can see the previous account's cached content.
      l1: Sign-out clears the visible state, but at least one database, draft store, file directory or HTTP cache keeps personal data.
      l2: One routine clears every local store of personal data on sign-out and account switch, and the stores are listed.
      l3: Local records are separated by account and bounded in age, sensitive ones are kept out of device backups, and forced sign-out clears them too.
      l4: An automated test fills the local stores, signs out and fails the build if any of the account's data remains.
    signals:
      - A storage key, local database or cache directory receives user content and is not touched by the sign-out routine.
      - A persisted cache of private records uses keys that do not include the account.
      - Sensitive files are written to shared storage, or to a backed-up location with no exclusion rule.
    remediation: List everything the client persists and register each store with one wipe routine. Call it on sign-out, session revocation and account deletion, and set backup exclusions.
  - id: PRV-07
    subcategory: exposure-surfaces
    name: Visibility between users
    weight: 3
    default_impact: 5
    applies_to: [web, ios, android, supabase]
    question: Does one user receive only those fields of another that the other has chosen to show?
    level_anchors:
      l0: A response sends another user's private fields, even if the interface hides them.
      l1: Private fields are filtered query by query, with no shared definition of what is visible, or new content is public by default.
      l2: Each cross-user read uses an explicit list of visible fields on the server, and personal content starts private.
      l3: An audience table also covers search, counts, live updates and share links; links are unguessable and revocable, and lookups do not reveal who has an account.
      l4: CI asserts the exact fields that a stranger, a connection and an anonymous visitor receive, so an added field fails until it is approved.
    signals:
      - A profile, feed or search query selects all columns of a record that belongs to someone else.
      - A share link is built from a sequential id or has no way of being revoked.
      - An invite, lookup or password-reset response differs according to whether an email address is registered.
    remediation: Write down which fields each audience may see. Serve other people's records through a server-side projection of those fields, and default new content to private.
  - id: PRV-08
    subcategory: deletion
    name: Complete deletion
    weight: 3
    default_impact: 5
    applies_to: [web, ios, android, supabase]
    question: When an account or item is deleted, does the deletion reach every copy of its personal data?
    level_anchors:
      l0: There is no deletion path, or deletion only sets a flag and nothing ever purges the data.
      l1: The main record is removed, but related rows, files or the sign-in identity stay behind.
      l2: One server-side procedure deletes or anonymises all related rows, files and the identity, and names anything it keeps with the reason.
      l3: Deletion also reaches search indexes, caches and vendors, resumes after a partial failure, and has a stated date by which backups age out.
      l4: CI seeds every user-linked store, deletes the account and fails on leftovers or on a user-linked table that the test does not know.
    signals:
      - A table refers to a user but has neither a cascading delete nor a step in the deletion procedure.
      - Files are stored under a user's id and the deletion code never calls the file store.
      - A soft-delete column exists with no job that later removes the flagged rows.
    remediation: Trace the user id through tables, buckets, indexes and vendors. Extend one retryable deletion procedure to each, and run it on a fully populated test account.
  - id: PRV-09
    subcategory: ambient-exposure
    name: Content seen at a glance
    weight: 2
    default_impact: 4
    applies_to: [ios, android, web]
    question: Is private content kept off lock screens, previews and other places that someone nearby can see?
    level_anchors:
      l0: Private text appears in notifications, widgets or link previews and the user cannot turn it off.
      l1: Some of these outlets hide private text, but at least one shows it by default.
      l2: Notifications, widgets, page titles and link previews use neutral wording by default, with detail only if the user opts in.
      l3: Push payloads carry no readable private text, and sensitive screens are kept out of app-switcher snapshots and system search where the platform allows.
      l4: Tests render each notification and preview from marked private content and fail the build if the mark shows under default settings.
    signals:
      - A push title or body interpolates a message, note or other private text without checking a preview preference.
      - A page title, link-preview tag, widget or system search entry is filled from private content.
      - A sensitive mobile screen has no secure flag or cover view for when the app goes to the background.
    remediation: Change notification templates to neutral text and fetch the detail after the app opens. Then review widgets, titles and previews, and offer a setting for people who want more shown.
