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

/** @param {number} value @param {number} [digits] */
export const numeral = (value, digits = 0) => new Intl.NumberFormat(document.documentElement.lang, { maximumFractionDigits: digits }).format(value);

/** @param {number} share */
export const percent = (share) => new Intl.NumberFormat(document.documentElement.lang, { style: "percent" }).format(share);

/** @param {string} time in ISO 8601 @param {Intl.DateTimeFormatOptions} [more] */
export const day = (time, more) => new Date(time).toLocaleString(document.documentElement.lang, { dateStyle: "medium", ...more });

/** @param {string} name */
const plain = (name) => name.trim().replace(/\s+/g, " ").toLowerCase();

/** @param {string} one @param {string} other */
export const sameName = (one, other) => plain(one) !== "" && plain(one) === plain(other);
