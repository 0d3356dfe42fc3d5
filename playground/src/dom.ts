// Finds and makes elements. Strings always become text, never markup.

type Child = Node | string | false | null | undefined;

/** Each key is set as a property, except those with a hyphen, which only attributes have. */
type Properties<E> = Partial<Omit<E, "style">> & Record<`${string}-${string}`, string>;

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Properties<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  // Without `unknown`, the type of `value` is a union that takes ESLint a minute to walk.
  for (const [key, value] of Object.entries<unknown>(properties)) {
    if (key.includes("-")) element.setAttribute(key, value as string);
    else Object.assign(element, { [key]: value });
  }
  fill(element, ...children);
  return element;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child) => typeof child === "string" || child instanceof Node));
}

export function byId<E extends HTMLElement>(id: string, kind: new () => E): E {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`The page has no ${kind.name} with the id ${id}.`);
  return element;
}

/** Gives a function that draws only when its key has changed, so that controls keep their focus and their caret. */
export function drawOnChange(): (key: unknown, draw: () => void) => void {
  let last: string | undefined;
  return (key, draw) => {
    const next = JSON.stringify(key);
    if (next === last) return;
    last = next;
    draw();
  };
}

/** Sets what stands between backticks as code, as the compiler's messages and documentation mean it. */
export function prose(text: string): Child[] {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? h("code", {}, part) : part));
}

export function download(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  h("a", { href, download: name }).click();
  // Some browsers read the address only after the click has returned.
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60_000);
}
