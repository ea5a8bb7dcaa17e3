code: SAF
name: User safety
description: Whether the product limits the harm that its design, its content or other people can do to a user.
criteria:
  - id: SAF-01
    subcategory: crisis-pathways
    name: Routes to help
    weight: 3
    default_impact: 5
    applies_to: [web, ios, android, supabase]
    question: Where users may express distress, can they quickly reach help that works in their region?
    level_anchors:
      l0: The product invites personal or emotional content and offers no pointer to crisis help.
      l1: A helpline is mentioned only in legal text or an outside page, or serves just one of the supported regions.
      l2: A help screen is within two steps of the places where distress may be expressed, with contacts for each supported region and a general fallback.
      l3: Help is available offline and without payment or sign-in, contacts carry a verification date within a year, and a protocol covers self-harm reports and generated replies.
      l4: CI checks the route to help in every locale and fails when a contact is missing or its verification date has lapsed.
    signals:
      - A journal, mood, chat or support flow has no link to crisis resources.
      - One country's emergency number is hard-coded although several regions are supported.
      - A feature generates replies to personal text and has no handling for mentions of self-harm.
    remediation: Add a bundled help screen with verified regional contacts and link it from the flows where people write about themselves. State that the product is not an emergency service and assign someone to recheck the contacts.
  - id: SAF-02
    subcategory: emotional-design
    name: Engagement without pressure
    weight: 2
    default_impact: 3
    applies_to: [web, ios, android, supabase]
    question: Can users ignore, pause or leave engagement features without being shamed, misled or penalised?
    level_anchors:
      l0: The product uses guilt, false urgency or a threat of losing earned content to bring users back or make them pay.
      l1: No such pressure appears, but some reminder, streak or reward cannot be switched off.
      l2: Each reminder and engagement mechanic can be disabled, declining is worded neutrally, and a missed day removes nothing but a counter.
      l3: Written design rules set frequency caps and quiet hours that the code applies, and forbid using a user's low mood or vulnerability to target prompts.
      l4: A single sender enforces caps, quiet hours and opt-outs for all campaigns, with CI tests that fail when a prompt gets past them.
    signals:
      - A notification or decline-button string blames the user, or a countdown restarts with no real deadline behind it.
      - A reminder job sends without reading the recipient's preference or local time.
      - An offer or re-engagement message is selected using mood, distress or similar private signals.
    remediation: List the streaks, reminders and offers and rewrite any that rely on guilt or invented urgency. Give each an off switch and route sending through one frequency limit.
  - id: SAF-03
    subcategory: ugc-moderation
    name: Content moderation
    weight: 2
    default_impact: 4
    applies_to: [web, ios, android, admin, supabase]
    question: Can harmful user content be reviewed and removed everywhere it appears, with a record of the decision?
    level_anchors:
      l0: Users can publish to others and staff have no means of taking content down short of editing the database.
      l1: Staff can remove content, but reports have no queue or some shared content type cannot be removed.
      l2: Every shared content type feeds a review queue, and a takedown hides the item from feeds, search and direct links under written rules.
      l3: Decisions record the moderator and reason, authors are told and can appeal, and urgent or illegal material has an escalation path and response target.
      l4: Overdue reports raise alerts automatically, and CI follows an item from report to takedown and checks every read path.
    signals:
      - Reports are inserted into a table that no admin screen, job or notification reads.
      - A feed, search or share query ignores the moderation status of the content it returns.
      - A takedown changes content without recording who acted and why.
    remediation: Add a moderation state to shared content and filter on it in one server-side place. Give reviewers a queue ordered by urgency and age, with a logged removal action.
  - id: SAF-04
    subcategory: social-abuse
    name: Stopping unwanted contact
    weight: 3
    default_impact: 4
    applies_to: [web, ios, android, admin, supabase]
    question: Can a user stop another person from contacting or following them through every channel?
    level_anchors:
      l0: Users can contact one another and cannot block anyone.
      l1: A block exists but only hides content in the client, or leaves at least one channel open.
      l2: The server applies a block to messages, comments, mentions, invitations and profile views, and the user can manage the list.
      l3: Blocks also end existing connections and notifications without alerting the blocked person, and unsolicited contact is rate-limited and can be restricted.
      l4: CI tries every interaction type between a blocked pair in both directions, and fails when a new type has no such case.
    signals:
      - A write that targets another user, such as a message, mention or invitation, does not consult the block list on the server.
      - A declined connection request can be sent again at once and without limit.
      - A notification job delivers activity from an account that the recipient has blocked.
    remediation: List every way in which one account can reach another and apply one server-side block check to them all. Add a cooling-off period for declined requests.
  - id: SAF-05
    subcategory: bystander-privacy
    name: Other people in shared content
    weight: 3
    default_impact: 4
    applies_to: [web, ios, android, admin, supabase]
    question: When a user shares or exports something, are the other people in it protected from being revealed by accident?
    level_anchors:
      l0: Sharing publishes the names, images or locations of other people with no preview or choice.
      l1: The user confirms a share, but its payload includes details about other people that the confirmation does not show.
      l2: Every share shows exactly what will leave, and structured details about other people are omitted unless the user includes them.
      l3: Exports and link previews apply the same rules, names can be masked, and a tagged or depicted person has a way to get the item withdrawn.
      l4: CI shares and exports fixtures that contain third parties and fails if their identifiers appear in any default output.
    signals:
      - A share serialiser includes linked people, tags or participants by default.
      - An export contains another person's contact details or private records merely because they are linked to the user.
      - A public preview image or description is generated from fields that name other people.
    remediation: Inspect the real payload of each share and export for other people's details. Leave those out by default, show a faithful preview and add a removal route for the people concerned.
  - id: SAF-06
    subcategory: minors-safety
    name: Protection of minors
    weight: 3
    default_impact: 5
    applies_to: [web, ios, android, supabase]
    question: Does the product apply its age policy and give any minors it admits safer defaults?
    level_anchors:
      l0: No minimum age is stated and nothing in the product considers age.
      l1: A minimum age appears in the terms, but at least one sign-up path never checks it.
      l2: Every sign-up path has a neutral age check that the server enforces, and its threshold agrees with the terms and the store's audience declaration.
      l3: Regional thresholds and underage accounts have a written procedure, and admitted minors get private profiles, no stranger contact, no profiled ads and parental consent where required.
      l4: CI tests ages on both sides of each threshold through every sign-up path, and fails if a minor's protections can be lifted by a direct request.
    signals:
      - A registration path, including social sign-in or an invitation, creates a usable account without the age check.
      - The minimum age in code differs from the one in the terms or the declared target audience.
      - Accounts known to belong to minors get the same discovery, messaging and advertising defaults as adults.
    remediation: Decide the minimum age for each market, noting that the GDPR age for a child's own consent to online services varies from 13 to 16. Enforce it at account creation and set protective defaults for younger users.
  - id: SAF-07
    subcategory: takeover-ceiling
    name: Limits on a stolen account
    weight: 2
    default_impact: 4
    applies_to: [web, ios, android, admin, supabase]
    question: How much irreversible harm can someone do with a stolen session before the owner can stop them?
    level_anchors:
      l0: A session alone is enough to change the sign-in credentials and lock the owner out, with no notice sent.
      l1: Some sensitive actions ask for fresh proof or send a notice, but credential change, full export or account deletion needs only a session.
      l2: The server demands recent authentication for credential changes, full export and deletion, and notifies the previous contact address of changes.
      l3: Users can see and end their sessions, staff accounts need a second factor, and bulk or destructive actions have a cap or recovery window.
      l4: CI attempts every sensitive action with a stale session and expects refusal, and unusual bulk activity triggers an automatic hold or alert.
    signals:
      - A handler for changing email, exporting everything or deleting the account does not check how recently the user authenticated.
      - An email change sends no message to the old address.
      - An admin role can read or delete many users' data with a password as its only factor.
    remediation: List the worst actions available to one session and require fresh authentication for them on the server. Notify the owner of each, and add a way to sign out everywhere.
