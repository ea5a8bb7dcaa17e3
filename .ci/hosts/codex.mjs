// Codex, which speaks OpenAI's Responses API. Its default model calls every tool from JavaScript.

import path from "node:path";

import { installed, write } from "../support.mjs";
import { texts } from "./model.mjs";

const PREFIX = "mcp__arkaik__";

/** @typedef {{input: {type: string, role?: string, output?: string | {text: string}[]}[]}} Request */

/**
 * A move that prints the value of an expression. The long wait is for a busy machine.
 * @param {string} expression
 * @returns {import("./model.mjs").Move}
 */
function print(expression) {
  return { use: "exec", input: `// @exec: {"yield_time_ms": 240000}\ntext(${expression});` };
}

/** @type {import("./model.mjs").Host} */
export const codex = {
  name: "codex",

  prepare(home, repo, origin) {
    write(
      path.join(home, ".codex/config.toml"),
      `model_provider = "scripted"
# On a busy machine it would else begin without the server.
mcp_optional_startup_grace_ms = 0
check_for_update_on_startup = false
analytics.enabled = false
features = {apps = false, plugins = false, remote_plugin = false}
model_providers.scripted = {name = "Scripted", base_url = "${origin}/v1", wire_api = "responses"}
projects.${JSON.stringify(repo)}.trust_level = "trusted"
`,
    );
    // These stand for the user's approval of the hooks and of a sync, which only the interactive screen asks for.
    const approvals = ["--dangerously-bypass-hook-trust", '--config=mcp_servers.arkaik.tools.sync_map.approval_mode="approve"'];
    const flags = ["--sandbox=danger-full-access", ...approvals];
    return { args: [installed("@openai/codex/bin/codex.js"), "exec", ...flags, "Go."], env: {} };
  },

  read(url, body) {
    if (url !== "/v1/responses") return undefined;
    const { input } = /** @type {Request} */ (body);
    const news = input.slice(input.findLastIndex(({ type, role }) => role === "assistant" || type === "custom_tool_call") + 1);
    const output = news.find(({ type }) => type === "custom_tool_call_output")?.output ?? "";
    const printed = typeof output === "string" ? output : (output.at(-1)?.text ?? "");
    return { tools: [], all: texts(body), news: texts(news), result: unwrapped(printed) };
  },

  async findTools({ play }) {
    const { result } = await play(print(`ALL_TOOLS.filter(({name}) => name.startsWith("${PREFIX}"))`));
    if (!result.startsWith("[")) throw new Error(`The catalog did not arrive whole: ${result.slice(0, 300)}`);
    return JSON.parse(result);
  },

  // It prints the whole reply, as models do, in which our JSON is escaped once more and so takes more room.
  call: (tool, args) => print(`await tools.${PREFIX}${tool}(${JSON.stringify(args)})`),

  write(file, text) {
    const lines = text.trimEnd().split("\n").map((line) => `+${line}`);
    const patch = ["*** Begin Patch", `*** Add File: ${file}`, ...lines, "*** End Patch"].join("\n");
    return print(`await tools.apply_patch(${JSON.stringify(patch)})`);
  },

  events(move, id) {
    const item =
      "say" in move
        ? { type: "message", role: "assistant", content: [{ type: "output_text", text: move.say }] }
        : { type: "custom_tool_call", call_id: id, name: move.use, input: move.input };
    return [
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id } },
    ];
  },
};

/**
 * The text of a printed MCP reply. Anything else, such as a reply that was cut, is left as it is.
 * @param {string} printed
 * @returns {string}
 */
function unwrapped(printed) {
  try {
    return JSON.parse(printed).content[0].text;
  } catch {
    return printed;
  }
}
