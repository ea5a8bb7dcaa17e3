// Copilot CLI, which speaks OpenAI's Chat Completions API to a provider of the user's own.

import { installed } from "../support.mjs";
import { texts } from "./model.mjs";

const PREFIX = "arkaik-";

/** @typedef {{tools?: {function: {name: string}}[], messages: {role: string, content?: unknown}[]}} Request */

/** @type {import("./model.mjs").Host} */
export const copilot = {
  name: "copilot",

  prepare: (_home, _repo, origin) => ({
    args: [installed("@github/copilot/npm-loader.js"), "--prompt=Go.", "--trust-folder", "--allow-all-tools"],
    env: { COPILOT_OFFLINE: "true", COPILOT_PROVIDER_BASE_URL: `${origin}/v1`, COPILOT_MODEL: "scripted" },
  }),

  read(url, body) {
    const { tools = [], messages } = /** @type {Request} */ (body);
    if (url !== "/v1/chat/completions" || tools.length === 0) return undefined;
    const news = messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1);
    return {
      tools: tools.map((tool) => tool.function),
      all: texts(body),
      news: texts(news),
      result: texts(news.find(({ role }) => role === "tool")?.content),
    };
  },

  findTools: async ({ first }) => first.tools.filter(({ name }) => name.startsWith(PREFIX)),

  call: (tool, input) => ({ use: PREFIX + tool, input }),

  write: (path, file_text) => ({ use: "create", input: { path, file_text } }),

  events(move, id) {
    const [delta, finish_reason] =
      "say" in move
        ? [{ content: move.say }, "stop"]
        : [{ tool_calls: [{ index: 0, id, type: "function", function: { name: move.use, arguments: JSON.stringify(move.input) } }] }, "tool_calls"];
    const choices = [{ index: 0, delta: { role: "assistant", ...delta }, finish_reason }];
    return [{ id, object: "chat.completion.chunk", model: "scripted", choices }];
  },
};
