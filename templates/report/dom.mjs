// Makes elements. A string always becomes a text node or an attribute's value, so the map's text stays text.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/** These would turn the text after them round, or are no text at all. */
const UNSHOWN = /[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]|(?![\t\n\r])\p{Cc}/gu;
const MOST_AT_ONCE = 200;

/**
 * @param {string} tag With its classes, as in `p.lead.quiet`.
 * @param {Attributes} [attributes] One that is false or undefined is left out.
 * @param {Child[]} children
 * @returns {HTMLElement}
 */
export function h(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  if (classes.length > 0) element.className = classes.join(" ");
  return fill(element, attributes, children);
}

/**
 * @param {string} name
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {SVGElement}
 */
export function svg(name, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);
}

/**
 * @template {Element} Kind
 * @param {Kind} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children.flat(2)) {
    if (child instanceof Node) element.append(child);
    else if (child || child === 0) element.append(String(child).replace(UNSHOWN, "\ufffd"));
  }
  return element;
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {() => void} act
 * @param {Child[]} children
 */
export function button(tag, attributes, act, ...children) {
  const element = h(tag, { type: "button", ...attributes }, ...children);
  element.addEventListener("click", act);
  return element;
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {HTMLElement[]}
 */
export function within(parent, selector) {
  return [...parent.querySelectorAll(selector)].filter((element) => element instanceof HTMLElement);
}

/**
 * Fills a list with its first items, and gives it with a button for the rest.
 * @template T
 * @param {HTMLElement} list
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} render
 * @param {number} first
 * @returns {HTMLElement[]}
 */
export function inBatches(list, items, render, first) {
  const add = (/** @type {number} */ count) => {
    const batch = items.slice(list.childElementCount, list.childElementCount + count).map(render);
    list.append(...batch);
    const left = items.length - list.childElementCount;
    more.hidden = left === 0;
    more.textContent = left > MOST_AT_ONCE ? `Show ${MOST_AT_ONCE} more of ${left}` : `Show ${left} more`;
    return batch;
  };
  const more = button("button.more", {}, () => {
    const [next] = add(MOST_AT_ONCE);
    if (document.activeElement !== more) return;
    // The button may be gone, so the keyboard goes on from the first new item.
    next.tabIndex = -1;
    next.focus();
  });
  // A button that hides one or two items takes as much room as they do.
  add(items.length <= first + 2 ? items.length : first);
  return [list, more];
}

/**
 * A disclosure whose content is made when it is first opened.
 * @param {string} tag
 * @param {Child} summary
 * @param {() => Child} content
 */
export function disclosure(tag, summary, content) {
  const element = h(tag, {}, h("summary", {}, summary));
  element.addEventListener("toggle", () => fill(element, {}, [content()]), { once: true });
  return element;
}
