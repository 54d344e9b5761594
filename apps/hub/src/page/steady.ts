/**
 * A click is meant for what its owner saw. So a control that has just appeared, moved or been uncovered does not act,
 * and the keyboard keeps its place when the focused element goes.
 */
import { options, type RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** Longer than a double click, and than it takes to stop a hand that is on its way. */
const settleMs = 800;

/** Each guarded control, and how to start its wait anew. */
const controls = new Map<Element, () => void>();

const hasMoved = (from: DOMRect, to: DOMRect): boolean => Math.hypot(to.x - from.x, to.y - from.y) > 2;

const overlap = (a: DOMRect, b: DOMRect): boolean =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

const placesOf = (elements: Iterable<Element>): Array<readonly [Element, DOMRect]> =>
  Array.from(elements, (element) => [element, element.getBoundingClientRect()]);

/** Places are compared across one drawing, so that a person's own scrolling is no move. */
const watchingControls = (draw: () => void): void => {
  const before = placesOf(controls.keys());
  const covers = placesOf(document.querySelectorAll("dialog, .notice"));
  draw();
  const uncovered = covers.filter(([cover]) => !cover.isConnected).map(([, place]) => place);
  for (const [control, from] of before) {
    const to = control.getBoundingClientRect();
    if (hasMoved(from, to) || uncovered.some((place) => overlap(place, to))) controls.get(control)?.();
  }
};

/** Focus follows an id to wherever it moves. Otherwise it goes to the section, never to a neighbouring control. */
const keepingFocus = (draw: () => void): void => {
  const focused = document.activeElement;
  const around = ["section", "dialog", "main"].map((selector) => focused?.closest(selector));
  draw();
  if (!focused || document.activeElement !== document.body) return;
  const heir = [focused, document.getElementById(focused.id), ...around].find((node) => node?.isConnected);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
};

/** Every drawing but the first then passes through both. */
export const keepSteady = (): void => {
  options.debounceRendering = (draw) => queueMicrotask(() => watchingControls(() => keepingFocus(draw)));
};

export interface Steadiness {
  readonly ref: RefObject<HTMLButtonElement | null>;
  readonly settling: boolean;
  /** Judged by when the person clicked, which on a busy machine is well before the page hears of it. */
  readonly wasMeant: (click: Event) => boolean;
}

export const useSteadiness = (): Steadiness => {
  const ref = useRef<HTMLButtonElement>(null);
  const steadyFrom = useRef(Number.POSITIVE_INFINITY);
  const [settling, setSettling] = useState(true);
  useLayoutEffect(() => {
    const control = ref.current;
    if (!control) return;
    let timer: number | undefined;
    const settle = (): void => {
      steadyFrom.current = performance.now() + settleMs;
      setSettling(true);
      clearTimeout(timer);
      timer = setTimeout(() => setSettling(false), settleMs);
    };
    controls.set(control, settle);
    settle();
    return () => {
      controls.delete(control);
      clearTimeout(timer);
    };
  }, []);
  return { ref, settling, wasMeant: (click) => click.timeStamp >= steadyFrom.current };
};
