// Talking to the studio's server.

/** Posts `body`, if there is one. A refusal is thrown, with the server's one line as its message. */
export async function send(path, body, signal) {
  const options = { signal };
  if (body instanceof FormData) Object.assign(options, { method: "POST", body });
  else if (body) {
    Object.assign(options, { method: "POST", body: JSON.stringify(body), headers: { "Content-Type": "application/json" } });
  }
  const response = await fetch(`/api${path}`, options).catch((error) => {
    throw signal?.aborted ? error : new Error("The studio has stopped. Run pixeltools studio again.");
  });
  if (!response.ok) {
    const answer = await response.json().catch(() => ({ error: response.statusText }));
    throw Object.assign(new Error(answer.error), { status: response.status });
  }
  return response;
}

export const ask = async (...request) => (await send(...request)).json();

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Returns a function that runs each action given to it after the one before has ended, even if that failed. */
export function makeQueue() {
  let last = Promise.resolve();
  return (action) => {
    const done = last.then(action);
    last = done.catch(() => {});
    return done.then((result) => result); // `done` counts as handled, so its error would not be shown.
  };
}

/**
 * Runs one piece of work at a time. Starting another aborts the last one's signal,
 * and work checks that signal before it shows anything. So a stale answer never replaces a newer one.
 */
export class Latest {
  #controller = new AbortController();

  stop() {
    this.#controller.abort();
  }

  async run(work) {
    this.stop();
    const { signal } = (this.#controller = new AbortController());
    try {
      await work(signal);
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }
}
