code: GDP
name: Data-protection law
description: Whether the product and its records support the duties of the GDPR and similar laws.
criteria:
  - id: GDP-01
    subcategory: lawful-basis
    name: Legal basis for each purpose
    weight: 3
    default_impact: 4
    applies_to: [web, ios, android, supabase]
    question: Does each purpose for using personal data have a recorded legal basis, with proof wherever that basis is consent?
    level_anchors:
      l0: No document names a legal basis for any use of personal data.
      l1: A basis is claimed for the product as a whole, or consent is bundled into accepting the terms.
      l2: A record of processing gives each purpose its own basis under GDPR Article 6, and consent is asked separately with nothing preselected.
      l3: Consent is stored with its purpose, time and wording version, is as easy to withdraw as to give, and each legitimate-interest claim has a balancing assessment.
      l4: Server code refuses consent-based processing without a current consent record, and CI tests the missing and withdrawn cases for each purpose.
    signals:
      - A use of personal data in the code, such as marketing mail or profiling, has no entry in the record of processing.
      - A consent control is ticked by default, or one control covers both the terms and an optional purpose.
      - Consent is saved as a bare boolean with no time or wording version.
    remediation: List the purposes that the code actually serves and assign a basis to each. Split optional purposes into their own choices and store every grant and withdrawal.
  - id: GDP-02
    subcategory: special-category
    name: Sensitive categories
    weight: 3
    default_impact: 5
    applies_to: [web, ios, android, admin, supabase]
    question: Is data about health, beliefs, sexuality and the other special categories identified, justified and assessed for risk?
    level_anchors:
      l0: The product can hold or infer special-category data and no document acknowledges it.
      l1: The data is called sensitive somewhere, but its fields are not identified or no GDPR Article 9 condition is named.
      l2: The fields, including free text and inferences, are listed with their Article 9 condition, and explicit consent precedes collection where that is the condition.
      l3: A dated impact assessment, or a reasoned finding that Article 35 requires none, covers the current features, and the safeguards it names exist in code.
      l4: CI fails if a field tagged as special-category reaches analytics, a vendor or a staff role that the assessment has not approved.
    signals:
      - A field records health, mood, ethnicity, religion, politics, union membership, sexuality, genetics or identifying biometrics and has no sensitivity classification.
      - A screen saves such data before the explicit consent that the records rely on has been given.
      - A feature that profiles or shares sensitive data was added after the last revision of the impact assessment.
    remediation: Mark the fields that state or reveal a special category and record the condition that permits each. Check whether an impact assessment is required, write it if so, and restrict access to match.
  - id: GDP-03
    subcategory: bystander-data
    name: Data about non-users
    weight: 3
    default_impact: 4
    applies_to: [web, ios, android, admin, supabase]
    question: Is data that users enter about other people accounted for, limited and open to those people's requests?
    level_anchors:
      l0: Contacts, names or images of non-users are stored and no record or notice mentions them.
      l1: Non-user data is mentioned in a notice or note, but its fields or its legal basis are not given.
      l2: Each kind of non-user data is listed with its purpose and basis, along with how people are informed under GDPR Article 14 or which exception applies.
      l3: A person without an account has a documented way to object or be erased, unanswered invitations expire, and such data is not joined across accounts.
      l4: Scheduled jobs remove expired non-user records, and CI proves that someone who objected cannot be imported or invited again.
    signals:
      - An address book is uploaded in full when the feature needs only the contacts that the user picked.
      - Invitee email addresses or phone numbers are stored with no expiry or opt-out.
      - A query matches non-users across different accounts by name, phone number or email address.
    remediation: Find the fields that describe someone other than the account holder and cut them to what the feature needs. Record their basis and publish a contact route that needs no account.
  - id: GDP-04
    subcategory: dsr-rights
    name: Requests from data subjects
    weight: 3
    default_impact: 5
    applies_to: [web, ios, android, admin, supabase]
    question: Can a person obtain, correct, take away and erase their data within the legal deadline?
    level_anchors:
      l0: The product has neither a feature nor a documented contact for requests about personal data.
      l1: A contact address or partial feature exists, but fulfilling a request takes improvised database queries.
      l2: Access, machine-readable export, correction and erasure each have a feature or written procedure that includes an identity check.
      l3: The export covers every inventoried store, restriction and objection are handled too, and requests are tracked against the GDPR's one-month default deadline.
      l4: CI compares a seeded account's export with the data inventory and fails on omissions, and an open request raises an alert before its deadline.
    signals:
      - A table or bucket holds a user's data and the export code never reads it.
      - A personal field that the user supplied can be changed neither in the product nor by a documented procedure.
      - The request procedure has no step for confirming identity or no record of the date of receipt.
    remediation: Write the procedure for receiving, verifying and answering a request. Build one export from the data inventory, including files, and log each request with its due date.
  - id: GDP-05
    subcategory: transparency
    name: Notices that match the product
    weight: 2
    default_impact: 4
    applies_to: [web, ios, android]
    question: Do the privacy notice and store disclosures describe what the product really does with personal data?
    level_anchors:
      l0: No privacy notice is included in or linked from the product.
      l1: A notice exists but has placeholders, contradicts the code or can be reached only after signing up.
      l2: A notice linked before collection names the controller, purposes, bases, recipients, transfers, retention and rights, including the right to complain to an authority.
      l3: The notice is dated and versioned, agrees with the store labels in every shipped language, and the product tells users about material changes.
      l4: CI fails when the data inventory or vendor list changes without a matching update or recorded review of the notice.
    signals:
      - The code collects a kind of data or uses a category of recipient that the privacy notice omits.
      - The notice promises something, such as end-to-end encryption or no sharing, that the implementation contradicts.
      - The registration screen has no link to the notice, or the link points to a route that does not exist.
    remediation: Read the notice next to the schema and SDK list and correct every mismatch. Link it from registration and settings, date it and bring the store labels into line.
  - id: GDP-06
    subcategory: processors
    name: Processors and transfers
    weight: 2
    default_impact: 4
    applies_to: [web, ios, android, admin, supabase]
    question: Is each vendor that handles personal data under a suitable agreement, with a lawful route for data that leaves the EEA?
    level_anchors:
      l0: Vendors process personal data and the repository neither holds nor points to a register of them.
      l1: Vendors are named, but at least one lacks a stated role or a reference to its agreement.
      l2: Every vendor has a role and processing location on record, and each processor has a reference to its GDPR Article 28 agreement.
      l3: Each transfer names its adequacy decision or safeguard, such as standard contractual clauses with a transfer assessment, and the register has a review dated within a year.
      l4: CI compares configured integrations and hosting regions with the register and fails on an unknown vendor or unapproved region.
    signals:
      - An API key or SDK for a mail, hosting, support or model provider has no matching entry in the vendor register.
      - A region in deployment configuration differs from the location that the register or notice states.
      - A vendor that processes data outside the EEA is listed with no transfer mechanism.
    remediation: Derive the vendor list from environment variables and deployment files. Locate or sign each processing agreement, and record the region, sub-processors and transfer mechanism beside it.
  - id: GDP-07
    subcategory: retention
    name: Applied retention periods
    weight: 2
    default_impact: 3
    applies_to: [web, ios, android, admin, supabase]
    question: Does each kind of personal data have a retention period that something actually applies?
    level_anchors:
      l0: No retention period is stated and nothing removes old personal data.
      l1: Some periods are stated or some clean-up exists, but at least one kind of personal data has no period.
      l2: A schedule gives every kind of personal data a period and starting event, and names the job or procedure that removes it.
      l3: Scheduled jobs or lifecycle rules implement all the periods, including those for logs, backups and inactive accounts, with values equal to the schedule.
      l4: CI tests purging with records on either side of the cut-off, and an alert fires when a purge is missed or overdue data remains.
    signals:
      - A period promised in the notice or retention schedule has no corresponding job, expiry or lifecycle rule.
      - A purge function is defined but no scheduler refers to it.
      - A table of events, tokens or audit entries holding personal data is only ever inserted into.
    remediation: Give each kind of data a period and a reason. Schedule a purge for the oldest and most sensitive first, previewing its row counts before it deletes anything.
  - id: GDP-08
    subcategory: breach
    name: Breach detection and reporting
    weight: 2
    default_impact: 4
    applies_to: [admin, supabase]
    question: Could the team notice a personal data breach, establish who was affected and report it in time?
    level_anchors:
      l0: There is no breach procedure and no record of privileged access to personal data.
      l1: An incident note or access log exists, but no procedure says who decides whether to notify.
      l2: A runbook names an owner and the authority, and covers notifying it within 72 hours of awareness unless risk is unlikely, and telling people when risk is high.
      l3: Tamper-resistant access logs can identify the affected people, a breach register and message templates exist, and a drill is recorded within the last year.
      l4: Alert rules for bulk reads, privilege changes and unusual sign-ins reach the owner automatically, and a scheduled test confirms their delivery.
    signals:
      - The incident documents lack a responsible person, the supervisory authority or the 72-hour deadline.
      - An admin action reads or exports personal data without writing an audit entry.
      - The role whose actions are audited can update or delete the audit records.
    remediation: Write a one-page runbook with the owner, risk test, deadlines and authority contact. Log privileged reads to an append-only store, open a breach register and rehearse one scenario.
