/** How the page reaches Kibitz. The static site, where Kibitz runs on the device itself, puts in its own. */

/** @typedef {Pick<WebSocket, "readyState" | "send" | "close" | "onopen" | "onmessage" | "onclose">} Socket */

export const transport = {
  /** Then no other device can join, and an answer is never lost, though it may be slow. */
  onDevice: false,
  /** Begins each key in the browser's storage, which all sites of one origin share. */
  keyPrefix: "kibitz.",
  /** Puts what only the site shows around a screen. @type {(screen: import("preact").ComponentChild) => import("preact").ComponentChild} */
  surround: (screen) => screen,
  /** @type {(url: string, options: RequestInit) => Promise<Response>} */
  fetch: (url, options) => fetch(url, options),
  /** @type {(url: string) => Socket} */
  socket: (url) => new WebSocket(url),
};
