const send = async (method, path) => (await fetch(`/api${path}`, { method })).json();

export const getTools = () => send("GET", "/tools");
export const getLoans = () => send("GET", "/loans");
export const borrow = (id) => send("POST", `/tools/${id}/loans`);
