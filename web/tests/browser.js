// Opens the app from disk, with no network.

import { chromium, firefox } from "playwright-core";

export const APP = new URL("../dist/index.html", import.meta.url).href;

/** The channel `moz-firefox` drives an ordinary Firefox, through WebDriver BiDi. */
export function launch(name) {
  return name === "firefox"
    ? firefox.launch({ executablePath: process.env.FIREFOX, channel: "moz-firefox" })
    : chromium.launch({ executablePath: process.env.CHROMIUM });
}
