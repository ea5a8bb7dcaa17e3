import { useEffect, useState } from "react";
import { Route, Routes } from "react-router";
import { borrow, getLoans, getTools } from "./api.js";

function Tools() {
  const [tools, setTools] = useState<{ id: number; name: string }[]>([]);
  useEffect(() => void getTools().then(setTools), []);
  return tools.map((tool) => <button key={tool.id} onClick={() => borrow(tool.id)}>{tool.name}</button>);
}

function Loans() {
  const [loans, setLoans] = useState<{ name: string; due: string }[]>([]);
  useEffect(() => void getLoans().then(setLoans), []);
  return loans.map((loan) => <p key={loan.name}>{loan.name} is due on {loan.due}.</p>);
}

export const App = () => (
  <Routes>
    <Route path="/tools" element={<Tools />} />
    <Route path="/loans" element={<Loans />} />
  </Routes>
);
