import pg from "pg";

const pool = new pg.Pool();
const rows = async (query: string, values?: string[]) => (await pool.query(query, values)).rows;

export const listTools = () => rows("select id, name from tools order by name");
export const listLoans = () => rows("select name, due from loans join tools on tools.id = tool_id");
export const lend = (id: string) => rows("insert into loans (tool_id, due) values ($1, now() + '7 days')", [id]);
