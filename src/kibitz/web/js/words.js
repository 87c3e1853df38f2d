/** The page's texts, from the same catalogues as every other screen's. */

/** @type {Record<string, string | Record<string, string>>} */
let texts = {};
let plurals = new Intl.PluralRules("en");

/** @param {string} language @param {typeof texts} translated */
export function speak(language, translated) {
  texts = translated;
  plurals = new Intl.PluralRules(language);
  document.documentElement.lang = language;
}

/** @param {string} template @param {Record<string, unknown>} values */
const filled = (template, values) => template.replace(/\{(\w+)\}/g, (_all, name) => `${values[name]}`);

/** @param {string} english @param {Record<string, unknown>} [values] */
export function _(english, values = {}) {
  const found = texts[english];
  return filled(typeof found === "string" ? found : english, values);
}

/** @param {string} singular @param {string} plural @param {number} n */
export function _n(singular, plural, n) {
  const found = texts[singular];
  const forms = typeof found === "object" ? found : { one: singular, other: plural };
  return filled(forms[plurals.select(n)] ?? forms.other, { n });
}

/** @param {string[]} names */
export const listed = (names) => new Intl.ListFormat(document.documentElement.lang).format(names);
