// DOM helpers. A string only ever becomes a text node or an attribute's value, never markup.

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...(Node | string)} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  setAttributes(element, attributes);
  element.append(...children);
  return element;
}

/**
 * The element of index.html with this id.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} id
 */
export function find(tag, id) {
  const element = document.querySelector(`${tag}#${id}`);
  if (!element) throw new Error(`the page has no ${tag}#${id}`);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (element);
}

/**
 * False or undefined removes an attribute. Unchanged ones are not touched, so this may run on every frame.
 * @param {Element} element
 * @param {Attributes} attributes
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    const text = value === true ? "" : `${value}`;
    if (value === false || value === undefined) element.removeAttribute(name);
    else if (element.getAttribute(name) !== text) element.setAttribute(name, text);
  }
}

/** @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Moves nothing if the children are in place already, since a moved element loses the focus.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function setChildren(parent, children) {
  const isSame = parent.children.length === children.length && children.every((c, i) => parent.children[i] === c);
  if (!isSame) parent.replaceChildren(...children);
}

/** Gives a function that says whether its arguments differ from those of its last call. */
export function changeDetector() {
  /** @type {unknown[] | undefined} */
  let last;
  return (/** @type {unknown[]} */ ...values) => {
    const differs = !last || values.some((value, index) => value !== last?.[index]);
    last = values;
    return differs;
  };
}

/**
 * A button that shows one of index.html's icons.
 * @param {string} icon
 * @param {string} label
 * @param {() => unknown} action
 */
export function iconButton(icon, label, action) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  setAttributes(svg, { class: "icon" });
  setAttributes(use, { href: `#icon-${icon}` });
  svg.append(use);
  const button = make("button", { class: "glyph", "aria-label": label, title: label }, svg);
  button.onclick = action;
  return button;
}

/** @param {Blob} contents @param {string} name */
export function download(contents, name) {
  const link = make("a", { href: URL.createObjectURL(contents), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
