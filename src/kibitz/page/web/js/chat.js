/** The table's chat. */
/** @import { Session } from "./session.js" */
import { h } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { chatRead, keepChatRead } from "./device.js";
import { Dialog, form, valueOf } from "./ui.js";
import { _ } from "./words.js";

/** Whether a line is unread. In a match it also shows as a notice. @param {Session} session @param {boolean} reading */
export function useUnread({ id, chat, frame, tell }, reading) {
  const last = chat.at(-1);
  const unread = !reading && last !== undefined && last.id > chatRead(id);
  useEffect(() => {
    if (reading && last) keepChatRead(id, last.id);
    else if (unread && frame) tell(`${last.name}: ${last.text}`);
  }, [last?.id, reading]);
  return unread;
}

/** @param {{ session: Session, longest: number, close: () => void }} props */
export function Chat({ session, longest, close }) {
  const [text, setText] = useState("");
  const list = useRef(/** @type {HTMLDivElement | null} */ (null));
  const sending = session.unanswered.filter((command) => command.type === "chat");
  useLayoutEffect(() => void list.current?.lastElementChild?.scrollIntoView(), [session.chat, sending.length]);
  function say() {
    if (!text.trim()) return;
    setText("");
    session.send({ type: "chat", text }).then((done) => done || setText((typed) => `${text} ${typed}`.trim()));
  }
  const footer = !session.table?.you.may.includes("chat")
    ? h("p", { class: "aside" }, session.table?.settings.chat ? _("Join the table to write here.") : _("The chat is off at this table."))
    : form(say, "inline",
        h("input", { value: text, maxLength: longest, autofocus: true, "aria-label": _("Message"), onInput: (/** @type {Event} */ event) => setText(valueOf(event)) }),
        h("button", { type: "submit", class: "button" }, _("Send")));
  return h(Dialog, { title: _("Chat"), close, footer },
    h("div", { ref: list, class: "chat", role: "log" },
      session.chat.map((line) => h("p", { key: line.id }, h("b", null, line.name), " ", h("bdi", null, line.text))),
      sending.map((line) => h("p", { key: line.id, class: "sending" }, h("bdi", null, `${line.text}`), " ", h("small", null, _("Sending…"))))),
    !session.chat.length && !sending.length && h("p", { class: "aside" }, _("Nobody has written yet.")));
}
