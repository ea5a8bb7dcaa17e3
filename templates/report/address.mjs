// The address after `#`: a view, what it is about, and its settings, as in `#/maps/system?pick=V-home`.

/** @typedef {{path: string, view: string, subject: string, settings: URLSearchParams}} Address */

/** @returns {Address} */
export function currentAddress() {
  const [, path, settings] = /^#?\/?([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
  const [view, ...rest] = path.split("/");
  let subject = rest.join("/");
  try {
    subject = decodeURIComponent(subject);
  } catch {
    // A link that was cut short names nothing, and its view says so.
  }
  return { path, view, subject, settings: new URLSearchParams(settings) };
}

/**
 * @param {string} path
 * @param {URLSearchParams | Record<string, string>} [settings]
 */
export function addressOf(path, settings = {}) {
  const query = String(new URLSearchParams(settings));
  return `#/${path}${query && `?${query}`}`;
}

/**
 * Notes a view's new settings in the address, without a new step for the Back button.
 * @param {URLSearchParams} settings
 */
export function amendAddress(settings) {
  history.replaceState(history.state, "", addressOf(currentAddress().path, settings));
  document.querySelector("main")?.setAttribute("data-address", location.hash);
}
