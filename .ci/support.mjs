// What the Node checks share. They run in the repository's root, with our `arkaik-mcp` on the PATH.

import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

/**
 * A folder that is removed when the test ends.
 * @param {import("node:test").TestContext} t
 * @returns {string}
 */
export function scratch(t) {
  const folder = fs.mkdtempSync(path.join(tmpdir(), "arkaik-check-"));
  t.after(() => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/**
 * A copy of the example product.
 * @param {import("node:test").TestContext} t
 * @returns {string}
 */
export function example(t) {
  const folder = scratch(t);
  fs.cpSync("fixtures/example", folder, { recursive: true });
  return folder;
}
