/** The owner's page: what `kibitz people` does, in a browser. */
/** @import { MadeLink } from "./own-link.js" */
import { h } from "preact";
import { useState } from "preact/hooks";
import { ask } from "./api.js";
import { useTitle } from "./learner.js";
import { LinkDialog, ownerCode, shownName } from "./own-link.js";
import { LONGEST_NAME } from "./settings.js";
import { button, Dialog, errorLine, failure, field, form, homeButton, select, useLoaded, valueOf } from "./ui.js";
import { _, _n, day } from "./words.js";

/** @typedef {{ id: string, name: string, created: string, devices: number }} Listed */

/** @param {string} call @param {object} [body] */
const askAsOwner = (call, body) => ask(`owner/${call}`, { ...body, code: ownerCode() });

/** The id tells two of one name apart. @param {Listed} person */
const named = ({ id, name }) => `${shownName(name)} (${id.slice(0, 6)})`;

/** @param {{ person: Listed, others: Listed[], close: () => void }} props */
function Person({ person, others, close }) {
  const [name, setName] = useState(person.name);
  const [error, setError] = useState("");
  const [into, setInto] = useState("");
  const [link, setLink] = useState(/** @type {MadeLink | null} */ (null));
  const kept = others.find(({ id }) => id === into);
  const names = { name: named(person), other: kept && named(kept) };

  /** @param {string} call @param {object} body @param {(answer: any) => void} then */
  const attempt = (call, body, then = close) => askAsOwner(call, { ...body, person: person.id }).then(then, (refusal) => setError(refusal.message));
  const merge = () => confirm(_("Merge {name} into {other}? The devices of each then open the things of both. This cannot be undone.", names)) && attempt("merge", { into });
  const remove = () => confirm(_("Forget {name}, with their statistics, house rules and progress? This cannot be undone.", names)) && attempt("remove", {});
  /** @type {[string, string][]} */
  const choices = others.map((other) => [other.id, named(other)]);

  if (link) return h(LinkDialog, { title: names.name, link, text: _("For {name} alone. It works once, within a day.", names), close });
  return h(Dialog, { title: names.name, close },
    button(_("Make their link"), () => attempt("link", {}, setLink), "primary"),
    form(() => attempt("rename", { name }), "inline join",
      field(_("Name"), h("input", { value: name, maxLength: LONGEST_NAME, autocomplete: "off", onInput: (/** @type {Event} */ event) => setName(valueOf(event)) })),
      h("button", { class: "button" }, _("Rename"))),
    others.length > 0 && field(_("Is the same as"), select([["", "–"], ...choices], into, setInto)),
    kept && button(_("Merge"), merge),
    button(_("Forget this person"), remove),
    errorLine(error));
}

export function Owner() {
  const [chosen, choose] = useState("");
  const loaded = useLoaded(() => askAsOwner("people"), [ownerCode(), chosen]);
  /** @type {Listed[]} */
  const people = (!loaded.error && loaded.value?.people) || [];
  const person = people.find(({ id }) => id === chosen);
  useTitle(_("The people here"));

  /** @param {Listed} one */
  const entry = (one) => [
    h("b", null, named(one)),
    h("small", null, _("since {day}", { day: day(one.created, { timeStyle: "short" }) }), ", ", _n("{n} device", "{n} devices", one.devices)),
  ];
  return h("div", { class: "page" },
    h("header", { class: "bar" }, homeButton(), h("h1", null, _("The people here"))),
    h("main", { class: "person" },
      failure(loaded, "panel"),
      loaded.value?.people.length === 0 && h("p", null, _("Nobody has played in a browser yet.")),
      h("ul", { class: "tables" }, people.map((one) => h("li", { key: one.id }, button(entry(one), () => choose(one.id)))))),
    person && h(Person, { key: chosen, person, others: people.filter((other) => other !== person), close: () => choose("") }));
}
