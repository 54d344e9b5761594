/** Describes elements, and changes the document in place to match, so that focus, selection and scroll survive. */

export interface View {
  readonly tag: string;
  /** Tells siblings apart. An element is never reused for another key, so a click cannot land on another subject. */
  readonly key: string | undefined;
  readonly attributes: Attributes;
  readonly on: Handlers;
  readonly children: ReadonlyArray<View | string>;
}

type Attributes = Readonly<Record<string, string | number | boolean | undefined>>;
type Handlers = Readonly<Record<string, (event: Event) => void>>;

/** A string is only ever the data of a text node. */
export type Child = View | string | false | null | undefined | ReadonlyArray<Child>;

interface Options {
  readonly key?: string;
  readonly on?: Handlers;
  readonly attributes?: Attributes;
}

const flatten = (child: Child): Array<View | string> => {
  if (!child) return [];
  return typeof child === "string" || "tag" in child ? [child] : child.flatMap(flatten);
};

/** `selector` is a tag and its classes, as in `li.card.stalled`. */
export const element = (selector: string, options: Options, ...children: Array<Child>): View => {
  const [tag = "div", ...classes] = selector.split(".");
  const attributes = { class: classes.join(" ") || undefined, ...options.attributes };
  return { tag, key: options.key, attributes, on: options.on ?? {}, children: flatten(children) };
};

export const h = (selector: string, ...children: Array<Child>): View => element(selector, {}, children);

const shown = new WeakMap<Node, View>();
const svgTags = new Set(["svg", "path"]);

const dispatch = (event: Event): void => {
  if (event.currentTarget instanceof Node) shown.get(event.currentTarget)?.on[event.type]?.(event);
};

const update = (node: Element, view: View): void => {
  const before = shown.get(node)?.attributes ?? {};
  for (const name of Object.keys({ ...before, ...view.attributes })) {
    const value = view.attributes[name];
    if (value === before[name]) continue;
    // The content security policy forbids the attribute, and allows the property.
    if (name === "style" && node instanceof HTMLElement) node.style.cssText = String(value ?? "");
    else if (value === undefined || value === false) node.removeAttribute(name);
    else node.setAttribute(name, String(value));
  }
  for (const type of Object.keys(view.on)) node.addEventListener(type, dispatch);
  shown.set(node, view);
  patch(node, view.children);
};

const identity = (view: View | string | undefined): string =>
  typeof view === "object" ? `${view.tag} ${view.key ?? `.${view.attributes.class}`}` : "text";

const create = (view: View | string): ChildNode => {
  if (typeof view === "string") return document.createTextNode(view);
  if (svgTags.has(view.tag)) return document.createElementNS("http://www.w3.org/2000/svg", view.tag);
  return document.createElement(view.tag);
};

const patch = (parent: Element, views: ReadonlyArray<View | string>): void => {
  const spare = Map.groupBy(parent.childNodes, (node) => identity(shown.get(node)));
  const pairs = views.map((view) => [spare.get(identity(view))?.shift() ?? create(view), view] as const);
  for (const unused of spare.values()) for (const node of unused) node.remove();
  let place = parent.firstChild;
  for (const [node, view] of pairs) {
    if (node === place) place = place.nextSibling;
    else parent.insertBefore(node, place);
    if (typeof view !== "string" && node instanceof Element) update(node, view);
    else if (typeof view === "string" && node.textContent !== view) node.textContent = view;
  }
};

/** Focus follows an element with an id to wherever it moves. If it is gone, its section keeps the keyboard's place. */
export const render = (root: Element, ...children: Array<Child>): void => {
  const focused = document.activeElement;
  const section = focused?.closest("section");
  patch(root, flatten(children));
  if (!focused || document.activeElement !== document.body) return;
  const heir = [focused, document.getElementById(focused.id), section].find((node) => node?.isConnected);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
};
