//! The hooks, which make the map's upkeep a side effect: a briefing at the start, a hint after an
//! edit, and a reminder before stopping. Each says nothing unless it has something useful.

mod briefing;
mod hint;
mod input;
mod reminder;
mod session;
mod text;

use serde_json::json;

use self::input::Event;
pub(crate) use self::input::Input;
use self::session::Session;
use crate::file::canonical;
use crate::store::discovery::Choice;
use crate::tools::Client;

/// The reply to a host's event, from the first of its folders that has anything to say.
pub(crate) fn answer(input: &Input, host: Option<&str>, choice: &Choice) -> Option<String> {
    let (event, hooks) = input.event(host)?;
    let folders = input.folders();
    let text = if folders.is_empty() {
        message(input, event, choice)
    } else {
        folders.iter().filter(|folder| folder.is_dir()).find_map(|folder| {
            message(input, event, &Choice { folder: Some(canonical(folder)), ..choice.clone() })
        })
    };
    let reply = if matches!(event, Event::Stop) { &hooks.reminder } else { &hooks.context };
    // The text goes in last, so that nothing in it is taken for a placeholder.
    let reply = reply.to_string().replace("$EVENT", input.event_name()?);
    Some(reply.replace(r#""$TEXT""#, &json!(text?).to_string()))
}

/// What there is to say about the map that is found from one folder.
fn message(input: &Input, event: Event, choice: &Choice) -> Option<String> {
    let mut map = Client::for_hook(choice.clone()).ok()?;
    let session = Session::open(&map, input.session_id()).ok()?;
    let text = match event {
        Event::Start => briefing::briefing(&mut map, &session, input),
        Event::Edit => hint::hint(&mut map, &session, input, choice),
        Event::Stop => reminder::reminder(&mut map, &session, input),
    };
    let text = text.ok()??;
    let is_repeat = |occasion| session.is_repeat(&format!("{occasion} {text}"));
    if input.occasion().is_some_and(is_repeat) { None } else { Some(text) }
}
