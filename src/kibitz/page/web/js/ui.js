/** Small parts that every screen uses. */
/** @import { ComponentChildren, RefObject } from "preact" */
/** @import { Told } from "./types.js" */
import { createContext, h } from "preact";
import { useContext, useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { sentence } from "./card.js";
import { closeOnBack, go } from "./router.js";
import { _ } from "./words.js";

const ICONS = {
  home: "M3 11l9-8 9 8M5 9.5V20h5v-6h4v6h5V9.5",
  menu: "M4 6h16M4 12h16M4 18h16",
  close: "M6 6l12 12M18 6L6 18",
  rules: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
  sheet: "M4 4h16v16H4zM4 9h16M4 14.5h16M10 4v16",
  chat: "M4 4h16v12H10l-5 4v-4H4z",
  settings: "M4 7h8m4 0h4M4 17h4m4 0h8M14 4v6M10 14v6",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  bot: "M5 8h14v11H5zM12 8V4M9.5 12v2M14.5 12v2M2 12v3M22 12v3",
  chart: "M4 20h16M7 16v-5M12 16V5M17 16V9",
  first: "M6 5v14M18 5l-8 7 8 7",
  last: "M18 5v14M6 5l8 7-8 7",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  erase: "M9 5h12v14H9l-6-7zM12 9l5 6M17 9l-5 6",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
};
const NOTICE_MS = 5000;

/** The latest notice, for dialogs: what lies behind one is neither seen nor read aloud. */
export const Notices = createContext(/** @type {Told | null} */ (null));

/** Whether the dialog within is a layer of the address. Any other gets an entry of its own for Back. */
export const Addressed = createContext(false);

/** A handler whose control shows as busy, and takes no input, until the promise that `act` gives is settled. @param {(event: Event) => unknown} act */
const awaiting = (act) => (/** @type {Event} */ event) => {
  const [control, outcome] = [/** @type {Element} */ (event.currentTarget), act(event)];
  if (!(outcome instanceof Promise)) return;
  control.setAttribute("aria-busy", "true");
  outcome.finally(() => control.removeAttribute("aria-busy"));
};

/** The turn clock, which no dialog may hide. */
export const DialogClock = createContext(/** @type {ComponentChildren} */ (null));

/** Class names, leaving out those that do not apply. @param {unknown[]} names */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** @param {keyof typeof ICONS} name */
export const icon = (name) =>
  h("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, h("path", { d: ICONS[name] }));

/** @param {ComponentChildren} label @param {() => unknown} onClick @param {string} [kind] */
export const button = (label, onClick, kind = "") =>
  h("button", { type: "button", class: classes("button", kind), onClick: awaiting(onClick) }, label);

/** One of a few that stand side by side. @param {string} label @param {boolean} isOn @param {() => unknown} onClick */
export const switchButton = (label, isOn, onClick) =>
  h("button", { type: "button", class: classes("button", isOn && "on"), "aria-pressed": isOn, onClick: awaiting(onClick) }, label);

/** @param {keyof typeof ICONS} name @param {string} label @param {() => unknown} onClick @param {unknown} [badge] */
export const iconButton = (name, label, onClick, badge) =>
  h("button", { type: "button", class: classes("icon-button", badge && "badged"), "aria-label": label, title: label, onClick: awaiting(onClick) },
    icon(name));

export const homeButton = () => iconButton("home", _("All games"), () => go());

/** @param {ComponentChildren} text */
export const errorLine = (text) => h("p", { class: "error", role: "alert" }, text);

/** @param {Blob} content @param {string} name */
export function download(content, name) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Event} event */
export const valueOf = (event) => /** @type {HTMLInputElement} */ (event.currentTarget).value;

/** @param {string} label @param {ComponentChildren} control @param {string} [help] */
export const field = (label, control, help) =>
  h("label", { class: "field" }, h("span", null, label), control, help && h("small", null, help));

/** @param {[string, string][]} choices @param {string} value @param {(value: string) => unknown} change @param {string} [label] */
export const select = (choices, value, change, label) =>
  h("select", { value, "aria-label": label, onChange: awaiting((event) => change(valueOf(event))) },
    choices.map(([key, text]) => h("option", { key, value: key }, text)));

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} change */
export const toggle = (label, checked, change) =>
  h("label", { class: "toggle" }, h("span", null, label),
    h("input", { type: "checkbox", checked, onChange: awaiting(() => change(!checked)) }));

/** @param {() => unknown} submit @param {string} kind @param {ComponentChildren[]} children */
export function form(submit, kind, ...children) {
  const onSubmit = awaiting((event) => (event.preventDefault(), submit()));
  return h("form", { class: kind, onSubmit }, ...children);
}

/** @param {{ title: string, close: () => unknown, footer?: ComponentChildren, kind?: string, children?: ComponentChildren }} props */
export function Dialog({ title, close, footer, kind, children }) {
  const ref = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => {
    const [dialog, opener] = [ref.current, document.activeElement];
    dialog?.showModal();
    /** @type {HTMLElement | null | undefined} */ (dialog?.querySelector("footer .primary"))?.focus();
    return () => void setTimeout(() => {
      if (opener instanceof HTMLElement) opener.focus();
      dispatchEvent(new Event("uncovered"));
    });
  }, []);
  const [addressed, closer] = [useContext(Addressed), useRef(close)];
  closer.current = close;
  useLayoutEffect(() => (addressed ? undefined : closeOnBack(() => closer.current())), [addressed]);
  /** @param {Event} event */
  const onClick = (event) => event.target === ref.current && close();
  return h("dialog", { ref, class: kind, "aria-label": title, onClose: close, onClick },
    h("header", null, h("h2", null, title), useContext(DialogClock), iconButton("close", _("Close"), close)),
    h("div", { class: "dialog-body", tabIndex: 0 }, children),
    footer && h("footer", null, footer),
    h(Notice, { notice: useContext(Notices) }));
}

/** The latest notice, and a call that replaces it, or with null takes it away. */
export function useNotice() {
  const [notice, setNotice] = useState(/** @type {Told | null} */ (null));
  /** @param {string | Told | null} told */
  const tell = (told) => setNotice(typeof told === "object" ? told : told ? { text: told } : null);
  return /** @type {const} */ ([notice, tell]);
}

/** A message that shows for a moment. @param {{ notice: Told | null }} props */
export function Notice({ notice }) {
  const [gone, setGone] = useState(notice);
  useEffect(() => {
    const timer = setTimeout(() => setGone(notice), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  return h("div", { class: "notice", role: "alert" }, notice !== gone && notice && h("p", null, notice.prose ? sentence(notice.prose, notice.faces ?? {}) : notice.text));
}

/** In place of a part that could not be loaded. @param {{ error?: string, retry: () => void }} loaded @param {string} [kind] */
export const failure = ({ error, retry }, kind) =>
  error && h("div", { class: classes("inline", kind), role: "alert" }, h("p", { class: "error" }, error), button(_("Try again"), retry));

/** A button that takes the focus as it appears. @param {{ label: string, go: () => unknown, kind?: string }} props */
export function Onward({ label, go, kind = "primary" }) {
  const ref = useRef(/** @type {HTMLButtonElement | null} */ (null));
  useEffect(() => ref.current?.focus({ preventScroll: true }), []);
  return h("button", { ref, type: "button", class: classes("button", kind), onClick: go }, label);
}

/** What `load` gives, once it has. Its signal says that nobody waits any more. @template T @param {(signal: AbortSignal) => Promise<T>} load @param {unknown[]} inputs */
export function useLoaded(load, inputs) {
  const [state, setState] = useState(/** @type {{ value?: T, error?: string, code?: string }} */ ({}));
  const [tries, setTries] = useState(0);
  useEffect(() => {
    const waiting = new AbortController();
    const { signal } = waiting;
    if (state.error) setState({ value: state.value });
    load(signal).then(
      (value) => signal.aborted || setState({ value }),
      (error) => signal.aborted || setState((old) => ({ ...old, error: error.message, code: error.code })),
    );
    return () => waiting.abort();
  }, [...inputs, tries]);
  return { ...state, retry: () => setTries(tries + 1) };
}

/** @param {RefObject<HTMLElement | null>} ref */
export function useWidth(ref) {
  const [width, setWidth] = useState(innerWidth);
  useLayoutEffect(() => {
    const measure = () => setWidth(ref.current?.clientWidth ?? 0);
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    if (ref.current) observer.observe(ref.current);
    measure();
    return () => observer.disconnect();
  }, []);
  return width;
}
