const send = async (method: string, path: string) => (await fetch(`/api${path}`, { method })).json();

export const getTools = () => send("GET", "/tools");
export const getLoans = () => send("GET", "/loans");
export const borrow = (id: number) => send("POST", `/tools/${id}/loans`);
