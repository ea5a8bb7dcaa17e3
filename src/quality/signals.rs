//! Signals: the quick checks that say, between audits, that a criterion needs another look.

use serde_json::json;

use super::Quality;
use super::audit::{Topic, require_text};
use crate::error::{Result, quoted, refuse};
use crate::model::event::{AUDIT_COMPLETED, SIGNAL_TRIPPED};
use crate::model::results::{KritikSignals, KritikTripSignal, List, Signal};
use crate::model::{Event, ProductMap, args};
use crate::mutation::Draft;

pub(crate) fn kritik_signals<'a>(
    map: &ProductMap,
    quality: &'a Quality,
    filter: args::KritikSignals,
) -> Result<KritikSignals<'a>> {
    let profile = quality.required_profile()?;
    let library = quality.library();
    let surfaces = match &filter.surface {
        Some(id) => vec![profile.surface(id)?],
        None => profile.surfaces.values().copied().collect(),
    };
    let only = filter.criterion_id.as_ref().map(|id| library.find(id)).transpose()?;
    filter.domain.iter().try_for_each(|code| library.check_domain(code))?;
    let criteria = library.current().filter(|criterion| {
        only.is_none_or(|only| only.id == criterion.id)
            && filter.domain.as_ref().is_none_or(|code| code == criterion.domain())
    });

    let mut signals = Vec::new();
    for criterion in criteria {
        for surface in surfaces.iter().filter(|surface| library.applies(criterion, **surface)) {
            let texts = criterion.signals().enumerate();
            signals.extend(texts.map(|(index, text)| (criterion.id, surface.id, index, text)));
        }
    }
    let since_audit = map.journal().ordered().rsplit(|it| it.kind() == AUDIT_COMPLETED).take(1);
    let tripped = since_audit.flatten().filter(|event| event.kind() == SIGNAL_TRIPPED);
    Ok(KritikSignals {
        library_version: library.version.to_owned(),
        total: signals.len(),
        signals: List::of(signals, |&(criterion_id, surface, index, signal)| Signal {
            criterion_id: criterion_id.to_owned(),
            surface: surface.to_owned(),
            index,
            signal: signal.to_owned(),
        }),
        tripped_since_last_audit: tripped.cloned().collect(),
        note: None,
    })
}

pub(crate) fn kritik_trip_signal(
    draft: &mut Draft,
    quality: &Quality,
    given: args::KritikTripSignal,
) -> Result<KritikTripSignal> {
    let profile = quality.required_profile()?;
    let criterion = quality.library().find(&given.criterion_id)?;
    profile.surface(&given.surface)?;
    require_text("signal", &given.signal, "Give its index from kritik_signals, or a text.")?;
    let indexed = given.signal.trim().parse().ok().and_then(|index| criterion.signals().nth(index));
    if indexed.is_none() && given.signal.trim().parse::<i128>().is_ok() {
        let (id, count) = (quoted(criterion.id), criterion.signals().count());
        refuse!(
            InvalidArguments,
            "{id} has {count} signals, counted from 0, and none has the index {}. Give one from kritik_signals, or a text.",
            given.signal.trim()
        );
    }
    let args::KritikTripSignal { criterion_id, surface, signal, detail } = given;
    let signal = indexed.map_or(signal, str::to_owned);
    draft.record(tripped((criterion.id, &surface), &signal, detail.as_deref()));
    Ok(KritikTripSignal { criterion_id, surface, signal, note: None })
}

pub(super) fn tripped((id, surface): Topic, signal: &str, detail: Option<&str>) -> Event {
    let payload =
        json!({"criterion_id": id, "surface": surface, "signal": signal, "detail": detail});
    Event::draft(SIGNAL_TRIPPED, payload)
}
