// A link that downloads one of the book's files. Chromium asks the host for it, past the service worker.

import { download } from "../download.js";
import { element } from "../element.js";

const SITE = new URL("../../", import.meta.url);

/** @param {HTMLAnchorElement} link */
async function downloadSaved({ href, download: name, pathname }) {
  const response = await fetch(href);
  if (!response.ok) throw new Error(`The copy has no ${pathname}.`);
  download(name || decodeURIComponent(pathname.replace(/.*\//, "")), await response.blob());
}

export function downloadFromCopy() {
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[download]");
    if (!(link instanceof HTMLAnchorElement) || !link.href.startsWith(SITE.href) || event.defaultPrevented) return;
    event.preventDefault();
    // The browser then fails in its own way, which tells the reader.
    downloadSaved(link).catch(() => element("a", { href: link.href, download: link.download }).click());
  });
}
