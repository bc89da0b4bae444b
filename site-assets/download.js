// Offering a file to save.

import { element } from "./element.js";

/**
 * @param {string} name
 * @param {BlobPart} contents
 */
export function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  // Some browsers read the blob only once the person has chosen where it goes.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
