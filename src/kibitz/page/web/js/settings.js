/** This device's preferences. */
import { h } from "preact";
import { LANGUAGES, prefer, prefs } from "./device.js";
import { trySync, typeName } from "./person.js";
import { Dialog, field, select, toggle, valueOf } from "./ui.js";
import { _ } from "./words.js";

export const LONGEST_NAME = 24;

export const nameInput = () =>
  h("input", {
    value: prefs.name,
    maxLength: LONGEST_NAME,
    autocomplete: "nickname",
    placeholder: _("any name"),
    onInput: (/** @type {Event} */ event) => typeName(valueOf(event)),
    onChange: trySync,
  });

/** @param {{ close: () => void }} props */
export const Settings = ({ close }) =>
  h(Dialog, { title: _("Settings"), close },
    field(_("Language"), select(Object.entries(LANGUAGES), prefs.language, (language) => prefer({ language }))),
    field(_("Colours"), select([["", _("as the system")], ["light", _("light")], ["dark", _("dark")]], prefs.theme, (theme) => prefer({ theme }))),
    field(_("Suits in Mau-Mau"), select([["", _("as usual in the language")], ["french", _("French")], ["german", _("German")]], prefs.suits, (suits) => prefer({ suits }))),
    toggle(_("Large cards"), prefs.largeCards, (largeCards) => prefer({ largeCards })),
    toggle(_("A second tap confirms a move"), prefs.confirm, (confirm) => prefer({ confirm })),
    toggle(_("Sounds"), prefs.sound, (sound) => prefer({ sound })));
