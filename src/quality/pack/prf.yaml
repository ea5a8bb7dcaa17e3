code: PRF
name: Performance
description: Whether the product stays fast and economical as its data and audience grow.
criteria:
  - id: PRF-01
    subcategory: web-vitals
    name: Page speed budgets
    weight: 3
    default_impact: 3
    applies_to: [web]
    question: Are loading, responsiveness and layout stability measured on the main pages and held to a budget?
    level_anchors:
      l0: The repository has no measurement of page speed and no target for it.
      l1: A one-off report or a metrics library is present, but no numeric budgets are set.
      l2: The main pages have budgets for largest contentful paint, interaction delay and layout shift, and a repeatable command measures them or their lab proxies.
      l3: Field data is collected per page, and a recorded 75th percentile meets budgets no looser than 2.5 seconds, 200 milliseconds and 0.1.
      l4: CI fails when a throttled lab run exceeds a budget, and a regression in field data raises an alert.
    signals:
      - No dependency, script or workflow measures Core Web Vitals or equivalent page timings.
      - The main image of a landing page is lazy-loaded, or its main content appears only after a client-side fetch.
      - An image, embed or late banner has no space reserved for it in the layout.
    remediation: Measure the three most visited pages under mobile throttling and commit the results with budgets. Fix the largest element's loading first and add field reporting.
  - id: PRF-02
    subcategory: bundle
    name: JavaScript weight
    weight: 2
    default_impact: 2
    applies_to: [web, admin]
    question: Does each page ship only the JavaScript that it needs, within a known size?
    level_anchors:
      l0: All routes load one bundle, and its size is measured nowhere.
      l1: Some code is split or a size was once recorded, but there is no size budget.
      l2: Routes are split, a committed command reports their compressed sizes, and entry routes have a numeric budget.
      l3: Every route is within budget, and heavy parts such as editors, charts and extra locales load only on demand.
      l4: CI reports each change's effect on bundle size and fails when a route passes its limit.
    signals:
      - The root layout or entry file statically imports a chart, editor, map or similar library that few routes use.
      - A whole utility, icon or locale package is imported in a form that prevents unused parts from being dropped.
      - Two client dependencies, or two versions of one, do the same job in the bundle.
    remediation: Run a bundle analyser and lazy-load or replace the three largest modules on the entry route. Set the size limit just above the result.
  - id: PRF-03
    subcategory: media-pipeline
    name: Media sizing and delivery
    weight: 3
    default_impact: 3
    applies_to: [web, ios, android, admin, supabase]
    question: Are images and video delivered at about the size at which they are shown, in an efficient format?
    level_anchors:
      l0: Original uploads or full-size assets are downloaded even for thumbnails.
      l1: Some media is resized or compressed, but at least one list or upload path still uses unbounded originals.
      l2: Uploads have byte and dimension limits, and lists and detail views request variants that fit their display size.
      l3: Variants use modern formats and long-lived caching suited to their audience, off-screen media loads lazily, and long video is streamed.
      l4: CI rejects oversized static assets and tests that the media pipeline's output stays within set dimensions and bytes.
    signals:
      - A list cell or avatar uses the URL of the original upload.
      - A bundled raster image is larger than 500 KB or over twice the pixel width at which it is ever displayed.
      - An image's cache key includes a signature or timestamp that changes on every render.
    remediation: Generate a thumbnail and a display variant for each upload and choose between them in one image component. Recompress the largest bundled assets and give variants stable cache keys.
  - id: PRF-04
    subcategory: query-efficiency
    name: Indexes that fit
    weight: 3
    default_impact: 3
    applies_to: [supabase]
    question: Do the frequent queries and the access policies have indexes that match how they filter and sort?
    level_anchors:
      l0: Growing tables have no indexes beyond primary keys and unique constraints.
      l1: Some indexes were added, but a frequent filter, join or policy column on a growing table has none.
      l2: Foreign keys, policy columns and the filters of the main queries are all indexed, or exempted with a reason.
      l3: Query plans on realistic volumes are recorded for the main queries under a client role, composite indexes match their ordering, and redundant ones are gone.
      l4: CI checks plans on seeded data and fails on an unindexed foreign key or a full scan of a large table in a main query.
    signals:
      - A foreign key or a column used in a row policy is not the leading column of any index.
      - A list query filters by one column and sorts by another with no composite index for the pair.
      - A policy calls a function or runs a correlated subquery for each row where one evaluation per statement would do.
    remediation: Seed realistic volumes and explain the most frequent queries as an ordinary user. Add indexes for the scans that show up, and hoist per-row calls out of policies.
  - id: PRF-05
    subcategory: query-efficiency
    name: Bounded and batched reads
    weight: 3
    default_impact: 3
    applies_to: [web, ios, android, admin]
    question: Does the cost of loading a screen stay bounded as the amount of data grows?
    level_anchors:
      l0: Main lists fetch entire growing collections, with no limit.
      l1: Some lists are paged, but at least one growing read is unbounded or makes a request for each row.
      l2: Every read of a growing collection has a limit and a stable order, and related records come by join or batch.
      l3: Reads name their columns, totals are computed on the server, deep lists use cursors, and independent requests run concurrently.
      l4: CI loads screens against small and large data sets and fails if the request count or payload grows past a set bound.
    signals:
      - A query on a table that grows with use has no limit, range or cursor.
      - A query or fetch is issued inside a loop or by each row component of a list.
      - Rows are downloaded only to be counted, summed or filtered in the client.
    remediation: Count the requests and rows behind the busiest screen. Add paging, replace per-row lookups with one batch and move aggregation to the server.
  - id: PRF-06
    subcategory: mobile-startup
    name: Launch time and smooth frames
    weight: 2
    default_impact: 3
    applies_to: [ios, android]
    question: Does the app become usable quickly and scroll without dropping frames on a modest device?
    level_anchors:
      l0: Launch blocks the main thread on network or bulk disk work.
      l1: Launch avoids such blocking, but it is not measured against a target or long lists build all their rows at once.
      l2: Cold start has a numeric target and a repeatable measurement, non-essential set-up is deferred, and long lists are lazy.
      l3: Start-up and frame timings of a release build on a named low-end device are recorded and meet their targets, and field metrics are collected.
      l4: A launch and scrolling benchmark runs in the pipeline and stops a release that regresses beyond a set tolerance.
    signals:
      - The application's launch callback performs a synchronous network call, a database migration or the set-up of SDKs that the first screen does not need.
      - A collection of unbounded length is rendered in a non-lazy stack or column.
      - Image decoding, sorting or formatter creation happens inside a view body or row binding.
    remediation: Profile a cold start of the release build and postpone everything that the first screen does not need. Make long lists lazy and move decoding off the main thread.
  - id: PRF-07
    subcategory: caching
    name: Caching and offline reads
    weight: 2
    default_impact: 2
    applies_to: [web, ios, android]
    question: Is data that was already fetched reused, and refreshed by a clear rule?
    level_anchors:
      l0: Every visit to a screen fetches everything again and nothing is kept.
      l1: Individual screens keep their own caches, with no expiry or with entries that stay stale after a write.
      l2: Reads share a cache layer with a stated freshness for each kind of data, and writes update or invalidate the affected entries.
      l3: Main content survives a restart and is shown offline while it revalidates, within a size limit and with a versioned format.
      l4: CI tests fail if a repeat visit refetches fresh data, a write leaves a stale entry or cached content cannot be read offline.
    signals:
      - Reference data that rarely changes is requested each time a screen appears.
      - A mutation neither updates nor invalidates the cached queries that show its record.
      - A cache has no expiry or size limit, or its key omits a parameter that changes the result.
    remediation: Decide how stale each kind of data may be and put reads behind one cache with those lifetimes. Add invalidation to each write, then persist what users most need without a connection.
  - id: PRF-08
    subcategory: network-frugality
    name: Network and battery use
    weight: 2
    default_impact: 2
    applies_to: [web, ios, android, admin]
    question: Does the product avoid network traffic and background work that the user gains nothing from?
    level_anchors:
      l0: Polling, location updates or sockets keep running when the product is hidden or idle, with no feature needing them.
      l1: Some recurring work stops when unused, but at least one timer or subscription outlives its screen or an input sends a request per keystroke.
      l2: Timers and subscriptions stop when their screen is hidden, typed input is debounced, and identical requests in flight are merged.
      l3: Sync transfers only changes, background work uses the system scheduler, and large transfers respect metered-network and power-saving settings.
      l4: An automated test counts requests and bytes for an idle period and a typical session, and fails above a committed budget.
    signals:
      - An interval timer makes requests with no check of visibility and no cancellation.
      - A live subscription listens to a whole table, or each event causes the full collection to be fetched again.
      - A wake lock, continuous location request or background job has no stop condition or constraints.
    remediation: Record the traffic of five idle minutes and trace each request to its timer or subscription. Pause those when hidden, narrow their scope and debounce search fields.
