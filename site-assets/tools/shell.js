// Starts the tool that the page asks for.

import { mount } from "./bench/index.js";
import { engine } from "./engine.js";

const root = document.querySelector("[data-tool=bench]");
const book = JSON.parse(document.getElementById("rp:tool")?.textContent ?? "{}");
if (root) mount(root, { engine, book });
