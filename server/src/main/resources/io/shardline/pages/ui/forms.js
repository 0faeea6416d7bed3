// Forms and their fields. What was typed stays in the fields when an action fails.

import { h, useRef, useState } from "./view.js";

export const Field = ({ title, wide, ...properties }) =>
  h("label", { class: wide && "wide" }, h("span", null, title), h("input", { autocomplete: "off", ...properties }));

/** Runs an action one at a time, and tells whether it is under way and why it failed. */
export function useAction(action) {
  const [state, setState] = useState({ busy: false });
  // State is drawn a moment later, and a double click comes sooner than that.
  const running = useRef(false);
  const run = async (...values) => {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    try {
      await action(...values);
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, error });
    } finally {
      running.current = false;
    }
  };
  return { ...state, run };
}

export const Failed = ({ error }) => error && h("p.error", { role: "alert" }, error.message);

/** Hands its fields' values to the action, and shows the action's error below its content. */
export function Form({ action, children, ...properties }) {
  const { busy, error, run } = useAction(action);
  const onSubmit = (event) => {
    event.preventDefault();
    run(Object.fromEntries(new FormData(event.currentTarget)));
  };
  return h("form.stack", { onSubmit, "aria-busy": busy, ...properties },
    children,
    h(Failed, { error }));
}
