import express from "express";
import { lend, listLoans, listTools } from "./store.js";

const api = express.Router();
api.get("/tools", async (request, response) => response.json(await listTools()));
api.post("/tools/:id/loans", async (request, response) => response.json(await lend(request.params.id)));
api.get("/loans", async (request, response) => response.json(await listLoans()));

express().use("/api", api).listen(3000);
