import { credentials, SignInError } from './session.js';

const BUSY_TRIES = 5;
const BUSY_PAUSE_MS = 600;
const RETRY_MS = 3000;
const TIMEOUT_MS = 15_000;

/** Keeps asking one API address, at the pace the server names. An answer to an earlier address is dropped. */
export class Poller {
  #url;
  #timer;
  #request = 0;
  #onAnswer;
  #onFailure;

  /** `onFailure` gets `{status, message}`; without a status, the server did not answer. */
  constructor(onAnswer, onFailure) {
    this.#onAnswer = onAnswer;
    this.#onFailure = onFailure;
    // Browsers slow the timers of a hidden tab, so catch up when it returns.
    document.addEventListener('visibilitychange', () => document.hidden || this.#ask());
  }

  /**
   * Switches to `url`, or stops if there is none, and returns whether that was a change.
   * `atOnce` takes the reading that the server has, even while it makes a newer one.
   */
  follow(url, atOnce) {
    if (url === this.#url) return false;
    this.#url = url;
    this.#ask(atOnce ? { Prefer: 'wait=0' } : {});
    return true;
  }

  async #ask(headers = {}) {
    clearTimeout(this.#timer);
    const request = ++this.#request;
    if (!this.#url) return;
    const { body, failure } = await fetchJson(this.#url, headers);
    if (request !== this.#request) return;
    this.#timer = setTimeout(() => this.#ask(), body?.next_read_in_ms ?? RETRY_MS);
    if (failure) this.#onFailure(failure);
    else this.#onAnswer(body);
  }
}

async function fetchJson(url, headers) {
  try {
    const ask = async (refused) =>
      fetch(url, { headers: { ...headers, ...(await credentials(refused)) }, signal: AbortSignal.timeout(TIMEOUT_MS) });
    for (let tries = 1; ; tries++) {
      let response = await ask(false);
      if (response.status === 401) response = await ask(true);
      const { status, ok } = response;
      const body = await response.json();
      if (ok) return { body };
      if (body.error || status === 401 || status === 403) return { failure: { status, message: body.error } };
      // Not the board's own answer: on AWS, every instance was busy.
      if (tries === BUSY_TRIES) return { failure: {} };
      await new Promise((go) => setTimeout(go, BUSY_PAUSE_MS * Math.random() * tries));
    }
  } catch (error) {
    return { failure: error instanceof SignInError ? { status: 401, message: error.message } : {} };
  }
}
