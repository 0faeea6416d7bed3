// The server's JSON API.

/** A refusal, or with status 0 a request that got no answer. */
class Failure extends Error {
  constructor(status, code, message) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

/** Sends "needed" when the server asks for a login, and is sent "done" when there is one. */
export const logins = new EventTarget();

/** A read that lacks a login waits for one. A change does not, so that nothing is changed unasked. */
export async function api(method, path, body, signal) {
  try {
    return await send(method, path, body, signal);
  } catch (failure) {
    if (path === "login" || (failure.status !== 401 && failure.code !== "TooManyGuesses")) throw failure;
    logins.dispatchEvent(new Event("needed"));
    if (method !== "GET") throw new Failure(failure.status, failure.code, "The login had ended, so nothing was changed. Try again.");
    await new Promise((resolve) => logins.addEventListener("done", resolve, { once: true, signal }));
    return api(method, path, body, signal);
  }
}

export const get = (path, signal) => api("GET", path, undefined, signal);

/** A parameter that is a list is repeated, and one that is missing or empty is left out. */
export function pathOf(store, route = "", parameters = {}) {
  const pairs = Object.entries(parameters).flatMap(([name, value]) =>
    (Array.isArray(value) ? value : [value].filter((one) => (one ?? "") !== "")).map((one) => [name, one]));
  const query = String(new URLSearchParams(pairs));
  return `stores/${encodeURIComponent(store)}${route && `/${route}`}${query && `?${query}`}`;
}

async function send(method, path, body, signal) {
  let response, text;
  try {
    response = await fetch(`api/${path}`, { method, body: body && JSON.stringify(body), signal });
    text = await response.text();
  } catch {
    signal?.throwIfAborted();
    throw new Failure(0, "Unreachable", "The server cannot be reached. Check that it is running, and your connection.");
  }
  const answer = parse(text);
  if (response.ok && answer) return answer;
  throw answer?.errorMessage
    ? new Failure(response.status, answer.errorCode, answer.errorMessage)
    : new Failure(response.status, "NotTheServer", `A proxy answered in place of the server, with status ${response.status}. The server may be down or busy.`);
}

/** A JavaScript number would round a 64-bit value, such as a time in nanoseconds. */
const exactly = (name, value, parsed) =>
  Number.isInteger(value) && !Number.isSafeInteger(value) && parsed ? parsed.source : value;

/** Undefined if the text is not JSON. */
function parse(text) {
  try {
    // A reviver makes parsing several times slower, so it is used only where a number is long enough to need it.
    return JSON.parse(text, /[:,[]-?\d{16}/.test(text) ? exactly : undefined);
  } catch {
    return undefined;
  }
}
