import { cleared } from './cleared-page.js';
import { DiscoveryError } from './issuer.js';
import * as session from './session.js';

const BUSY_TRIES = 5;
const BUSY_PAUSE_MS = 600;
const RETRY_MS = 3000;
const TIMEOUT_MS = 15_000;

/** Keeps asking one API address, at the pace the server names. An answer to an earlier address is dropped. */
export class Poller {
  #url;
  #timer;
  #request = 0;
  #wasRefused = false;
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
    if (!this.#url || session.isOver()) return;
    const { body, failure, refusal } = await fetchJson(this.#url, headers);
    if (request !== this.#request || session.isOver()) return;
    this.#timer = setTimeout(() => this.#ask(), body?.next_read_in_ms ?? RETRY_MS);
    if (refusal) {
      this.#wasRefused = true;
      session.suspend(refusal.message);
    } else if (cleared.aborted) {
      if (body && this.#wasRefused) location.reload();
    } else if (failure) {
      this.#onFailure(failure);
    } else {
      this.#onAnswer(body);
    }
  }
}

async function fetchJson(url, headers) {
  const ask = async (refused) =>
    fetch(url, {
      headers: { ...headers, ...(await session.credentials(refused)) },
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
  try {
    for (let tries = 1; ; tries++) {
      let response = await ask(false);
      if (response.status === 401) response = await ask(true);
      const { status, ok } = response;
      if (ok) return { body: await response.json() };
      // A proxy in front of the board answers in HTML.
      const message = response.headers.get('Content-Type')?.includes('json') ? (await response.json()).error : undefined;
      if (status === 401 || status === 403) return { refusal: { message } };
      if (message) return { failure: { status, message } };
      // Not the board's own answer: on AWS, every instance was busy.
      if (tries === BUSY_TRIES) throw new Error(`status ${status}`);
      await new Promise((go) => setTimeout(go, BUSY_PAUSE_MS * Math.random() * tries));
    }
  } catch (error) {
    console.error('The board could not be read.', error);
    return { failure: error instanceof DiscoveryError ? { status: 502, message: error.message } : {} };
  }
}
