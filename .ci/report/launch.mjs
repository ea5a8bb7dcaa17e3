// Starts Debian's Chromium or Firefox, with no traffic of its own. $CHROMIUM and $FIREFOX name others.

import { execFileSync } from "node:child_process";

import puppeteer from "puppeteer-core";

export const PATIENCE = 120_000;
export const IS_FIREFOX = process.env.BROWSER_NAME === "firefox";

/** @param {string} program */
function pathOf(program) {
  return execFileSync("sh", ["-c", 'command -v "$0"', program], { encoding: "utf8" }).trim();
}

export function launch() {
  const patience = { timeout: PATIENCE, protocolTimeout: PATIENCE };
  if (IS_FIREFOX) {
    return puppeteer.launch({ browser: "firefox", executablePath: pathOf(process.env.FIREFOX ?? "firefox-esr"), ...patience });
  }
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
  // Chromium's sandbox can't start as root.
  if (process.getuid?.() === 0) args.push("--no-sandbox");
  return puppeteer.launch({ executablePath: pathOf(process.env.CHROMIUM ?? "chromium"), args, ...patience });
}
