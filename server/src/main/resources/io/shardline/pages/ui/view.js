// Preact, which index.html loads. A string only ever becomes a text node, so log text stays text.

export const { render } = preact;
export const { useEffect, useErrorBoundary, useId, useLayoutEffect, useMemo, useRef, useState } = preactHooks;

/** Preact's `h`, in which a tag may have classes, as in "div.row.quiet". */
export function h(type, properties, ...children) {
  if (typeof type !== "string" || !type.includes(".")) return preact.h(type, properties, ...children);
  const [tag, ...names] = type.split(".");
  return preact.h(tag, { ...properties, class: classes(...names, properties?.class) }, ...children);
}

/** Joins the class names that are not false. */
export const classes = (...names) => names.filter(Boolean).join(" ");
