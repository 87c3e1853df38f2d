/** The table's chat. */
/** @import { Session } from "./session.js" */
import { h } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Dialog, form, valueOf } from "./ui.js";
import { _ } from "./words.js";

/** @param {{ session: Session, longest: number, close: () => void }} props */
export function Chat({ session, longest, close }) {
  const [text, setText] = useState("");
  const list = useRef(/** @type {HTMLDivElement | null} */ (null));
  useLayoutEffect(() => list.current?.lastElementChild?.scrollIntoView(), [session.chat]);
  function say() {
    if (text.trim()) session.send({ type: "chat", text });
    if (session.online) setText("");
  }
  const footer = session.table?.you.person === null
    ? h("p", { class: "aside" }, _("Join the table to write here."))
    : form(say, "inline",
        h("input", { value: text, maxLength: longest, autofocus: true, "aria-label": _("Message"), onInput: (/** @type {Event} */ event) => setText(valueOf(event)) }),
        h("button", { type: "submit", class: "button" }, _("Send")));
  return h(Dialog, { title: _("Chat"), close, footer },
    h("div", { ref: list, class: "chat", role: "log" },
      session.chat.map((line) => h("p", { key: line.id }, h("b", null, line.name), " ", h("bdi", null, line.text)))),
    !session.chat.length && h("p", { class: "aside" }, _("Nobody has written yet.")));
}
