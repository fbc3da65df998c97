// Keeps the racers and their position in the page's address, so that a link opens the same picture.

/** @typedef {{ left: string, right: string, clock: string, at: string, find: string }} Place */

/** Browsers refuse to change an address many times a second. */
const QUIET_MS = 320;

/** @type {Place | undefined} The newest place, while it waits to be written. */
let pendingPlace;

/** @returns {Partial<Place>} */
export const readAddress = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** @param {Place} place */
export function writeAddress(place) {
    // A timer that started again at each frame would never end while a race plays.
  if (!pendingPlace) setTimeout(writePendingPlace, QUIET_MS);
  pendingPlace = place;
}

function writePendingPlace() {
  const given = Object.entries(pendingPlace ?? {}).filter(([, value]) => value !== "");
  pendingPlace = undefined;
  history.replaceState(null, "", `#${new URLSearchParams(given)}`);
}
