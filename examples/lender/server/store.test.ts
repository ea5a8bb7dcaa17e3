import { expect, it, vi } from "vitest";
import { lend } from "./store.js";

const query = vi.hoisted(() => vi.fn().mockResolvedValue({ rows: [] }));
vi.mock("pg", () => ({ default: { Pool: class { query = query; } } }));

it("AC-due-in-a-week lends for seven days", async () => {
  await lend("3");
  expect(query).toHaveBeenCalledWith(expect.stringContaining("now() + '7 days'"), ["3"]);
});
