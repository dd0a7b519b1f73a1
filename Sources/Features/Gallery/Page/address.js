// An effect's detail view lives at #/effect/NAME, and the grid at any other address. Values follow a "?".

const PREFIX = "#/effect/";

/** @param {string} name @param {string[][]} entries */
export function addressOf(name, entries = []) {
  // These are legal in a fragment, and make a link easier to read.
  const query = new URLSearchParams(entries).toString().replace(/%(2C|3A|40)/g, decodeURIComponent);
  return PREFIX + encodeURIComponent(name) + (query && `?${query}`);
}

/** The effect's name in the current address, if there is one. */
export function addressedName() {
  if (!location.hash.startsWith(PREFIX)) return undefined;
  const [name] = location.hash.slice(PREFIX.length).split("?");
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

export function addressedQuery() {
  return new URLSearchParams(/\?(.*)/.exec(location.hash)?.[1]);
}
