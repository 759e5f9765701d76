// What each phone keeps for itself.

/** @typedef {"voice" | "lang" | "theme"} Setting */

/** For a browser that forbids storage. @type {Map<Setting, string>} */
const unsaved = new Map();

/** @param {Setting} name */
export function setting(name) {
  try {
    return unsaved.get(name) ?? localStorage.getItem(`stacko.${name}`);
  } catch {
    return null;
  }
}

/**
 * @param {Setting} name
 * @param {string} value
 */
export function saveSetting(name, value) {
  try {
    localStorage.setItem(`stacko.${name}`, value);
  } catch {
    unsaved.set(name, value);
  }
}

const darkSystem = matchMedia("(prefers-color-scheme: dark)");

export function applyTheme() {
  const chosen = setting("theme");
  const dark = chosen === "dark" || (chosen !== "light" && darkSystem.matches);
  document.documentElement.classList.toggle("dark", dark);
}

darkSystem.addEventListener("change", applyTheme);
