code: A11Y
name: Accessibility
description: Whether people can use the product whatever their abilities, settings or language.
criteria:
  - id: A11Y-01
    subcategory: wcag-keyboard-semantics
    name: Keyboard and semantics
    weight: 3
    default_impact: 4
    applies_to: [web, admin]
    question: Can every task be completed with a keyboard, on markup that tells assistive technology what each control is?
    level_anchors:
      l0: A main task needs a pointer because one of its controls cannot be focused or activated by key.
      l1: The main tasks work by keyboard, but some control lacks a name, a role, key handling or a visible focus indicator.
      l2: All controls are native elements or have equivalent roles and keys, with labels and visible focus, and pages have headings and landmarks.
      l3: Dialogs and route changes manage focus, errors and status changes are announced, and a keyboard and screen reader pass of the main tasks is recorded.
      l4: CI runs an accessibility checker on rendered pages and keyboard-only journey tests, and a violation blocks the merge.
    signals:
      - A div or span has a click handler without a role, a tab stop and key handling.
      - An input or icon-only button has no associated label or accessible name.
      - A style removes the focus outline with no replacement, or a custom dialog never moves and restores focus.
    remediation: Replace clickable containers with buttons and links and label every field. Tab through the main tasks, fixing focus order and dialogs in the shared components first.
  - id: A11Y-02
    subcategory: wcag-visual
    name: Contrast, zoom and reflow
    weight: 2
    default_impact: 3
    applies_to: [web, admin]
    question: Does content stay readable for someone with low vision who zooms in or uses a narrow window?
    level_anchors:
      l0: Body text has a contrast below 4.5 to 1, or the page disables zoom.
      l1: Body text passes, but secondary text or control boundaries fall short, or fixed widths force sideways scrolling.
      l2: Text reaches 4.5 to 1, large text and control indicators reach 3 to 1, and layouts reflow at 320 CSS pixels.
      l3: A recorded check covers text at 200 percent, increased text spacing and hover, focus and error states, and no meaning depends on colour alone.
      l4: CI calculates contrast on rendered pages and fails on that or on overflow at a 320 pixel viewport.
    signals:
      - A text and background colour pair in the styles computes to less than 4.5 to 1 at normal text size.
      - The viewport tag sets user-scalable to no or a maximum scale below 2.
      - A container of ordinary text has a fixed or minimum width above 320 pixels with no narrower variant.
    remediation: Compute the contrast of the palette's text pairs and correct the failing tokens. Remove zoom limits and replace fixed widths and heights with flexible ones.
  - id: A11Y-03
    subcategory: mobile-screen-readers
    name: VoiceOver and TalkBack
    weight: 3
    default_impact: 4
    applies_to: [ios, android]
    question: Can a VoiceOver or TalkBack user understand and complete every main task?
    level_anchors:
      l0: A main task relies on an unlabelled control or on a gesture that a screen reader cannot perform.
      l1: The main tasks can be completed, but some icon buttons, images or custom controls expose no label, role or state.
      l2: Every interactive element exposes a localised label, role and state, and decorative images are hidden from the reader.
      l3: Related items are grouped, gestures have accessible actions, changes are announced, and a screen reader pass on a device is recorded.
      l4: UI tests run the platform's accessibility audit on each main screen and fail the build on a violation.
    signals:
      - A tappable image in a native view sets no accessibility label or content description, so the reader speaks its asset name or nothing.
      - A swipe, drag or long-press action has no accessibility action or visible control that does the same.
      - A custom-drawn chart, slider or picker exposes no accessibility value or child elements.
    remediation: Walk the main task with the screen reader on and note where it stalls. Add labels, roles and values in shared controls, and give each gesture a named action.
  - id: A11Y-04
    subcategory: mobile-scaling-targets
    name: Text scaling and touch targets
    weight: 2
    default_impact: 3
    applies_to: [ios, android]
    question: Do screens follow the system text size and offer targets large enough to hit reliably?
    level_anchors:
      l0: Text ignores the system size setting throughout the app.
      l1: Some text scales, but fixed sizes remain or a control's touch area is under 44 points on iOS or 48 dp on Android.
      l2: All text uses scalable styles, and every control has a touch area of at least 44 points or 48 dp.
      l3: Layouts wrap, stack or scroll at the largest accessibility size, as previews or recorded checks of the main screens show.
      l4: CI renders screens at the largest text size and fails on clipped text or an undersized target.
    signals:
      - A font size is given in dp or fixed points without scaling, or the app caps the font scale globally.
      - A tappable element has a frame below the platform's recommended size and nothing enlarges its hit area.
      - Essential text sits in a fixed-height container or is limited to one line.
    remediation: Switch to the platform's scalable text styles and set a minimum hit area in the shared buttons. Open each main screen at the largest size and let whatever clips grow.
  - id: A11Y-05
    subcategory: theming
    name: Light, dark and high contrast
    weight: 1
    default_impact: 2
    applies_to: [web, ios, android, admin]
    question: Does the interface follow the user's appearance and contrast settings without losing legibility?
    level_anchors:
      l0: Colours are written directly into views and only one appearance exists.
      l1: A second theme exists, but some screens keep literal colours or the system preference is ignored.
      l2: Views use semantic colour tokens with light and dark values, and the system preference is the default.
      l3: Increased-contrast or forced-colour settings are supported, and icons, charts and launch screens have been adapted to each theme.
      l4: A lint rule rejects literal colours in views, and CI compares screenshots in every supported theme.
    signals:
      - A view contains a literal colour value outside the theme definition.
      - A colour token or image asset has a light variant and no dark one.
      - No style or asset responds to the increased-contrast or forced-colours setting.
    remediation: Name colours by their role and give each a light and a dark value. Replace the literals in shared components, follow the system setting and then add high-contrast values.
  - id: A11Y-06
    subcategory: motion
    name: Reduced motion
    weight: 2
    default_impact: 3
    applies_to: [web, ios, android, admin]
    question: Does the product cut back movement when the user has asked the system for less of it?
    level_anchors:
      l0: The product has large or looping animations and never reads the reduced-motion setting.
      l1: Some animations respect the setting, but at least one parallax, zoom, slide or loop does not.
      l2: Every non-essential movement is removed or replaced by a fade under the setting, through a shared helper or style.
      l3: Script, canvas and video animation react to the setting as it changes, anything that autoplays beyond five seconds can be paused, and nothing flashes more than three times a second.
      l4: CI runs screens with reduced motion on and fails on continuing movement, or a lint rule rejects animation outside the shared helper.
    signals:
      - An animation library or keyframe rule is used with no reference to the reduced-motion preference on its path.
      - A carousel, video or animated illustration loops automatically and has no pause control.
      - A state change depends on an animation-end callback that will not fire when animation is disabled.
    remediation: Read the system preference in one animation helper and route the largest movements through it first. Supply a still frame for loops and confirm that flows finish with animation off.
  - id: A11Y-07
    subcategory: i18n
    name: Translations and local formats
    weight: 3
    default_impact: 3
    applies_to: [web, ios, android, supabase]
    question: Does every supported language get complete text and its own formats for dates, numbers and plurals?
    level_anchors:
      l0: User-facing text is written inline, with no message catalogue.
      l1: A catalogue exists, but some visible text bypasses it or a supported language lacks keys.
      l2: All interface text comes from catalogues with the same keys in every language, and dates and numbers use locale-aware formatters.
      l3: Emails, notifications, server errors and seeded content are translated too, plurals follow language rules, and layout mirrors for any right-to-left language offered.
      l4: CI fails on a missing translation, mismatched placeholders or a literal user-facing string.
    signals:
      - A key in the default catalogue is missing or empty in another supported language.
      - A sentence is assembled from fragments, or a plural is chosen by comparing the count with one.
      - A displayed date, number or price is formatted with a fixed pattern or hard-coded locale.
    remediation: Compare the catalogues and fill the gaps, then extract the remaining inline text as whole sentences. Use the platform's plural and formatting functions and pass the user's locale to the server.
  - id: A11Y-08
    subcategory: inclusive-content
    name: Inclusive wording
    weight: 2
    default_impact: 3
    applies_to: [web, ios, android, supabase]
    question: Do the text and forms avoid assumptions about a user's gender, family, body, culture or ability?
    level_anchors:
      l0: A required field forces some users to misdescribe themselves, or the text contains demeaning terms.
      l1: Nothing forces a false answer, but some text assumes a gender, family form or ability, or no wording guide exists.
      l2: A wording guide covers forms of address and terms to avoid, the main flows follow it, and identity questions are optional or allow self-description.
      l3: The guide addresses each shipped language, and a recorded review covers messages, seeded content and illustrations as well as screens.
      l4: CI checks every catalogue against the guide's term list and tests forms with names from varied scripts and cultures.
    signals:
      - A gender or title field is mandatory and offers only two choices.
      - Name validation rejects accents, apostrophes, non-Latin letters or a single name.
      - A string addresses the user in a gendered form, or assumes a spouse or parent, with no data to support it.
    remediation: Review onboarding and profile forms first, dropping identity questions that no feature needs and loosening name rules. Write a short guide with preferred wording for each language.
