// Keeps the racers and their position in the page's address, so that a link opens the same picture.

/** @typedef {{ left: string, right: string, clock: string, at: string, find: string }} Place */

/** Browsers refuse to change an address many times a second. */
const QUIET_MS = 120;

let pendingAddress = 0;

/** @returns {Partial<Place>} */
export const readAddress = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** @param {Place} place */
export function writeAddress(place) {
  clearTimeout(pendingAddress);
  const given = Object.entries(place).filter(([, value]) => value !== "");
  pendingAddress = setTimeout(() => history.replaceState(null, "", `#${new URLSearchParams(given)}`), QUIET_MS);
}
