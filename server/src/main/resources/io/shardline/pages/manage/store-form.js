// Forms that change a store. They name the version that they show, and send only what was edited.

import { api, get, pathOf } from "../shell/api.js";
import { Failed, useAction } from "../ui/forms.js";
import { Waiting } from "../ui/loaded.js";
import { Warnings } from "../ui/parts.js";
import { h, useState } from "../ui/view.js";
import { Dialog, isConflict } from "./dialog.js";
import { Done } from "./parts.js";

/**
 * The state of a form over a store, whose `valuesOf` gives the text of each control by its name.
 *
 * `save(change, question)` previews a PATCH, asks the question if the server has cautions, and commits. After a
 * conflict the form shows the store as it is now, under the edits. `outcome` shows how far that has come.
 */
export function useStoreForm(loaded, valuesOf) {
  const [store, setStore] = useState(loaded);
  const [typed, setTyped] = useState({});
  const [asking, setAsking] = useState();
  const [saved, setSaved] = useState(false);
  const stored = valuesOf(store);
  const values = { ...stored, ...typed };
  const edits = Object.fromEntries(Object.entries(typed).filter(([name, value]) => value.trim() !== stored[name]));

  const edit = (changed) => {
    setTyped((last) => ({ ...last, ...changed }));
    setSaved(false);
  };
  const patch = (change) =>
    api("PATCH", pathOf(store.name), { ...change, version: store.version, storeId: store.storeId }).catch(async (failure) => {
      if (!isConflict(failure)) throw failure;
      setStore(await get(pathOf(store.name)));
      setTyped(edits);
      throw new Error(`${failure.message} The form now has the current values, and your edits. Repeat the change to overwrite, or reload the page to drop it.`);
    });
  const isConfirmed = (question, cautions) =>
    new Promise((answer) => setAsking({ ...question, cautions, answer })).finally(() => setAsking());
  const { busy, error, run } = useAction(async (change, question) => {
    setSaved(false);
    if (!change) throw new Error("Nothing has been edited.");
    const { cautions } = await patch({ ...change, preview: true });
    if (cautions.length && !(await isConfirmed(question, cautions))) return;
    setStore(await patch(change));
    setTyped({});
    setSaved(true);
  });

  return {
    store,
    values,
    edit,
    save: run,
    /** The properties of the control of this name. */
    bind: (name) => ({ name, value: values[name], readOnly: busy, onInput: (event) => edit({ [name]: event.target.value }) }),
    /** The properties of the form, which saves what `changeOf` makes of the edits. */
    submitting: (changeOf, question) => ({
      "aria-busy": busy,
      onSubmit: (event) => {
        event.preventDefault();
        run(Object.keys(edits).length > 0 && changeOf(edits), question);
      },
    }),
    outcome: [busy && !asking && h(Waiting, { text: "Saving…" }), h(Failed, { error }), h(Done, { text: saved && "Saved." })],
    dialog: asking && h(Question, asking),
  };
}

const Question = ({ title, confirm, cautions, answer }) =>
  h(Dialog, { title, confirm, danger: true, action: () => answer(true), onClose: () => answer(false) }, h(Warnings, { texts: cautions }));
