// What outlasts a reload, and the question before work that was never saved would go.

const unsavedChecks = [];
let prefix = "";

/** `run` tells this studio from an earlier one on the same port, whose files are gone. */
export function startSession(run) {
  prefix = `${run}:`;
  for (const key of Object.keys(sessionStorage)) if (!key.startsWith(prefix)) sessionStorage.removeItem(key);
  addEventListener("beforeunload", (event) => unsavedChecks.some((check) => check()) && event.preventDefault());
}

/** Returns what was last stored under this name, or null. */
export const loadValue = (name) => JSON.parse(sessionStorage.getItem(prefix + name));

/** Returns whether it was stored. A browser has room for about 5 MB. */
export function storeValue(name, value) {
  try {
    sessionStorage.setItem(prefix + name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** A number that stands for a value, to tell later whether it has changed since it was saved. */
export function fingerprint(value) {
  let hash = 0;
  for (const letter of JSON.stringify(value)) hash = (Math.imul(hash, 31) + letter.codePointAt(0)) | 0;
  return hash;
}

/** The browser asks before the page is closed, if `hasUnsavedWork` then returns true. */
export const askBeforeLeaving = (hasUnsavedWork) => unsavedChecks.push(hasUnsavedWork);
