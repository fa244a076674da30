// Builds elements. Strings become text nodes, so nothing that a user types is ever read as markup.

export type Child = Node | string;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** `key` names the button across redraws, so that it can keep the focus. */
export function button(
  key: string,
  label: string,
  onClick: () => void,
  ...children: Child[]
): HTMLButtonElement {
  const made = element("button", "", ...children);
  made.type = "button";
  made.dataset["key"] = key;
  made.ariaLabel = label;
  made.addEventListener("click", onClick);
  return made;
}

export function find<T extends HTMLElement>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`the page has no #${id}`);
}
