import postgres from "postgres";

const sql = postgres();

export async function GET(): Promise<Response> {
  return Response.json(await sql`select name from tools`);
}
