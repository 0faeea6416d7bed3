// Dialogs that make a change. Each belongs to its page, and goes when that is left.

import { Failed, useAction } from "../ui/forms.js";
import { Problem, useLoad, Waiting } from "../ui/loaded.js";
import { h, useId, useLayoutEffect, useRef } from "../ui/view.js";
import { Action } from "./parts.js";

const CONFLICT = 409;

export const isConflict = (failure) => failure.status === CONFLICT;

/** The second click of a double click must not confirm what the first one has brought up. */
const ignoreRepeat = (event) => event.detail > 1 && event.preventDefault();

/**
 * Runs `action` once when it is confirmed, and then calls `onClose`, and `onDone` with the result.
 *
 * A request that has been sent cannot be taken back, so the dialog cannot be cancelled while it waits.
 */
export function Dialog({ title, confirm, danger, ready = true, action, onDone, onClose, children }) {
  const element = useRef();
  const titleId = useId();
  const close = () => {
    // Closing it before it is removed gives the focus back to where it was.
    element.current.close();
    onClose();
  };
  const { busy, error, run } = useAction(async () => {
    const result = await action();
    if (!element.current) return;
    close();
    onDone?.(result);
  });
  useLayoutEffect(() => element.current.showModal(), []);
  const onSubmit = (event) => {
    event.preventDefault();
    if (ready) run();
  };
  // A browser closes a dialog on Escape, and does not always let a page prevent that.
  // It reports any closing a frame later, when this dialog may be gone and the next one open.
  const onEscape = () => element.current && (busy ? element.current.showModal() : onClose());
  return h("dialog.change", { ref: element, "aria-labelledby": titleId, onClose: onEscape },
    h("form.stack", { onSubmit, "aria-busy": busy },
      h("h2", { id: titleId }, title),
      children,
      h(Failed, { error }),
      h("div.row.centred.buttons", null,
        h(Action, { onClick: close, unavailable: busy }, "Cancel"),
        h(Action, { type: "submit", class: danger ? "danger" : "primary", unavailable: busy || !ready, onClick: ignoreRepeat }, confirm),
        busy && h(Waiting, { text: "The change is under way, and cannot be cancelled." }))));
}

/**
 * A dialog that can be confirmed only while it shows what its present `request` would do.
 *
 * `send(request, signal)` posts it, `show` draws the preview, and `tie` gives the members that hold the change to it.
 */
export function PreviewDialog({ request, send, show, tie, children, ...dialog }) {
  const preview = useLoad((signal) => send({ ...request, preview: true }, signal), [JSON.stringify(request)]);
  const ready = !preview.loading && !preview.error;
  const action = () =>
    send({ ...request, ...tie?.(preview.data) }).catch((failure) => {
      if (!isConflict(failure)) throw failure;
      preview.reload();
      throw new Error(`${failure.message} Look at the new preview, and confirm again.`);
    });
  return h(Dialog, { ...dialog, ready, action },
    children,
    preview.loading && h(Waiting, { text: "Previewing…" }),
    preview.error && h(Problem, { error: preview.error, retry: preview.reload }),
    ready && show(preview.data));
}
