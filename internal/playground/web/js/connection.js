/** @import {Outcome, Request, Settings, Update} from "./types.js" */

const retryMilliseconds = 1500;
const offline = "the playground is not connected";

/**
 * @typedef {object} Listener
 * @property {(update: Update, first: boolean) => void} update
 * @property {(outcome: Outcome) => void} completed Hears how a deferred answer ended.
 * @property {() => number} delay How many milliseconds an update takes to reach the screen.
 * @property {(state: {online: boolean, busy: boolean}) => void} state
 */

/** The socket of one seat: a player, a place and a locale. It reconnects until it is closed. */
export class Connection {
  #address;
  #listener;
  #socket;
  #closed = new AbortController();
  #ready = false;
  #lastTicket = 0;
  #arrivals = Promise.resolve();
  /** @type {Map<number, (outcome: Outcome) => void>} */
  #waiting = new Map();

  /**
   * @param {Settings} settings
   * @param {Listener} listener
   */
  constructor({ player, place, locale }, listener) {
    this.#address = `ws://${location.host}/socket?${new URLSearchParams({ player, place, locale })}`;
    this.#listener = listener;
    this.#socket = this.#open();
    this.#report(true);
  }

  close() {
    this.#closed.abort();
    this.#socket.close();
  }

  /**
   * @param {Request} request
   * @returns {Promise<Outcome>}
   */
  send(request) {
    const ticket = ++this.#lastTicket;
    if (!this.#ready) return Promise.resolve({ ticket, error: offline, unsent: true });
    this.#socket.send(JSON.stringify({ ticket, ...request }));
    return new Promise((resolve) => {
      this.#waiting.set(ticket, resolve);
      this.#report(true);
    });
  }

  #open() {
    const socket = new WebSocket(this.#address);
    const { signal } = this.#closed;
    socket.addEventListener("message", (event) => this.#inTurn(() => this.#receive(JSON.parse(event.data))), { signal });
    socket.addEventListener("close", () => this.#inTurn(() => this.#lost()), { signal });
    return socket;
  }

  /**
   * Acts on an event after the delay, and after the events before it.
   * @param {() => void} act
   */
  #inTurn(act) {
    const delay = this.#listener.delay();
    const due = delay && new Promise((resolve) => setTimeout(resolve, delay));
    this.#arrivals = Promise.all([this.#arrivals, due])
      .then(() => {
        if (!this.#closed.signal.aborted) act();
      })
      .catch(reportError);
  }

  /** @param {Update} update */
  #receive(update) {
    const first = !this.#ready;
    this.#ready = true;
    this.#listener.update(update, first);
    const { outcome } = update;
    if (outcome) {
      this.#waiting.get(outcome.ticket)?.(outcome);
      if (outcome.deferred) this.#waiting.set(outcome.ticket, this.#listener.completed);
      else this.#waiting.delete(outcome.ticket);
    }
    this.#report(true);
  }

  #lost() {
    this.#ready = false;
    for (const [ticket, resolve] of this.#waiting) resolve({ ticket, error: offline, unsent: true });
    this.#waiting.clear();
    this.#report(false);
    setTimeout(() => {
      if (!this.#closed.signal.aborted) this.#socket = this.#open();
    }, retryMilliseconds);
  }

  /** @param {boolean} online */
  #report(online) {
    this.#listener.state({ online, busy: !this.#ready || this.#waiting.size > 0 });
  }
}
