/** The buttons that act, the dialogs that ask first, and the notice that says what came of it. */
import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { act, type Outcome } from "../actions.ts";
import { change, isLost, state } from "../state.ts";
import { useSteadiness } from "../steady.ts";
import { Icon } from "./parts.tsx";

type ActionProps = {
  /** What it acts on. A button is never reused for another subject or label, so a click cannot land on another. */
  readonly subject: string;
  readonly label: string;
  readonly kind?: "primary" | "plain" | "quiet";
  readonly off?: boolean;
} & ({ readonly perform: () => Promise<Outcome> } | { readonly confirmation: () => VNode });

/** `aria-disabled`, because `disabled` would drop the keyboard's focus. */
const SteadyButton = (props: ActionProps): VNode => {
  const { subject, label, kind = "plain" } = props;
  const { ref, settling, wasMeant } = useSteadiness();
  const off = props.off || isLost() || state.acting.includes(subject);
  const click = (event: Event): void => {
    if (off || !wasMeant(event)) return;
    if ("perform" in props) void act(subject, props.perform);
    else change({ confirmation: props.confirmation });
  };
  return (
    <button ref={ref} type="button" class={kind} aria-disabled={off || settling} onClick={click}>
      {label}
    </button>
  );
};

export const Action = (props: ActionProps): VNode => (
  <SteadyButton key={`${props.subject} ${props.label}`} {...props} />
);

interface DialogProps {
  readonly kind: "sheet" | "confirmation";
  readonly title: string;
  readonly subtitle?: string;
  readonly close: () => void;
  readonly children: ComponentChildren;
}

/** Open for as long as it is drawn. Focus starts on the button that closes it, and goes back to what opened it. */
export const Dialog = ({ kind, title, subtitle, close, children }: DialogProps): VNode => {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const [element, opener] = [dialog.current, document.activeElement];
    element?.showModal();
    return () => {
      element?.close();
      if (!opener?.isConnected) document.getElementById(opener?.id ?? "")?.focus();
    };
  }, []);
  const cancel = (event: Event): void => {
    event.preventDefault();
    close();
  };
  return (
    <dialog ref={dialog} class={kind} tabIndex={-1} aria-labelledby={titleId} onCancel={cancel}>
      <header class="row">
        <div>
          <h2 id={titleId}>{title}</h2>
          {subtitle && <p class="meta">{subtitle}</p>}
        </div>
        <button type="button" onClick={close}>
          {kind === "sheet" ? "Close" : "Go back"}
        </button>
      </header>
      {children}
    </dialog>
  );
};

export const Confirmation = ({ title, children }: Pick<DialogProps, "title" | "children">): VNode => (
  <Dialog kind="confirmation" title={title} close={() => change({ confirmation: undefined })}>
    {children}
  </Dialog>
);

/** Always in the document, because a screen reader announces only changes to a region that it already knows. */
export const Notices = ({ shown }: { shown: boolean }): VNode => (
  <div class="notices" role="status">
    {shown && state.notice && (
      <div class="notice">
        <Icon look={state.notice.failed ? "stalled" : "completed"} />
        <p>{state.notice.text}</p>
        <button type="button" class="quiet" onClick={() => change({ notice: undefined })}>
          OK
        </button>
      </div>
    )}
  </div>
);
