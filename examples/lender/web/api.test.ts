import { expect, it, vi } from "vitest";
import { borrow, getLoans } from "./api.js";

function serve(body: unknown) {
  return vi.spyOn(globalThis, "fetch").mockResolvedValue(Response.json(body));
}

it("AC-borrow-a-tool asks for a loan of the chosen tool", async () => {
  const fetch = serve([]);
  await borrow(3);
  expect(fetch).toHaveBeenLastCalledWith("/api/tools/3/loans", { method: "POST" });
});

// AC-see-what-is-due
it("gets each loan's tool and due date", async () => {
  const loans = [{ name: "Ladder", due: "2026-03-09" }];
  const fetch = serve(loans);
  expect(await getLoans()).toEqual(loans);
  expect(fetch).toHaveBeenLastCalledWith("/api/loans", { method: "GET" });
});
