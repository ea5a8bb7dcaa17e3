//! What each piece of evidence adds to a pair's score, which is the logarithm of its odds against
//! the node's having no item. A share runs from 0 to 1, and a rare word counts most in it.
//!
//! All but the last group were fitted to 47 maps in `benches/maps/development`, so that each node's
//! keyed item is as likely as can be among its candidates and "none", with a small penalty on their
//! squares. Evidence was kept only if it also helped on apps that were left out of the fit.

/// For the share of the title that the item's name has, or else its symbols or its code.
pub(super) const TITLE_FOUND: f32 = 2.9;
/// Each word of the title and of the name is in the other, or a synonym is.
pub(super) const SAME_MEANING: f32 = 1.2;
/// It adds to that if a model and a table need no synonym.
pub(super) const SAME_TABLE_NAME: f32 = 3.5;
/// The title has the name's last word, letter for letter.
pub(super) const SAME_SPELLING: f32 = 0.6;
/// For the share of the name of the item's handler or component that the node has.
pub(super) const SYMBOL_IN_TITLE: f32 = 0.6;
/// For the share of the item's name that only the titles of the node's neighbours have.
pub(super) const NAME_IN_NEIGHBOURS: f32 = 2.2;
/// By the logarithm of the words of the item's name that the node lacks.
pub(super) const UNEXPLAINED: f32 = -2.0;
/// The title has "share" where the name has "shared".
pub(super) const OTHER_FORM: f32 = -2.4;
/// Neither the name nor a symbol has the title's last word, which says what the thing is.
pub(super) const LAST_WORD_MISSING: f32 = -0.7;

/// For the shares of the title and of the description in each part of the item's `Wording`.
pub(super) const TITLE_IN_COMMENT: f32 = 2.1;
pub(super) const TITLE_IN_CALLS: f32 = 2.1;
pub(super) const TITLE_NEARBY: f32 = 2.6;
pub(super) const DESCRIPTION_IN_CODE: f32 = 3.3;
pub(super) const DESCRIPTION_IN_CALLS: f32 = 4.6;
pub(super) const DESCRIPTION_NEARBY: f32 = 5.1;

/// Both are about one thing, or both about all.
pub(super) const SAME_NUMBER: f32 = 1.1;
/// The title reads one thing and the endpoint many, or the other way round.
pub(super) const OTHER_NUMBER: f32 = -1.5;
/// The node and the endpoint do different things. The second adds to it if the title's verb is plain.
pub(super) const OTHER_ACTION: f32 = -2.5;
pub(super) const OTHER_PLAIN_ACTION: f32 = -4.7;
/// The node says what it does, and the endpoint doesn't.
pub(super) const UNKNOWN_ACTION: f32 = -1.3;
/// A verb of its own, such as "reset", is mostly a POST, and mostly somewhere in the code.
pub(super) const OWN_VERB_POSTED: f32 = 1.5;
pub(super) const VERB_MISSING: f32 = -1.5;
pub(super) const UNSAID_DELETION: f32 = -2.2;
/// The view is a dialog, or a form that the screen is not.
pub(super) const DIALOG: f32 = -5.7;
/// The screen is a form that the view is not.
pub(super) const FORM: f32 = -2.5;
pub(super) const DETAIL_SCREEN: f32 = -1.8;

/// For the share of the node's neighbours that the item is wired to, and for that share as a part
/// of the best rival's.
pub(super) const NEIGHBOURS: f32 = 4.7;
pub(super) const MOST_NEIGHBOURS: f32 = 2.9;
/// For the share of the views that it composes, or that compose it, whose routes lie above or below.
pub(super) const NESTED: f32 = 3.3;
/// The map's root view and the screen `/`.
pub(super) const ROOT: f32 = 1.6;
/// A screen that calls nothing, by the share of the screens that call something.
pub(super) const IDLE_SCREEN: f32 = -1.3;
/// By the logarithm of the items that use a table.
pub(super) const USED_TABLE: f32 = 0.61;
/// By the logarithm of the items of the species.
pub(super) const CROWD: f32 = -0.47;

// Those maps have too little of what follows, so it is set by judgement. A plain match scores about 6.
pub(super) const NAMED: f32 = 7.0;
pub(super) const LINKED: f32 = 10.0;
/// The least for a link, even if it covers many items.
pub(super) const AMONG_LINKED: f32 = 2.5;
/// The item is wired to all of the node's neighbours, which are three or more, and to little else.
pub(super) const SAME_NEIGHBOURS: f32 = 3.0;
/// The node has the screen of that name on another platform.
pub(super) const SIBLING: f32 = 10.0;
pub(super) const SAME_PRODUCT: f32 = 2.0;
pub(super) const OTHER_PRODUCT: f32 = -4.0;
pub(super) const OTHER_PLATFORM: f32 = -2.0;
pub(super) const PLANNED: f32 = -0.8;
